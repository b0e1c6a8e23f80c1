import { instructionFiles } from '../codex/instructions.ts';
import { configFileOf } from '../codex/place.ts';
import { sourceOf } from '../codex/roles.ts';
import { readSetup, type Setup, targetDefinitions } from '../codex/setup.ts';
import type { Draft } from '../disk/draft.ts';
import { readIfPossible } from '../disk/files.ts';
import { parseToml } from '../disk/toml.ts';
import { hasConflict, type Regenerator, readConflicts, type Side, settleRegions, sideOf } from '../edit/conflicts.ts';
import { keepingShape, withEnding } from '../edit/lines.ts';
import { wordingOf } from '../edit/markdown.ts';
import { hasMarker, marked, removeRegion, soundRegions } from '../edit/regions.ts';
import { hasStamp, isUnedited } from '../edit/stamp.ts';
import { attempt, FileProblem } from '../errors.ts';
import { mergeOurKeys, putConfigKey } from '../footprint/config-notes.ts';
import { blockBytes, limitsOf } from '../footprint/doc-limit.ts';
import { protectedPaths } from '../footprint/guard.ts';
import { findOurSkills, findTextLinks, type RegionKind } from '../footprint/index.ts';
import { checkGroups, targetFolder } from '../roles/checks.ts';
import { LINES, notedTraits, noteLine, notesIn } from '../roles/notes.ts';
import { PROGRAM } from '../text/command.ts';
import { showPath } from '../text/paths.ts';
import { withoutProtected, withProtected } from './protect.ts';
import { renderRegion, withRoleListsOf } from './region-text.ts';

// As with a lock file, a git conflict in generated text is settled by running the tool again.

function regeneratorFor(setup: Setup, kind: RegionKind, text: string, ending: string): Regenerator {
  const ours = sideOf(readConflicts(text), 'ours');
  const [place] = soundRegions(ours);
  const around = { above: ours.slice(0, place?.start), below: place ? ours.slice(place.end) : '' };
  return {
    fresh: (regions) => withEnding(renderRegion(setup, kind, around, regions.map(({ body }) => body).join('')), ending),
    // Git merges some lines by itself, so a sum can fail on a side that nobody edited.
    refreshed({ isEdited, body }, fresh) {
      const refreshed = isEdited ? withRoleListsOf(fresh, body) : fresh;
      return wordingOf(refreshed) === wordingOf(fresh) ? fresh : refreshed;
    },
    mark: (body, generated, { keepsFile }) => withEnding(marked(body, { keepsFile, generated }), ending),
  };
}

/** Two branches that each added the block, in different places, merge into a file with two. */
function withoutRepeats(text: string, file: string): string {
  const regions = soundRegions(text);
  if (regions.length < 2) return text;
  const spare = regions.findLastIndex(({ isEdited }) => !isEdited);
  return spare < 0 ? text : withoutRepeats(removeRegion(text, file, spare), file);
}

function settleMarkdown(setup: Setup, kind: RegionKind, file: string, text: string): string {
  if (!hasConflict(text)) return withoutRepeats(text, file);
  const settled = keepingShape(text, (lines, ending) =>
    settleRegions(readConflicts(lines), regeneratorFor(setup, kind, lines, ending)),
  );
  const rest = readConflicts(settled);
  if (rest.length === 0) return withoutRepeats(settled, file);
  // Two generated skills, each with the checks of its branch.
  const sides = [sideOf(rest, 'ours'), sideOf(rest, 'theirs')] as const;
  return sides.every(isUnedited) ? sides[0] : settled;
}

/** A path stays protected if either branch protects it. */
function settleConfig(file: string, text: string): string {
  const stretches = readConflicts(text);
  const conflicts = stretches.filter(({ conflict }) => conflict);
  if (conflicts.length === 0 || !conflicts.every((own) => own.text.includes(PROGRAM))) return text;
  const settled = attempt(() => {
    const sides = [sideOf(stretches, 'ours'), sideOf(stretches, 'theirs')];
    for (const side of sides) parseToml(side, file);
    const [ours = '', theirs = ''] = sides.map((side) => withoutProtected(side, () => true));
    const merged = mergeOurKeys(ours, theirs, file);
    return merged === undefined ? text : withProtected(merged, [...new Set(sides.flatMap(protectedPaths))]);
  });
  return settled instanceof FileProblem ? text : settled;
}

