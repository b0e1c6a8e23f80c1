import { dirname, join } from 'node:path';
import { trustOf } from '../../codex/layers.ts';
import { configPath } from '../../codex/place.ts';
import type { Setup } from '../../codex/setup.ts';
import { tableAt } from '../../disk/toml.ts';
import { isInside } from '../../text/paths.ts';
import type { Rules } from '../finding.ts';

/** An entry that its author will have meant to cover this folder. */
function nearMiss({ config, files, place }: Setup, folder: string): string | undefined {
  return Object.keys(tableAt(config, 'projects'))
    .filter((path) => isInside(files.locate(configPath(path, place.home, place.home)).real, folder))
    .sort((a, b) => b.length - a.length)[0];
}

export const trustRules: Rules = function* (setup) {
  const { files, place, layers } = setup;
  const file = join(place.codexHome, 'config.toml');
  const folders = layers.filter(({ scope }) => scope === 'project').map(({ folder }) => dirname(folder));
  const folder = folders.find((own) => trustOf(files, place, layers, own) !== 'trusted');
  if (folder === undefined) return;
  const entry = nearMiss(setup, folder);
  const at = { severity: 'warning', file, key: entry === undefined ? undefined : ['projects', entry] } as const;
  if (trustOf(files, place, layers, folder) === 'untrusted') {
    const message = 'This project is marked untrusted. Codex loads none of its roles, its config or its AGENTS.md.';
    yield { ...at, rule: 'trust-refused', message, remedy: 'If you trust it, change that entry.' };
    return;
  }
  const miss =
    entry === undefined
      ? ''
      : ` The entry for ${entry} does not count: it must be the project's own real path, exactly.`;
  yield {
    ...at,
    rule: 'trust-missing',
    message: `This project is not trusted, so Codex loads none of its roles or its config.${miss}`,
    remedy: "Start `codex` here and choose to trust it. That also lets the project's MCP servers run.",
  };
};
