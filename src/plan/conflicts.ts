import { instructionFiles } from '../codex/instructions.ts';
import { configFileOf } from '../codex/place.ts';
import { readSetup, type Setup } from '../codex/setup.ts';
import type { Draft } from '../disk/draft.ts';
import { readIfPossible } from '../disk/files.ts';
import { hasConflict, type Regenerator, readConflicts, settleRegions, sideOf } from '../edit/conflicts.ts';
import { keepingShape, withEnding } from '../edit/lines.ts';
import { wordingOf } from '../edit/markdown.ts';
import { hasMarker, marked, removeRegion, soundRegions } from '../edit/regions.ts';
import { isUnedited } from '../edit/stamp.ts';
import { putSetting, settleSettings } from '../footprint/config-notes.ts';
import { blockBytes, limitsOf } from '../footprint/doc-limit.ts';
import { findOurSkills, findTextLinks, type RegionKind } from '../footprint/index.ts';
import { showPath } from '../text/paths.ts';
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

/** The block now holds the roles of both branches, and neither's limit allows for all. */
function makeRoomForMergedBlock(setup: Setup, draft: Draft): void {
  const { shared, unraised } = limitsOf(setup);
  const bytes = unraised === undefined ? 0 : unraised + blockBytes(setup);
  const file = configFileOf(setup.place);
  if (bytes > shared) draft.write(file, putSetting(draft.read(file) ?? '', file, 'doc-bytes', bytes));
}

/** Settles what can be, in the draft, and gives the set-up that the planners start from. */
export function settleConflicts(onDisk: Setup, draft: Draft, notices: Set<string>): Setup {
  const { place } = onDisk;
  const settle = (file: string, edit: (text: string) => string): boolean => {
    const text = readIfPossible(draft, file) ?? '';
    const settled = edit(text);
    if (settled === text) return false;
    draft.write(file, settled);
    notices.add(
      hasConflict(settled)
        ? `${showPath(file)} still has a git conflict, in lines that people wrote. Settle those by hand.`
        : `What a merge left in ${showPath(file)} is settled. Tell git with \`git add\`.`,
    );
    return true;
  };
  const configFile = configFileOf(place);
  const isMended = settle(configFile, (text) => settleSettings(text, configFile));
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
