import { vi } from 'vitest';
import { findCodex } from '../../src/codex/catalog.ts';
import { openSetup } from '../../src/codex/setup.ts';
import { diagnose } from '../../src/commands/doctor/index.ts';

/** What `doctor --json` gives, with `exitCode` added. It runs in this process, which is quicker. */
export async function doctorIn(box, flags = {}) {
  const cwd = process.cwd();
  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  process.chdir(box.project);
  try {
    const setup = openSetup(flags);
    const { json, exitCode } = await diagnose(setup, await findCodex(setup), { ...flags, json: true });
    return { ...json, exitCode };
  } finally {
    process.chdir(cwd);
    vi.unstubAllEnvs();
  }
}
