import type { Catalog } from '../codex/catalog.ts';
import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { resolveUnpinned } from '../codex/resolve.ts';
import { type Setup, targetDefinitions } from '../codex/setup.ts';
import { stringAt } from '../disk/toml.ts';
import { UsageError } from '../errors.ts';
import type { Kind } from '../recommend/kinds.ts';
import { defaultBudget } from '../recommend/models.ts';
import { checkEffort, recommendPin } from '../recommend/role.ts';
import { suggestRoles } from '../recommend/suggestions.ts';
import type { Answers, RoleRequest, RoleValue, StoredRole } from './answers.ts';
import {
  chosenChecks,
  deniedNotices,
  guidesFor,
  NO_CHECKS,
  repoChecks,
  surveyOf,
  targetFolder,
  withUsableChecks,
} from './checks.ts';
import { renderRole } from './file.ts';
import { freeName, takenNames } from './names.ts';
import { kindOf } from './notes.ts';
import { readRole } from './read.ts';
import { missingThings, type RequestReading, readRequest, tidyRequest, unheededWords } from './request.ts';
import { settingsFrom, valuesOf } from './settings.ts';
import { runsChecks } from './text.ts';

/** A role that is ready to be written, and what to tell the user about it. */
export interface NewRole extends StoredRole {
  /** Its whole file. */
  text: string;
  /** Why it has this model. */
  reason: string;
  notices: string[];
  /** Whether a role of ours has this very purpose already, and has lent it its name. */
  isTwin: boolean;
}

/** A new role from our templates: a request with every gap filled. */
export type RoleSpec = NewRole & RoleValue;

/** The checks that the user chose for the whole team, if they did. A role with paths may have only some of them. */
export function teamChecks(setup: Setup): string[] | undefined {
  const roles = targetDefinitions(setup)
    .filter(kindOf)
    .map(readRole)
    .filter(({ checksFrom }) => checksFrom === 'team');
  return roles.length > 0 ? [...new Set(roles.flatMap(chosenChecks))] : undefined;
}

function twinName(setup: Setup, { name, purpose }: RoleRequest, kind: Kind): string | undefined {
  if (name !== undefined || purpose === undefined) return undefined;
  return targetDefinitions(setup).find((role) => {
    if (role.faults.length > 0 || kindOf(role) !== kind) return false;
    const instructions = stringAt(role.settings, INSTRUCTIONS_KEY)?.replaceAll('\r\n', '\n');
    return readRole(role).purpose === purpose || instructions?.includes(`\nPurpose: ${purpose}\n\n`);
  })?.name;
}

function doubtsAbout(name: string, { sure, isReadable, kind }: RequestReading): string[] {
  if (sure) return [];
  const doubt = isReadable ? 'The purpose is unclear' : 'Only English and Japanese purposes can be read';
  const remedy = isReadable ? 'Use --kind to choose.' : 'Use --kind to choose, and give it a name.';
  return [`${doubt}, so ${name} is of the kind ${kind}, which does not edit. ${remedy}`];
}

/** The repo's suggestions that are not there yet, as requests. */
export async function suggestedRequests(setup: Setup): Promise<(RoleRequest & { name: string; why: string })[]> {
  const survey = await surveyOf(setup);
  return survey ? suggestRoles(survey, [...takenNames(setup)]) : [];
}

/** What the user said beats what the purpose says, and that beats what the repo and the policy give. */
async function fillIn(setup: Setup, name: string, request: RoleRequest, reading: RequestReading, shared?: string[]) {
  const said = settingsFrom(({ initial }, setting) =>
    request.cleared?.includes(setting) ? undefined : (valuesOf(request, setting) ?? (initial ? [initial] : undefined)),
  );
  const { kind, depth, focuses, paths, protect } = reading;
  const area = said.paths?.length ? [] : reading.area;
  const ownChecks = said.checks ?? (reading.checks.length > 0 ? reading.checks : undefined);
  const role: RoleValue = {
    ...{ focuses, area, paths, protect, ...said, name, kind, depth, drafted: request.drafted },
    ...NO_CHECKS,
    guides: [],
    sandboxVariables: [],
    checks: ownChecks ?? [],
    checksFrom: ownChecks ? 'role' : shared ? 'team' : 'repo',
    isReadOnly: kind !== 'worker',
  };
  role.guides = await guidesFor(setup, role);
  const takesShared = !ownChecks && (await runsChecks(role));
  return withUsableChecks(setup, takesShared ? { ...role, ...(await repoChecks(setup, role, shared)) } : role);
}

export async function specifyRoles(
  setup: Setup,
  catalog: Catalog,
  { roles, budget, checks, suggested }: Pick<Answers, 'roles' | 'budget' | 'checks' | 'suggested'>,
  importedNames: string[] = [],
): Promise<RoleSpec[]> {
  // An imported role stands in for the standard one of its name.
  const requests = roles.filter(({ name = '', purpose }) => purpose !== undefined || !importedNames.includes(name));
  const given = [...requests.flatMap(({ name }) => name ?? []), ...importedNames].map((name) => name.toLowerCase());
  const repeated = given.find((name, index) => given.indexOf(name) < index);
  if (repeated) throw new UsageError(`Two of the new roles are named "${repeated}". Give each a name of its own.`);
  const suggestions = suggested ? (await suggestedRequests(setup)).filter(({ name }) => !given.includes(name)) : [];
  const taken = new Set([...takenNames(setup), ...given, ...suggestions.map(({ name }) => name)]);

  const specs: RoleSpec[] = [];
  for (const request of [...requests, ...suggestions].map((own) => tidyRequest(setup, own))) {
    const reading = await readRequest(setup, request);
    const twin = twinName(setup, request, reading.kind);
    const name =
      request.name ?? twin ?? (request.purpose === undefined ? reading.kind : freeName(reading.names, taken));
    taken.add(name.toLowerCase());
    const ownBudget = request.cleared?.includes('model') ? 'inherit' : (budget ?? defaultBudget(catalog));
    const { model, effort, reason, notices } = recommendPin(catalog, ownBudget, reading, request);
    checkEffort(catalog, model ?? resolveUnpinned(setup, catalog).model, request.effort, '--effort');
    const role = { ...(await fillIn(setup, name, request, reading, checks ?? teamChecks(setup))), model, effort };
    specs.push({
      ...role,
      text: await renderRole(role, targetFolder(setup)),
      reason,
      notices: [
        ...notices,
        ...doubtsAbout(name, reading),
        ...unheededWords(reading, request),
        ...deniedNotices(role, request.checks ?? checks),
        ...missingThings(setup, request),
      ],
      isTwin: twin !== undefined,
    });
  }
  return specs;
}
