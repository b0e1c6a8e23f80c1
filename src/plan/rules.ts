import { posix } from 'node:path';
import { addRules, markedRule, readRules, removeRule } from '../edit/rules.ts';
import { quietly } from '../errors.ts';
import type { Answers } from '../roles/answers.ts';
import { storedPath } from '../roles/request.ts';
import { codeSpan } from '../text/encode.ts';
import { showPath } from '../text/paths.ts';
import { filesToPointAt, filesToWrite } from './agents-md.ts';
import { belongsOnTop } from './doc-limit.ts';
import type { Planning } from './plan.ts';
import { alsoReadSentence } from './region-text.ts';

const LANGUAGE_RULE = 'Reply in';

/** The protected paths for a rule in AGENTS.md: as they were typed, unless that is not how git spells them. */
function pathsForRules({ setup }: Planning, { protect = [] }: Answers): string[] {
  return protect.map((typed) => {
    const stored = quietly(() => storedPath(setup, typed)) ?? typed;
    return posix.normalize(typed).replace(/\/$/, '') === stored ? typed : stored;
  });
}

/** Rules go outside our block: they are the user's from then on. */
function putRules(planning: Planning, answers: Answers, file: string): void {
  const { language } = answers;
  const text = planning.draft.read(file) ?? '';
  const languageRule = language && `${LANGUAGE_RULE} ${language}.`;
  const others = languageRule ? readRules(text, file).filter((rule) => rule.startsWith(LANGUAGE_RULE)) : [];
  const rivals = others.filter((rule) => rule !== languageRule);
  const old = rivals.find((rule) => rule === markedRule(text, file));
  for (const rule of rivals.filter((own) => own !== old))
    planning.notices.add(`${showPath(file)} also says "${rule}" That line is kept: see that the two agree.`);
  const rules = [
    ...(answers.agentsMd ? [] : filesToPointAt(planning, answers).map(alsoReadSentence)),
    ...[...new Set(pathsForRules(planning, answers))].map((path) => `Never change ${codeSpan(path)}.`),
    ...(languageRule ? [languageRule] : []),
  ];
  const where = belongsOnTop(planning, file) ? 'top' : 'end';
  const added = addRules(text, file, rules, { replaceable: languageRule, where });
  planning.draft.write(file, old === undefined ? added : removeRule(added, file, old));
}

export function planRules(planning: Planning, answers: Answers): void {
  for (const file of filesToWrite(planning)) putRules(planning, answers, file);
}
