// Codex's session logs: one file a thread, one JSON record a line. The format is undocumented, so nothing is assumed
// to be there. No field that holds conversation text is ever read.

import { isOlder, isUnsupported } from './install.ts';

export const LOG_FOLDERS = ['sessions', 'archived_sessions'];
export const COMPRESSED = '.zst';
export const isLogName = (name: string): boolean => /^rollout-.*\.jsonl(?:\.zst)?$/.test(name);

/** `run` puts the role after this in the thread's source, which is all that it can have written into the log. */
const RUN_SOURCE = 'create-codex-agents:';
const FIRST_KNOWN_TO_TAKE_SOURCE = '0.150.1';

/** The arguments of `codex exec` that make its log name this role. */
export const roleLabelArgs = (role: string, version: string | undefined): string[] =>
  version === undefined || isOlder(version, FIRST_KNOWN_TO_TAKE_SOURCE) ? [] : [`--thread-source=${RUN_SOURCE}${role}`];

export interface ThreadStart {
  id: string;
  /** As it was typed: links are not resolved. */
  folder: string;
  /** The commit and the remote of that folder's repo, as the thread began. `peekThread` does not get as far. */
  commit: string | undefined;
  remote: string | undefined;
  at: number;
  /** `internal` is a thread of Codex's own, such as the one behind `/review`. */
  kind: 'main' | 'subagent' | 'internal';
  role: string | undefined;
  /** The log is too old to name a role, so the thread may have had one. */
  isRoleUnknown: boolean;
  /** The thread that started it. */
  parent: string | undefined;
  /** The main thread at the top, in newer releases. */
  session: string | undefined;
  /** Its log begins with a copy of its parent's. */
  isFork: boolean;
  /** The number of the first record after that copy. */
  ownFrom: number | undefined;
}

export interface TokenUsage {
  tokens: number;
  inputTokens: number;
  /** The part of the input that was read from the cache. */
  cachedTokens: number;
  /** Reasoning included. */
  outputTokens: number;
}

export interface TurnStart {
  id: string | undefined;
  ordinal: number | undefined;
  at: number;
  model: string | undefined;
  effort: string | undefined;
}

export type LogRecord =
  | { type: 'thread'; thread: ThreadStart }
  | { type: 'turn'; turn: TurnStart }
  /** One response, in newer releases. */
  | { type: 'usage'; threadId: string | undefined; at: number; model: string | undefined; usage: TokenUsage }
  /** The last response and a running total, in every release. It is repeated when rate limits change. */
  | { type: 'count'; total: number | undefined; usage: TokenUsage };

const field = (value: unknown, ...path: string[]): unknown =>
  path.reduce((own, key) => (own as Record<string, unknown> | null | undefined)?.[key], value);
const text = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);
const whole = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isSafeInteger(value) && value >= 0 ? value : undefined;

const usageOf = (value: unknown): TokenUsage => ({
  tokens: whole(field(value, 'total_tokens')) ?? 0,
  inputTokens: whole(field(value, 'input_tokens')) ?? 0,
  cachedTokens: whole(field(value, 'cached_input_tokens')) ?? 0,
  outputTokens: whole(field(value, 'output_tokens')) ?? 0,
});

function roleOfRun(payload: unknown): string | undefined {
  const source = text(field(payload, 'thread_source'));
  return source?.startsWith(RUN_SOURCE) ? source.slice(RUN_SOURCE.length) : undefined;
}

function kindOf(payload: unknown): ThreadStart['kind'] {
  const subagent = field(payload, 'source', 'subagent');
  if (subagent) return field(subagent, 'thread_spawn') ? 'subagent' : 'internal';
  return field(payload, 'thread_source') === 'subagent' || roleOfRun(payload) ? 'subagent' : 'main';
}

