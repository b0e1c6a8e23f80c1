/** The files of the target folder. A read gives undefined for a file that is missing or unreadable. */
export interface RepoFiles {
  read(relativePath: string): string | undefined;
  exists(relativePath: string): boolean;
  /** The nearest file of that name up to the git root. It has to skip the target's own to reach a workspace's. */
  readAbove(name: string): string | undefined;
  existsAbove(name: string): boolean;
}

export const PURPOSES = ['test', 'lint', 'types', 'build'] as const;
export type Purpose = (typeof PURPOSES)[number];

export interface Check {
  purpose: Purpose;
  /** Put together from our own words alone: it goes into a model's instructions, and a repo may be a stranger's. */
  command: string;
  /** The program that does the work, by which a Make recipe that wraps this check is recognised. */
  tool: string;
}
