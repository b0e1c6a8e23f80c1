import { DEFAULT_DOC_BYTES, docByteLimit } from '../codex/instructions.ts';
import type { Setup } from '../codex/setup.ts';
import { moveRegionToTop } from '../edit/regions.ts';
import { blockBytes, blockInForce, DOC_BYTES_KEY, limitsOf } from '../footprint/doc-limit.ts';
import { setConfigKey } from './config.ts';
import { bytesNeeded, bytesUpTo } from './doc-limit.ts';
import { type Planning, soFar } from './plan.ts';

const STEP = 16_384;

/** Whether the limit on instructions is one that somebody set, rather than Codex's default with room for our text. */
function hasChosenDocLimit(setup: Setup): boolean {
  const { unraised } = limitsOf(setup);
  const setters = setup.layers.filter(({ effective }) => DOC_BYTES_KEY in effective);
  return unraised === undefined ? setters.length > 0 : unraised !== DEFAULT_DOC_BYTES || setters.length > 1;
}

/** Moves a block that the user's text has pushed past the limit to the top of its file. */
function raiseBlock(planning: Planning, setup: Setup): void {
  const block = blockInForce(setup);
  const { own, shared, unraised, beatenBy } = limitsOf(setup);
  if (!block) return;
  const { file, text, region } = block;
  if (bytesUpTo(setup, setup.place.target) - Buffer.byteLength(text.slice(region.end)) <= own) return;
  planning.draft.write(file, moveRegionToTop(text, file));
  if (unraised === undefined && !beatenBy && own >= shared)
    setConfigKey(planning, 'doc-bytes', own + blockBytes(setup));
}

/** For `doctor --fix`: makes room for all the instructions, or under a chosen limit for the block alone. */
export function mendCutInstructions(planning: Planning): void {
  const setup = soFar(planning);
  const needed = bytesNeeded(setup, false);
  if (setup.place.scope === 'personal' || docByteLimit(setup) === 0 || needed <= docByteLimit(setup)) return;
  if (hasChosenDocLimit(setup)) raiseBlock(planning, setup);
  else {
    const bytes = Math.ceil(needed / STEP + 0.25) * STEP;
    setConfigKey(planning, 'doc-bytes', bytes);
    planning.notices.add(`\`${DOC_BYTES_KEY}\` is raised to ${bytes}, so that Codex reads all the instructions.`);
  }
}
