import { nicknameProblem } from '../../codex/role-file.ts';
import type { RoleRequest } from '../../roles/answers.ts';
import { SETTING_ROWS, type Setting, type SettingName, settingsFrom, valuesOf } from '../../roles/settings.ts';
import { pick, splitList, tick, type } from './prompts.ts';

const UNSET = ' unset';
/** These have questions of their own on the card. */
const ON_CARD: SettingName[] = ['kind', 'purpose', 'focuses', 'model', 'effort'];

/** Nothing where the setting is to have no value. */
async function askSetting(name: SettingName, { prompt, choices, isList }: Setting, current: string[] = []) {
  const options = choices?.map((value) => ({ value }));
  if (options && isList) return tick(prompt, options, current);
  if (options) {
    const chosen = await pick(prompt, [{ value: UNSET, label: "the main agent's" }, ...options], current[0]);
    return chosen === UNSET ? undefined : [chosen];
  }
  const problem = (text: string) => (name === 'nicknames' ? nicknameProblem(splitList(text)) : undefined);
  const typed = await type(isList ? `${prompt}, with commas` : prompt, {
    fallback: current.join(', ') || undefined,
    problem,
  });
  return typed === undefined ? undefined : isList ? splitList(typed) : [typed];
}

export async function askSettings(request: RoleRequest): Promise<RoleRequest> {
  const rows = SETTING_ROWS.filter(([name]) => !ON_CARD.includes(name));
  const chosen = await tick(
    'Which settings?',
    rows.map(([value, { label }]) => ({ value, label })),
  );
  const answers = new Map<SettingName, string[] | undefined>();
  for (const [name, row] of rows) {
    if (chosen.includes(name)) answers.set(name, await askSetting(name, row, valuesOf(request, name)));
  }
  const kept = request.cleared?.filter((name) => !answers.has(name)) ?? [];
  const cleared = [...kept, ...[...answers.keys()].filter((name) => answers.get(name) === undefined)];
  return { ...request, ...settingsFrom((_row, name) => answers.get(name)), cleared };
}
