// Finds the guard's parts on disk: its script, its entry among the user's hooks, and the paths that it protects.

import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  GUARD_FILE,
  GUARD_NAME,
  guardHookEntry,
  guardHookEntryV1,
  type HookEntry,
  type HookHandler,
  type HookPlace,
  isCommandV2,
} from '../codex/hooks.ts';
import type { Layer } from '../codex/layers.ts';
import type { Place } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { type Files, isFile, readIfPossible } from '../disk/files.ts';
import { isTable, parseToml, type TomlTable, tableAt, valueAt } from '../disk/toml.ts';
import { quietly } from '../errors.ts';
import { notesIn, valuesAt } from '../roles/notes.ts';
import { isInside } from '../text/paths.ts';

export const HOOK_LIST = ['hooks', 'PreToolUse'];
export const GUARD_SCRIPT_NAME = basename(GUARD_FILE);

export const hooksFileOf = ({ codexFolder }: Place): string => join(codexFolder, 'hooks.json');
export const guardFileOf = ({ codexFolder }: Place): string => join(codexFolder, GUARD_FILE);

/** The text of a hooks.json with this entry alone. */
export const hooksFileWith = (entry: HookEntry, indent = '  '): string =>
  `${JSON.stringify({ hooks: { PreToolUse: [entry] } }, null, indent)}\n`;

/** A hook that starts the guard. */
export interface GuardHook extends HookPlace {
  entry: HookEntry;
  handler: HookHandler;
  /** Whose words its command is: ours of today, ours of 0.1.0 or 0.2.0, or the user's. */
  command: 'current' | 'v1' | 'v2' | 'edited';
  /** Whether anything in it differs from what we wrote. */
  isEdited: boolean;
  /** Whether removing it moves a hook below it. Codex keeps approvals by position. */
  hasHooksBelow: boolean;
}

/** A config's hooks, less the approvals that the personal one keeps among them. */
export function hooksInConfig(config: TomlTable): TomlTable {
  const { state: _approvals, ...hooks } = tableAt(config, 'hooks');
  return hooks;
}

/** The script as Node's first argument, or inside one of our own commands. */
const STARTS_SCRIPT = /(?:\bnode(?:\.exe)?"? +(?:-e .*|"[^"]*|\S*)|^script=.*)subagent-guard\.cjs/m;

/** A hook that only mentions the script, say to lint it, is the user's own and no guard. */
const startsGuard = ({ command, statusMessage }: HookHandler): boolean =>
  typeof command === 'string' &&
  (STARTS_SCRIPT.test(command) || (statusMessage === GUARD_NAME && command.includes(GUARD_SCRIPT_NAME)));

function authorship({ hooks: _handlers, ...group }: HookEntry, handler: HookHandler) {
  for (const scope of ['project', 'personal'] as const) {
    for (const command of ['current', 'v1'] as const) {
      const { hooks, matcher } = command === 'v1' ? guardHookEntryV1(scope) : guardHookEntry(scope);
      if (handler.command !== hooks[0].command) continue;
      return { command, isEdited: !isDeepStrictEqual([group, handler], [{ matcher }, hooks[0]]) };
    }
  }
  if (!isCommandV2(handler.command)) return { command: 'edited', isEdited: true } as const;

  const { hooks, matcher } = guardHookEntry('project');
  const commands = { command: handler.command, commandWindows: handler.commandWindows };
  const isAsWritten = isDeepStrictEqual([group, handler], [{ matcher }, { ...hooks[0], ...commands }]);
  return { command: 'v2', isEdited: !isAsWritten || !isCommandV2(handler.commandWindows) } as const;
}

function guardHooksAmong(file: string, content: TomlTable | undefined): GuardHook[] {
  const list = content && valueAt(content, ...HOOK_LIST);
  if (!Array.isArray(list)) return [];
  // As plain JSON, an entry compares the same whichever file it came from.
  const groups: HookEntry[] = JSON.parse(
    JSON.stringify(list, (_key, own) => (typeof own === 'bigint' ? Number(own) : own)),
  );
  return groups.flatMap((entry, group) =>
    (Array.isArray(entry?.hooks) ? entry.hooks : []).flatMap((handler, index, handlers) => {
      if (!isTable(handler as unknown) || !startsGuard(handler)) return [];
      const hasHooksBelow = handlers.length > 1 ? index < handlers.length - 1 : group < groups.length - 1;
      return { file, group, index, entry, handler, hasHooksBelow, ...authorship(entry, handler) };
    }),
  );
}

/** The hooks that start the guard in one layer's hooks.json and config. A file that cannot be parsed has none. */
export function findGuardHooks(files: Files, folder: string): GuardHook[] {
  const readers = {
    'hooks.json': (text: string) => JSON.parse(text),
    'config.toml': (text: string) => parseToml(text, ''),
  };
  return Object.entries(readers).flatMap(([name, parse]) => {
    const file = join(folder, name);
    const text = readIfPossible(files, file);
    return text?.includes(GUARD_SCRIPT_NAME)
      ? guardHooksAmong(
          file,
          quietly(() => parse(text)),
        )
      : [];
  });
}

/** The user's layers that apply in the target folder, nearest first. */
export const layersOverTarget = ({ layers, place }: Setup): Layer[] =>
  layers
    .filter(
      ({ scope, folder }) => scope === 'personal' || (scope === 'project' && isInside(dirname(folder), place.target)),
    )
    .reverse();

/** Whether a guard covers the target: its own, one further up, or the personal one. It may still need approval. */
export const isGuardInstalled = (setup: Setup): boolean =>
  layersOverTarget(setup).some(
    ({ folder }) => isFile(setup.files, join(folder, GUARD_FILE)) && findGuardHooks(setup.files, folder).length > 0,
  );

/** The paths that a config's notes keep every subagent from changing. */
export const protectedPaths = (config: string): string[] => valuesAt(notesIn(config), 'protect');
