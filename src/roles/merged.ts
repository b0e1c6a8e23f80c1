import { type Definition, sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { parseToml } from '../disk/toml.ts';
import { type LineRecord, lineSum } from '../edit/line-sums.ts';
import { isUnedited, stampVersion } from '../edit/stamp.ts';
import { quietly } from '../errors.ts';
import { type FileHistory, historyOf, isMadeOf } from './history.ts';
import { idOf, mergeRecords, spellRecord, sumsIn } from './ids.ts';
import { LINES, notesIn, recordsIn, valuesAt } from './notes.ts';

// `git merge -X ours` takes one branch's `lines` note and lines of both, and the result can equal a hand edit byte for
// byte. So only the merged branches can tell which lines are ours, and whether anybody has edited the role at all.

interface Known {
  record: LineRecord;
  isUntouched: boolean;
}

/** How many merges in a row are followed back, with no `update` between them. */
const MOST_MERGES = 4;

const sumsOfFile = (text: string): string[] => quietly(() => sumsIn({ settings: parseToml(text, '') })) ?? [];
const noteOf = (text: string): string => valuesAt(notesIn(text), LINES).join();

function asItSays(text: string): Known {
  const isUntouched = isUnedited(text) && stampVersion(text) !== 1;
  return { record: mergeRecords(recordsIn(text), sumsOfFile(text)), isUntouched };
}

/** What is known of a `text` that joins these revisions. */
function joining(history: FileHistory, text: string, revisions: string[], depth: number): Known | undefined {
  if (history.textAt(revisions.at(-1) ?? '') === undefined) return undefined;
  const branches = revisions.map((revision) => history.textAt(revision) ?? '');
  const known = branches.map((own, at) => knownAt(history, own, revisions[at] ?? '', depth + 1));
  const isUntouched = known.every((own) => own.isUntouched) && isMadeOf(text, branches);

  // Once we have written the note anew, it is right by itself.
  const { record: own } = asItSays(text);
  const notes = branches.flatMap((branch) => valuesAt(notesIn(branch), LINES));
  if (own.size === 0 || !valuesAt(notesIn(text), LINES).every((note) => notes.includes(note)))
    return { record: own, isUntouched };

  const records = known.map(({ record }) => record);
  const deleted = records.flatMap((record, at) => {
    const present = sumsOfFile(branches[at] ?? '');
    return [...record].filter(([, [first = '']]) => !present.includes(first));
  });
  const merged = mergeRecords(
    records.filter(({ size }) => size > 0),
    sumsOfFile(text),
  );
  const record = new Map([...deleted, ...merged]);
  // This entry keeps the note that we write from equalling a branch's, so that a merge is mended only once.
  if (spellRecord(record) !== spellRecord(own)) record.set(idOf('merged'), [lineSum(text)]);
  return { record, isUntouched };
}

/** What is known of the `text` that the file has at or after `revision`. */
function knownAt(history: FileHistory, text: string, revision: string, depth: number): Known {
  const own = asItSays(text);
  if (own.isUntouched || depth >= MOST_MERGES) return own;

  const [merge, ...parents] = history.lastJoin(revision);
  const merged = merge && history.textAt(merge);
  if (!merged || noteOf(merged) !== noteOf(text)) return own;
  const known = joining(history, merged, parents, depth) ?? own;
  return { ...known, isUntouched: known.isUntouched && merged === text.replaceAll('\r', '') };
}

/** What the merge under way, or else the last one, tells of a role that was opened with the `record`. */
export function afterMerges(setup: Setup, definition: Definition, record: LineRecord): Known {
  const { text } = definition;
  const history = historyOf(setup, sourceOf(definition));
  const known =
    joining(history, text, [':2', ':3'], 0) ??
    joining(history, text, ['HEAD', history.incoming()], 0) ??
    knownAt(history, text, 'HEAD', 0);
  const isAsStored = spellRecord(asItSays(text).record) === spellRecord(record);
  return isAsStored ? known : { ...known, record };
}
