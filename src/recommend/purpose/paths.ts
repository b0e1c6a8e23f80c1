// Which of the paths in a purpose a role works in, and which it must not change.

import { posix } from 'node:path';
import type { Kind } from '../kinds.ts';
import type { Word } from './clause.ts';
import { lookUp } from './english/lexicon.ts';
import { englishWords, mendTypo } from './english/words.ts';
import { JAPANESE, type Listing, listingsOf, type Sentence } from './sentences.ts';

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
  if (path === '.' || /^~|^\w+:|(?:^|[/{,])\.\.(?:$|[/},])/.test(path)) return undefined;
  const parts = path.split('/');
  const wild = parts.findIndex((part) => /[*?{]/.test(part));
  if (wild !== 0) return exists(wild < 0 ? path : parts.slice(0, wild).join('/')) ? path : undefined;
  // "Only *.md" means in any folder.
  return parts.length === 1 && path.startsWith('*.') ? `**/${path}` : path;
}

/** A `frozen` path is read and not changed. An `aside` is neither worked in nor banned: "never run x.sh". */
type Meaning = 'only' | 'under' | 'protect' | 'frozen' | 'source' | 'aside' | 'named';

/** A cue is sought right `before` or `after` a path, or `ahead` of the noun phrase that it ends. The first counts. */
type Cue = [meaning: Meaning, place: 'before' | 'ahead' | 'after', words: RegExp];

