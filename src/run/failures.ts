import type { Ending } from '../codex/app-server.ts';
import { startObstacles } from '../codex/obstacles.ts';
import { complaintIn } from '../codex/process.ts';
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

/** The errors that no further attempt mends, though Codex makes five. */
export function lastingFailure(error: string, model: string, modelAdvice: string): Failure | undefined {
  // The provider's own words can quote the key.
  if (/\b401 Unauthorized|sign in again/i.test(error)) {
    return new Failure(
      'Codex is not signed in, or the provider refused its credentials. Run `codex login`, or check the API key.',
    );
  }
  const retried = /^Reconnecting\S* \S+ \((.*)\)$/s.exec(error)?.[1];
  const said = plainError(retried ?? error);
  // A limit on the rate names the model too, and passes.
  const refusesModel = said.includes(model) && (retried === undefined || /\bstatus:? 40[34]\b/.test(retried));
  return refusesModel ? new Failure(`The provider refused the model: "${said}" ${modelAdvice}`) : undefined;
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
  const [complaint = ''] = complaintIn(stderr)?.split('\n') ?? [];
  const said = plainError(complaint.replace(/^Error:? /, ''));
  if (/Read-only file system|Operation not permitted/.test(said)) return blockedBySandbox(said);
  if (exitCode === undefined) return new Failure(`Codex does not start here: ${said}`);
  return new Failure(`Codex ended with exit code ${exitCode} and no report. ${said}`.trim());
}
