import type { Plugin } from 'rolldown';
import { templates } from './templates.ts';

/** What the source needs in order to load, in the bundle and under test alike. */
export const sourcePlugins = (): Plugin[] => [templates()];
