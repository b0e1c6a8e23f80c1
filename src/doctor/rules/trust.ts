import { dirname, join } from 'node:path';
import { trustingProfile, trustOf } from '../../codex/layers.ts';
import { configPath } from '../../codex/place.ts';
import type { Setup } from '../../codex/setup.ts';
import { stringAt, tableAt } from '../../disk/toml.ts';
import { shellWord } from '../../text/encode.ts';
import { isInside } from '../../text/paths.ts';
import type { Rules } from '../finding.ts';

/** An entry that its author will have meant to cover this folder. */
function nearMiss({ files, place }: Setup, projects: string[], folder: string): string | undefined {
  return projects
    .filter((path) => isInside(files.locate(configPath(path, place.home, place.home)).real, folder))
    .sort((a, b) => b.length - a.length)[0];
}

export const trustRules: Rules = function* (setup) {
  const { files, place, layers } = setup;
  const personal = layers.find(({ scope }) => scope === 'personal');
  // Trust is kept there, so until that file can be read nobody knows.
  const projects = tableAt(personal?.config ?? {}, 'projects');
  const isMisspelt = (path: string) => !/^(?:un)?trusted$/.test(stringAt(projects, path, 'trust_level') ?? 'trusted');
  if (personal?.problem || Object.keys(projects).some(isMisspelt)) return;
  const file = join(place.codexHome, 'config.toml');
  const folders = layers.filter(({ scope }) => scope === 'project').map(({ folder }) => dirname(folder));
  const folder = folders.find((own) => trustOf(files, place, layers, own) !== 'trusted');
  if (folder === undefined) return;
  const profile = trustingProfile(files, place, layers, folder);
  if (profile !== undefined) {
    yield {
      rule: 'trust-in-profile',
      severity: 'info',
      file: join(place.codexHome, `${profile}.config.toml`),
      line: 1,
      message: 'This profile trusts the project, so its roles load in sessions that use the profile.',
      remedy: `Start Codex here with \`codex --profile ${shellWord(profile)}\`.`,
    };
    return;
  }
  const entry = nearMiss(setup, Object.keys(projects), folder);
  const at = { severity: 'warning', file, key: entry === undefined ? undefined : ['projects', entry] } as const;
  if (trustOf(files, place, layers, folder) === 'untrusted') {
    const message = 'This project is marked untrusted. Codex loads none of its roles, its config or its AGENTS.md.';
    yield { ...at, rule: 'trust-refused', message, remedy: 'If you trust it, change that entry to "trusted".' };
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
