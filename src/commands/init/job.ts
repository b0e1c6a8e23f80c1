import type { Setup } from '../../codex/setup.ts';
import { planCreate } from '../../plan/create.ts';
import { makePlan } from '../../plan/plan.ts';
import type { Answers } from '../../roles/answers.ts';
import { repoChecks } from '../../roles/checks.ts';
import { specifyRoles } from '../../roles/specify.ts';
import type { Job } from '../../ui/job.ts';
import { paint, screenWidth, wrap } from '../../ui/layout.ts';
import { codexLine, paragraphs, trustAdvice } from '../../ui/report.ts';
import { nextSteps, surveyReport, warningsAbout } from './next-steps.ts';

/** What the steps before the plan have said. */
interface Earlier {
  /** The wizard has shown Codex, the checks and the suggestions. */
  isAsked?: boolean;
  notices?: string[];
}

export function createJob(answers: Answers, known: Earlier = {}): Job {
  let before: Setup | undefined;
  return {
    needsModels: true,
    async plan(setup, codex, consents) {
      before = setup;
      const specs = await specifyRoles(setup, codex.catalog, answers);
      const checks = await repoChecks(setup, [], answers.checks);
      const plan = makePlan(setup, codex, consents, (planning) => planCreate(planning, answers, specs, checks));
      return { ...plan, notices: [...(known.notices ?? []), ...plan.notices, ...warningsAbout(plan, codex)] };
    },
    async conclude(plan, codex, isWritten) {
      const width = screenWidth();
      const isDone = isWritten && plan.changes.length > 0;
      const steps = isDone ? nextSteps(plan, codex, width) : [];
      const trust = trustAdvice(plan.after);
      return {
        text: paragraphs(
          ...(known.isAsked || answers.command !== 'init'
            ? []
            : await surveyReport(before ?? plan.after, answers, width)),
          known.isAsked ? [] : wrap(codexLine(codex), width),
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
