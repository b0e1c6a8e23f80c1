// Which projects a command checks.

import { wordsIn } from '../../guard/text.ts';
import type { Project, Projects } from '../projects.ts';
import { isWithin, nameOf } from '../tree.ts';
import type { Outcome, Run } from './follow.ts';

export class CheckReach {
  private readonly owners = new WeakMap<Run, Project[]>();

  constructor(private readonly projects: Projects) {}

  /** The projects that a run is aimed at. */
  ownersOf(run: Run): Project[] {
    let owners = this.owners.get(run);
    if (!owners) {
      const isNamed = ({ folder }: Project) => wordsIn(nameOf(folder)).join('-') === run.qualifier;
      const named = run.qualifier ? this.projects.all.filter(isNamed) : [];
      owners = named.length > 0 ? named : run.paths.flatMap((path) => this.ownersAt(run, path));
      this.owners.set(run, owners);
    }
    return owners;
  }

  /** The nearest project of the run's stack, or else all of that stack below the path. */
  private ownersAt(run: Run, path: string): Project[] {
    const fits = ({ stack }: Project) => run.stack === undefined || stack === run.stack;
    // In `pytest tests`, a manifest in that folder does not make the tests another project's.
    const around = this.projects.around(path).filter((one) => !one.isAside || isWithin(one.folder, run.folder));
    const own = around.filter((one) => fits(one) && !isBareRoot(one));
    if (own.length > 0) return own.filter(({ folder }) => folder === own[0]?.folder);

    const inner = this.projects.all.filter((one) => fits(one) && isWithin(path, one.folder));
    if (inner.length > 0) return inner;
    // A task checks its project with whatever tool it likes. In docs, another stack's tool is about something else.
    return around.slice(0, 1).filter((one) => run.isInTask || isBareRoot(one));
  }

  /** A tool that runs at the root of a workspace takes in its members. */
  runsOn({ runs }: Outcome, project: Project): Run[] {
    return runs.filter((run) => {
      const owners = this.ownersOf(run);
      const isOfWorkspace = project.workspace !== undefined && owners.includes(project.workspace);
      return owners.includes(project) || (isOfWorkspace && run.paths.some((path) => isWithin(path, project.folder)));
    });
  }
}

/** It only holds the repo's projects together. */
export const isBareRoot = ({ folder, manifest }: Project): boolean => folder === '.' && !manifest;
