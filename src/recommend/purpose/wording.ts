// What a role's text takes from the wording of its purpose: a summary, and whether it has its own reply form.

import { shorten } from '../../text/words.ts';
import { type Clause, mentions, type PlacedClause } from './clause.ts';
import { englishWords } from './english.ts';
import { openingVerb } from './lexicon.ts';
import { JAPANESE, type Sentence } from './sentences.ts';
import { REPLY_FORMS } from './words/topics.ts';

/** The verb must be the role's own: "check that the API returns JSON" says nothing of its reply. */
export function givesReplyForm({ verb, words }: Clause): boolean {
  const said = [verb, ...words];
  if (['reply', 'respond', 'answer', 'return', 'output', 'report', 'summarize'].includes(verb))
    return mentions(said, REPLY_FORMS);
  // "List them in a table" names a form, and "list the tables" does not.
  if (verb === 'list') return mentions(words, ['in a table', 'as a table', 'as json']);
  return said.join('') === 'json' || mentions(said, ['output format', 'reply format', 'format findings']);
}

/** The main agent reads every description on every turn, so a long purpose is whole only in the instructions. */
const LONGEST_SUMMARY = 200;

/** In a description, "you" would be the main agent. */
const ADDRESS = /^(?:please |you (?:are (?:an? |the )?|will |should |must |may )?|あなたは、?)/i;
const WISH = /^(?:i|we) (?:want|need) (?:an? \w+|some\w+) (?:that|who|to) /i;

/** Only its opening and its full stop are ours. */
function statementOf(typed: string, isOrder: boolean): string {
  // A stop after a bare slash or star would read as a part of the path.
  const text = typed
    .replace(ADDRESS, '')
    .replace(WISH, '')
    .replace(/[\w./*-]+[/*]$/, '`$&`');
  const stop = /[.!?。！？]$/.test(text) ? '' : JAPANESE.test(text.slice(-1)) ? '。' : '.';
  if (!/^[A-Za-z][a-z]*(?:[ ,:]|$)/.test(text) || JAPANESE.test(text)) return text + stop;

  const isVerb = isOrder && !text.endsWith('?') && openingVerb(englishWords(text))?.ending === '';
  if (isVerb) return `Use to ${text.charAt(0).toLowerCase()}${text.slice(1)}${stop}`;

  // A shorter word may be a name: api, npm.
  return text.replace(/^[a-z](?=[a-z]{3})/, (letter) => letter.toUpperCase()) + stop;
}

/** The opening of the description: the sentence that settled the kind, and the next if that asks for work too. */
export function summarise(sentences: Sentence[], clauses: PlacedClause[], lead = 0): string {
  const [main, next] = sentences.slice(lead);
  if (!main) return '';

  // "Review for:" is finished by its list.
  const head = main.heading ?? main;
  const items = sentences.filter(({ heading }) => heading === head).map(({ typed }) => typed);
  const [first, second] = [head, next].map((own) => clauses.find(({ sentence }) => sentences[sentence] === own));
  const opening = statementOf(`${head.typed} ${items.join(', ')}`.trim(), first?.standing === 'main');

  const asksForWork = second?.sense && !second.isBanned && !['run', 'tell', 'vague'].includes(second.sense);
  const goesOn = asksForWork && next?.literals.length === 0 && !next.heading && !next.text.endsWith(':');
  const longer = goesOn ? `${opening} ${statementOf(next.typed, !opening.startsWith('Use to '))}` : opening;
  const summary = longer.length > LONGEST_SUMMARY ? opening : longer.replace('。 ', '。');

  // A word that is cut short may be a path, and would name another.
  return shorten(summary, LONGEST_SUMMARY).replace(/[ ,;]+[!-~]*…$/, ' …');
}
