// The paths that a purpose names. Only words that plainly restrict make a limit of one.

import { posix } from 'node:path';
import { fixedPart } from '../../text/paths.ts';
import type { Kind } from '../kinds.ts';
import { mentions, stemsOf } from './clause.ts';
import { englishWords } from './english.ts';
import { JAPANESE, type Listing, listingsOf, type Sentence } from './sentences.ts';
import { isTypoOf } from './typos.ts';
import { SUBORDINATORS } from './words/grammar.ts';
import * as cues from './words/limits.ts';

export interface NamedPlaces {
  /** For a worker, all that it may change. For a role that does not edit, where to look. */
  paths: string[];
  protect: string[];
  /** Where a worker mainly works, if it has no `paths`. */
  area: string[];
  /** What the purpose restricts, but too loosely for the guard, or in a place that is not there. */
  unenforced: { paths: string[]; protect: string[] };
}

type Exists = (path: string) => boolean;

const OUTSIDE = /^(?:~|\w+:|\/(?:$|\/|(?:bin|dev|etc|home|lib|opt|tmp|usr|var)\b))/;
const GOES_UP = /(?:^|[/{,])\.\.(?:$|[/},])/;

/** The path as it is stored. Nothing for one outside the repository. */
export function repoPath(typed: string): string | undefined {
  const slashed = typed.replaceAll('\\', '/').replace(/^@|:\d+$|\/\.\.\.$/g, '');
  // People write the root of the repository as a slash.
  const path = posix.normalize(slashed.replace(/^\//, '')).replace(/\/$/, '');
  if (OUTSIDE.test(slashed) || OUTSIDE.test(path) || GOES_UP.test(path) || /^\.?$|^\//.test(path)) return undefined;
  // "Only *.md" means in any folder.
  return /^\*\.[^/]+$/.test(path) ? `**/${path}` : path;
}

/**
 * `frozen` is read and not changed. `partly` bans less than every change: "do not edit existing files in db".
 * A `source` is worked from and not in, and an `aside` is neither: "never run ship.sh".
 */
type Use = 'only' | 'protect' | 'frozen' | 'partly' | 'source' | 'aside' | 'named';

/** The words of the path's own clause that stand before it, with the typos of the cues mended. */
function leadOf(before: string): string[] {
  const clause = before.split(CLAUSE_START).at(-1) ?? '';
  return englishWords(clause).map((word) => cues.MISTYPED.find((cue) => isTypoOf(word, cue)) ?? word);
}

const CLAUSE_START = /[;.]|,(?! (?:or|except|\w+ or)\b)|(?<!thing|where) but |\band (?!edit|modify)/;
/** The most words between "only" and its path. */
const LONGEST_WORK = 3;
const BANNED_AFTER = /^(?:\w+ )?(?:is |are |stays? )?(?:alone|untouched|unchanged|off.limits|as is)/;
const FROZEN_AFTER = /^\)? ?(?:is |are |as |\()(?:read.only|frozen|generated)/;
const PASSIVE_BAN = /^\)? ?(?:must|should|may|is|are) (?:not|never) (?:to )?be (?:touch|edit|modif|chang)/;
const ONLY_AFTER = /^(?:folder |directory |files )?only\b(?! (?:if|when|to|after|for)\b)/;
const NOTHING_ELSE = /^,? ?(?:and )?no(?:thing|where) else/;

/** What a negated clause makes of its path. `words` follow the negation, without the fillers before the path. */
function useInBan(words: string[], after: string): Use {
  const verb = words.findLastIndex((word) => mentions([word], cues.TOUCHING));
  if (verb < 0) return words.length === 0 ? 'protect' : 'aside';

  // "Never edit the tests in spec" bans the folder. "Never change the colours in src" bans less.
  const isOfWholeFiles = words.slice(verb + 1).every((word) => mentions([word], cues.WHOLE_FILES));
  return isOfWholeFiles && !/^[^,;]*\bunless\b/.test(after) ? 'protect' : 'partly';
}

function englishUse({ before, after }: Listing): Use {
  const lead = leadOf(before);
  const cue = lead.slice(0, lead.findLastIndex((word) => !cues.FILLERS.includes(word)) + 1);
  const endsWith = (phrases: string[]) =>
    phrases.some((phrase) => ` ${stemsOf(cue.join(' '))}`.endsWith(` ${stemsOf(phrase)}`));

  const negation = cue.findLastIndex((word) => cues.NEGATIONS.includes(word));
  if (negation >= 0 && cue[negation + 1] === 'only') return 'named';

  const isNegated = negation >= 0 && cue[negation + 1] !== 'forget';
  if (endsWith(cues.EXCEPTIONS)) return isNegated ? 'only' : 'protect';
  if (isNegated) return useInBan(cue.slice(negation + 1), after);

  if (endsWith(cues.KEEPING_OUT) || BANNED_AFTER.test(after) || PASSIVE_BAN.test(after)) return 'protect';
  if (FROZEN_AFTER.test(after) || endsWith(['readonly'])) return 'frozen';

  // "Only fix bugs in src" restricts the place. "Only fix bugs listed in TODO.md" restricts the work.
  const afterOnly = cue.includes('only') ? cue.slice(cue.lastIndexOf('only') + 1) : undefined;
  const isNear = afterOnly !== undefined && afterOnly.length <= LONGEST_WORK && !mentions(afterOnly, cues.SOURCES);
  if ((isNear && !afterOnly.some((word) => SUBORDINATORS.includes(word))) || endsWith(cues.KEEPING_IN)) return 'only';
  if (ONLY_AFTER.test(after) || NOTHING_ELSE.test(after)) return 'only';
  return mentions(cue.slice(-3), cues.SOURCES) ? 'source' : 'named';
}

const JAPANESE_PLACE = /^(?:の?(?:配下|以下|内|中|フォルダ|ディレクトリ|ファイル|コード))*/;
const JAPANESE_TOUCHING = /(?:触|さわ|いじ|変更|編集|修正|更新|変え|書き[換込]|手を[出入加付つ])/;
const JAPANESE_REFUSAL = /[ぁ-ん加]*?(?:ない|ず|禁止|厳禁|不可|ません|だめ|ダメ|ng|な$)/;
const JAPANESE_BAN = new RegExp(JAPANESE_TOUCHING.source + JAPANESE_REFUSAL.source);

function japaneseUse({ before, after }: Listing): Use {
  const clause =
    after
      .replace(JAPANESE_PLACE, '')
      .trim()
      .split(/(?<![はも])[、。]|⟦/)[0] ?? '';
  const ban = JAPANESE_BAN.exec(clause);
  if (/^(?:以外|の?外)/.test(clause)) return ban ? 'only' : 'protect';
  if (/^[をは]除|^は(?:対象外|無視|見な)/.test(clause) || /(?:禁止|除外|対象外)[:は]$/.test(before)) return 'protect';
  if (/^.{0,5}(?:読むだけ|読み取り|参照のみ|そのまま)/.test(clause)) return 'frozen';

  // With anything but a particle between them, the ban is on something else: src の挙動は変えない.
  const between = clause.slice(0, ban?.index).replace(/絶対に?|一切|直接|決して|手動?で|、/g, '');
  if (ban && /^(?:だけ)?に?[はをもに]?$/.test(between)) return 'protect';
  if (ban && /^の[^をてし]*[はを]$/.test(between)) return 'partly';

  if (/^[でに]?(?:だけ(?!で[はな])|のみ(?!なら)|に?限[定っる])/.test(clause) || /て[よい良]いのは$/.test(before))
    return 'only';
  return /^(?:を参考|を参照|に従|に沿|を見て|を元に|から)/.test(clause) ? 'source' : 'named';
}

const useOf = (listing: Listing): Use =>
  JAPANESE.test(listing.before + listing.after) ? japaneseUse(listing) : englishUse(listing);

const BEFORE_BARE_NAME = /\b(?:touch\w*|edit|modify|change|in|under|inside|except|outside|leave|than|but|of) $/i;
const IN_LIST = /⟧(?:,| and| or|, and|, or) $/;
const AFTER_BARE_NAME = /^(?:$|[.,;:)]| (?:and|or|but|except|only|alone|for|must|should|may|that|without)\b)/;
const NAMES_FOLDER =
  /^ (?:folder|directory|dir)\b|^ ?(?:フォルダ|ディレクトリ|配下|以[下外]|だけ|のみ|[とやでのをには])/;

/** Marks the words that name a file or folder, and stand where a path does: "never touch vendor", "the docs folder". */
function withBareNames(sentence: Sentence, exists: Exists): Sentence {
  const literals = [...sentence.literals];
  let endOfLast = -1;

  const text = sentence.text.replace(/(?<![\w⟦-])[a-z][\w-]*/gi, (name, at: number, whole: string) => {
    const before = whole.slice(Math.max(0, at - 20), at);
    const after = whole.slice(at + name.length, at + name.length + 20);
    const isListed = IN_LIST.test(before) || (endOfLast >= 0 && IN_LIST.test(`⟧${whole.slice(endOfLast, at)}`));
    const standsAsPath = (BEFORE_BARE_NAME.test(before) || isListed) && AFTER_BARE_NAME.test(after);
    if (!(standsAsPath || NAMES_FOLDER.test(after) || /^[A-Z]\w+file$/.test(name)) || !exists(name)) return name;

    endOfLast = at + name.length;
    return `⟦${literals.push({ type: 'path', text: name }) - 1}⟧`;
  });
  return { ...sentence, text, literals };
}

interface Mention {
  path: string;
  use: Use;
  listing: Listing;
}

const mentionsIn = (sentences: readonly Sentence[]): Mention[] =>
  sentences
    .flatMap((sentence) => listingsOf(sentence, 'path'))
    .flatMap((listing) =>
      listing.texts.flatMap((text) => repoPath(text) ?? []).map((path) => ({ path, use: useOf(listing), listing })),
    );

/** The paths that the role works on, whether or not they are there. */
export const workedPaths = (sentences: readonly Sentence[]): string[] =>
  mentionsIn(sentences).flatMap(({ path, use }) => (use === 'named' || use === 'only' ? path : []));

const BY_HAND = /\b(?:by hand|hand.edit|manual|directly)|手(?:で|動|作業)|直接/;
const CLAUSE_END = /[,;、⟦⟧]|\b(?:and|but)\b/;

/** The paths that a tool may write, although the role must not: "never edit the lock file by hand". */
export const toolWritten = (sentences: readonly Sentence[]): string[] =>
  mentionsIn(sentences).flatMap(({ path, listing: { before, after } }) =>
    BY_HAND.test(`${before.split(CLAUSE_END).at(-1)} ${after.split(CLAUSE_END)[0]}`) ? path : [],
  );

const BANS_THE_REST = /(?:touch|edit|modify|change) (?:anything|nothing) else|(?:それ以外|他のファイル)[はに]/i;

/** "Only src/cart and its tests" allows a place that it does not name, and tests for a path lie somewhere else. */
function writesElsewhere({ path, listing: { before, after } }: Mention): boolean {
  const isSubject =
    /\b(?:tests?|docs|documentation)(?: only)? (?:for|of|about)\b[^,;⟦]*$/.test(before) ||
    /^[^、をに]{0,8}の(?:単体)?(?:テスト|ドキュメント)/.test(after);
  return (
    /^(?:and|plus) (?:its|their|the|related|tests)\b/.test(after) || (isSubject && !/test|spec|e2e|doc/i.test(path))
  );
}

/** "Only edit src/cart, and add tests in test/". */
const isWrittenTo = ({ listing: { before, after } }: Mention): boolean =>
  /\b(?:add|write|update|put|register)s?\b[\w ]*$/.test(before) || /^に[^、]*(?:追加|書|登録)/.test(after);

const pathsOf = (mentions: readonly Mention[]): string[] => [...new Set(mentions.map(({ path }) => path))];

export function findPlaces(sentences: readonly Sentence[], kind: Kind, exists: Exists): NamedPlaces {
  const all = mentionsIn(sentences.map((sentence) => withBareNames(sentence, exists)));
  const used = (...uses: Use[]) => all.filter(({ use, path }) => uses.includes(use) && exists(path));
  const absent = (use: Use) => all.filter((own) => own.use === use && /^\S+\//.test(own.path) && !exists(own.path));

  if (kind !== 'worker') {
    const paths = pathsOf(used('only', 'frozen', 'source', 'named'));
    return { paths, protect: pathsOf(used('protect')), area: [], unenforced: { paths: [], protect: [] } };
  }

  const banned = pathsOf(used('protect', 'frozen'));
  const bansTheRest = sentences.some(({ text }) => BANS_THE_REST.test(text));
  const limits = bansTheRest ? used('only', 'named') : used('only');
  const isWhole = limits.length > 0 && !limits.some(writesElsewhere);
  const allowed = isWhole
    ? [...limits, ...used('named').filter((own) => isWrittenTo(own) && !writesElsewhere(own))]
    : [];
  const paths = pathsOf(allowed).filter((path) => !banned.includes(path));
  const area = isWhole ? [] : pathsOf(used('only', 'named')).filter((path) => !banned.includes(path));

  // "Nothing in src except src/cart" is said by the paths alone.
  const protect = banned.filter((folder) => !paths.some((path) => path.startsWith(`${fixedPart(folder)}/`)));
  const unenforced = {
    paths: [...area, ...pathsOf(absent('only'))],
    protect: pathsOf([...used('partly'), ...absent('protect')]),
  };
  return { paths, protect, area, unenforced };
}