// "Do not ever add or edit" has become `BAN` by the time that these are tried, and "other than" `except`.
// biome-ignore format: a table
const ENGLISH_CUES: Cue[] = [
  ['aside', 'after', /^[^,;]*\bunless\b/],
  ['only', 'ahead', /(?:BAN|\b(?:nothing|never|not)\b)[\w⟦⟧ ]*,? (?:except|(?<=(?:BAN|thing) )but)$/],
  ['protect', 'ahead', /(?:BAN|\bexcept|(?:where|ything) but|\bskip\w*|\bignor\w+|\bexclude)$/],
  ['protect', 'before', /\b(?:not|never|nothing|avoid|hands off|(?:stay\w* out|keep\w* out|clear) of|away from|off.limits|protected|forbidden|leave|BAN ⟦\d+⟧ or (?:touch|edit|modify|change))$/],
  ['protect', 'after', /^(?:\w+ )?(?:is |are |must |should |stays? |remains? )*(?:alone|as (?:is|it is|they are)|untouched|unchanged|off.limits|out of scope|BAN(?:[.;!]|$))/],
  ['frozen', 'after', /^(?:is |are |as |\()(?:read.only|frozen|locked|immutable|generated)|^[^⟦]*BAN(?:, \w+)?(?:,? or \w+)? (?:it|them|that|those|there)\b/],
  ['frozen', 'before', /\b(?:read.only|only reads?)$/],
  ['aside', 'before', /\b(?:never|not|dont|without|avoid) [\w ]+$/],
  ['source', 'ahead', /\b(?:us(?:es?|ing)|follow\w*|read\w*|imports?)(?: only)?$/],
  ['only', 'after', /^(?:folder |directory |files )?(?:only(?! (?:if|when|to|after|for)\b)|exclusively|,? ?(?:and )?no(?:thing|where) else)/],
  ['source', 'before', /\b(?:from|based on|according to|against|per|see)$/],
  ['only', 'ahead', /(?<!read.|not )\b(?:only|exclusively|solely)(?: \w+(?: (?:and|or|to) \w+)?)?$/],
  ['only', 'before', /\b(?:(?:restrict|limit|confine|scope)[\w ]* to|(?:stays?|sticks?|keeps? \w* ?(?:changes|edits)) (?:in|to)|only [\w ]* (?:is|are)|just|allowed|scope|writable)$/],
  ['source', 'ahead', /\b(?:with|into)$/],
  ['under', 'before', /\b(?:under|within|inside)$/],
];

// biome-ignore format: a table
const JAPANESE_CUES: Cue[] = [
  ['only', 'after', /^(?:配下|以下)?(?:以外|の?外)[^、]*(?:BAN|ない|ず|禁止)/],
  ['protect', 'before', /(?:BAN|禁止|除外|対象外)[^:、]*[:は]$/],
  ['protect', 'after', /^(?:配下|以下|フォルダ|ディレクトリ|のファイル)*(?:以外|[をは]除|は(?:対象外|無視|見な))/],
  ['protect', 'after', /^(?![^はをに]*(?:挙動|動作|仕様|既存|api))[^、をてし⟦]*[をはも]?、?(?:絶対に?|一切|直接|決して)?BAN/],
  ['frozen', 'after', /^[^、]{0,5}(?:読むだけ|読み取り|参照のみ|そのまま)/],
  ['only', 'before', /(?:対象|範囲|担当|て[よい良]い|できる|可能)[^:、]*[:は]$/],
  ['only', 'after', /^(?:配下|以下|内|の中|フォルダ|ディレクトリ|のファイル|のコード|で|に)*(?:だけ(?!で[はな])|のみ(?!なら)|に限|限定|専用)/],
  ['under', 'after', /^の?(?:配下|以下)/],
];

const ENGLISH_BAN =
  /\b(?:never|not|dont|doesnt|isnt|arent|wont|cant|cannot|mustnt|shouldnt|without|no|avoid|forbidden)(?: (?:ever|to|be|make|any|allowed|permitted|directly|manually|hand|circumstances|under any \w+|\w+,|\w+ or|or))*[ :-]+(?:touch|edit|modif|chang|alter|(?:over|re)?writ|updat|re-\w|mess|go near|go(?= there| in)|read|open|look|review|scan|search)\w*|\b(?:touch|edit|modify|change) nothing/g;
const JAPANESE_BAN =
  /(?:触|さわ|いじ|変更|編集|修正|更新|変え|書き[換込]|手を[出入加付つ])(?:を加)?[ぁ-ん]*?(?:ない|対象外|ず|禁止|厳禁|不可|ません|な(?![ぁ-ん])|だめ|ダメ|ng)/g;

/** Spells every ban on changing something, and every exception, in one way. */
const plain = (text: string): string =>
  JAPANESE.test(text)
    ? text.replace(JAPANESE_BAN, 'BAN')
    : text
        .replace(ENGLISH_BAN, 'BAN')
        .replace(
          /\b(?:except|excluding|apart from|other than|outside|besides|that (?:is|are) ?no?t)(?: of| for)?/g,
          'except',
        );

const FILLER = /(?:[ :]|\b(?:the|any|anything|generated|files?|folders?|directory|paths?))+$/;
const PREPOSITION = / ?(?:\b(?:in|into|under|inside|within|to|with|at|like|such as|matching)|\()$/;
/** Past one of these the verb is about less than the path: "do not edit existing files in", "only fix bugs listed in". */
const NARROWS =
  /^(?:existing|behaviou?r|api|interfaces?|signatures?|logic|for|from|and|but|listed|reported|described)$|[,;⟧]$/;
const LONGEST_PHRASE = 4;

/** `before`, without ever more of the phrase that leads to the path: "never edit the snapshots in" to "never edit". */
function cutsOf(before: string): string[] {
  const words = before.replace(PREPOSITION, '').split(' ');
  const cuts = [before, words.join(' ')];
  if (!PREPOSITION.test(before)) return cuts;
  while (cuts.length < 2 + LONGEST_PHRASE && !NARROWS.test(words.pop() ?? '')) cuts.push(words.join(' '));
  return cuts;
}

function meaningOf(listing: Listing): Meaning {
  const isJapanese = JAPANESE.test(listing.before + listing.after);
  const mended = listing.before.replace(/[a-z]{4,}(?=(?: \w+)?$)/g, (word) =>
    lookUp(word) ? word : (mendTypo(word, false)?.text ?? word),
  );
  const before = isJapanese ? plain(mended) : plain(mended).replace(FILLER, '');
  // "The tests (spec/) are frozen" bans the path; "the existing tests (spec/)" do not.
  const after = before.includes('existing') ? listing.after : listing.after.replace(/^\) /, '');
  const places = { before: [before, before.replace(/ in$/, '')], ahead: cutsOf(before), after: [plain(after)] };
  const cues = isJapanese ? JAPANESE_CUES : ENGLISH_CUES;
  return cues.find(([, place, words]) => places[place].some((text) => words.test(text)))?.[0] ?? 'named';
}

const BANS_THE_REST = /BAN (?:any\w* )?(?:else|other (?:file|folder|dir))|(?:それ以外|[他ほか]の?ファイル)[^、]*BAN/;

/** "Only src/cart and its tests" allows a place that it does not name, so no limit can be set. */
const AND_MORE = /^(?:and|plus) (?:its|their|the|related|tests)\b/;

/** "Only edit src/cart, and add tests in test/". */
const alsoWrites = ({ before, after }: Listing): boolean =>
  /\b(?:add|write|update|put)s?\b[\w ]*$/.test(before) || /^に[^、]*(?:追加|書)/.test(after);

/** Tests and docs for a path are written somewhere else, so "only" does not confine their writer to it. */
function isSubjectMatter({ before, after }: Listing, path: string): boolean {
  const isAbout =
    /\b(?:tests?|specs?|docs|documentation|coverage)(?: only)? (?:for|of|about|on|covering)\b[^,;⟦]*$/.test(before) ||
    /^[^、をに]{0,8}(?:の|に対する)[^、を]{0,4}(?:テスト|ドキュメント)/.test(after);
  return isAbout && !/test|spec|e2e|doc/i.test(path);
}

/** A word without a slash or a dot is a path only where it stands as one: "never touch vendor", "the docs folder". */
const BARE_NAMES = [
  /(?<=\b(?:touch|touching|edit|modify|change|in|under|inside|except|excluding|outside|leave|than|but|to|out(?:side)? of)(?: the)? |⟧(?:,| and| or) )[\w/-]+(?:(?:,| and| or) [\w/-]+)*?(?= *(?:$|[.;)]|(?:and|or) ⟦|,(?! \w+(?:,| and| or))|(?:and (?!\w+\.?$)|but|except|only|alone|for|must|may|should|at|without|that|which|to|with|when|please)\b))/g,
  /(?<![\w/⟦-])[a-z][\w/-]*(?: ?[とや、] ?[\w/-]+){0,5}(?= (?:folder|directory|dir)\b| ?[と、] ?⟦| ?(?:フォルダ|ディレクトリ|配下|以[下外]|だけ|の|を|に?は))/g,
  /(?<![\w/⟦-])(?:\w+[/-][\w/-]+|[A-Z]\w+file\b)/g,
];

