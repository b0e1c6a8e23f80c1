import { cargoChecks } from './cargo.ts';
import type { Check, RepoFiles } from './check.ts';
import { goChecks } from './go.ts';
import { gradleChecks, mavenChecks } from './jvm.ts';
import { makeChecks } from './make.ts';
import { nodeChecks } from './node.ts';
import { pythonChecks } from './python.ts';

export type { RepoFiles };

const MAX_CHECKS = 5;
const TOOLCHAINS = [nodeChecks, cargoChecks, goChecks, pythonChecks, gradleChecks, mavenChecks];

/** The commands that the repo itself offers for checking a change, to be run in the target folder. */
export function findChecks(repo: RepoFiles): string[] {
  const make = makeChecks(repo);
  // A target that wraps a tool carries the flags and the set-up that the repo wants for it.
  const isWrapped = ({ purpose, tool }: Check) =>
    make.some((target) => target.purpose === purpose && target.words.has(tool));
  const groups = [make, ...TOOLCHAINS.map((find) => find(repo).filter((check) => !isWrapped(check)))];

  // Every toolchain gets its first check in before any gets its second.
  const found: Check[] = groups
    .flatMap((checks) => checks.map((check, rank) => ({ ...check, rank })))
    .sort((a, b) => a.rank - b.rank);
  const better = found.filter(({ purpose }) => purpose !== 'build');
  const commands = (better.length > 0 ? better : found).map(({ command }) => command);
  return [...new Set(commands)].slice(0, MAX_CHECKS);
}
