// The questions that a role starts from: its purpose, and what could not be read from that.

import type { Setup } from '../../codex/setup.ts';
import { KINDS, type Kind } from '../../recommend/kinds.ts';
import { STARTERS } from '../../recommend/starters.ts';
import type { RoleRequest } from '../../roles/answers.ts';
import type { RoleEdit } from '../../roles/edit.ts';
import { holdersOf, nameProblem, takenNames } from '../../roles/names.ts';
import { SETTINGS } from '../../roles/settings.ts';
import { oneLine } from '../../text/words.ts';
import { clip } from '../layout.ts';
import type { Step } from './dialogue.ts';
import { aside, pick } from './prompts.ts';
import { type } from './text-prompt.ts';

export const KIND_HINTS: Record<Kind, string> = {
  explorer: 'reads and reports; does not edit',
  worker: 'edits the files that it is given',
  reviewer: 'judges a change; does not edit',
};

/** A role that is being asked about. Its answers stay in it when the user goes back. */
export interface Candidate {
  request: RoleEdit;
  /** The names of the other new roles. */
  siblings(): string[];
}

export function askKind(question: string, current: Kind | undefined, above?: string[]): Promise<Kind> {
  const choices = KINDS.map((value) => ({ value, hint: KIND_HINTS[value] }));
  return pick(question, choices, current, { above });
}

export function askName(setup: Setup, siblings: string[], current?: string, own?: string): Promise<string> {
  const isTaken = (name: string) =>
    (name !== own && holdersOf(setup, name).length > 0) ||
    siblings.some((other) => other.toLowerCase() === name.toLowerCase());
  const problem = (name: string) =>
    name === '' ? 'Type a name.' : (nameProblem(name) ?? (isTaken(name) ? `The name ${name} is taken.` : undefined));
  return type('Its name', { initial: current, placeholder: 'for example: test_writer', problem });
}

/**
 * Offers the starting points whose names are free. One of them brings its name and kind, unless those are given.
 * A change to a role offers none, and may leave the purpose empty.
 */
export function purposeStep(setup: Setup, candidate: Candidate, { isChange = false } = {}): Step {
  let lent: RoleRequest = {};
  return async () => {
    const taken = new Set([...takenNames(setup), ...candidate.siblings()]);
    const starters = isChange ? [] : STARTERS.filter(({ name }) => !taken.has(name));
    const { request } = candidate;
    const wasOffered = starters.some((starter) => starter.purpose === request.purpose);
    const purpose = await type(SETTINGS.purpose.prompt, {
      initial: wasOffered ? undefined : request.purpose,
      initialOffer: request.purpose,
      placeholder: 'for example: find out why the build fails, but do not fix it',
      offers: starters.map(({ purpose: value, label, hint }, at) => ({
        value,
        label,
        hint,
        heading: at === 0 ? 'Or start from one of these:' : undefined,
      })),
      problem: (text) =>
        text === '' && !isChange ? `Type a few words${starters.length > 0 ? ', or choose with ↓' : ''}.` : undefined,
    });
    if (purpose === request.purpose) return;
    const name = request.name === lent.name ? undefined : request.name;
    const kind = request.kind === lent.kind ? undefined : request.kind;
    const starter = starters.find((own) => own.purpose === purpose);
    lent = { name: name ? undefined : starter?.name, kind: kind ? undefined : starter?.kind };
    const cleared = request.cleared?.filter((setting) => setting !== 'purpose');
    candidate.request = { ...request, purpose, name: name ?? lent.name, kind: kind ?? lent.kind, cleared };
  };
}

/**
 * Asks for the kind where the purpose does not settle it, or is at odds with the kind that an earlier purpose had.
 * A purpose in a language that cannot be read gives no name either.
 */
export function doubtSteps(setup: Setup, candidate: Candidate): Step[] {
  const given = candidate.request;
  const asked = { kindFor: undefined as string | undefined, name: false };
  const read = async () => {
    const { readRequest } = await import('../../roles/request.ts');
    const { purpose } = candidate.request;
    return purpose ? readRequest(setup, { purpose }) : undefined;
  };
  async function kindStep() {
    const reading = await read();
    const { purpose = '', kind } = candidate.request;
    const isStarter = STARTERS.some((starter) => starter.purpose === purpose && starter.kind === kind);
    const isGiven = given.kind !== undefined && (given.purpose ?? purpose) === purpose;
    const isSettled = reading?.sure && (kind ?? reading.kind) === reading.kind;
    if (!reading || (asked.kindFor !== purpose && (isStarter || isGiven || isSettled))) return;
    const why = !reading.isReadable
      ? 'Only English and Japanese can be read here. The purpose goes into the role as it is, so choose its kind and its name.'
      : reading.sure
        ? `The new purpose reads as the kind ${reading.kind}.`
        : 'Its purpose leaves it unclear whether it should edit.';
    const initial = reading.sure && asked.kindFor !== purpose ? reading.kind : (kind ?? reading.kind);
    const question = `Which kind of role is "${clip(oneLine(purpose), 40)}"?`;
    candidate.request = { ...candidate.request, kind: await askKind(question, initial, aside(why)) };
    asked.kindFor = purpose;
  }
  async function nameStep() {
    const reading = await read();
    const { name } = candidate.request;
    if (!reading || reading.isReadable || (name !== undefined && !asked.name)) return;
    candidate.request = { ...candidate.request, name: await askName(setup, candidate.siblings(), name) };
    asked.name = true;
  }
  return [kindStep, nameStep];
}
