import type { Catalog } from '../../codex/catalog.ts';
import { nearestEffort, pinFor } from '../../recommend/models.ts';
import { DEFAULT_POLICY, PARENT_POLICY } from '../../recommend/policy.ts';
import { type Answers, DEFAULT_THREADS } from '../../roles/answers.ts';
import { askEffort, askModel } from '../../ui/wizard/model-questions.ts';
import { splitList, tick, type } from '../../ui/wizard/prompts.ts';
import { threadsProblem } from './answers.ts';

const EXTRAS = {
  agentsMd: ['AGENTS.md block', 'asks Codex to delegate, which it does only if asked'],
  skill: ['Skill', 'explore, plan, implement, review, accept'],
  guard: ['Guard', 'a hook that denies edits by read-only roles'],
  threads: ['Threads', `how many run at once, if not ${DEFAULT_THREADS}`],
  default: ['Default model', "for subagents that pin none, teammates' too"],
  parent: ['Parent model', "the main agent's model and effort"],
  rules: ['Repo rules', 'paths never to change, the reply language'],
} as const;
type Extra = keyof typeof EXTRAS;

async function askPin(who: string, catalog: Catalog, policy: typeof PARENT_POLICY, budget: Answers['budget']) {
  const recommended = pinFor(catalog, policy[budget === undefined || budget === 'inherit' ? 'balanced' : budget]);
  const model = await askModel(`${who} model`, catalog, recommended.model);
  return [
    model,
    await askEffort(`${who} effort`, catalog, model, nearestEffort(catalog, model, recommended.effort ?? 'medium')),
  ];
}

export async function askExtras(given: Answers, catalog: Catalog): Promise<Answers> {
  const choices = Object.entries(EXTRAS).map(([value, [label, line]]) => ({
    value: value as Extra,
    label,
    hint: line,
  }));
  const chosen = await tick(
    'Which extras?',
    choices,
    (['agentsMd', 'skill', 'guard'] as const).filter((extra) => given[extra]),
  );
  const answers = {
    ...given,
    agentsMd: chosen.includes('agentsMd'),
    skill: chosen.includes('skill'),
    guard: chosen.includes('guard'),
  };
  if (chosen.includes('threads')) {
    const problem = (text: string) => threadsProblem(text) && `Type ${threadsProblem(text)}.`;
    answers.threads = Number(
      await type('How many subagents may run at once?', {
        fallback: String(given.threads ?? DEFAULT_THREADS),
        problem,
      }),
    );
  }
  if (chosen.includes('default')) {
    [answers.defaultModel, answers.defaultEffort] = await askPin(
      'The default subagent',
      catalog,
      DEFAULT_POLICY,
      given.budget,
    );
  }
  if (chosen.includes('parent')) {
    [answers.parentModel, answers.parentEffort] = await askPin(
      "The main agent's",
      catalog,
      PARENT_POLICY,
      given.budget,
    );
  }
  if (chosen.includes('rules')) {
    const paths = await type('Paths never to change, with commas', { example: 'for example: vendor/, db/schema.sql' });
    answers.protect = [...(given.protect ?? []), ...splitList(paths)];
    answers.language = await type('The language of replies', {
      fallback: given.language,
      example: 'Enter for no rule',
    });
  }
  return answers;
}
