import fs from 'node:fs';
import path from 'node:path';
import { attempt, readText, realPath, tomlFiles } from './disk.ts';
import { tomlEntries, tomlValue } from './toml.ts';

export interface Place {
  /** Where Codex was started. A hook runs there, whichever folder the command is for. */
  cwd: string;
  home: string;
  codexHome: string;
  /** The `.codex` folder or CODEX_HOME that holds this script. */
  ownLayer: string;
}

export const configOf = (layer: string): string => readText(path.join(layer, 'config.toml'));

/** The folders that Codex takes roles and settings from, strongest first. */
export function layersOf({ cwd, codexHome, ownLayer }: Place): string[] {
  const above = [cwd];
  for (let folder = cwd; folder !== path.dirname(folder); folder = path.dirname(folder))
    above.push(path.dirname(folder));
  const isPersonal = realPath(ownLayer) === realPath(codexHome);
  const root =
    above.find((folder) => fs.existsSync(path.join(folder, '.git'))) ??
    above.find((folder) => !isPersonal && realPath(path.join(folder, '.codex')) === realPath(ownLayer)) ??
    cwd;
  // A worktree is trusted along with its main checkout.
  const checkout = /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(readText(path.join(root, '.git')))?.[1] ?? '.';
  const trust = new Map<string, string>();
  const spelling = (folder: string) => (path.sep === '/' ? folder : folder.replace(/^\\\\\?\\/, '').toLowerCase());
  for (const [[table, folder = '', key], value] of tomlEntries(configOf(codexHome))) {
    if (table === 'projects' && key === 'trust_level') trust.set(spelling(folder), value);
  }
  const isTrusted = (folder: string) => {
    const level = [folder, root, path.resolve(root, checkout)].map((each) => trust.get(spelling(each))).find(Boolean);
    // Codex runs a project's hook only if it trusts the project, by whatever means.
    return level ? level === 'trusted' : !isPersonal;
  };
  const project = above.slice(0, above.indexOf(root) + 1).filter(isTrusted);
  return [...project.map((folder) => path.join(folder, '.codex')), codexHome];
}

/** The text of the file that Codex uses for a role, or '' if it has none. */
export function roleText(role: string, place: Place): string {
  const nameIn = (text: string) => attempt(() => tomlValue(text, 'name')?.trim());
  for (const layer of layersOf(place)) {
    const tables = new Set<string>();
    const declared = new Set<string>();
    for (const [[table, name = '', key], value] of tomlEntries(configOf(layer))) {
      if (table !== 'agents' || key === undefined) continue;
      if (key !== 'config_file') {
        tables.add(name);
        continue;
      }
      const file = path.resolve(
        layer,
        value.replace(/^~(?=[\\/])/, () => place.home),
      );
      const text = readText(file);
      if (text && (nameIn(text) ?? name) === role) return text;
      declared.add(name);
    }
    // A table without a file hides this layer's file of the same name, and takes the next layer's.
    if (tables.has(role) && !declared.has(role)) continue;
    for (const file of tomlFiles(path.join(layer, 'agents'))) {
      const text = readText(file);
      if (nameIn(text) === role && attempt(() => tomlValue(text, 'developer_instructions')?.trim())) return text;
    }
  }
  return '';
}
