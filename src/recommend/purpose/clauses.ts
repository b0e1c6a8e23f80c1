// From sentences to clauses, in whichever of the two languages each is.

import { type Clause, mayChangeFiles, type PlacedClause } from './clause.ts';
import { englishClauses, englishWords } from './english.ts';
import { japaneseClauses } from './japanese.ts';
import { openingVerb } from './lexicon.ts';
import { JAPANESE, MARK, type Sentence } from './sentences.ts';
import { DETERMINERS, FOREIGN_WORDS, PREPOSITIONS, SUBORDINATORS } from './words/grammar.ts';

const KANA = /[ぁ-ヿ]/;
const OTHER_SCRIPT = /[Ͱ-ᷟ㐀-힯]/g;
/** Japanese with no kana is short, and unlike Chinese it ends with its verb: 障害調査. */
const LONGEST_WITHOUT_KANA = 12;
/** About as many letters of another script weigh as much as one English word. */
const LETTERS_TO_A_WORD = 6;

/** Whether the purpose is in English or Japanese. Developers mix English words into every language. */
export function isReadable(sentences: readonly Sentence[]): boolean {
  const text = sentences.map((sentence) => sentence.text.replace(MARK, ' ')).join(' ');
  if (KANA.test(text)) return true;

  const words = englishWords(text);
  const grammar = [...DETERMINERS, ...PREPOSITIONS, ...SUBORDINATORS, 'and', 'it'];
  const opensInEnglish = /^[a-z]/i.test(text) && openingVerb(words)?.form === 'base';
  const english = words.filter((word) => word.length > 1 && grammar.includes(word)).length + Number(opensInEnglish);

  const otherLetters = text.match(OTHER_SCRIPT)?.length ?? 0;
  if (otherLetters > english * LETTERS_TO_A_WORD) {
    const mayBeJapanese = otherLetters <= LONGEST_WITHOUT_KANA && JAPANESE.test(text.slice(-2));
    return mayBeJapanese && japaneseClauses(text).at(-1)?.sense !== undefined;
  }

  const foreign = words.filter((word) => FOREIGN_WORDS.includes(word) || /[ß-ɏ]/.test(word)).length;
  return foreign <= english;
}

/** Typos belong to typed text. More sentences than this were pasted. */
const TYPED_SENTENCES = 4;

function clausesIn({ text, literals }: Sentence, mayHaveTypos: boolean): Clause[] {
  const plain = text.replace(MARK, (_, number) => {
    const literal = literals[number];
    if (literal?.type !== 'command') return ' pathname ';
    // The words of a command tell what running it is for. The first keeps them from being read as verbs.
    return ` command ${literal.text.replace(/\W+/g, ' ')} `;
  });
  if (!JAPANESE.test(plain)) return englishClauses(plain, mayHaveTypos);

  const clauses = japaneseClauses(plain);
  // An English sentence may only quote Japanese: "fix the ログイン page".
  const isEnglish = /^[a-z]+ [a-z]/i.test(text) && !clauses.some(({ sense }) => sense);
  return isEnglish ? englishClauses(plain, mayHaveTypos) : clauses;
}

const BANNING_HEADING = /\b(?:not|never|don.?t|avoid|forbidden|out of scope)\b|禁止|しない|やらない/i;

export function clausesOf(sentences: readonly Sentence[]): PlacedClause[] {
  const read = new Map(sentences.map((sentence, at) => [sentence, clausesIn(sentence, at < TYPED_SENTENCES)]));

  return sentences.flatMap((sentence, at) => {
    const { heading } = sentence;
    const isBanned = BANNING_HEADING.test(heading?.text ?? '');
    // The items under "Check that each PR does these:" are not the role's to do.
    const isObject = heading && read.get(heading)?.some(({ sense }) => sense && !mayChangeFiles(sense));
    // "Do not touch:" has its object in the list, and "gen/ is generated, do not edit" before it.
    const hasObjectApart = /:(?: ?⟦|$)|⟧ (?:is|are) /.test(sentence.text);

    return (read.get(sentence) ?? []).map((clause) => ({
      ...clause,
      words: clause.isBanned && hasObjectApart ? [...clause.words, 'pathname'] : clause.words,
      standing: isObject && clause.standing === 'main' ? 'doubtful' : clause.standing,
      isBanned: clause.isBanned || isBanned,
      sentence: at,
    }));
  });
}
