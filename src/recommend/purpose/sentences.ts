// Cuts a purpose into sentences, with its paths and commands masked so that `db/migrate` is never read as a verb.
// Nothing here looks at the disk.
import { lookUp } from './english/lexicon.ts';

export interface Literal {
  type: 'path' | 'command';
  text: string;
  /** With its quotes. */
  typed: string;
}

export interface Sentence {
  /** Each literal is a mark in it: `⟦0⟧`. */
  text: string;
  /** The line that introduces the list which this is an item of: "Never touch:". */
  heading: string;
  /** Those of the whole purpose, by the number in their mark. */
  literals: Literal[];
}

export const MARK = /⟦(\d+)⟧/g;
export const JAPANESE = /[ぁ-ヿ一-鿿]/;
export const PERSONA = /^(?:(?:you are|you.re|act as) (?:(?:an?|the|our|my) )?(?!to )|あなたは、?)/i;

const anyOf = (...patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join('|')})`;

export const CHECK_NAME = /(?:test|lint|check|verify|validate|spec|build|clippy|vet|e2e|analy[sz]e|\bci\b)/;
export const CHECK_TOOL = /(?:pytest|mypy|pyright|tsc|eslint|vitest|jest|rspec|rubocop|phpunit|tox|ctest)/;
const TARGET = `(?:[\\w:-]{0,20}${CHECK_NAME.source}(?:[:_-][\\w:-]+)?)`;
const PROGRAM = anyOf(
  /(?:npx|bunx|uvx|(?:uv|poetry) run|(?:bundle|pnpm) exec|python3? -m) [\w@-]+(?: (?:test|check|run)\b)?/,
  /(?:npm|pnpm|yarn|bun)(?: -r| --filter[ =][\w@/-]+)? run [\w:-]+/,
  new RegExp(`(?:npm|pnpm|yarn|bun|cargo|dotnet|deno|mvn|gradle|rake|ruff)(?: -r| --filter[ =][\\w@/-]+)? ${TARGET}`),
  /git (?:log|blame|diff|show)/,
);
/** These are also English, or just the name of a tool: "make tests pass", "migrate to pytest". */
const DOUBTFUL_PROGRAM = anyOf(
  new RegExp(`(?:make|just|go|task|mix|swift|dart|flutter|rails|composer|terraform) ${TARGET}`),
  new RegExp(`(?:\\./|bin/|scripts/)[\\w/-]+(?:\\.sh)?(?: ${TARGET})?`),
  CHECK_TOOL,
);
const ARGUMENTS =
  /(?: +(?:-[pkmC] [\w/-]+|--?\w[\w=:-]*|--(?= -)|[\w.-]*\/(?:[\w./*-]*[\w/*]|\.\.\.)?(?:\.\.\.)?|\.(?= )|(?:src|app|backend)\b))*/;
const COMMAND = new RegExp(
  `(?<![\\w/.-])(?:${PROGRAM}|(${DOUBTFUL_PROGRAM}))(?![\\w/-]|\\.\\w)(${ARGUMENTS.source})`,
  'g',
);
const RUN_BEFORE =
  /(?:\b(?:run(?:s|ning)?|(?:check|verif|validat|test\b)[\w ]{0,25}(?:with|using|via|:))|&&)(?:[^.\n]{0,60}(?:,|\band|\bthen))? *$/i;
const RUN_AFTER =
  /^(?: (?:must|should|has to) (?:pass|be|stay)| passes| ?(?:と[ -~]+)?(?:を?(?:実行|走らせ|通|回)|が通|で(?:確認|検証|チェック)))/;
const OBJECT_AFTER = /^ (?:the|a|my|it|that|pass|green|faster)\b/;

const QUOTED = /```\w*\n?([^`]+)```|`([^`\n]+)`|["「]([^\s"「」][^\n"「」]{0,200})["」]/g;
const URL = /\b[a-z]{2,10}:\/\/[!-~]+/g;
/** A name may be Japanese only after a slash, where it is not the start of "under" or "except". */
const NAME_PART = anyOf(
  /[\w\u00c0-\u024f.*@~$+-]|\?(?=[\w.])/,
  /\{[\w.,*/-]+\}|(?<=\/)(?:\[+[\w.-]+\]+|\([\w.-]+\))/,
  /(?<=\/)(?!配下|直下|以[下外]|内|フォルダ|ディレクトリ)[ァ-ー一-鿿]+/,
);
const TOKEN = new RegExp(`(?:\\b[A-Z]:(?=[\\\\/]))?(?:${NAME_PART}|[\\\\/])+`, 'g');
const PATH_SHAPE = /[\w*][\\/]|[\\/][\w*]|^\.[a-z]{2}|[\w*]{2}\.[a-z{][a-z\d]*|\*\.\w/;
/** A slash after one of these makes a path, although they are words too. */
const FOLDER = /^(?:src|lib|apps?|db|docs?|tests?|spec|packages|config|scripts|infra|data|api|backend|frontend)\//;

/** "Find/fix", "bugs/regressions" and "CI/CD" only look like paths: their parts are words of one form. */
function joinsWords(token: string): boolean {
  const formOf = (part: string) => (/^(?:[A-Z]{1,4}|\w)$/.test(part) ? 'base' : lookUp(part.toLowerCase())?.form);
  const [first, ...others] = token.split('/').map(formOf);
  return /^\w/.test(token) && !FOLDER.test(token) && first !== undefined && others.every((form) => form === first);
}

/** A quoted path may have spaces, but a command has one before any slash, or an option. */
const isCommand = (code: string): boolean =>
  /^(?:\.\/|bin\/|scripts\/)?[^\s/]+\s[ -~\n]*$|\s-/.test(code) || new RegExp(`^${CHECK_TOOL.source}$`).test(code);

function mask(purpose: string, literals: Literal[]): string {
  const mark = (type: Literal['type'], text: string, typed = text) => `⟦${literals.push({ type, text, typed }) - 1}⟧`;
  const isRun = (text: string, start: number, end: number) => {
    const after = text.slice(end, end + 60);
    return (
      (RUN_BEFORE.test(text.slice(Math.max(0, start - 100), start)) && !OBJECT_AFTER.test(after)) ||
      RUN_AFTER.test(after)
    );
  };
  return purpose
    .replace(QUOTED, (typed, block?: string, span?: string, quote?: string, ...[at, text]) => {
      const code = (block ?? span ?? quote ?? '').trim();
      const runs = isRun(text, at, at + typed.length);
      if (quote === undefined)
        return mark(isCommand(code) || (runs && /^\.\/|\.sh$/.test(code)) ? 'command' : 'path', code, typed);
      if (runs && isCommand(code)) return mark('command', code, typed);
      // What is quoted at length is an example, and its verbs are not the role's.
      return /^[\w.-]+\//.test(code) || (at > 0 && code.split(' ').length > 3) ? mark('path', code, typed) : typed;
    })
    .replace(URL, (url) => url.replace(/^.*[^.,;:)]/, (address) => mark('path', address)))
    .replace(COMMAND, (typed, doubtful: string | undefined, options: string, at: number, text: string) =>
      !doubtful || options.startsWith(' -') || isRun(text, at, at + typed.length) ? mark('command', typed) : typed,
    )
    .replace(TOKEN, (token) => {
      // Full stops end the sentence, and stars on both sides are Markdown.
      const path = token.replace(/(?<![./])\.+$|(?<=\/)\.$/, '').replace(/^(\*\*?)([^*/.].*?)\.?\1$/, '$2');
      const isPath = PATH_SHAPE.test(path) && !joinsWords(path);
      return isPath ? token.replace(path, () => mark('path', path)) : token;
    });
}

const BULLET = /^(?:[-*+•] +|・|\d+[.)] +)/;
/** A long line that goes on in lower case was wrapped by an editor. */
const WRAP = /(?<=[^\n]{50}[\w,⟧]) *\n *(?=[a-z])/g;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=。|[ぁ-ヿ一-鿿][!?])(?![)」])/;

export function sentencesOf(purpose: string): Sentence[] {
  const literals: Literal[] = [];
  const plain = purpose
    .normalize()
    .replace(/[\u3000\uff00-\uffef]+/g, (wide) => wide.normalize('NFKC'))
    .replace(/\r\n?/g, '\n')
    .replace(/[⟦⟧]/g, ' ')
    .replace(/[^\S\n]+/g, ' ');
  const sentences: Sentence[] = [];
  let heading = '';
  for (const line of mask(plain, literals).replace(WRAP, ' ').split('\n')) {
    const item = line.trim().replace(BULLET, '');
    if (item === '') continue;
    const isItem = item !== line.trim() || item.startsWith('⟦');
    const texts = item
      .replace(/^#+ (.*?):?$/, '$1:')
      .replace(/\*\*([^*]+)\*\*/g, '$1')
      .split(SENTENCE_END);
    for (const text of texts) sentences.push({ text: text.trim(), heading: isItem ? heading : '', literals });
    const last = texts.at(-1) ?? '';
    if (last.endsWith(':') || !isItem) heading = last.endsWith(':') ? last.slice(-100) : '';
  }
  return sentences;
}

/** The text of a sentence, with each literal put as `say` has it. */
export const spell = ({ text, literals }: Sentence, say: (literal: Literal) => string): string =>
  text.replace(MARK, (_, number) => say(literals[number] as Literal));

/** Literals that are listed together, and the words around them in lower case. */
export interface Listing {
  texts: string[];
  before: string;
  after: string;
}

const LIST = /⟦\d+⟧(?:(?: ?\([^()⟦]{0,40}\))?(?:[ ,、・&+とや]|and\b|n?or\b|および|\b(?:in|under|the)\b){0,8}⟦\d+⟧)*/g;
/** No cue is further from what it governs, and the bound keeps reading linear. */
const REACH = 120;

export function listingsOf({ text, heading, literals }: Sentence, type: Literal['type']): Listing[] {
  const own = text
    .replace(MARK, (mark, number) => (literals[number]?.type === type ? mark : '…'))
    .toLowerCase()
    .replace(/['’]/g, '');
  const opening = heading.toLowerCase().replace(/['’]/g, '');
  return [...own.matchAll(LIST)].map(({ 0: list, index }) => ({
    texts: [...list.matchAll(MARK)].map(([, number]) => literals[Number(number)]?.text ?? ''),
    before: `${opening} ${own.slice(Math.max(0, index - REACH), index)}`.trim(),
    after: own.slice(index + list.length, index + list.length + REACH).trim(),
  }));
}
