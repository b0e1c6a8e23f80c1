// The paths that no subagent may change. They are notes in the config, which the guard reads.

import { instructionFiles } from '../codex/instructions.ts';
import { configFileOf } from '../codex/place.ts';
import { readIfPossible } from '../disk/files.ts';
import { applySplices, keepingShape, lineEnd } from '../edit/lines.ts';
import { quietly, UsageError } from '../errors.ts';
import { NEW_CONFIG } from '../footprint/config-notes.ts';
import { isGuardInstalled, protectedPaths } from '../footprint/guard.ts';
import { pathsInRules } from '../footprint/protect.ts';
import type { Answers } from '../roles/answers.ts';
import { noteLine } from '../roles/notes.ts';
import { storedPath } from '../roles/request.ts';
import { commentsIn } from '../roles/splices.ts';
import { command } from '../text/command.ts';
import { showPath } from '../text/paths.ts';
import { didYouMean, someOf } from '../text/words.ts';
import { type Planning, soFar } from './plan.ts';

function withoutProtected(config: string, goes: (path: string) => boolean): string {
  return keepingShape(config, (lines) => {
    const going = commentsIn(lines).filter(({ text }) => protectedPaths(text).some(goes));
    return applySplices(
      lines,
      going.map(({ start, end }) => ({ start, end, text: '' })),
    );
  });
}

/** New notes follow the others, or else open the file. An editor's `#:schema` line and our own heading stay first. */
function withProtected(config: string, paths: string[]): string {
  return keepingShape(config, (lines, ending) => {
    const last = commentsIn(lines).findLast(({ key }) => key === 'protect');
    const hasHeading = lines.startsWith('#:') || lines.startsWith(NEW_CONFIG.trimEnd());
    const at = last ? lineEnd(lines, last.start) : hasHeading ? lineEnd(lines, 0) : 0;
    return lines.slice(0, at) + paths.map((path) => noteLine('protect', path) + ending).join('') + lines.slice(at);
  });
}

/** Gives the paths that were protected and no longer are. */
export function unprotect({ setup, draft }: Planning, goes: (path: string) => boolean = () => true): string[] {
  const file = configFileOf(setup.place);
  const config = draft.read(file) ?? '';
  const going = protectedPaths(config).filter(goes);
  if (going.length === 0) return [];
  const rest = withoutProtected(config, goes);
  draft.writeOrRemove(file, rest.trim() === NEW_CONFIG.trim() ? undefined : rest);
  return going;
}

/** A rule in AGENTS.md is the user's once it is written, so it is pointed out and left. */
function noteRemainingRules({ setup, notices }: Planning, freed: string[]): void {
  for (const file of instructionFiles(setup)) {
    const named = pathsInRules(readIfPossible(setup.files, file) ?? '')
      .map(({ path }) => path)
      .filter((path) => freed.includes(quietly(() => storedPath(setup, path)) ?? path));
    if (named.length > 0)
      notices.add(`${showPath(file)} still says never to change ${someOf(named)}. Delete that by hand.`);
  }
}

/** Plan it after the guard, so that it knows whether there is one. */
export function planProtect(planning: Planning, answers: Answers): void {
  const { setup, draft, notices } = planning;
  const { protect = [], unprotect: unwanted = [] } = answers;
  const file = configFileOf(setup.place);
  const present = () => protectedPaths(draft.read(file) ?? '');
  const spelled = (path: string) => quietly(() => storedPath(setup, path));
  const isSame = (own: string, typed: string) => own === typed || (spelled(own) ?? own) === spelled(typed);

  const going =
    unwanted === 'all'
      ? present()
      : unwanted.map((typed) => {
          const path = present().find((note) => isSame(note, typed));
          if (path !== undefined) return path;
          notices.add(`${typed} is not protected in ${showPath(file)}.${didYouMean(typed, present())}`);
          return typed;
        });
  const wanted = protect.flatMap((typed) => spelled(typed) ?? []);
  if (unwanted !== 'all' && going.some((path) => wanted.includes(spelled(path) ?? path)))
    throw new UsageError('Give a path to --protect or to --unprotect, not to both.');
  const freed = unprotect(planning, (path) => going.includes(path) && !wanted.includes(path));
  noteRemainingRules(planning, freed);

  const added = [...new Set(wanted)].filter((path) => !present().includes(path));
  if (added.length > 0) draft.write(file, withProtected(draft.read(file) ?? NEW_CONFIG, added));
  const outside = protect.filter((typed) => spelled(typed) === undefined);
  if (outside.length > 0)
    notices.add(`The guard protects only paths in the repo, so ${someOf(outside)} is only advice.`);
  if (wanted.length > 0 && !isGuardInstalled(soFar(planning)))
    notices.add(`Without the guard, a protected path is only advice. ${command('init')} installs it.`);
}
