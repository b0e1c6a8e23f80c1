export const NOTE_PREFIX = '# create-codex-agents ';

/** Our notes in a role file's leading comments, in order. Codex drops a role that has a key it does not know. */
export function readNotes(text: string): [key: string, value: string][] {
  const notes: [key: string, value: string][] = [];
  for (const [raw] of text.matchAll(/[^\n]+/g)) {
    const line = raw.trim();
    if (line && !line.startsWith('#')) break;
    const [, key, value = ''] =
      (line.startsWith(NOTE_PREFIX) && /^([a-z]+):(.*)/s.exec(line.slice(NOTE_PREFIX.length))) || [];
    if (key) notes.push([key, value.trim()]);
  }
  return notes;
}
