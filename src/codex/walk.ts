import { join } from 'node:path';
import type { Files } from '../disk/files.ts';
import { MAX_DEPTH, MAX_ROLES } from '../disk/files.ts';
import { Failure } from '../errors.ts';
import { showPath } from '../text/paths.ts';

export const tooManyRoles = (where: string): Failure =>
  new Failure(`${showPath(where)} holds more than the limit of 10,000 roles. Move some of them elsewhere.`);

export const isRoleFileName = (name: string): boolean => name.endsWith('.toml') && name !== '.toml';

/** Every file below an `agents` folder, in the order in which Codex reads them. A linked folder is entered once. */
export function walkAgents(files: Files, top: string): string[] {
  const found: string[] = [];
  const entered = new Set<string>();
  let roles = 0;
  const enter = (folder: string, depth: number): void => {
    if (depth > MAX_DEPTH || entered.size > MAX_ROLES) {
      throw new Failure(
        `${showPath(top)} has folders over ${MAX_DEPTH} deep, or over 10,000 of them. Move them elsewhere.`,
      );
    }
    entered.add(files.locate(folder).real);
    const names = files.list(folder);
    roles += names.filter(isRoleFileName).length;
    if (roles > MAX_ROLES) throw tooManyRoles(top);
    for (const name of names) {
      const path = join(folder, name);
      const { type, real } = files.locate(path);
      if (type === 'file') found.push(path);
      else if (type === 'folder' && !entered.has(real)) enter(path, depth + 1);
    }
  };
  enter(top, 0);
  return found;
}
