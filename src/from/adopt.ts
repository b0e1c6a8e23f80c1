import { join, relative } from 'node:path';
import { type Catalog, findModel } from '../codex/catalog.ts';
import type { Place } from '../codex/place.ts';
import { resolveUnpinned } from '../codex/resolve.ts';
import type { Setup } from '../codex/setup.ts';
import { withEnding } from '../edit/lines.ts';
import { isUnedited } from '../edit/stamp.ts';
import { UsageError } from '../errors.ts';
import { clashNotice } from '../plan/edit.ts';
import { defaultBudget, nearestEffort } from '../recommend/models.ts';
import type { StoredRole } from '../roles/answers.ts';
import { NO_CHECKS, targetFolder } from '../roles/checks.ts';
import { editedRole, type RoleEdit, withSharedChecks } from '../roles/edit.ts';
import { hasForeignPin, movePin } from '../roles/pins.ts';
import { missingThings, pathExists, readRequest } from '../roles/request.ts';
import { reviseRole } from '../roles/revise.ts';
import type { NewRole } from '../roles/specify.ts';
import { command } from '../text/command.ts';
import { shellWord } from '../text/encode.ts';
import { withSlashes } from '../text/paths.ts';
import { count, didYouMean, listed, someOf } from '../text/words.ts';
import type { Incoming } from './incoming.ts';
import { arrivalNotices } from './notices.ts';
import type { Source } from './source.ts';

/** One role to take, and what the user changes in it on the way. */
export interface Import {
  incoming: Incoming;
  edit: RoleEdit;
}

/** The named roles of a source, or all. */
export function pickRoles({ roles, label }: Source, names: string[]): Incoming[] {
  const known = roles.map(({ name }) => name);
  const missing = names.find((name) => !known.includes(name));
  if (missing === undefined) return names.length > 0 ? roles.filter(({ name }) => names.includes(name)) : roles;
  throw new UsageError(
    `There is no role named "${missing}" in ${label}.${didYouMean(missing, known) || ` It has ${someOf(known)}.`}`,
  );
}

/** A role that moves within the repo, as from a package to the root, goes on meaning the same files. */
function pathsHere({ place }: Setup, { from }: Incoming, paths: string[]): string[] {
  if (!from || (from.scope === 'project' && from.root !== place.root)) return paths;
  // A personal role's paths count from the root of the repo in use.
  const baseOf = ({ scope, target }: Place) => (scope === 'project' ? target : place.root);
  return paths.map((path) => withSlashes(relative(baseOf(place), join(baseOf(from), path))) || '.');
}

/** The role's paths that this repo lacks. They are kept by default, since without them the role would be wider. */
function missingPaths(setup: Setup, incoming: Incoming): string[] {
  if (setup.place.scope !== 'project') return [];
  return pathsHere(setup, incoming, incoming.opened.role.paths).filter((path) => !pathExists(setup, path));
}

/** What the roles arrive in. */
export interface Destination {
  setup: Setup;
  catalog: Catalog;
  /** Whether the guard is installed, or is about to be. */
  hasGuard: boolean;
  /** The checks that the user chose for the whole team. */
  checks: string[] | undefined;
}

/** The other repo's checks and exceptions for the guard stay behind. Checks that the purpose names come along. */
async function unpacked({ setup, hasGuard, checks }: Destination, incoming: Incoming): Promise<StoredRole> {
  const { opened, isMeantReadOnly } = incoming;
  const { role, isGenerated } = opened;
  const named = isGenerated && role.purpose !== undefined ? (await readRequest(setup, role)).checks : [];
  const moved: StoredRole = {
    ...role,
    area: pathsHere(setup, incoming, role.area),
    paths: pathsHere(setup, incoming, role.paths),
    protect: pathsHere(setup, incoming, role.protect),
    allow: undefined,
    ...NO_CHECKS,
    guides: [],
    checks: named,
    checksFrom: named.length > 0 ? 'role' : 'repo',
    isReadOnly: role.isReadOnly || (isMeantReadOnly && hasGuard),
  };
  return withSharedChecks(setup, opened, moved, checks);
}

