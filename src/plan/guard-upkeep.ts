// Brings an installed guard up to date, and takes it out.

import { dirname, join } from 'node:path';
import { hooksRejection } from '../codex/hook-check.ts';
import { GUARD_FILE, guardHookEntry, guardHookEntryV1, isCommandV2, type SingleHookEntry } from '../codex/hooks.ts';
import { isFile, listIfPossible, readIfPossible } from '../disk/files.ts';
import { removeJson, replaceJson } from '../edit/json.ts';
import { hasStamp } from '../edit/stamp.ts';
import { editToml, type TomlEdit } from '../edit/toml.ts';
import { outlineToml } from '../edit/toml-outline.ts';
import { attempt, FileProblem } from '../errors.ts';
import { GUARD_SCRIPT_NAME, type GuardHook, guardFileOf, HOOK_LIST } from '../footprint/guard.ts';
import { scriptState } from '../footprint/guard-status.ts';
import { unenforcedRules } from '../footprint/protect.ts';
import { quoted } from '../text/encode.ts';
import { showPath } from '../text/paths.ts';
import { appendEntry, guardHooks, tomlPairs, tomlValue, writeScript } from './guard.ts';
import { mayRemove, mayReplace, type Planning } from './plan.ts';

const HOOKS_MOVE = 'Your hooks below the guard move up a place, so Codex will ask you to approve them again.';
const APPROVE_AGAIN =
  "The guard's hook has changed, so Codex will ask you and each teammate for approval again. " +
  'Until then the guard is off: type /hooks in Codex.';

const isInJson = ({ file }: GuardHook): boolean => file.endsWith('.json');
const describe = ({ file }: GuardHook): string => `The guard's hook in ${showPath(file)}`;

function removeHook({ draft, notices }: Planning, hook: GuardHook): void {
  const { file, group, index, entry } = hook;
  const text = draft.read(file) ?? '';
  const path = [...HOOK_LIST, group, ...(entry.hooks.length > 1 ? ['hooks', index] : [])];
  const rest = isInJson(hook) ? removeJson(text, file, path) : editToml(text, [{ action: 'remove', path }], file);
  draft.writeOrRemove(file, rest, '{}\n');
  if (hook.hasHooksBelow) notices.add(HOOKS_MOVE);
}

/** Keeps the spelling that the entry has: a table of its own for the handler, or an inline one. */
function replaceInConfig(text: string, { file, group, handler: old }: GuardHook, entry: SingleHookEntry): string {
  const at = [...HOOK_LIST, group];
  const [handler] = entry.hooks;
  const set = (path: (string | number)[], value: string): TomlEdit => ({
    action: 'set',
    path: [...at, ...path],
    value,
  });
  const gone = Object.keys(old).filter((key) => !(key in handler));
  const edits: TomlEdit[] = outlineToml(text).at([...at, 'hooks', 0])
    ? [
        ...Object.entries(handler).map(([key, value]) => set(['hooks', 0, key], tomlValue(value))),
        ...gone.map((key): TomlEdit => ({ action: 'remove', path: [...at, 'hooks', 0, key] })),
      ]
    : [set(['hooks'], `[{ ${tomlPairs(handler).join(', ')} }]`)];
  return editToml(text, [set(['matcher'], quoted(entry.matcher)), ...edits], file);
}

function replaceHook(planning: Planning, hook: GuardHook, entry: SingleHookEntry): void {
  const { file, group } = hook;
  // A matcher that it shares with hooks of the user's is theirs too.
  if (hook.entry.hooks.length > 1) {
    removeHook(planning, hook);
    appendEntry(planning, entry);
    return;
  }
  const text = planning.draft.read(file) ?? '';
  const whole = { ...hook.entry, ...entry };
  const edited = isInJson(hook)
    ? replaceJson(text, file, [...HOOK_LIST, group], whole)
    : replaceInConfig(text, hook, entry);
  planning.draft.write(file, edited);
}

