import { findCodex } from '../../codex/catalog.ts';
import { openSetup } from '../../codex/setup.ts';
import type { Call } from '../../ui/call.ts';
import { print, printJson } from '../../ui/output.ts';
import { diagnose } from './diagnose.ts';
import type { Flags } from './flags.ts';

export async function run(call: Call<Flags>): Promise<number> {
  const { flags } = call;
  if (flags.fix) return (await import('./fix.ts')).runFix(call);
  const setup = openSetup(flags);
  const { text, json, exitCode } = await diagnose(setup, await findCodex(setup), flags);
  if (flags.json) printJson(json);
  else print(text);
  return exitCode;
}
