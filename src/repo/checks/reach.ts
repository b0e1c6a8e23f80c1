// Which projects a command checks.
import type { Project, Projects } from '../projects.ts';
import { isWithin } from '../tree.ts';
import type { Run } from './follow.ts';

/** It only holds the repo's projects together. */
export const isBareRoot = ({ folder, manifest }: Project): boolean => folder === '.' && !manifest;

/** The nearest project of the run's stack, or else all of that stack below it, or else the project that it runs in. */
export function ownersOf(projects: Projects, run: Run): Project[] {
  const fits = ({ stack }: Project) => run.stack === undefined || stack === run.stack;
  const around = projects.around(run.folder);
  const own = around.find((one) => fits(one) && !isBareRoot(one));
  if (own) return [own];

  const inner = projects.all.filter((one) => fits(one) && isWithin(run.folder, one.folder));
  return inner.length > 0 && !run.tool?.isForNoStack ? inner : around.slice(0, 1);
}

/** A tool that runs at the root of a workspace takes in its members. */
export const runsOn = (projects: Projects, runs: Run[], project: Project): Run[] =>
  runs.filter((run) => ownersOf(projects, run).some((owner) => owner === project || owner === project.workspace));
