import { instructionChain, instructionFiles, nestedInstructionFolders } from '../codex/instructions.ts';
import { configFileOf } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { NEW_CONFIG, unsetConfigKey } from '../footprint/config-notes.ts';
import { blockBytes, DOC_BYTES_KEY, limitsOf } from '../footprint/doc-limit.ts';
import { showPath } from '../text/paths.ts';
import { setConfigKey } from './config.ts';
import type { Planning } from './plan.ts';

// Codex cuts the tail off instructions that are too long. Our text must not push out anybody's, so the limit moves by
// what our text takes. The project's limit replaces every personal one, so it starts from the higher of the two.

export const bytesUpTo = (setup: Setup, folder: string): number => instructionChain(setup, folder).at(-1)?.upTo ?? 0;

export function bytesNeeded(setup: Setup, withNested: boolean): number {
  const folders = [setup.place.here, ...(withNested ? nestedInstructionFolders(setup) : [])];
  return Math.max(...folders.map((folder) => bytesUpTo(setup, folder)));
}

/** Whether our text is read only at the top of this file, and room can be made for it there. */
export function belongsOnTop({ setup }: Planning, file: string): boolean {
  if (setup.place.scope === 'personal' || file !== instructionFiles(setup)[0]) return false;
  const { own, shared, beatenBy } = limitsOf(setup);
  return !beatenBy && own > 0 && bytesUpTo(setup, setup.place.target) > Math.min(own, shared);
}

function unset({ setup, draft }: Planning): void {
  const file = configFileOf(setup.place);
  const config = draft.read(file);
  if (config === undefined) return;
  const rest = unsetConfigKey(config, file, 'doc-bytes');
  draft.writeOrRemove(file, rest.trim() === NEW_CONFIG.trim() ? undefined : rest);
}

/** Moves the limit by as much as this plan's edits add to the instructions or take from them. */
export function fitDocLimit(planning: Planning): void {
  const { setup, draft, notices } = planning;
  const { target, scope } = setup.place;
  if (scope === 'personal') return;
  const after = { ...setup, files: draft };
  const { own, shared, unraised, beatenBy } = limitsOf(setup);
  const [had, has] = [blockBytes(setup), blockBytes(after)];
  const growth = bytesUpTo(after, target) - bytesUpTo(setup, target);
  if (growth === 0 && unraised === undefined) return;
  if (own === 0) {
    if (growth > 0)
      notices.add(`\`${DOC_BYTES_KEY}\` is 0, so Codex reads no AGENTS.md here and will not delegate by itself.`);
    return;
  }
  const needed = bytesNeeded(after, had === 0 || unraised !== undefined);
  const needsNoRoom = unraised !== undefined && (needed <= unraised || has === 0);
  if (growth < 0 && needsNoRoom) {
    unset(planning);
    return;
  }

  const limit = Math.min(own, shared);
  const fitsUnder = (bytes: number) => needed <= bytes + Math.min(growth, 0);
  const wouldLowerTheirs = growth < 0 && unraised === undefined;
  if (fitsUnder(limit) || wouldLowerTheirs) return;

  if (beatenBy) {
    const fact = `${showPath(beatenBy)} cuts the instructions at ${own} bytes, and with ours they take ${needed}.`;
    if (needed > own) notices.add(`${fact} Shorten them, or ask your administrator to raise \`${DOC_BYTES_KEY}\`.`);
    return;
  }
  const makeRoom = (bytes: number) => (fitsUnder(bytes) ? bytes : bytes + growth);
  const bytes = Math.max(makeRoom(own), makeRoom(shared));
  if (bytes === own && bytes === shared) return;
  setConfigKey(planning, 'doc-bytes', bytes);
  if (bytes > limit)
    notices.add(`\`${DOC_BYTES_KEY}\` goes from ${limit} to ${bytes}, so that our text pushes out none of yours.`);
  if (own < shared)
    notices.add('That replaces your personal limit in this project. A lower one would cut what teammates read.');

  const ownFileBytes = draft.locate(instructionFiles(after)[0] ?? '').size ?? 0;
  const bytesAbove = bytesUpTo(after, target) - ownFileBytes;
  if (has > 0 && bytesAbove + has > bytes)
    notices.add('The instructions in the folders above use up that limit, so Codex does not reach the block.');
}
