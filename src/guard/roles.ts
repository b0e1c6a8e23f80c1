import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { filesIn, quietly, readOrThrow, readText, realPath } from './disk.ts';
import { meaningsOf, readNotes } from './notes.ts';
import { ancestors } from './paths.ts';
import { fits } from './text.ts';
import { tomlEntries, tomlValue } from './toml.ts';

export interface HookSetting {
  /** Where Codex was started. A hook runs there, whichever folder the command is for. */
  cwd: string;
  codexHome: string;
  /** The `.codex` folder or CODEX_HOME that holds this script. */
  ownLayer: string;
}

/** A folder that Codex takes roles and settings from. The paths in its notes start at `base`. */
export interface Layer {
  folder: string;
  base: string;
  config: string;
}

export interface Role {
  name: string;
  text: string;
  layer: Layer;
}

export const notesOf = (text: string, key: string): string[] =>
  readNotes(text).flatMap(([own, value]) => (own === key && value ? value : []));

export const isReadOnly = ({ text }: { text: string }): boolean =>
  notesOf(text, 'guard').flatMap(meaningsOf).includes('read-only');
const valueIn = (text: string, key: string) => quietly(() => tomlValue(text, key));

/** The layers, nearest first, and the folders of the repository. */
export function surroundings(place: HookSetting): { layers: Layer[]; repos: string[] } {
  const codexHome = realPath(place.codexHome);
  const ownLayer = realPath(place.ownLayer);
  const cwd = realPath(place.cwd);
  const above = ancestors(cwd);
  const codexFolderOf = (folder: string) => realPath(`${folder}/.codex`);
  const hasLayer = (folder: string) => codexFolderOf(folder) !== codexHome && fs.existsSync(codexFolderOf(folder));
  const layerOf = (folder: string, base: string) => ({ folder, base, config: readOrThrow(`${folder}/config.toml`) });

  // With root markers of the user's own, Codex looks past a nested repository.
  const isMarked = /^\s*["']?project_root_markers/m.test(readText(`${codexHome}/config.toml`));
  const gitRoot = above.findIndex((folder) => fs.existsSync(`${folder}/.git`));
  const outermost = above.findLastIndex(
    (folder) => hasLayer(folder) && (isMarked || codexFolderOf(folder) === ownLayer),
  );
  const folders = above.slice(0, Math.max(0, gitRoot, outermost) + 1);
  const root = above[gitRoot] ?? folders.at(-1) ?? cwd;

  const mainCheckout = /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(readText(`${root}/.git`))?.[1] ?? '.';
  return {
    layers: [
      ...folders.filter(hasLayer).map((folder) => layerOf(codexFolderOf(folder), folder)),
      layerOf(codexHome, root),
    ],
    repos: [root, folders.at(-1) ?? root, realPath(path.resolve(root, mainCheckout))],
  };
}

/** Every file that could be a role, whether or not Codex loads it. It throws if that of `needed` cannot be read. */
export function* rolesIn(layers: Layer[], needed?: string): Generator<Role> {
  for (const layer of layers) {
    const files = [...filesIn(`${layer.folder}/agents`)]
      .filter((file) => file.endsWith('.toml'))
      .map((file) => ['', file]);
    for (const [[table, name = '', key], value] of tomlEntries(layer.config)) {
      if (table === 'agents' && key === 'config_file')
        files.push([name, path.resolve(layer.folder, value.replace(/^~(?=[\\/])/, os.homedir))]);
    }
    for (const [declared, file = ''] of files) {
      const text = (declared || path.basename(file, '.toml')) === needed ? readOrThrow(file) : readText(file);
      const name = valueIn(text, 'name')?.trim() || declared;
      if (name && (declared || text.includes('developer_instructions'))) yield { name, text, layer };
    }
  }
}

/**
 * The files whose notes bind a role. Where several have its name, the subagent's log shows whose instructions Codex
 * took. If that leaves a doubt, a file with limits goes before one without.
 */
export function filesOfRole(name: string, layers: Layer[], log: string): Role[] {
  const named = [...rolesIn(layers, name)].filter((role) => role.name === name);
  const hasLimits = ({ text }: Role) => readNotes(text).some(([key]) => fits(key, 'guard path protect mcp'));
  const logged = named.length > 1 ? readText(log).replaceAll('\\r\\n', '\\n') : '';
  const isLogged = ({ text }: Role) => {
    const instructions = valueIn(text, 'developer_instructions')?.replaceAll('\r\n', '\n');
    return instructions && logged.includes(`"text":${JSON.stringify(instructions)}`);
  };
  const likely = named.some(isLogged) ? named.filter(isLogged) : named;
  const taken = likely.some(hasLimits) ? likely.filter(hasLimits) : likely;
  return taken.filter((role) => role.layer === taken[0]?.layer);
}
