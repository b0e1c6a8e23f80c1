import type { TomlTable } from 'smol-toml';

/** Relative to the folder that holds hooks.json. */
export const GUARD_FILE = 'hooks/subagent-guard.cjs';

/** One item of hooks.json's `PreToolUse` list. */
export interface HookEntry {
  matcher?: string;
  hooks: { type: 'command'; command: string; timeout?: number; async?: boolean; statusMessage?: string }[];
}

// Codex runs a hook in its working folder, and has no variable for the hook's own. These loaders go between double
// quotes in sh, cmd and PowerShell, so they avoid $ ` % ! \ and ". Changing one voids every user's approval.
const LOADERS = {
  project:
    `for(let d=process.cwd();;d=path.dirname(d)){const f=path.join(d,'.codex/${GUARD_FILE}');` +
    "if(fs.existsSync(f)){require(f);break}if(fs.existsSync(path.join(d,'.git'))||d==path.dirname(d))break}",
  personal: `require(path.resolve(process.env.CODEX_HOME||path.join(os.homedir(),'.codex'),'${GUARD_FILE}'))`,
};

export function guardHookEntry(scope: 'project' | 'personal'): HookEntry {
  return {
    // The spawn tool is `spawn_agent` for older models, and has its namespace in front for current ones.
    matcher: '^(Bash|apply_patch|.*spawn_agent)$',
    hooks: [{ type: 'command', command: `node -e "${LOADERS[scope]}"`, timeout: 30 }],
  };
}

/** Word for word: a command that only mentions the script is the user's own. */
export const isGuardCommand = (command: unknown): boolean =>
  (['project', 'personal'] as const).some((scope) => guardHookEntry(scope).hooks[0]?.command === command);

type HookStates = Record<string, { trusted_hash?: unknown; enabled?: unknown } | undefined>;

/**
 * Whether the user has approved this entry, at this place in the `PreToolUse` list, and left it switched on.
 * Codex spells the path with CODEX_HOME's links resolved, and for a worktree uses the main checkout's file.
 */
export function isHookApproved(
  personalConfig: TomlTable,
  hooksJsonPath: string,
  groupIndex: number,
  entry: HookEntry,
): boolean {
  const states = (personalConfig.hooks as { state?: HookStates } | undefined)?.state;
  return entry.hooks.every(({ type, command, timeout = 600, async = false, statusMessage }, index) => {
    const state = states?.[`${hooksJsonPath}:pre_tool_use:${groupIndex}:${index}`];
    if (!state?.trusted_hash || state.enabled === false) return false;
    // Codex hashes this JSON with its keys sorted and its defaults filled in.
    const hooks = [{ async, command, statusMessage, timeout, type }];
    const identity = JSON.stringify({ event_name: 'pre_tool_use', hooks, matcher: entry.matcher });
    const hash = process.getBuiltinModule('node:crypto').createHash('sha256').update(identity).digest('hex');
    return state.trusted_hash === `sha256:${hash}`;
  });
}
