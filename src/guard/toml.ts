const LONG_STRING = /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}/.source;
const SHORT_STRING = /"(?:\\.|[^"\\\n])*"|'[^'\n]*'/.source;
const COMMENT_WORD_OR_MARK = /#[^\n]*|[\w+:-]+|[[\]{}=,\n]/.source;
export const TOML_TOKEN = new RegExp(`${LONG_STRING}|${SHORT_STRING}|${COMMENT_WORD_OR_MARK}`, 'gs');

/** The keys of a valid TOML text with their plain values, in order. What is inside an array is skipped. */
export function* tomlEntries(text: string): Generator<[path: string[], value: string]> {
  // The keys that lead to the current table, and to each open inline table.
  let tables: string[][] = [[]];
  let key: string[] = [];
  let state: 'key' | 'header' | 'value' | 'rest' = 'key';
  let arrays = 0;
  for (const [token] of text.matchAll(TOML_TOKEN)) {
    if (token.startsWith('#')) continue;
    if (arrays > 0 || (state === 'value' && token === '[')) {
      if (token === '[') arrays++;
      if (token === ']') arrays--;
    } else if (token === '\n' || token === ',' || token === '{' || token === '}') {
      if (state === 'header') tables = [key];
      if (token === '{') tables.push(key);
      if (token === '}') tables.pop();
      [key, state] = [[], 'key'];
    } else if (token === '[' || token === ']') state = 'header';
    else if (token === '=') state = 'value';
    else if (state === 'value') {
      yield [[...tables.flat(), ...key], unquote(token)];
      state = 'rest';
    } else key.push(unquote(token));
  }
}

const ESCAPES: Record<string, string> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r', e: '\x1b' };

function unquote(token: string): string {
  if (!/^['"]/.test(token)) return token;
  const text = /^(?:'''|""")/.test(token) ? token.slice(3, -3).replace(/^\r?\n/, '') : token.slice(1, -1);
  if (token.startsWith("'")) return text;
  return text.replace(/\\(x\w{2}|u\w{4}|U\w{8}|\s+|.)/g, (_, code: string) =>
    /^[xuU]./.test(code) ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code.trim()),
  );
}

export function tomlValue(text: string, ...path: string[]): string | undefined {
  for (const [found, value] of tomlEntries(text)) {
    if (found.length === path.length && found.every((part, at) => part === path[at])) return value;
  }
  return undefined;
}
