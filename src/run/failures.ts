import type { Ending } from '../codex/app-server.ts';
import { startObstacles } from '../codex/obstacles.ts';
import type { Setup } from '../codex/setup.ts';
import { Failure } from '../errors.ts';
import { problemAt, showPath } from '../text/paths.ts';
import { plainError } from './events.ts';

export const notSignedIn = (): Failure =>
  new Failure('Codex is not signed in. Run `codex login`, or set CODEX_API_KEY.');

export const blockedBySandbox = (cause: string): Failure =>
  new Failure(
    `A sandbox around this command blocks Codex: ${cause}. Run it outside the sandbox, such as in your own terminal.`,
  );

const REFUSAL =
  /not supported|unsupported|not exist|not[ _]found|not available|unavailable for|have access|no access|not allowed|unknown model|invalid model|deprecated|retired/i;

/** The errors that no further attempt mends, though Codex makes five. */
export function lastingFailure(error: string, modelAdvice: string): Failure | undefined {
  // The provider's own words can quote the key.
  if (/\b401 Unauthorized|sign in again/i.test(error)) {
    return new Failure(
      "Codex is not signed in, or the provider refused its credentials. Run `codex login`, or check your provider's API key.",
    );
  }
  if (/\bstatus:? (?:429|5\d\d)\b/.test(error)) return undefined;
  const said = plainError(error.replace(/^Reconnecting\S* \S+ \((.*)\)$/s, '$1'));
  if (!/\bmodel/i.test(said) || !REFUSAL.test(said)) return undefined;
  return new Failure(`The provider refused the model: "${said}" ${modelAdvice}`);
}

/** Why Codex ended without an error event. */
export function processFailure(setup: Setup, { stderr, exitCode, signal, code }: Ending): Failure {
  if (code === 'E2BIG' || code === 'ENAMETOOLONG') {
    return new Failure("The role's settings are too long for a command line. Shorten them.");
  }
  if (code) return new Failure(`Codex could not be started (${code}). Check that \`codex --version\` works.`);
  if (signal) return new Failure(`Codex was ended by ${signal}.`);
  // What Codex says of a config quotes it, and configs hold tokens.
  if (/^Error\b.*\bconfig/im.test(stderr)) {
    const [obstacle] = startObstacles(setup);
    const cause = obstacle ? problemAt(showPath(obstacle.file), obstacle) : 'Start `codex` here to see why.';
    return new Failure(`Codex cannot load its config. ${cause}`);
  }
  const lines = stderr.split('\n').filter((line) => line.trim() && !line.startsWith('WARNING'));
  const said = (lines.find((line) => /^Error\b/.test(line)) ?? lines.at(-1) ?? '').replace(/^Error:? /, '');
  if (/Read-only file system|Operation not permitted/.test(said)) return blockedBySandbox(plainError(said));
  if (exitCode === undefined) return new Failure(`Codex does not start here: ${plainError(said)}`);
  return new Failure(`Codex ended with exit code ${exitCode} and no report. ${plainError(said)}`.trim());
}
