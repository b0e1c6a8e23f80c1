import { CORE_SCHEMA, eventsToAst, type MappingNode, type Node, parseEvents, YAMLException } from 'js-yaml';
import { withLineFeeds } from '../edit/lines.ts';
import { oneLine } from '../text/words.ts';
import { trimmed } from './role-file.ts';
import { MAX_SKILL_NAME, type SkillFault } from './skills.ts';

/** One top-level key of a header, with the lines that its value runs on to. */
export interface HeaderEntry {
  key: string;
  /** Counted from 0, in the whole file. */
  start: number;
  lines: string[];
}

/** What may stand before a header that its author took to be first. */
export const PREAMBLE = /^(?:\s|<!--(?:(?!-->)[\s\S])*-->|#.*\n)+?(?=---[ \t]*\r?\n[\w-]+:)/;
const MOST_UNINDENTED_LINES = 200;

const isFence = (line: string | undefined): boolean => trimmed(line) === '---';

function isDefined(node: Node | null, anchors: Set<string>): boolean {
  if (node?.kind === 'alias') return anchors.has(node.anchor);
  if (node?.anchor) anchors.add(node.anchor);
  if (node?.kind === 'sequence') return node.items.every((item) => isDefined(item, anchors));
  return node?.kind !== 'mapping' || node.items.every(({ value }) => isDefined(value, anchors));
}

/** Null for an empty text, and nothing for one that is not YAML. */
function parseYaml(lines: string[], retries = MOST_UNINDENTED_LINES): Node | null | undefined {
  const source = lines.join('\n');
  if (/^\t+$/m.test(source)) return undefined;
  try {
    const [document, second] = eventsToAst(parseEvents(source, {}), { source, schema: CORE_SCHEMA });
    const node = document?.contents ?? null;
    return !second && isDefined(node, new Set()) ? node : undefined;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // Codex's parser lets a value in quotes or brackets go on in an unindented line.
    if (error.reason !== 'deficient indentation' || retries === 0) return undefined;
    return parseYaml(lines.with(error.mark?.line ?? 0, ` ${lines[error.mark?.line ?? 0]}`), retries - 1);
  }
}

/** Codex's second try at a header: prose that holds a colon, or that starts like YAML and is none, goes in quotes. */
function withProseQuoted(lines: string[]): string[] {
  let blockIndent = Number.POSITIVE_INFINITY;
  return lines.map((line) => {
    const indent = line.search(/[^ ]|$/);
    if (line.trim() === '' || indent > blockIndent) return line;
    const [, label, value = ''] = /^( *[^:\s][^:]*:\s+)(?!#)(.*?)(?:\s+#.*|\s*)$/.exec(line) ?? [];
    blockIndent = /^[|>]/.test(value) ? indent : Number.POSITIVE_INFINITY;
    const isProse = /^[^|>'"].*:\s|^:\s/.test(value) || (/^[[{@`]/.test(value) && parseYaml([value]) === undefined);
    return isProse ? `${label}'${value.replaceAll("'", "''")}'` : line;
  });
}

const isNull = (node: Node): boolean => node.kind === 'scalar' && node.tag.endsWith(':null');

const valuesOf = ({ items }: MappingNode, name: string): Node[] =>
  items.flatMap(({ key, value }) => (key.kind === 'scalar' && key.value === name ? value : []));

const hasPlainKeys = ({ items }: MappingNode): boolean => items.every(({ key }) => key.kind === 'scalar');

const isText = (nodes: Node[]): boolean =>
  nodes.length < 2 && nodes.every(({ kind }) => kind === 'scalar' || kind === 'alias');

function isMetadata(node: Node): boolean {
  if (node.kind === 'mapping') return hasPlainKeys(node) && isText(valuesOf(node, 'short-description'));
  return node.kind === 'scalar' && isNull(node) && node.value === '';
}

function readFields(lines: string[]): { name?: string; description?: string } | undefined {
  const header = parseYaml(lines);
  if (header === null) return {};
  if (header?.kind !== 'mapping' || !hasPlainKeys(header)) return undefined;
  const [names, descriptions, metadata] = [
    valuesOf(header, 'name'),
    valuesOf(header, 'description'),
    valuesOf(header, 'metadata'),
  ];
  if (!isText(names) || !isText(descriptions) || metadata.length > 1 || !metadata.every(isMetadata)) return undefined;
  const textOf = ([node]: Node[]) => (node?.kind === 'scalar' && !isNull(node) ? oneLine(node.value) : undefined);
  return { name: textOf(names), description: textOf(descriptions) };
}

const readLeniently = (lines: string[]) => readFields(lines) ?? readFields(withProseQuoted(lines));

/** Whether Codex could read a header that held these lines alone. */
export const isReadable = (lines: string[]): boolean => readLeniently(lines) !== undefined;

/** The lines between the two `---`, or nothing where the file does not start with a header. */
function headerLines(text: string): string[] | undefined {
  const lines = text.split(/\r?\n/);
  const end = lines.findIndex((line, index) => index > 0 && isFence(line));
  return isFence(lines[0]) && end > 0 ? lines.slice(1, end) : undefined;
}

export function headerEntries(text: string): HeaderEntry[] {
  const entries: HeaderEntry[] = [];
  for (const [index, line] of (headerLines(text) ?? []).entries()) {
    const key = /^([\w-]+) *:(?!\/\/)|^#/.exec(line);
    if (key) entries.push({ key: key[1] ?? '#', start: index + 1, lines: [line] });
    else entries.at(-1)?.lines.push(line);
  }
  return entries;
}

const broken = (reason: string, remedy: string, start = 0): SkillFault => ({
  rule: 'header',
  reason,
  remedy,
  line: start + 1,
});

function whyUnreadable(entries: HeaderEntry[]): SkillFault {
  const entry = entries.find(({ lines }) => !isReadable(lines));
  if (entry?.lines.some((line) => line.startsWith('\t')))
    return broken('Its header is indented with a tab.', 'Use spaces.', entry.start);
  if (entry?.key === 'metadata')
    return broken(
      'Its `metadata` is not a valid YAML mapping.',
      'Write it as indented `key: value` lines.',
      entry.start,
    );
  if (entry) {
    const remedy = 'Put the whole value in double quotes, and write a quote or backslash inside it as \\" or \\\\.';
    return broken(`Its \`${entry.key}\` is not valid YAML text.`, remedy, entry.start);
  }
  const second = (key: string) => entries.filter((own) => own.key === key)[1];
  const twice = second('name') ?? second('description') ?? second('metadata');
  if (twice) return broken(`Its header has \`${twice.key}\` twice.`, 'Keep one.', twice.start);
  return broken('Its header is not valid YAML.', 'Write it as `key: value` lines.');
}

/** Reads the header of a SKILL.md as Codex does. */
export function readSkillHeader(text: string): { name?: string; fault?: SkillFault } {
  const lines = headerLines(text);
  if (!lines && PREAMBLE.test(text)) {
    const reason = 'A BOM, a blank line or a comment comes before its `---` header.';
    return { fault: { rule: 'preamble', reason, remedy: 'Put the header on line 1.', line: 1 } };
  }
  if (withLineFeeds(text) !== text)
    return { fault: broken('Its lines end in a lone carriage return.', 'Save it with LF or CRLF.') };
  if (!lines) {
    const remedy = 'Start the file with `---`, a `name:` line, a `description:` line, and `---` again.';
    return { fault: broken('It has no header between two `---` lines.', remedy) };
  }
  const entries = headerEntries(text);
  const fields = readLeniently(lines);
  if (!fields) return { fault: whyUnreadable(entries) };
  const { name, description } = fields;
  if ([...(name ?? '')].length > MAX_SKILL_NAME)
    return { fault: broken(`Its name is over ${MAX_SKILL_NAME} characters long.`, 'Shorten it.') };
  const cut = entries.find((entry) => /^description: +(?:[^\s"'|>].*\s)?#/.test(entry.lines[0] ?? ''));
  if (!cut) return description ? { name } : { fault: broken('Its header has no `description`.', 'Add one.') };
  const fault = broken('An unquoted ` #` cuts its `description` short.', 'Put the value in quotes.', cut.start);
  return { name, fault: description ? { ...fault, rule: 'cut' } : fault };
}
