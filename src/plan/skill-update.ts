import { dirname, join } from 'node:path';
import { skillsFolderOf } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import type { Skill } from '../codex/skills.ts';
import { readIfPossible } from '../disk/files.ts';
import { applySplices, lineEnding, withEnding } from '../edit/lines.ts';
import { findRegion, marked } from '../edit/regions.ts';
import { isUnedited, stamped, stampOf, stampVersion, withStampOf } from '../edit/stamp.ts';
import { findOurSkills } from '../footprint/index.ts';
import {
  type ChecksInSkill,
  checksParagraph,
  findChecksParagraph,
  findVersion1Checks,
} from '../footprint/skill-checks.ts';
import { repoChecks, surveyOf } from '../roles/checks.ts';
import { isInside, showPath } from '../text/paths.ts';
import { mayReplace, type Planning } from './plan.ts';
import { skillFiles } from './skill.ts';

async function checksIn(setup: Setup, text: string): Promise<ChecksInSkill | undefined> {
  return findChecksParagraph(text) ?? (stampVersion(text) === 1 ? findVersion1Checks(setup, text) : undefined);
}

/** The skill's files as we would write them today, SKILL.md first. The roster in its `text` is renewed elsewhere. */
function freshFiles(setup: Setup, skill: Skill, text: string, checks: string): { path: string; fresh: string }[] {
  const region = findRegion(text, skill.file);
  const roster = region?.isEdited === false ? marked(region.body) : text.slice(region?.start ?? 0, region?.end ?? 0);
  return skillFiles(setup, skill, withEnding(roster, '\n'), checks).map(([part, template]) => ({
    path: join(dirname(skill.file), part),
    fresh: stamped(template),
  }));
}

/** The paragraph of checks that the skill should have. `present` is the one that it has. */
async function wantedChecks(setup: Setup, old: ChecksInSkill | undefined, present: string, chosen?: string[]) {
  const mustStay = old && !chosen && (old.isChosen || (await surveyOf(setup))?.unreadable().length);
  return mustStay ? present : checksParagraph(setup, await repoChecks(setup, undefined, chosen), chosen !== undefined);
}

/** An edited SKILL.md with the `wanted` checks, unless its owner has changed those too. */
function withChecks({ notices }: Planning, file: string, text: string, old: ChecksInSkill | undefined, wanted: string) {
  if (!old || old.mark === findChecksParagraph(wanted)?.mark) return text;
  if (!old.isEdited) return applySplices(text, [{ ...old, text: withEnding(wanted, lineEnding(text)) }]);

  const ours = wanted.trim().split('\n').slice(2).join(' ');
  notices.add(`In ${showPath(file)} you have changed the line of checks, so yours stays. Ours: "${ours}"`);
  return text;
}

async function updateOne(planning: Planning, skill: Skill, chosen?: string[]): Promise<void> {
  const { setup, draft } = planning;
  const text = draft.read(skill.file) ?? '';
  const old = await checksIn(setup, text);
  const present = withEnding(old ? text.slice(old.start, old.end) : '', '\n');
  const wanted = await wantedChecks(setup, old, present, chosen);
  const withOldChecks = freshFiles(setup, skill, text, present).map(({ fresh }) => stampOf(fresh));

  for (const { path, fresh } of freshFiles(setup, skill, text, wanted)) {
    const own = readIfPossible(draft, path) ?? '';
    const stamp = stampOf(own);
    if (stamp === stampOf(fresh)) continue;

    // The stamp of an edited file tells which of our texts it started from.
    const hasOldWording = stamp !== undefined && !withOldChecks.includes(stamp);
    const outdated = `${showPath(path)}, which is out of date,`;
    if (isUnedited(own) || (hasOldWording && !chosen && mayReplace(planning, outdated))) {
      draft.write(path, withEnding(fresh, lineEnding(own)));
    } else if (path === skill.file) {
      const edited = withChecks(planning, path, text, old, wanted);
      draft.write(path, hasOldWording || edited === text ? edited : withStampOf(fresh, edited));
    }
  }
}

/** Gives the skill the `chosen` checks, or else the repo's, and today's wording. What is not there stays out. */
export async function updateSkill(planning: Planning, chosen?: string[]): Promise<void> {
  const { setup } = planning;
  // Release 0.1.0 put the skill of a second Codex home into the folder of the default one. It keeps its old stamp
  // there, since the default home would take a skill with a new stamp for its own.
  const inOwnFolder = findOurSkills(setup).filter(({ file }) => isInside(skillsFolderOf(setup.place), file));
  for (const skill of inOwnFolder) await updateOne(planning, skill, chosen);
}
