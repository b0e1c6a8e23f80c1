import { quietly } from './disk.ts';
import { TOML_TOKEN } from './toml.ts';

export const NOTE_PREFIX = '# create-codex-agents ';

/** Our notes in a TOML file, in order. They are comments, because Codex drops a role with a key that it does not know. */
export function readNotes(text: string): [key: string, value: string][] {
  const notes: [key: string, value: string][] = [];
  for (const [token] of text.matchAll(TOML_TOKEN)) {
    if (!token.startsWith(NOTE_PREFIX)) continue;
    const [, key, value = ''] = /^([a-z][a-z-]*):\s*(.*)/s.exec(token.slice(NOTE_PREFIX.length).trimEnd()) ?? [];
    const decoded = value.startsWith('"') ? quietly<string>(() => JSON.parse(value)) : undefined;
    if (key) notes.push([key, decoded ?? value]);
  }
  return notes;
}
