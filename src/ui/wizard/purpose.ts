// The questions that a role starts from: its purpose, and what could not be read from that.

import type { Setup } from '../../codex/setup.ts';
import { KINDS, type Kind } from '../../recommend/kinds.ts';
import { STARTERS } from '../../recommend/starters.ts';
import type { RoleEdit } from '../../roles/edit.ts';
import { holdersOf, nameProblem, takenNames } from '../../roles/names.ts';
import type { RequestReading } from '../../roles/request.ts';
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

/** Offers the common jobs whose names are free. A change to a role offers none, and may leave the purpose empty. */
export function purposeStep(setup: Setup, candidate: Candidate, { isChange = false } = {}): Step {
  return async () => {
    const { request } = candidate;
    const taken = new Set([...takenNames(setup), ...candidate.siblings()]);
    const starters = isChange ? [] : STARTERS.filter(({ name }) => !taken.has(name));
    const offers = starters.map(({ purpose, label, hint }, at) => {
      return { value: purpose, label, hint, heading: at === 0 ? 'Or start from one of these:' : undefined };
    });

    const purpose = await type(SETTINGS.purpose.prompt, {
      initial: request.purpose,
      placeholder: 'for example: find out why the build fails, but do not fix it',
      offers,
      problem: (text) => (text === '' && !isChange ? 'Type a few words.' : undefined),
    });
    candidate.request = { ...request, purpose, cleared: request.cleared?.filter((name) => name !== 'purpose') };
  };
}

function whyKindIsAsked({ isReadable, sure, kind }: RequestReading): string {
  if (!isReadable) return 'Only English and Japanese can be read here. The purpose goes into the role as it is.';
  return sure ? `The new purpose reads as the kind ${kind}.` : 'Its purpose leaves that open.';
}

/**
 * Asks for the kind where the purpose does not settle it, or is at odds with the kind that an earlier purpose had.
 * A purpose in a language that cannot be read gives no name either.
 */
export function doubtSteps(setup: Setup, candidate: Candidate): Step[] {
  const given = candidate.request;
  async function read() {
    const { purpose } = candidate.request;
    return purpose ? (await import('../../roles/request.ts')).readRequest(setup, { purpose }) : undefined;
  }

  async function kindStep() {
    const reading = await read();
    const { purpose = '', kind = reading?.kind } = candidate.request;
    const isGiven = given.kind !== undefined && (given.purpose ?? purpose) === purpose;
    if (!reading || isGiven || (reading.sure && kind === reading.kind)) return;

    const question = `Which kind of role is "${clip(oneLine(purpose), 40)}"?`;
    const chosen = await askKind(question, reading.sure ? reading.kind : kind, aside(whyKindIsAsked(reading)));
    candidate.request = { ...candidate.request, kind: chosen };
  }

  async function nameStep() {
    if (given.name !== undefined || (await read())?.isReadable !== false) return;
    const name = await askName(setup, candidate.siblings(), candidate.request.name);
    candidate.request = { ...candidate.request, name };
  }
  return [kindStep, nameStep];
}
