import { findModel } from '../codex/catalog.ts';
import { layerOf } from '../codex/layers.ts';
import { resolveUnpinned } from '../codex/resolve.ts';
import { type Definition, sourceOf } from '../codex/roles.ts';
import { isTarget, requireReadableConfigs, targetDefinitions } from '../codex/setup.ts';
import { unreadFilesOf } from '../footprint/unread.ts';
import { currentModel, nearestEffort } from '../recommend/models.ts';
import { checkEffort, unknownModelNotice } from '../recommend/role.ts';
import type { StoredRole, Update } from '../roles/answers.ts';
import { missingPlaces, unreadableNotices } from '../roles/checks.ts';
import { withSharedChecks } from '../roles/edit.ts';
import { intendedName, namedDefinitions } from '../roles/names.ts';
import type { RoleSummary } from '../roles/notes.ts';
import { hasForeignPin, movePin } from '../roles/pins.ts';
import { summarise } from '../roles/read.ts';
import { openRole } from '../roles/revise.ts';
import { hasSameValues } from '../roles/settings.ts';
import { command } from '../text/command.ts';
import { shellWord } from '../text/encode.ts';
import { someOf } from '../text/words.ts';
import { setConfigKey } from './config.ts';
import { isEditable, notEditable, writeRevision } from './edit.ts';
import { installGuard } from './guard.ts';
import { updateGuard } from './guard-upkeep.ts';
import { needReadable, type Planning, soFar } from './plan.ts';
import { refreshRegions } from './regions.ts';
import { updateSkill } from './skill-update.ts';

/** One definition for each file that can be edited. */
function rolesToUpdate({ setup, notices }: Planning, names: string[]): Definition[] {
  const chosen = names.length === 0 ? targetDefinitions(setup) : namedDefinitions(setup, names);
  const editable = chosen.filter(isEditable);
  const reachable = new Set(editable.map(intendedName));
  const stuck = chosen.filter((role) => !reachable.has(intendedName(role)));
  if (stuck[0] && names.length > 0) throw notEditable(stuck[0]);
  // Those of ours are named with their cause, as what leaves the job unfinished.
  const ours = unreadFilesOf(setup, 'roles').map(({ file }) => file);
  const unread = stuck.filter((role) => role.faults.length > 0 && !ours.includes(sourceOf(role))).map(intendedName);
  if (unread.length > 0)
    notices.add(`Left as they are, since Codex cannot read them: ${someOf(unread)}. ${command('doctor')} says why.`);
  return [...new Map(editable.map((role) => [setup.files.locate(sourceOf(role)).real, role])).values()];
}

function mendDefaults(planning: Planning): void {
  const { setup, codex, notices } = planning;
  const { model, modelFrom, effort, effortFrom } = resolveUnpinned(setup, codex.catalog);
  const isOwn = (key: string) =>
    setup.layers.some((layer) => isTarget(setup, layer) && layer === layerOf(setup.layers, 'agents', key));
  let moved = model;
  if (model !== undefined && modelFrom === 'agents default' && isOwn('default_subagent_model')) {
    moved = currentModel(codex.catalog, model);
    const unplaced = `\`default_subagent_model\` is "${model}", which cannot be placed and is left.`;
    if (moved) setConfigKey(planning, 'default-model', moved, { isRepair: true });
    else notices.add(`${unplaced} A default that Codex does not know fails every spawn.`);
  }
  if (effort !== undefined && effortFrom === 'agents default' && isOwn('default_subagent_reasoning_effort')) {
    setConfigKey(planning, 'default-effort', nearestEffort(codex.catalog, moved, effort), { isRepair: true });
  }
}

function reasonFor(old: StoredRole, role: StoredRole): string {
  if (old.isReadOnly !== role.isReadOnly || !hasSameValues(old, role, 'allow')) return 'your choice';
  const hasSameChecks = hasSameValues(old, role, 'checks') && old.checksIn.join() === role.checksIn.join();
  return hasSameChecks ? "today's template" : 'the checks found today';
}

