// What a role's text takes from the wording of its purpose: a summary, and whether it has its own reply form.

import { shorten } from '../../text/words.ts';
import { type Clause, mentions, type PlacedClause } from './clause.ts';
import { englishWords } from './english.ts';
import { openingVerb } from './lexicon.ts';
import { JAPANESE, type Sentence } from './sentences.ts';
import { REPLY_FORMS } from './words/topics.ts';

const REPLYING = ['reply', 'respond', 'answer', 'return', 'output'];
const REPORTING = ['report', 'summarize', 'list', 'give'];
const NAMES_FORM = ['output format', 'reply format', 'response format', 'in your reply', 'json only', 'paragraph max'];

/** The verb must be the role's own: "check that the API returns JSON" says nothing of its reply. */
export function givesReplyForm({ verb, words, standing }: Clause): boolean {
  if (mentions(words, NAMES_FORM)) return true;
  if (verb === '') return words.length <= 4 && mentions(words, ['json', 'yaml', 'bullet']);
  if (standing !== 'main') return false;
  if (REPLYING.includes(verb)) return mentions(words, REPLY_FORMS) || ['only', 'just', 'with'].includes(words[0] ?? '');

  // "List them in a table" names a form, and "list the tables" does not. In Japanese the form comes last.
  const manner = words.findLastIndex((word, at) => word === 'as' || (word === 'in' && words[at + 1] !== 'the'));
  const form = manner < 0 ? words.filter((word) => ['json', 'bullet', 'table'].includes(word)) : words.slice(manner);
  const isCast = verb === 'format' && mentions(words, ['finding', 'result', 'output']);
  return isCast || (REPORTING.includes(verb) && mentions(form.slice(0, 4), REPLY_FORMS));
}

/** The main agent reads every description on every turn, so a long purpose is whole only in the instructions. */
const LONGEST_SUMMARY = 200;

/** In a description, "you" would be the main agent. */
const ADDRESS = /^(?:please |you are (?:an? |the )?|you (?:will |should |must |may |can )?|あなたは、?)/i;
const WISH = /^(?:i|we) (?:want|need) (?:an? \w+|some\w+) (?:that|who|to) /i;

/** The sentence as a description has it. Only its opening and its full stop are ours. */
function statementOf(typed: string, isOrder: boolean): string {
  const text = typed.replace(ADDRESS, '').replace(WISH, '');
  // A stop right after a path would read as a part of it.
  const hasEnd = /[.!?。！？/*]$/.test(text);
  const stop = hasEnd ? '' : JAPANESE.test(text.slice(-1)) ? '。' : '.';

  const opensWithWord = /^[a-z]+(?:[ ,:]|$)/i.test(text) && !JAPANESE.test(text);
  if (!opensWithWord) return text + stop;
  if (isOrder && openingVerb(englishWords(text))?.form === 'base') {
    return `Use to ${text.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}${stop}`;
  }
  return text.charAt(0).toUpperCase() + text.slice(1) + stop;
}

/** The opening of the role's description: the sentence that settled the kind, and those near it that ask for work. */
export function summarise(sentences: readonly Sentence[], clauses: readonly PlacedClause[], lead = 0): string {
  const statements: string[] = [];
  const main = sentences[lead]?.heading ? sentences.indexOf(sentences[lead].heading) : lead;

  for (const [at, sentence] of sentences.slice(0, main + 3).entries()) {
    const own = clauses.filter((clause) => clause.sentence === at);
    const [first] = own;
    const asksForWork = first?.sense !== undefined && !first.isBanned && !['run', 'tell', 'keep'].includes(first.sense);
    const isAside = !asksForWork || sentence.literals.length > 0 || sentence.heading || sentence.text.endsWith(':');
    if (at < main - 2 || (at !== main && isAside)) continue;

    // "Review for:" is finished by its list.
    const items = sentences.filter(({ heading }) => heading === sentence).map(({ typed }) => typed);
    const typed = [sentence.typed, items.join(', ')].join(' ').trim();
    const isOrder = first?.standing === 'main' && !statements.some((statement) => statement.startsWith('Use to'));
    const statement = statementOf(typed, isOrder);
    if (at === main || [...statements, statement].join(' ').length <= LONGEST_SUMMARY) statements.push(statement);
  }

  // A word that is cut short may be a path, and would name another.
  const summary = shorten(statements.join(' ').replaceAll('。 ', '。'), LONGEST_SUMMARY);
  return summary.replace(/[ ,;]+[!-~]*…$/, ' …');
}
