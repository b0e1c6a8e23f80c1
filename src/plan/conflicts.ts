// As with a lock file, a git conflict in generated text is settled by running the tool again. Nothing else is: the
// markers do not say whether one branch added a line or the other deleted it.

import { dirname } from 'node:path';
import { instructionFiles } from '../codex/instructions.ts';
import { configFileOf } from '../codex/place.ts';
import { readSetup, type Setup, targetDefinitions } from '../codex/setup.ts';
import type { Draft } from '../disk/draft.ts';
import { readIfPossible } from '../disk/files.ts';
import { type RegionOnSide, readConflicts, settleRegion, sideOf } from '../edit/conflict-sides.ts';
import { keepingShape, withEnding } from '../edit/lines.ts';
import { wordingOf } from '../edit/markdown.ts';
import { hasMarker, marked, putRegion, removeRegion, soundRegions } from '../edit/regions.ts';
import { isUnedited } from '../edit/stamp.ts';
import { attempt, FileProblem } from '../errors.ts';
import { noteFor, putConfigKey, unsetConfigKey } from '../footprint/config-notes.ts';
import { blockBytes, limitsOf } from '../footprint/doc-limit.ts';
import { guardFileOf } from '../footprint/guard.ts';
import { findOurSkills, type RegionKind, skillFilesIn } from '../footprint/index.ts';
import { findChecksParagraph } from '../footprint/skill-checks.ts';
import { findConflicts } from '../footprint/unread.ts';
import { historyOf, isMadeOf } from '../roles/history.ts';
import { openRole } from '../roles/revise.ts';
import { settledRole } from '../roles/settle.ts';
import { showPath } from '../text/paths.ts';
import { isEditable, writeRevision } from './edit.ts';
import type { Planning } from './plan.ts';
import { renderRegion, withRoleListsOf } from './region-text.ts';
import { freshBody } from './regions.ts';

function bothSides(text: string): [ours: string, theirs: string] {
  const stretches = readConflicts(text);
  return stretches.length > 0 ? [sideOf(stretches, 'ours'), sideOf(stretches, 'theirs')] : [text, text];
}

/** The region with today's roles, where that is all that the two branches' regions differ in. */
function regenerated(setup: Setup, kind: RegionKind, ours: RegionOnSide, theirs: RegionOnSide): string | undefined {
  // Whenever we change a region we change its sum, so under one sum the difference is somebody's edit.
  if (ours.region.sum === theirs.region.sum && ours.region.body !== theirs.region.body) return undefined;

  const fresh = renderRegion(setup, kind, ours, ours.region.body + theirs.region.body);
  const [own, other] = [ours, theirs].map(({ region }) => {
    // Git merges some lines by itself, so a sum can fail on a side that nobody edited.
    const body = region.isEdited ? withRoleListsOf(fresh, withEnding(region.body, '\n')) : fresh;
    return wordingOf(body) === wordingOf(fresh) ? fresh : body;
  });
  if (own === undefined || own !== other) return undefined;
  return marked(own, { keepsFile: ours.region.keepsFile || theirs.region.keepsFile, generated: fresh });
}

/** Two branches that each added the block, in different places, merge into a file with two. */
function withoutRepeats(text: string, file: string): string {
  const regions = soundRegions(text);
  if (regions.length < 2 || readConflicts(text).length > 0) return text;
  const spare = regions.findLastIndex(({ isEdited }) => !isEdited);
  return spare < 0 ? text : withoutRepeats(removeRegion(text, file, spare), file);
}

/** `-X ours` can put one branch's sum over role lists of both, which looks like a hand edit. Only git can tell. */
function withMixedListsRenewed(setup: Setup, kind: RegionKind, file: string, text: string): string {
  const [region, second] = soundRegions(text);
  if (!region?.isEdited || second || readConflicts(text).length > 0) return text;
  const fresh = freshBody(setup, { kind, file, text, region });
  const hasOnlyOtherLists = wordingOf(withRoleListsOf(fresh, withEnding(region.body, '\n'))) === wordingOf(fresh);
  if (!hasOnlyOtherLists) return text;

  const history = historyOf(setup, file);
  const isMixOf = (revisions: string[]) => {
    const sides = revisions.flatMap((revision) => soundRegions(history.textAt(revision) ?? ''));
    const bodies = sides.flatMap(({ body, isEdited }) => (isEdited ? [] : body));
    return bodies.length === 2 && sides.some(({ sum }) => sum === region.sum) && isMadeOf(region.body, bodies);
  };
  const isMixed = isMixOf(['HEAD', history.incoming()]) || isMixOf(history.lastJoin('HEAD').slice(1));
  return isMixed ? putRegion(text, fresh, file) : text;
}

/** Either of two unedited files will do, since `update` writes it anew, unless somebody chose the checks in one. */
function settleGenerated(text: string): string {
  const sides = bothSides(text);
  const [own, other] = sides.map((side) => {
    const checks = findChecksParagraph(side);
    // A stamp does not vouch for the roster.
    return JSON.stringify([checks?.isChosen ? checks.mark : '', soundRegions(side).map(({ body }) => body)]);
  });
  return sides.every(isUnedited) && own === other ? sides[0] : text;
}

