// What the survey found, in words: for the wizard's first screen and the report of `init`.

import { isInstructionFile } from '../repo/checks/instructions.ts';
import type { Area, FoundChecks } from '../repo/survey.ts';
import type { RoleChecks } from '../roles/answers.ts';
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

const areaName = ({ folder }: Area): string => (folder === '.' ? 'the root' : folder);

/** Nothing where the folder's name says it all. */
function areaContent({ folder, kind, stacks }: Area): string {
  const what = folder.toLowerCase().endsWith(KIND_NAMES[kind]) ? [] : [KIND_NAMES[kind]];
  return [...what, ...stacks].join(', ');
}

export function areaList(areas: Area[]): string {
  const described = areas.map((area) =>
    areaContent(area) ? `${areaName(area)} (${areaContent(area)})` : areaName(area),
  );
  return someOf(described, MOST_AREAS);
}

export const sourceOfCheck = ({ checks }: FoundChecks, line: string): string =>
  checks.find((check) => checkLine(check) === line)?.source ?? 'your choice';

/** One row for each command that roles name, and for each file that they are sent to. */
export function checkRows(found: FoundChecks, { checks, checksIn }: RoleChecks): string[][] {
  const sentTo = (file: string) => [`those in ${file}`, 'roles are sent there'];
  return [
    ...checksIn.filter(isInstructionFile).map(sentTo),
    ...checks.map((line) => [line, sourceOfCheck(found, line)]),
    ...checksIn.filter((file) => !isInstructionFile(file)).map(sentTo),
  ];
}

/** Where there are no rows, it says so. */
export function checkTable(rows: string[][], isChosen: boolean, width: number): string[] {
  if (rows.length > 0) return table(['Check', 'From'], rows, width);
  return [isChosen ? 'The roles name no checks.' : 'No checks were found, so the roles name none.'];
}
