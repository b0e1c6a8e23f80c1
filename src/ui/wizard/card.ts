// A role as a card, on which each row can be chosen and changed. `add`, `edit` and the team screen share it.

import type { Codex } from '../../codex/catalog.ts';
import type { Setup } from '../../codex/setup.ts';
import { Failure } from '../../errors.ts';
import { isGuardInstalled } from '../../footprint/guard.ts';
import { guardProblems } from '../../footprint/guard-status.ts';
import type { Answers, StoredRole } from '../../roles/answers.ts';
import { SETTING_ROWS, SETTINGS, type SettingName, valuesOf } from '../../roles/settings.ts';
import { oneLine } from '../../text/words.ts';
import { clip, paint, table } from '../layout.ts';
import { answered, askThen, innerWidth, type Step, untilAccepted } from './dialogue.ts';
import { type Choice, pick } from './prompts.ts';
import { askName, type Candidate, KIND_HINTS } from './purpose.ts';
import { type Asking, askSetting, askWhere } from './setting-questions.ts';

/** These have a row of their own, or share one. */
const MAIN_SETTINGS: SettingName[] = ['purpose', 'kind', 'model', 'area', 'paths', 'checks'];
/** A setting joins the card when the user gives it. A limit is never hidden, so these do whenever they are set. */
const LIMITING_SETTINGS: SettingName[] = ['protect', 'servers', 'allow'];
const LONGEST_VALUE = 180;

export type ShownRole = StoredRole & { notices: string[] };

export interface Action extends Choice {
  label: string;
  run: Step;
  /** Follows the hint while the card is open. */
  offer?: string;
  /** It ends the card, as "Looks good" does. */
  isLast?: boolean;
}

export interface Card {
  question: string;
  setup: Setup;
  codex: Codex;
  candidate: Candidate;
  /** The role that the candidate's request makes. */
  specify(): Promise<ShownRole>;
  origin: Asking['origin'];
  /** Whether this run installs the guard, and the budget that it goes by. */
  plan: Pick<Answers, 'guard' | 'budget'>;
  /** The name that the role has on disk, where it exists. */
  storedName?: string;
  /** Further rows of the card. */
  actions?(role: ShownRole): Action[];
  /** Further rows under "More settings". */
  moreActions?(role: ShownRole): Action[];
}

const editsFiles = ({ kind, isReadOnly }: StoredRole): boolean => (kind ? kind === 'worker' : !isReadOnly);

/** Whether the guard would deny it anything that Codex allows. */
export const hasLimits = (role: StoredRole): boolean =>
  role.isReadOnly || role.paths.length > 0 || role.protect.length > 0 || role.servers !== undefined;

const MENDED_BY_INSTALLING = ['guard-outdated', 'guard-broken'];

/** What holds roles to their limits once this run is written. `isWanted` says that installing the guard would help. */
export function enforcement(setup: Setup, codex: Codex, installsGuard: boolean) {
  const advice = (text: string, isWanted: boolean) => ({ text, isAdvice: true, isWanted });
  const isInstalled = isGuardInstalled(setup);
  if (!isInstalled && !installsGuard) return advice('advice only: there is no guard', true);

  const problems = guardProblems(setup, codex).filter(({ rule }) => rule !== 'guard-edited');
  const passing = ['guard-unapproved', ...(installsGuard ? MENDED_BY_INSTALLING : [])];
  const lasting = problems.find(({ rule }) => !passing.includes(rule));
  if (lasting?.rule === 'guard-outdated') return advice('partly advice: the guard is that of another version', true);
  if (lasting) return advice(`advice only. ${lasting.reason}`, MENDED_BY_INSTALLING.includes(lasting.rule));

  const proviso = isInstalled && problems.length === 0 ? '' : ', once you approve it in Codex';
  return { text: `enforced by the guard${proviso}`, isAdvice: false, isWanted: false };
}

const shortList = (values: string[] = []): string => clip(oneLine(values.join(', ')), LONGEST_VALUE);

function checkLines({ checks, checksIn }: StoredRole): string[] {
  const lines = [...checks, ...checksIn.map((file) => `those in ${file}`)];
  return lines.length > 0 ? lines : ['none'];
}

function whereText(role: StoredRole): string {
  const [area, paths] = [shortList(valuesOf(role, 'area')), shortList(role.paths)];
  if (!editsFiles(role)) return paths || area ? `looks first in ${paths || area}` : 'looks anywhere';
  if (paths) return `changes only ${paths}`;
  return area ? `mainly in ${area}, but not held to it` : 'anywhere';
}

function modelText({ model, effort }: StoredRole): string {
  const name = model ?? "the main agent's";
  return effort ? `${name}, ${effort} effort` : name;
}

/** A setting's value, in words that need no other help. */
function settingText(role: StoredRole, name: SettingName): string | string[] {
  const values = valuesOf(role, name);
  const text = shortList(values);
  switch (name) {
    case 'purpose':
      return text || 'none, so it takes any task of its kind';
    case 'kind':
      return role.kind ? `${role.kind}: ${KIND_HINTS[role.kind]}` : 'not set';
    case 'model':
      return modelText(role);
    case 'checks':
      return checkLines(role);
    case 'focuses':
      return `has the checklist for ${text}`;
    case 'protect':
      return `never changes ${text}`;
    case 'servers':
      return text ? `uses only ${text}` : 'uses no server';
    case 'allow':
      return values?.map((command) => `may run ${command}`) ?? [];
    default:
      return text || 'not set';
  }
}

