// The paths that a purpose names. Only words that plainly restrict make a limit of one.

import { posix } from 'node:path';
import type { Kind } from '../kinds.ts';
import { endsWith, mentions } from './clause.ts';
import { englishWords } from './english.ts';
import { isTypoOf, senseOf } from './lexicon.ts';
import { JAPANESE, type ListedWords, listingsOf, type Sentence } from './sentences.ts';
import * as cues from './words/limits.ts';

export interface NamedPlaces {
  /** For a worker, all that it may change. For a role that does not edit, where to look. */
  paths: string[];
  protect: string[];
  /** Where a worker mainly works, if it has no `paths`. */
  area: string[];
  /** What a worker's purpose names or bans, and no limit holds it to. */
  unenforced: { paths: string[]; protect: string[] };
}

const OUTSIDE = /^(?:~|\w+:|\/|\.?$)|(?:^|[/{,])\.\.(?:$|[/},])/;

/** The path as it is stored. Nothing for one outside the repository. */
export function repoPath(typed: string): string | undefined {
  const slashed = typed.replaceAll('\\', '/').replace(/^@|:\d+$|\/\.\.\.$/g, '');
  // People write the root of the repository as a slash, and mean "*.md" in any folder.
  const path = posix.normalize(slashed.replace(/^\//, '')).replace(/\/$/, '');
  return OUTSIDE.test(path) ? undefined : path.replace(/^\*\.(?!.*\/)/, '**/*.');
}

/** `partly` bans less than every change there. A `source` is worked from, and an `aside` not at all. */
type Use = 'only' | 'protect' | 'partly' | 'source' | 'aside' | 'named';

const CLAUSE_START = /[;.]|,(?! (?:or|except|\w+ or)\b)|(?<!thing|where) but |\band (?!edit|modify)/;
const BANNED_AFTER = /^(?:is |are |stays? )?(?:alone|untouched|off.limits|read.only|generated)/;
const PASSIVE_BAN = /^\)? ?\w+ (?:not|never) (?:to )?be (?:touch|edit|modif|chang)/;
const ONLY_AFTER = /^(?:folder |files )?only\b(?! (?:if|when|to|after|for)\b)|^\W*(?:and )?nowhere else/;

const SCOPE = /\bscope(?::|d to| is)$/;

const isOfWholeFiles = (words: string[]): boolean => words.every((word) => mentions([word], cues.WHOLE_FILES));

function englishUse({ before, after }: ListedWords): Use {
  const mend = (word: string) => cues.MISTYPED.find((cue) => isTypoOf(word, cue)) ?? word;
  const clause = englishWords(before.split(CLAUSE_START).at(-1) ?? '').map(mend);
  const lead = clause.slice(0, clause.findLastIndex((word) => !cues.FILLERS.includes(word)) + 1);
  const since = (words: string[]) => lead.slice(lead.findLastIndex((word) => mentions([word], words)) + 1);

  if (mentions(lead, ['not only', 'forget'])) return 'named';
  // Not by its stem, which "notes" shares with "not".
  const negation = lead.findLastIndex((word) => cues.NEGATIONS.includes(word));
  const isNegated = negation >= 0;
  if (endsWith(lead, cues.EXCEPTIONS)) return isNegated ? 'only' : 'protect';

  if (isNegated && negation < lead.length - 1) {
    if (!mentions(lead.slice(negation), cues.TOUCHING)) return 'aside';
    // "Never edit the tests in spec" bans the folder. "Never change the colours in src" bans less.
    return isOfWholeFiles(since(cues.TOUCHING)) && !/^[^,;]*\bunless\b/.test(after) ? 'protect' : 'partly';
  }
  if (isNegated || endsWith(lead, cues.KEEPING_OUT) || BANNED_AFTER.test(after) || PASSIVE_BAN.test(after)) {
    return 'protect';
  }

  // "Only fix bugs in src" restricts the place. "Fix only the type errors in src" may restrict just the work.
  const afterOnly = since(['only']);
  const isOfPlace = senseOf(afterOnly[0] ?? '') || isOfWholeFiles(afterOnly) || mentions(afterOnly, ['work', 'edit']);
  const isAfterOnly = lead.slice(-5).includes('only') && isOfPlace && !mentions(afterOnly, cues.SOURCES);
  if (isAfterOnly || endsWith(lead, cues.KEEPING_IN) || SCOPE.test(before) || ONLY_AFTER.test(after)) return 'only';
  return mentions(lead.slice(-3), cues.SOURCES) ? 'source' : 'named';
}

const JAPANESE_FOLDER = /^(?:の?(?:配下|以下|内|中|フォルダ|ディレクトリ|ファイル|コード))* ?/;
const JAPANESE_BAN =
  /(?:触|さわ|いじ|変更|編集|修正|更新|変え|書き[換込]|手を.)[ぁ-ん]*?(?:ない(?!か)|ず|禁止|不可|ません|な$)/;

function japaneseUse({ before, after }: ListedWords): Use {
  const clause = after.replace(JAPANESE_FOLDER, '').split(/(?<![はも])[、。]|⟦/)[0] ?? '';
  const ban = JAPANESE_BAN.exec(clause);
  if (/^(?:以外|の?外)/.test(clause)) return ban ? 'only' : 'protect';
  if (/^[をは]除|^は(?:対象外|読み取り|そのまま)/.test(clause) || /(?:禁止|対象外)[:は]$/.test(before))
    return 'protect';

  // With more than a particle between them, the ban is on something else: src の挙動は変えない.
  const between = clause.slice(0, ban?.index).replace(/絶対に?|一切|直接|手動?で|、/g, '');
  if (ban && /^に?[はをも]?$/.test(between)) return 'protect';
  if (ban && /^の[^をてし]*[はを]$/.test(between)) return 'partly';

  if (/^[でに]?(?:だけ(?!で[はな])|のみ(?!なら)|に?限[定っる])/.test(clause) || /て[よい良]いのは$/.test(before))
    return 'only';
  return /^(?:を参[考照]|に[従沿]|から)/.test(clause) ? 'source' : 'named';
}

const NAMES_FOLDER = /^ (?:folder|directory)\b|^ ?(?:フォルダ|ディレクトリ|配下|以[下外]|だけ|[とやでのをには])/;

/** Marks the words that name a file or folder, and stand where a path does: "never touch vendor". */
function withBareNames(sentence: Sentence, exists: (path: string) => boolean): Sentence {
  const literals = [...sentence.literals];
  let text = '';

  for (const { 0: part, index } of sentence.text.matchAll(/[\w-]+|[^\w-]+/g)) {
    const after = sentence.text.slice(index + part.length).slice(0, 20);
    const before = text.slice(-20);
    const isLedUpTo =
      /⟧(?:,| and| or) $/.test(before) || (before.endsWith(' ') && endsWith(englishWords(before), cues.BEFORE_NAME));
    const endsPhrase = /^(?:$|[.,;:)])/.test(after) || cues.AFTER_NAME.includes(englishWords(after)[0] ?? '');
    const standsAsPath = (isLedUpTo && endsPhrase) || NAMES_FOLDER.test(after);
    const isPath = /^[a-z]/i.test(part) && (standsAsPath || /^[A-Z]\w+file$/.test(part)) && exists(part);
    text += isPath ? `⟦${literals.push({ type: 'path', text: part }) - 1}⟧` : part;
  }
  return { ...sentence, text, literals };
}

