// The wizard of `init`. Its first screen is here, and the rest is loaded while the user reads that.

import { openSetup, targetDefinitions } from '../../codex/setup.ts';
import type { Area } from '../../repo/survey.ts';
import type { Answers } from '../../roles/answers.ts';
import {
  checkLine,
  foundChecks,
  NO_CHECKS,
  parseCheck,
  repoChecks,
  surveyOf,
  unreadableNotices,
} from '../../roles/checks.ts';
import type { Call } from '../../ui/call.ts';
import { paint, wrap } from '../../ui/layout.ts';
import { areaContent, areaList, areaName, checkRows, checkTable, sourceOfCheck } from '../../ui/survey.ts';
import { innerWidth, inSteps, untilAccepted } from '../../ui/wizard/dialogue.ts';
import { bodyHeight, pick, tick } from '../../ui/wizard/prompts.ts';
import { loadBehind, openSession, type Session } from '../../ui/wizard/session.ts';
import { askLines } from '../../ui/wizard/text-prompt.ts';
import { answersFrom } from './answers.ts';
import type { Flags } from './flags.ts';

const QUESTION = 'Is this right for the repo?';

const isIn = (area: Area, path: string): boolean =>
  area.folder === path || (area.folder !== '.' && path.startsWith(`${area.folder}/`));

function surveyLines(areas: Area[], checks: string[][], isChosen: boolean, height: number): string[] {
  const width = innerWidth();
  const head = areas.length > 0 ? wrap(areaList(areas), width, 'Areas  ') : [];
  const linesWith = (most: number) => [
    ...head,
    ...checkTable(checks.slice(0, most), isChosen, width),
    ...(most < checks.length ? [paint('dim', `… and ${checks.length - most} more`)] : []),
  ];
  let most = checks.length;
  while (most > 1 && linesWith(most).length > height) most--;
  return linesWith(most);
}

/** Checks count as chosen only once they differ from those found, so that Enter alone leaves them following the repo. */
async function askSurvey({ setup }: Session, answers: Answers, leftOut: Set<Area>): Promise<void> {
  const areas = (await surveyOf(setup))?.areas ?? [];
  const inRepo = await foundChecks(setup);
  // Checks that were chosen at an earlier `init` still hold.
  const earlier =
    targetDefinitions(setup).length > 0 ? (await import('../../roles/specify.ts')).teamChecks(setup) : undefined;
  const standing = await repoChecks(setup, undefined, earlier);
  const found = standing.checks;
  const current = () => answers.checks ?? found;
  const choose = (checks: string[]) => {
    answers.checks = JSON.stringify(checks.toSorted()) === JSON.stringify(found.toSorted()) ? undefined : checks;
  };
  async function changeChecks() {
    const known = [...new Set([...found, ...current(), ...inRepo.checks.map(checkLine)])].map((value) => ({
      value,
      hint: sourceOfCheck(inRepo, value),
    }));
    choose(await askLines('Which commands check a change?', known, current()));
  }
  async function changeAreas() {
    const choices = areas.map((area, at) => ({ value: String(at), label: areaName(area), hint: areaContent(area) }));
    const kept = choices.filter((_choice, at) => !leftOut.has(areas[at] as Area)).map(({ value }) => value);
    const ticked = await tick('Which areas should get checks and suggested roles?', choices, kept);
    const isLeftOut = (line: string) =>
      [...leftOut].some((area) => area.kind === 'code' && isIn(area, parseCheck(line).folder));
    const restored = [...current(), ...found.filter(isLeftOut)];
    leftOut.clear();
    for (const [at, area] of areas.entries()) if (!ticked.includes(String(at))) leftOut.add(area);
    choose([...new Set(restored)].filter((line) => !isLeftOut(line)));
  }
  await untilAccepted(async () => {
    const choices = [
      { value: 'accept', label: 'Yes, go on' },
      { value: 'checks', label: current().length > 0 ? 'Change the checks' : 'Name a check' },
      ...(areas.length > 1 ? [{ value: 'areas', label: 'Leave out areas' }] : []),
    ];
    const warnings = await unreadableNotices(setup, 'checks may be missing');
    const height = bodyHeight(QUESTION) - choices.length - warnings.length * 2 - 1;
    const kept = areas.filter((area) => !leftOut.has(area));
    const rows = checkRows(inRepo, answers.checks ? { ...NO_CHECKS, checks: answers.checks } : standing);
    const lines = surveyLines(kept, rows, (answers.checks ?? earlier) !== undefined, height);
    const chosen = await pick(QUESTION, choices, undefined, {
      above: [...lines, ''],
      warnings,
      record: (value) => (value === 'accept' ? lines.map((line) => paint('dim', line)) : undefined),
    });
    return { checks: changeChecks, areas: changeAreas }[chosen];
  });
}

export function runInit(session: Session<Flags>): Promise<number> {
  const answers = answersFrom(session.call.flags);
  const leftOut = new Set<Area>();
  const isWanted = (paths: string[] = []) =>
    paths.length === 0 || paths.some((path) => ![...leftOut].some((area) => isIn(area, path)));
  const loadRest = loadBehind(() => import('./steps.ts'));
  let askRest: (() => Promise<number>) | undefined;
  // A personal set-up serves every repo, so this one has nothing to say of it.
  const first = session.setup.place.scope === 'project' ? [() => askSurvey(session, answers, leftOut)] : [];
  return inSteps(first, async () => {
    askRest ??= await (await loadRest()).laterSteps(session, answers, isWanted);
    return askRest();
  });
}

export const initWizard = (call: Call<Flags>, setup = openSetup(call.flags)): Promise<number> =>
  runInit(openSession(call, setup));
