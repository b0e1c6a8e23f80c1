// Finds the main verbs of a Japanese sentence. A verb's ending tells whether it closes a clause or describes a noun:
// 削除する asks for a change, and 削除する処理をレビュー does not.

import { type Clause, mayChangeFiles, mentions, type Standing } from './clause.ts';
import { englishWords } from './english.ts';
import { openingVerb, senseOf } from './lexicon.ts';
import { JAPANESE_NOUNS, JAPANESE_VERBS } from './words/japanese.ts';
import { ARTEFACTS } from './words/objects.ts';

interface Entry {
  /** A verb that inflects is listed without its last kana. */
  text: string;
  english: string;
  isVerb: boolean;
  /** The kana that may follow a verb that inflects. They tell 直す from 直前. */
  nextKana?: string;
}

/** A listed word in the sentence. */
interface Term extends Entry {
  /** The hiragana after it. */
  ending: string;
  /** What follows those, as far as it matters. */
  next: string;
}

// biome-ignore format: a table
const INFLECTIONS: Record<string, string> = {
  う: 'わいうえおっ', く: 'かきくけこい', す: 'さしすせそ', つ: 'たちつてとっ', む: 'まみむめもん', る: 'らりるれろってたなずまよ、',
};

/** These end like a verb, but take する. */
const ADVERBS = ['やすく', '速く'];

function verbEntry(text: string, english: string): Entry {
  const nextKana = ADVERBS.includes(text) ? undefined : INFLECTIONS[text.slice(-1)];
  return { text: nextKana ? text.slice(0, -1) : text, english, isVerb: true, nextKana };
}

let entries: Entry[] | undefined;

/** Longest first. An English purpose never needs them. */
function allEntries(): Entry[] {
  entries ??= [
    ...Object.entries(JAPANESE_VERBS).flatMap(([english, texts]) => texts.map((text) => verbEntry(text, english))),
    ...Object.entries(JAPANESE_NOUNS).flatMap(([english, texts]) =>
      texts.map((text) => ({ text, english, isVerb: false })),
    ),
  ].sort((one, other) => other.text.length - one.text.length);
  return entries;
}

function entryAt(text: string, at: number): Entry | undefined {
  const latin = /^[a-z][a-z\d+]*/.exec(text.slice(at, at + 40))?.[0];
  if (latin) return { text: latin, english: latin, isVerb: openingVerb([latin])?.form === 'base' };

  return allEntries().find((entry) => {
    if (!text.startsWith(entry.text, at)) return false;
    const after = text.slice(at + entry.text.length, at + entry.text.length + 1);
    if (entry.text === 'ように') return after === 'す' || after === 'し';
    // 下調べ and 切り分け end with the bare stem.
    const isBareStem = after === '' && entry.text.length > 1;
    return !entry.nextKana || isBareStem || (after !== '' && entry.nextKana.includes(after));
  });
}

const REACH = 20;

function termsOf(text: string): Term[] {
  const found: { entry: Entry; start: number }[] = [];
  for (let start = 0; start < text.length; ) {
    const entry = entryAt(text, start);
    if (entry) found.push({ entry, start });
    start += entry?.text.length ?? 1;
  }

  return found.map(({ entry, start }, at) => {
    const listedEnd = start + entry.text.length;
    // A mistyped loan word ends at its する: リファクタリグする.
    const end = listedEnd + (/^[ァ-ー]{1,3}(?=する|して)/.exec(text.slice(listedEnd, listedEnd + 5))?.[0].length ?? 0);
    const following = found[at + 1];
    // A listed noun may begin inside an ending: 通るまで.
    const limit = following?.entry.isVerb ? following.start : end + REACH;
    const ending = /^[ぁ-ん]*/.exec(text.slice(end, limit))?.[0] ?? '';
    return { ...entry, ending, next: text.slice(end + ending.length, end + ending.length + REACH) };
  });
}

const CLAUSE_END = /^(?:$|[、。,.!?;:()\s])/;
const PERSON =
  /^(?:担当|専門|専用|係|役|者|人|エージェント|サブエージェント|ボット|ロール|作業)+(?:です|$|[、。,.:\s])/;
const DOING = /^(?:だけ|のみ)?[をも]?[しすせ]|^を(?:や|おこな|おねがい)/;
const DOES_IT = /^(?:行[ういっ]|実施|担当|担う|願い|任せ|進め)/;
const FORBIDDEN = /^(?:禁止|厳禁|不要|不可|対象外|ダメ|ng|行わ[なず]|(?:一切|絶対に?)(?:し|せ|行わ|禁止))/;
const NEGATIVE = /ない|ず|ません|なくて|なし|だめ|はいいから|[うくすむる]な$/;
/** A question, a condition, a wish for later, the past, the passive or a state: nothing that the role is to do. */
const NO_ORDER =
  /(?:か|かを|かどうか|なら|たら|ば|とき|ので|べき|ため)[はにも]?$|^[しいっん]?[ただ](?![いりけ])|^され|て[いあ][るた]/;
