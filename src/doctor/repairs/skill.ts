import { isReadable, PREAMBLE, readSkillHeader } from '../../codex/skill-header.ts';
import { lineEnding } from '../../edit/lines.ts';
import { quoted } from '../../text/encode.ts';
import { withLineFeeds } from '../../text/fences.ts';
import { bareText, entriesOf, frontMatterOf, type HeaderEntry } from '../../text/front-matter.ts';
import { oneLine } from '../../text/words.ts';

/** A comment goes to just below the header. */
function withHeaderFirst(text: string): string {
  const preamble = PREAMBLE.exec(text)?.[0] ?? '';
  const rest = text.slice(preamble.length);
  const end = frontMatterOf(rest)?.end ?? 0;
  const comment = preamble.trim() && preamble.trim() + lineEnding(text);
  return rest.slice(0, end) + comment + rest.slice(end);
}

function mendEntry({ key, lines, text }: HeaderEntry): string[] {
  const spaced = lines.map((line) => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)));
  if (isReadable(spaced)) return spaced;

  const isStructured = key === 'metadata' || /^\s*- /m.test(text) || /:\s*$/.test(lines[0] ?? '');
  return key === undefined || isStructured ? lines : [`${key}: ${quoted(bareText(oneLine(text)))}`];
}

/** The SKILL.md as Codex would load it, or nothing where that takes a guess. */
export function repairSkillHeader(original: string): string | undefined {
  const isDropped = (text: string) => ![undefined, 'cut'].includes(readSkillHeader(text).fault?.rule);
  const text = withHeaderFirst(withLineFeeds(original));
  const header = frontMatterOf(text);
  if (!header || !isDropped(original)) return undefined;

  const lines = text.split(/(?<=\n)/);
  const broken = entriesOf(header).filter((entry) => !isReadable(entry.lines));
  for (const entry of broken.toReversed())
    lines.splice(entry.line - 1, entry.lines.length, ...mendEntry(entry).map((line) => line + lineEnding(text)));
  return isDropped(lines.join('')) ? undefined : lines.join('');
}
