import type { Depth, Kind } from './kinds.ts';

// The whole of the model policy. It follows OpenAI's published guidance, and names families, never models.

export const BUDGETS = ['economy', 'balanced', 'quality', 'inherit'] as const;
export type Budget = (typeof BUDGETS)[number];
export type PinningBudget = Exclude<Budget, 'inherit'>;

/** Each family, and which to take where a catalog lacks it. */
export const FAMILIES = {
  luna: ['terra', 'sol', 'astra'],
  terra: ['sol', 'luna', 'astra'],
  sol: ['terra', 'astra', 'luna'],
  astra: ['sol', 'terra', 'luna'],
} as const;
export type Family = keyof typeof FAMILIES;

/** Lightest first. */
export const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max', 'ultra', 'persistent'];
export const NEVER_RECOMMENDED = ['ultra', 'persistent'];

export type ModelChoice = `${Family} ${string}`;

// biome-ignore format: a table
export const POLICY: Record<Kind, Record<Depth, Record<PinningBudget, ModelChoice>>> = {
  explorer: {
    mechanical: { economy: 'luna low',    balanced: 'luna medium',  quality: 'luna high' },
    normal:     { economy: 'luna medium', balanced: 'luna high',    quality: 'sol medium' },
    hard:       { economy: 'luna high',   balanced: 'sol medium',   quality: 'sol high' },
    visual:     { economy: 'luna medium', balanced: 'terra medium', quality: 'terra high' },
  },
  worker: {
    mechanical: { economy: 'luna medium', balanced: 'luna high',    quality: 'sol medium' },
    normal:     { economy: 'luna high',   balanced: 'sol medium',   quality: 'sol high' },
    hard:       { economy: 'luna xhigh',  balanced: 'sol high',     quality: 'astra medium' },
    visual:     { economy: 'luna high',   balanced: 'terra medium', quality: 'terra high' },
  },
  reviewer: {
    mechanical: { economy: 'luna high',   balanced: 'luna xhigh',   quality: 'sol high' },
    normal:     { economy: 'luna xhigh',  balanced: 'sol high',     quality: 'astra medium' },
    hard:       { economy: 'luna max',    balanced: 'astra medium', quality: 'astra high' },
    visual:     { economy: 'luna xhigh',  balanced: 'terra high',   quality: 'terra xhigh' },
  },
};

export const PARENT_POLICY: Record<PinningBudget, ModelChoice> = {
  economy: 'luna high',
  balanced: 'sol medium',
  quality: 'astra low',
};

/** For subagents that are spawned without a role. */
export const DEFAULT_POLICY: Record<PinningBudget, ModelChoice> = {
  economy: 'luna medium',
  balanced: 'luna high',
  quality: 'sol medium',
};

/** Why each kind gets its model, short enough for a table's column. */
export const REASONS: Record<Kind, string> = {
  explorer: 'reading is the lightest work',
  worker: 'edits need a capable model',
  reviewer: 'review needs the most thought',
};

/** Where OpenAI's names from before the families belong. The first match counts. */
export const RETIRED: [name: RegExp, family: Family][] = [
  [/^(?:gpt-\d|o\d|codex-).*\b(?:mini|nano|spark)\b/, 'luna'],
  [/^(?:gpt-\d|o\d).*-pro\b/, 'astra'],
  [/^(?:gpt-\d[\d.]*o?|o\d)(?:-(?:codex|max|turbo|chat|latest|preview|\d+))*$/, 'sol'],
];
