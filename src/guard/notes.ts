import { quietly } from './disk.ts';
import { TOML_TOKEN } from './toml.ts';

export const NOTE_PREFIX = '# create-codex-agents ';

/**
 * Our notes in a TOML file, in order. They are comments, since Codex drops a role with a key that it does not know.
 * `asMeant` reads a value that is no JSON string.
 */
export function readNotes(text: string, asMeant = (value: string, _key: string) => value) {
  const notes: [key: string, value: string][] = [];
  for (const [token] of text.matchAll(TOML_TOKEN)) {
    if (!token.startsWith(NOTE_PREFIX)) continue;
    const [, key, value = ''] = /^([a-z][a-z-]*):\s*(.*)/s.exec(token.slice(NOTE_PREFIX.length).trimEnd()) ?? [];
    const decoded = value.startsWith('"') ? quietly<string>(() => JSON.parse(value)) : undefined;
    if (key) notes.push([key, decoded ?? asMeant(value, key)]);
  }
  return notes;
}

/** A note's value as it stands, and as whoever wrote it by hand may have meant it: less a comment, and less quotes. */
export function meaningsOf(value: string): string[] {
  const bare = value.replace(/\s+#.*/, '').replace(/^(["'`])(.+)\1$/, '$2');
  return [...new Set([value, bare])];
}
