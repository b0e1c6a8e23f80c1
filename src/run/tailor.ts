// `--draft`: Codex reads the repo, and tailors a role's text to it.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import draftTemplate from '../../templates/draft.hbs';
import type { Codex } from '../codex/catalog.ts';
import { untilStopped, withScratchFolder } from '../codex/process.ts';
import type { Setup } from '../codex/setup.ts';
import { Failure } from '../errors.ts';
import type { RoleValue } from '../roles/answers.ts';
import { printable } from '../text/encode.ts';
import { oneLine } from '../text/words.ts';
import { confine } from './confinement.ts';
import { refuseNesting, requireInstall, requireNoParentSandbox } from './preflight.ts';
import { runTurn } from './turn.ts';

export interface Drafted {
  description: string;
  instructions: string;
}

/** About twice what the prompt asks for, since models count badly. */
const LONGEST: Record<keyof Drafted, number> = { description: 800, instructions: 4000 };

const DRAFT_SCHEMA = {
  type: 'object',
  properties: { description: { type: 'string' }, instructions: { type: 'string' } },
  required: ['description', 'instructions'],
  additionalProperties: false,
};

/** Not every provider holds its model to the schema, so a code fence or a sentence may surround the object. */
function parseReply(reply: string): Record<string, unknown> {
  try {
    return JSON.parse(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1));
  } catch {
    throw new Failure('Codex did not answer with the JSON that was asked for.');
  }
}

function field(reply: Record<string, unknown>, key: keyof Drafted): string {
  const value = reply[key];
  const text = typeof value === 'string' ? value.replaceAll('\r\n', '\n').trim() : '';
  if (!text) throw new Failure(`The draft has no ${key}.`);
  if (text.length > LONGEST[key]) throw new Failure(`The draft has over ${LONGEST[key]} characters of ${key}.`);
  // Tag characters are text that a model reads and that the user, who approves the draft, cannot see.
  if (printable(text) !== text || /[\p{Surrogate}\u{e0000}-\u{e007f}]/u.test(text)) {
    throw new Failure(`The draft has control characters in its ${key}.`);
  }
  return text;
}

/** The frame has the heading already, and goes on with bullets of its own. */
function asBullets(text: string): string {
  const lines = text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter((line) => line && !/^[#* ]*How to work[:*]*$/i.test(line));
  if (lines.length === 0) throw new Failure('The draft has no instructions.');
  const bullet = (line: string) => `- ${line.trim().replace(/^(?:[-*•]|\d+[.)]) +/, '')}`;
  return lines.map((line, index) => (index > 0 && /^\s/.test(line) ? line : bullet(line))).join('\n');
}

export function readDraft(reply: string): Drafted {
  const parsed = parseReply(reply);
  return { description: oneLine(field(parsed, 'description')), instructions: asBullets(field(parsed, 'instructions')) };
}

const TIME_LIMIT = { seconds: 300, message: 'Codex did not finish the draft within 5 minutes.' };

/**
 * Has the user's Codex, on its default model, read the repo and write a role's description and its "How to work"
 * bullets. `progress` gets single lines that are safe to print. Throws a `Failure`, or `Cancelled` on Ctrl-C.
 */
export async function draftRole(
  setup: Setup,
  codex: Codex,
  spec: RoleValue,
  progress: (line: string) => void,
): Promise<Drafted> {
  const { place } = setup;
  refuseNesting();
  requireNoParentSandbox(place);
  const install = requireInstall(codex);
  const isPersonal = place.scope === 'personal';
  const prompt = draftTemplate({ ...spec, [spec.kind]: true, focuses: spec.focuses.join(', '), isPersonal });
  // The role's paths are read from the folder that it is written for.
  const atTarget = isPersonal ? setup : { ...setup, place: { ...place, here: place.target } };

  async function draftIn(folder: string, signal: AbortSignal) {
    const schema = join(folder, 'draft.schema.json');
    writeFileSync(schema, JSON.stringify(DRAFT_SCHEMA));
    return runTurn(atTarget, {
      confinement: await confine(atTarget, { install, version: codex.version, sandbox: 'read-only', signal }),
      args: ['--ephemeral', '--output-schema', schema],
      prompt,
      modelAdvice: 'Choose another default model in Codex.',
      signal,
      // Under a schema, the model's remarks on the way are JSON too.
      progress: (line) => line.startsWith('{') || progress(printable(line)),
    });
  }

  const { report } = await untilStopped(TIME_LIMIT, (signal) => withScratchFolder((folder) => draftIn(folder, signal)));
  return readDraft(report);
}
