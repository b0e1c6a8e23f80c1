import { UsageError } from '../errors.ts';
import { BUDGETS } from '../recommend/policy.ts';
import type { RoleRequest } from '../roles/answers.ts';
import { SETTING_ROWS, SETTINGS, type Setting, settingsFrom, valuesOf } from '../roles/settings.ts';
import { listed } from '../text/words.ts';
import { choose, type FlagsOf, type Option } from './call.ts';

// A role's settings on the command line.

const NONE = 'none';

/** Such a list may also be given as one value, with commas. */
const isWordList = ({ isList, choices }: Setting): boolean => Boolean(isList && choices);

export function optionFor(row: Setting): Option {
  const { value, help, choices, isList, isProse, takesNone } = row;
  if (!isList) return { value, help, choices, prose: isProse };
  const words = choices
    ? `: ${listed([...choices, ...(takesNone ? [NONE] : [])], 'or')}`
    : takesNone
      ? `. Or ${NONE}`
      : '';
  return { value, help: help + words, repeats: true };
}

export const ROLE_OPTIONS: Record<never, Option> = {
  ...Object.fromEntries(SETTING_ROWS.map(([, row]) => [row.flag, optionFor(row)])),
  clear: { value: 'OPTION', repeats: true, help: 'Give one of these options no value, as in --clear verbosity' },
};

/** The values of one setting as they were typed, checked and split. */
export function typedValues(row: Setting, typed: string[], flag = `--${row.flag}`): string[] {
  const { choices, takesNone } = row;
  const values = isWordList(row) ? typed.flatMap((list) => list.split(/[\s,+]+/).filter(Boolean)) : typed;
  const meant = values.filter((value) => !(takesNone && value === NONE));
  return choices ? meant.map((value) => choose(flag, value, choices)) : meant;
}

/** `flags` holds text or lists of text under the flags of `ROLE_OPTIONS`. `label` names one of them in a message. */
export function requestFrom(flags: object, label = (flag: string) => `--${flag}`): RoleRequest {
  const given = new Map(Object.entries(flags).map(([flag, value]) => [flag, [value].flat() as string[]]));
  const clearable = SETTING_ROWS.filter(([, row]) => row !== SETTINGS.kind);
  const clearedFlags = (given.get('clear') ?? [])
    .flatMap((list) => list.split(','))
    .map((flag) =>
      choose(
        label('clear'),
        flag.replace(/^--/, ''),
        clearable.map(([, row]) => row.flag),
      ),
    );
  const cleared = clearable.flatMap(([name, { flag }]) => (clearedFlags.includes(flag) ? name : []));
  const settings = settingsFrom((row) => {
    const typed = given.get(row.flag);
    return typed && typedValues(row, row.isList ? typed : typed.slice(-1), label(row.flag));
  });
  return { ...settings, ...(cleared.length > 0 && { cleared }) };
}

/** The inverse of `requestFrom`. */
export function flagsFrom(request: RoleRequest): Record<string, string[]> {
  const flags = SETTING_ROWS.flatMap(([name, row]) => {
    const values = valuesOf(request, name);
    if (values === undefined || (values.length === 0 && !row.takesNone)) return [];
    return [[row.flag, values.length === 0 ? [NONE] : isWordList(row) ? [values.join('+')] : values]];
  });
  const clear = request.cleared?.map((name) => SETTINGS[name].flag) ?? [];
  return { ...Object.fromEntries(flags), ...(clear.length > 0 && { clear }) };
}

/** Whether the guard is to hold a role to reading. Nothing where neither flag is given. */
export function guardChoice(flags: { guard?: boolean; 'no-guard'?: boolean }): boolean | undefined {
  if (flags.guard && flags['no-guard']) throw new UsageError('Give --guard or --no-guard, not both.');
  return flags.guard ?? (flags['no-guard'] ? false : undefined);
}

export const BUDGET_OPTION = { value: 'B', choices: BUDGETS, help: 'Which models to pin' } as const;
export const DRAFT_OPTION = { help: 'Let your Codex read the repo and draft the text. Spends tokens' } as const;

/** What comes with a repo's first role, unless it is declined. */
export const PART_OPTIONS = {
  'no-skill': { help: 'Leave out the skill' },
  'no-agents-md': { help: 'Leave out the AGENTS.md block' },
  'no-pointer': { help: 'Do not send the readers of a new AGENTS.md to CLAUDE.md' },
} as const;

export const SOURCE_OPTIONS = {
  from: { value: 'SOURCE', help: 'Take roles from a file, a folder, another repo, a git URL or "personal"' },
  pick: {
    value: 'NAME',
    repeats: true,
    prose: true,
    help: 'A role to take from it, or name=N,path=P to change it too. Default: all',
  },
} as const;

export function sourceFrom({ from, pick = [] }: FlagsOf<typeof SOURCE_OPTIONS>, named: string[] = []) {
  if (from === undefined && pick.length > 0)
    throw new UsageError('--pick needs a source to pick from: give --from too.');
  return from === undefined ? {} : { from, picks: [...named, ...pick] };
}
