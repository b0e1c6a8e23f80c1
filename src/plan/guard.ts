// Installs the guard: its script, and its entry among the user's hooks.

import guardScript from 'virtual:guard-script';
import { guardHookEntry, type SingleHookEntry } from '../codex/hooks.ts';
import { configFileOf } from '../codex/place.ts';
import { readIfPossible } from '../disk/files.ts';
import { isToml, parseToml } from '../disk/toml.ts';
import { appendJson } from '../edit/json.ts';
import { keepingShape } from '../edit/lines.ts';
import {
  findGuardHooks,
  type GuardHook,
  guardFileOf,
  HOOK_LIST,
  hooksFileOf,
  hooksFileWith,
  hooksInConfig,
} from '../footprint/guard.ts';
import { answersHook, scriptState } from '../footprint/guard-status.ts';
import { formattingOf } from '../repo/survey.ts';
import { quoted } from '../text/encode.ts';
import { showPath } from '../text/paths.ts';
import { mayReplace, type Planning } from './plan.ts';

export const guardHooks = ({ draft, setup }: Planning): GuardHook[] => findGuardHooks(draft, setup.place.codexFolder);
/** False where the script that stays is one that today's hook cannot work with. */
export function writeScript(planning: Planning): boolean {
  const { setup, draft } = planning;
  const file = guardFileOf(setup.place);
  const state = scriptState(draft, file);
  if (state === 'current') return true;
  if (state === 'edited' && !mayReplace(planning, showPath(file))) return answersHook(readIfPossible(draft, file));
  draft.write(file, guardScript);
  return true;
}

// A multi-line string would change with a checkout's line endings, and the shell would choke on them.
export const tomlValue = (value: unknown): string => (typeof value === 'string' ? quoted(value) : String(value));
export const tomlPairs = (table: object): string[] =>
  Object.entries(table).map(([key, own]) => `${key} = ${tomlValue(own)}`);

/** False where the list is written inline, and so cannot be added to with a header. */
function appendToConfig({ setup, draft }: Planning, { matcher, hooks: [handler] }: SingleHookEntry): boolean {
  const file = configFileOf(setup.place);
  const list = HOOK_LIST.join('.');
  const tables = ['', `[[${list}]]`, ...tomlPairs({ matcher }), '', `[[${list}.hooks]]`, ...tomlPairs(handler), ''];
  const edited = keepingShape(draft.read(file) ?? '', (lines, ending) => lines + tables.join(ending));
  if (!isToml(edited)) return false;
  draft.write(file, edited);
  return true;
}

/** Last in the list, since Codex keeps the user's approvals by position. */
export function appendEntry(planning: Planning, entry: SingleHookEntry): void {
  const { setup, draft } = planning;
  const file = hooksFileOf(setup.place);
  const text = draft.read(file);
  const config = parseToml(draft.read(configFileOf(setup.place)) ?? '', configFileOf(setup.place));
  // Codex warns at every start where one layer has hooks in both its config and a hooks.json.
  if (text === undefined && Object.keys(hooksInConfig(config)).length > 0 && appendToConfig(planning, entry)) return;
  if (text?.trim()) draft.write(file, appendJson(text, file, HOOK_LIST, entry));
  else draft.write(file, hooksFileWith(entry, formattingOf(setup).indent));
}

export async function installGuard(planning: Planning): Promise<void> {
  if (guardHooks(planning).length > 0) (await import('./guard-upkeep.ts')).updateGuard(planning);
  else if (writeScript(planning)) appendEntry(planning, guardHookEntry(planning.setup.place.scope));
  else planning.unfinished.add('The guard is not installed, since that script would not work with its hook.');
}
