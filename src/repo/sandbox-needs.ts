// The settings that the rows of `TOOLS` ask for in Codex's sandbox, as each shell takes them.

import { join } from 'node:path';
import { type SandboxNeed, TOOLS } from './checks/tools.ts';

export const SANDBOX_NEEDS: SandboxNeed[] = [...new Set(Object.values(TOOLS).flatMap((tool) => tool.sandbox ?? []))];

/** Others share the temporary folder, so a cache is named for its user. */
export function shSetting(need: SandboxNeed): string {
  const value = 'value' in need ? need.value : `"\${TMPDIR:-/tmp}/${need.cache}-$(whoami)"`;
  return `${need.variable}=${value}`;
}

export function powerShellSetting(need: SandboxNeed): string {
  const value = 'value' in need ? need.value : `"$env:TEMP/${need.cache}-$env:USERNAME"`;
  return `$env:${need.variable} = ${value}`;
}

/** For templates: the settings of these variables. */
export function sandboxSettings(variables: string[]) {
  const needs = SANDBOX_NEEDS.filter(({ variable }) => variables.includes(variable));
  return needs.map((need) => ({ variable: need.variable, sh: shSetting(need), powerShell: powerShellSetting(need) }));
}

/** What every tool needs, with the caches in this folder. */
export function cacheVariables(folder: string): Record<string, string> {
  const setting = (need: SandboxNeed) => ('value' in need ? need.value : join(folder, need.cache));
  return Object.fromEntries(SANDBOX_NEEDS.map((need) => [need.variable, setting(need)]));
}
