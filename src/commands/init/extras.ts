import { nearestEffort, pinFor } from '../../recommend/models.ts';
import { DEFAULT_POLICY, PARENT_POLICY } from '../../recommend/policy.ts';
import { type Answers, DEFAULT_THREADS } from '../../roles/answers.ts';
import type { Step } from '../../ui/wizard/dialogue.ts';
import { askModel, effortChoices } from '../../ui/wizard/model-questions.ts';
import { pick, tick } from '../../ui/wizard/prompts.ts';
import type { Session } from '../../ui/wizard/session.ts';
import { problemWith } from '../../ui/wizard/setting-questions.ts';
import { lineOrNothing, splitList, type } from '../../ui/wizard/text-prompt.ts';
import { threadsProblem } from './answers.ts';

const PARTS = [
  { value: 'agentsMd', label: 'AGENTS.md block', hint: 'tells Codex when to delegate' },
  { value: 'skill', label: 'Skill', hint: 'the steps of a large change' },
  { value: 'guard', label: 'Guard', hint: 'a hook that holds roles to their limits' },
] as const;

const MORE = { value: 'more', label: 'More settings', hint: 'threads, models, protected paths, language' } as const;

const EXTRAS = [
  { value: 'threads', label: 'Threads', hint: `how many subagents run at once, if not ${DEFAULT_THREADS}` },
  { value: 'default', label: 'Default model', hint: "for subagents that pin none, teammates' too" },
  { value: 'parent', label: 'Parent model', hint: "the main agent's model and effort" },
  { value: 'protect', label: 'Protected paths', hint: 'files that no subagent may change' },
  { value: 'language', label: 'Reply language', hint: 'a rule in AGENTS.md, for every agent' },
] as const;
type Extra = (typeof EXTRAS)[number]['value'];

const PINS = {
  default: { who: 'The default subagent', policy: DEFAULT_POLICY, model: 'defaultModel', effort: 'defaultEffort' },
  parent: { who: "The main agent's", policy: PARENT_POLICY, model: 'parentModel', effort: 'parentEffort' },
} as const;

/** The parts of the set-up, the rarer settings on request, and then a question for each value that those need. */
export function extraSteps({ setup, codex }: Session, answers: Answers): Step[] {
  const fromFlags = { ...answers };
  let wantsMore = false;
  let chosen: Extra[] = [];

  async function askParts() {
    const initial = [...PARTS.filter(({ value }) => answers[value]), ...(wantsMore ? [MORE] : [])];
    const ticked = await tick(
      'Which extras?',
      [...PARTS, MORE],
      initial.map(({ value }) => value),
    );

    for (const { value } of PARTS) answers[value] = ticked.includes(value);
    wantsMore = ticked.includes(MORE.value);
  }

  async function askWhich() {
    chosen = wantsMore ? await tick('Which settings?', [...EXTRAS], chosen) : [];
  }

  /** An extra that is unticked after going back loses its answer. */
  function ask<Key extends keyof Answers>(extra: Extra, key: Key, question: () => Promise<Answers[Key]>): Step {
    return async () => {
      answers[key] = chosen.includes(extra) ? await question() : fromFlags[key];
    };
  }

  function pinSteps(extra: keyof typeof PINS): Step[] {
    const { who, policy, model, effort } = PINS[extra];
    async function recommended() {
      const { budget = 'balanced' } = answers;
      const { catalog } = await codex();
      return { catalog, pin: pinFor(catalog, policy[budget === 'inherit' ? 'balanced' : budget]) };
    }
    return [
      ask(extra, model, async () => {
        const { catalog, pin } = await recommended();
        return askModel(`${who} model`, catalog, answers[model] ?? pin.model);
      }),
      ask(extra, effort, async () => {
        const { catalog, pin } = await recommended();
        const initial = nearestEffort(catalog, answers[model], answers[effort] ?? pin.effort ?? 'medium');
        return pick(`${who} effort`, effortChoices(catalog, answers[model]), initial);
      }),
    ];
  }

  return [
    askParts,
    askWhich,
    ask('threads', 'threads', async () => {
      const typed = await type('How many subagents may run at once?', {
        initial: answers.threads?.toString(),
        placeholder: String(DEFAULT_THREADS),
        problem: (text) => (text && threadsProblem(text) ? `Type ${threadsProblem(text)}.` : undefined),
      });
      return Number(typed || DEFAULT_THREADS);
    }),
    ...pinSteps('default'),
    ...pinSteps('parent'),
    ask('protect', 'protect', async () => {
      const typed = await type('Paths that no subagent may change', {
        initial: answers.protect?.join(', '),
        placeholder: 'for example: vendor/, db/schema.sql',
        problem: (text) => problemWith(setup, 'protect', splitList(text)),
      });
      return splitList(typed).filter((path) => path !== 'none');
    }),
    ask('language', 'language', async () => {
      const options = { initial: answers.language, placeholder: 'for example: Japanese', problem: lineOrNothing };
      return (await type('The language of replies', options)) || undefined;
    }),
  ];
}