type Mention = ListedWords & { path: string; use: Use };

export function mentionsOfPaths(sentences: Sentence[]): Mention[] {
  return sentences
    .flatMap((sentence) => listingsOf(sentence, 'path'))
    .flatMap((listing) => {
      const use = JAPANESE.test(listing.before + listing.after) ? japaneseUse(listing) : englishUse(listing);
      return listing.texts.flatMap((text) => repoPath(text) ?? []).map((path) => ({ ...listing, path, use }));
    });
}

/** Whether a tool may still write it: "never edit the lock file by hand". */
export const isBannedByHand = ({ before, after }: Mention): boolean =>
  /(?:hand.edit|manually|directly)[^,;⟧]*$/.test(before) || /^(?:by hand|manually|directly|.?手|.?直接)/.test(after);

const BANS_THE_REST = /(?:touch|edit|modify|change|⟧,|⟧ and) (?:any|no)thing else|(?:それ以外|他のファイル)[はに]/i;

/** "Only src/cart and its tests" allows a place that it does not name, and tests for a path lie somewhere else. */
const writesElsewhere = ({ before, after }: Mention): boolean =>
  /\b(?:tests?|docs)(?: only)? (?:for|of|about)\b[^,;⟦]*$/.test(before) ||
  /^and (?:its|their|the|tests)\b|^[^、をに]{0,8}の(?:テスト|ドキュメント)/.test(after);

/** "Only edit src/cart, and add tests in test/". */
const isWrittenTo = ({ before, after }: Mention): boolean =>
  /\b(?:add|write|update|put|register)s?\b[\w ]*$/.test(before) || /^に[^、]*(?:追加|書|登録)/.test(after);

const pathsOf = (found: Mention[]): string[] => [...new Set(found.map(({ path }) => path))];

export function findPlaces(sentences: Sentence[], kind: Kind, exists: (path: string) => boolean): NamedPlaces {
  const all = mentionsOfPaths(sentences.map((sentence) => withBareNames(sentence, exists)));
  const used = (...uses: Use[]) => all.filter(({ use, path }) => uses.includes(use) && exists(path));
  const absent = (use: Use) => all.filter((own) => own.use === use && /^\S+\//.test(own.path) && !exists(own.path));

  const banned = pathsOf(used('protect'));
  if (kind !== 'worker') {
    const paths = pathsOf(used('only', 'source', 'named'));
    return { paths, protect: banned, area: [], unenforced: { paths: [], protect: [] } };
  }

  const limits = sentences.some(({ text }) => BANS_THE_REST.test(text)) ? used('only', 'named') : used('only');
  const isLimited = limits.length > 0 && !limits.some(writesElsewhere);
  const alsoAllowed = used('named').filter((own) => isWrittenTo(own) && !writesElsewhere(own));
  const paths = isLimited ? pathsOf([...limits, ...alsoAllowed]) : [];
  const area = isLimited ? [] : pathsOf(used('only', 'named')).filter((path) => !banned.includes(path));

  // "Nothing in src except src/cart" is said by the paths alone.
  const protect = banned.filter((folder) => !paths.some((path) => path.startsWith(`${folder}/`)));
  const loose = {
    paths: [...area, ...pathsOf(absent('only'))],
    protect: pathsOf([...used('partly'), ...absent('protect')]),
  };
  return { paths, protect, area, unenforced: loose };
}
