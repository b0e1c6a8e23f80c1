// The paths that a purpose names. Only words that plainly restrict make a limit of one.

import { posix } from 'node:path';
import type { Kind } from '../kinds.ts';
import { endsWith, mayEdit, mentions } from './clause.ts';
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
const SAID_TO_BE_BANNED = /^(?:is|are|stays?) (?:untouched|read.only|generated)|^[\w :]{0,4}off.limits/;
const PASSIVE_BAN = /^\)? ?\w+ (?:not|never) (?:to )?be (?:touch|edit|modif|chang)/;
const ONLY_AFTER = /^(?:folder |files )?only\b(?! (?:if|when|to|after|for)\b)/;
const SCOPE = /\bscope(?::|d to| is)$/;

/** Whether the words say no more than "change the files". A number is a path that was named before. */
const isOfWholeFiles = (words: string[]): boolean =>
  words.every((word) => /^\d+$/.test(word) || mentions([word], cues.TOUCHING, cues.WHOLE_FILES, cues.FILLERS));

/** "Only fix bugs in src" restricts the place. "Fix only the type errors in src" may restrict just the work. */
function restrictsPlace(lead: string[]): boolean {
  const afterOnly = lead.slice(lead.lastIndexOf('only') + 1);
  if (!lead.includes('only') || mentions(afterOnly, cues.SOURCES, cues.CONDITIONS)) return false;
  return isOfWholeFiles(afterOnly) || mayEdit(senseOf(afterOnly[0] ?? ''));
}

/** What the words before a path say of it, as far back as its clause goes. */
function useByLead(lead: string[]): Use {
  // Not by their stems, which "notes" shares with "not".
  const negations = lead.filter((word) => cues.NEGATIONS.includes(word));
  const negated = lead.slice(lead.lastIndexOf(negations.at(-1) ?? '') + 1);
  if (mentions(lead, cues.FALSE_BANS) || (negations.length > 1 && negations.at(-1) === 'without')) return 'named';

  if (endsWith(lead, cues.EXCEPTIONS) && negations.length > 0) return 'only';
  if (endsWith(lead, cues.EXCEPTIONS)) return lead.at(-1) === 'outside' ? 'partly' : 'protect';

  // "Never edit the tests in spec" bans the folder. "Never change the colours in src" bans less.
  if (negations.length > 0) {
    if (negated.length > 0 && !mentions(negated, cues.TOUCHING)) return 'aside';
    return isOfWholeFiles(negated) ? 'protect' : 'partly';
  }

  // After an article, the cue may be a noun or somebody else's verb: "what the linter ignores in src".
  if (endsWith(lead, cues.KEEPING_OUT)) return lead.slice(-3).includes('the') ? 'partly' : 'protect';
  if (restrictsPlace(lead) || endsWith(lead, cues.KEEPING_IN)) return 'only';
  return mentions(lead.slice(-3), cues.SOURCES) ? 'source' : 'named';
}

function englishUse({ before, after }: ListedWords): Use {
  const mend = (word: string) => cues.MISTYPED.find((cue) => isTypoOf(word, cue)) ?? word;
  const clause = englishWords(
    before
      .split(CLAUSE_START)
      .at(-1)
      ?.replace(/-(?=only)/g, '') ?? '',
  ).map(mend);
  const use = useByLead(clause.slice(0, clause.findLastIndex((word) => !cues.FILLERS.includes(word)) + 1));

  const next = /\w+/.exec(after)?.[0] ?? '';
  if (use === 'protect' && cues.CONDITIONS.includes(next)) return 'partly';
  if (use !== 'named' && use !== 'source') return use;

  if (SAID_TO_BE_BANNED.test(after) || PASSIVE_BAN.test(after)) return 'protect';
  return SCOPE.test(before) || ONLY_AFTER.test(after) ? 'only' : use;
}

const JAPANESE_FOLDER = /^(?:の?(?:配下|以下|内|中|フォルダ|ディレクトリ|ファイル|コード))* ?/;
const JAPANESE_BAN =
  /(?:触|さわ|いじ|変更|編集|修正|更新|変え|書き[換込]|手を.)[ぁ-ん]*?(?:ない(?![かと])|ず|禁止|不可|ません|な$)/;
const JAPANESE_ONLY = /^[でに]?(?:だけ|のみ|に?限[定っる])(?!で[はな]|なら|を?[読参])/;

function japaneseUse({ before, after }: ListedWords): Use {
  const clause = after.replace(JAPANESE_FOLDER, '').split(/(?<![はも])[、。]|⟦/)[0] ?? '';
  const ban = JAPANESE_BAN.exec(clause);
  if (/^(?:以外|の?外)/.test(clause)) return ban ? 'only' : /から|も/.test(clause) ? 'partly' : 'protect';
  if (/^[をは]除|^は(?:対象外|読み取り|そのまま)/.test(clause) || /(?:禁止|対象外)[:は]$/.test(before))
    return 'protect';

  // With more than a particle between them, the ban is on something less: src の挙動は変えない.
  const between = clause.slice(0, ban?.index).replace(/だけ|絶対に?|一切|直接|手動?で|、/g, '');
  if (ban && /^に?[はをも]?$/.test(between)) return 'protect';
  if (ban && /^の[^をてし]*[はを]$|^は[^をてし]*$/.test(between)) return 'partly';

  if (JAPANESE_ONLY.test(clause) || /て[よい良]いのは$/.test(before)) return 'only';
  return /^(?:だけ)?(?:を?[参読]|に[従沿]|から)/.test(clause) ? 'source' : 'named';
}

const NAMES_FOLDER = /^ (?:folder|directory|dir)\b|^ ?(?:フォルダ|ディレクトリ|配下|以[下外]|だけ|[とやでのをには])/;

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

const BANS_THE_REST = /(?:touch|edit|modify|change|⟧,|⟧ and) (?:any|no)(?:thing|where) else/i;
const JAPANESE_BANS_THE_REST = /(?:それ以外|他のファイル)[はに]/;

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

  const bansTheRest = sentences.some(({ text }) => BANS_THE_REST.test(text) || JAPANESE_BANS_THE_REST.test(text));
  const limits = bansTheRest ? used('only', 'named') : used('only');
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
