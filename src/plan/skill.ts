import { basename, dirname, join } from 'node:path';
import handoffTemplate from '../../templates/skill/handoff-schema.md.hbs';
import skillTemplate from '../../templates/skill/SKILL.md.hbs';
import scriptTemplate from '../../templates/skill/verify-changed-files.sh.hbs';
import { type Place, skillsFolderOf } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { MAX_SKILL_NAME, readSkills, type Skill } from '../codex/skills.ts';
import { marked } from '../edit/regions.ts';
import { BLANK_STAMP, stamped } from '../edit/stamp.ts';
import { Failure, UsageError } from '../errors.ts';
import { defaultSkillName, findOurSkills, HANDOFF_FILE, SCRIPT_FILE } from '../footprint/index.ts';
import { readProblem, unreadSkills } from '../footprint/unread.ts';
import { formattingOf } from '../repo/survey.ts';
import { quoted, shellWord } from '../text/encode.ts';
import { showPath } from '../text/paths.ts';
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
export function skillFiles(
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
