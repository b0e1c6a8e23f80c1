// What a tool needs to work in Codex's default sandbox, where only the project and the temporary folder can be written
// and no socket can be opened. Each row is measured (see docs/checks.md), and none opens the sandbox.

import { join } from 'node:path';

export type SandboxNeed = {
  variable: string;
  /** How the tool's output shows that it went without. */
  symptom: RegExp;
} & ({ value: string } | { cache: string });

/** By the program's name. */
export const SANDBOX_NEEDS: Record<string, SandboxNeed> = {
  // Go refuses to run without a cache, and wants its path absolute.
  go: {
    variable: 'GOCACHE',
    cache: 'codex-go',
    symptom: /go-build.*(?:read-only|not permitted)|initialize build cache/i,
  },
  uv: { variable: 'UV_NO_CACHE', value: '1', symptom: /(?:Read-only|not permitted).*[\\/]uv\b|initialize cache at/ },
  // With more processors, MSBuild starts helpers that it reaches over sockets, and then fails without a word.
  dotnet: { variable: 'DOTNET_PROCESSOR_COUNT', value: '1', symptom: /Build FAILED\.\s+0 Warning\(s\)\s+0 Error\(s\)/ },
};

/** For sh. Others share the temporary folder, so a cache is named for its user. */
export function shSetting(need: SandboxNeed): string {
  const value = 'value' in need ? need.value : `"\${TMPDIR:-/tmp}/${need.cache}-$(whoami)"`;
  return `${need.variable}=${value}`;
}

/** For Windows, where each user has a temporary folder of their own. */
export function powerShellSetting(need: SandboxNeed): string {
  const value = 'value' in need ? need.value : `"$env:TEMP/${need.cache}-$env:USERNAME"`;
  return `$env:${need.variable} = ${value}`;
}

/** What every tool needs, with the caches in this folder. */
export function cacheVariables(folder: string): Record<string, string> {
  const setting = (need: SandboxNeed) => ('value' in need ? need.value : join(folder, need.cache));
  return Object.fromEntries(Object.values(SANDBOX_NEEDS).map((need) => [need.variable, setting(need)]));
}
