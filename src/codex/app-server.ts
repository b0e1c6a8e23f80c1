// `codex app-server` answers questions on a set-up without a model: one JSON request or answer a line, on stdio.

import { createInterface } from 'node:readline';
import type { Options } from 'execa';
import { parseLine } from './exec-events.ts';
import type { Install } from './install.ts';
import { startCodex } from './process.ts';

/** How a Codex ended that was expected to go on. */
export interface Ending {
  stderr: string;
  exitCode?: number | undefined;
  signal?: string | undefined;
  /** Why the program could not be started. */
  code?: string | undefined;
}

/** Codex answered with an error, or ended. Its words may quote a config, so they are not for printing as they are. */
export class NoAnswer extends Error {
  constructor(readonly ending: Ending) {
    super('Codex gave no answer.');
  }
}

/** Rejects with `NoAnswer`, or with the reason of the signal that stopped it. */
export type Ask = <Answer>(method: string, params?: object) => Promise<Answer>;

interface Start extends Pick<Options, 'cwd' | 'env' | 'extendEnv'> {
  args?: string[];
  signal: AbortSignal;
}

interface Reply {
  id?: number;
  method?: string;
  result?: unknown;
  error?: { message?: string };
}

/** Starts the server, lets `use` put its questions, and ends it. */
export async function withAppServer<T>(install: Install, start: Start, use: (ask: Ask) => Promise<T>): Promise<T> {
  const { args = [], signal, ...options } = start;
  const done = new AbortController();
  const codex = startCodex(install, ['app-server', ...args], options, [signal, done.signal]);
  const waiting = new Map<number | undefined, (reply: Reply) => void>();
  createInterface({ input: codex.stdout }).on('line', (line) => {
    const reply = parseLine<Reply>(line);
    if (reply.method === undefined) waiting.get(reply.id)?.(reply);
  });
  const write = (message: object) => codex.stdin.write(`${JSON.stringify(message)}\n`);

  const ask: Ask = async <Answer>(method: string, params?: object) => {
    const id = waiting.size;
    const replied = new Promise<Reply>((resolve) => waiting.set(id, resolve));
    write({ id, method, params });
    const reply = await Promise.race([replied, codex.then(() => undefined)]);
    signal.throwIfAborted();
    if (!reply) throw new NoAnswer(await codex);
    if (reply.error) throw new NoAnswer({ stderr: `Error: ${reply.error.message}` });
    return reply.result as Answer;
  };

  try {
    const clientInfo = { name: 'create-codex-agents', version: '1' };
    await ask('initialize', { clientInfo, capabilities: { experimentalApi: true } });
    write({ method: 'initialized' });
    return await use(ask);
  } finally {
    codex.stdin.end();
    done.abort();
    await codex;
  }
}
