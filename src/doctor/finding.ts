import { dirname, relative } from 'node:path';
import type { Codex } from '../codex/catalog.ts';
import { isOlder } from '../codex/install.ts';
import type { Layer } from '../codex/layers.ts';
import type { Scope } from '../codex/place.ts';
import { SCHEMA_VERSION } from '../codex/schema.ts';
import { isTarget, type Setup } from '../codex/setup.ts';
import type { KeyPath } from '../disk/toml.ts';
import type { TomlEdit } from '../edit/toml.ts';
import { shellWord } from '../text/encode.ts';

export const SEVERITIES = ['error', 'warning', 'info'] as const;

/** The repairs that are more than one edit. Only their names are here, so that their code can load later. */
export type RepairName = 'syntax' | 'role' | 'skill-files' | 'guard-script' | 'generated' | 'doc-limit';

/** Findings with the same rule, message and remedy are shown as one, so what differs by file goes in `detail`. */
export interface Finding {
  rule: string;
  severity: (typeof SEVERITIES)[number];
  file: string;
  line?: number;
  /** Stands in for the line, in a TOML file. */
  key?: KeyPath;
  /** What is wrong, and what Codex will do. */
  message: string;
  detail?: string;
  remedy: string;
  /** What `--fix` tries, and all that it tries. It is offered only where a trial run shows that it helps. */
  repair?: RepairName | TomlEdit;
}

/** The findings that a `--fix` mends, each with the scope that it must be run for. */
export type Fixes = Map<Finding, Scope>;

export type Rules = (setup: Setup, codex: Codex) => Iterable<Finding>;

/** A newer Codex may know keys that our data does not. */
export const outrunsOurData = ({ version }: Codex): boolean =>
  version !== undefined && isOlder(SCHEMA_VERSION, version);

/** The message for a top-level key that has landed in a table. */
export const sunkenMessage = (path: KeyPath): string =>
  `\`${path.at(-1)}\` stands below a [${path[0]}] header, so it is a key of that table, where Codex ignores it.`;

/** What a command in a remedy needs in order to reach this layer, with a space in front. */
export function placeFlags(setup: Setup, layer: Layer): string {
  if (isTarget(setup, layer)) return '';
  return layer.scope === 'personal' ? ' --global' : ` --cwd ${shellWord(relative('.', dirname(layer.folder)) || '.')}`;
}
