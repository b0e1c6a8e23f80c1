/** What Codex accepts in one place of a TOML file: one entry for each kind of value that it takes there. */
export interface Shape {
  any?: boolean;
  boolean?: boolean;
  /** `any`, `non-empty` or `non-blank`. */
  string?: string;
  choices?: string[];
  /** A choice may be written as a table with that one key: `{ granular = { … } }`. These are the ones with content. */
  variants?: Record<string, ShapeRef>;
  integer?: { min?: number; max?: number };
  /** Within the range of `integer`. */
  float?: boolean;
  list?: ShapeRef;
  /** Codex also reads a table's values from a list, by position. */
  tuple?: { min: number; items: ShapeRef[] };
  /** The table must fit one of these. */
  tables?: TableForm[];
}

export interface TableForm {
  fields?: Record<string, ShapeRef>;
  required?: string[];
  /** Pairs of keys that exclude each other, such as a key and its alias. */
  conflicts?: string[][];
  /** The shape of every other key. Without it, other keys are refused. */
  rest?: ShapeRef;
}

/** A shape, or the name of one in `Schema.shapes`. */
export type ShapeRef = Shape | string;

export interface Schema {
  codexVersion: string;
  features: string[];
  /** The model providers that need no table. */
  providers: string[];
  /** Top-level keys that Codex takes out of a project's config. */
  projectIgnored: string[];
  /** The top-level keys of config.toml. */
  config: Record<string, ShapeRef>;
  /** The further keys of a role file. */
  role: Record<string, ShapeRef>;
  shapes: Record<string, Shape>;
}
