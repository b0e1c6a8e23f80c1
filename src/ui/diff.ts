import { structuredPatch } from 'diff';
import type { Place } from '../codex/place.ts';
import { type Change, type FileState, textOf } from '../disk/draft.ts';
import { isUnedited } from '../edit/stamp.ts';
import { printable } from '../text/encode.ts';
import { inline, paint } from './layout.ts';
import { redactorFor } from './redact.ts';
import { pathIn } from './report.ts';

/** Finding the shortest diff is quadratic. Past this many changed lines, the whole file is shown as replaced. */
const MOST_EDITS = 1500;

function contentOf(state: FileState | null): string {
  if (!state) return '';
  if ('sum' in state) return `a binary or large file, with the sum ${state.sum.slice(0, 8)}\n`;
  return 'link' in state ? `link to ${state.link}\n` : state.text;
}

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));

function shownLines(state: FileState | null, change: Change, isNew: boolean): string[] {
  const text = textOf(state);
  const isSafe = text === undefined || (isNew && isUnedited(text));
  return linesOf(isSafe ? contentOf(state) : redactorFor(change)(text));
}

/** `oldPath` differs from the change's own where the file is renamed. */
function diffOf(change: Change, place: Place, oldPath = change.path): string[] {
  const { before, after } = change;
  const [old, fresh] = [shownLines(before, change, false), shownLines(after, change, before === null)];
  const whole = {
    oldStart: 1,
    oldLines: old.length,
    newStart: 1,
    newLines: fresh.length,
    lines: [...old.map(() => '-'), ...fresh.map(() => '+')],
  };
  const options = { context: 2, maxEditLength: MOST_EDITS };
  const patch =
    before && after ? structuredPatch('', '', contentOf(before), contentOf(after), '', '', options) : undefined;
  const name = inline(pathIn(place, change.path));
  const lines = [
    paint('bold', `--- ${before ? inline(pathIn(place, oldPath)) : '/dev/null'}`),
    paint('bold', `+++ ${after ? name : '/dev/null'}`),
  ];
  for (const { oldStart, oldLines, newStart, newLines, lines: marks } of patch?.hunks ?? [whole]) {
    lines.push(paint('cyan', `@@ -${oldLines && oldStart},${oldLines} +${newLines && newStart},${newLines} @@`));
    let [oldAt, newAt] = [oldStart - 1, newStart - 1];
    for (const [mark] of marks) {
      if (mark === '-') lines.push(paint('red', `-${printable(old[oldAt++] ?? '')}`));
      if (mark === '+') lines.push(paint('green', `+${printable(fresh[newAt++] ?? '')}`));
      if (mark !== ' ') continue;
      lines.push(` ${printable(fresh[newAt++] ?? '')}`);
      oldAt++;
    }
  }
  return lines;
}

/** A unified diff for people to read. Values that may be secret are hidden, so it is not one to feed to `patch`. */
export function renderDiff(changes: Change[], place: Place): string {
  const roles = changes.filter(({ path }) => path.endsWith('.toml'));
  const [deleted, created] = [roles.filter(({ after }) => !after), roles.filter(({ before }) => !before)];
  // One role that goes while one comes has been renamed.
  const [gone, renamed] = deleted.length === 1 && created.length === 1 ? [...deleted, ...created] : [];
  const diffs = changes.flatMap((change) => {
    if (change === gone) return [];
    const lines =
      gone && change === renamed ? diffOf({ ...change, before: gone.before }, place, gone.path) : diffOf(change, place);
    return lines.join('\n');
  });
  return diffs.join('\n\n');
}
