import type { Word } from '../clause.ts';
import { changesFiles, SENSES } from '../vocabulary/actions.ts';
import { DEEDS, VERBS } from '../vocabulary/english-actions.ts';
import {
  AUXILIARIES,
  JOINTS,
  type Joint,
  LEAD_INS,
  NEGATIONS,
  OPENING_NEGATIONS,
} from '../vocabulary/english-grammar.ts';

/** The words between two joints. It may be a clause, or just the next item of a list. */
export interface Segment {
  joint: Joint;
  words: Word[];
  negated: boolean;
  sentence: number;
}

/** Whether a negation is about the role. In "find tests that do not pass" it is not. */
function forbids(negation: Word, before: readonly Word[], after: readonly Word[]): boolean {
  if (OPENING_NEGATIONS.has(negation.base)) return true;
  if (before.length < 5 && before.every(({ text }) => LEAD_INS.has(text) || AUXILIARIES.has(text))) return true;
  if (before.slice(-2).some(({ text }) => text === 'that' || text === 'which')) return false;
  const next = after.find(({ text }) => !LEAD_INS.has(text));
  const action = next && (VERBS.get(next.base) ?? DEEDS.get(next.base));
  return action !== undefined && (SENSES[action] === 'edit' || action === 'writer');
}

/** "Never edits, commits or pushes" forbids all three; "don't edit, explain" forbids one. */
function spreadNegation(segments: readonly Segment[]): void {
  let listed: Segment[] | undefined;
  for (const segment of segments) {
    if (segment.negated) listed = [];
    else if (segment.joint === 'comma') listed?.push(segment);
    else if (segment.joint === 'or' && listed) for (const item of [...listed.splice(0), segment]) item.negated = true;
    else listed = undefined;
  }
}

/** "Change nothing" and "edit no files" negate the verb before them. "Fix no-op calls" and "add no cache header" do not. */
function negatesVerb(word: Word, before: readonly Word[], [next, further]: readonly Word[]): boolean {
  const action = VERBS.get(before.at(-1)?.base ?? '');
  if (!action || !changesFiles(action) || !before.slice(0, -1).every(({ text }) => LEAD_INS.has(text))) return false;
  if (word.text === 'nothing') return next?.text !== 'but' && next?.text !== 'except';
  const endsThere =
    !further || JOINTS.has(further.text) || ['just', 'only', 'yourself', 'itself'].includes(further.text);
  return word.text === 'no' && next !== undefined && endsThere;
}

export function splitSegments(words: readonly Word[]): Segment[] {
  let current: Segment = { joint: 'stop', words: [], negated: false, sentence: 0 };
  const segments = [current];
  const open = (joint: Joint) => {
    if (current.words.length === 0) {
      if (current.joint !== 'stop') current.joint = joint;
      return;
    }
    current = { joint, words: [], negated: false, sentence: current.sentence + (joint === 'stop' ? 1 : 0) };
    segments.push(current);
  };
  words.forEach((word, at) => {
    const joint = JOINTS.get(word.text);
    if (joint) open(joint);
    else if (negatesVerb(word, current.words, words.slice(at + 1, at + 3))) current.negated = true;
    else if (NEGATIONS.has(word.base) && forbids(word, current.words, words.slice(at + 1, at + 4))) {
      if (AUXILIARIES.has(current.words.at(-1)?.text ?? '')) current.words.pop();
      open('turn');
      current.negated = true;
    } else {
      // "Don't edit just explain" has lost its comma.
      if (current.negated && (word.text === 'just' || word.text === 'only')) open('turn');
      current.words.push(word);
    }
  });
  spreadNegation(segments);
  return segments.filter((segment) => segment.words.length > 0);
}
