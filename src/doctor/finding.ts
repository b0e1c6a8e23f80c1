import type { Codex } from '../codex/catalog.ts';
import { isOlder } from '../codex/install.ts';
import { SCHEMA_VERSION } from '../codex/schema.ts';
import type { Setup } from '../codex/setup.ts';
import type { KeyPath } from '../disk/toml.ts';

export const SEVERITIES = ['error', 'warning', 'info'] as const;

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
  /** Worth a try with `--fix`. */
  mayMend?: boolean;
}

export type Rules = (setup: Setup, codex: Codex) => Iterable<Finding>;

/** A newer Codex may know keys that our data does not. */
export const outrunsOurData = ({ version }: Codex): boolean =>
  version !== undefined && isOlder(SCHEMA_VERSION, version);
