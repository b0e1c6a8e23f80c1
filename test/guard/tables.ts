import { readFileSync } from 'node:fs';

/** The model-labelled commands of a table beside this file, one a line. */
export const table = (name) =>
  readFileSync(new URL(`${name}.txt`, import.meta.url), 'utf8')
    .trimEnd()
    .split(/\r?\n/);
