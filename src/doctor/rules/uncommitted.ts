import { join, relative } from 'node:path';
import { GUARD_FILE } from '../../codex/hooks.ts';
import { sourceOf } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import { isFile } from '../../disk/files.ts';
import { missingObjects } from '../../repo/git.ts';
import { ancestors, withSlashes } from '../../text/paths.ts';
import { someOf } from '../../text/words.ts';
import type { Finding } from '../finding.ts';

/** Codex makes its worktrees from the last commit. */
export function uncommittedSetup({ files, place, roles, layers }: Setup): Finding[] {
  const { gitRoot } = place;
  const roleFiles = roles.filter(({ layer }) => layer.scope === 'project').map(sourceOf);
  if (!gitRoot || roleFiles.length === 0) return [];

  const otherFiles = layers
    .filter(({ scope }) => scope === 'project')
    .flatMap(({ file, folder }) => [file, join(folder, 'hooks.json'), join(folder, GUARD_FILE)]);
  // A link can lead out of the repo, or into a submodule.
  const repoOf = (file: string) => ancestors(file).find((own) => files.locate(join(own, '.git')).type !== 'missing');
  const names = [...new Set([...roleFiles, ...otherFiles])]
    .filter((file) => isFile(files, file))
    .map((file) => files.locate(file).real)
    .filter((file) => repoOf(file) === gitRoot)
    .map((file) => `HEAD:${withSlashes(relative(gitRoot, file))}`);

  const missing = (missingObjects(place, names) ?? []).map((name) => name.slice('HEAD:'.length));
  if (missing[0] === undefined) return [];

  const finding: Finding = {
    rule: 'not-committed',
    severity: 'info',
    file: join(gitRoot, missing[0]),
    message: "What is not committed is absent from Codex's worktrees. There `explorer` and `worker` have no limits.",
    detail: missing.length > 1 ? `also ${someOf(missing.slice(1), 4)}` : undefined,
    remedy: 'Commit the set-up.',
  };
  return [finding];
}
