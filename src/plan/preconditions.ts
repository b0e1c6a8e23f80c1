import { type Place, realPathOf } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { UsageError } from '../errors.ts';

export function requireProject({ scope, codexFolder, codexHome }: Place): void {
  if (scope === 'project' && realPathOf(codexFolder) === codexHome) {
    throw new UsageError(
      "This folder's .codex is Codex's own home. Use --global for personal roles, or go to a project.",
    );
  }
}

/** An edit on top of a config that Codex cannot read would only bury the problem. */
export function requireReadableConfigs({ layers, folderProblems }: Setup): void {
  const problem = layers.find((layer) => layer.problem)?.problem ?? folderProblems[0];
  if (problem) throw problem;
}
