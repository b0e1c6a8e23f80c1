// A role as a card, on which each row can be chosen and changed. `add`, `edit` and the team screen share it.

import type { Codex } from '../../codex/catalog.ts';
import type { Setup } from '../../codex/setup.ts';
import { Failure } from '../../errors.ts';
import { isGuardInstalled } from '../../footprint/guard.ts';
import { guardProblems } from '../../footprint/guard-status.ts';
import type { StoredRole } from '../../roles/answers.ts';
import { SETTING_ROWS, SETTINGS, type SettingName, valuesOf } from '../../roles/settings.ts';
import { oneLine, someOf } from '../../text/words.ts';
import { clip, paint, table } from '../layout.ts';
import { innerWidth, inSteps, type Step, untilAccepted } from './dialogue.ts';
import { type Choice, pick } from './prompts.ts';
import { askName, type Candidate, KIND_HINTS } from './purpose.ts';
import { type Asking, askSetting } from './setting-questions.ts';

/** Any other setting is on the card once it has a value, and under "More settings" until then. */
const ALWAYS_SHOWN: SettingName[] = ['purpose', 'kind', 'focuses', 'paths', 'protect', 'checks', 'model', 'effort'];
const LONGEST_VALUE = 180;

export type ShownRole = StoredRole & { reason?: string; notices: string[] };

export interface Action extends Choice {
  run: Step;
  /** Follows the hint while the card is open. */
  offer?: string;
  /** It ends the card, as "Looks good" does. */
  isLast?: boolean;
}

interface Card {
  question: string;
  setup: Setup;
  codex: Codex;
  candidate: Candidate;
  /** The role that the candidate's request makes. */
  specify(): Promise<ShownRole>;
  origin: Asking['origin'];
  /** Whether this run installs the guard. */
  plan: { guard: boolean };
  /** The name that the role has on disk, where it exists. */
  storedName?: string;
  actions?(role: ShownRole): Action[];
}

const editsFiles = ({ kind, isReadOnly }: StoredRole): boolean => (kind ? kind === 'worker' : !isReadOnly);

/** Whether the guard would deny it anything that Codex allows. */
export const hasLimits = (role: StoredRole): boolean =>
  role.isReadOnly || role.paths.length > 0 || role.protect.length > 0 || role.servers !== undefined;

/** What holds roles to their limits once this run is written. `isWanted` says that installing the guard would help. */
export function enforcement(setup: Setup, codex: Codex, installsGuard: boolean) {
  const problems = guardProblems(setup, codex).filter(({ rule }) => rule !== 'guard-edited');
  const isMendable = ({ rule }: (typeof problems)[number]) => rule === 'guard-outdated' || rule === 'guard-broken';
  const lasting = problems.find(
    (problem) => problem.rule !== 'guard-unapproved' && !(installsGuard && isMendable(problem)),
  );
  if (lasting?.rule === 'guard-outdated')
    return { text: 'partly advice: the guard is that of another version', isAdvice: true, isWanted: true };
  if (lasting) return { text: `advice only. ${lasting.reason}`, isAdvice: true, isWanted: isMendable(lasting) };
  const isInstalled = isGuardInstalled(setup);
  if (!isInstalled && !installsGuard) return { text: 'advice only: there is no guard', isAdvice: true, isWanted: true };
  const isAtWork = isInstalled && problems.length === 0;
  return {
    text: `enforced by the guard${isAtWork ? '' : ', once you approve it in Codex'}`,
    isAdvice: false,
    isWanted: false,
  };
}

function settingText(role: ShownRole, name: SettingName): string {
  const values = valuesOf(role, name);
  const text = clip(oneLine(values?.join(', ') ?? ''), LONGEST_VALUE);
  switch (name) {
    case 'kind':
      return role.kind ? `${role.kind}: ${KIND_HINTS[role.kind]}` : 'not set';
    case 'paths':
      if (editsFiles(role)) return text ? `changes only ${text}` : 'not limited';
      return text ? `looks in ${text}` : 'looks anywhere';
    case 'model':
      return `${text || "the main agent's"}${role.reason && text ? ` (${role.reason})` : ''}`;
    case 'effort':
      return text || "the main agent's";
    case 'servers':
      return text ? `only ${text}` : values ? 'none' : 'all';
    default:
      return text || (values ? 'none' : 'not set');
  }
}

