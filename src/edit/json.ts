import { findNodeAtLocation, type JSONPath, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { MAX_DEPTH } from '../disk/files.ts';
import { FileProblem } from '../errors.ts';
import { indentAt, lineEnding, lineNumber } from './lines.ts';

const endOf = (node: Node): number => node.offset + node.length;

export function nestingOf(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const [mark] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]/g)) {
    if (mark === '[' || mark === '{') deepest = Math.max(deepest, ++depth);
    else if (mark === ']' || mark === '}') depth--;
  }
  return deepest;
}

function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = child.children?.[0]?.value;
    const repeated = type === 'object' && seen.has(key) ? child : repeatedKey(child);
    if (repeated) return repeated;
    seen.add(key);
  }
  return undefined;
}

/** Strict JSON, as Codex reads it, with the place of every value. */
export function parseJson(text: string, file: string): Node {
  if (text.startsWith('\uFEFF'))
    throw new FileProblem(file, 'It starts with a BOM, so Codex cannot read it.', 'Save it without one.', 1);
  if (nestingOf(text) > MAX_DEPTH)
    throw new FileProblem(file, `It is nested more than ${MAX_DEPTH} levels deep.`, 'Flatten it.');
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  const repeated = tree && repeatedKey(tree);
  if (repeated)
    throw new FileProblem(
      file,
      'This key stands twice in one object.',
      'Merge the two.',
      lineNumber(text, repeated.offset),
    );
  if (tree && errors.length === 0) return tree;
  throw new FileProblem(
    file,
    'This is not valid JSON.',
    'Mend that line by hand.',
    lineNumber(text, errors[0]?.offset ?? 0),
  );
}

function stringifyLike(text: string, value: unknown, indent: string): string {
  const step = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  return JSON.stringify(value, null, step).replaceAll('\n', lineEnding(text) + indent);
}

/** Appends to the list at `path`, and creates the objects on the way there. No other byte changes. */
export function appendJson(text: string, file: string, path: string[], item: unknown): string {
  const tree = parseJson(text, file);
  let depth = 0;
  let holder = tree;
  for (; holder.type === 'object' && depth < path.length; depth++) {
    const next = findNodeAtLocation(tree, path.slice(0, depth + 1));
    if (!next) break;
    holder = next;
  }
  const [key, ...rest] = path.slice(depth);
  if (holder.type !== (key === undefined ? 'array' : 'object')) {
    const subject = depth > 0 ? `\`${path.slice(0, depth).join('.')}\`` : 'The file';
    const reason = `${subject} must hold ${key === undefined ? 'a list' : 'an object'}.`;
    throw new FileProblem(file, reason, 'Mend it by hand.', lineNumber(text, holder.offset));
  }
  const value = key === undefined ? item : rest.reduceRight<unknown>((inner, name) => ({ [name]: inner }), [item]);
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const written = (indent: string) => label + stringifyLike(text, value, indent);

  const last = holder.children?.at(-1);
  // Flush against the bracket, which tells `removeJson` that the empty list or object was there before.
  if (!last)
    return text.slice(0, holder.offset + 1) + written(indentAt(text, holder.offset)) + text.slice(holder.offset + 1);
  const indent = indentAt(text, last.offset);
  return `${text.slice(0, endOf(last))},${lineEnding(text)}${indent}${written(indent)}${text.slice(endOf(last))}`;
}

/** Replaces the value at `path`, in the file's own indentation and line endings. */
export function replaceJson(text: string, file: string, path: JSONPath, value: unknown): string {
  const node = findNodeAtLocation(parseJson(text, file), path);
  if (!node) return text;
  return text.slice(0, node.offset) + stringifyLike(text, value, indentAt(text, node.offset)) + text.slice(endOf(node));
}

/** The inverse of `appendJson`. Gives nothing where the whole file held only this. */
export function removeJson(text: string, file: string, path: JSONPath): string | undefined {
  if (path.length === 0) return undefined;
  const value = findNodeAtLocation(parseJson(text, file), path);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  const siblings = node?.parent?.children;
  if (!node?.parent || !siblings) return text;
  const index = siblings.indexOf(node);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  if (previous) return text.slice(0, endOf(previous)) + text.slice(endOf(node));
  if (next) return text.slice(0, node.offset) + text.slice(next.offset);
  if (node.offset === node.parent.offset + 1) return text.slice(0, node.offset) + text.slice(endOf(node));
  return removeJson(text, file, path.slice(0, -1));
}