function nameRow({ setup, candidate, origin, storedName }: Card, role: StoredRole): Action {
  async function rename() {
    if (origin === 'source') return;

    const name = await askName(setup, candidate.siblings(), role.name, storedName);
    // A standard role's name was all that told its kind.
    const kind = role.purpose === undefined && origin === 'new' ? role.kind : candidate.request.kind;
    if (name !== role.name) candidate.request = { ...candidate.request, name, kind };
  }

  const offer = origin === 'source' ? ' (`edit` can rename it later)' : '';
  return { value: ' name', label: 'Name', hint: role.name, offer, run: rename };
}

/** Says whether the role's limits are enforced. Choosing it installs the guard, where that would help. */
function limitsRow({ setup, codex, candidate, plan }: Card, role: StoredRole): Action[] {
  const isLetWrite = !editsFiles(role) && !role.isReadOnly;
  if (!hasLimits(role) && !isLetWrite) return [];

  const held = enforcement(setup, codex, plan.guard || candidate.request.guard === true);
  const canToggle = held.isWanted || (plan.guard && enforcement(setup, codex, false).isWanted);
  async function toggle() {
    if (canToggle) plan.guard = !plan.guard;
  }

  const action = isGuardInstalled(setup) ? 'replace' : 'add';
  const offer = held.isWanted && !isLetWrite ? `. Choose this to ${action} it` : '';
  const hint = isLetWrite ? 'that it does not edit is advice only' : held.text;
  return [{ value: ' limits', label: 'Limits', hint, offer, run: toggle }];
}

/** The `facts` are on the card. The others are one step away, each with what it is for. */
function cardRows(card: Card, role: ShownRole): { facts: Action[]; others: Action[] } {
  const { setup, codex, candidate, origin } = card;
  const asking = { setup, catalog: codex.catalog, candidate, role, origin };
  const rowOf = (name: SettingName, hint = settingText(role, name)): Action => ({
    value: name,
    label: SETTINGS[name].label,
    hint,
    run: () => askSetting(name, asking),
  });

  const where = {
    value: ' where',
    label: 'Where',
    hint: whereText(role),
    run: () => (editsFiles(role) ? askWhere(asking) : askSetting('paths', asking)),
  };
  const isSet = (name: SettingName) => (name === 'servers' ? !!role.servers : !!valuesOf(role, name)?.length);
  const isGiven = (name: SettingName) => name !== 'effort' && candidate.request[name] !== undefined;
  const further = SETTING_ROWS.map(([name]) => name).filter((name) => !MAIN_SETTINGS.includes(name));
  const shown = further.filter((name) => isSet(name) && (isGiven(name) || LIMITING_SETTINGS.includes(name)));
  const facts = [
    rowOf('purpose'),
    rowOf('kind'),
    nameRow(card, role),
    rowOf('model'),
    where,
    rowOf('checks'),
    ...shown.map((name) => rowOf(name)),
    ...limitsRow(card, role),
  ];

  const hidden = further.filter((name) => !shown.includes(name));
  const others = hidden.map((name) => {
    const { prompt } = SETTINGS[name];
    return rowOf(name, isSet(name) ? `${prompt} (now ${shortList(valuesOf(role, name))})` : prompt);
  });
  return { facts, others: [...(card.moreActions?.(role) ?? []), ...others] };
}

function recordOfCard(facts: Action[]): string[] {
  const rows = facts.flatMap(({ label, hint = '' }) => [hint].flat().map((line, at) => [at === 0 ? label : '', line]));
  return table([], rows, innerWidth()).map((line) => paint('dim', line));
}

const ACCEPT = { value: ' accept', label: 'Looks good' };
const MORE = { value: ' more', label: 'More settings', hint: 'effort, protected paths, language and others' };

const asChoice = ({ value, label, hint, offer }: Action): Choice => ({
  value,
  label,
  hint: offer ? hint + offer : hint,
});

/** Shows the card until the user accepts it, and gives the role. The answers are in the candidate's request. */
export async function askCard(card: Card): Promise<ShownRole> {
  const { candidate, specify } = card;
  let role = await specify();
  let refusals: string[] = [];
  let cursor: string | undefined;
  let isClosed = false;

  async function carryOut(action: Action): Promise<void> {
    const before = candidate.request;
    await action.run();
    isClosed = action.isLast ?? false;
    if (isClosed) return;

    // After an answer, Enter accepts the card.
    cursor = undefined;
    try {
      role = await specify();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      candidate.request = before;
      refusals = [`That is not changed. ${error.message}`];
    }
  }

  function askOthers(others: Action[]): Promise<void> {
    return askThen(
      (previous?: string) => pick('Which setting?', others.map(asChoice), previous),
      (chosen) => carryOut(others.find(({ value }) => value === chosen) as Action),
    );
  }

  await untilAccepted(async () => {
    const { facts, others } = cardRows(card, role);
    if (isClosed) {
      answered(card.question, recordOfCard(facts));
      return undefined;
    }

    const actions = [...facts, ...(card.actions?.(role) ?? [])];
    const chosen = await pick(card.question, [ACCEPT, ...actions.map(asChoice), MORE], cursor, {
      warnings: [...refusals, ...role.notices],
      record: (value) => (value === ACCEPT.value ? recordOfCard(facts) : undefined),
    });
    if (chosen === ACCEPT.value) return undefined;

    [cursor, refusals] = [chosen, []];
    const action = actions.find(({ value }) => value === chosen);
    return () => (action ? carryOut(action) : askOthers(others));
  });
  return role;
}