function settleMarkdown(setup: Setup, kind: RegionKind, file: string, text: string): string {
  if (!hasMarker(text)) return text;
  const settled = keepingShape(text, (lines, ending) =>
    settleRegion(lines, (ours, theirs) => {
      const region = regenerated(setup, kind, ours, theirs);
      return region && withEnding(region, ending);
    }),
  );
  const single = withoutRepeats(kind === 'roster' ? settleGenerated(settled) : settled, file);
  return withMixedListsRenewed(setup, kind, file, single);
}

/** Of the values in a config, only the room that we made for the block was nobody's choice. */
function settleConfig(text: string, file: string): string {
  const sides = bothSides(text);
  const [own, other] = sides.map((side) => attempt(() => unsetConfigKey(side, file, 'doc-bytes')));
  const [ownRoom, otherRoom] = sides.map((side) => noteFor(side, 'doc-bytes'));
  if (!ownRoom || !otherRoom || own !== other) return text;
  return Number(ownRoom.value) >= Number(otherRoom.value) ? sides[0] : sides[1];
}

const settleRole = (setup: Setup, text: string, file: string): string =>
  settledRole(...bothSides(text), historyOf(setup, file).textAt(':1')) ?? text;

/** The block now holds the roles of both branches, and neither's limit allows for all. */
function makeRoomForMergedBlock(setup: Setup, draft: Draft): void {
  const { shared, unraised } = limitsOf(setup);
  const bytes = unraised === undefined ? 0 : unraised + blockBytes(setup);
  const file = configFileOf(setup.place);
  if (bytes > shared) draft.write(file, putConfigKey(draft.read(file) ?? '', file, 'doc-bytes', bytes));
}

export interface Settling {
  /** What the planners start from. */
  setup: Setup;
  /** The conflicts that are for people to settle. */
  left: FileProblem[];
  notices: string[];
}

/** Settles what can be, in the draft. */
export function settleConflicts(onDisk: Setup, draft: Draft): Settling {
  const { place } = onDisk;
  const found = findConflicts(onDisk);
  const settle = (file: string, edit: (text: string, file: string) => string): void => {
    const text = readIfPossible(draft, file) ?? '';
    const settled = edit(text, file);
    if (settled !== text) draft.write(file, settled);
  };
  const settleIfFound = (files: string[], edit: (text: string, file: string) => string): void => {
    for (const { file } of found) if (files.includes(file)) settle(file, edit);
  };

  const roleFiles = targetDefinitions(onDisk).flatMap(({ file }) => file ?? []);
  const skillFiles = findOurSkills(onDisk).flatMap(({ file }) => skillFilesIn(dirname(file)));
  settleIfFound([configFileOf(place)], settleConfig);
  settleIfFound(roleFiles, (text, file) => settleRole(onDisk, text, file));
  settleIfFound([guardFileOf(place), ...skillFiles], settleGenerated);

  const setup = readSetup(draft, place);
  const kinds = new Map<string, RegionKind>([
    ...findOurSkills(setup).map(({ file }) => [file, 'roster'] as const),
    ...instructionFiles(setup).map((file) => [file, 'block'] as const),
  ]);

  // The block and the roster are derived from the other files, so they wait for those.
  const isDerived = ({ file, line }: FileProblem) => kinds.has(file) && line !== undefined;
  const mustWait = !findConflicts(setup).every(isDerived);
  if (!mustWait) for (const [file, kind] of kinds) settle(file, (text) => settleMarkdown(setup, kind, file, text));

  const waiting = ({ file, reason, line }: FileProblem) =>
    new FileProblem(file, reason, 'Leave it for last: its generated text is settled once the other files are.', line);
  const left = findConflicts(setup).map((problem) => (mustWait && isDerived(problem) ? waiting(problem) : problem));
  const settled = [...new Set(draft.touched)].filter((file) => !left.some((problem) => problem.file === file));
  const notices = settled.map(
    (file) => `What a merge left in ${showPath(file)} is settled. Tell git with \`git add\`.`,
  );

  if (settled.length > 0 && left.length === 0) makeRoomForMergedBlock(setup, draft);
  return { setup: readSetup(draft.copy(), place), left, notices };
}

/** Starts the planning from the settled files. A settled role has one branch's text until it is revised. */
export async function settleMerge(planning: Planning): Promise<void> {
  const { draft } = planning;
  const { setup, left, notices } = settleConflicts(planning.setup, draft);
  for (const { message } of left) planning.unfinished.add(message);
  for (const notice of notices) planning.notices.add(notice);
  if (draft.touched.length === 0) return;

  planning.setup = setup;
  const settled = targetDefinitions(setup).filter(
    (role) => isEditable(role) && draft.touched.includes(role.file ?? ''),
  );
  for (const definition of settled) {
    const opened = await openRole(setup, definition);
    await writeRevision(planning, opened, opened.role);
  }
  planning.setup = readSetup(draft.copy(), setup.place);
}
