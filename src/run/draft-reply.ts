import { Failure } from '../errors.ts';
import { printable } from '../text/encode.ts';
import { oneLine } from '../text/words.ts';

export interface Drafted {
  description: string;
  instructions: string;
}

/** About twice what the prompt asks for, since models count badly. */
const LONGEST: Record<keyof Drafted, number> = { description: 800, instructions: 4000 };

export const DRAFT_SCHEMA = {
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
  return lines
    .map((line, index) =>
      index > 0 && /^\s/.test(line) ? line : `- ${line.trim().replace(/^(?:[-*•]|\d+[.)]) +/, '')}`,
    )
    .join('\n');
}

export function readDraft(reply: string): Drafted {
  const parsed = parseReply(reply);
  return { description: oneLine(field(parsed, 'description')), instructions: asBullets(field(parsed, 'instructions')) };
}
