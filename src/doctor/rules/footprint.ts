// The block and the skill, held against the roles and the files that there are now.

import { dirname, join, relative } from 'node:path';
import { BUILT_IN_ROLES } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import { readSkills, type Skill } from '../../codex/skills.ts';
import { isFile, readIfPossible } from '../../disk/files.ts';
import { hasConflict } from '../../edit/conflicts.ts';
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
import { rolesNamedIn, skillNamedIn } from '../../plan/region-text.ts';
import { isHandEdited, isOutOfDate } from '../../plan/regions.ts';
import { command } from '../../text/command.ts';
import { shellWord } from '../../text/encode.ts';
import { withSlashes } from '../../text/paths.ts';
import type { Finding, Rules } from '../finding.ts';
import { instructionsRead } from './instructions.ts';

/** `isOwn` says that the text is the target's, so that this run's `update` and `--fix` reach it. */
function* regionRules(setup: Setup, marked: Marked, isOwn: boolean): Iterable<Finding> {
  const { file, text, region } = marked;
  // A role of ours named like a built-in one is not the built-in one, so those do not count as present.
  const names = new Set([...setup.roles, ...sharedRoles(setup)].map(({ name }) => name));
  const missing = rolesNamedIn(region.body).filter(({ name }) => !names.has(name));
  const skill = skillNamedIn(region.body);
  const lacksSkill = skill !== undefined && !readSkills(setup.files, setup.place).some(({ name }) => name === skill);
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
  if (!hasMarker(text)) return;
  const finding = { severity: 'warning', file, repair: isOwn ? 'generated' : undefined } as const;
  if (hasConflict(text)) {
    const line = lineNumber(text, text.search(/^<{7}/m));
    const message = 'This file has a git conflict, and the model would read both sides.';
    const remedy = `${command('update')} settles one in the generated text. Settle any other by hand.`;
    yield { ...finding, rule: 'git-conflict', line, message, remedy };
    return;
  }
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

  const skills = findOurSkills(setup);
  for (const file of instructionsRead(setup)) yield* markedFileRules(setup, file, dirname(file) === place.target);
  for (const skill of skills) {
    yield* markedFileRules(setup, skill.file, true);
    yield* missingSkillFiles(setup, skill);
  }
};
