import type { CodexState } from './places.ts';

export interface Case {
  name: string;
  /** An installed package, or nothing for Node alone. */
  program?: 'create-codex-agents' | 'cc-sdd' | 'oh-my-codex';
  args: string[];
  keys?: string[];
  codex?: CodexState;
  /** `empty`, our standard `team`, or the team beside this many hand-written roles. */
  repo?: 'empty' | 'team' | number;
  /** Runs first, untimed. */
  before?: string[];
  env?: Record<string, string>;
  logBytes?: number;
  /** Points Codex at a scripted model that answers at once. */
  hasModel?: boolean;
  /** Slow cases run in every fifth round only. */
  isSlow?: boolean;
}

const program = 'create-codex-agents';
const ADD = ['add', '--purpose', 'look over the checkout flow for race conditions', '--yes'];
const ours = (name: string, args: string[], rest: Partial<Case> = {}): Case => ({
  name,
  program,
  args,
  repo: 'team',
  ...rest,
});

const everyday = (suffix: string, rest: Partial<Case>): Case[] => [
  ours(`init${suffix}`, ['init', '--yes'], { ...rest, repo: 'empty' }),
  ours(`add${suffix}`, ADD, rest),
  ours(`list${suffix}`, ['list'], rest),
  ours(`doctor${suffix}`, ['doctor'], rest),
  ours(`first prompt${suffix}`, [], { ...rest, repo: 'empty', keys: [] }),
];

const large = (repo: number): Case[] =>
  [
    ours('init', ['init', '--yes', '--threads', '9']),
    ours('add', ADD),
    ours('add, whole wizard', [], { keys: ['\r', 'write docs\r', '\r', '\r'] }),
    ours('list', ['list']),
    ours('doctor', ['doctor']),
    ours('doctor --fix', ['doctor', '--fix', '--yes']),
    ours('update', ['update', '--yes']),
    ours('update --dry-run', ['update', '--dry-run']),
    ours('update --budget', ['update', '--budget', 'economy', '--yes']),
    ours('remove', ['remove', 'role_1', '--yes']),
    ours('remove --all', ['remove', '--all', '--yes']),
    ours('undo of update', ['undo', '--yes'], { before: ['update', '--yes'] }),
  ].map((own) => ({ ...own, name: `${own.name}, ${repo} roles`, repo, isSlow: true }));

export const CASES: Case[] = [
  { name: 'bare Node', args: [] },
  { name: 'cc-sdd --help', program: 'cc-sdd', args: ['--help'] },
  { name: 'cc-sdd install', program: 'cc-sdd', args: ['--codex-skills', '--yes'] },
  { name: 'oh-my-codex --help', program: 'oh-my-codex', args: ['--help'] },
  { name: 'oh-my-codex setup', program: 'oh-my-codex', args: ['setup', '--scope', 'project'], isSlow: true },
  ours('--help', ['--help']),
  ...everyday('', {}),
  ours('add, in Japanese', ['add', '--purpose', '決済まわりの不具合の原因を調べる', '--yes']),
  ours('init, whole wizard', [], { repo: 'empty', keys: Array(6).fill('\r') }),
  ours('update', ['update', '--budget', 'quality', '--yes']),
  ours('remove', ['remove', 'worker', '--yes']),
  ours('undo', ['undo', '--yes'], { before: ADD }),
  ...everyday(', cached catalog', { codex: 'cached' }),
  ...everyday(', Codex asked', { codex: 'asked', isSlow: true }),
  ...everyday(', first run', { env: { NODE_DISABLE_COMPILE_CACHE: '1' } }),
  ours('doctor --live', ['doctor', '--live'], { codex: 'cached', isSlow: true }),
  ours('doctor --live, 50 roles', ['doctor', '--live'], { codex: 'cached', repo: 52, isSlow: true }),
  ours('run', ['run', 'explorer', 'Look around.'], { codex: 'cached', hasModel: true, isSlow: true }),
  ours('history, 10 MB of logs', ['history'], { logBytes: 1e7 }),
  ours('history, 1 GB of logs', ['history'], { logBytes: 1e9, isSlow: true }),
  ...large(200),
  ...large(2000),
];
