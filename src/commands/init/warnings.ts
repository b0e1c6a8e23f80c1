// What would keep a new set-up from working, here or for teammates.

import { basename, dirname } from 'node:path';
import type { Codex } from '../../codex/catalog.ts';
import { instructionFiles, OVERRIDE } from '../../codex/instructions.ts';
import { brokenDefault, remedyIn, startStopper, switchedOff } from '../../codex/obstacles.ts';
import type { Change } from '../../disk/draft.ts';
import { droppedCount } from '../../doctor/role-intent.ts';
import { guardWarnings } from '../../footprint/guard-status.ts';
import { skillFilesIn } from '../../footprint/index.ts';
import { bansOnDelegation, generatorOf } from '../../footprint/their-words.ts';
import type { Plan } from '../../plan/plan.ts';
import { ignoredByGit, linesToUnignore } from '../../repo/ignored.ts';
import { command } from '../../text/command.ts';
import { count, someOf } from '../../text/words.ts';
import { pathIn } from '../../ui/report.ts';

export const writtenBy = ({ changes }: Plan): Change[] => changes.filter(({ after }) => after);

/** Where git ignores what was written: a sentence, and then lines for .gitignore, which must be copied as they are. */
export function ignoredAdvice(plan: Plan): { sentence: string; lines: string[] }[] {
  const { files, place } = plan.after;
  // An ignored override is private on purpose, and teammates get the block in AGENTS.md.
  const written = writtenBy(plan).flatMap(({ path }) => (basename(path) === OVERRIDE ? [] : path));
  // A skill is of use only with all its files, though `add` changes just one.
  const wholeSkills = written.flatMap((path) => (basename(path) === 'SKILL.md' ? skillFilesIn(dirname(path)) : path));
  const paths = [...new Set(wholeSkills)];
  const ignored = place.scope === 'project' ? ignoredByGit(files, place, paths) : [];
  if (ignored.length === 0) return [];

  const them = ignored.length > 1 ? 'them' : 'it';
  const names = ignored.map((path) => pathIn(place, path));
  const opening = `Git ignores ${someOf(names, 4)}, so teammates will not get ${them}. To share ${them}, add`;
  return linesToUnignore(files, place, paths).map(({ file, lines }, index) => ({
    sentence: `${index === 0 ? opening : 'Also add'} this to the end of ${pathIn(place, file)}:`,
    lines,
  }));
}

/** Where the block has just gone into a file that some tool writes anew. */
function erasureWarnings(plan: Plan): string[] {
  const { after } = plan;
  const written = writtenBy(plan).map(({ via }) => via);
  const withBlock = instructionFiles(after).filter((file) => written.includes(file));
  return withBlock.flatMap((file) => {
    const generator = generatorOf(after, file);
    if (!generator) return [];

    const { quote, source } = generator;
    const shown = pathIn(after.place, file);
    const sign = quote ? `${shown}:${quote.line} says "${quote.text}", so it is` : `${shown} seems to be`;
    const place = source ? pathIn(after.place, source) : 'the file that it is made from';
    return `${sign} generated, and the next run of its tool will erase our block. Copy the block into ${place}.`;
  });
}

function contradictionWarnings({ after }: Plan): string[] {
  const remedy = `Change that line, or take the block out with ${command('remove --agents-md')}.`;
  return bansOnDelegation(after).map(({ file, line, text }) => {
    const fact = `${pathIn(after.place, file)}:${line} says "${text}"`;
    return `${fact}, which contradicts our block: that asks Codex to delegate. ${remedy}`;
  });
}

export function warningsAbout(plan: Plan, codex: Codex): string[] {
  const { after } = plan;
  const { catalog } = codex;
  const { place, layers } = after;
  const obstacles = [
    [startStopper(after, codex), 'Codex will not start.'],
    [switchedOff(after, catalog), 'Codex will not delegate.'],
    [brokenDefault(after, catalog), 'Every spawn will fail.'],
  ] as const;
  const warnings = obstacles.flatMap(([found, effect]) =>
    found
      ? `${effect} ${pathIn(place, found.file)}: ${found.reason} ${remedyIn(layers, found.file, found.remedy)}`
      : [],
  );
  warnings.push(...guardWarnings(after, codex));
  const dropped = droppedCount(after);
  const older = `${count(dropped, 'role')} that ${dropped > 1 ? 'were' : 'was'} here before`;
  if (dropped > 0) warnings.push(`Codex drops ${older}. ${command('doctor')} says why.`);
  return [...warnings, ...erasureWarnings(plan), ...contradictionWarnings(plan)];
}
