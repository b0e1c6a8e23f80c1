// Cuts a purpose into sentences, with its paths and commands masked so that `db/migrate` is never read as a verb.
// Nothing here looks at the disk.

import { markdownParts } from '../../text/fences.ts';
import { isCommand, replaceCommands } from './commands.ts';
import { senseOf } from './lexicon.ts';

export interface Literal {
  type: 'path' | 'command';
  text: string;
}

export interface Sentence {
  /** Exactly as the user wrote it. */
  typed: string;
  /** Each literal is a mark in it, with its number in `literals`: `⟦0⟧`. */
  text: string;
  literals: Literal[];
  /** The sentence that introduces the list which this is an item of: "Never touch:". */
  heading?: Sentence;
}

export const MARK = /⟦(\d+)⟧/g;
export const JAPANESE = /[ぁ-ヿ一-鿿]/;

const QUOTED = /`([^`]+)`|(?<!^)["“「]([^"“”「」]+)["”」]/g;

const NAME_LETTER = /[\w\u00c0-\u024f.*@~$+\\/-]/;
const BRACKETS = /\{[\w.,*/-]+\}|(?<=\/)(?:\[+[\w.-]+\]+|\([\w.-]+\))/;
/** A name may be Japanese only after a slash, where it is not the word for "under" or "except". */
const JAPANESE_NAME = /(?<=\/)(?!配下|直下|以[下外]|内|フォルダ|ディレクトリ)[ァ-ー一-鿿]+/;
const TOKEN = new RegExp(
  `(?:\\b\\w+:(?=[/\\\\]))?(?:${NAME_LETTER.source}|${BRACKETS.source}|${JAPANESE_NAME.source})+`,
  'g',
);
const PATH_SHAPE = /[\w*][\\/]|[\\/][\w*]|^\.[a-z]{2}|[\w*]{2}\.[a-z{]|\*\.\w/;

/** "Find/fix", "and/or" and "CI/CD" only look like paths. */
function joinsWords(token: string): boolean {
  const isWord = (part: string) => /^(?:[A-Z]{1,4}|and|or)$/.test(part) || senseOf(part.toLowerCase()) !== undefined;
  return token.split('/').every(isWord);
}

function masked(typed: string): Pick<Sentence, 'text' | 'literals'> {
  const literals: Literal[] = [];
  const mark = (type: Literal['type'], text: string) => `⟦${literals.push({ type, text }) - 1}⟧`;

  // What stands in quotes is a name or an example, and its verbs are not the role's.
  function maskQuoted(_: string, code: string | undefined, quote: string, at: number) {
    const text = (code ?? quote).trim();
    const isRun = code ? isCommand(text, typed.slice(0, at).slice(-100)) : replaceCommands(text, () => '') === '';
    return mark(isRun ? 'command' : 'path', text);
  }

  function maskPath(token: string) {
    // A full stop ends the sentence, and stars on both sides are Markdown.
    const path = token.replace(/(?<![./])\.+$|(?<=\/)\.$/, '').replace(/^(\*\*?)([^*/.].*?)\.?\1$/, '$2');
    return PATH_SHAPE.test(path) && !joinsWords(path) ? token.replace(path, () => mark('path', path)) : token;
  }

  const unquoted = typed.replace(QUOTED, maskQuoted).normalize('NFKC');
  const text = replaceCommands(unquoted, (command) => mark('command', command)).replace(TOKEN, maskPath);
  return { text, literals };
}

/** The stops in "e.g.", "./..." and "ruff check ." end no sentence. */
const SENTENCE_END = /(?<=[^\s.][.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。！？])(?![)）」]|$)/;

const BULLET = /^(?:[-*+•] +|・|\d+[.)] +)/;
/** A long line that goes on in lower case was wrapped by an editor. */
const WRAP = /(?<=[^\n]{50}[\w,]) *\n *(?=[a-z])/g;

/** Makes a list item of each line of code. */
const withCodeAsItems = (purpose: string): string =>
  markdownParts(purpose)
    .map(({ text, isCode }) => (isCode ? text.replace(/^(?:\$ )?(.+)$/gm, '- `$1`') : text))
    .join('\n');

export function sentencesOf(purpose: string): Sentence[] {
  const plain = purpose.replace(/\r\n?/g, '\n').replace(/[⟦⟧]/g, ' ');
  const sentences: Sentence[] = [];
  let heading: Sentence | undefined;

  for (const line of withCodeAsItems(plain).replace(WRAP, ' ').split('\n')) {
    const item = line.trim().replace(BULLET, '');
    if (item === '') continue;
    const isItem = item !== line.trim() || /^`[^`]+`$/.test(item);
    if (!isItem) heading = undefined;

    for (const typed of item.replace(/^#+ (.*?):?$/, '$1:').split(SENTENCE_END)) {
      sentences.push({ typed: typed.trim(), ...masked(typed.trim()), heading });
    }
    if (sentences.at(-1)?.text.endsWith(':')) heading = sentences.at(-1);
  }
  return sentences;
}

/** Literals that are listed together, and the text around them in lower case. */
export interface ListedWords {
  texts: string[];
  before: string;
  after: string;
}

const SEPARATOR = /[ ,、・&+とや]|and\b|n?or\b|および|\b(?:in|under|the)\b/;
/** No cue is further from what it governs, and the bound keeps reading linear. */
const REACH = 120;

const plainly = (text: string): string => text.toLowerCase().replace(/['’*]/g, '').replace(/\s+/g, ' ');

export function listingsOf({ text, heading, literals }: Sentence, type: Literal['type']): ListedWords[] {
  const own = plainly(text).replace(MARK, (mark, number) => (literals[number]?.type === type ? mark : `⟨${number}⟩`));
  const lists = own.matchAll(new RegExp(`⟦\\d+⟧(?:(?:${SEPARATOR.source}){0,8}⟦\\d+⟧)*`, 'g'));

  return [...lists].map(({ 0: list, index }) => ({
    texts: [...list.matchAll(MARK)].map(([, number]) => literals[Number(number)]?.text ?? ''),
    before: `${plainly(heading?.text ?? '')} ${own.slice(Math.max(0, index - REACH), index)}`.trim(),
    after: own.slice(index + list.length, index + list.length + REACH).trim(),
  }));
}
