import { lastRecord } from '../../apply/records.ts';
import { foldersDown, type Place, withTarget } from '../../codex/place.ts';
import { Failure } from '../../errors.ts';
import { planUndo } from '../../plan/undo.ts';
import { isInside, showPath } from '../../text/paths.ts';
import type { Call } from '../../ui/call.ts';
import { type Job, recoverTarget, runJob } from '../../ui/job.ts';
import { print, printJson } from '../../ui/output.ts';

/**
 * A command that ran in this folder may have written to one above, or have taken out all that made this one a target.
 * Its record counts then, but never that of a command which ran elsewhere on a folder above.
 */
function lastTarget(nearest: Place): Place {
  const places = foldersDown(nearest.root, nearest.here).map((folder) => withTarget(nearest, folder));
  const written = places.flatMap((place) => {
    const last = lastRecord(place.codexFolder);
    return last ? [{ place, ...last }] : [];
  });
  const own = written.findLast(({ place }) => isInside(nearest.target, place.target));
  const candidates = written.filter((write) => write === own || write.record.here === nearest.here);
  return candidates.sort((a, b) => (a.file < b.file ? -1 : 1)).at(-1)?.place ?? nearest;
}

export const undoJob: Job = {
  chooseTarget: lastTarget,
  async plan(setup, _codex, consents) {
    const last = lastRecord(setup.place.codexFolder);
    if (!last)
      throw new Failure(
        `There is no change to undo in ${showPath(setup.place.target)}. Use the --cwd or --global that it had.`,
      );
    return planUndo(setup, consents, last);
  },
};

export async function run(call: Call): Promise<number> {
  // Rolling back a write that was killed is the undo that the user came for.
  const { interrupted } = recoverTarget(call, undoJob);
  if (interrupted && interrupted.command !== 'undo') {
    if (call.flags.json) printJson({ roles: [], changes: [], notices: ['An interrupted write has been rolled back.'] });
    else print('The files are as they were before it.');
    return 0;
  }
  return runJob(call, undoJob);
}
