import { holdsBody, putRegion } from '../edit/regions.ts';
import { findBlocks, findOurSkills, type Marked, markedIn } from '../footprint/index.ts';
import { showPath } from '../text/paths.ts';
import { fitDocLimit } from './doc-limit.ts';
import { type Planning, soFar } from './plan.ts';
import { renderBlock, renderRoster } from './region-text.ts';

function refresh({ draft, consents, notices }: Planning, { file, text, region }: Marked, body: string): boolean {
  if (!region.isEdited && holdsBody(region, body)) return false;
  const edited = `The generated text at ${showPath(file)}:${region.line} has been edited by hand`;
  if (region.isEdited && !consents.allows(`${edited}. Replace it?`)) {
    notices.add(`${edited}, so it is kept. Keep its roles up to date yourself, or replace it with \`update --force\`.`);
    return false;
  }
  draft.write(file, putRegion(text, body, file));
  return true;
}

/** Brings the block and the skill's roster into line with the roles. What is not there stays out. */
export function refreshRegions(planning: Planning): void {
  const setup = soFar(planning);
  const skills = findOurSkills(setup);
  for (const { file } of skills) {
    for (const roster of markedIn(setup, file)) refresh(planning, roster, renderRoster(setup));
  }
  const refreshed = findBlocks(setup).filter((block) => refresh(planning, block, renderBlock(setup, skills)));
  if (refreshed.length > 0) fitDocLimit(planning);
}
