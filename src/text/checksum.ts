/** FNV-1a. It tells edits apart and guards no secret, and `node:crypto` takes longer to load than this takes to run. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** Digits alone, since a spell checker finds misspelled words among random letters. */
export const digitsOf = (hex: string, length: number): string =>
  String(Number.parseInt(hex, 16) % 10 ** length).padStart(length, '0');

/** A sum as we write it into the user's files. */
export const writtenSum = (text: string): string => digitsOf(checksum(text), 8);

/** Releases before 0.3.0 wrote their sums in hex. */
export const isSumOf = (sum: string | undefined, text: string): boolean =>
  sum === writtenSum(text) || sum === checksum(text);
