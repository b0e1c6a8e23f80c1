import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, sep } from 'node:path';
import type { Setup } from '../codex/setup.ts';
import { isInside } from '../text/paths.ts';

export function writeWithFolders(file: string, content: string | Uint8Array, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content, { mode });
}

/**
 * Gives each real path a place in a scratch folder. Codex runs in one tree. What a link or a `config_file` points to
 * goes into a second, so that a repo cannot put a file of its choosing where Codex would act on it.
 */
export class Mirror {
  private readonly trees = new Map<string, { folder: string; root: string }>();
  private readonly made = new Set<string>();
  readonly agentsFolders: string[];

  constructor(
    readonly folder: string,
    private readonly setup: Setup,
  ) {
    this.agentsFolders = setup.layers.flatMap((layer) =>
      layer.scope === 'system' ? [] : join(layer.folder, 'agents'),
    );
  }

  private inTree(tree: 'run' | 'aside', path: string): string {
    // Windows has a root for each drive.
    const { root } = parse(path);
    const own = this.trees.get(tree + root) ?? { folder: join(this.folder, `${tree}${this.trees.size}`), root };
    this.trees.set(tree + root, own);
    return join(own.folder, path.slice(root.length));
  }

  /** The place of something that Codex finds by its position. */
  placeOf(path: string): string {
    return this.inTree('run', path);
  }

  /** The place of a file that a set-up points to. */
  targetOf(path: string): string {
    return this.inTree(this.agentsFolders.some((folder) => isInside(folder, path)) ? 'run' : 'aside', path);
  }

  /** Makes the folders and links on the way to a path, and gives the place for its bytes. */
  leadTo(path: string): string {
    const { link, real, type } = this.setup.files.locate(path);
    const parent = dirname(path);
    const folder = parent === path || this.agentsFolders.includes(path) ? undefined : this.leadTo(parent);
    const place = folder === undefined ? this.targetOf(path) : join(folder, path.slice(parent.length));
    const end = link === undefined || type === 'loop' ? place : this.targetOf(real);
    if (this.made.has(place)) return end;
    this.made.add(place);
    if (type === 'folder') mkdirSync(end, { recursive: true });
    if (end !== place) {
      mkdirSync(dirname(place), { recursive: true });
      symlinkSync(end, place, type === 'folder' ? 'junction' : 'file');
    }
    return end;
  }

  /** The text, with the real path in place of each path of the copy. */
  mapBack(text: string): string {
    return [...this.trees.values()].reduce((mapped, { folder, root }) => mapped.replaceAll(folder + sep, root), text);
  }
}
