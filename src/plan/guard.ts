import guardScript from 'virtual:guard-script';
import { guardHookEntry, type HookEntry, isGuardCommand } from '../codex/hooks.ts';
import { configFileOf } from '../codex/place.ts';
import { parseToml } from '../disk/toml.ts';
import { appendJson, removeJson } from '../edit/json.ts';
import { keepingShape, withEnding } from '../edit/lines.ts';
import { isUnedited } from '../edit/stamp.ts';
import { editToml } from '../edit/toml.ts';
import { attempt, FileProblem } from '../errors.ts';
import { findGuardEntry, guardFileOf, hooksFileOf, hooksInConfig } from '../footprint/guard.ts';
import { quoted } from '../text/encode.ts';
import { showPath } from '../text/paths.ts';
import { mayRemove, type Planning } from './plan.ts';

const HOOK_LIST = ['hooks', 'PreToolUse'];

/** Writes the script, or brings an unedited one up to date. */
export function writeGuardScript({ setup, draft, consents, notices }: Planning): void {
  const file = guardFileOf(setup.place);
  const present = draft.read(file);
  if (present !== undefined && withEnding(present, '\n') === guardScript) return;
  const edited = `${showPath(file)} has been edited by hand`;
  if (present === undefined || isUnedited(present) || consents.allows(`${edited}. Replace it?`))
    draft.write(file, guardScript);
  else notices.add(`${edited}, so it is kept. Replace it with \`update --force\`.`);
}

/** Codex warns at every start where one layer has hooks in both its config and a hooks.json. */
function appendToConfig(planning: Planning, { matcher = '', hooks }: HookEntry): boolean {
  const file = configFileOf(planning.setup.place);
  const pairs = (hook: object) => Object.entries(hook).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const handlers = hooks.map((hook) => `{ ${pairs(hook).join(', ')} }`).join(', ');
  const table = `\n[[${HOOK_LIST.join('.')}]]\nmatcher = ${quoted(matcher)}\nhooks = [${handlers}]\n`;
  const edited = keepingShape(planning.draft.read(file) ?? '', (lines, ending) => lines + withEnding(table, ending));
  // A list that is written inline cannot be added to with a header.
  if (attempt(() => parseToml(edited, file)) instanceof FileProblem) return false;
  planning.draft.write(file, edited);
  return true;
}

export function installGuard(planning: Planning): void {
  const { setup, draft } = planning;
  writeGuardScript(planning);
  if (findGuardEntry(setup)) return;
  const file = hooksFileOf(setup.place);
  const entry = guardHookEntry(setup.place.scope);
  const text = draft.read(file);
  if (text === undefined && Object.keys(hooksInConfig(setup)).length > 0 && appendToConfig(planning, entry)) return;
  const fresh = `${JSON.stringify({ hooks: { PreToolUse: [entry] } }, null, 2)}\n`;
  // Last in the list: Codex keeps the user's approvals by position.
  draft.write(file, text?.trim() ? appendJson(text, file, HOOK_LIST, entry) : fresh);
}

/** False where a hook that runs the script stays. */
export function removeGuardEntry(planning: Planning): boolean {
  const { setup, draft, notices } = planning;
  const found = findGuardEntry(setup);
  if (!found) return true;
  const { file } = found;
  const isEdited = !isGuardCommand(found.entry.hooks[found.handler]?.command);
  if (!mayRemove(planning, `The guard's hook in ${showPath(file)}`, isEdited)) return false;
  const text = draft.read(file) ?? '';
  const path = [...HOOK_LIST, found.group, ...(found.entry.hooks.length > 1 ? ['hooks', found.handler] : [])];
  const rest =
    file === hooksFileOf(setup.place)
      ? removeJson(text, file, path)
      : editToml(text, [{ action: 'remove', path }], file);
  draft.writeOrRemove(file, rest, '{}\n');
  if (!found.isLast)
    notices.add('Your hooks below the guard move up a place, so Codex will ask you to approve them again.');
  return true;
}
