import { lastRecord } from '../../apply/records.ts';
import { Failure } from '../../errors.ts';
import { planUndo } from '../../plan/undo.ts';
import { showPath } from '../../text/paths.ts';
import type { Call } from '../../ui/call.ts';
import { type Job, recoverTarget, runJob } from '../../ui/job.ts';
import { print, printJson } from '../../ui/output.ts';

export const undoJob: Job = {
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
  const { interrupted } = recoverTarget(call);
  if (interrupted && interrupted.command !== 'undo') {
    if (call.flags.json) printJson({ roles: [], changes: [], notices: ['An interrupted write has been rolled back.'] });
    else print('The files are as they were before it.');
    return 0;
  }
  return runJob(call, undoJob);
}
