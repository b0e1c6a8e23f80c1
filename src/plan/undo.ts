import type { Write } from '../apply/apply.ts';
import type { Setup } from '../codex/setup.ts';
import { type Change, isSameContent, stateAt } from '../disk/draft.ts';
import { Failure } from '../errors.ts';
import { showPath } from '../text/paths.ts';
import { someOf } from '../text/words.ts';
import type { Consents, Plan } from './plan.ts';

type Last = NonNullable<Write['undoes']>;

export function planUndo(setup: Setup, consents: Consents, last: Last): Plan & Pick<Write, 'undoes'> {
  const edited: string[] = [];
  const changes = last.record.changes.flatMap(({ path, via, before, after }): Change[] => {
    if (setup.files.locate(path).at !== path) {
      throw new Failure(
        `A folder above ${showPath(path)} has become a link since, so nothing was undone. Put the folder back first.`,
      );
    }
    const now = stateAt(setup.files, path);
    if (isSameContent(now, before)) return [];
    if (!isSameContent(now, after)) edited.push(showPath(path));
    return [{ path, via, before: now, after: before }];
  });
  const { command } = last.record;
  const plan = { changes, roles: [], after: setup, notices: [`This takes back the last \`${command}\`.`] };
  if (edited.length === 0) return { ...plan, undoes: last };

  const fact = `${someOf(edited, 4)} ${edited.length > 1 ? 'have' : 'has'} been edited since the last \`${command}\``;
  if (!consents.allows(`${fact}. Undo it all the same?`)) {
    throw new Failure(`${fact}, so nothing was undone. Use --force to undo it all the same.`);
  }
  // Recorded as a change of its own, so that the edits are not lost.
  return { ...plan, notices: [...plan.notices, 'Another `undo` brings your edits back.'] };
}
