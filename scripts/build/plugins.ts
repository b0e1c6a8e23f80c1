import type { Plugin } from 'rolldown';
import { guard } from './guard.ts';
import { templates } from './templates.ts';

/** What the source needs in order to load, in the bundle and under test alike. */
export const sourcePlugins = (): Plugin[] => [templates(), guard()];
