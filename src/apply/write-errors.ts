import { errorCode, Failure } from '../errors.ts';
import { isInside, showPath } from '../text/paths.ts';
import { stateFolder } from './records.ts';

/** A file changed between the plan and the write. */
export class StalePlan extends Failure {}

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied. Make it writable',
  EPERM: 'permission denied. Make it writable',
  EROFS: 'the file system is read-only. Run this where it can be written',
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'the disk quota is used up. Free some space',
};

export function explain(error: unknown, path: string, outcome = 'Nothing was changed.'): unknown {
  const code = errorCode(error);
  if (!code) return error;
  const elsewhere = isInside(stateFolder(), path) ? ' or set XDG_STATE_HOME to another folder for the undo record' : '';
  return new Failure(
    `Cannot write ${showPath(path)}: ${CAUSES[code] ?? `${code}. Mend that`}${elsewhere}, then try again. ${outcome}`,
  );
}
