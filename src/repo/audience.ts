// Which projects a role's files, folders and globs take in.
import { covering } from '../text/glob.ts';
import { fixedPart, isGlob } from '../text/paths.ts';
import type { Area } from './areas.ts';
import { below, HELPER_FOLDER, type Project, type Projects } from './projects.ts';
import { STACKS } from './stacks.ts';
import { childOf, isWithin, parentOf, type Tree } from './tree.ts';

/** Whom checks are chosen for. */
export interface Audience {
  projects: Project[];
  /** The folders in which it works. */
  folders: string[];
  /** Whether that is all of the repo. */
  isForAll: boolean;
  testKind: 'test' | 'e2e';
  /** False for docs and infrastructure, of which the code's CI says nothing. */
  isForCode: boolean;
}

const PROSE = /\.(mdx?|rst)$|(^|\/)mkdocs\.ya?ml$/;
const FOLDERS_TO_SAMPLE = 8;

function extensionsAt(tree: Tree, path: string): string[] {
  if (!tree.isFolder(path)) return /\.\{?([\w,]+)\}?$/.exec(path)?.[1]?.split(',') ?? [];
  const { files, folders } = tree.list(path);
  const inner = folders.slice(0, FOLDERS_TO_SAMPLE).flatMap((name) => tree.list(childOf(path, name)).files);
  return [...files, ...inner].map((name) => name.slice(name.lastIndexOf('.') + 1));
}

function projectsAt(tree: Tree, projects: Projects, areas: Area[], written: string): Project[] {
  const path = written.replace(/(^|\/)\*\*(\/\*)?$/, '') || '.';
  const base = fixedPart(path);
  const areaAround = (folder: string) =>
    areas.find((area) => area.kind !== 'migrations' && isWithin(area.folder, folder));

  // The docs, the end-to-end tests and the repo's own tools are no part of a change to the code around them.
  const isHelper = ({ folder }: Project) =>
    below(base, folder)
      .split('/')
      .some((name) => HELPER_FOLDER.test(name));
  const isApart = (one: Project) => one.isAside || isHelper(one) || areaAround(one.folder) !== areaAround(base);
  const isTakenIn = path === '.' ? () => true : covering([path.replace(/\/?\*\*\/[^/]*$/, '') || '**']);
  const inner = projects.all.filter((one) => one.folder !== base && isTakenIn(one.folder) && !isApart(one));

  // The code's checks say nothing of its docs or its infrastructure.
  const area = areaAround(base);
  const top = area && area.kind !== 'e2e' ? area.folder : '.';
  const around = projects.around(base).filter(({ folder }) => isWithin(top, folder));
  const nearest = around.filter(({ folder }) => folder === around[0]?.folder);
  if (nearest[0]?.folder === path) return [...nearest, ...inner];

  // Where stacks share a folder, the files tell which is meant.
  const extensions = extensionsAt(tree, path);
  const fits = ({ stack }: Project) => STACKS[stack].extensions.some((one) => extensions.includes(one));
  const sampled = inner.filter(({ folder }) => parentOf(folder) === base);
  const fitsAround = nearest.filter((one) => fits(one) && sampled.every(({ stack }) => stack !== one.stack));
  const taken = [...fitsAround, ...(isGlob(path) && extensions.length > 0 ? inner.filter(fits) : inner)];
  return taken.length > 0 ? taken : nearest;
}

/** `paths` count from the tree's root, and `areas` are those that are not code. */
export function audienceAt(tree: Tree, projects: Projects, areas: Area[], paths: string[]): Audience {
  // A README beside the docs does not make the role one for the project around them.
  const code = paths.filter((path) => !PROSE.test(path));
  const folderOf = (path: string) => (tree.has(path) && !tree.isFolder(path) ? parentOf(path) : fixedPart(path));
  const areAllIn = (...kinds: Area['kind'][]) =>
    code.every((path) =>
      areas.some(({ kind, folder }) => kinds.includes(kind) && folder !== '.' && isWithin(folder, path)),
    );
  return {
    projects: [...new Set(code.flatMap((path) => projectsAt(tree, projects, areas, path)))],
    folders: (code.length > 0 ? code : paths).map(folderOf),
    isForAll: paths.some((path) => /^(\.|\*\*(\/\*)?)$/.test(path)),
    testKind: code.length > 0 && areAllIn('e2e') ? 'e2e' : 'test',
    isForCode: !areAllIn('docs', 'infrastructure'),
  };
}
