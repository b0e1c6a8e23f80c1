/** Stands in a word for text that is known only when the command runs: a variable, a glob, a command's output. */
export const UNKNOWN = '\0';

/** A denial whose message tells the model what is wrong with its command. */
export class Denial extends Error {}

export function deny(reason: string): never {
  throw new Denial(reason.replaceAll(UNKNOWN, '…'));
}

export const list = (words: string): string[] => words.match(/\S+/g) ?? [];
