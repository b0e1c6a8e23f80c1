import { type Catalog, findModel } from '../codex/catalog.ts';
import { resolveUnpinned } from '../codex/resolve.ts';
import type { Setup } from '../codex/setup.ts';
import { withEnding } from '../edit/lines.ts';
import { isUnedited } from '../edit/stamp.ts';
import { UsageError } from '../errors.ts';
import { clashNotice } from '../plan/edit.ts';
import { defaultBudget } from '../recommend/models.ts';
import type { StoredRole } from '../roles/answers.ts';
import { targetFolder } from '../roles/checks.ts';
import { editedRole, type RoleEdit, withRepoChecks } from '../roles/edit.ts';
import { hasForeignPin, movePin } from '../roles/pins.ts';
import { missingThings, pathExists, readRequest } from '../roles/request.ts';
import { reviseRole } from '../roles/revise.ts';
import type { NewRole } from '../roles/specify.ts';
import { command } from '../text/command.ts';
import { shellWord } from '../text/encode.ts';
import { didYouMean, listed, someOf } from '../text/words.ts';
import type { Incoming } from './incoming.ts';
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

/** The role's paths that this repo lacks. They are kept unless the user says otherwise, since without them it would be wider. */
export const missingPaths = (setup: Setup, { paths }: StoredRole): string[] =>
  setup.place.scope === 'project' ? paths.filter((path) => !pathExists(setup, path)) : [];

/** The other repo's checks and exceptions for the guard stay behind. Checks that the purpose itself names come along. */
async function unpacked(setup: Setup, { opened, isMeantReadOnly }: Incoming, hasGuard: boolean): Promise<StoredRole> {
  const { role, isGenerated } = opened;
  const named = isGenerated && role.purpose !== undefined ? (await readRequest(setup, role)).checks : [];
  return withRepoChecks(setup, opened, {
    ...role,
    allow: undefined,
    checks: named,
    checksFrom: named.length > 0 ? 'role' : 'repo',
    isReadOnly: role.isReadOnly || (isMeantReadOnly && hasGuard),
  });
}

/** Fits a role of a source to this repo. `hasGuard` says that the guard is installed, or is about to be. */
export async function adoptRole(
  setup: Setup,
  catalog: Catalog,
  { incoming, edit }: Import,
  hasGuard: boolean,
): Promise<NewRole> {
  const { opened, needsModel, origin, isMeantReadOnly } = incoming;
  const fitted = await unpacked(setup, incoming, hasGuard);
  const isForeign = hasForeignPin(catalog, opened);
  // Another provider's model would fail here, and where this set-up has a provider of its own, so would OpenAI's.
  const fitsProvider = catalog.foreignProvider ? !findModel(catalog, fitted.model) : !isForeign;
  const wish = needsModel || !fitsProvider ? { budget: defaultBudget(catalog) } : {};
  const pin =
    isForeign && fitsProvider ? undefined : await movePin(catalog, resolveUnpinned(setup, catalog), opened, wish);
  const arrived = { ...fitted, ...(pin && { model: pin.model, effort: pin.effort }) };
  const { role, notices, reason } = await editedRole(setup, catalog, { ...opened, role: arrived }, edit);
  const { text, clashes } = await reviseRole(opened, role, targetFolder(setup), isUnedited(opened.definition.text));
  const isRepinned = role.model !== opened.role.model || role.effort !== opened.role.effort;
  const missing = edit.paths ? [] : missingPaths(setup, role);
  const name = shellWord(role.name);
  return {
    ...role,
    text: withEnding(text, '\n').replace(/^\uFEFF/, ''),
    reason: reason ?? (isRepinned && pin ? pin.reason : `as in ${origin}`),
    isTwin: false,
    notices: [
      ...incoming.notices,
      ...notices,
      ...missingThings(setup, { servers: role.servers }),
      !fitsProvider &&
        !reason &&
        `${role.name} pinned ${opened.role.model}, which is not known to work here, so it gets what we recommend.`,
      clashes.length > 0 && clashNotice(origin, clashes),
      missing.length > 0 &&
        `${role.name} is limited to ${listed(missing)}, which this repo lacks. The limit stays, until you change it with ${command(`edit ${name} --path PATH`)}.`,
      opened.role.allow?.length &&
        !edit.allow &&
        `${role.name} comes without its exceptions for the guard: ${someOf(opened.role.allow)}.`,
      isMeantReadOnly &&
        !role.isReadOnly &&
        `${role.name} was meant to be read-only, which only the guard can enforce: ${command(`edit ${name} --guard`)}.`,
    ].filter((notice) => typeof notice === 'string'),
  };
}
