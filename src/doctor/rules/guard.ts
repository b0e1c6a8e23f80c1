import { delimiter, isAbsolute, join } from 'node:path';
import { hooksRejection } from '../../codex/hook-check.ts';
import { configFileOf } from '../../codex/place.ts';
import { sourceOf } from '../../codex/roles.ts';
import { isTarget, type Setup } from '../../codex/setup.ts';
import { isFile, readIfPossible } from '../../disk/files.ts';
import { GUARD_SCRIPT_NAME, guardFileOf, hooksFileOf, protectedPaths } from '../../footprint/guard.ts';
import { findGuard, type GuardProblem, guardProblems, scriptState } from '../../footprint/guard-status.ts';
import { unenforcedRules } from '../../footprint/protect.ts';
import { isGuarded, notesIn } from '../../roles/notes.ts';
import { command } from '../../text/command.ts';
import { shellWord } from '../../text/encode.ts';
import type { Finding, Rules } from '../finding.ts';

const LIMIT_NOTES = ['guard', 'path', 'protect', 'mcp'];

/** The guard is optional and its approval is personal, so only what nobody chose can fail a run. */
export function guardFinding({ rule, isUsersChoice, file, line, key, reason, remedy }: GuardProblem): Finding {
  const at = key ? { key } : { line: line ?? 1 };
  const repair = rule === 'guard-broken' ? 'guard-script' : undefined;
  return { rule, severity: isUsersChoice ? 'info' : 'warning', file, ...at, message: reason, remedy, repair };
}

function* withoutGuard(setup: Setup): Iterable<Finding> {
  const { files, place, roles } = setup;
  // A hook in a file that cannot be parsed is not found, and `hooks-rejected` says what to mend.
  const hooksFile = hooksFileOf(place);
  if (readIfPossible(files, hooksFile)?.includes(GUARD_SCRIPT_NAME) && hooksRejection(files, hooksFile)) return;

  const limited = roles.find(
    (role) => isTarget(setup, role.layer) && notesIn(role.text).some(([key]) => LIMIT_NOTES.includes(key)),
  );
  const protects = protectedPaths(readIfPossible(files, configFileOf(place)) ?? '').length > 0;
  if (!limited && !protects) return;

  const readOnly = roles.find((role) => isTarget(setup, role.layer) && isGuarded(role));
  const install = readOnly
    ? `update ${shellWord(readOnly.name)} --guard`
    : 'init --roles none --no-skill --no-agents-md';
  // Whoever takes the guard out on purpose takes its script too.
  const hasLostHook = ['current', 'outdated'].includes(scriptState(files, guardFileOf(place)));
  const cause = hasLostHook ? "No hook starts the guard's script" : 'The guard is not installed';
  yield {
    rule: 'guard-missing',
    severity: hasLostHook ? 'warning' : 'info',
    file: hasLostHook ? guardFileOf(place) : limited ? sourceOf(limited) : configFileOf(place),
    line: 1,
    message: `${cause}, so the roles' limits are only advice.`,
    remedy: `${command(install)} installs it.`,
  };
}

/** A package manager lends folders to PATH for one run, and Codex will not have those. */
const hasNodeOnPath = ({ files }: Setup): boolean =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !/[\\/]node_modules[\\/]\.bin$/.test(folder))
    .some((folder) => isFile(files, join(folder, process.platform === 'win32' ? 'node.exe' : 'node')));

export const guardRules: Rules = function* (setup, codex) {
  const guard = findGuard(setup);
  if (!guard) return yield* withoutGuard(setup);
  // A rejected file has a rule of its own, which knows the repair.
  const isReported = ({ rule, file }: GuardProblem) => rule === 'guard-rejected' && file === guard.hook.file;
  yield* guardProblems(setup, codex)
    .filter((problem) => !isReported(problem))
    .map(guardFinding);
  for (const { file, line, reason, remedy } of unenforcedRules(setup))
    yield { rule: 'guard-unprotected', severity: 'info', file, line, message: reason, remedy };

  if (hasNodeOnPath(setup)) return;
  yield {
    rule: 'guard-no-node',
    severity: 'info',
    file: guard.hook.file,
    line: 1,
    message:
      guard.hook.command === 'v1'
        ? 'Node is not on PATH, so the guard lets every call through.'
        : 'Node is not on PATH. The guard looks for it in nvm and your shell at each call. ' +
          'Where it finds none, roles with limits can run no command.',
    remedy: 'Put Node on the PATH that you start Codex with.',
  };
};
