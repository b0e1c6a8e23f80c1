import { type Codex, findCodex } from '../codex/catalog.ts';
import type { Answers } from '../plan/answers.ts';
import { planCreate } from '../plan/create.ts';
import { makePlan } from '../plan/plan.ts';
import { specifyRoles } from '../plan/role-spec.ts';
import type { Job } from './job.ts';
import { paint, screenWidth, wrap } from './layout.ts';
import { nextSteps, warningsAbout } from './next-steps.ts';
import { codexLine, paragraphs, trustAdvice } from './report.ts';

/** What has been found out before the plan. */
interface Known {
  codex?: Codex;
  isCodexShown?: boolean;
  notices?: string[];
}

export function createJob(answers: Answers, known: Known = {}): Job {
  let { codex } = known;
  return {
    async plan(setup, consents) {
      codex ??= await findCodex(setup);
      const specs = await specifyRoles(setup, codex.catalog, answers);
      const plan = makePlan(setup, codex, consents, (planning) => planCreate(planning, answers, specs));
      return { ...plan, notices: [...(known.notices ?? []), ...plan.notices, ...warningsAbout(plan, codex)] };
    },
    conclude(plan, isWritten) {
      if (!codex) return { text: '' };
      const width = screenWidth();
      const isDone = isWritten && plan.changes.length > 0;
      const steps = isDone ? nextSteps(plan, codex, answers.roles.at(-1)?.purpose, width) : [];
      const trust = trustAdvice(plan.after);
      return {
        text: paragraphs(
          known.isCodexShown ? [] : wrap(codexLine(codex), width),
          !isDone && trust ? wrap(trust, width, '! ') : [],
          steps.length > 0 ? [paint('bold', 'Next'), ...steps] : [],
        ),
        json: {
          trust: plan.after.trust,
          catalog: codex.catalog.source,
          notices: [...plan.notices, ...(trust ? [trust] : [])],
        },
      };
    },
  };
}
