// What the survey found, in words: for the wizard's first screen and the report of `init`.

import type { Area, Survey } from '../repo/survey.ts';
import { checkLine } from '../roles/checks.ts';
import { someOf } from '../text/words.ts';
import { table } from './layout.ts';

const MOST_AREAS = 8;
const KIND_NAMES = {
  code: '',
  migrations: 'migrations',
  e2e: 'end-to-end tests',
  infrastructure: 'infrastructure',
  docs: 'docs',
};

export const areaName = ({ folder }: Area): string => (folder === '.' ? 'the root' : folder);

/** Nothing where the folder's name says it all. */
export function areaContent({ folder, kind, stacks }: Area): string {
  const what = folder.toLowerCase().endsWith(KIND_NAMES[kind]) ? [] : [KIND_NAMES[kind]];
  return [...what, ...stacks].join(', ');
}

export function areaList(areas: Area[]): string {
  const described = areas.map((area) =>
    areaContent(area) ? `${areaName(area)} (${areaContent(area)})` : areaName(area),
  );
  return someOf(described, MOST_AREAS);
}

export const sourceOfCheck = ({ checks }: Survey, line: string): string =>
  checks.find((check) => checkLine(check) === line)?.source ?? 'your choice';

/** `checks` are lines. Where there are none, it says so. */
export function checkTable(survey: Survey, checks: string[], isChosen: boolean, width: number): string[] {
  if (checks.length === 0)
    return [isChosen ? 'The roles name no checks.' : 'No checks were found, so the roles name none.'];
  const rows = checks.map((line) => [line, sourceOfCheck(survey, line)]);
  return table(['Check', 'From'], rows, width);
}

export const unreadableNotices = ({ unreadable }: Survey): string[] =>
  unreadable.length === 0 ? [] : [`${someOf(unreadable)} could not be parsed, so checks may be missing.`];
