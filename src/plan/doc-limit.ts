import { DEFAULT_DOC_BYTES, docByteLimit, instructionChain, nestedInstructionFolders } from '../codex/instructions.ts';
import { configFileOf } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { integerAt } from '../disk/toml.ts';
import { readSettingNotes, unsetSetting } from '../footprint/config-notes.ts';
import { setSetting } from './config.ts';
import type { Planning } from './plan.ts';

const STEP = 16_384;

function bytesNeeded(setup: Setup, withNested: boolean): number {
  const folders = [setup.place.here, ...(withNested ? nestedInstructionFolders(setup) : [])];
  return Math.max(...folders.map((folder) => instructionChain(setup, folder).at(-1)?.upTo ?? 0));
}

/** Codex cuts the tail off instructions that are too long, and our block is at the tail. */
export function fitDocLimit(planning: Planning, { isBlockNew = false } = {}): void {
  const { setup, draft, notices } = planning;
  if (setup.place.scope === 'personal') return;
  const own = docByteLimit(setup);
  if (own === 0) {
    notices.add('`project_doc_max_bytes` is 0, so Codex reads no AGENTS.md here and will not delegate by itself.');
    return;
  }
  const after = { ...setup, files: draft };
  const file = configFileOf(planning.setup.place);
  const config = draft.read(file) ?? '';
  const raised = readSettingNotes(config).find((note) => note.setting === 'doc-bytes');
  const needed = bytesNeeded(after, isBlockNew || raised !== undefined);
  // A personal limit does nothing for teammates.
  const shared = setup.layers.map(
    ({ scope, effective }) => scope === 'project' && integerAt(effective, 'project_doc_max_bytes'),
  );
  const limit = Math.min(own, shared.findLast((value) => typeof value === 'number') ?? DEFAULT_DOC_BYTES);
  if (needed > limit) {
    const bytes = Math.max(own, Math.ceil(needed / STEP + 0.25) * STEP);
    setSetting(planning, 'doc-bytes', bytes);
    notices.add(
      `The instructions come to ${needed} bytes and Codex would cut them at ${limit}, so \`project_doc_max_bytes\` is raised to ${bytes}.`,
    );
  } else if (raised && needed <= Number(raised.was ?? DEFAULT_DOC_BYTES) && needed < bytesNeeded(setup, true)) {
    draft.write(file, unsetSetting(config, file, 'doc-bytes'));
  }
}
