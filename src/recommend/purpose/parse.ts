import { type Clause, type PlacedClause, plainWord } from './clause.ts';
import { englishClauses } from './english/clauses.ts';
import { lookUp } from './english/lexicon.ts';
import { japaneseClauses } from './japanese/clauses.ts';
import { japaneseTerms } from './japanese/terms.ts';
import { JAPANESE, MARK, PERSONA, type Sentence, spell } from './sentences.ts';
import { wordFor } from './tools.ts';
import { ALSO_NOUNS, VERBS } from './vocabulary/english-actions.ts';
import { FUNCTION_WORDS } from './vocabulary/english-grammar.ts';

/** An accent, or one of the commonest short words of the other languages that are written in Latin letters. */
const FOREIGN_WORD =
  /[^a-z\d-]|^(?:de|del|el|l[aeo]s?|un[ae]?|por|para|que|et|d[ue]s?|dans|pour|der|das|den|die|und|auf|nach|il|gli|het|een|van|voor|och|dan|yang|untuk|com|con)$/;

function isPlainVerb(word = ''): boolean {
  const base = lookUp(word)?.base ?? '';
  return VERBS.has(base) && !ALSO_NOUNS.has(base);
}

/** Whether the purpose is in English or Japanese. Developers mix English words into every language. */
export function isReadable(sentences: readonly Sentence[]): boolean {
  const text = sentences
    .map((sentence) => sentence.text.replace(MARK, ' '))
    .join(' ')
    .toLowerCase();
  if (/[ぁ-ヿ]/.test(text)) return true;
  const words = text.match(/[a-zß-ɏḀ-ỿ][a-zß-ɏḀ-ỿ\d-]*/g) ?? [];
  const known = words.flatMap((word) => lookUp(word) ?? []);
  const grammar = known.filter(({ text }) => text.length > 2 && FUNCTION_WORDS.some((list) => list.has(text))).length;
  const english = grammar + (/^[ -@]*[a-z]/.test(text) && isPlainVerb(words[0]) ? 1 : 0);
  const otherLetters = text.match(/[Ͱ-ᷟ㐀-힯]/g)?.length ?? 0;
  // Japanese with no kana is short, and unlike Chinese it ends with its action: 障害調査, QA担当.
  if (otherLetters > english * 6)
    return (
      otherLetters <= 12 &&
      (/(?:担当|[係役者隊班])。?$/.test(text) ||
        japaneseTerms(text).some(({ start, end }) => JAPANESE.test(text.charAt(start)) && end >= text.length - 1))
    );
  const hasDoer = known.some(({ form }) => form === 'doer');
  const foreign = words.filter((word) => FOREIGN_WORD.test(word)).length;
  return foreign <= english && (english > 0 || hasDoer || words.length < 5 || known.length * 3 > words.length);
}

/** Typos belong to typed text. More than this was pasted, and mending it would only cost time. */
const TYPED_SENTENCES = 3;
const TYPED_LETTERS = 80;

const BACKGROUND = /^(?:our|we(?:.re| are| have| use))\b(?!.*\b(?:want|need|looking))/i;
const BANNING_HEADING = /\b(?:not|never|don.?t|avoid|forbidden|out of scope)\b|禁止|しない|やらない/i;

/** Other ways to say what the grammar knows in one. */
const PARAPHRASES: [RegExp, string][] = [
  [/’/g, "'"],
  [/—/g, ' - '],
  [/^(?:spawn|invoke|delegate here)(?= (?:when|for|after|before))/, 'use'],
  [/\bskip(?= (?:the )?(?:tests|checks|lint))/, 'never run'],
  [/(?:do(?:es)?n'?t care about|not interested in|distinct from)/, ', ignore'],
  [/\bnothing ([\w ,]{1,60}) (?:should|may|must|can) (?:be )?(?:chang|edit|touch|modif)\w+/, 'never change $1'],
  [/^helps? [\w ]{1,30} understand\b/, 'explain'],
  [/^responsible for(?! \w+ing\b)/, 'own'],
  // A space after a Latin word ends no Japanese clause: "lint は実行しない".
  [/(?<=\w) (?=[ぁ-ヿ一-鿿])/g, ''],
];

const SETS_ASIDE = /(^|[,;] )([\w ]{1,40}) (?:is|are) (?:out of scope|not \w+ed\b)/;

/** "Style is not needed" leaves a topic out. "Check that tokens are not logged" is the work itself. */
const withAsides = (text: string): string =>
  text.replace(SETS_ASIDE, (said, joint: string, topic: string) =>
    topic.split(' ').some((word) => !word.endsWith('ing') && isPlainVerb(word)) ? said : `${joint}ignore ${topic}`,
  );

function clausesOf(sentence: Sentence, mayHaveTypos: boolean): Clause[] {
  const typed = spell(sentence, ({ type, text }) => ` ${type === 'path' ? 'path' : wordFor(text)} `);
  const text = PARAPHRASES.reduce(
    (said, [other, plain]) => said.replace(other, plain),
    withAsides(typed.normalize('NFKC').toLowerCase().replace(/ +/g, ' ').trim()),
  );
  if (!JAPANESE.test(text)) return englishClauses(text, mayHaveTypos);
  const clauses = japaneseClauses(text, mayHaveTypos && text.length < TYPED_LETTERS);
  // An English sentence may only quote Japanese: "fix the ログイン page".
  return clauses.some(({ action }) => action) ? clauses : [...englishClauses(text, mayHaveTypos), ...clauses];
}

export function parsePurpose(sentences: readonly Sentence[]): PlacedClause[] {
  return sentences.flatMap((sentence, at) => {
    const isBanned = BANNING_HEADING.test(sentence.heading);
    // "Do not touch:" has its object after the colon, and "gen/ is generated, do not edit" before.
    const object = /:(?: ?⟦|$)|⟧ (?:is|are) /.test(sentence.text) ? [plainWord('path')] : [];
    return clausesOf(sentence, at < TYPED_SENTENCES).map((clause) => ({
      ...clause,
      words: clause.negated ? [...clause.words, ...object] : clause.words,
      negated: clause.negated || isBanned,
      sentence: at,
      isPersona: PERSONA.test(sentence.text),
      isBackground: BACKGROUND.test(sentence.text),
    }));
  });
}
