import type { Setup } from '../codex/setup.ts';
import { wordingOf } from '../edit/markdown.ts';
import { holdsBody, putRegion } from '../edit/regions.ts';
import { findBlocks, findOurSkills, findRosters, type Marked } from '../footprint/index.ts';
import { command } from '../text/command.ts';
import { showPath } from '../text/paths.ts';
import { fitDocLimit } from './doc-limit.ts';
import { needReadable, type Planning, soFar } from './plan.ts';
import { renderRegion, renderRoster, roleListsIn, rolesNamedIn, skillNamedIn, withoutSkill } from './region-text.ts';

export const freshBody = (setup: Setup, { kind, text, region }: Marked): string =>
  renderRegion(setup, kind, { above: text.slice(0, region.start), below: text.slice(region.end) }, region.body);

/** Text that equals what we would generate is no hand edit, whatever its sum says. */
export const isHandEdited = (setup: Setup, marked: Marked): boolean =>
  marked.region.isEdited && !holdsBody(marked.region, freshBody(setup, marked));

/**
 * Whether a block or roster no longer names the roles and the skill that there are. An earlier release's wording does
 * not count. Of one that was edited by hand, no more is asked than that it mentions each role.
 */
export function isOutOfDate(setup: Setup, marked: Marked): boolean {
  const { body, isEdited } = marked.region;
  const fresh = freshBody(setup, marked);
  if (isEdited) return rolesNamedIn(fresh).some(({ name }) => !body.includes(name));
  return wordingOf(roleListsIn(body)) !== wordingOf(roleListsIn(fresh)) || skillNamedIn(body) !== skillNamedIn(fresh);
}

/** An edited block stays, but not our sentence about a skill that this plan takes out. */
function dropRemovedSkill(planning: Planning, { file, text, region }: Marked): void {
  const name = skillNamedIn(region.body);
  const hasSkill = (setup: Setup) => findOurSkills(setup).some((skill) => skill.name === name);
  if (name === undefined || hasSkill(soFar(planning)) || !hasSkill(planning.setup)) return;
  const bodyEnd = region.bodyStart + region.body.length;
  planning.draft.write(file, text.slice(0, region.bodyStart) + withoutSkill(region.body) + text.slice(bodyEnd));
}

function refresh(planning: Planning, marked: Marked): void {
  const { setup, draft, consents, notices } = planning;
  const { file, text, region } = marked;
  const body = freshBody(soFar(planning), marked);
  const isCurrent = holdsBody(region, body);
  if (isCurrent && !region.isEdited) return;
  const edited = `The generated text at ${showPath(file)}:${region.line} has been edited by hand`;
  if (isCurrent || !isHandEdited(setup, marked) || consents.allows(`${edited}. Replace it?`)) {
    draft.write(file, putRegion(text, body, file));
    return;
  }
  dropRemovedSkill(planning, marked);
  const remedy = `Keep its roles up to date yourself, or replace it with ${command('update --force')}.`;
  notices.add(`${edited}, so it is kept. ${remedy}`);
}

/** Brings the block and the skill's roster into line with the roles. What is not there stays out. */
export function refreshRegions(planning: Planning, { skill = true, agentsMd = true } = {}): void {
  const setup = soFar(planning);
  const regions = [...(skill ? findRosters(setup) : []), ...(agentsMd ? findBlocks(setup) : [])];
  for (const marked of regions) refresh(planning, marked);
  fitDocLimit(planning);

  if (renderRoster(setup) === renderRoster(planning.setup)) return;
  if (skill) needReadable(planning, 'skill');
  if (agentsMd) needReadable(planning, 'agents-md');
}
