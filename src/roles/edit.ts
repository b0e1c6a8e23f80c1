import type { Catalog } from '../codex/catalog.ts';
import { resolveUnpinned } from '../codex/resolve.ts';
import { sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { Failure } from '../errors.ts';
import type { Budget } from '../recommend/policy.ts';
import { checkEffort, unknownModelNotice } from '../recommend/role.ts';
import { showPath } from '../text/paths.ts';
import type { RoleRequest, RoleValue, StoredRole } from './answers.ts';
import {
  deniedNotices,
  guidesFor,
  NO_CHECKS,
  unreadableNotices,
  withTodaysChecks,
  withUsableChecks,
} from './checks.ts';
import { holdersOf } from './names.ts';
import { movePin } from './pins.ts';
import { missingThings, readRequest, tidyRequest, unheededWords } from './request.ts';
import type { OpenedRole } from './revise.ts';
import { hasSameValues, type SettingName, type Settings, settingsFrom, valuesOf } from './settings.ts';
import { teamChecks } from './specify.ts';
import { runsChecks } from './text.ts';

/** What `edit` is asked to change. `name` is the new one. Whatever is left out stays. */
export interface RoleEdit extends RoleRequest {
  budget?: Budget;
  /** Whether the guard is to hold it to reading. */
  guard?: boolean;
  /** Whether to install the guard without holding the role to reading. */
  installsGuard?: boolean;
  /** Whether to leave the skill's roster, or the block, as it is. */
  leavesSkill?: boolean;
  leavesAgentsMd?: boolean;
}

/** A change to one of these can call for other checks. */
const BEAR_ON_CHECKS: SettingName[] = ['kind', 'purpose', 'focuses', 'area', 'paths', 'protect', 'allow', 'disable'];
/** A stored role has an empty list for these, and nothing for any other setting without a value. */
const ALWAYS_LISTS: SettingName[] = ['focuses', 'area', 'paths', 'protect', 'checks'];

/** A generated role with the checks that suit it: of those `chosen` for the team, or else of the repo's. */
export async function withSharedChecks(
  setup: Setup,
  { isGenerated, role: old }: OpenedRole,
  answered: StoredRole,
  chosen?: string[],
): Promise<StoredRole> {
  if (!isGenerated || !answered.kind) return withUsableChecks(setup, answered);
  const role = { ...answered, guides: await guidesFor(setup, answered) };
  if (role.checksFrom === 'role' || (role.checksFrom === 'team' && !chosen)) return withUsableChecks(setup, role);

  const isRunner = await runsChecks(role as RoleValue);
  const checked = isRunner ? await withTodaysChecks(setup, old, role, chosen) : { ...role, ...NO_CHECKS };
  return withUsableChecks(setup, { ...checked, checksFrom: chosen ? 'team' : 'repo' });
}

/** The settings that the edit gives a value or clears. */
function namedSettings(edit: RoleEdit): Settings {
  const cleared = (edit.cleared ?? []).map((name) => [name, ALWAYS_LISTS.includes(name) ? [] : undefined]);
  return { ...Object.fromEntries(cleared), ...settingsFrom((_row, name) => valuesOf(edit, name)) };
}

/** What the old purpose had brought with it gives way to what the new one brings. A limit is never dropped that way. */
async function followPurpose(setup: Setup, { role: old, isGenerated }: OpenedRole, next: StoredRole) {
  // A role with neither a purpose nor a kind cannot be read, and any kind reads the same without a purpose.
  const read = ({ purpose, kind }: StoredRole) =>
    readRequest(setup, { purpose, kind: kind ?? (purpose ? undefined : 'explorer') });
  const [before, after] = [await read(old), await read(next)];
  const cameWithPurpose = (name: SettingName) => hasSameValues(old, before, name);

  const role = { ...next, depth: after.depth, protect: [...new Set([...old.protect, ...after.protect])] };
  // A checklist is part of our template, which a hand-written role does not get.
  if (isGenerated && cameWithPurpose('focuses')) role.focuses = after.focuses;
  if (after.paths.length > 0 && cameWithPurpose('paths')) role.paths = after.paths;
  if (isGenerated && cameWithPurpose('area')) role.area = role.paths.length > 0 ? [] : after.area;
  const hadChecksOfPurpose = before.checks.length > 0 && cameWithPurpose('checks');
  if (hadChecksOfPurpose || (after.checks.length > 0 && old.checksFrom !== 'role')) {
    Object.assign(role, NO_CHECKS, { checks: after.checks });
    role.checksFrom = after.checks.length > 0 ? 'role' : 'repo';
  }
  return { role, reading: after };
}

async function withChecks(setup: Setup, opened: OpenedRole, role: StoredRole, edit: RoleEdit): Promise<StoredRole> {
  if (edit.checks)
    return withSharedChecks(setup, opened, { ...role, ...NO_CHECKS, checks: edit.checks, checksFrom: 'role' });
  if (edit.cleared?.includes('checks')) return withSharedChecks(setup, opened, { ...role, checksFrom: 'repo' });
  const isSame = BEAR_ON_CHECKS.every((name) => hasSameValues(opened.role, role, name));
  if (isSame && opened.role.isReadOnly === role.isReadOnly) return role;
  return withSharedChecks(setup, opened, role, role.checksFrom === 'team' ? teamChecks(setup) : undefined);
}

async function pinAfter(setup: Setup, catalog: Catalog, opened: OpenedRole, role: StoredRole, edit: RoleEdit) {
  const { model, effort } = opened.role;
  const unpinned = resolveUnpinned(setup, catalog);
  const asksPin = (edit.budget ?? edit.model ?? edit.effort) !== undefined;
  const moved = asksPin
    ? await movePin(catalog, unpinned, { ...opened, role: { ...role, model, effort } }, edit)
    : { model, effort, reason: undefined };
  const pin = {
    model: edit.cleared?.includes('model') ? undefined : moved.model,
    effort: edit.cleared?.includes('effort') ? undefined : moved.effort,
  };
  if (pin.model !== model || pin.effort !== effort)
    checkEffort(catalog, pin.model ?? unpinned.model, pin.effort, '--effort');
  return { pin, reason: moved.reason };
}

async function kindDoubt(setup: Setup, edit: RoleEdit, { name, kind }: StoredRole): Promise<string[]> {
  if (edit.purpose === undefined || edit.kind || !kind) return [];
  const reading = await readRequest(setup, { purpose: edit.purpose });
  if (!reading.sure || reading.kind === kind) return [];
  const doubt = `The new purpose reads like that of the kind ${reading.kind}, but ${name} keeps the kind ${kind}.`;
  return [`${doubt} Add --kind ${reading.kind} to change that.`];
}

/** Text that no template gave cannot follow a new job. */
function ownTextDoubt({ role: old, isGenerated, isDrafted }: OpenedRole, role: StoredRole, edit: RoleEdit): string[] {
  const hasSameJob = (['purpose', 'kind', 'focuses'] as const).every((name) => hasSameValues(old, role, name));
  const keepsText = !isGenerated || (isDrafted && !edit.drafted);
  if (hasSameJob || !keepsText) return [];

  const origin = `${old.name} was ${isGenerated ? 'drafted by Codex' : 'written by hand'}`;
  return [`${origin}, so its description and its own instructions stay as they are. Check that they still fit.`];
}

function requireFreeName(setup: Setup, { definition, role }: OpenedRole, name: string | undefined): void {
  if (name === undefined || name === role.name) return;
  const holder = holdersOf(setup, name).find((own) => own !== definition);
  if (holder) throw new Failure(`The name ${name} is taken by ${showPath(sourceOf(holder))}. Choose another.`);
}

/** The role's answers after an edit, and what to tell the user about them. Nothing is written. */
export async function editedRole(setup: Setup, catalog: Catalog, opened: OpenedRole, typed: RoleEdit) {
  const edit: RoleEdit = tidyRequest(setup, typed);
  const old = opened.role;
  requireFreeName(setup, opened, edit.name);
  const named = namedSettings(edit);
  const said = { ...old, ...named, name: edit.name ?? old.name };
  said.isReadOnly = edit.guard ?? (said.kind === old.kind ? old.isReadOnly : said.kind !== 'worker');
  const followed = said.purpose === old.purpose ? undefined : await followPurpose(setup, opened, said);
  // What is named beats what the purpose brings.
  const answered = await withChecks(setup, opened, { ...(followed?.role ?? said), ...named }, edit);
  const { pin, reason } = await pinAfter(setup, catalog, opened, answered, edit);
  const role = { ...answered, ...pin, drafted: edit.drafted };
  const notices = [
    ...unknownModelNotice(catalog, edit.model),
    ...(await kindDoubt(setup, edit, role)),
    ...(followed ? unheededWords(followed.reading, edit) : []),
    ...missingThings(setup, edit),
    ...deniedNotices(role, edit.checks),
    ...ownTextDoubt(opened, role, edit),
    ...(await unreadableNotices(setup, 'the checks that rest on it stay as they are')),
  ];
  return { role, notices, reason };
}
