export const KINDS = ['explorer', 'worker', 'reviewer'] as const;
export type Kind = (typeof KINDS)[number];

export const FOCUSES = [
  'security',
  'tests',
  'performance',
  'diagnosis',
  'logs',
  'docs',
  'refactoring',
  'data',
  'ui',
  'infrastructure',
] as const;
export type Focus = (typeof FOCUSES)[number];

/** How much thought the work takes. `visual` is ordinary work on screenshots or images. */
export const DEPTHS = ['mechanical', 'normal', 'hard', 'visual'] as const;
export type Depth = (typeof DEPTHS)[number];