/** Nothing where its own pin stays. `isUnfit` says that its model cannot run here. */
async function pinOnArrival({ setup, catalog }: Destination, { opened, needsModel }: Incoming) {
  const isForeign = hasForeignPin(catalog, opened);
  // Another provider's model would fail here, and where this set-up has a provider of its own, so would OpenAI's.
  const isUnfit = catalog.foreignProvider ? findModel(catalog, opened.role.model) !== undefined : isForeign;
  if (isForeign && !isUnfit) return undefined;

  const unpinned = resolveUnpinned(setup, catalog);
  if (!needsModel && !isUnfit) return { ...(await movePin(catalog, unpinned, opened, {})), isUnfit };

  // The model is our choice, and the effort stays its author's.
  const pin = await movePin(catalog, unpinned, opened, { budget: defaultBudget(catalog) });
  const { effort: own } = opened.role;
  return { ...pin, effort: own ? nearestEffort(catalog, pin.model ?? unpinned.model, own) : pin.effort, isUnfit };
}

async function adoptRole(destination: Destination, { incoming, edit }: Import): Promise<NewRole> {
  const { setup, catalog } = destination;
  const { opened, origin } = incoming;
  const pin = await pinOnArrival(destination, incoming);
  const arrived = { ...(await unpacked(destination, incoming)), ...(pin && { model: pin.model, effort: pin.effort }) };
  const { role, notices, reason } = await editedRole(setup, catalog, { ...opened, role: arrived }, edit);
  const { text, clashes } = await reviseRole(opened, role, targetFolder(setup), isUnedited(opened.definition.text));
  const isRepinned = role.model !== opened.role.model || role.effort !== opened.role.effort;
  const missing = edit.paths ? [] : missingPaths(setup, incoming);
  const exceptions = edit.allow ? 0 : (opened.role.allow?.length ?? 0);
  const editPaths = command(`edit ${shellWord(role.name)} --path PATH`);
  return {
    ...role,
    text: withEnding(text, '\n').replace(/^\uFEFF/, ''),
    reason: reason ?? (isRepinned && pin ? pin.reason : `as in ${origin}`),
    isTwin: false,
    notices: [
      ...notices,
      ...missingThings(setup, { servers: role.servers }),
      pin?.isUnfit &&
        !reason &&
        `${opened.role.model} is not known to work here, so a role that pinned it gets what we recommend.`,
      clashes.length > 0 && clashNotice(origin, clashes),
      missing.length > 0 &&
        `${role.name} is limited to ${listed(missing)}, which this repo lacks. That stays until ${editPaths}.`,
      exceptions > 0 && `${role.name} comes without its ${count(exceptions, '`allow` note')} for the guard.`,
    ].filter((notice) => typeof notice === 'string'),
  };
}

/** Fits the roles of a source to this repo. */
export async function adoptRoles(destination: Destination, imports: Import[]): Promise<NewRole[]> {
  const roles = await Promise.all(imports.map((one) => adoptRole(destination, one)));
  const arrivals = imports.map(({ incoming, edit }) => (edit.kind ? { ...incoming, isKindUnsure: false } : incoming));
  const notices = arrivalNotices(destination.setup, arrivals);
  for (const role of roles) role.notices.unshift(...notices);

  const unguarded = roles.filter((role, at) => arrivals[at]?.isMeantReadOnly && !role.isReadOnly);
  const names = unguarded.map(({ name }) => name);
  const install = command(`update ${names.map((name) => shellWord(name)).join(' ')} --guard`);
  const notice = `Meant to be read-only, which only the guard can enforce: ${someOf(names)}. Use ${install}.`;
  if (!destination.hasGuard) for (const role of unguarded) role.notices.push(notice);
  return roles;
}
