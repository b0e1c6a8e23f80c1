// Which of the paths in a purpose a role works in, and which it must not change.

import { posix } from 'node:path';
import type { Kind } from '../kinds.ts';
import type { Word } from './clause.ts';
import { englishWords } from './english/words.ts';
import { type Listing, type Literal, listingsOf, type Sentence } from './sentences.ts';

export interface PathLimits {
  /** For a worker, all that it may change. For a role that does not edit, where to look. */
  paths: string[];
  protect: string[];
}

type Exists = (path: string) => boolean;

/** The path as it is stored, if it is in the repository. */
function inRepo(typed: string, exists: Exists): string | undefined {
  const slashed = typed.replaceAll('\\', '/').replace(/^@|:\d+$|\/\.\.\.$/g, '');
  if (/^(?:~|\w+:|\/(?:$|\/|(?:bin|dev|etc|home|lib|opt|tmp|usr|var)\b))/.test(slashed)) return undefined;
  // People write the root of the repository as a slash.
  const path = posix.normalize(slashed.replace(/^\//, '')).replace(/\/$/, '');
  if (path === '.' || /(?:^|[/{,])\.\.(?:$|[/},])/.test(path)) return undefined;
  const parts = path.split('/');
  const wild = parts.findIndex((part) => /[*?{]/.test(part));
  if (wild !== 0) return exists(wild < 0 ? path : parts.slice(0, wild).join('/')) ? path : undefined;
  // "Only *.md" means in any folder.
  return parts.length === 1 && path.startsWith('*.') ? `**/${path}` : path;
}

const TOUCH = '(?:touch|edit|modif|chang|alter|(?:over|re)?writ|updat|mess)\\w*';
const LOOK = '(?:read|open|look|review|scan|search|bother|go)\\w*';
const NOT = '\\b(?:never|not|dont|doesnt|cant|cannot|mustnt|shouldnt|without|no|avoid|forbidden)';
const BAN = `${NOT}(?: (?:ever|to|make|any|allowed|directly|manually|be|\\w+,|\\w+ (?:or|and)|or)){0,5}[ :-]+`;
/** The words between a verb and its path: "the snapshots in". What is banned there may be less than a change. */
const THINGS = '(?:(?!existing|behaviou?r|api |interface|signature|logic|for |and |but |only )[\\w-]+ ){0,4}';
const WITHIN = `[ :]*(?:${THINGS}(?:in|into|under|inside|within|to|with|at|like|such as|matching|\\() ?)?(?:the\\b ?)?(?:\\w+ )??(?:files?|folders?|director\\w+|paths?)?[ :]*$`;
const BESIDES = '\\b(?:except|excluding|apart from|other than|outside|besides|beyond)(?: of| for)?';

/** What the words around a path say of it. The first row that matches counts. */
// biome-ignore format: a table
const CUES: [side: 'before' | 'after', cue: RegExp, meaning: Meaning][] = [
  ['after', /^[^,;]{0,20}\bunless\b/, 'aside'],
  // "Change nothing outside it".
  ['before', new RegExp(`(?:${BAN}(?:${TOUCH}|${LOOK})|${TOUCH} no(?:thing)?|\\b(?:nothing|never|not|no files?)\\b)(?: [\\w⟦⟧]+){0,3},? (?:${BESIDES}|(?<=thing )but)${WITHIN}`), 'only'],
  ['after', /^(?:配下|以下)?(?:以外|の外|外)[^、]{0,12}(?:ない|ず|禁止|不可|ません|るな)/, 'only'],
  ['before', new RegExp(`(?:${BAN}(?:${TOUCH}|${LOOK})|${TOUCH} nothing|${BESIDES}|\\b(?:not|never|skip\\w*|ignor\\w+|exclude|hands off|(?:stay|keep)\\w* (?:out|away)(?: of| from)?|off[ -]limits|protect(?:ed)?(?: \\w+:)?|forbidden))${WITHIN}`), 'protect'],
  ['before', /(?:禁止|除外|対象外|触らない)[^:、]{0,6}[:は]$/, 'protect'],
  ['after', /^(?:\w+ )?(?:(?:is|are|must|should|stays?|remains?|be|strictly) )*(?:alone|as (?:it )?is|untouched|unchanged|off[ -]limits|out of (?:scope|bounds)|(?:not|never) (?:to )?be (?:touch|edit|modif|chang))/, 'protect'],
  ['after', /^(?:配下|以下|フォルダ|ディレクトリ|のファイル)*(?:以外|[をは]除|は(?:対象外|無視|見な))/, 'protect'],
  ['after', /^(?![^はをに]*(?:挙動|動作|仕様|既存|api))[^、をてし⟦]{0,14}?[をはも]?、?(?:絶対に?|一切|直接|決して)?(?:触|さわ|いじ|変更|編集|修正|更新|変え|書き[換込]|手を[出入加付つ])[ぁ-ん]{0,5}?(?:ない|ず|禁止|厳禁|不可|ません|な(?![ぁ-ん])|いけな|だめ|ダメ|ng)/, 'protect'],
  ['after', new RegExp(`^(?:(?:is|are) |\\()(?:read[ -]only|frozen)|^[^⟦]{0,50}${BAN}${TOUCH} (?:it|them|that|those|there)\\b|^[^、]{0,5}(?:読むだけ|読み取り専用|参照のみ|そのまま)`), 'frozen'],
  ['before', /\b(?:read[ -]only(?: \w+)?:|only reads?)$/, 'frozen'],
  ['before', new RegExp(`${NOT} (?:\\w+ ){0,2}\\w+$`), 'aside'],
  ['before', /\b(?:from|based on|according to|against|using|per|follow\w*|see|read\w*)(?: the| only)?$/, 'source'],
  ['before', new RegExp(`(?:(?<!read[ -]|not )\\b(?:only|exclusively|solely)(?: (?:\\w+,? (?:and |or )?){0,2}?\\w+)?|\\b(?:(?:restrict|limit|confine|scope)\\w*(?: \\w+){0,2} to|(?:stay|stick|keep)s?(?= in| within| to)|(?:allowed|scope|writable)(?: \\w+)?:))${WITHIN}`), 'only'],
  ['before', /(?:対象|範囲|担当)[^:、]{0,4}[:は]$/, 'only'],
  ['after', /^(?:folder |directory |files )?(?:only(?! (?:if|when|to|after|for)\b)|exclusively|,? ?(?:and )?no(?:thing|where) else)|^(?:配下|以下|内|の中|フォルダ|ディレクトリ|のファイル|のコード|で|に)*(?:だけ(?!で[はな])|のみ(?!なら)|に限|限定|専用)/, 'only'],
  ['before', /\b(?:under|within|inside)(?: the)?$/, 'under'],
  ['after', /^の?(?:配下|以下)/, 'under'],
];

/** A `frozen` path is read and not changed. An `aside` is neither worked in nor banned: "never run x.sh". */
type Meaning = 'only' | 'under' | 'protect' | 'frozen' | 'source' | 'aside' | 'named';

const meaningOf = (listing: Listing): Meaning => CUES.find(([side, cue]) => cue.test(listing[side]))?.[2] ?? 'named';

const BANS_THE_REST = new RegExp(
  `(?:${BAN}${TOUCH} (?:any|every)|${TOUCH} no)(?:thing else|where else| other file)|(?:それ以外|[他ほか]の?ファイル).{0,8}(?:ない|禁止)`,
);

/** Tests and docs for a path are written somewhere else, so "only" does not confine their writer to it. */
function isSubjectMatter({ before, after }: Listing, path: string): boolean {
  const isAbout =
    /\b(?:tests?|specs?|docs|documentation|coverage)(?: only)? (?:for|of|about|on|covering)\b[^,;⟦]*$/.test(before) ||
    /^[^、をに]{0,8}(?:の|に対する)[^、を]{0,4}(?:テスト|ドキュメント)/.test(after);
  return isAbout && !/test|spec|e2e|doc/i.test(path);
}

/** A word without a slash or a dot is a path only where it stands as one: "never touch vendor", "the docs folder". */
const BARE_NAMES = new RegExp(
  [
    /(?<=\b(?:touch|touching|edit|modify|change|in|under|inside|except|outside|leave)(?: the)? |⟧(?:,| and| or) )[\w/-]+(?:(?:,| and| or) [\w/-]+){0,5}?(?= *(?:$|[.;)]|,(?! \w+(?:,| and| or))|(?:and (?!\w+\.?$)|but|only|alone|for|must|at|without)\b))/,
    /(?<![\w/⟦-])[a-z][\w/-]*(?: ?[とや、] ?[\w/-]+){0,5}(?= (?:folder|directory|dir)\b| ?(?:フォルダ|ディレクトリ|配下|以[下外]|だけ|のみ|に?は))/,
    /(?<![\w/-])(?:\w+\/[\w/]+|[a-z]+file\b)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

function withBareNames(sentence: Sentence, exists: Exists): Sentence {
  const literals: Literal[] = [];
  const text = sentence.text
    .replace(BARE_NAMES, (names) => names.replace(/[\w/-]+/g, (name) => (inRepo(name, exists) ? `⟦${name}⟧` : name)))
    .replace(/⟦(.+?)⟧/g, (_, name) => {
      const literal = sentence.literals[Number(name)] ?? { type: 'path', text: name, typed: name };
      return `⟦${literals.push(literal) - 1}⟧`;
    });
  return { ...sentence, text, literals };
}

/** The words in the names of the paths that the role works on, the most telling first: `cart` in src/cart/index.ts. */
export const folderWords = (sentences: readonly Sentence[]): Word[] =>
  sentences
    .flatMap((sentence) => listingsOf(sentence, 'path'))
    .filter((listing) => !['protect', 'aside'].includes(meaningOf(listing)))
    .flatMap(({ texts }) => texts.filter((text) => inRepo(text, () => true)))
    .flatMap((text) =>
      text
        .toLowerCase()
        .replace(/(?<=.)\.\w+$/, '')
        .replace('migrate', 'migrations')
        .split(/[\\/]/)
        .reverse(),
    )
    .flatMap((name) => englishWords(name, false));

const covers = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder.replace(/\/\*+$/, '')}/`);

export function findPaths(sentences: readonly Sentence[], kind: Kind, exists: Exists): PathLimits {
  const found = sentences
    .flatMap((sentence) => listingsOf(withBareNames(sentence, exists), 'path'))
    .flatMap((listing) => {
      const meaning = meaningOf(listing);
      return listing.texts.flatMap((text) => inRepo(text, exists) ?? []).map((path) => ({ path, meaning, listing }));
    });
  const pathsOf = (...meanings: Meaning[]) => [
    ...new Set(found.filter(({ meaning }) => meanings.includes(meaning)).map(({ path }) => path)),
  ];
  if (kind !== 'worker')
    return { paths: pathsOf('only', 'under', 'frozen', 'source', 'named'), protect: pathsOf('protect') };

  const bansTheRest = sentences.some(({ text }) => BANS_THE_REST.test(text.toLowerCase().replace(/['’]/g, '')));
  for (const mention of found) {
    if (mention.meaning === 'named' && bansTheRest) mention.meaning = 'only';
    const writesThere = ['only', 'under', 'named'].includes(mention.meaning);
    if (writesThere && isSubjectMatter(mention.listing, mention.path)) mention.meaning = 'source';
  }
  // "Update README.md and the guides under docs" must not lose the README.
  const loose = pathsOf('under').length > 0 ? pathsOf('under', 'named') : [];
  const paths = pathsOf('only').length > 0 ? pathsOf('only', 'under') : loose;
  const banned = pathsOf('protect', 'frozen');
  const allowed = paths.filter((path) => !banned.includes(path));
  // "Nothing in src except src/cart" is said by the paths alone.
  return { paths: allowed, protect: banned.filter((folder) => !allowed.some((path) => covers(folder, path))) };
}
