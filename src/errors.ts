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

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;
