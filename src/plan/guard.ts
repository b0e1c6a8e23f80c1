import guardScript from 'virtual:guard-script';
import { guardHookEntry } from '../codex/hooks.ts';
import { appendJson, removeJson } from '../edit/json.ts';
import { withEnding } from '../edit/lines.ts';
import { BLANK_STAMP, isUnedited, stamped } from '../edit/stamp.ts';
import { showPath } from '../text/paths.ts';
import { findGuardEntry, guardFileOf, hooksFileOf } from './guard-state.ts';
import type { Planning } from './plan.ts';

const HOOK_LIST = ['hooks', 'PreToolUse'];

/** Writes the script, or brings an unedited one up to date. */
export function writeGuardScript({ setup, draft, consents, notices }: Planning): void {
  const file = guardFileOf(setup.place);
  const script = stamped(`// ${BLANK_STAMP}\n${guardScript}`);
  const present = draft.read(file);
  if (present !== undefined && withEnding(present, '\n') === script) return;
  const edited = `${showPath(file)} has been edited by hand`;
  if (present === undefined || isUnedited(present) || consents.allows(`${edited}. Replace it?`))
    draft.write(file, script);
  else notices.add(`${edited}, so it is kept. Replace it with \`update --force\`.`);
}

export function installGuard(planning: Planning): void {
  const { setup, draft } = planning;
  writeGuardScript(planning);
  if (findGuardEntry(draft, setup.place)) return;
  const file = hooksFileOf(setup.place);
  const entry = guardHookEntry(setup.place.scope);
  const text = draft.read(file);
  const fresh = `${JSON.stringify({ hooks: { PreToolUse: [entry] } }, null, 2)}\n`;
  // Last in the list: Codex keeps the user's approvals by position.
  draft.write(file, text?.trim() ? appendJson(text, file, HOOK_LIST, entry) : fresh);
}

export function removeGuardEntry({ setup, draft }: Planning): void {
  const found = findGuardEntry(draft, setup.place);
  if (!found) return;
  const file = hooksFileOf(setup.place);
  const path = [...HOOK_LIST, found.group, ...(found.entry.hooks.length > 1 ? ['hooks', found.handler] : [])];
  const rest = removeJson(draft.read(file) ?? '', file, path);
  if (rest !== undefined) draft.write(file, rest);
  else if (draft.locate(file).link === undefined) draft.remove(file);
  else draft.write(file, '{}\n');
}
