import guardScript from 'virtual:guard-script';
import { GUARD_FILE, guardHookEntry } from '../../src/codex/hooks.ts';
import { NOTE_PREFIX } from '../../src/guard/notes.ts';
import { roleFile } from '../support/sandbox.ts';

export const GUARDED = `${NOTE_PREFIX}guard: read-only\n`;

export const guardedRole = (name, ...allowed) =>
  GUARDED + allowed.map((command) => `${NOTE_PREFIX}allow: ${command}\n`).join('') + roleFile(name);

/** The files of a guard installed in a layer, for `sandbox`. */
export const guardFiles = (layer = '.codex') => ({
  [`${layer}/${GUARD_FILE}`]: guardScript,
  [`${layer}/hooks.json`]: JSON.stringify({
    hooks: { PreToolUse: [guardHookEntry(layer.startsWith('~') ? 'personal' : 'project')] },
  }),
});