function shownSettings(role: StoredRole): SettingName[] {
  const others = SETTING_ROWS.filter(([name, { initial }]) => {
    const values = valuesOf(role, name);
    return values !== undefined && values.join() !== initial;
  });
  return [...new Set([...ALWAYS_SHOWN, ...others.map(([name]) => name)])];
}

function cardRows(card: Card, role: ShownRole): { facts: Action[]; more: Action[] } {
  const { setup, codex, candidate, plan, origin } = card;
  const asking = { setup, catalog: codex.catalog, candidate, role, origin };
  const rowOf = (name: SettingName): Action => ({
    value: name,
    label: SETTINGS[name].label,
    hint: settingText(role, name),
    run: () => askSetting(name, asking),
  });
  async function rename() {
    if (origin === 'source') return;
    const name = await askName(setup, candidate.siblings(), role.name, card.storedName);
    // A standard role's name was all that told its kind.
    const kind = role.purpose === undefined && origin === 'new' ? role.kind : candidate.request.kind;
    if (name !== role.name) candidate.request = { ...candidate.request, name, kind };
  }
  const shown = shownSettings(role);
  const hidden = SETTING_ROWS.flatMap(([name]) => (shown.includes(name) ? [] : rowOf(name)));
  function askHidden() {
    let chosen: string | undefined;
    const choose = async () => (chosen = await pick('Which setting?', hidden, chosen));
    return inSteps([choose], async () => hidden.find(({ value }) => value === chosen)?.run());
  }
  const held = enforcement(setup, codex, plan.guard || candidate.request.guard === true);
  const isLetWrite = !editsFiles(role) && !role.isReadOnly;
  const canToggle = held.isWanted || (plan.guard && enforcement(setup, codex, false).isWanted);
  const toggle = async () => {
    if (canToggle) plan.guard = !plan.guard;
  };
  const action = isGuardInstalled(setup) ? 'replace' : 'add';
  const offer = held.isWanted && !isLetWrite ? `. Choose this to ${action} it` : '';
  const limits = {
    value: ' limits',
    label: 'Limits',
    hint: isLetWrite ? 'that it does not edit is advice only' : held.text,
    offer,
    run: toggle,
  };
  const names = someOf(
    hidden.map(({ label = '' }) => label),
    5,
  );
  return {
    facts: [
      {
        value: ' name',
        label: 'Name',
        hint: role.name,
        offer: origin === 'source' ? ' (`edit` can rename it later)' : '',
        run: rename,
      },
      ...shown.map(rowOf),
      ...(hasLimits(role) || isLetWrite ? [limits] : []),
    ],
    more: hidden.length > 0 ? [{ value: ' more', label: 'More settings', hint: names, run: askHidden }] : [],
  };
}

/** Shows the card until the user accepts it, and gives the role. The answers are in the candidate's request. */
export async function askCard(card: Card): Promise<ShownRole> {
  const { candidate, specify } = card;
  let role = await specify();
  let refusals: string[] = [];
  let cursor: string | undefined;
  await untilAccepted(async () => {
    const { facts, more } = cardRows(card, role);
    const actions = [...facts, ...more, ...(card.actions?.(role) ?? [])];
    const actionOf = (value: string) => actions.find((action) => action.value === value);
    const record = () =>
      table(
        [],
        facts.map(({ label = '', hint = '' }) => [label, hint]),
        innerWidth(),
      ).map((line) => paint('dim', line));
    const choices = actions.map(({ value, label, hint = '', offer = '' }) => ({ value, label, hint: hint + offer }));
    const chosen = await pick(card.question, [{ value: ' accept', label: 'Looks good' }, ...choices], cursor, {
      warnings: [...refusals, ...role.notices],
      record: (value) => (actionOf(value) && !actionOf(value)?.isLast ? undefined : record()),
    });
    const action = actionOf(chosen);
    if (!action || action.isLast) return action?.run().then(() => undefined);
    return async () => {
      const before = candidate.request;
      [cursor, refusals] = [chosen, []];
      await action.run();
      // After an answer, Enter accepts the card.
      cursor = undefined;
      try {
        role = await specify();
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        [candidate.request, refusals] = [before, [`That is not changed. ${error.message}`]];
      }
    };
  });
  return role;
}
