import { join } from 'node:path';
import type { TokenUsage } from '../../codex/logs.ts';
import { findPlace, type Place } from '../../codex/place.ts';
import { Disk } from '../../disk/files.ts';
import { knownProjects } from '../../history/projects.ts';
import { type History, parseSince, readHistory } from '../../history/read.ts';
import {
  countThreads,
  findMismatches,
  groupRuns,
  groupSessions,
  type LoggedSession,
  type Mismatch,
  ofKind,
  usageOf,
} from '../../history/summary.ts';
import type { LoggedRun } from '../../history/tally.ts';
import { command } from '../../text/command.ts';
import { showPath } from '../../text/paths.ts';
import { count } from '../../text/words.ts';
import type { Call } from '../../ui/call.ts';
import { screenWidth, wrap } from '../../ui/layout.ts';
import { print, printJson } from '../../ui/output.ts';
import { jsonPath, noticeList, paragraphs, pathIn } from '../../ui/report.ts';
import type { Flags } from './flags.ts';
import { localDay, roleTable, sessionTable, shareOf, shortName } from './tables.ts';

const MOST_MISMATCHES = 10;

function whyNoSubagents(
  { logs }: History,
  sessions: LoggedSession[],
  place: Place,
  scope: string,
  hasSince: boolean,
): string {
  if (logs === 0) return `Codex has no logs in ${showPath(join(place.codexHome, 'sessions'))} yet.`;
  if (sessions.length > 0) {
    const why = `Codex delegates only when a prompt, AGENTS.md or a skill asks; ${command('doctor')} checks that.`;
    return `No subagent ran in ${count(sessions.length, 'Codex session')} ${scope}. ${why}`;
  }
  const hints = [
    ...(hasSince ? ['Leave out --since for all time.'] : []),
    ...(place.scope === 'project' ? ['--global covers every repo.'] : []),
  ];
  return [`No Codex session ran ${scope}.`, ...hints].join(' ');
}

function mismatchNotice(place: Place, { role, file, pinned, model, runs, isFileNewer }: Mismatch): string {
  const cause = isFileNewer ? 'The file has changed since.' : `${command('doctor --live')} shows what it gets now.`;
  const ran = `${shortName(role)} ran ${count(runs, 'time')} on ${shortName(model)}`;
  return `${ran}, but ${pathIn(place, file)} says ${shortName(pinned)}. ${cause}`;
}

function noticesFor({ runs, unreadable }: History, mismatches: Mismatch[], place: Place): string[] {
  const roleless = countThreads(ofKind(runs, 'subagent').filter(({ thread }) => !thread.role && !thread.isRoleUnknown));
  const more = mismatches.length - MOST_MISMATCHES;
  return [
    roleless > 0 &&
      `${count(roleless, 'subagent')} started without a role, so no role's model or instructions applied. ` +
        'A role applies only where the spawn passes `agent_type`, which our block in AGENTS.md demands.',
    ...mismatches.slice(0, MOST_MISMATCHES).map((mismatch) => mismatchNotice(place, mismatch)),
    more > 0 && `… and ${more} more on another model (--json lists all).`,
    unreadable > 0 && `${count(unreadable, 'log')} in ${showPath(place.codexHome)} could not be read in full.`,
  ].filter((notice) => typeof notice === 'string');
}

const timeJson = (at: number) => (at ? new Date(at).toISOString() : undefined);

/** The sum of some runs, then the main agent's part of it and each role's. */
function spendingJson(runs: LoggedRun[]) {
  const all = usageOf(runs);
  const part = (usage: TokenUsage) => ({ ...usage, share: shareOf(usage, all) });
  const roles = groupRuns(ofKind(runs, 'subagent')).map(({ whole }) => {
    const { kind: _kind, model: _model, effort: _effort, at: _at, role, isRoleUnknown, runs: times, ...usage } = whole;
    return { role, isRoleUnknown, runs: times, ...part(usage) };
  });
  return { ...all, main: part(usageOf(ofKind(runs, 'main'))), roles };
}

function usageJson({ runs }: History, sessions: LoggedSession[]) {
  const sessionIds = new Map(sessions.flatMap(({ id, runs: own }) => own.map((run) => [run, id])));
  const threads = ofKind(runs, 'subagent').map((run) => {
    const { thread, at, ...spent } = run;
    const { id, role, isRoleUnknown, folder } = thread;
    return { id, role, isRoleUnknown, ...spent, folder, session: sessionIds.get(run), lastTurn: timeJson(at) };
  });
  return {
    ...spendingJson(runs),
    sessions: sessions.map(({ id, folder, at, runs: own }) => ({
      id,
      folder,
      lastTurn: timeJson(at),
      ...spendingJson(own),
    })),
    threads,
  };
}

export async function run({ flags }: Call<Flags>): Promise<number> {
  const hasSince = flags.since !== undefined;
  const since = flags.since === undefined ? 0 : parseSince(flags.since);
  const files = new Disk();
  const place = findPlace(files, flags);
  const { ranHere, isRemoved, rolesIn } = knownProjects(files, place);
  const filter = flags.global
    ? { includes: () => true, needsRepo: () => false }
    : { includes: ranHere, needsRepo: isRemoved };
  const history = await readHistory(place.codexHome, { since, ...filter });
  const { runs } = history;
  const subagents = ofKind(runs, 'subagent');
  const sessions = groupSessions(runs, history.threads);
  const mismatches = findMismatches(subagents, rolesIn);
  const notices = noticesFor(history, mismatches, place);

  if (flags.json) {
    printJson({
      ...usageJson(history, sessions),
      mismatches: mismatches.map((mismatch) => ({ ...mismatch, file: jsonPath(place, mismatch.file) })),
      notices,
    });
    return 0;
  }
  const where = flags.global ? 'on this machine' : 'in this project';
  const scope = since > 0 ? `${where} since ${localDay(since)}` : where;
  const hasRows = subagents.length > 0 || usageOf(runs).tokens > 0;
  print(
    paragraphs(
      hasRows ? roleTable(runs, scope) : [],
      hasRows ? sessionTable(sessions) : [],
      subagents.length > 0 ? [] : wrap(whyNoSubagents(history, sessions, place, scope, hasSince), screenWidth()),
      noticeList(notices, screenWidth()),
    ),
  );
  return 0;
}
