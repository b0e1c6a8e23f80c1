// One question for each row of the settings table. A row needs code here only to be asked in a way of its own.

import type { Catalog } from '../../codex/catalog.ts';
import { resolveUnpinned } from '../../codex/resolve.ts';
import type { Setup } from '../../codex/setup.ts';
import { Failure } from '../../errors.ts';
import type { Focus } from '../../recommend/kinds.ts';
import { nearestEffort } from '../../recommend/models.ts';
import type { RoleRequest, StoredRole } from '../../roles/answers.ts';
import { checkLine, foundChecks, placesOf } from '../../roles/checks.ts';
import { serversOf, tidyRequest } from '../../roles/request.ts';
import { SETTINGS, type Setting, type SettingName, settingsFrom, valuesOf } from '../../roles/settings.ts';
import { someOf } from '../../text/words.ts';
import { sourceOfCheck } from '../survey.ts';
import { askThen, inSteps } from './dialogue.ts';
import { askModel, effortChoices, pickOrUnset } from './model-questions.ts';
import { aside, pick, tick } from './prompts.ts';
import { askKind, type Candidate, doubtSteps, purposeStep } from './purpose.ts';
import { askLines, lineOrNothing, splitList, type } from './text-prompt.ts';

const FOCUS_HINTS: Partial<Record<string, string>> = {
  diagnosis: 'errors and their causes',
  logs: 'logs and triage',
  docs: 'docs and research',
  data: 'data and migrations',
  ui: 'UI and accessibility',
  infrastructure: 'CI and infrastructure',
} satisfies Partial<Record<Focus, string>>;

export interface Asking {
  setup: Setup;
  catalog: Catalog;
  candidate: Candidate;
  /** The role as the answers so far make it. */
  role: StoredRole;
  /** Whether it is a new role, one on disk, or one from a source. */
  origin: 'new' | 'stored' | 'source';
}

/** A setting's new values. Nothing clears it. */
type Values = string[] | undefined;

function withValues(request: RoleRequest, name: SettingName, values: Values): RoleRequest {
  const others = request.cleared?.filter((own) => own !== name) ?? [];
  const cleared = values ? others : [...others, name];
  const setting = settingsFrom((_row, own) => (own === name ? values : undefined));
  return { ...request, [name]: undefined, ...setting, cleared: cleared.length > 0 ? cleared : undefined };
}

