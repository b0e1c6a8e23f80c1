import { basename, join } from 'node:path';
import { hiddenByNewAgentsFile, instructionFiles, miscasedAgentsFile, OVERRIDE } from '../codex/instructions.ts';
import { topOf } from '../edit/markdown.ts';
import { findRegion, marked, putRegion } from '../edit/regions.ts';
import { ignoredByGit } from '../repo/ignored.ts';
import type { Answers } from '../roles/answers.ts';
import { showPath } from '../text/paths.ts';
import { listed } from '../text/words.ts';
import { belongsOnTop } from './doc-limit.ts';
import { type Planning, soFar } from './plan.ts';
import { renderBlock } from './region-text.ts';

/**
 * The file that Codex reads here, since a new AGENTS.md would hide a fallback and be hidden by an override. Where that
 * is an override which git ignores, the file that teammates get follows it.
 */
export function filesToWrite({ setup }: Planning): string[] {
  const { files, place } = setup;
  const standard = join(place.target, 'AGENTS.md');
  const [inForce = standard, next = standard] = instructionFiles(setup);
  const isPrivate =
    place.scope === 'project' && basename(inForce) === OVERRIDE && ignoredByGit(files, place, [inForce]).length > 0;
  return isPrivate ? [inForce, next] : [inForce];
}

/** The files that the new AGENTS.md sends its reader to. */
export function filesToPointAt({ setup, notices }: Planning, { pointsToHidden = true }: Answers): string[] {
  const hidden = hiddenByNewAgentsFile(setup);
  if (hidden.length > 0) {
    const fact = `A new AGENTS.md hides ${listed(hidden)} from a teammate whose Codex falls back on that`;
    notices.add(pointsToHidden ? `${fact}, so AGENTS.md sends the reader there.` : `${fact}.`);
  }
  return pointsToHidden ? hidden : [];
}

function putBlock(planning: Planning, answers: Answers, file: string): void {
  const { setup, draft, notices } = planning;
  const text = draft.read(file);
  if (text !== undefined && findRegion(text, file)) return;
  const isNew = setup.files.locate(file).type === 'missing';
  const alsoRead = filesToPointAt(planning, answers);
  const render = (at: number) =>
    renderBlock(soFar(planning), { above: text?.slice(0, at) ?? '', below: text?.slice(at) ?? '' }, alsoRead);
  if (text === undefined) draft.write(file, marked(render(0)));
  else if (isNew || belongsOnTop(planning, file)) draft.write(file, putRegion(text, render(topOf(text)), file, 'top'));
  else draft.write(file, putRegion(text, render(text.length), file));

  if (basename(file) !== 'AGENTS.md' && file === instructionFiles(setup)[0])
    notices.add(`Codex reads ${showPath(file)} in place of AGENTS.md here, so the block goes there.`);
  const lookalike = isNew && miscasedAgentsFile(setup.files, setup.place.target);
  const remedy = 'Move its text into AGENTS.md: macOS and Windows cannot hold both.';
  if (lookalike) notices.add(`Codex does not read ${lookalike}, as letter case counts. ${remedy}`);
}

export function planBlock(planning: Planning, answers: Answers): void {
  for (const file of filesToWrite(planning)) putBlock(planning, answers, file);
}
