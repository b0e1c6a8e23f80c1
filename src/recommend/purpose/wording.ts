// What a role's text takes from the wording of its purpose: a summary, and whether it has its own reply form.

import { shorten } from '../../text/words.ts';
import { type Clause, mentions, type PlacedClause } from './clause.ts';
import { englishWords } from './english.ts';
import { openingVerb } from './lexicon.ts';
import { JAPANESE, type Sentence } from './sentences.ts';
import { REPLY_FORMS } from './words/topics.ts';

/** The verb must be the role's own: "check that the API returns JSON" says nothing of its reply. */
export function givesReplyForm({ verb, words }: Clause): boolean {
  if (mentions([verb, ...words], ['output format', 'reply format', 'format findings', 'output just', 'reply with']))
    return true;
  if (['reply', 'respond', 'answer', 'return', 'output', 'report', 'summarize'].includes(verb))
    return mentions(words, REPLY_FORMS);
  // "List them in a table" names a form, and "list the tables" does not.
  return verb === ''
    ? words.join() === 'json'
    : verb === 'list' && mentions(words, ['in a table', 'as a table', 'as json']);
}

/** The main agent reads every description on every turn, so a long purpose is whole only in the instructions. */
const LONGEST_SUMMARY = 200;

/** In a description, "you" would be the main agent. */
const ADDRESS = /^(?:please |you (?:are (?:an? |the )?|will |should |must |may )?|あなたは、?)/i;
const WISH = /^(?:i|we) (?:want|need) (?:an? \w+|some\w+) (?:that|who|to) /i;

/** Only its opening and its full stop are ours. A stop after a slash or a star would read as a part of a path. */
function statementOf(typed: string, isOrder: boolean): string {
  const text = typed.replace(ADDRESS, '').replace(WISH, '');
  const stop = /[.!?。！？/*]$/.test(text) ? '' : JAPANESE.test(text.slice(-1)) ? '。' : '.';
  if (!/^[A-Za-z][a-z]*(?:[ ,:]|$)/.test(text) || JAPANESE.test(text)) return text + stop;

  const isVerb = isOrder && !text.endsWith('?') && openingVerb(englishWords(text))?.ending === '';
  const opening = isVerb ? `Use to ${text.charAt(0).toLowerCase()}` : text.charAt(0).toUpperCase();
  return opening + text.slice(1) + stop;
}

/** The opening of the description: the sentence that settled the kind, and those beside it that ask for work. */
export function summarise(sentences: Sentence[], clauses: PlacedClause[], lead = 0): string {
  const main = sentences[lead]?.heading ?? sentences[lead];
  let summary = '';

  for (const sentence of sentences.slice(Math.max(0, lead - 1), lead + 3)) {
    const first = clauses.find((clause) => sentences[clause.sentence] === sentence);
    const asksForWork = first?.sense && !first.isBanned && !['run', 'tell', 'vague'].includes(first.sense);
    const isAside = !asksForWork || sentence.literals.length > 0 || sentence.heading || sentence.text.endsWith(':');
    if (sentence !== main && isAside) continue;

    // "Review for:" is finished by its list.
    const items = sentences.filter(({ heading }) => heading === sentence).map(({ typed }) => typed);
    const isOrder = first?.standing === 'main' && !summary.includes('Use to ');
    const longer = `${summary} ${statementOf(`${sentence.typed} ${items.join(', ')}`.trim(), isOrder)}`.trim();
    if (sentence === main || longer.length <= LONGEST_SUMMARY) summary = longer;
  }

  // A word that is cut short may be a path, and would name another.
  return shorten(summary.replaceAll('。 ', '。'), LONGEST_SUMMARY).replace(/[ ,;]+[!-~]*…$/, ' …');
}
