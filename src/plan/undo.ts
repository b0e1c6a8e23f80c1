import { basename, join } from 'node:path';
import type { Write } from '../apply/describe.ts';
import { stateFolder } from '../apply/records.ts';
import type { Setup } from '../codex/setup.ts';
import { type Change, type FileState, isSameContent, stateAt, textOf } from '../disk/draft.ts';
import { conflictLine } from '../edit/conflicts.ts';
import { Failure } from '../errors.ts';
import { findConflicts } from '../footprint/unread.ts';
import { showPath } from '../text/paths.ts';
import { someOf } from '../text/words.ts';
import type { Consents, Plan } from './plan.ts';

type Last = NonNullable<Write['undoes']>;

const modeOf = (state: FileState | null) => (state && 'text' in state ? state.mode : undefined);

export function planUndo(setup: Setup, consents: Consents, last: Last): Plan & Pick<Write, 'undoes'> {
  const edited: Change[] = [];
  const changes = last.record.changes.flatMap(({ path, via, before, after }): Change[] => {
    if (setup.files.locate(path).at !== path) {
      throw new Failure(
        `A folder above ${showPath(path)} has become a link since, so nothing was undone. Put the folder back first.`,
      );
    }
    const now = stateAt(setup.files, path);
    if (isSameContent(now, before)) return [];
    // Permissions that have been changed since are the user's choice.
    const isRemoded = modeOf(after) !== undefined && modeOf(now) !== undefined && modeOf(now) !== modeOf(after);
    const change = { path, via, before: now, after: before && isRemoded ? { ...before, mode: modeOf(now) } : before };
    if (!isSameContent(now, after)) edited.push(change);
    return [change];
  });
  const { command } = last.record;
  // A conflict that this brings back is what was asked for. Any other is named, as by every command that writes.
  const conflicts = findConflicts(setup).filter(({ file }) => !changes.some(({ via }) => via === file));
  const notices = [...conflicts.map(({ message }) => message), `This takes back the last \`${command}\`.`];
  for (const { via, after } of changes)
    if (conflictLine(textOf(after) ?? '')) notices.push(`${showPath(via)} has its git conflict again.`);
  const plan = { changes, roles: [], after: setup, notices, isUnfinished: conflicts.length > 0 };
  if (edited.length === 0) return { ...plan, undoes: last };

  const names = edited.map(({ path }) => showPath(path));
  const fact = `${someOf(names, 4)} ${edited.length > 1 ? 'have' : 'has'} been edited since the last \`${command}\``;
  if (!consents.allows(`${fact}. Undo it all the same?`)) {
    throw new Failure(`${fact}, so nothing was undone. Use --force to undo it all the same.`);
  }
  const folder = join(setup.files.locate(stateFolder()).real, `edits-${last.record.token}`);
  const copies = edited.flatMap(({ path: original, before }, index): Change[] => {
    const path = join(folder, `${index + 1}-${basename(original)}`);
    return before && 'text' in before
      ? [{ path, via: path, before: null, after: { text: before.text, mode: 0o600 } }]
      : [];
  });
  const kept = copies.length > 0 ? [`Copies with your edits are in ${showPath(folder)}.`] : [];
  return { ...plan, undoes: last, changes: [...changes, ...copies], notices: [...plan.notices, ...kept] };
}
