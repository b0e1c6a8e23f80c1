import { sep } from 'node:path';
import type { Codex } from '../codex/catalog.ts';
import { isLeftOut } from '../codex/git-index.ts';
import { instructionFiles } from '../codex/instructions.ts';
import { configFileOf } from '../codex/place.ts';
import { readSetup, type Setup } from '../codex/setup.ts';
import { type Change, Draft } from '../disk/draft.ts';
import { readIfPossible } from '../disk/files.ts';
import { soundRegions } from '../edit/regions.ts';
import { Failure } from '../errors.ts';
import { findOurSkills, findTextLinks } from '../footprint/index.ts';
import { type FilePart, findConflicts, readProblem, unreadFilesOf } from '../footprint/unread.ts';
import type { RoleSummary } from '../roles/notes.ts';
import { command } from '../text/command.ts';
import { isInside, showPath } from '../text/paths.ts';

/** All that a command will do, as a value. The preview, the diff, the JSON, the write and its undo come from it. */
export interface Plan {
  changes: Change[];
  roles: RoleSummary[];
  notices: string[];
  /** Part of the job cannot be done, and a notice says why. The rest is written, and the exit code is 1. */
  isUnfinished?: boolean;
  /** The set-up as the changes leave it. */
  after: Setup;
}

/** Questions that `--yes` does not answer. Only `--force` does, or a yes to that very question. */
export class Consents {
  private readonly answers = new Map<string, boolean>();
  readonly open = new Set<string>();

  constructor(private readonly force: boolean) {}

  allows(question: string): boolean {
    if (this.force) return true;
    if (!this.answers.has(question)) this.open.add(question);
    return this.answers.get(question) ?? false;
  }

  answer(question: string, yes: boolean): void {
    this.answers.set(question, yes);
    this.open.delete(question);
  }

  /** Whether `--force` would have answered the same. */
  get isLikeForce(): boolean {
    return this.force || (this.answers.size > 0 && [...this.answers.values()].every(Boolean));
  }
}

export interface Planning {
  setup: Setup;
  codex: Codex;
  draft: Draft;
  consents: Consents;
  notices: Set<string>;
  /** The notices that say which part of the job cannot be done. */
  unfinished: Set<string>;
}

/** No job runs on files that are in a git conflict. `plan` settles what it can of them, and names the rest. */
export class StillInConflict extends Failure {
  constructor(readonly plan: Plan) {
    super(plan.notices.join('\n'));
  }
}

/** The job bears on these parts of the set-up, so each file of theirs that cannot be read leaves it unfinished. */
export function needReadable({ setup, unfinished }: Planning, ...parts: FilePart[]): void {
  for (const { message } of parts.flatMap((part) => unreadFilesOf(setup, part)))
    unfinished.add(`${message} Then run this again.`);
}

const loaded = new WeakMap<Draft, { setup: Setup; edits: number }>();

/** The set-up with the edits so far. The roles are loaded again only after an edit that can bear on them. */
export function soFar({ draft, setup }: Planning): Setup {
  const last = loaded.get(draft) ?? { setup: { ...setup, files: draft }, edits: 0 };
  const isCurrent = draft.touched.slice(last.edits).every((file) => /\.(?:md|sh|cjs|json)$/.test(file));
  const current = isCurrent ? last.setup : readSetup(draft, setup.place);
  loaded.set(draft, { setup: current, edits: draft.touched.length });
  return current;
}

/** What somebody has edited holds their words, and goes only with their consent. */
export function mayRemove({ consents, notices }: Planning, what: string, isEdited: boolean): boolean {
  if (!isEdited || consents.allows(`${what} has been edited by hand. Remove it too?`)) return true;
  notices.add(`${what} has been edited by hand, so it is kept. Use --force to remove it too.`);
  return false;
}

export function mayReplace({ consents, notices }: Planning, what: string): boolean {
  if (consents.allows(`${what} has been edited by hand. Replace it?`)) return true;
  notices.add(`${what} has been edited by hand, so it is kept. Replace it with ${command('update --force')}.`);
  return false;
}

/** A cloned repo must not aim our writes elsewhere, nor at git's own folder, which can name programs to run. */
function checkStaysInside({ setup: { place }, consents }: Planning, changes: Change[]): void {
  if (place.scope === 'personal') return;
  for (const { path, via } of changes) {
    const inGit = path.slice(place.root.length).toLowerCase().split(sep).includes('.git');
    if (isInside(place.root, path) && !inGit) continue;
    const fact = `${showPath(via)} ${path === via ? 'is' : `leads to ${showPath(path)},`} outside the project's files.`;
    if (!consents.allows(`${fact} Write there?`))
      throw new Failure(`${fact} Nothing was written. Use --force to write there.`);
  }
}

function noteTextLinks({ draft, notices }: Planning, changes: Change[]): void {
  for (const { via } of changes) {
    const { textLink } = draft.locate(via);
    if (textLink === undefined) continue;
    const fact = `${showPath(textLink)} is a link that git has checked out as text, so the change goes to its target.`;
    notices.add(`${fact} Codex reads only the name here, until you check it out with \`core.symlinks\` on.`);
  }
}

/** A file that a sparse checkout leaves out is still there in git, and writing a new one would replace it. */
function requireCheckedOut(setup: Setup, files: string[]): void {
  const absent = files.find((file) => isLeftOut(setup.files, setup.place.gitRoot, file));
  if (absent) throw readProblem(setup, absent);
}

/** A merge may leave conflicts, a block from each branch, or a block whose sum no longer holds. */
function needsSettling(setup: Setup): boolean {
  const marked = [...instructionFiles(setup), ...findOurSkills(setup).map(({ file }) => file)];
  const isOdd = (file: string) =>
    soundRegions(readIfPossible(setup.files, file) ?? '').some(({ isEdited }, index) => isEdited || index > 0);
  return findConflicts(setup).length > 0 || marked.some(isOdd);
}

export async function startPlanning(onDisk: Setup, codex: Codex, consents: Consents): Promise<Planning> {
  requireCheckedOut(onDisk, [configFileOf(onDisk.place)]);
  const draft = new Draft(onDisk.files);
  // A draft follows the links that git has checked out as text, and the disk does not.
  const setup = findTextLinks(onDisk).length > 0 ? readSetup(draft.copy(), onDisk.place) : onDisk;
  const planning: Planning = { setup, codex, consents, draft, notices: new Set(), unfinished: new Set() };
  if (needsSettling(setup)) await (await import('./conflicts.ts')).settleMerge(planning);
  if (planning.unfinished.size === 0) return planning;

  planning.unfinished.add('Nothing else is done while a conflict is left. Run this again when it is settled.');
  throw new StillInConflict(finishPlan(planning, []));
}

/** `roles` are those that the planners created, changed or removed. */
export function finishPlan(planning: Planning, roles: RoleSummary[]): Plan {
  const changes = planning.draft.changes();
  requireCheckedOut(
    planning.setup,
    changes.flatMap(({ path, before }) => (before ? [] : path)),
  );
  checkStaysInside(planning, changes);
  noteTextLinks(planning, changes);
  return {
    changes,
    roles,
    notices: [...planning.unfinished, ...planning.notices],
    isUnfinished: planning.unfinished.size > 0,
    after: changes.length > 0 ? soFar(planning) : planning.setup,
  };
}
