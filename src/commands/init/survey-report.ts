// What `init` and `add` report of the repo: its checks and the roles that it suggests.

import type { Setup } from '../../codex/setup.ts';
import type { Plan } from '../../plan/plan.ts';
import type { Answers } from '../../roles/answers.ts';
import { foundChecks, parseCheck, placesOf, repoChecks } from '../../roles/checks.ts';
import { readRole } from '../../roles/read.ts';
import { suggestedRequests, teamChecks } from '../../roles/specify.ts';
import { command } from '../../text/command.ts';
import { table, wrap } from '../../ui/layout.ts';
import { checkRows, checkTable, sourceOfCheck } from '../../ui/survey.ts';

/** For a run without questions: the checks with their sources, and the suggestions that were not taken. */
export async function surveyReport(before: Setup, answers: Answers, width: number): Promise<string[][]> {
  if (before.place.scope === 'personal') return [];
  const chosen = answers.checks ?? teamChecks(before);
  const checks = checkRows(await foundChecks(before), await repoChecks(before, undefined, chosen));
  const isTaken = (name: string) => answers.suggested || answers.roles.some((role) => role.name === name);
  const suggestions = (await suggestedRequests(before)).filter(({ name }) => !isTaken(name));
  const offer = `This repo suggests more roles. ${command('init --suggested')} adds them:`;
  const rows = suggestions.map(({ name, why }) => [`  ${name}`, why]);
  return [
    checkTable(checks, chosen !== undefined, width),
    rows.length > 0 ? [...wrap(offer, width), ...table([], rows, width)] : [],
  ];
}

/** The checks of the one new role, or else those of the whole repo, and what else the repo suggests. */
export async function surveyJson(before: Setup, answers: Answers, { roles, after }: Plan) {
  const [only] = answers.command === 'add' && roles.length === 1 ? roles : [];
  const own = after.roles.find(({ name }) => name === only?.name);
  const role = own && readRole(own);
  const chosen = role && role.checksFrom !== 'repo' ? role.checks : (answers.checks ?? teamChecks(before));
  const found = await foundChecks(before, role && placesOf(role));
  const { checks, checksIn } = role ?? (await repoChecks(before, undefined, chosen));

  const sourceOf = (line: string) => (chosen ? 'your choice' : sourceOfCheck(found, line));
  const suggestions = answers.command === 'init' ? await suggestedRequests(before) : undefined;
  return {
    checks: checks.map((line) => ({ ...parseCheck(line), source: sourceOf(line) })),
    checksIn,
    suggestions: suggestions?.map(({ name, kind, why, area, paths }) => ({ name, kind, why, area, paths })),
  };
}
