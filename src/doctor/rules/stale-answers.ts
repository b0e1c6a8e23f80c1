// The checks and the paths that a role names, held against the repo as it is now.

import { join } from 'node:path';
import { isLeftOut } from '../../codex/git-index.ts';
import { type Role, sourceOf } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import { lineNumber } from '../../edit/lines.ts';
import { stampVersion } from '../../edit/stamp.ts';
import { foundChecks, hasChecks, parseCheck, placesOf, surveyOf } from '../../roles/checks.ts';
import { readRole } from '../../roles/read.ts';
import { pathExists } from '../../roles/request.ts';
import { command } from '../../text/command.ts';
import { shellWord } from '../../text/encode.ts';
import { fixedPart } from '../../text/paths.ts';
import type { Finding } from '../finding.ts';

/** Release 0.1.0 noted the checks among the commands that a role is allowed. */
async function checksOf(setup: Setup, role: Role): Promise<string[]> {
  const { checks, allow = [] } = readRole(role);
  if (stampVersion(role.text) !== 1) return checks;
  return (await import('../../roles/version-1.ts')).foundChecks(setup, role.text, allow);
}

const warningAt = (role: Role, note: string) =>
  ({ severity: 'warning', file: sourceOf(role), line: lineNumber(role.text, role.text.indexOf(note)) }) as const;

const editCommand = (name: string, flag: string, values: string[]): string =>
  command(`edit ${shellWord(name)} ${values.map((value) => `${flag} ${shellWord(value)}`).join(' ')}`);

/** What a sparse checkout leaves out is still in the repo. */
const isAbsent = (setup: Setup, path: string): boolean =>
  !pathExists(setup, path) && !isLeftOut(setup.files, setup.place.gitRoot, join(setup.place.target, fixedPart(path)));

/** A protected path need not exist: it may be protected so that it never comes to. */
function pathFindings(setup: Setup, role: Role): Finding[] {
  const { name, area, paths } = readRole(role);
  return Object.entries({ path: paths, area }).flatMap(([note, values]) => {
    const gone = values.filter((path) => isAbsent(setup, path));
    const kept = values.filter((path) => !gone.includes(path));
    const remedy =
      kept.length > 0
        ? `${editCommand(name, `--${note}`, kept)} keeps the others. Add its new place if it has moved.`
        : `Give its new place with ${editCommand(name, `--${note}`, ['PATH'])}.`;
    const message = 'The role works in a path that does not exist.';
    return gone.map((path) => ({
      ...warningAt(role, `${note}: ${path}`),
      rule: 'path-gone',
      message,
      detail: path,
      remedy,
    }));
  });
}

function checkFindings(setup: Setup, role: Role, checks: string[], isGone: (check: string) => boolean): Finding[] {
  const { name, checksFrom, checksIn } = readRole(role);
  const kept = checks.filter((check) => !isGone(check));
  const chosenRemedy =
    kept.length > 0
      ? `${editCommand(name, '--check', kept)} takes it out. Add its new form if it has moved.`
      : `${editCommand(name, '--clear', ['check'])} gives it the repo's checks. Or name others with --check.`;
  const remedy = checksFrom === 'repo' ? `${command('update')} gives it the checks that there are now.` : chosenRemedy;
  const finding = (message: string) => (detail: string) =>
    ({ ...warningAt(role, detail), rule: 'check-gone', message, detail, remedy }) satisfies Finding;
  return [
    ...checks.filter(isGone).map(finding('The role is told to run a check that this repo no longer has.')),
    ...checksIn.filter((file) => isAbsent(setup, file)).map(finding('The role is sent to a file that is gone.')),
  ];
}

/** The files that the found checks of these roles may rest on, and that cannot be read. */
async function unreadFiles(setup: Setup, roles: Role[]): Promise<string[]> {
  const following = roles.map(readRole).filter((role) => role.checksFrom === 'repo' && hasChecks(role));
  for (const role of following) await foundChecks(setup, placesOf(role));
  return following.length > 0 ? ((await surveyOf(setup))?.unreadable() ?? []) : [];
}

export async function staleAnswers(setup: Setup, roles: Role[]): Promise<Finding[]> {
  const findings = (await unreadFiles(setup, roles)).map(
    (file): Finding => ({
      rule: 'checks-unread',
      severity: pathExists(setup, file) ? 'warning' : 'info',
      file: join(setup.place.target, file),
      line: 1,
      message: pathExists(setup, file)
        ? "The roles' checks may rest on this file, which is broken, in conflict or closed to you."
        : "The roles' checks may rest on this file, which is not checked out.",
      remedy: `Until it can be read, ${command('update')} leaves those checks as they are.`,
    }),
  );

  const survey = await surveyOf(setup);
  const isGone = (line: string): boolean => survey?.isGone(parseCheck(line)) ?? false;
  for (const role of roles) {
    const moved = pathFindings(setup, role);
    // Checks move with the role's place, so giving the new place is the first thing to do.
    findings.push(...(moved.length > 0 ? moved : checkFindings(setup, role, await checksOf(setup, role), isGone)));
  }
  return findings;
}
