// Which files of tasks a call goes to, and which of their tasks.
import { matching } from '../../text/glob.ts';
import type { Projects } from '../projects.ts';
import { cached, childOf, nameOf, parentOf, resolveIn, type Tree } from '../tree.ts';
import type { TaskCall } from './calls.ts';
import type { TaskList } from './recipes.ts';
import { RUNNERS, type RunnerId } from './runners.ts';

export interface TaskFile extends TaskList {
  runner: RunnerId;
  file: string;
  folder: string;
}

/** Reads each file of tasks once. */
export class TaskFiles {
  private readonly read = new Map<string, TaskFile | undefined>();

  constructor(
    private readonly tree: Tree,
    private readonly projects: Projects,
  ) {}

  in(folder: string, runner: RunnerId): TaskFile | undefined {
    return cached(this.read, `${runner} ${folder}`, () => {
      const file = this.tree.find(folder, ...RUNNERS[runner].files);
      return file ? { ...RUNNERS[runner].read(this.tree, file), runner, file, folder } : undefined;
    });
  }

  /** The file that the runner would use. All but Make look in the folders above, too. */
  private nearest(folder: string, runner: RunnerId): TaskFile | undefined {
    const looksHigher = runner !== 'make' && parentOf(folder) !== folder;
    return this.in(folder, runner) ?? (looksHigher ? this.nearest(parentOf(folder), runner) : undefined);
  }

  calledBy({ runner, folder = '.', members }: TaskCall, from: string): TaskFile[] {
    const start = resolveIn(from, folder);
    if (!members) return [this.nearest(start, runner)].filter((file) => file !== undefined);

    const project = this.projects.around(start).find(({ stack }) => stack === 'node');
    const workspace = project?.workspace ?? project;
    const wanted = members.filter((filter) => !filter.startsWith('!'));
    const isWanted = matching(wanted.map((filter) => filter.replace(/^\.\.\.\^?|\^?\.\.\.$|^\.\/|[{}]|\/$/g, '')));
    const isMember = (member: string) => {
      const name = String(this.tree.json(childOf(member, 'package.json')).name);
      return [name, nameOf(name), member].some(isWanted);
    };
    const packages = this.projects.all.flatMap((one) => (workspace && one.workspace === workspace ? one.folder : []));
    const called = wanted.length > 0 ? packages.filter(isMember) : packages;
    return called.flatMap((member) => this.in(member, runner) ?? []);
  }
}

/** Those of a file's tasks that these names, or patterns such as `lint:*`, call for. */
export function tasksCalled(asked: string[], { tasks }: TaskFile): string[] {
  return asked.flatMap((pattern) => {
    if (!pattern.includes('*')) return tasks.has(pattern) ? pattern : [];
    const isCalled = matching([pattern.replaceAll(':', '/')]);
    return [...tasks.keys()].filter((name) => isCalled(name.replaceAll(':', '/')));
  });
}