/** Tells the lines of a role that nobody chose: its stamp, and the checks that were found in the repo. */
function derivedLinesOf(setup: Setup, role: string): (line: string) => boolean {
  const notes = notesIn(role);
  const found = notedTraits(notes).checksFrom === 'repo' ? notes.filter(([key]) => /^checks?$/.test(key)) : [];
  const checks = found.flatMap(([key, value]) => (key === 'check' ? value : []));
  const lines = new Set([
    ...found.map(([key, value]) => noteLine(key, value)),
    ...checkGroups(checks, targetFolder(setup)).map(
      ({ folder, commands }) => `- ${folder ? `In ${folder}: ` : ''}${commands}`,
    ),
  ]);
  return (line) => hasStamp(line) || notesIn(line)[0]?.[0] === LINES || lines.has(line.trim());
}

/** Two branches that change a role at all conflict in its stamp. Either's will do, and `update` finds the checks anew. */
function settleRole(setup: Setup, text: string): string {
  const stretches = readConflicts(text);
  const chosenOn = (side: Side) => {
    const isDerived = derivedLinesOf(setup, sideOf(stretches, side));
    const conflicts = stretches.filter(({ conflict }) => conflict);
    return JSON.stringify(conflicts.map((own) => own[side].split('\n').filter((line) => !isDerived(line))));
  };
  return stretches.length > 0 && chosenOn('ours') === chosenOn('theirs') ? sideOf(stretches, 'ours') : text;
}

/** The block now holds the roles of both branches, and neither's limit allows for all. */
function makeRoomForMergedBlock(setup: Setup, draft: Draft): void {
  const { shared, unraised } = limitsOf(setup);
  const bytes = unraised === undefined ? 0 : unraised + blockBytes(setup);
  const file = configFileOf(setup.place);
  if (bytes > shared) draft.write(file, putConfigKey(draft.read(file) ?? '', file, 'doc-bytes', bytes));
}

/** Settles what can be, in the draft, and gives the set-up that the planners start from. */
export function settleConflicts(onDisk: Setup, draft: Draft, notices: Set<string>): Setup {
  const { place } = onDisk;
  const settle = (file: string, edit: (text: string) => string): void => {
    const text = readIfPossible(draft, file) ?? '';
    const settled = edit(text);
    if (settled === text) return;
    draft.write(file, settled);
    notices.add(
      hasConflict(settled)
        ? `${showPath(file)} still has a git conflict, in lines that people wrote. Settle those by hand.`
        : `What a merge left in ${showPath(file)} is settled. Tell git with \`git add\`.`,
    );
  };
  const configFile = configFileOf(place);
  settle(configFile, (text) => settleConfig(configFile, text));
  for (const role of targetDefinitions(onDisk).filter(({ faults }) => faults.length > 0))
    settle(sourceOf(role), (text) => settleRole(onDisk, text));
  const isMended = draft.touched.length > 0;
  const isLinked = findTextLinks(onDisk).length > 0;
  const setup = isMended || isLinked ? readSetup(draft, place) : { ...onDisk, files: draft };
  const markdown = [
    ...findOurSkills(setup).map(({ file }) => [file, 'roster'] as const),
    ...instructionFiles(setup).map((file) => [file, 'block'] as const),
  ];
  for (const [file, kind] of markdown) {
    settle(file, (text) => (hasMarker(text) ? settleMarkdown(setup, kind, file, text) : text));
  }
  if (draft.touched.length === 0) return isLinked ? { ...setup, files: draft.copy() } : onDisk;
  makeRoomForMergedBlock(setup, draft);
  return readSetup(draft.copy(), place);
}
