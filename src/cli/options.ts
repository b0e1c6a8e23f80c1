import { PERSONALITIES, ROLE_FEATURES, SUMMARIES, VERBOSITIES } from '../plan/answers.ts';
import { KINDS } from '../recommend/kinds.ts';
import { BUDGETS } from '../recommend/policy.ts';

export interface Option {
  help: string;
  /** Names the value in the help. An option without one is a switch. */
  value?: string;
  short?: string;
  choices?: readonly string[];
  repeats?: true;
  /** Free text, which may have line breaks. */
  prose?: true;
}

// biome-ignore format: a table
export const OPTIONS = {
  roles: { value: 'LIST', help: 'Which of explorer,worker,reviewer to create, or none. Default: all' },
  role: { value: 'SPEC', repeats: true, prose: true, help: 'A further role: its purpose, or name=N,kind=K,model=M,effort=E,purpose=TEXT' },
  purpose: { value: 'TEXT', prose: true, help: 'What the role is for, in English or Japanese' },
  kind: { value: 'K', choices: KINDS, help: 'What it may do' },
  focus: { value: 'LIST', help: "Specialists' checklists, such as security,tests, or none" },
  budget: { value: 'B', choices: BUDGETS, help: 'Which models to pin' },
  model: { value: 'M', help: 'The model to pin' },
  effort: { value: 'E', help: 'The reasoning effort to pin' },
  verbosity: { value: 'V', choices: VERBOSITIES, help: 'Length of its replies' },
  summary: { value: 'S', choices: SUMMARIES, help: 'Reasoning summaries' },
  personality: { value: 'P', choices: PERSONALITIES, help: 'Its tone' },
  nickname: { value: 'N', repeats: true, help: 'A display name for its threads' },
  disable: { value: 'FEATURE', repeats: true, choices: ROLE_FEATURES, help: 'Switch off' },
  'disable-skill': { value: 'S', repeats: true, help: 'Hide a skill from it' },
  allow: { value: 'COMMAND', repeats: true, help: 'A further command that the guard lets it run' },
  language: { value: 'L', help: 'The language of replies' },
  threads: { value: 'N', help: 'How many subagents may run at once. Default: 4' },
  'parent-model': { value: 'M', help: "The main agent's model" },
  'parent-effort': { value: 'E', help: "The main agent's effort" },
  'default-model': { value: 'M', help: 'The model of subagents that pin none' },
  'default-effort': { value: 'E', help: 'The effort of subagents that pin none' },
  protect: { value: 'PATH', repeats: true, help: 'Add a rule never to change this path' },
  'skill-name': { value: 'S', help: "The skill's name. Default: feature-delivery" },
  'no-skill': { help: 'Leave out the skill' },
  'no-agents-md': { help: 'Leave out the AGENTS.md block' },
  guard: { help: 'Put the named roles under the read-only guard' },
  'no-guard': { help: 'Do without the read-only guard' },
  all: { help: 'Take out everything that was generated' },
  fix: { help: 'Mend what has one right answer' },
  live: { help: 'Spawn every role in the installed Codex, offline, and report what it got' },
  draft: { help: 'Let your Codex read the repo and draft the text. Spends tokens' },
  write: { help: 'Let it write in the workspace. The sandbox is read-only otherwise' },
  timeout: { value: 'S', help: 'End it after this many seconds' },
  verbose: { help: 'Show its reasoning too' },
  since: { value: 'D', help: 'Only since a date such as 2027-01-31, or a span such as 7d or 12h' },
  strict: { help: 'Exit 1 on a warning too, except for missing trust' },
  cwd: { value: 'DIR', help: 'Work on this folder instead of the git root' },
  global: { short: 'g', help: 'Work on your personal set-up' },
  yes: { short: 'y', help: 'Ask nothing, and take the recommendations' },
  'dry-run': { help: 'Print the diff and write nothing' },
  force: { help: 'Replace what you wrote, and follow links out of the project' },
  json: { help: 'Print one JSON object' },
  help: { short: 'h', help: 'Show this help' },
  version: { short: 'v', help: 'Show the version' },
} as const satisfies Record<string, Option>;

export type OptionName = keyof typeof OPTIONS;

type One<O> = O extends { choices: readonly (infer Choice)[] }
  ? Choice
  : O extends { value: string }
    ? string
    : boolean;

export type Flags = {
  -readonly [Name in OptionName]?: (typeof OPTIONS)[Name] extends { repeats: true }
    ? One<(typeof OPTIONS)[Name]>[]
    : One<(typeof OPTIONS)[Name]>;
};
