import { basename, dirname, join } from 'node:path';
import handoffTemplate from '../../templates/skill/handoff-schema.md.hbs';
import skillTemplate from '../../templates/skill/SKILL.md.hbs';
import scriptTemplate from '../../templates/skill/verify-changed-files.sh.hbs';
import { type Place, skillsFolderOf, usesDefaultHome } from '../codex/place.ts';
import { MAX_SKILL_NAME, readSkills } from '../codex/skills.ts';
import { marked } from '../edit/regions.ts';
import { BLANK_STAMP, stamped } from '../edit/stamp.ts';
import { Failure, UsageError } from '../errors.ts';
import { findOurSkills } from '../footprint/index.ts';
import type { Checks } from '../roles/checks.ts';
import { quoted } from '../text/encode.ts';
import { showPath } from '../text/paths.ts';
import { type Planning, soFar } from './plan.ts';
import { renderRoster } from './region-text.ts';

/** They differ because Codex injects neither of two skills that share a name. */
function defaultName(place: Place): string {
  if (place.scope === 'project') return 'feature-delivery';
  return usesDefaultHome(place) ? 'personal-feature-delivery' : 'home-feature-delivery';
}

export const HANDOFF_FILE = join('references', 'handoff-schema.md');
export const SCRIPT_FILE = join('scripts', 'verify-changed-files.sh');

function chooseName({ setup, notices }: Planning, asked: string | undefined): string {
  const { files, place } = setup;
  const skills = readSkills(files, place);
  const holderOf = (name: string) => {
    const own = join(skillsFolderOf(place), name, 'SKILL.md');
    return (
      skills.find((skill) => skill.name === name)?.file ?? (files.locate(own).type === 'missing' ? undefined : own)
    );
  };
  const wanted = asked ?? defaultName(place);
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

/** Writes whichever of the skill's files are missing. */
export function planSkill(planning: Planning, asked: string | undefined, checks: Checks): void {
  const { setup, draft, notices } = planning;
  if (asked !== undefined && !(/^[a-z\d]+(?:-[a-z\d]+)*$/.test(asked) && asked.length <= MAX_SKILL_NAME)) {
    throw new UsageError(`"${asked}" cannot be a skill's name. Use up to 64 lower-case letters, digits and hyphens.`);
  }
  const existing = findOurSkills(setup)[0];
  if (existing && asked !== undefined && existing.name !== asked) {
    notices.add(
      `The skill exists already as ${existing.name}, and keeps that name. Delete its folder first to get a new one.`,
    );
  }
  const folder = existing ? dirname(existing.file) : join(skillsFolderOf(setup.place), chooseName(planning, asked));
  const name = basename(folder);
  const stamp = BLANK_STAMP;
  const texts = {
    // Unquoted, a name such as 123 or no would not be text in YAML.
    'SKILL.md': () =>
      skillTemplate({
        ...checks,
        stamp,
        name: /^[a-z].*-/.test(name) ? name : quoted(name),
        roster: marked(renderRoster(soFar(planning))),
      }),
    [HANDOFF_FILE]: () => handoffTemplate({ stamp }),
    [SCRIPT_FILE]: () => scriptTemplate({}).replace('\n', `\n# ${stamp}\n`),
  };
  for (const [file, render] of Object.entries(texts)) {
    const path = join(folder, file);
    if (draft.locate(path).type === 'missing')
      draft.write(path, stamped(render()), { executable: file === SCRIPT_FILE });
  }
}
