import { nicknameProblem } from '../../codex/role-file.ts';
import type { Setup } from '../../codex/setup.ts';
import { readSkills } from '../../codex/skills.ts';
import { PERSONALITIES, ROLE_FEATURES, type RoleRequest, SUMMARIES, VERBOSITIES } from '../../roles/answers.ts';
import { pick, splitList, tick, type } from './prompts.ts';

async function pickOrInherit<Value extends string>(
  message: string,
  values: readonly Value[],
  current: Value | undefined,
) {
  const choices = [{ value: 'inherit' as const, label: "the main agent's" }, ...values.map((value) => ({ value }))];
  const chosen = await pick<Value | 'inherit'>(message, choices, current);
  return chosen === 'inherit' ? undefined : chosen;
}

interface Question {
  label: string;
  ask(request: RoleRequest, skills: string[]): Promise<RoleRequest>;
}

/** Every further setting that takes effect in a role. */
const QUESTIONS: Record<string, Question> = {
  language: {
    label: 'Reply language',
    ask: async ({ language }) => ({
      language: await type('It replies in', { fallback: language, example: 'for example: Japanese' }),
    }),
  },
  verbosity: {
    label: 'Verbosity',
    ask: async ({ verbosity }) => ({ verbosity: await pickOrInherit('Verbosity', VERBOSITIES, verbosity) }),
  },
  summary: {
    label: 'Reasoning summary',
    ask: async ({ summary }) => ({ summary: await pickOrInherit('Reasoning summary', SUMMARIES, summary) }),
  },
  personality: {
    label: 'Personality',
    ask: async ({ personality }) => ({
      personality: await pickOrInherit(
        'Personality. Current models tell only "none" from the rest',
        PERSONALITIES,
        personality,
      ),
    }),
  },
  nicknames: {
    label: 'Nicknames',
    ask: async ({ nicknames }) => {
      const problem = (text: string) => nicknameProblem(splitList(text));
      return {
        nicknames: splitList(
          await type('Nicknames for its threads, with commas', {
            fallback: nicknames?.join(', ') || undefined,
            problem,
          }),
        ),
      };
    },
  },
  features: {
    label: 'Features to switch off',
    ask: async ({ disable }) => ({
      disable: await tick(
        'Switch off',
        ROLE_FEATURES.map((value) => ({ value })),
        disable,
      ),
    }),
  },
  skills: {
    label: 'Skills to switch off',
    ask: async ({ disableSkills }, skills) => ({
      disableSkills:
        skills.length > 0
          ? await tick(
              'Hide these skills',
              skills.map((value) => ({ value })),
              disableSkills,
            )
          : splitList(await type('Skills to hide, with commas')),
    }),
  },
};

export async function askSettings(request: RoleRequest, { files, place }: Setup): Promise<RoleRequest> {
  const visible = readSkills(files, place).filter(({ scope }) => place.scope === 'personal' || scope === 'project');
  const skills = [...new Set([...visible.map(({ name }) => name), ...(request.disableSkills ?? [])])];
  const chosen = await tick(
    'Which settings?',
    Object.entries(QUESTIONS).map(([value, { label }]) => ({ value, label })),
  );
  let answered = request;
  for (const [key, { ask }] of Object.entries(QUESTIONS)) {
    if (chosen.includes(key)) answered = { ...answered, ...(await ask(answered, skills)) };
  }
  return answered;
}
