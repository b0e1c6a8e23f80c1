import { load } from './codex.ts';

/** Why Codex refuses the keys and values of this role file, or nothing if it takes them. */
export type Ask = (toml: string) => Promise<string | undefined>;

const FILES_PER_RUN = 10_000;
const REFUSAL = /failed to (?:deserialize|parse) agent role file at .*?(\d+)\.toml: (.*)/s;

/** Questions asked together share one start of Codex, so callers can ask one at a time. */
export function createOracle(binary: string, onProgress: (answered: number) => void): Ask {
  const waiting: { toml: string; answer: (refusal: string | undefined) => void }[] = [];
  let running = false;
  let answered = 0;

  async function run() {
    const batch = waiting.splice(0, FILES_PER_RUN);
    const { warnings } = await load(binary, [...batch.map(({ toml }) => toml), 'model = 0']);
    const refusals = new Map<number, string | undefined>();
    for (const warning of warnings) {
      const match = REFUSAL.exec(warning);
      if (match) refusals.set(Number(match[1]), match[2]?.trim());
    }
    // Silence means yes, so each run includes one file that must be refused.
    if (!refusals.has(batch.length)) throw new Error('Codex no longer reports bad role files as this script expects.');
    for (const [index, { answer }] of batch.entries()) answer(refusals.get(index));
    answered += batch.length;
    onProgress(answered);
    setImmediate(() => {
      running = waiting.length > 0;
      if (running) run();
    });
  }

  return (toml) =>
    new Promise((answer) => {
      waiting.push({ toml, answer });
      if (!running) setImmediate(run);
      running = true;
    });
}
