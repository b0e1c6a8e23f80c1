import { isGuardText } from '../codex/hooks.ts';
import { EFFORT_KEY, MODEL_KEY } from '../codex/keys.ts';
import { ROLE_TABLE_KEYS } from '../codex/roles.ts';
import { type Change, textOf } from '../disk/draft.ts';
import { isToml, type KeyPath } from '../disk/toml.ts';
import { applySplices, type Splice } from '../edit/lines.ts';
import { hasMarker } from '../edit/regions.ts';
import { outlineToml, type Pair } from '../edit/toml-outline.ts';
import { quietly } from '../errors.ts';
import { CONFIG_KEYS, isOurComment } from '../footprint/config-notes.ts';
import { readNotes } from '../guard/notes.ts';
import { SETTING_KEYS, SETTINGS, SWITCH_KEYS, TEXT_KEYS } from '../roles/settings.ts';
import { isLicenceLine } from '../text/licence.ts';

// Configs hold tokens, in values and in comments. These keep every line where it is, so a diff can print them instead.
// All that `--from` takes is shown, so that nothing enters a repo unseen.

const HIDDEN = '…';
const SHOWN: unknown[] = ['name', MODEL_KEY, EFFORT_KEY, ...CONFIG_KEYS['doc-bytes']];
const SHOWN_IN_AGENTS = /^(?:enabled|interrupt_message|default_subagent_\w+|(?:job_)?max_\w+)$/;
/** Other tools' names for a role's keys, which a repair moves or comments out. */
const MISNAMED_IN_ROLE = /^(?:\w*instructions|\w*prompt|\w*effort|sandbox_mode)$/;
const HIDDEN_SKILL = /^skills\.config\.\d+\.(?:name|path|enabled)$/;
const isShownInRole = (key: string): boolean =>
  [...TEXT_KEYS, ...SETTING_KEYS].includes(key) || MISNAMED_IN_ROLE.test(key);

function isShown(path: KeyPath, isRole: boolean): boolean {
  const [first, second, third] = path;
  if (isRole && isShownInRole(String(first))) return second === undefined || (second === 'text' && !third);
  if (isRole && (SWITCH_KEYS.includes(path.join('.')) || HIDDEN_SKILL.test(path.join('.')))) return true;
  if (first !== 'agents') return second === undefined && SHOWN.includes(first);
  return third === undefined
    ? SHOWN_IN_AGENTS.test(String(second)) || SHOWN.includes(second)
    : ROLE_TABLE_KEYS.includes(String(third)) || SHOWN.includes(third);
}

/** The start of a variable, an option or a header that is named like a secret, and of the password in a URL. */
const NAMED_SECRET = /(?:token|secret|passw(?:or)?d|key)\w{0,20}(?:=|: )|bearer /;
const URL_USER = /:\/\/[^\s:/@]{1,64}:(?=[^\s@]+@)/;
const CREDENTIAL = new RegExp(`(${NAMED_SECRET.source}|${URL_USER.source})(?:"[^"]*"|'[^']*'|[^\\s@]+)`, 'gi');
const NOTES_WITH_COMMANDS: string[] = [SETTINGS.allow.home.note, SETTINGS.checks.home.note];

const hide = (text: string): string => text.replace(/[^\r\n]+/g, HIDDEN);

/** A commented-out key keeps its name, so that the diff of a repair still shows what went where. */
function hideComment(comment: string, isRole: boolean): string {
  const [noteKey] = readNotes(comment)[0] ?? [];
  if (noteKey) return NOTES_WITH_COMMANDS.includes(noteKey) ? comment.replace(CREDENTIAL, `$1${HIDDEN}`) : comment;

  const isBlankOrHeader = /^#\s*(?:\[\[?[\w.-]{1,40}\]\]?)?\s*$/.test(comment);
  if (isBlankOrHeader || isOurComment(comment) || (isRole && isLicenceLine(comment))) return comment;
  return `${/^#\s*[a-z_.$"-]{1,40} = /.exec(comment)?.[0] ?? '# '}${HIDDEN}`;
}

function redactToml(text: string, isRole: boolean): string {
  if (!isToml(text)) return hide(text);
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
  const notes = outsideValues.map(([start, end]) => ({
    start,
    end,
    text: hideComment(text.slice(start, end), isRole),
  }));
  return applySplices(text, [...values, ...notes]);
}

const JSON_STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/.source;
const SHOWN_IN_JSON = [
  `"(?:matcher|type)"\\s*:\\s*${JSON_STRING}`,
  /"timeout"\s*:\s*\d+/.source,
  /"[\w-]{1,40}"\s*:/.source,
  /\b(?:true|false|null)\b/.source,
];
const COMMENT_OR_STRAY_WORDS = /\/\*[\s\S]*?(?:\*\/|$)|[^\s{}[\],:][^\r\n]*/.source;
const JSON_TOKEN = new RegExp(`(${SHOWN_IN_JSON.join('|')})|${JSON_STRING}|${COMMENT_OR_STRAY_WORDS}`, 'g');

/** A hook's command line can hold a token too. So can a comment or a stray word, in a file that is being mended. */
function redactJson(text: string): string {
  return text.replace(JSON_TOKEN, (token, shown) => {
    if (shown || isGuardText(quietly(() => JSON.parse(token)))) return token;
    return token.startsWith('"') ? `"${HIDDEN}"` : hide(token);
  });
}

/** Gives the function that hides this file's secrets. Its name as given, or its real one, tells what it is. */
export function redactorFor({ via, path, before, after }: Change): (text: string) => string {
  const names = [via, path];
  const named = (pattern: RegExp) => names.some((name) => pattern.test(name));
  if (named(/\.json$/)) return redactJson;
  const holdsOurBlock = [before, after].some((state) => hasMarker(textOf(state) ?? ''));
  if (!named(/\.toml$/) && (named(/\.(?:md|sh|cjs)$/i) || holdsOurBlock)) return (text) => text;

  const isRole = named(/[\\/]agents[\\/][^\\/]+$/) || !named(/config\.toml$/);
  return (text) => redactToml(text, isRole);
}
