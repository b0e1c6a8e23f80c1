import type { Codex } from '../../codex/catalog.ts';
import { findPlace } from '../../codex/place.ts';
import type { Setup } from '../../codex/setup.ts';
import { Disk } from '../../disk/files.ts';
import { isGuardInstalled } from '../../footprint/guard.ts';
import type { Import } from '../../from/adopt.ts';
import { planCreate } from '../../plan/create.ts';
import { finishPlan, startPlanning } from '../../plan/plan.ts';
import type { Answers } from '../../roles/answers.ts';
import { unreadableNotices } from '../../roles/checks.ts';
import type { RoleEdit } from '../../roles/edit.ts';
import { type NewRole, teamChecks } from '../../roles/specify.ts';
import type { Call } from '../../ui/call.ts';
import { type Job, runJob } from '../../ui/job.ts';
import { inline, paint, screenWidth, wrap } from '../../ui/layout.ts';
import { codexLine, paragraphs, trustAdvice } from '../../ui/report.ts';
import { editOnArrival, pickedNames } from './answers.ts';
import { gains, nextSteps } from './next-steps.ts';
import { surveyJson, surveyReport } from './survey-report.ts';
import { ignoredAdvice, warningsAbout } from './warnings.ts';

/** What the steps before the plan have said. */
interface Earlier {
  /** The wizard has shown Codex, the checks and the suggestions. */
  isAsked?: boolean;
  notices?: string[];
  /** The roles to take from `answers.from`. */
  imports?: Import[];
  /** A last question. It comes before the next steps, so that those stay on the screen. */
  afterWriting?(): Promise<void>;
}

export async function adopt(setup: Setup, { catalog }: Codex, answers: Answers, imports: Import[]): Promise<NewRole[]> {
  if (imports.length === 0) return [];
  const { adoptRoles } = await import('../../from/adopt.ts');
  const hasGuard = answers.guard || isGuardInstalled(setup);
  const checks = answers.checks ?? teamChecks(setup);
  const withBudget = ({ incoming, edit }: Import) => ({ incoming, edit: { budget: answers.budget, ...edit } });
  return adoptRoles({ setup, catalog, hasGuard, checks }, imports.map(withBudget));
}

export function createJob(answers: Answers, known: Earlier = {}): Job {
  const { imports = [] } = known;
  let before: Setup | undefined;
  return {
    needsModels: true,
    // Somebody else's text is about to become instructions.
    showsDiff: imports.length > 0,
    async plan(setup, codex, consents) {
      const planning = await startPlanning(setup, codex, consents);
      before = planning.setup;
      const imported = await adopt(planning.setup, codex, answers, imports);
      const plan = finishPlan(planning, await planCreate(planning, answers, imported));
      const unread = await unreadableNotices(planning.setup, 'checks may be missing');
      return {
        ...plan,
        notices: [...(known.notices ?? []), ...plan.notices, ...unread, ...warningsAbout(plan, codex)],
      };
    },
    async conclude(plan, codex, isWritten) {
      const width = screenWidth();
      const isDone = isWritten && plan.changes.length > 0;
      if (isDone) await known.afterWriting?.();

      const steps = isDone ? nextSteps(plan, codex, width) : [];
      const trust = trustAdvice(plan.after);
      const ignored = ignoredAdvice(plan);
      const surveyed = before ?? plan.after;
      const reportsSurvey = !known.isAsked && answers.command === 'init';
      return {
        text: paragraphs(
          ...(reportsSurvey ? await surveyReport(surveyed, answers, width) : []),
          known.isAsked ? [] : wrap(codexLine(codex), width),
          !isDone && trust ? wrap(trust, width, '! ') : [],
          isDone && known.isAsked ? gains(plan, width) : [],
          ignored.flatMap(({ sentence, lines }) => [...wrap(sentence, width, '! '), ...lines.map(inline)]),
          steps.length > 0 ? [paint('bold', 'Next'), ...steps] : [],
        ),
        json: {
          ...(await surveyJson(surveyed, answers, plan)),
          trust: plan.after.trust,
          catalog: codex.catalog.source,
          notices: [
            ...plan.notices,
            ...ignored.map(({ sentence, lines }) => [sentence, ...lines].join('\n')),
            ...(trust ? [trust] : []),
          ],
        },
      };
    },
  };
}

/** `init` or `add` without questions. `edit` is what the flags change in each role that is taken from a source. */
export async function runCreate(call: Call, answers: Answers, edit: RoleEdit = {}): Promise<number> {
  if (answers.from === undefined) return runJob(call, createJob(answers));
  const [{ readSource }, { pickRoles }] = [await import('../../from/source.ts'), await import('../../from/adopt.ts')];
  const source = await readSource(answers.from, findPlace(new Disk(), call.flags));
  const picked = pickedNames(answers);
  const imports = pickRoles(source, picked).map((incoming) => ({
    incoming,
    edit: editOnArrival(answers, edit, incoming.name),
  }));
  const notices = picked.length > 0 ? [] : source.problems.map((problem) => `Not taken: ${problem}`);
  return runJob(call, createJob(answers, { imports, notices }));
}
