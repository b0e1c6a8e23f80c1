// From sentences to clauses, in whichever of the two languages each is.

import { type Clause, mayEdit, type PlacedClause } from './clause.ts';
import { englishClauses, englishWords } from './english.ts';
import { japaneseClauses } from './japanese.ts';
import { JAPANESE, MARK, type Sentence } from './sentences.ts';
import { DETERMINERS, FOREIGN_WORDS, PREPOSITIONS } from './words/grammar.ts';

/** Whether the purpose is in English or Japanese. Developers mix English words into every language. */
export function isReadable(sentences: Sentence[]): boolean {
  const text = sentences.map((sentence) => sentence.text).join(' ');
  if (/[ぁ-ヿ]/.test(text)) return true;
  // Japanese with no kana is short, and unlike Chinese it ends with its verb: 障害調査.
  if (/^.{1,12}[一-鿿]$/.test(text)) return japaneseClauses(text).at(-1)?.sense !== undefined;

  const words = englishWords(text);
  const english = words.filter((word) => word !== 'a' && [...DETERMINERS, ...PREPOSITIONS, 'and'].includes(word));
  const foreign = words.filter((word) => FOREIGN_WORDS.includes(word) || /[ß-ɏ]/.test(word));
  const inOtherScripts = text.match(/[Ͱ-ᷟ㐀-힯]{1,6}/g) ?? [];
  return foreign.length + inOtherScripts.length <= english.length;
}

function clausesIn({ text, literals }: Sentence): Clause[] {
  // The words of a command tell what running it is for. The one before them keeps them from being read as verbs.
  const plain = text.replace(MARK, (_, at) =>
    literals[at]?.type === 'command' ? ` command ${literals[at].text.replace(/\W+/g, ' ')} ` : ' pathname ',
  );

  // An English sentence may only quote Japanese: "fix the ログイン page".
  const isEnglish = !JAPANESE.test(text) || /^[a-z]+ (?:the|an?|my|our) /i.test(text);
  return isEnglish ? englishClauses(plain) : japaneseClauses(plain);
}

const BANNING_HEADING = /\b(?:not|never|don.?t|avoid|forbidden|out of scope)\b|禁止|しない|やらない/i;

export function clausesOf(sentences: Sentence[]): PlacedClause[] {
  return sentences.flatMap((sentence, at) => {
    const { heading, text } = sentence;
    // The items under "Check that each PR does these:" are not the role's to do.
    const isObject = heading && clausesIn(heading).some(({ sense }) => sense && !mayEdit(sense));
    // "Do not touch:" has its object in the list, and "gen/ is generated, do not edit" before it.
    const hasObjectApart = /:(?: ?⟦|$)|⟧ (?:is|are) /.test(text);

    return clausesIn(sentence).map((clause) => ({
      ...clause,
      words: clause.isBanned && hasObjectApart ? [...clause.words, 'pathname'] : clause.words,
      standing: isObject && clause.standing === 'main' ? 'doubtful' : clause.standing,
      isBanned: clause.isBanned || BANNING_HEADING.test(heading?.text ?? ''),
      sentence: at,
    }));
  });
}
