import { CORE_SCHEMA, eventsToAst, type MappingNode, type Node, parseEvents, YAMLException } from 'js-yaml';
import { withLineFeeds } from '../text/fences.ts';
import { entriesOf, frontMatterOf, type HeaderEntry } from '../text/front-matter.ts';
import { oneLine } from '../text/words.ts';
import { MAX_SKILL_NAME, type SkillFault } from './skills.ts';

/** What may stand before a header that its author took to be first. */
const PREAMBLE = /^(?:\s|<!--(?:(?!-->)[\s\S])*-->|#.*\n)+?(?=---[ \t]*\r?\n[\w-]+:)/;
const INDENT_OF_FENCE = /^[ \t]+(?=---[ \t]*$)/gm;
const CUT_BY_COMMENT = /^(?:[^\s"'|>].*[ \t])?#/;
const MOST_UNINDENTED_LINES = 200;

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

    const hasColon = /^[^|>'"].*:\s|^:\s/.test(value);
    const onlyStartsLikeYaml = /^[[{@`]/.test(value) && parseYaml([value]) === undefined;
    return hasColon || onlyStartsLikeYaml ? `${label}'${value.replaceAll("'", "''")}'` : line;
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
const isReadable = (lines: string[]): boolean => readLeniently(lines) !== undefined;

const broken = (reason: string, remedy: string, line = 1): SkillFault => ({ rule: 'header', reason, remedy, line });

function whyUnreadable(entries: HeaderEntry[]): SkillFault {
  const { key, line, lines = [] } = entries.find((entry) => !isReadable(entry.lines)) ?? {};
  if (lines.some((own) => own.startsWith('\t'))) return broken('Its header has a tab.', 'Indent with spaces.', line);
  if (key === undefined || key === 'metadata')
    return broken('Codex cannot read its header.', 'Write it as `key: value` lines, each key once.', line);

  const remedy = 'Put the whole value in double quotes, and write a quote or backslash inside it as \\" or \\\\.';
  return broken(`Its \`${key}\` is not valid YAML text.`, remedy, line);
}

/** Reads the header of a SKILL.md as Codex does. */
export function readSkillHeader(text: string): { name?: string; fault?: SkillFault } {
  // Codex takes an indented `---` too, and no BOM.
  const header = text.startsWith('\uFEFF') ? undefined : frontMatterOf(text.replace(INDENT_OF_FENCE, ''));
  if (!header && PREAMBLE.test(text))
    return { fault: broken('A BOM, a blank line or a comment comes first.', 'Put the `---` header on line 1.') };
  if (withLineFeeds(text) !== text)
    return { fault: broken('Its lines end in a lone carriage return.', 'Save it with LF or CRLF.') };
  if (!header) {
    const remedy = 'Start the file with `---`, a `name:` line, a `description:` line, and `---` again.';
    return { fault: broken('It has no header between two `---` lines.', remedy) };
  }

  const entries = entriesOf(header);
  const fields = readLeniently(header.lines);
  if (!fields) return { fault: whyUnreadable(entries) };

  const { name, description } = fields;
  if ([...(name ?? '')].length > MAX_SKILL_NAME)
    return { fault: broken(`Its name is over ${MAX_SKILL_NAME} characters long.`, 'Shorten it.') };

  const cut = entries.find((entry) => entry.key === 'description' && CUT_BY_COMMENT.test(entry.text));
  if (!cut) return description ? { name } : { fault: broken('Its header has no `description`.', 'Add one.') };

  const fault = broken('An unquoted ` #` cuts its `description` short.', 'Put the value in quotes.', cut.line);
  return { name, fault: description ? { ...fault, rule: 'cut' } : fault };
}
