// What the role's text takes over from the wording of a purpose: a summary, and whether it has its own reply form.

import { shorten } from '../../text/words.ts';
import { type Clause, mentions, type PlacedClause, wordSet } from './clause.ts';
import { englishWords } from './english/words.ts';
import { JAPANESE, PERSONA, type Sentence, spell } from './sentences.ts';
import { VERBS } from './vocabulary/english-actions.ts';

export const FORM =
  /\b(?:json|ya?ml|xml|csv|markdown|sarif|table|bullets?|checklist|patch|diff|template|format|form|structure|(?:one|single|\d+)[ -](?:line|word|sentence|paragraph)s?|(?:pass|yes|ok|lgtm) ?(?:or|\/) ?\w+)\b/;
/** The verb must be the role's own: "check that the API returns JSON" says nothing of its reply. */
const OWN_ORDER =
  /(?:^|[,;:(] ?|\b(?:and|then|but|you|always|only|just|please) |^\w+ (?:must|should|will) )(?=(\w+):? ([^;]*))/g;
const LONGEST_ORDER = 500;
const REPLY_VERB = /^(?:repl(?:y|ies)|responds?|answers?|returns?|outputs?|emits?)$/;
const REPORT_VERB = /^(?:report|summari[sz]e|present|give|list|format|result|finding)s?$/;
const NAMES_FORM =
  /\b(?:output|reply|response|report) (?:format|form|schema)\b|\bkeep (?:your |the )?(?:repl|answer)|\bin your reply|\bjson (?:only|output)|\b(?:words|lines?|sentences?|paragraphs?) (?:max|at most|or less)/;
const JAPANESE_FORM =
  /(?:json|yaml|csv|markdown|マークダウン|表|箇条書き|[一三\d][行言文]|形式|フォーマット)(?:だけ|のみ)? ?[でに](?:[^、]{0,4}(?:返|答|報告|出力|まとめ|要約)|。?$|\d)|(?:出力|回答|返答|報告)(?:形式|フォーマット|は ?(?:json|yaml|表|箇条書き))/;

function saysHowToReply(sentence: Sentence): boolean {
  const text = sentence.text.toLowerCase();
  if (JAPANESE.test(text)) return JAPANESE_FORM.test(text);
  const givesForm = ([opening = '', verb = '', rest = '']: string[]) => {
    if (!REPLY_VERB.test(verb) && !REPORT_VERB.test(verb)) return false;
    // "Return JSON" names the form at once, and "list them in a table" later. "In the diff" names none.
    const manner = /\b(?:as|in|using|under) (?!the (?!following))(?:\w+ ){0,2}[\w-]+/.exec(rest)?.[0] ?? '';
    const object =
      REPLY_VERB.test(verb) || verb === 'give'
        ? rest
            .split(' ', 5)
            .join(' ')
            .replace(/\bthe \w+/, '')
        : '';
    const isCast = /^[\w ]{0,20}(?<!such )\bas (?!you|soon|they|it|well)/.test(rest);
    const isSole = object !== '' && (/^(?:only|just)\b/.test(object) || /\b(?:only|just) $/.test(opening));
    return isCast || isSole || FORM.test(`${manner}, ${object}`) || (/^re[ps]/.test(verb) && /^with\b/.test(object));
  };
  return NAMES_FORM.test(text) || [...text.slice(0, LONGEST_ORDER).matchAll(OWN_ORDER)].some(givesForm);
}

export const hasReplyForm = (sentences: readonly Sentence[]): boolean => sentences.some(saysHowToReply);

/** The main agent reads every description on every turn, so a long purpose is whole only in the instructions. */
const LONGEST_SUMMARY = 200;
/** Only the sentences this near to the one that settled the kind can be in it. */
const NEARBY = 3;

const COMMAND_WORDS = wordSet('suite formatter tool');
const PREAMBLE =
  /^(?:please|as an? [\w -]+,|(?:role|purpose|goal|job|task):|(?:.{0,150}\b(?:i|and) )?(?:want|need) (?:\w+ ){0,4}?(?:to|that|who)(?: can)?|your [\w ]+? is to|(?:an?|this) (?:sub)?agent(?: that| who| to)?|you are to|(?:you|it)(?: will| should| must| can)?),? /i;
const TITLE = /^[\w -]*?\b(?:\w+(?:ewer|oper|ineer|iter|itor|orer|cher|rker|alist)|agent|expert|dev|who)\b/i;
/** In a description, "you" would be the main agent. */
const ADDRESS = /(?:[,;]| and| before| when| if| so| but)+ you\b.*/i;
/** Limits and procedure that trail a sentence. The description has its own words for those that matter to it. */
const TRAILER =
  /(?<= \S{1,40})(?:(?:[,;]| -| but)+ (?:\S+ ){0,3}?| and (?:should |must )?)(?:only|never|not?|do(?:es)?n.?t|do not|nothing|except|without|(?:restricted|limited|confined) to|(?:runs?|verify|check)(?: with| using)? ⟦|keep .* (?:unchanged|untouched))(?![a-z]).*/i;
const FOR_MAIN_AGENT =
  /^(?:(?:do not|don.t) )?(?:used?|invoke|spawn|consult) (?:it |this \w+ |proactively |only )*(?:when|for|to|after|before|at|by)\b/i;

interface Statement {
  text: string;
  /** An `order` opens with a bare verb, and `prose` can stand in a description as it is. */
  mood: 'order' | 'prose' | 'topic';
}

function statementOf(typed: string, clauses: readonly Clause[]): Statement {
  const whole = typed.replace(/[.。!:\s]+$/, '');
  if (FOR_MAIN_AGENT.test(whole)) return { text: whole, mood: 'prose' };
  const text =
    whole
      .replace(/^act as [\w -]+? and /i, '')
      .replace(PERSONA, '')
      .replace(PREAMBLE, '')
      .replace(PREAMBLE, '')
      .replace(ADDRESS, '')
      .replace(/\btell me\b/i, 'say') || whole;
  if (JAPANESE.test(text) && !/^\w+ \w/.test(text))
    return {
      text: text.replace(/です$/, '').replace(/して(?:ください|下さい|ほしい)$/, 'する'),
      mood: 'topic',
    };
  if (/^uses? /i.test(text)) return { text: text.replace(/^uses?/i, 'uses'), mood: 'prose' };
  const [first] = englishWords(text.toLowerCase().replace(/^(?:\w+ly|just|also|then) /, ''));
  const isVerb = clauses.some(({ verb }) => verb?.base === first?.base) && VERBS.has(first?.base ?? '');
  if (isVerb && first?.form === 'base') return { text, mood: 'order' };
  const isProse = isVerb ? first?.form === 's' : PERSONA.test(whole) || TITLE.test(text.slice(0, 45));
  return { text, mood: isProse ? 'prose' : 'topic' };
}

/** The sentences that say what the role is for, leaving out background, bans and procedure. */
function keyStatements(sentences: readonly Sentence[], clauses: readonly PlacedClause[], lead = 0): Statement[] {
  const heading = sentences[lead]?.text.endsWith(':') ? sentences[lead].text : undefined;
  const typed = (sentence: Sentence) =>
    spell({ ...sentence, text: sentence.text.replace(TRAILER, '') }, (literal) => literal.typed);
  // "It may write only to docs/" settles the kind, but the sentence before it says what for.
  const isAfterthought = lead > 0 && /^(?:\w+ ){0,4}only\b.*⟦|のみ編集/i.test(sentences[lead]?.text ?? '');
  const main = isAfterthought ? 0 : lead;
  const items = sentences.filter((sentence) => sentence.heading === heading);
  return sentences.flatMap((sentence, at) => {
    if (Math.abs(at - main) > NEARBY || (isAfterthought && at === lead)) return [];
    const own = clauses.filter((clause) => clause.sentence === at);
    // "Review for:" is finished by its list.
    if (at === main)
      return statementOf([typed(sentence), items.map(typed).join(', ').replaceAll('.,', ',')].join(' '), own);
    const statement = statementOf(typed(sentence), own);
    const isProcedure =
      saysHowToReply(sentence) ||
      /^\w+: |⟧.*\b(?:only|else)\b|\bonly\b.*⟦/i.test(sentence.text.replace(TRAILER, '')) ||
      /\byour?\b/.test(sentence.text.replace(/^you /i, '')) ||
      ['runner', 'editor'].includes(own[0]?.action ?? '') ||
      mentions(own[0]?.words ?? [], COMMAND_WORDS);
    const saysWhat =
      own[0]?.action &&
      !own[0].isBackground &&
      !(JAPANESE.test(sentence.text) ? own.at(-1) : own[0])?.negated &&
      !isProcedure &&
      (statement.mood !== 'topic' || at < lead || JAPANESE.test(sentence.text));
    const counts =
      (at < lead && sentence.text.endsWith('?')) ||
      (saysWhat && !PERSONA.test(sentence.text)) ||
      FOR_MAIN_AGENT.test(sentence.text);
    return counts && !items.includes(sentence) && !sentence.text.endsWith(':') ? statement : [];
  });
}

/** A path or a name in code keeps its case. */
const upperFirst = (text: string): string =>
  text.replace(/^[a-z](?=[a-z\d']*(?:$|[ ,:;][ -ɏ—’]*$))/, (letter) => letter.toUpperCase());

function prose(statements: readonly Statement[]): string {
  const parts = statements.map(({ text, mood }, at) => {
    const stop = /[?…]$/.test(text) ? '' : JAPANESE.test(text.slice(-2)) ? '。' : '.';
    if (mood !== 'order') return `${upperFirst(text)}${stop}`;
    const order = text.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
    return `${statements[at - 1]?.mood === 'order' ? '' : 'Use to '}${order}${statements[at + 1]?.mood === 'order' ? ';' : stop}`;
  });
  return parts.join(' ').replaceAll('。 ', '。');
}

/** The opening of the role's description. `lead` is the number of the sentence that settled the kind. */
export function summarise(sentences: readonly Sentence[], clauses: readonly PlacedClause[], lead?: number): string {
  const statements = keyStatements(sentences, clauses, lead);
  while (statements.length > 1 && prose(statements).length > LONGEST_SUMMARY) statements.pop();
  return shorten(prose(statements), LONGEST_SUMMARY).replace(/[ ,;]+[!-~]{0,20}…$/, '…');
}
