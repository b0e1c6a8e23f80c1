import { join } from 'node:path';
import { findPlace, type Place } from '../../codex/place.ts';
import { Disk } from '../../disk/files.ts';
import { knownProjects } from '../../history/projects.ts';
import { type History, readHistory } from '../../history/read.ts';
import { parseSince } from '../../history/since.ts';
import { countThreads, findMismatches, groupRuns, type Mismatch } from '../../history/summary.ts';
import type { Run } from '../../history/tally.ts';
import { showPath } from '../../text/paths.ts';
import { count, shorten } from '../../text/words.ts';
import type { Call } from '../../ui/call.ts';
import { paint, screenWidth, table, wrap } from '../../ui/layout.ts';
import { print, printJson } from '../../ui/output.ts';
import { jsonPath, noticeList, paragraphs, pathIn } from '../../ui/report.ts';
import type { Flags } from './flags.ts';

const MOST_MISMATCHES = 10;

const name = (text: string): string => shorten(text, 38);
// `toLocaleString` would load the locale data, which takes longer than the rest of the command.
const digits = (amount: number): string => String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',');
const localDay = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

function alignRight(rows: string[][], column: number): void {
  const width = rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0);
  for (const row of rows) row[column] = row[column]?.padStart(width) ?? '';
}

function runTable(runs: Run[], scope: string): string[] {
  const rows = [
    ['Role', 'Model', 'Effort', 'Runs', 'Tokens', 'Last run'],
    ...groupRuns(runs).map((group) => [
      name(group.role ?? '(no role)'),
      name(group.model ?? '-'),
      name(group.effort ?? '-'),
      digits(group.runs),
      digits(group.tokens),
      group.at ? localDay(group.at) : '-',
    ]),
  ];
  for (const column of [3, 4]) alignRight(rows, column);
  const sum = (key: 'tokens' | 'cachedTokens') => runs.reduce((total, own) => total + own[key], 0);
  const cached = sum('cachedTokens') > 0 ? `, ${digits(sum('cachedTokens'))} of them cached input` : '';
  const total = `${count(countThreads(runs), 'subagent')} ${scope} used ${digits(sum('tokens'))} tokens${cached}.`;
  const [head = [], ...body] = rows;
  return [...table(head, body, screenWidth()), ...wrap(total, screenWidth()).map((line) => paint('dim', line))];
}

function whyEmpty({ logs, sessions }: History, place: Place, scope: string, hasSince: boolean): string {
  if (logs === 0) return `Codex has no logs in ${showPath(join(place.codexHome, 'sessions'))} yet.`;
  if (sessions > 0) {
    return `No subagent ran in ${count(sessions, 'Codex session')} ${scope}. Codex delegates only when a prompt, AGENTS.md or a skill asks it to; \`doctor\` checks that.`;
  }
  const hints = [
    ...(hasSince ? ['Leave out --since for all time.'] : []),
    ...(place.scope === 'project' ? ['--global covers every repo.'] : []),
  ];
  return [`No Codex session ran ${scope}.`, ...hints].join(' ');
}

function mismatchNotice(place: Place, { role, file, pinned, model, runs, isFileNewer }: Mismatch): string {
  const cause = isFileNewer ? 'The file has changed since.' : '`doctor --live` shows what it gets now.';
  return `${name(role)} ran ${count(runs, 'time')} on ${name(model)}, but ${pathIn(place, file)} says ${name(pinned)}. ${cause}`;
}

function noticesFor({ runs, unreadable, compressed }: History, mismatches: Mismatch[], place: Place): string[] {
  const roleless = countThreads(runs.filter(({ role }) => role === undefined));
  const more = mismatches.length - MOST_MISMATCHES;
  return [
    roleless > 0 &&
      `${count(roleless, 'subagent')} started without a role, so no role's model or instructions applied. A role applies only where the spawn passes \`agent_type\`, which the AGENTS.md block from \`init\` demands.`,
    ...mismatches.slice(0, MOST_MISMATCHES).map((mismatch) => mismatchNotice(place, mismatch)),
    more > 0 && `… and ${more} more on another model (--json lists all).`,
    compressed > 0 && `${count(compressed, 'compressed log')} left out: unpacking needs Node 22.15 or later.`,
    unreadable > 0 && `${count(unreadable, 'log')} in ${showPath(place.codexHome)} could not be read in full.`,
  ].filter((notice) => typeof notice === 'string');
}

export async function run({ flags }: Call<Flags>): Promise<number> {
  const hasSince = flags.since !== undefined;
  const since = flags.since === undefined ? 0 : parseSince(flags.since);
  const files = new Disk();
  const place = findPlace(files, flags);
  const { isHere, rolesIn } = knownProjects(files, place);
  const history = await readHistory(place.codexHome, { since, includes: flags.global ? () => true : isHere });
  const { runs } = history;
  const mismatches = findMismatches(runs, rolesIn);
  const notices = noticesFor(history, mismatches, place);

  if (flags.json) {
    printJson({
      threads: runs.map(({ at, ...own }) => ({ ...own, lastTurn: at ? new Date(at).toISOString() : undefined })),
      mismatches: mismatches.map((mismatch) => ({ ...mismatch, file: jsonPath(place, mismatch.file) })),
      notices,
    });
    return 0;
  }
  const scope = `${flags.global ? 'on this machine' : 'in this project'}${since > 0 ? ` since ${localDay(since)}` : ''}`;
  const body = runs.length > 0 ? runTable(runs, scope) : wrap(whyEmpty(history, place, scope, hasSince), screenWidth());
  print(paragraphs(body, noticeList(notices, screenWidth())));
  return 0;
}