/** The whole object of the opening verb: "proofread docs for tone". A worker's is what it makes: "write tests". */
const BARE_OBJECT = /(?<=^\w+ (?:that )?)[\w-]+(?:(?:,| and) [\w-]+)*(?= (?:for|against|match\w*)\b|[.,;]?$)/g;

function withBareNames(sentence: Sentence, kind: Kind, exists: Exists): Sentence {
  const { literals } = sentence;
  const mark = (name: string) =>
    /^\D/.test(name) && inRepo(name, exists)
      ? `⟦${literals.push({ type: 'path', text: name, typed: name }) - 1}⟧`
      : name;
  const markAll = (text: string, names: RegExp) => text.replace(names, (list) => list.replace(/[\w/-]+/g, mark));
  const places = kind === 'worker' ? BARE_NAMES : [...BARE_NAMES, BARE_OBJECT];
  return { ...sentence, text: places.reduce(markAll, sentence.text) };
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

const CLAUSE_END = /[,;、⟦⟧]|\b(?:and|but)\b/;
const BY_HAND = /\b(?:by hand|hand.edit\w*|manual(?:ly)?|directly)\b|手(?:で|動|作業)|直接/;

/** The paths that a tool may write, although the role must not: "never edit the lock file by hand". */
export const toolWritten = (sentences: readonly Sentence[]): string[] =>
  sentences
    .flatMap((sentence) => listingsOf(sentence, 'path'))
    .filter(({ before, after }) => BY_HAND.test(`${before.split(CLAUSE_END).at(-1)} ${after.split(CLAUSE_END)[0]}`))
    .flatMap(({ texts }) => texts.flatMap((text) => inRepo(text, () => true) ?? []));

const covers = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder.replace(/\/\*+$/, '')}/`);

export function findPaths(sentences: readonly Sentence[], kind: Kind, exists: Exists): PathLimits {
  const found = sentences
    .flatMap((sentence) => listingsOf(withBareNames(sentence, kind, exists), 'path'))
    .flatMap((listing) => {
      const meaning = meaningOf(listing);
      return listing.texts.flatMap((text) => inRepo(text, exists) ?? []).map((path) => ({ path, meaning, listing }));
    });
  const pathsOf = (...meanings: Meaning[]) => [
    ...new Set(found.filter(({ meaning }) => meanings.includes(meaning)).map(({ path }) => path)),
  ];
  if (kind !== 'worker' || found.length === 0)
    return { paths: pathsOf('only', 'under', 'frozen', 'source', 'named'), protect: pathsOf('protect') };

  const bansTheRest = sentences.some(({ text }) => BANS_THE_REST.test(plain(text.toLowerCase().replace(/['’]/g, ''))));
  for (const [at, mention] of found.entries()) {
    const widens = found[at - 1]?.meaning === 'only' && alsoWrites(mention.listing);
    if (mention.meaning === 'named' && (bansTheRest || widens)) mention.meaning = 'only';
    const writesThere = ['only', 'under', 'named'].includes(mention.meaning);
    if (writesThere && isSubjectMatter(mention.listing, mention.path)) mention.meaning = 'source';
  }
  // "Update README.md and the guides under docs" must not lose the README.
  const loose = pathsOf('under').length > 0 ? pathsOf('under', 'named') : [];
  const paths = pathsOf('only').length > 0 ? pathsOf('only', 'under') : loose;
  const banned = pathsOf('protect', 'frozen');
  const isPartial = found.some(({ meaning, listing }) => meaning === 'only' && AND_MORE.test(listing.after));
  const allowed = isPartial ? [] : paths.filter((path) => !banned.includes(path));
  // "Nothing in src except src/cart" is said by the paths alone.
  return { paths: allowed, protect: banned.filter((folder) => !allowed.some((path) => covers(folder, path))) };
}
