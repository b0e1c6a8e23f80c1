// Finds the main verbs of a Japanese sentence. A verb's ending tells whether it closes a clause or describes a noun:
// 削除する asks for a change, and 削除する処理をレビュー does not.

import { type Clause, mayEdit, mentions, type Standing, topicClause } from './clause.ts';
import { senseOf } from './lexicon.ts';
import { INFLECTIONS, JAPANESE_NOUNS, JAPANESE_VERBS } from './words/japanese.ts';
import { ARTEFACTS } from './words/objects.ts';

/** A listed word in the sentence. */
interface Term {
  english: string;
  isVerb: boolean;
  /** Whether it is a verb by itself, without する. */
  inflects: boolean;
  /** The hiragana after it, and what follows those. */
  ending: string;
  next: string;
}

/** Each way to spell a listed word. A verb that inflects has one for each kana that may follow its stem. */
function spellings(): Map<string, Omit<Term, 'ending' | 'next'>> {
  const entries = new Map();
  for (const table of [JAPANESE_NOUNS, JAPANESE_VERBS]) {
    const isVerb = table === JAPANESE_VERBS;
    for (const [english, texts] of Object.entries(table)) {
      for (const text of texts) {
        const kana = isVerb ? INFLECTIONS[text.slice(-1)] : undefined;
        const forms = kana ? [...kana].map((last) => text.slice(0, -1) + last) : [text];
        for (const form of forms) entries.set(form, { english, isVerb, inflects: kana !== undefined });
      }
    }
  }
  return entries;
}

let listed: ReturnType<typeof spellings> | undefined;

function termsOf(text: string): Term[] {
  listed ??= spellings();
  const longestFirst = [...listed.keys()].filter((word) => text.includes(word)).sort((a, b) => b.length - a.length);
  const found = [...text.matchAll(new RegExp([...longestFirst, '[a-z][a-z\\d]*'].join('|'), 'g'))];

  return found.map(({ 0: word, index }, at) => {
    const entry = listed?.get(word) ?? { english: word, isVerb: senseOf(word) !== undefined, inflects: false };
    const start = index + word.length - Number(entry.inflects);
    // A mistyped loan word ends at its する: リファクタリグする.
    const rest = text.slice(start, start + 30).replace(/^[ァ-ー]{1,3}(?=する|して)/, '');
    const ending = /^[ぁ-ん]*/.exec(rest.slice(0, (found[at + 1]?.index ?? text.length) - start))?.[0] ?? '';
    return { ...entry, ending, next: rest.slice(ending.length) };
  });
}

const CLAUSE_END = /^(?:$|[、。,.!?;:()\s])/;
const PERSON = /^(?:担当|専門|専用|係|役|者|人|エージェント|サブエージェント|作業)+(?:です|$|[、。,.:\s])/;
const DOING = /^(?:だけ|のみ)?[をも]?[しすせ]|^を?お?(?:や[っりる]|行[ういっ]|実施|願い)|^を担当/;
const FORBIDDEN = /^[はもを]?(?:一切|絶対に?)?(?:禁止|厳禁|不要|不可|対象外|ダメ|ng|行わ[なず]|しな|せず)/;
const NEGATIVE = /^[^のがに]*(?:ない|ず|ません|なくて|なし|だめ|はいいから|[うくすむる]な$)/;
const QUESTION_OR_CONDITION = /(?:か|かを|なら|たら|ば|とき|ので|べき|ため)[はにも]?$/;
const PAST_OR_STATE = /^[しいっん]?[ただ](?![いりけ])|^され|て[いあ][るた]/;
const GOES_ON = /(?:て|で|てから|つつ|ながら|たり|^し)$/;

/** Nothing that the role is to do, as in 修正すべきか, 修正したら and 削除して良いか. */
const isNoOrder = ({ ending, next }: Term): boolean =>
  QUESTION_OR_CONDITION.test(ending) || PAST_OR_STATE.test(ending) || /^(?:良|問題な|大丈夫)/.test(next);

function isBan(term: Term): boolean {
  const { ending, next } = term;
  const describesNoun = ending.endsWith('ない') && !CLAUSE_END.test(next) && !PERSON.test(next);
  return (
    (FORBIDDEN.test(ending + next) || (term.isVerb && NEGATIVE.test(ending))) && !describesNoun && !isNoOrder(term)
  );
}

/** Nothing where the term is a noun or describes one. */
function standingOf(term: Term, standingOfNext: Standing | undefined): Standing | undefined {
  const { ending, next, inflects } = term;
  const isAtEnd = CLAUSE_END.test(next) || PERSON.test(next);

  if (inflects || DOING.test(ending + next)) {
    const isOrder = isAtEnd ? !/[はをのに]$/.test(ending) : GOES_ON.test(ending) || /^を?お?$/.test(ending);
    return isOrder && !isNoOrder(term) ? 'main' : undefined;
  }

  // 実装とテスト asks for both, and 追加と削除の処理 for neither.
  if (/^[とや・/](?![^、。]*[のをがに])/.test(ending + next)) return standingOfNext;
  if (!isAtEnd || !['', 'だけ', 'のみ', 'まで', 'です'].includes(ending)) return undefined;
  return /^[、,:( ]/.test(next) || PERSON.test(next) || term.english === 'own' ? 'title' : 'main';
}

/** What a role does after it has changed something. */
const WINDING_UP = ['report', 'run', 'test', 'verify', 'check'];
const VERB_BEFORE_NOUN = /^[^、。]*?[るたすむくう][一-鿿ァ-ヿ]/;

export function japaneseClauses(sentence: string): Clause[] {
  // A space beside a Latin word ends no clause.
  const terms = termsOf(sentence.toLowerCase().replace(/(?<=\w) +(?=[^\w ])|(?<=[^\w ]) +(?=\w)/g, ''));

  const standings: (Standing | undefined)[] = [];
  for (const [at, term] of [...terms.entries()].reverse()) {
    standings[at] = isBan(term) ? 'main' : term.isVerb ? standingOf(term, standings[at + 1]) : undefined;
  }
  const lastVerb = terms.findLast((term, at) => standings[at] && !isBan(term))?.english ?? '';
  const endsInReading = !mayEdit(senseOf(lastVerb)) && !WINDING_UP.includes(lastVerb);

  const clauses: Clause[] = [];
  let words: string[] = [];
  for (const [at, term] of terms.entries()) {
    const standing = standings[at];
    const isLeftOut = term.next.startsWith('以外') && term.english !== 'pathname';
    if ((!standing || !term.isVerb) && !isLeftOut) words.push(...term.english.split(' '));
    if (!standing) continue;

    const verb = term.isVerb ? term.english : '';
    const sense = senseOf(verb);
    // Before a verb of reading, a change may describe a noun (削除して作り直す処理を調べる) or be made to data.
    const isOwn = (sense === 'mend' || mentions(words, ARTEFACTS)) && !VERB_BEFORE_NOUN.test(term.next);
    const isDoubtful = endsInReading && mayEdit(sense) && !isOwn;

    const clause = { ...topicClause(words, isBan(term)), sense, verb, object: words.slice(-2) };
    clauses.push({ ...clause, standing: isDoubtful ? 'doubtful' : standing });
    words = [];
  }
  return words.length > 0 ? [...clauses, topicClause(words)] : clauses;
}
