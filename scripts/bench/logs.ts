import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';

const FIRST_START = Date.UTC(2026, 0, 1);
const MINUTE = 60_000;
const OTHER_REPOS = 40;
const ROLES = [
  { role: 'explorer', model: 'gpt-6-luna', effort: 'high' },
  { role: 'worker', model: 'gpt-6.2-sol', effort: 'medium' },
  { role: 'reviewer', model: 'gpt-6.2-sol', effort: 'high' },
  { role: undefined, model: 'gpt-6.2-sol', effort: 'low' },
];
const USAGE = { input_tokens: 9000, cached_input_tokens: 8000, output_tokens: 300, total_tokens: 9300 };
const RESPONSES_PER_TURN = 10;

const prose = (bytes: number): string => 'Read the "code" first — then answer.\n'.repeat(bytes / 42);

/** A UUID that sorts by time, as Codex's do. */
function idAt(time: number): string {
  const hex = time.toString(16).padStart(12, '0');
  return `${hex.slice(0, 8)}-${hex.slice(8)}-7000-8000-000000000000`;
}

export interface Written {
  files: number;
  bytes: number;
  /** What `history` must find for the project. */
  subagents: number;
  tokens: number;
}

/** One thread, with records of the kinds and sizes that Codex 0.177 writes. */
function writeLog(
  codexHome: string,
  start: number,
  cwd: string,
  child: (typeof ROLES)[number] | undefined,
  size: number,
) {
  const [id, timestamp] = [idAt(start), new Date(start).toISOString()];
  const name = `rollout-${timestamp.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`;
  const file = join(codexHome, 'sessions', ...timestamp.slice(0, 10).split('-'), name);
  mkdirSync(dirname(file), { recursive: true });
  const descriptor = openSync(file, 'w');
  let [bytes, ordinal, responses] = [0, 0, 0];
  const write = (...records: [type: string, payload: object][]) => {
    const lines = records.map(([type, payload]) => JSON.stringify({ timestamp, ordinal: ordinal++, type, payload }));
    bytes += writeSync(descriptor, `${lines.join('\n')}\n`);
  };

  const source = child ? { subagent: { thread_spawn: { depth: 1, agent_role: child.role ?? null } } } : 'cli';
  const origin = { source, thread_source: child ? 'subagent' : 'user', agent_role: child?.role };
  write([
    'session_meta',
    { id, timestamp, cwd, ...origin, base_instructions: { text: prose(Math.min(26_000, size / 2)) } },
  ]);
  const { model = 'gpt-6.2-sol', effort = 'low' } = child ?? {};
  do {
    if (responses % RESPONSES_PER_TURN === 0) {
      write(['turn_context', { turn_id: idAt(start + responses + 1), cwd, model, effort, rest: prose(1900) }]);
    }
    responses++;
    const total = { ...USAGE, total_tokens: USAGE.total_tokens * responses };
    write(
      ['response_item', { type: 'function_call', arguments: prose(400) }],
      [
        'token_usage_record',
        { thread_id: id, model, usage: USAGE, turn_token_usage: total, thread_token_usage: total },
      ],
      ['response_item', { type: 'function_call_output', output: prose(6000) }],
      ['event_msg', { type: 'item_completed', item: prose(400) }],
      ['event_msg', { type: 'token_count', info: { total_token_usage: total, last_token_usage: USAGE } }],
    );
  } while (bytes < size);
  closeSync(descriptor);
  return { bytes, tokens: USAGE.total_tokens * responses };
}

/** Fills a Codex home with logs. One in eleven is of `project`, and three in four are subagents'. */
export function writeLogs(codexHome: string, project: string, totalBytes: number, bytesPerFile = 100_000): Written {
  const written: Written = { files: 0, bytes: 0, subagents: 0, tokens: 0 };
  for (let index = 0; written.bytes < totalBytes; index++) {
    const isOurs = index % 11 === 0;
    const child = index % 4 === 3 ? undefined : ROLES[Math.floor(index / 4) % ROLES.length];
    const cwd = isOurs ? project : `${project}-${index % OTHER_REPOS}`;
    const { bytes, tokens } = writeLog(codexHome, FIRST_START + index * 10 * MINUTE, cwd, child, bytesPerFile);
    written.files++;
    written.bytes += bytes;
    if (!isOurs || !child) continue;
    written.subagents++;
    written.tokens += tokens;
  }
  return written;
}
