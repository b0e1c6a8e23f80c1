const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

// Controls, line separators and direction overrides: whatever can act on a terminal or disguise text.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

/** Safe to print. Line breaks and tabs stay. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, unicodeEscape);

/** A one-line string that reads back the same as JSON, TOML and YAML. */
export const quoted = (text: string): string => printable(JSON.stringify(text));

/** A TOML string that keeps its lines, so that people can read and edit it. */
export function tomlBlock(text: string): string {
  const body = printable(text.replaceAll('\\', '\\\\').replace(/""(?=")|"$/g, (run) => `${run.slice(1)}\\"`));
  return `"""\n${body}"""`;
}

export const tomlKey = (key: string): string => (/^[\w-]+$/.test(key) ? key : quoted(key));

/** Inline Markdown code on one line. Text that could end the span or open a comment is shown as a JSON string. */
export function codeSpan(text: string): string {
  const isPlain = !/[`"\t\n]|<!--|-->|^\s|\s$|^$/.test(text) && printable(text) === text;
  return `\`${isPlain ? text : quoted(text).replace(/[`<>]/g, unicodeEscape)}\``;
}

/** The text of each span that `codeSpan` wrote. */
export function readCodeSpans(markdown: string): string[] {
  return [...markdown.matchAll(/`(?:("(?:[^"\\`\s]| |\\["\\bfnrt]|\\u[\da-f]{4}|[^\S\t-\r ])*")|([^`]+))`/g)].map(
    ([, json, plain]) => (json && printable(json) === json ? JSON.parse(json) : (plain ?? json)),
  );
}

/** One argument for a POSIX shell, or for PowerShell on Windows. */
export function shellWord(word: string, platform: string = process.platform): string {
  if (/^[\w./:+-][\w./:=+-]*$/.test(word)) return word;
  const isOneLine = !/[\t\n]/.test(word) && printable(word) === word;
  if (platform === 'win32') {
    if (isOneLine) return `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
    const escaped = word.replace(/[`"$\u201c-\u201e]/g, '`$&');
    return `"${escaped.replace(new RegExp(`[\t\n]|${UNPRINTABLE.source}`, 'g'), (c) => `$([char]${c.charCodeAt(0)})`)}"`;
  }
  if (isOneLine) return `'${word.replaceAll("'", "'\\''")}'`;
  const bytes = (character: string) => Buffer.from(character).toString('hex').replace(/../g, '\\x$&');
  return `$'${word.replace(/['\\\t\n]/g, bytes).replace(UNPRINTABLE, bytes)}'`;
}
