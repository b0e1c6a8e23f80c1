import type { Catalog } from '../codex/catalog.ts';
import { resolveUnpinned } from '../codex/resolve.ts';
import { sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { Failure } from '../errors.ts';
import type { Budget } from '../recommend/policy.ts';
import { checkEffort, unknownModelNotice } from '../recommend/role.ts';
import { showPath } from '../text/paths.ts';
import type { RoleRequest, RoleValue, StoredRole } from './answers.ts';
import { repoChecks } from './checks.ts';
import { holdersOf } from './names.ts';
import { movePin } from './pins.ts';
import { missingThings, readRequest, tidyRequest } from './request.ts';
import type { OpenedRole } from './revise.ts';
import { hasSameValues, type SettingName, type Settings, settingsFrom, valuesOf } from './settings.ts';
import { runsChecks } from './text.ts';

/** What `edit` is asked to change. `name` is the new one. Whatever is left out stays. */
export interface RoleEdit extends RoleRequest {
  budget?: Budget;
  /** Whether the guard is to hold it to reading. */
  guard?: boolean;
  /** Whether to install the guard without holding the role to reading. */
  installsGuard?: boolean;
}

/** A change to one of these can call for other checks. */
const BEAR_ON_CHECKS: SettingName[] = ['kind', 'purpose', 'focuses', 'paths', 'disable'];

/** A generated role with the checks that the repo has today, unless the user chose them. */
export async function withRepoChecks(setup: Setup, { isGenerated }: OpenedRole, role: StoredRole): Promise<StoredRole> {
  if (role.checksFrom !== 'repo' || !isGenerated || !role.kind) return role;
  return { ...role, checks: (await runsChecks(role as RoleValue)) ? await repoChecks(setup, role.paths) : [] };
}

/** What the old purpose had brought with it gives way to what the new one brings. A limit is never dropped that way. */
async function followPurpose(setup: Setup, old: StoredRole, next: StoredRole) {
  const read = ({ purpose, kind }: StoredRole) =>
    readRequest(setup, { purpose, kind: kind ?? (purpose ? undefined : 'explorer') });
  const [before, after] = [await read(old), await read(next)];
  const cameWithPurpose = (name: SettingName) => hasSameValues(old, before, name);
  const ownChecks = after.checks.length > 0 && (old.checksFrom !== 'role' || cameWithPurpose('checks'));
  const losesChecks = before.checks.length > 0 && cameWithPurpose('checks');
  const followed: Partial<StoredRole> = {
    depth: after.depth,
    protect: [...new Set([...old.protect, ...after.protect])],
    ...(cameWithPurpose('focuses') && { focuses: after.focuses }),
    ...(cameWithPurpose('paths') && after.paths.length > 0 && { paths: after.paths }),
    ...(ownChecks ? { checks: after.checks, checksFrom: 'role' } : losesChecks && { checks: [], checksFrom: 'repo' }),
  };
  return { followed, missingServers: after.missingServers };
}

async function kindDoubt(
  setup: Setup,
  { purpose, kind: chosen }: RoleEdit,
  { name, kind }: StoredRole,
): Promise<string[]> {
  const reading = purpose !== undefined && !chosen && kind ? await readRequest(setup, { purpose }) : undefined;
  if (!reading?.sure || reading.kind === kind) return [];
  return [
    `The new purpose reads like that of the kind ${reading.kind}, but ${name} keeps the kind ${kind}. Add --kind ${reading.kind} to change that.`,
  ];
}

function requireFreeName(setup: Setup, { definition, role }: OpenedRole, name: string | undefined): void {
  const holder =
    name === undefined || name === role.name ? undefined : holdersOf(setup, name).find((own) => own !== definition);
  if (holder) throw new Failure(`The name ${name} is taken by ${showPath(sourceOf(holder))}. Choose another.`);
}

/** The role's answers after an edit, and what to tell the user about them. Nothing is written. */
export async function editedRole(setup: Setup, catalog: Catalog, opened: OpenedRole, typed: RoleEdit) {
  const edit: RoleEdit = tidyRequest(setup, typed);
  const { cleared = [], budget, guard, drafted } = edit;
  const old = opened.role;
  requireFreeName(setup, opened, edit.name);
  const empty = (name: SettingName) => (['focuses', 'paths', 'protect', 'checks'].includes(name) ? [] : undefined);
  const named: Settings = {
    ...Object.fromEntries(cleared.map((name) => [name, empty(name)])),
    ...settingsFrom((_row, name) => valuesOf(edit, name)),
  };
  const said = { ...old, ...named, name: edit.name ?? old.name };
  const hasNewPurpose = said.purpose !== old.purpose;
  const { followed = {}, missingServers = [] } = hasNewPurpose ? await followPurpose(setup, old, said) : {};
  let role: StoredRole & Pick<RoleValue, 'drafted'> = {
    ...said,
    // A checklist is part of our template, which a hand-written role does not get.
    ...{ ...followed, ...(!opened.isGenerated && { focuses: old.focuses }) },
    ...named,
    ...('checks' in named && { checksFrom: edit.checks ? 'role' : 'repo' }),
    isReadOnly: guard ?? (said.kind === old.kind ? old.isReadOnly : said.kind !== 'worker'),
    drafted,
  };
  if (cleared.includes('checks') || BEAR_ON_CHECKS.some((name) => !hasSameValues(old, role, name)))
    role = await withRepoChecks(setup, opened, role);

  const unpinned = resolveUnpinned(setup, catalog);
  const asksPin = (budget ?? edit.model ?? edit.effort) !== undefined;
  const pin = asksPin
    ? await movePin(catalog, unpinned, { ...opened, role: { ...role, model: old.model, effort: old.effort } }, edit)
    : undefined;
  if (pin && !cleared.includes('model')) role.model = pin.model;
  if (pin && !cleared.includes('effort')) role.effort = pin.effort;
  if (role.model !== old.model || role.effort !== old.effort)
    checkEffort(catalog, role.model ?? unpinned.model, role.effort, '--effort');

  const isTextTheirs = !opened.isGenerated && (hasNewPurpose || said.kind !== old.kind || edit.focuses?.length);
  const notices = [
    ...unknownModelNotice(catalog, edit.model),
    ...(await kindDoubt(setup, edit, role)),
    ...missingThings(setup, edit, missingServers),
    ...(isTextTheirs
      ? [
          `${old.name} was written by hand, so its description and its own instructions stay as they are. Check that they still fit.`,
        ]
      : []),
  ];
  return { role, notices, reason: pin?.reason };
}