function movedNotice({ name, area }: StoredRole, missing: string[]): string {
  const remedy = command(`edit ${shellWord(name)} ${area.length > 0 ? '--area' : '--path'} PATH`);
  const fact = `${name} works in ${someOf(missing)}, which is not here, so its checks stay.`;
  return `${fact} If that has moved, use ${remedy}.`;
}

async function updateRoles(planning: Planning, definitions: Definition[], update: Update): Promise<RoleSummary[]> {
  const { setup, notices } = planning;
  const { catalog } = planning.codex;
  const { names, budget, model, effort, guard, allow } = update;
  const unpinned = resolveUnpinned(soFar(planning), catalog);
  const asksPin = (budget ?? model ?? effort) !== undefined;
  const movesModels = asksPin || (guard === undefined && allow === undefined);
  const replacesForeign = model !== undefined || (asksPin && names.length > 0);
  const left: string[] = [];
  const updated: RoleSummary[] = [];
  for (const definition of definitions) {
    const opened = await openRole(setup, definition);
    const old = opened.role;
    const isLeft = movesModels && !replacesForeign && hasForeignPin(catalog, opened);
    if (isLeft) left.push(`${old.name} (${old.model})`);
    const pin = movesModels && !isLeft ? await movePin(catalog, unpinned, opened, update) : undefined;
    const role = await withSharedChecks(setup, opened, {
      ...old,
      ...(pin && { model: pin.model, effort: pin.effort }),
      ...(allow && { allow: [...new Set([...(old.allow ?? []), ...allow])] }),
      isReadOnly: guard ?? old.isReadOnly,
    });
    const missing = old.checksFrom === 'repo' ? missingPlaces(setup, old) : [];
    if (missing.length > 0) notices.add(movedNotice(old, missing));

    const isRepinned = role.model !== old.model || role.effort !== old.effort;
    if (isRepinned) checkEffort(catalog, role.model ?? unpinned.model, effort, '--effort');
    if (!(await writeRevision(planning, opened, role))) continue;
    const reason = isRepinned ? pin?.reason : reasonFor(old, role);
    updated.push({ ...summarise(role, setup.place.scope, sourceOf(definition)), reason });
    if (isRepinned && catalog.foreignProvider && findModel(catalog, role.model))
      notices.add(
        `These are OpenAI's model names. Check that your provider, "${catalog.foreignProvider}", serves them.`,
      );
  }
  if (left.length > 0) {
    const fact = `Left as they are, since their models cannot be placed: ${someOf(left, 12)}.`;
    notices.add(`${fact} Use ${command('update NAME --model M')}.`);
  }
  for (const notice of unknownModelNotice(catalog, model)) notices.add(notice);
  return updated;
}

/** Gives checks that were chosen for the team to the roles and the skill that are there. A role's own choice stays. */
export async function planTeamChecks(planning: Planning, checks: string[]): Promise<RoleSummary[]> {
  const { setup } = planning;
  const changed: RoleSummary[] = [];
  for (const definition of targetDefinitions(setup).filter(isEditable)) {
    const opened = await openRole(setup, definition);
    const role = await withSharedChecks(setup, opened, opened.role, checks);
    if (role !== opened.role && (await writeRevision(planning, opened, role)))
      changed.push({ ...summarise(role, setup.place.scope, sourceOf(definition)), reason: 'your checks' });
  }
  await updateSkill(planning, checks);
  return changed;
}

export async function planUpdate(planning: Planning, update: Update): Promise<RoleSummary[]> {
  requireReadableConfigs(planning.setup);
  const definitions = rolesToUpdate(planning, update.names);
  if (update.guard) needReadable(planning, 'guard');
  if (update.names.length === 0) needReadable(planning, 'roles', 'skill', 'agents-md', 'guard');
  if (update.names.length === 0) mendDefaults(planning);
  const updated = await updateRoles(planning, definitions, update);
  if (update.names.length === 0) await updateSkill(planning);
  for (const notice of await unreadableNotices(planning.setup, 'the checks that rest on it stay as they are'))
    planning.notices.add(notice);
  refreshRegions(planning);
  if (update.guard) await installGuard(planning);
  else updateGuard(planning);
  return updated;
}
