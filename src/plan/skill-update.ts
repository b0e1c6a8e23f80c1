import { dirname, join } from 'node:path';
import { skillsFolderOf } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import type { Skill } from '../codex/skills.ts';
import { readIfPossible } from '../disk/files.ts';
import { applySplices, lineEnding, withEnding } from '../edit/lines.ts';
import { findRegion, marked } from '../edit/regions.ts';
import { isUnedited, stamped, stampOf, stampVersion } from '../edit/stamp.ts';
import { findOurSkills } from '../footprint/index.ts';
import {
  type ChecksInSkill,
  checksParagraph,
  findChecksParagraph,
  findVersion1Checks,
} from '../footprint/skill-checks.ts';
import { repoChecks, surveyOf } from '../roles/checks.ts';
import { isInside, showPath } from '../text/paths.ts';
import type { Planning } from './plan.ts';
import { skillFiles } from './skill.ts';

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
