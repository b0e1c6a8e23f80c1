// The hook entry that starts the guard, and how Codex records that the user approved one.

import windowsCommand from '../../templates/guard/hook.ps1.hbs';
import shellCommand from '../../templates/guard/hook.sh.hbs';
import { stringAt, type TomlTable, valueAt } from '../disk/toml.ts';
import { checksum } from '../text/checksum.ts';
import { isOlder, OLDEST_SUPPORTED } from './install.ts';
import type { Scope } from './place.ts';

/** Relative to the folder that holds hooks.json. */
export const GUARD_FILE = 'hooks/subagent-guard.cjs';
/** With this argument the script prints `ok` for a call that it allows, so that silence means that it is broken. */
export const GUARD_ACK = '--ack';
export const GUARD_NAME = 'Subagent guard: holds each role to its limits';
/** How the hook's own refusal starts, as against a denial by the script. */
export const GUARD_CANNOT_RUN = 'The subagent guard cannot run:';

export interface HookHandler {
  type: 'command';
  command: string;
  commandWindows?: string;
  statusMessage?: string;
  timeout?: number;
  async?: boolean;
  onFailure?: 'block' | 'continue';
}

/** One item of a `PreToolUse` list. */
export interface HookEntry {
  matcher?: string;
  hooks: HookHandler[];
}

export interface SingleHookEntry extends HookEntry {
  matcher: string;
  hooks: [HookHandler];
}

// Without Node, the hook's commands tell by these whether git may destroy work. They suit both grep and PowerShell.
const GIT_WITH_OPTIONS = 'git(.exe)?( -[Cc] [^ ]+| --[^ ]+)*';
const RISKY_GIT_VERB = 'clean|stash|switch|checkout|reset.* --hard|restore.* ([.]|[^ ]*/) *$';
const HARMLESS_GIT = 'stash (list|show)|clean.* (-[a-z]*n|--dry-run)|checkout .*[a-z][.][a-z]';

/**
 * Any change here makes Codex ask every user for approval again, and needs a migration.
 *
 * The approval screen shows the first three lines of a command, so those are a comment. The rest is in the command and
 * not in a file, because it must work when files are missing. The user's shell can be any, so it is handed to /bin/sh
 * in single quotes, and must hold none. The PowerShell holds no double quote, which Windows would mangle on the way.
 */
export function guardHookEntry(scope: Scope): SingleHookEntry {
  const update = scope === 'personal' ? 'update --global' : 'update';
  const words = {
    isPersonal: scope === 'personal',
    script: GUARD_FILE,
    ack: GUARD_ACK,
    cannotRun: GUARD_CANNOT_RUN,
    noNode: 'Node.js is not on PATH, and only the user can mend that.',
    restore: `The user can restore it with the ${update} command of create-codex-agents.`,
    limitNote: '# create-codex-agents (guard|path|protect|mcp):',
    riskyGit: `${GIT_WITH_OPTIONS} (${RISKY_GIT_VERB})`,
    harmlessGit: HARMLESS_GIT,
  };
  return {
    // Current models have a namespace in front of the subagent tools' names.
    matcher: '^(Bash|apply_patch|mcp__.*|.*_mcp_resource.*|.*(spawn_agent|followup_task|send_input))$',
    hooks: [
      {
        type: 'command',
        statusMessage: GUARD_NAME,
        timeout: 30,
        onFailure: 'block',
        command: shellCommand(words).trimEnd(),
        commandWindows: windowsCommand(words).trimEnd(),
      },
    ],
  };
}

const LOADERS_V1 = {
  project:
    `for(let d=process.cwd();;d=path.dirname(d)){const f=path.join(d,'.codex/${GUARD_FILE}');` +
    "if(fs.existsSync(f)){require(f);break}if(fs.existsSync(path.join(d,'.git'))||d==path.dirname(d))break}",
  personal: `require(path.resolve(process.env.CODEX_HOME||path.join(os.homedir(),'.codex'),'${GUARD_FILE}'))`,
};

/** What version 0.1.0 wrote. */
export const guardHookEntryV1 = (scope: Scope): SingleHookEntry => ({
  matcher: '^(Bash|apply_patch|.*spawn_agent)$',
  hooks: [{ type: 'command', command: `node -e "${LOADERS_V1[scope]}"`, timeout: 30 }],
});

/** The commands that version 0.2.0 wrote, for both scopes and both systems. The rest of its entry is as today's. */
const COMMAND_SUMS_V2 = ['a26463d3', 'cef3cc42', '36f85efd', 'c2c67af3'];

export const isCommandV2 = (text: unknown): boolean =>
  typeof text === 'string' && COMMAND_SUMS_V2.includes(checksum(text));

/** Whether this is, word for word, a text in an entry of ours, and so holds no secret. */
export const isGuardText = (text: unknown): boolean =>
  isCommandV2(text) ||
  (['project', 'personal'] as const)
    .flatMap((scope) => [...guardHookEntry(scope).hooks, ...guardHookEntryV1(scope).hooks])
    .some((handler) => Object.values(handler).includes(text));

/** Where one handler stands: its file, and its place in that file's `PreToolUse` list. */
export interface HookPlace {
  file: string;
  group: number;
  index: number;
}

/** A handler's key under `hooks.state`. Codex spells the path with CODEX_HOME's links resolved. */
export const approvalKey = ({ file, group, index }: HookPlace): string => `${file}:pre_tool_use:${group}:${index}`;

/** The first release in which we have seen `onFailure`. The oldest that we support ignores it. */
const KNOWS_ON_FAILURE = '0.177.4';

/** What this release of Codex may store when the user approves a handler: one hash, or two where we cannot tell. */
export function approvalHashes(matcher: string | undefined, handler: HookHandler, version?: string): string[] {
  const { type, timeout = 600, async = false, statusMessage } = handler;
  const command = (process.platform === 'win32' && handler.commandWindows) || handler.command;
  const hashWith = (onFailure: HookHandler['onFailure']) => {
    // Codex hashes this JSON with its keys sorted and its defaults filled in.
    const hooks = [{ async, command, onFailure, statusMessage, timeout, type }];
    const identity = JSON.stringify({ event_name: 'pre_tool_use', hooks, matcher });
    // An import would cost a first run 4 ms, and that has no approval to check.
    return `sha256:${process.getBuiltinModule('node:crypto').createHash('sha256').update(identity).digest('hex')}`;
  };
  if (version === OLDEST_SUPPORTED) return [hashWith(undefined)];
  if (version !== undefined && !isOlder(version, KNOWS_ON_FAILURE)) return [hashWith(handler.onFailure)];
  return [hashWith(handler.onFailure), hashWith(undefined)];
}

export type Approval = 'approved' | 'unapproved' | 'changed' | 'disabled';

/** What the user's config says of one handler of this entry. */
export function approvalOf(personalConfig: TomlTable, place: HookPlace, entry: HookEntry, version?: string): Approval {
  const state = ['hooks', 'state', approvalKey(place)];
  const hash = stringAt(personalConfig, ...state, 'trusted_hash');
  const handler = entry.hooks[place.index];
  if (hash === undefined || !handler) return 'unapproved';
  if (!approvalHashes(entry.matcher, handler, version).includes(hash)) return 'changed';
  return valueAt(personalConfig, ...state, 'enabled') === false ? 'disabled' : 'approved';
}
