import { existsSync, readdirSync, readFileSync, rmSync, statSync, unlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { Change } from '../disk/draft.ts';
import { FileProblem, quietly } from '../errors.ts';
import { checksum } from '../text/checksum.ts';

const RECORDS_PER_TARGET = 20;
const RECORDS_IN_ALL = 200;
const RECORD_BYTES_IN_ALL = 64 * 1024 * 1024;

/** One write, with all that is needed to take it back. */
export interface UndoRecord {
  /** Version 2 records what checks did. Its files are known by their sums, and their old bytes are in `keptFiles`. */
  version: 1 | 2;
  /** The `.codex` folder that the command worked on. */
  target: string;
  command: string;
  /** The folder that it was run in. Release 0.1.0 did not note that. */
  here?: string;
  /** Names the temporary files of this write. */
  token: string;
  changes: Change[];
  createdFolders: string[];
  /** Folders that were there, empty, before the write put something into them. They are the user's. */
  foundEmpty?: string[];
  /** Folders that go if the write leaves them empty, deepest first, with the modes that they had. */
  emptiedFolders: { path: string; mode: number }[];
}

/** Outside every repo, since a record holds whole configs, and configs hold tokens. */
export function stateFolder(): string {
  const chosen = process.env.XDG_STATE_HOME || (process.platform === 'win32' ? process.env.LOCALAPPDATA : undefined);
  return join(chosen && isAbsolute(chosen) ? chosen : join(homedir(), '.local', 'state'), 'create-codex-agents');
}

/** Holds the record of a write while it is under way. */
export const pendingFile = (target: string): string => join(stateFolder(), `pending-${checksum(target)}.json`);

/** Oldest first. */
function recordFiles(): string[] {
  try {
    const names = readdirSync(stateFolder()).filter((name) => /^undo-\d+-\w+\.json$/.test(name));
    return names.sort().map((name) => join(stateFolder(), name));
  } catch {
    // No folder yet. One that cannot be used is reported by the write that needs it.
    return [];
  }
}

const isRecordOf = (target: string, file: string): boolean => file.endsWith(`-${checksum(target)}.json`);

/** Changes whenever a command writes to this target. */
export const lastRecordFile = (target: string): string | undefined =>
  recordFiles().findLast((file) => isRecordOf(target, file));

export function nextRecordFile(target: string): string {
  const last = Number(/undo-(\d+)-\w+\.json$/.exec(recordFiles().at(-1) ?? '')?.[1] ?? 0);
  return join(stateFolder(), `undo-${String(last + 1).padStart(10, '0')}-${checksum(target)}.json`);
}

export function readRecord(file: string): UndoRecord {
  const text = readFileSync(file, 'utf8');
  let record: Partial<UndoRecord> | undefined;
  try {
    record = JSON.parse(text);
  } catch {
    // Reported below. The parser's own message would quote the record.
  }
  const isKnown = record?.version === 1 || record?.version === 2;
  if (isKnown && Array.isArray(record?.changes)) return record as UndoRecord;
  if (Number(record?.version) > 2) {
    throw new FileProblem(file, 'A newer create-codex-agents wrote this undo record.', 'Use the newest release.');
  }
  throw new FileProblem(file, 'This undo record is damaged.', 'Delete it to go on.');
}

export function lastRecord(target: string): { file: string; record: UndoRecord } | undefined {
  for (const file of recordFiles().reverse()) {
    const record = isRecordOf(target, file) ? readRecord(file) : undefined;
    if (record?.target === target) return { file, record };
  }
  return undefined;
}

/** Our own writes to this target that can still be undone, newest first. One that cannot be read is left out. */
export function pastWrites(target: string): UndoRecord[] {
  const files = recordFiles().filter((file) => isRecordOf(target, file));
  const records = files.reverse().flatMap((file) => quietly(() => readRecord(file)) ?? []);
  return records.filter(({ version }) => version === 1);
}

/** What we have done to one file, newest first. */
export const changesTo = (target: string, path: string): Change[] =>
  pastWrites(target).flatMap(({ changes }) => changes.filter((change) => change.path === path));

/** The folder, beside a record of checks, with copies of the files as they were. */
export const keptFiles = (recordFile: string): string => `${recordFile}.files`;

/** Removes the copies of records that are gone, and the links that 0.2.0 kept. */
export function dropSpentCopies(): void {
  for (const name of readdirSync(stateFolder())) {
    const record = /^(undo-.*\.json)\.(?:\w+\.link|files)$/.exec(name)?.[1];
    if (record && !existsSync(join(stateFolder(), record))) rmSync(join(stateFolder(), name), { recursive: true });
  }
}

export function trimRecords(target: string): void {
  let [own, bytes] = [0, 0];
  for (const [index, file] of recordFiles().reverse().entries()) {
    bytes += statSync(file).size;
    const isSurplus = isRecordOf(target, file) && ++own > RECORDS_PER_TARGET;
    if (index > 0 && (isSurplus || index >= RECORDS_IN_ALL || bytes > RECORD_BYTES_IN_ALL)) unlinkSync(file);
  }
}