/** What the same values would be refused for as flags. */
export function problemWith(setup: Setup, name: SettingName, values: string[]): string | undefined {
  try {
    tidyRequest(setup, withValues({}, name, values));
    return values.map(lineOrNothing).find(Boolean);
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}

async function askTyped(name: SettingName, { setup, role }: Asking, note?: string): Promise<Values> {
  const { prompt, isList, takesNone }: Setting = SETTINGS[name];
  const current = valuesOf(role, name);
  const initial = current?.join(', ') ?? '';
  // A value that holds a comma survives as long as the list is not edited.
  const valuesIn = (text: string) =>
    text === initial ? (current ?? []) : isList ? splitList(text) : [text].filter(Boolean);
  const typed = await type(prompt, {
    initial,
    placeholder: isList ? 'part them with commas; Enter for no value' : 'Enter for no value',
    above: note ? aside(note) : [],
    problem: (text) => problemWith(setup, name, valuesIn(text)),
  });
  if (takesNone && typed === 'none') return [];
  return valuesIn(typed).length > 0 ? valuesIn(typed) : undefined;
}

async function askByRow(name: SettingName, asking: Asking): Promise<Values> {
  const { prompt, choices, isList, takesNone, value }: Setting = SETTINGS[name];
  const current = valuesOf(asking.role, name);
  const options = choices?.map((own) => ({ value: own, hint: name === 'focuses' ? FOCUS_HINTS[own] : undefined }));
  if (options && !isList) {
    const chosen = await pickOrUnset(prompt, options, current?.[0], "No value: the main agent's");
    return chosen === undefined ? undefined : [chosen];
  }
  const values = options
    ? await tick(prompt, options, current)
    : isList && value === 'COMMAND'
      ? await askLines(prompt, current?.map((own) => ({ value: own })) ?? [], current ?? [])
      : await askTyped(name, asking);
  // Left without a value, such a list would be filled from the purpose again.
  return values?.length ? values : takesNone ? [] : undefined;
}

const OWN_QUESTIONS: Partial<Record<SettingName, (asking: Asking) => Promise<Values>>> = {
  kind: async ({ role }) => [await askKind(SETTINGS.kind.prompt, role.kind)],
  async checks({ setup, role }) {
    const found = await foundChecks(setup, placesOf(role));
    const known = [...new Set([...role.checks, ...found.checks.map(checkLine)])];
    const choices = known.map((value) => ({ value, hint: sourceOfCheck(found, value) }));
    const follow = { value: ' follow', label: 'No choice of its own', hint: "the repo's, now and after each update" };
    const chosen = await askLines(
      SETTINGS.checks.prompt,
      [...choices, ...(role.checksFrom === 'role' ? [follow] : [])],
      role.checks,
    );
    return chosen.includes(follow.value) ? undefined : chosen;
  },
  servers(asking) {
    const configured = someOf(serversOf(asking.setup), 10) || 'none';
    return askTyped('servers', asking, `Configured: ${configured}. Leave it empty to allow all, or type "none".`);
  },
  async model({ catalog, role }) {
    const model = await askModel(SETTINGS.model.prompt, catalog, role.model, "No pin: the main agent's");
    return model === undefined ? undefined : [model];
  },
  async effort({ setup, catalog, role, origin }) {
    const choices = effortChoices(catalog, role.model ?? resolveUnpinned(setup, catalog).model);
    const unset = role.model && origin === 'new' ? 'The recommended one' : "No pin: the main agent's";
    const effort = await pickOrUnset(SETTINGS.effort.prompt, choices, role.effort, unset);
    return effort === undefined ? undefined : [effort];
  },
};

/** Asks for a new purpose and what that leaves open. Esc from the first question leaves the role as it was. */
async function changePurpose({ setup, candidate, role, origin }: Asking): Promise<void> {
  const { request } = candidate;
  const name = origin === 'new' ? request.name : role.name;
  const trial = { ...candidate, request: { ...request, name, purpose: role.purpose ?? '', kind: role.kind } };
  await inSteps([purposeStep(setup, trial, { isChange: true }), ...doubtSteps(setup, trial)], async () => {
    const { purpose, kind, name: newName } = trial.request;
    if (purpose === (role.purpose ?? '')) return;
    const said =
      origin === 'new' ? { ...request, kind, name: newName } : { ...request, ...(kind !== role.kind && { kind }) };
    candidate.request = withValues(said, 'purpose', purpose ? [purpose] : undefined);
  });
}

/** Puts an answer in the candidate's request, if it changes anything. */
function answerWith(name: SettingName, values: Values, { candidate, catalog, role }: Asking): void {
  // What is only confirmed stays a recommendation, and found checks go on following the repo.
  if (JSON.stringify(values) === JSON.stringify(valuesOf(role, name))) return;

  const request = withValues(candidate.request, name, values);
  // An effort suits one model, so the two change together.
  if (name === 'model' && request.effort)
    request.effort = values && nearestEffort(catalog, request.model, request.effort);
  if (name === 'effort' && values) request.model = role.model;
  candidate.request = request;
}

export async function askSetting(name: SettingName, asking: Asking): Promise<void> {
  if (name === 'purpose') return changePurpose(asking);
  answerWith(name, await (OWN_QUESTIONS[name]?.(asking) ?? askByRow(name, asking)), asking);
}

const PLACES = [
  { value: 'anywhere', label: 'Anywhere' },
  { value: 'area', label: 'Mainly in some paths', hint: 'advice, which also picks its checks' },
  { value: 'paths', label: 'Only in some paths', hint: 'a limit: it may change nothing else' },
] as const;
type Place = (typeof PLACES)[number]['value'];

/** Where a worker works. The same paths can be turned from an area into a limit, and back. */
export function askWhere(asking: Asking): Promise<void> {
  const { role } = asking;
  const [area, paths] = [valuesOf(role, 'area') ?? [], role.paths];
  const initial = paths.length > 0 ? 'paths' : area.length > 0 ? 'area' : 'anywhere';
  const askPlace = (previous: Place = initial) => pick('Where does it work?', [...PLACES], previous);

  return askThen(askPlace, async (place) => {
    const current = paths.length > 0 ? paths : area;
    const offered = { ...asking, role: { ...role, area: current, paths: current } };
    const typed = place === 'anywhere' ? [] : ((await askTyped(place, offered)) ?? []);

    for (const name of ['area', 'paths'] as const) {
      const staysEmpty = name !== place && !valuesOf(role, name)?.length;
      if (!staysEmpty) answerWith(name, name === place ? typed : [], asking);
    }
  });
}
