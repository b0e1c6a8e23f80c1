import { type HeaderEntry, headerEntries, isReadable, PREAMBLE, readSkillHeader } from '../../codex/skill-header.ts';
import { lineEnding, withLineFeeds } from '../../edit/lines.ts';
import { quoted } from '../../text/encode.ts';

/** A comment goes to just below the header. */
function withHeaderFirst(text: string): string {
  const preamble = PREAMBLE.exec(text)?.[0] ?? '';
  const comment = preamble.trim();
  const rest = text.slice(preamble.length);
  if (!comment) return rest;
  return rest.replace(/\n---[ \t]*(?=\r?\n|$)/, (fence) => fence + lineEnding(text) + comment);
}

function mendEntry({ key, lines }: HeaderEntry): string[] {
  const spaced = lines.map((line) => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)));
  if (isReadable(spaced)) return spaced;
  const isStructured = lines.slice(1).some((line) => /^\s*- /.test(line)) || /:\s*$/.test(lines[0] ?? '');
  if (key === '#' || key === 'metadata' || isStructured) return lines;
  const written = lines.map((line) => line.trim()).join(' ');
  const value = written.slice(written.indexOf(':') + 1).trim();
  const inQuotes = /^(["'])(.*)\1$/.exec(value)?.[2];
  return [`${key}: ${quoted(inQuotes?.replaceAll('\\"', '"') ?? value)}`];
}

/** The SKILL.md as Codex would load it, or nothing where that takes a guess. */
export function repairSkillHeader(original: string): string | undefined {
  const isDropped = (text: string) => ![undefined, 'cut'].includes(readSkillHeader(text).fault?.rule);
  if (!isDropped(original)) return undefined;
  const text = withHeaderFirst(withLineFeeds(original));
  const lines = text.split(/(?<=\n)/);
  for (const entry of headerEntries(text).toReversed()) {
    if (isReadable(entry.lines)) continue;
    lines.splice(entry.start, entry.lines.length, ...mendEntry(entry).map((line) => line + lineEnding(text)));
  }
  return isDropped(lines.join('')) ? undefined : lines.join('');
}
