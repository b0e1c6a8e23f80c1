import { findCodex } from '../../codex/catalog.ts';
import { openSetup } from '../../codex/setup.ts';
import type { Call } from '../command-table.ts';
import { diagnose } from '../diagnose.ts';
import { print, printJson } from '../output.ts';

export async function run(call: Call): Promise<number> {
  const { flags } = call;
  if (flags.fix) return (await import('../fix-job.ts')).runFix(call);
  const setup = openSetup(flags);
  const { text, json, exitCode } = await diagnose(setup, await findCodex(setup), flags);
  if (flags.json) printJson(json);
  else print(text);
  return exitCode;
}
