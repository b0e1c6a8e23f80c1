import { problemAt, showPath } from './text/paths.ts';

/** A problem that the user can act on: shown as one message, without a stack trace. */
export class Failure extends Error {
  readonly exitCode: number = 1;
}

export class UsageError extends Failure {
  override readonly exitCode = 2;
}

export class Cancelled extends Failure {
  override readonly exitCode = 130;
}

export class FileProblem extends Failure {
  constructor(
    readonly file: string,
    readonly reason: string,
    readonly remedy: string,
    readonly line?: number,
  ) {
    super(problemAt(showPath(file), { line, reason, remedy }));
  }
}

/** Gives a file's problem as a value, for readers that report it and go on. */
export function attempt<T>(read: () => T): T | FileProblem {
  try {
    return read();
  } catch (error) {
    if (error instanceof FileProblem) return error;
    throw error;
  }
}

/** Nothing where the file has a problem. */
export function unlessProblem<T>(read: () => T): T | undefined {
  const value = attempt(read);
  return value instanceof FileProblem ? undefined : value;
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

export { quietly } from './guard/disk.ts';
