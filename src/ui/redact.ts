import { isGuardText } from '../codex/hooks.ts';
import { ROLE_TABLE_KEYS } from '../codex/roles.ts';
import { type Change, textOf } from '../disk/draft.ts';
import { type KeyPath, parseToml } from '../disk/toml.ts';
import { applySplices, type Splice } from '../edit/lines.ts';
import { hasMarker } from '../edit/regions.ts';
import { outlineToml, type Pair } from '../edit/toml-outline.ts';
import { attempt, FileProblem, quietly } from '../errors.ts';
import { isOurComment } from '../footprint/config-notes.ts';
import { NOTE_PREFIX } from '../guard/notes.ts';

// Configs hold tokens, in values and in comments. These keep every line where it is, so a diff can print them instead.

const HIDDEN = '…';
const SHOWN = /^(?:name|model|model_reasoning_effort|project_doc_max_bytes)$/;
const SHOWN_IN_AGENTS =
  /^(?:enabled|max_\w*threads\w*|max_depth|default_subagent_(?:model|reasoning_effort)|interrupt_message|job_max_runtime_seconds|model|model_reasoning_effort)$/;
const SHOWN_IN_ROLE =
  /^(?:description|\w*instructions|\w*prompt|nickname_candidates|model_(?:verbosity|reasoning_summary)|\w*effort|personality|sandbox_mode)$/;

function isShown([first, second, third]: KeyPath, isRole: boolean): boolean {
  if (isRole && SHOWN_IN_ROLE.test(String(first))) return second === undefined || (second === 'text' && !third);
  if (first !== 'agents') return second === undefined && SHOWN.test(String(first));
  return third === undefined
    ? SHOWN_IN_AGENTS.test(String(second))
    : ROLE_TABLE_KEYS.includes(String(third)) || SHOWN.test(String(third));
}

const hide = (text: string): string => text.replace(/[^\r\n]+/g, HIDDEN);

/** A commented-out key keeps its name, so that the diff of a repair still shows what went where. */
function hideComment(comment: string): string {
  if (isOurComment(comment) || comment.startsWith(NOTE_PREFIX) || /^#\s*(?:\[\[?[\w.-]{1,40}\]\]?)?\s*$/.test(comment))
    return comment;
  return `${/^#\s*[a-z_.$"-]{1,40} = /.exec(comment)?.[0] ?? '# '}${HIDDEN}`;
}

function redactToml(text: string, isRole: boolean): string {
  if (attempt(() => parseToml(text, '')) instanceof FileProblem) return hide(text);
  const { root, headers, comments } = outlineToml(text);
  const hidden = (pair: Pair): Splice[] => {
    if (pair.members) return pair.members.flatMap(hidden);
    const [start, end] = pair.value;
    return isShown(pair.path, isRole) ? [] : [{ start, end, text: hide(text.slice(start, end)) }];
  };
  const values = [...root, ...headers.flatMap(({ members }) => members)].flatMap(hidden);
  let next = 0;
  const outsideValues = comments.filter(([start]) => {
    while ((values[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    return start < (values[next]?.start ?? Number.POSITIVE_INFINITY);
  });
  const notes = outsideValues.map(([start, end]) => ({ start, end, text: hideComment(text.slice(start, end)) }));
  return applySplices(text, [...values, ...notes]);
}

/** A hook's command line can hold a token too. */
function redactJson(text: string): string {
  const tokens = /("(?:matcher|type|timeout)"\s*:\s*)?("[^"\\\n]*(?:\\.[^"\\\n]*)*"|-?\d[\d.e+-]*)(\s*:)?/gi;
  return text.replace(tokens, (whole, shownKey, value, colon) =>
    shownKey || colon || isGuardText(quietly(() => JSON.parse(value))) ? whole : `"${HIDDEN}"`,
  );
}

/** Gives the function that hides this file's secrets. Either of its names, the one given and the real one, can tell what it is. */
export function redactorFor({ via, path, before, after }: Change): (text: string) => string {
  const names = [via, path];
  const named = (pattern: RegExp) => names.some((name) => pattern.test(name));
  if (named(/\.json$/)) return redactJson;
  const holdsOurBlock = [before, after].some((state) => hasMarker(textOf(state) ?? ''));
  if (!named(/\.toml$/) && (named(/\.(?:md|sh|cjs)$/i) || holdsOurBlock)) return (text) => text;
  return (text) => redactToml(text, !named(/config\.toml$/));
}
