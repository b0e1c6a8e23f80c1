import { basename } from 'node:path';
import { COMPRESSED, peekThread, readRecord, type ThreadStart } from '../codex/logs.ts';
import { errorCode, UsageError } from '../errors.ts';
import { LineSplitter } from './lines.ts';
import { findLogs, readLog } from './log-files.ts';
import { type LoggedRun, Tally } from './tally.ts';

export interface Filter {
  /** In milliseconds since 1970. */
  since: number;
  includes(thread: ThreadStart): boolean;
  /** Whether the folder alone cannot tell, so that the thread's first record must be read to its end. */
  needsRepo(folder: string): boolean;
}

const HOUR = 3_600_000;
const UNITS: Record<string, number> = { h: HOUR, d: 24 * HOUR, w: 7 * 24 * HOUR };
const DAY_AND_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?))?$/;

/** NaN for a day that its month lacks, which `Date` would roll over. */
function parseDate(text: string): number {
  const [, day, time = '00:00'] = DAY_AND_TIME.exec(text) ?? [];
  return day && new Date(day).toJSON()?.startsWith(day) ? Date.parse(`${day}T${time}`) : Number.NaN;
}

/** A date in local time, a span such as 12h, 7d or 2w, or a number of days, as milliseconds since 1970. */
export function parseSince(typed: string, now = Date.now()): number {
  const text = typed.trim();
  const [, amount, unit] = /^(\d{1,6}(?:\.\d+)?) ?([hdw]?)$/.exec(text.toLowerCase()) ?? [];
  const time = amount ? now - Number(amount) * (UNITS[unit || 'd'] as number) : parseDate(text);
  if (!Number.isNaN(time)) return time;
  throw new UsageError(
    `--since cannot be "${typed}". Give a date such as 2027-01-31, a span such as 12h, 7d or 2w, or a number of days.`,
  );
}

export interface History {
  /** Oldest first. */
  runs: LoggedRun[];
  /** By id, also those that took no turn in the time asked for. */
  threads: Map<string, ThreadStart>;
  logs: number;
  unreadable: number;
}

async function addLog(history: History, file: string, filter: Filter, seen: Set<string>): Promise<void> {
  const { since, includes, needsRepo } = filter;
  let thread: ThreadStart | undefined;
  let tally: Tally | undefined;
  let [isFirstChunk, isFirstLine] = [true, true];

  const start = (own: ThreadStart): void => {
    thread = own;
    if (!includes(own)) return;
    // A log can be in the archive as well, after a restored backup or while Codex moves it.
    const name = basename(file, COMPRESSED);
    if (seen.has(name)) return;
    seen.add(name);
    history.threads.set(own.id, own);
    tally = new Tally(own, since);
  };
  const lines = new LineSplitter((bytes, from, to) => {
    const record = readRecord(bytes, from, to);
    if (record?.type === 'thread') {
      // In a fork's log, the parent's first record follows its own.
      const isOwn = isFirstLine || file.includes(record.thread.id);
      if (!thread && isOwn) start(record.thread);
      else if (thread?.id === record.thread.id) thread.ownFrom ??= record.thread.ownFrom;
    } else if (record) tally?.add(record);
    isFirstLine = false;
  });

  try {
    await readLog(file, since, (chunk) => {
      const peeked = isFirstChunk && peekThread(chunk);
      isFirstChunk = false;
      if (peeked && !needsRepo(peeked.folder)) start(peeked);
      if (tally || !thread) lines.push(chunk);
      return Boolean(tally || !thread);
    });
    lines.flush();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    // Codex may have archived it since the folder was listed.
    if (errorCode(error) !== 'ENOENT') history.unreadable++;
  }
  for (const run of tally?.finish() ?? []) history.runs.push(run);
}

export async function readHistory(codexHome: string, filter: Filter): Promise<History> {
  const history: History = { runs: [], threads: new Map(), logs: 0, unreadable: 0 };
  const seen = new Set<string>();
  for (const file of findLogs(codexHome, () => history.unreadable++)) {
    history.logs++;
    await addLog(history, file, filter, seen);
  }
  history.runs.sort((a, b) => a.at - b.at || (a.thread.id < b.thread.id ? -1 : 1));
  return history;
}
