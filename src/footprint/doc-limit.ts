import { DEFAULT_DOC_BYTES, docByteLimit, instructionFiles } from '../codex/instructions.ts';
import { layerOf } from '../codex/layers.ts';
import { configFileOf } from '../codex/place.ts';
import { isTarget, type Setup } from '../codex/setup.ts';
import { readIfPossible } from '../disk/files.ts';
import { integerAt } from '../disk/toml.ts';
import { removeRegion } from '../edit/regions.ts';
import { unlessProblem } from '../errors.ts';
import { CONFIG_KEYS, noteFor } from './config-notes.ts';
import { type Marked, markedIn } from './index.ts';

// Codex's limit on the bytes of instructions, whose it is, and how much of it our block takes.

export const [DOC_BYTES_KEY] = CONFIG_KEYS['doc-bytes'];

interface DocLimits {
  /** What this user's Codex reads. */
  own: number;
  /** What a teammate's reads, with no personal config. */
  shared: number;
  /** What the limit would be without us, where we have raised it. */
  unraised: number | undefined;
  /** The file whose limit beats one that we write. */
  beatenBy: string | undefined;
}

export function limitsOf(setup: Setup): DocLimits {
  const { files, place, layers } = setup;
  const inProject = layers.filter(({ scope }) => scope === 'project');
  const limitIn = (some: Setup['layers']) =>
    integerAt(layerOf(some, DOC_BYTES_KEY)?.effective ?? {}, DOC_BYTES_KEY) ?? DEFAULT_DOC_BYTES;
  const target = layers.find((layer) => isTarget(setup, layer));
  const config = target && !target.problem ? (readIfPossible(files, configFileOf(place)) ?? '') : '';
  const note = noteFor(config, 'doc-bytes');
  const isRaised = note !== undefined && target !== undefined && Number(note.value) === limitIn([target]);
  const above = inProject.filter(({ folder }) => folder.length < place.codexFolder.length);
  const winner = layerOf(layers, DOC_BYTES_KEY);
  return {
    own: docByteLimit(setup),
    shared: limitIn(inProject),
    unraised: isRaised ? Number(note.was?.replaceAll('_', '') ?? limitIn(above)) : undefined,
    beatenBy: winner?.isEnforced ? winner.file : undefined,
  };
}

export function blockInForce(setup: Setup): Marked | undefined {
  const [file] = instructionFiles(setup);
  return file === undefined ? undefined : unlessProblem(() => markedIn(setup, file)[0]);
}

/** With the blank line that sets it off. */
export function blockBytes(setup: Setup): number {
  const block = blockInForce(setup);
  return block ? Buffer.byteLength(block.text) - Buffer.byteLength(removeRegion(block.text, block.file)) : 0;
}
