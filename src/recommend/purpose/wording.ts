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
const MOST_SENTENCES = 3;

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

const asksForWork = ({ sense, isBanned }: Clause): boolean =>
  sense !== undefined && !isBanned && !['run', 'tell', 'vague'].includes(sense);

/** The opening of the description: the sentences that ask for work, or just the `lead` where they are too long. */
export function summarise(sentences: Sentence[], clauses: PlacedClause[], lead = 0): string {
  const main = sentences[lead]?.heading ?? sentences[lead];
  if (!main) return '';

  function statement(head: Sentence, at: number): string {
    // "Review for:" is finished by its list.
    const items = sentences.filter(({ heading }) => heading === head).map(({ typed }) => typed);
    const isOrder = clauses.find(({ sentence }) => sentences[sentence] === head)?.standing === 'main';
    return statementOf(`${head.typed} ${items.join(', ')}`.trim(), isOrder && at === 0);
  }

  const asking = new Set(clauses.filter(asksForWork).map(({ sentence }) => sentences[sentence]));
  const told = sentences.filter((own) => own === main || (asking.has(own) && !own.heading && !own.literals[0]));
  const whole = told.slice(0, MOST_SENTENCES).map(statement).join(' ').replaceAll('。 ', '。');
  if (told.length <= MOST_SENTENCES && whole.length <= LONGEST_SUMMARY) return whole;

  // A word that is cut short may be a path, and would name another.
  return shorten(statement(main, 0), LONGEST_SUMMARY).replace(/[ ,;]+[!-~]*…$/, ' …');
}
