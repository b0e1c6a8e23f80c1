import { basename } from 'node:path';
import type { CodexState } from './homes.ts';
import type { Repo } from './repos.ts';

export interface Case {
  name: string;
  /** An installed package, the guard's hook, or nothing for Node alone. */
  program?: 'create-codex-agents' | 'cc-sdd' | 'oh-my-codex' | 'hook';
  args: string[];
  repo: Repo;
  /** Started by `npx` from its tarball, with an empty cache. */
  isThroughNpx?: boolean;
  /** In a terminal: the answers to the first prompts. Enter answers the rest. */
  keys?: string[] | 'first prompt';
  /** What the hook is given, and must answer. */
  hook?: { call: object; reply: RegExp };
  codex?: CodexState;
  /** Runs first, untimed. */
  before?: string[];
  /** Keeps Node's compile cache from the last run. Every other case is a first run. */
  isRepeated?: boolean;
  logBytes?: number;
  /** Points Codex at a scripted model that answers at once. */
  hasModel?: boolean;
}

/** One table of the report. */
export interface Group {
  title: string;
  /** Its cases run in one of this many rounds. */
  every: number;
  cases: Case[];
}

const SMALL: Repo = { files: 'small' };
const TEAM: Repo = { files: 'small', hasTeam: true };
const INIT = ['init', '--yes'];
const ADD = ['add', '--purpose', 'look over the checkout flow for race conditions', '--yes'];
const TRY_NOTHING = ['doctor', '--checks', '--check', 'true', '--yes'];
/** Folder of 200 roles, beside the repos. */
export const SOURCE = '../source';

export const BARE_NODE: Case = { name: 'bare Node', args: [], repo: SMALL };
export const CC_SDD: Case = { name: 'cc-sdd', program: 'cc-sdd', args: ['--codex-skills', '--yes'], repo: SMALL };

const ours = (name: string, args: string[], rest: Partial<Case> = {}): Case => ({
  name,
  program: 'create-codex-agents',
  args,
  repo: TEAM,
  ...rest,
});

const initAndAdd = (suffix: string, { repo = SMALL, ...rest }: Partial<Case>): Case[] => [
  ours(`init${suffix}`, INIT, { ...rest, repo }),
  ours(`add${suffix}`, ADD, { ...rest, repo: { ...repo, hasTeam: true } }),
];

const survey = (name: string, repo: Repo): Case[] => [
  ...initAndAdd(`, ${name}`, { repo }),
  ours(`first prompt, ${name}`, [], { repo, keys: 'first prompt' }),
  ours(`whole wizard, ${name}`, [], { repo, keys: [] }),
];

function hook(name: string, role: string | undefined, command: string, reply = /^$/): Case {
  const agent = role && { agent_id: 'thread', agent_type: role };
  const call = { hook_event_name: 'PreToolUse', ...agent, tool_name: 'Bash', tool_input: { command } };
  return { name, program: 'hook', args: [], repo: TEAM, hook: { call, reply } };
}

const besideOldRoles = (oldRoles: number): Case[] =>
  [
    ours('init', ['init', '--yes', '--threads', '9']),
    ours('add', ADD),
    ours('edit', ['edit', 'role_1', '--effort', 'low', '--yes']),
    ours('list', ['list']),
    ours('doctor', ['doctor']),
    ours('doctor --fix', ['doctor', '--fix', '--yes']),
    ours('update', ['update', '--yes']),
    ours('remove --all', ['remove', '--all', '--yes']),
    ours('undo of update', ['undo', '--yes'], { before: ['update', '--yes'] }),
  ].map((own) => ({ ...own, name: `${own.name}, ${oldRoles} roles`, repo: { ...TEAM, oldRoles } }));

/** `realRepos` are folders, which are copied. */
export const groupsWith = (realRepos: string[]): Group[] => [
  {
    title: 'A first run',
    every: 1,
    cases: [
      BARE_NODE,
      CC_SDD,
      ...initAndAdd('', {}),
      ...initAndAdd(', signed in', { codex: 'signed in' }),
      ...initAndAdd(', again', { isRepeated: true }),
    ],
  },
  {
    title: 'Through npx, from a tarball and an empty cache',
    every: 3,
    cases: [{ ...CC_SDD, isThroughNpx: true }, ours('init', INIT, { repo: SMALL, isThroughNpx: true })],
  },
  {
    title: 'With Codex, but not its cached models',
    every: 3,
    cases: (['standalone', 'older', 'wrapped'] as const).map((codex) =>
      ours(`init, ${codex}`, INIT, { repo: SMALL, codex }),
    ),
  },
  {
    title: 'The survey',
    every: 3,
    cases: [
      ...survey('monorepo', { files: 'monorepo' }),
      ...survey('100,000 files', { files: 'huge' }),
      ...realRepos.map((copyOf) => ours(`init, ${basename(copyOf)}`, INIT, { repo: { files: { copyOf } } })),
    ],
  },
  {
    title: 'Other commands',
    every: 3,
    cases: [
      ours('--help', ['--help']),
      ours('list', ['list']),
      ours('doctor', ['doctor']),
      ours('add, in Japanese', ['add', '--purpose', '決済まわりの不具合の原因を調べる', '--yes']),
      ours('edit', ['edit', 'worker', '--path', 'src', '--effort', 'high', '--yes']),
      ours('update', ['update', '--budget', 'quality', '--yes']),
      ours('remove', ['remove', 'worker', '--yes']),
      ours('undo', ['undo', '--yes'], { before: ADD }),
      ours('add --from, 200 roles', ['add', '--from', SOURCE, '--yes']),
      ours('history, 10 MB of logs', ['history'], { logBytes: 1e7 }),
      { name: 'cc-sdd --help', program: 'cc-sdd', args: ['--help'], repo: SMALL },
      { name: 'oh-my-codex setup', program: 'oh-my-codex', args: ['setup', '--scope', 'project'], repo: SMALL },
    ],
  },
  {
    title: 'The wizard, answered at once',
    every: 3,
    cases: [
      ours('first prompt', [], { repo: SMALL, keys: 'first prompt' }),
      ours('first prompt, wrapped', [], { repo: SMALL, keys: 'first prompt', codex: 'wrapped' }),
      ours('init', [], { repo: SMALL, keys: [] }),
      ours('add', ['add'], { keys: ['write the docs\r'] }),
      ours('edit', ['edit', 'worker'], { keys: [] }),
      ours('add --from, 200 roles', ['add', '--from', SOURCE], { keys: [] }),
    ],
  },
  {
    title: "The guard's delay",
    every: 1,
    cases: [
      hook('main agent', undefined, 'git status'),
      hook('subagent, allowed', 'explorer', 'rg checkout src | head'),
      hook('subagent, denied', 'explorer', 'rm -r src', /"deny"/),
    ],
  },
  {
    title: 'Large inputs, and runs of Codex',
    every: 6,
    cases: [
      ...besideOldRoles(2000),
      ours('history, 1 GB of logs', ['history'], { logBytes: 1e9 }),
      ours('run', ['run', 'explorer', 'Look around.'], { codex: 'signed in', hasModel: true }),
      ours('doctor --checks, of a check that does nothing', TRY_NOTHING, { codex: 'signed in' }),
      ours('doctor --checks, 100,000 files', TRY_NOTHING, { codex: 'signed in', repo: { ...TEAM, files: 'huge' } }),
      ours('doctor --live', ['doctor', '--live'], { codex: 'signed in' }),
    ],
  },
];