/** Today's entry, with each value that the user changed in that of an earlier version. */
function withUsersChanges(now: SingleHookEntry, was: SingleHookEntry, { entry, handler }: GuardHook): SingleHookEntry {
  const written = new Map(Object.entries(was.hooks[0]));
  const changed = Object.entries(handler).filter(([key, value]) => written.get(key) !== value && !isCommandV2(value));
  return {
    matcher: entry.matcher === was.matcher ? now.matcher : (entry.matcher ?? '*'),
    hooks: [{ ...now.hooks[0], ...Object.fromEntries(changed) }],
  };
}

function updateHook(planning: Planning, hook: GuardHook): void {
  const { setup, consents, notices, unfinished } = planning;
  const now = guardHookEntry(setup.place.scope);
  // A changed timeout is no reason to ask at every update.
  if (hook.command === 'current' && !(hook.isEdited && consents.isLikeForce)) return;
  const isEarlier = hook.command === 'v1' || hook.command === 'v2';
  if (!isEarlier && !mayReplace(planning, describe(hook))) return;

  const was = hook.command === 'v1' ? guardHookEntryV1(setup.place.scope) : now;
  const entry = isEarlier ? withUsersChanges(now, was, hook) : now;
  const problem = attempt(() => replaceHook(planning, hook, entry));
  if (problem instanceof FileProblem) unfinished.add(`The guard's hook is left as it is. ${problem.message}`);
  else notices.add(APPROVE_AGAIN);

  if (hook.command !== 'v1') return;
  for (const { file, reason, remedy } of unenforcedRules(setup)) notices.add(`${showPath(file)}: ${reason} ${remedy}`);
}

/** Brings an installed guard up to date, and restores a script that its hook has lost. Installs none. */
export function updateGuard(planning: Planning): void {
  const [hook] = guardHooks(planning);
  if (!hook && !hasStamp(readIfPossible(planning.draft, guardFileOf(planning.setup.place)) ?? '')) return;
  if (writeScript(planning) && hook) updateHook(planning, hook);
}

/** Gives a hook back the script that it has lost. No approval is voided, and no word of the user's goes. */
export function restoreGuardScript(planning: Planning): void {
  const state = scriptState(planning.draft, guardFileOf(planning.setup.place));
  if ((state === 'missing' || state === 'cut') && guardHooks(planning).length > 0) writeScript(planning);
}

/** A file that still names the target's script, or may: one that cannot be read counts. */
function fileNamingScript({ setup, draft }: Planning): string | undefined {
  const script = guardFileOf(setup.place);
  const names = (file: string, name: string) =>
    isFile(draft, file) && (readIfPossible(draft, file) ?? name).includes(name);
  for (const { folder, file: config } of setup.layers) {
    // A layer with a guard of its own means that one by the bare name.
    const name =
      isFile(draft, join(folder, GUARD_FILE)) && folder !== setup.place.codexFolder ? script : GUARD_SCRIPT_NAME;
    const found = [join(folder, 'hooks.json'), config].find((file) => names(file, name));
    if (found) return found;
  }
  return listIfPossible(draft, dirname(script))
    .map((name) => join(dirname(script), name))
    .find((file) => file !== script && readIfPossible(draft, file)?.includes(GUARD_SCRIPT_NAME));
}

/** Takes out the guard's hook, and then its script unless something still points at it. */
export function removeGuard(planning: Planning): void {
  const { setup, draft, notices } = planning;
  // From the end, and each found afresh, since a removal changes the list that holds the others.
  for (let at = guardHooks(planning).length - 1; at >= 0; at--) {
    const hook = guardHooks(planning)[at];
    if (!hook || !mayRemove(planning, describe(hook), hook.isEdited)) continue;
    const problem = attempt(() => removeHook(planning, hook));
    if (problem instanceof FileProblem) planning.unfinished.add(`The guard's hook is kept. ${problem.message}`);
  }

  const file = guardFileOf(setup.place);
  const state = scriptState(draft, file);
  if (state === 'missing' || (state === 'edited' && !hasStamp(readIfPossible(draft, file) ?? ''))) return;
  const user = fileNamingScript(planning);
  if (user === undefined) {
    if (mayRemove(planning, showPath(file), state === 'edited')) draft.remove(file);
    return;
  }
  const rejection = user.endsWith('.json') ? hooksRejection(draft, user)?.message : undefined;
  notices.add(`${showPath(file)} is kept, since ${showPath(user)} still names it.${rejection ? ` ${rejection}` : ''}`);
}
