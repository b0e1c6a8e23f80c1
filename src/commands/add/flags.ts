import { KINDS } from '../../recommend/kinds.ts';
import { BUDGETS } from '../../recommend/policy.ts';
import { PERSONALITIES, ROLE_FEATURES, SUMMARIES, VERBOSITIES } from '../../roles/answers.ts';
import { type FlagsOf, type Usage, WRITING_OPTIONS } from '../../ui/call.ts';

export const USAGE = {
  args: '[NAME]',
  mostArgs: 1,
  summary: 'Add one role, from its purpose',
  options: {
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
    draft: { help: 'Let your Codex read the repo and draft the text. Spends tokens' },
    'no-skill': { help: 'Leave out the skill' },
    'no-agents-md': { help: 'Leave out the AGENTS.md block' },
    ...WRITING_OPTIONS,
  },
} as const satisfies Usage;

export type Flags = FlagsOf<typeof USAGE.options>;
