import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withScratchFolder } from '../codex/process.ts';
import { errorCode, Failure } from '../errors.ts';

/** Gives `use` the path of a private file with this text, which is gone afterwards. */
export async function withScratchFile<T>(name: string, text: string, use: (file: string) => Promise<T>): Promise<T> {
  let isWritten = false;
  try {
    return await withScratchFolder((folder) => {
      writeFileSync(join(folder, name), text);
      isWritten = true;
      return use(join(folder, name));
    });
  } catch (error) {
    throw isWritten ? error : new Failure(`The temporary folder cannot be written (${errorCode(error)}).`);
  }
}
