import { basename, dirname, join } from 'node:path';
import handoffTemplate from '../../templates/skill/handoff-schema.md.hbs';
import skillTemplate from '../../templates/skill/SKILL.md.hbs';
import scriptTemplate from '../../templates/skill/verify-changed-files.sh.hbs';
import { type Place, skillsFolderOf } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { MAX_SKILL_NAME, readSkills, type Skill } from '../codex/skills.ts';
import { readIfPossible } from '../disk/files.ts';
import { applySplices, lineEnding, withEnding } from '../edit/lines.ts';
import { findRegion, marked } from '../edit/regions.ts';
import { BLANK_STAMP, isUnedited, stamped, stampOf, stampVersion } from '../edit/stamp.ts';
import { Failure, UsageError } from '../errors.ts';
import { defaultSkillName, findOurSkills, HANDOFF_FILE, SCRIPT_FILE } from '../footprint/index.ts';
import {
  type ChecksInSkill,
  checksParagraph,
  findChecksParagraph,
  findVersion1Checks,
} from '../footprint/skill-checks.ts';
import { readProblem, unreadSkills } from '../footprint/unread.ts';
import { formattingOf } from '../repo/survey.ts';
import { repoChecks, surveyOf } from '../roles/checks.ts';
import { quoted, shellWord } from '../text/encode.ts';
import { isInside, showPath } from '../text/paths.ts';
import { needReadable, type Planning, soFar } from './plan.ts';
import { portablePath, renderRoster } from './region-text.ts';

function chooseName({ setup, notices }: Planning, asked: string | undefined): string {
  const { files, place } = setup;
  const skills = readSkills(files, place);
  const holderOf = (name: string) => {
    const own = join(skillsFolderOf(place), name, 'SKILL.md');
    return (
      skills.find((skill) => skill.name === name)?.file ?? (files.locate(own).type === 'missing' ? undefined : own)
    );
  };
  const wanted = asked ?? defaultSkillName(place);
  const holder = holderOf(wanted);
  if (!holder) return wanted;
  const taken = `The skill name ${wanted} is taken by ${showPath(holder)}`;
  if (asked)
    throw new Failure(`${taken}, and Codex injects neither of two skills with one name. Give another --skill-name.`);
  let number = 2;
  while (holderOf(`${wanted}-${number}`)) number++;
  notices.add(`${taken}, so ours is ${wanted}-${number}.`);
  return `${wanted}-${number}`;
}

/** The script's path as a word for sh, at the root of the repository. */
function scriptWord(place: Place, folder: string): string {
  const path = portablePath(place, join(folder, SCRIPT_FILE), place.root);
  if (place.scope === 'project') return shellWord(path, 'linux');

  // In single quotes the shell would expand neither `~` nor the variable.
  const [start = '', ...rest] = path.split('/');
  return `${start === '~' ? start : `"${start}"`}/${shellWord(rest.join('/'), 'linux')}`;
}

/** The skill's files by their paths in its folder. `roster` and `checks` are whole marked parts of SKILL.md. */
function skillFiles(
  setup: Setup,
  { name, file }: Pick<Skill, 'name' | 'file'>,
  roster: string,
  checks: string,
): [file: string, text: string][] {
  const stamp = BLANK_STAMP;
  // Biome takes the header's first line for a rule, and wants a blank line below it. Prettier wants none.
  const isForBiome = formattingOf(setup).formatter === 'biome';
  // Unquoted, a name such as 123 or no would not be text in YAML.
  const yamlName = /^[a-z].*-/.test(name) ? name : quoted(name);
  const script = scriptWord(setup.place, dirname(file));
  return [
    ['SKILL.md', skillTemplate({ stamp, name: yamlName, roster, checks, script, isForBiome })],
    [HANDOFF_FILE, handoffTemplate({ stamp })],
    [SCRIPT_FILE, scriptTemplate({}).replace('\n', `\n# ${stamp}\n`)],
  ];
}

