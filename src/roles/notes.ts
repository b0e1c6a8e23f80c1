import type { Layer } from '../codex/layers.ts';
import type { Definition } from '../codex/roles.ts';
import { NOTE_PREFIX, readNotes } from '../guard/notes.ts';
import { DEPTHS, type Depth, KINDS, type Kind } from '../recommend/kinds.ts';

export const noteLine = (key: string, value: string): string => `${NOTE_PREFIX}${key}: ${value}`;

export interface RoleSummary {
  name: string;
  scope: Layer['scope'];
  file: string;
  kind: Kind | undefined;
  model: string | undefined;
  effort: string | undefined;
  reason?: string;
}

const noteOf = ({ text }: Pick<Definition, 'text'>, key: string) => readNotes(text).find(([own]) => own === key)?.[1];
const among = <Value>(values: readonly Value[], noted: unknown) => values.find((value) => value === noted);
export const kindOf = (role: Pick<Definition, 'text'>): Kind | undefined => among(KINDS, noteOf(role, 'kind'));
export const depthOf = (role: Definition): Depth => among(DEPTHS, noteOf(role, 'depth')) ?? 'normal';
export const isGuarded = (role: Definition): boolean => noteOf(role, 'guard') === 'read-only';