/** 削除して良いか is a question. */
const PERMISSION = /^(?:良|問題|大丈夫|平気|ok)/;

function isBan({ ending, next }: Term): boolean {
  if (/^[はもを]?$/.test(ending) && FORBIDDEN.test(next)) return true;
  const describesNoun = ending.endsWith('ない') && !CLAUSE_END.test(next) && !PERSON.test(next);
  return NEGATIVE.test(ending) && !describesNoun && !NO_ORDER.test(ending) && !/^[のがに]/.test(ending);
}

/** Without する, these name a topic. */
const MOSTLY_NOUNS = ['設定', '変更', 'リリース', '公開', 'コミット', '警告', 'コメント'];

/** How a verb stands, given how the verb right after it does. Nothing where it is a noun or describes one. */
function standingOf(term: Term, following: Term | undefined, standingOfNext?: Standing): Standing | undefined {
  const { ending, next } = term;
  const isAtEnd = CLAUSE_END.test(next) || PERSON.test(next);
  const isBeforeVerb = following?.isVerb === true && next.startsWith(following.text);
  const isInflected = term.nextKana !== undefined || DOING.test(ending);

  if (!isInflected) {
    // 実装とテスト asks for both, and 追加と削除の処理 for neither.
    const isListed = ['と', 'や'].includes(ending) || (ending === '' && /^[・/]/.test(next));
    const isNextInList = following?.isVerb && next.replace(/^[・/]/, '').startsWith(following.text);
    if (isListed) return isNextInList ? standingOfNext : undefined;

    if (['を', 'をお', 'も', 'の', 'まで'].includes(ending) && DOES_IT.test(next) && !next.startsWith('担当の'))
      return 'main';
    if (!isAtEnd || !['', 'だけ', 'のみ', 'まで', 'です'].includes(ending)) return undefined;
    if (MOSTLY_NOUNS.includes(term.text) && !PERSON.test(next)) return undefined;
    return /^[、,:]/.test(next) || PERSON.test(next) || term.english === 'own' ? 'title' : 'main';
  }

  if (NO_ORDER.test(ending) || PERMISSION.test(next)) return undefined;
  if (isAtEnd) return /[はをのにと]$/.test(ending) && !ending.endsWith('こと') ? undefined : 'main';
  const goesOn = /(?:て|で|てから|つつ|ながら|たり|^し)$/.test(ending) || (isBeforeVerb && ending === '');
  return goesOn ? 'main' : undefined;
}

const VERB_BEFORE_NOUN = /^[^、。]*?[るたすむくう][一-鿿ァ-ヿ]/;

/** What a role does after it has changed something. */
const WINDING_UP = ['report', 'run', 'test', 'verify', 'check', 'summarize', 'explain'];

export function japaneseClauses(sentence: string): Clause[] {
  // A space beside a Latin word ends no clause.
  const text = sentence.toLowerCase().replace(/(?<=\w) +(?=[^\w ])|(?<=[ぁ-ん]) +(?=\w)/g, '');
  const terms = termsOf(text);

  const standings: (Standing | undefined)[] = [];
  for (const [at, term] of [...terms.entries()].reverse()) {
    if (term.isVerb) standings[at] = isBan(term) ? 'main' : standingOf(term, terms[at + 1], standings[at + 1]);
  }
  const lastVerb = terms.findLast((term, at) => standings[at] && !isBan(term))?.english ?? '';
  const endsInReading = !mayChangeFiles(senseOf(lastVerb)) && !WINDING_UP.includes(lastVerb);

  const clauses: Clause[] = [];
  let words: string[] = [];
  for (const [at, term] of terms.entries()) {
    const standing = standings[at];
    const isLeftOut = !term.isVerb && /^[はも]$/.test(term.ending) && /^(?:対象外|不要|無視|見な)/.test(term.next);
    if (!standing) words.push(...englishWords(term.english));
    if (!standing && !isLeftOut) continue;

    const verb = standing ? term.english : '';
    const sense = senseOf(verb);
    // Before a verb of reading, a change may only describe a noun (削除して作り直す処理を調べる) or be made to data.
    const isOfFiles = sense === 'mend' || mentions(words, ARTEFACTS);
    const isDoubtful = endsInReading && mayChangeFiles(sense) && (VERB_BEFORE_NOUN.test(term.next) || !isOfFiles);
    clauses.push({
      sense,
      verb,
      object: words.slice(-2).join(' '),
      words,
      standing: isDoubtful ? 'doubtful' : (standing ?? 'title'),
      isBanned: isLeftOut || isBan(term),
    });
    words = [];
  }

  const topic: Clause = { sense: undefined, verb: '', object: '', words, standing: 'title', isBanned: false };
  return words.length > 0 ? [...clauses, topic] : clauses;
}