/** Writes whichever of the skill's files are missing. `checks` is its `checksParagraph`. */
export async function planSkill(planning: Planning, asked: string | undefined, checks: string): Promise<void> {
  const { setup, draft, notices } = planning;
  if (asked !== undefined && !(/^[a-z\d]+(?:-[a-z\d]+)*$/.test(asked) && asked.length <= MAX_SKILL_NAME)) {
    throw new UsageError(`"${asked}" cannot be a skill's name. Use up to 64 lower-case letters, digits and hyphens.`);
  }
  const existing = findOurSkills(setup)[0];
  needReadable(planning, 'skill');
  if (unreadSkills(setup).length > 0) return;

  if (existing && asked !== undefined && existing.name !== asked) {
    notices.add(
      `The skill exists already as ${existing.name}, and keeps that name. Delete its folder first to get a new one.`,
    );
  }
  const folder = existing ? dirname(existing.file) : join(skillsFolderOf(setup.place), chooseName(planning, asked));
  const skill = { name: basename(folder), file: join(folder, 'SKILL.md') };
  for (const [file, text] of skillFiles(setup, skill, marked(renderRoster(soFar(planning))), checks)) {
    const path = join(folder, file);
    const isMissing = draft.locate(path).type === 'missing' && !readProblem(setup, path);
    if (isMissing) draft.write(path, stamped(text), { executable: file === SCRIPT_FILE });
  }
}

async function checksIn(setup: Setup, text: string): Promise<ChecksInSkill | undefined> {
  return findChecksParagraph(text) ?? (stampVersion(text) === 1 ? findVersion1Checks(setup, text) : undefined);
}

/** Writes today's templates over those of the skill's files that nobody has edited. `text` is its SKILL.md. */
function renewUnedited({ setup, draft }: Planning, { file, name }: Skill, text: string, checks: string) {
  const region = findRegion(text, file);
  const roster = region?.isEdited === false ? marked(region.body) : text.slice(region?.start ?? 0, region?.end ?? 0);
  for (const [part, template] of skillFiles(setup, { name, file }, withEnding(roster, '\n'), checks)) {
    const path = join(dirname(file), part);
    const [present, fresh] = [readIfPossible(draft, path) ?? '', stamped(template)];
    if (isUnedited(present) && stampOf(present) !== stampOf(fresh))
      draft.write(path, withEnding(fresh, lineEnding(present)));
  }
}

/**
 * Gives the skill the `chosen` checks, or else the repo's, and its unedited files today's templates.
 * What is not there stays out.
 */
export async function updateSkill(planning: Planning, chosen?: string[]): Promise<void> {
  const { setup, draft, notices } = planning;
  for (const skill of findOurSkills(setup)) {
    // Release 0.1.0 put the skill of a second Codex home into the folder of the default one. It keeps its old stamp
    // there, since the default home would take a skill with a new stamp for its own.
    if (!isInside(skillsFolderOf(setup.place), skill.file)) continue;
    const text = draft.read(skill.file) ?? '';
    const old = await checksIn(setup, text);
    const present = withEnding(old ? text.slice(old.start, old.end) : '', '\n');
    const fresh = old?.isChosen && !chosen ? undefined : await repoChecks(setup, undefined, chosen);
    const restsOnUnread = old && fresh && !chosen && Boolean((await surveyOf(setup))?.unreadable().length);
    const wanted = !fresh || restsOnUnread ? present : await checksParagraph(setup, fresh, chosen !== undefined);
    renewUnedited(planning, skill, text, wanted);
    if (isUnedited(text) || !old || old.mark === findChecksParagraph(wanted)?.mark) continue;
    if (old.isEdited) {
      const ours = wanted.trim().split('\n').slice(2).join(' ');
      notices.add(`In ${showPath(skill.file)} you have changed the line of checks, so yours stays. Ours: "${ours}"`);
    } else draft.write(skill.file, applySplices(text, [{ ...old, text: withEnding(wanted, lineEnding(text)) }]));
  }
}
