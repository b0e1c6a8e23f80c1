import { instructionFiles } from '../codex/instructions.ts';
import { requireReadableConfigs } from '../codex/setup.ts';
import { attempt, FileProblem } from '../errors.ts';
import { hasOurFiles } from '../footprint/index.ts';
import { checksParagraph } from '../footprint/skill-checks.ts';
import type { Answers } from '../roles/answers.ts';
import { repoChecks } from '../roles/checks.ts';
import type { RoleSummary } from '../roles/notes.ts';
import { type NewRole, specifyRoles, teamChecks } from '../roles/specify.ts';
import { command } from '../text/command.ts';
import { planBlock } from './agents-md.ts';
import { planConfig } from './config.ts';
import { fitDocLimit } from './doc-limit.ts';
import { installGuard } from './guard.ts';
import type { Planning } from './plan.ts';
import { refreshRegions } from './regions.ts';
import { addRole } from './role-files.ts';
import { planSkill } from './skill.ts';

/** Codex reads an AGENTS.md that is not UTF-8 as best it can, so that one is no reason to refuse a role. */
function canTakeBlock({ setup, notices }: Planning): boolean {
  const [file] = instructionFiles(setup);
  const problem = file && attempt(() => setup.files.read(file));
  if (problem instanceof FileProblem)
    notices.add(`${problem.message} Then run ${command('init')} to add the delegation block.`);
  return !(problem instanceof FileProblem);
}

/** `init` writes whatever is missing. `add` does so only with our first role, so what the user declined stays out. */
export async function planCreate(
  planning: Planning,
  answers: Answers,
  imported: NewRole[] = [],
): Promise<RoleSummary[]> {
  const { setup, codex, notices } = planning;
  requireReadableConfigs(setup);
  const isInit = answers.command === 'init';
  const isFirst = !hasOurFiles(setup);
  const bringsAll = isInit || isFirst;
  const specs = await specifyRoles(
    setup,
    codex.catalog,
    answers,
    imported.map(({ name }) => name),
  );
  const withNewChecks =
    answers.checks && !isFirst ? await (await import('./update.ts')).planTeamChecks(planning, answers.checks) : [];
  const roles = [
    ...specs.flatMap((spec) => addRole(planning, spec, isInit ? 'keep' : 'stop')),
    ...imported.flatMap((role) => addRole(planning, role, 'keep')),
  ];
  if (answers.budget === undefined && codex.catalog.foreignProvider && roles.some((role) => !role.model)) {
    const fact = `Your model provider is "${codex.catalog.foreignProvider}", so no model is pinned.`;
    notices.add(`${fact} Use --model or --budget to pin one.`);
  }

  if (bringsAll) planConfig(planning, answers);
  if (bringsAll && answers.skill) {
    const chosen = answers.checks ?? teamChecks(setup);
    await planSkill(
      planning,
      answers.skillName,
      await checksParagraph(setup, await repoChecks(setup, undefined, chosen), chosen !== undefined),
    );
  }
  if (answers.protect?.length || answers.language !== undefined)
    (await import('./rules.ts')).planRules(planning, answers);
  if (bringsAll && answers.agentsMd && (isInit || canTakeBlock(planning))) planBlock(planning, answers);
  if (isFirst) fitDocLimit(planning);
  else refreshRegions(planning);
  if (answers.guard) await installGuard(planning);
  if (answers.protect?.length || answers.unprotect?.length)
    (await import('./protect.ts')).planProtect(planning, answers);
  return [...withNewChecks.filter(({ name }) => !roles.some((role) => role.name === name)), ...roles];
}
