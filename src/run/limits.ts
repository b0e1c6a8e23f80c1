// A role's `path`, `protect` and `mcp` notes, and as much of the first two as Codex's sandbox can hold.

import { dirname, join, resolve } from 'node:path';
import type { Layer } from '../codex/layers.ts';
import type { Role } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { isFolder, readIfPossible } from '../disk/files.ts';
import { notesIn } from '../roles/notes.ts';
import { readRole } from '../roles/read.ts';
import { ancestors, isInside } from '../text/paths.ts';

export interface Pattern {
  /** A file, folder or glob, as the note has it. */
  text: string;
  /** The folder that it is read from. */
  base: string;
}

export interface Limits {
  /** Where there are any, the only ones that it may change. */
  paths: Pattern[];
  protect: Pattern[];
  /** The only MCP servers that it may use. */
  servers: string[] | undefined;
}

export const NO_LIMITS: Limits = { paths: [], protect: [], servers: undefined };

/** Codex keeps these read-only inside a folder that it may write. An entry of ours would open them. */
const KEPT_BY_CODEX = /(?:^|[\\/])\.(?:git|codex|agents|aws)(?:[\\/]|$)/i;
const GLOB = /[*?{]/;

export function limitsOf({ files, layers, place }: Setup, role: Role): Limits {
  const patterns = (layer: Layer, texts: string[]): Pattern[] =>
    texts.map((text) => ({ text, base: layer.scope === 'project' ? dirname(layer.folder) : place.root }));
  const protectedIn = (layer: Layer) =>
    notesIn(readIfPossible(files, layer.file) ?? '').flatMap(([key, value]) => (key === 'protect' && value) || []);
  const { paths, protect, servers, isReadOnly } = readRole(role);
  return {
    // A read-only role's paths only say where to look.
    paths: isReadOnly ? [] : patterns(role.layer, paths),
    protect: [...patterns(role.layer, protect), ...layers.flatMap((layer) => patterns(layer, protectedIn(layer)))],
    servers,
  };
}

/** The real path of the part before any wildcard, and whether that is all that the pattern means. */
function stemOf({ files }: Setup, { text, base }: Pattern): { path: string; isExact: boolean } {
  const parts = text.replace(/\/\*\*(?:\/\*)?\/?$/, '').split('/');
  const wild = parts.findIndex((part) => GLOB.test(part));
  const stem = wild < 0 ? parts : parts.slice(0, wild);
  return { path: files.locate(resolve(join(base, ...stem))).real, isExact: wild < 0 };
}

/**
 * `filesystem` entries for a profile that extends `:workspace`, and the patterns that they do not hold in full.
 * The sandbox can open only a whole folder that exists, and close only a path with no wildcard.
 */
export function pathEntries(setup: Setup, { paths, protect }: Limits) {
  const { files, place } = setup;
  const entries: Record<string, string> = paths.length > 0 ? { [place.here]: 'read' } : {};
  const advice: Pattern[] = [];
  // Codex takes a bracket for a wildcard.
  const isLiteral = (path: string) => !/[*?[\]]/.test(path);
  for (const pattern of paths) {
    const { path, isExact } = stemOf(setup, pattern);
    const folder = ancestors(path).find((own) => isFolder(files, own) && isLiteral(own)) ?? path;
    const opened = isInside(path, place.here) ? place.here : folder;
    if (!isInside(place.here, opened) || KEPT_BY_CODEX.test(opened.slice(place.here.length))) continue;
    entries[opened] = 'write';
    if (!isExact || folder !== path) advice.push(pattern);
  }
  for (const pattern of protect) {
    const { path, isExact } = stemOf(setup, pattern);
    if (!isExact || !isLiteral(path)) {
      advice.push(pattern);
      continue;
    }
    // The entry that is nearest to a file decides.
    for (const own of [path, place.here, ...Object.keys(entries)]) if (isInside(path, own)) entries[own] = 'read';
  }
  return { entries, advice };
}