function threadOf(payload: unknown, at: number): ThreadStart | undefined {
  const [id, folder] = [text(field(payload, 'id')), text(field(payload, 'cwd'))];
  if (!id || !folder) return undefined;
  const spawn = field(payload, 'source', 'subagent', 'thread_spawn');
  // A release that records roles writes null for a thread without one.
  const role = roleOfRun(payload) ?? field(payload, 'agent_role') ?? field(spawn, 'agent_role');
  return {
    id,
    folder,
    commit: text(field(payload, 'git', 'commit_hash'))?.match(/^[\da-f]{40,64}$/)?.[0],
    remote: text(field(payload, 'git', 'repository_url')),
    at,
    kind: kindOf(payload),
    role: text(role),
    isRoleUnknown: role === undefined && isUnsupported(text(field(payload, 'cli_version'))),
    parent: text(field(payload, 'parent_thread_id') ?? field(spawn, 'parent_thread_id')),
    session: text(field(payload, 'session_id')),
    isFork: Boolean(field(payload, 'forked_from_id')),
    ownFrom: whole(field(payload, 'subagent_history_start_ordinal')),
  };
}

function parseRecord(line: string): LogRecord | undefined {
  let record: unknown;
  try {
    record = JSON.parse(line);
  } catch {
    return undefined;
  }
  const payload = field(record, 'payload');
  const at = Date.parse(text(field(record, 'timestamp')) ?? '') || 0;
  const textAt = (key: string) => text(field(payload, key));
  switch (field(record, 'type')) {
    case 'session_meta': {
      const thread = threadOf(payload, at);
      return thread && { type: 'thread', thread };
    }
    case 'turn_context': {
      const ordinal = whole(field(record, 'ordinal'));
      return {
        type: 'turn',
        turn: { id: textAt('turn_id'), ordinal, at, model: textAt('model'), effort: textAt('effort') },
      };
    }
    case 'token_usage_record':
      return {
        type: 'usage',
        threadId: textAt('thread_id'),
        at,
        model: textAt('model'),
        usage: usageOf(field(payload, 'usage')),
      };
    case 'event_msg': {
      const info = textAt('type') === 'token_count' && field(payload, 'info');
      if (!info) return undefined;
      const total = whole(field(info, 'total_token_usage', 'total_tokens'));
      const last = field(info, 'last_token_usage');
      // With no input it is Codex's estimate of the context's size, such as after compacting, and was never spent.
      return { type: 'count', total, usage: usageOf(field(last, 'input_tokens') === 0 ? undefined : last) };
    }
    default:
      return undefined;
  }
}

const TYPE_WITHIN = 200;
const WANTED = /"type": ?"(?:session_meta|turn_context|token_usage_record|token_count)"/;

/** Nothing for a damaged line, or for conversation, which is told from its first bytes and never decoded. */
export function readRecord(bytes: Buffer, start: number, end: number): LogRecord | undefined {
  if (!WANTED.test(bytes.toString('latin1', start, Math.min(end, start + TYPE_WITHIN)))) return undefined;
  return parseRecord(bytes.toString('utf8', start, end));
}

/** The first record says where a thread ran, and goes on for 25 kB of instructions. This reads it up to those. */
export function peekThread(head: Buffer): ThreadStart | undefined {
  const end = head.indexOf(',"base_instructions":');
  const start = end < 0 ? '' : head.toString('utf8', 0, end);
  const record = start.includes('"source":') ? parseRecord(`${start}}}`) : undefined;
  return record?.type === 'thread' ? record.thread : undefined;
}

const TIME_ORDERED_ID = /^[\da-f]{8}-[\da-f]{4}-7/;

/**
 * Whether a turn in a thread's log is its own rather than a copy of its parent's. Older logs have no record numbers,
 * and `codex migrate-rollouts` puts `ownFrom` after the last one. There, a turn is its own if its id is the younger.
 */
export function isOwnTurn(thread: ThreadStart, { id = '', ordinal }: TurnStart): boolean {
  if (!thread.isFork) return true;
  if (ordinal !== undefined && thread.ownFrom !== undefined && ordinal >= thread.ownFrom) return true;
  return TIME_ORDERED_ID.test(id) && TIME_ORDERED_ID.test(thread.id) && id > thread.id;
}
