// The block and the skill, held against the roles and the files that there are now.

import { dirname, join, relative } from 'node:path';
import { BUILT_IN_ROLES } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import { readSkills, type Skill } from '../../codex/skills.ts';
import { isFile, MAX_FILE_BYTES, readIfPossible } from '../../disk/files.ts';
import { lineNumber } from '../../edit/lines.ts';
import { hasMarker } from '../../edit/regions.ts';
import { attempt, FileProblem } from '../../errors.ts';
import {
  findOurSkills,
  findTextLinks,
  HANDOFF_FILE,
  type Marked,
  markedIn,
  SCRIPT_FILE,
  sharedRoles,
} from '../../footprint/index.ts';
import { instructionsRead } from '../../footprint/their-words.ts';
import { conflictIn, findConflicts, unreadAmong, unreadFilesOf, unreadSkills } from '../../footprint/unread.ts';
import { rolesNamedIn, skillNamedIn } from '../../plan/region-text.ts';
import { isHandEdited, isOutOfDate } from '../../plan/regions.ts';
import { command } from '../../text/command.ts';
import { shellWord } from '../../text/encode.ts';
import { withSlashes } from '../../text/paths.ts';
import type { Finding, Rules } from '../finding.ts';

/** `isOwn` says that the text is the target's, so that this run's `update` and `--fix` reach it. */
function* regionRules(setup: Setup, marked: Marked, isOwn: boolean): Iterable<Finding> {
  const { file, text, region } = marked;
  // A role of ours named like a built-in one is not the built-in one, so those do not count as present.
  const names = new Set([...setup.roles, ...sharedRoles(setup)].map(({ name }) => name));
  const listed = rolesNamedIn(region.body);
  // A file that cannot be read has a finding of its own, and taking its name out would be no remedy.
  for (const { name } of unreadAmong(setup, listed)) names.add(name);
  const missing = listed.filter(({ name }) => !names.has(name));
  const skill = skillNamedIn(region.body);
  const hasSkill = () => readSkills(setup.files, setup.place).some(({ name }) => name === skill);
  const lacksSkill = skill !== undefined && !hasSkill() && unreadSkills(setup).length === 0;
  if (missing.length === 0 && !lacksSkill && !(isOwn && isOutOfDate(setup, marked))) return;

  const canRefresh = isOwn && !isHandEdited(setup, marked);
  const finding = { severity: 'warning', file, line: region.line, repair: isOwn ? 'generated' : undefined } as const;
  const takeOut = canRefresh ? `take it out of the text with ${command('update')}` : 'take it out of the text';
  for (const { name, at } of missing) {
    const effect = BUILT_IN_ROLES.includes(name) ? 'its built-in one runs instead' : 'a spawn of it fails';
    yield {
      ...finding,
      rule: 'names-missing-role',
      line: lineNumber(text, region.bodyStart + at),
      message: `The generated text names a role that Codex does not load, so ${effect}.`,
      detail: name,
      remedy: `Bring the role back, or ${takeOut}.`,
    };
  }
  if (lacksSkill) {
    const message = 'The block sends the model to a skill that is not there.';
    const remedy = `Bring the skill back, or ${takeOut}.`;
    yield { ...finding, rule: 'names-missing-skill', message, detail: skill, remedy };
  }
  if (missing.length > 0 || lacksSkill) return;
  yield {
    ...finding,
    rule: 'out-of-date',
    message: 'The generated text does not list the roles and the skill as they are now.',
    remedy: canRefresh
      ? `${command('update')} refreshes it.`
      : 'It has been edited by hand, so add the names yourself.',
  };
}

function* markedFileRules(setup: Setup, file: string, isOwn: boolean): Iterable<Finding> {
  const text = readIfPossible(setup.files, file) ?? '';
  if (!hasMarker(text) || conflictIn(setup, file)) return;
  const finding = { severity: 'warning', file, repair: isOwn ? 'generated' : undefined } as const;
  const found = attempt(() => markedIn(setup, file));
  if (found instanceof FileProblem) {
    const message = `${found.reason} The generated text cannot be kept up to date.`;
    yield { ...finding, rule: 'markers-broken', line: found.line, message, remedy: found.remedy };
  } else for (const marked of found) yield* regionRules(setup, marked, isOwn);
}

function* missingSkillFiles({ files }: Setup, { file, text }: Skill): Iterable<Finding> {
  for (const part of [SCRIPT_FILE, HANDOFF_FILE]) {
    const at = text.indexOf(withSlashes(part));
    if (at < 0 || isFile(files, join(dirname(file), part))) continue;
    yield {
      rule: 'skill-file-missing',
      severity: 'warning',
      file,
      line: lineNumber(text, at),
      message: 'The skill sends the model to a file of its own that is not there. Git may have ignored it.',
      detail: withSlashes(part),
      remedy: `${command('doctor --fix')} writes it again.`,
      repair: 'skill-files',
    };
  }
}

function* conflictRules(setup: Setup): Iterable<Finding> {
  const elsewhere = instructionsRead(setup).filter((file) => dirname(file) !== setup.place.target);
  const conflicts = [...findConflicts(setup), ...elsewhere.flatMap((file) => conflictIn(setup, file) ?? [])];
  const markersRemedy = `${command('update')} settles one in generated text. Settle any other by hand.`;
  for (const { file, line, reason, remedy } of conflicts) {
    const finding = { rule: 'git-conflict', severity: 'error', file, line: line ?? 1, message: reason } as const;
    yield line === undefined ? { ...finding, remedy } : { ...finding, remedy: markersRemedy, repair: 'generated' };
  }
}

/** The files that are absent or too large to read. Those that Codex trips over have findings of their own. */
function* unseenFiles(setup: Setup): Iterable<Finding> {
  const parts = ['roles', 'skill', 'agents-md', 'guard'] as const;
  for (const { file, reason, remedy } of parts.flatMap((part) => unreadFilesOf(setup, part))) {
    const { type, size = 0 } = setup.files.locate(file);
    if (type === 'file' && size <= MAX_FILE_BYTES) continue;
    yield { rule: 'not-checked', severity: 'warning', file, line: 1, message: `${reason} It is not checked.`, remedy };
  }
}

export const footprintRules: Rules = function* (setup) {
  const { place } = setup;
  for (const { file, target } of findTextLinks(setup)) {
    const checkOut = `git -c core.symlinks=true checkout -- ${shellWord(withSlashes(relative('.', file)))}`;
    yield {
      rule: 'link-as-text',
      severity: 'warning',
      file,
      message: 'This is a link that git has checked out as text. Codex reads only the name in it.',
      detail: `to ${target}`,
      remedy: `Delete it, and run \`${checkOut}\`. On Windows, links need Developer Mode.`,
    };
  }

  yield* conflictRules(setup);
  yield* unseenFiles(setup);

  const skills = findOurSkills(setup);
  for (const file of instructionsRead(setup)) yield* markedFileRules(setup, file, dirname(file) === place.target);
  for (const skill of skills) {
    yield* markedFileRules(setup, skill.file, true);
    yield* missingSkillFiles(setup, skill);
  }
};
