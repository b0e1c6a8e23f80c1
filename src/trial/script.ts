// The command line that runs one check inside the sandbox.

import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import checkTemplate from '../../templates/trial/check.sh.hbs';
import keepOutputTemplate from '../../templates/trial/keep-output.cjs.hbs';
import type { SandboxNeed } from '../repo/checks/tools.ts';
import { powerShellSetting, shSetting } from '../repo/sandbox-needs.ts';
import { shellWord } from '../text/encode.ts';

export const IS_WINDOWS = process.platform === 'win32';

export interface TrialCheck {
  command: string;
  /** From the target. */
  folder: string;
  /** What the roles are told to set for it. */
  needs: SandboxNeed[];
}

export function inShell(script: string): string[] {
  if (!IS_WINDOWS) return [existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh', '-c', script];
  const folder = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'WindowsPowerShell', 'v1.0');
  return [join(folder, 'powershell.exe'), '-NoProfile', '-Command', script];
}

interface Surroundings {
  /** The check's own, absolute. */
  folder: string;
  /** To go in front of PATH. */
  path: string;
  /** A file in a private temporary folder, for what Node's children print and nobody gets. */
  lostOutput: string;
}

export function checkCommand({ command, needs }: TrialCheck, { folder, path, lostOutput }: Surroundings): string[] {
  if (IS_WINDOWS) {
    const steps = [
      `Set-Location -LiteralPath ${shellWord(folder)} -ErrorAction Stop`,
      ...(path ? [`$env:PATH = ${shellWord(`${path};`)} + $env:PATH`] : []),
      ...needs.map(powerShellSetting),
      command,
    ];
    return inShell(steps.join('\n'));
  }

  const preload = `${lostOutput}.cjs`;
  writeFileSync(preload, keepOutputTemplate({ lostOutput: JSON.stringify(lostOutput) }));
  return inShell(
    checkTemplate({
      command,
      folder: shellWord(folder),
      projectPath: path && shellWord(path),
      settings: needs.map(shSetting),
      lostOutput: shellWord(lostOutput),
      nodeOption: shellWord(`--require ${JSON.stringify(preload)}`),
    }),
  );
}
