// The checks and the paths that a role names, held against the repo as it is now.

import { type Role, sourceOf } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import { lineNumber } from '../../edit/lines.ts';
import { stampVersion } from '../../edit/stamp.ts';
import { isCheckGone } from '../../repo/survey.ts';
import { parseCheck } from '../../roles/checks.ts';
import { readRole } from '../../roles/read.ts';
import { pathExists } from '../../roles/request.ts';
import { command } from '../../text/command.ts';
import { shellWord } from '../../text/encode.ts';
import type { Finding } from '../finding.ts';

/** Release 0.1.0 noted the checks among the commands that a role is allowed. */
async function checksOf(role: Role): Promise<string[]> {
  const { checks, allow = [] } = readRole(role);
  return stampVersion(role.text) === 1 ? (await import('../../roles/version-1.ts')).foundAmong(allow) : checks;
}

/** A protected path need not exist: it may be protected so that it never comes to. */
function* roleRules(setup: Setup, role: Role, checks: string[], isGone: (check: string) => boolean): Iterable<Finding> {
  const { name, paths, checksFrom } = readRole(role);
  const finding = (note: string) =>
    ({ severity: 'warning', file: sourceOf(role), line: lineNumber(role.text, role.text.indexOf(note)) }) as const;
  const edit = (flag: string, values: string[], none: string) =>
    command(`edit ${shellWord(name)} ${values.map((value) => `${flag} ${shellWord(value)}`).join(' ') || none}`);

  for (const check of checks.filter(isGone)) {
    const kept = checks.filter((own) => !isGone(own));
    yield {
      ...finding(check),
      rule: 'check-gone',
      message: 'The role is told to run a check that this repo no longer has.',
      detail: check,
      remedy:
        checksFrom !== 'repo'
          ? `${edit('--check', kept, '--check none')} takes it out.`
          : `${command('update')} gives it the checks that there are now.`,
    };
  }
  const kept = paths.filter((path) => pathExists(setup, path));
  for (const path of paths.filter((own) => !kept.includes(own))) {
    yield {
      ...finding(`path: ${path}`),
      rule: 'path-gone',
      message: 'The role works in a path that does not exist.',
      detail: path,
      remedy:
        kept.length > 0
          ? `${edit('--path', kept, '')} keeps the others. Add its new place if it has moved.`
          : `Give its new place with ${command(`edit ${shellWord(name)} --path PATH`)}.`,
    };
  }
}

export async function staleAnswers(setup: Setup, roles: Role[]): Promise<Finding[]> {
  const verdicts = new Map<string, boolean>();
  const isGone = (check: string): boolean => {
    const verdict = verdicts.get(check) ?? isCheckGone(setup.files, setup.place, parseCheck(check));
    verdicts.set(check, verdict);
    return verdict;
  };
  const findings: Finding[] = [];
  for (const role of roles) findings.push(...roleRules(setup, role, await checksOf(role), isGone));
  return findings;
}
