import { type Definition, sourceOf } from '../codex/roles.ts';
import { requireReadableConfigs, targetDefinitions } from '../codex/setup.ts';
import { Failure } from '../errors.ts';
import type { Update } from '../roles/answers.ts';
import { intendedName, namedDefinitions, ownFileOf } from '../roles/names.ts';
import type { RoleSummary } from '../roles/notes.ts';
import { summaryOf } from '../roles/read.ts';
import { showPath } from '../text/paths.ts';
import { someOf } from '../text/words.ts';
import { updateGuard } from './guard.ts';
import type { Planning } from './plan.ts';
import { refreshRegions } from './regions.ts';
import { planGuardChoice } from './update-guard.ts';
import { mendDefaults, planMoves } from './update-models.ts';

export function planUpdate(planning: Planning, update: Update): RoleSummary[] {
  const { setup, notices } = planning;
  requireReadableConfigs(setup);
  const isForAll = update.names.length === 0;
  const chosen = isForAll ? targetDefinitions(setup) : namedDefinitions(setup, update.names);
  const hasFile = (role: Definition) =>
    ownFileOf(role) !== undefined && !role.faults.some(({ rule }) => rule === 'syntax' || rule === 'duplicate');
  const roles = [
    ...new Map(chosen.filter(hasFile).map((role) => [setup.files.locate(sourceOf(role)).real, role])).values(),
  ];
  const reachable = new Set(chosen.filter(hasFile).map(intendedName));
  const stuck = chosen.filter((role) => !reachable.has(intendedName(role)));
  if (stuck[0] && !isForAll) {
    const why = stuck[0].faults[0]?.reason ?? 'It is a table with no `config_file`.';
    throw new Failure(
      `${intendedName(stuck[0])} has no role file that can be edited. ${showPath(sourceOf(stuck[0]))}: ${why}`,
    );
  }
  const unread = stuck.filter(({ faults }) => faults.length > 0).map(intendedName);
  if (unread.length > 0)
    notices.add(`Left as they are, since Codex cannot read them: ${someOf(unread)}. \`doctor\` says why.`);

  const isAboutGuard = update.guard !== undefined || update.allow !== undefined;
  if (isForAll && !isAboutGuard) mendDefaults(planning);
  const movesModels = !isAboutGuard || (update.budget ?? update.model ?? update.effort) !== undefined;
  const moved = movesModels ? planMoves(planning, roles, update) : [];
  const guarded = isAboutGuard ? planGuardChoice(planning, roles, update).map(summaryOf) : [];
  refreshRegions(planning);
  updateGuard(planning);
  return [...moved, ...guarded.filter(({ name }) => !moved.some((role) => role.name === name))];
}
