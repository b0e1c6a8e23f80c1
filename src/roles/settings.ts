import { EFFORT_KEY, INSTRUCTIONS_KEY, MODEL_KEY, NICKNAMES_KEY, SUMMARY_KEY } from '../codex/keys.ts';
import { FOCUSES, KINDS } from '../recommend/kinds.ts';

/** One thing that can be said about a role. Its flag, help, card row, question and place in the file follow. */
export interface Setting {
  flag: string;
  /** Names the flag's value in the help. */
  value: string;
  help: string;
  /** On the card. */
  label: string;
  prompt: string;
  choices?: readonly string[];
  isList?: true;
  /** The word `none` gives an empty list. */
  takesNone?: true;
  /** Free text, which may have line breaks. */
  isProse?: true;
  /** What a new role gets where nothing is said. */
  initial?: string;
  /**
   * Where it is in the role's file. A `key`, the names that are `switchedOff` in a table and `hiddenSkills` take effect
   * in Codex, and hold no secret. A `note` is a comment of ours, for what Codex has no key for.
   */
  home: { key: string } | { note: string } | { switchedOff: string } | { hiddenSkills: true };
}

// biome-ignore format: a table
export const SETTINGS = {
  kind: {
    flag: 'kind', value: 'K', help: 'What it may do', label: 'Kind', prompt: 'Its kind',
    choices: KINDS, home: { note: 'kind' },
  },
  purpose: {
    flag: 'purpose', value: 'TEXT', help: 'What the role is for, in English or Japanese', label: 'Purpose',
    prompt: 'What is this role for?', isProse: true, home: { note: 'purpose' },
  },
  focuses: {
    flag: 'focus', value: 'LIST', help: "Specialists' checklists, with commas", label: 'Focus',
    prompt: 'Checklists to add, such as security or tests', choices: FOCUSES, isList: true, takesNone: true,
    home: { note: 'focus' },
  },
  area: {
    flag: 'area', value: 'PATH', help: 'Where it mainly works. This picks its checks, and limits nothing',
    label: 'Area', prompt: 'The files, folders or globs where it mainly works', isList: true, takesNone: true,
    home: { note: 'area' },
  },
  paths: {
    flag: 'path', value: 'PATH', help: 'A file, folder or glob where it works. A worker may change nothing else',
    label: 'Paths', prompt: 'The files, folders or globs where it works', isList: true, takesNone: true,
    home: { note: 'path' },
  },
  protect: {
    flag: 'protect', value: 'PATH', help: 'A file, folder or glob that it must not change', label: 'Protects',
    prompt: 'The files, folders or globs that it must not change', isList: true, takesNone: true,
    home: { note: 'protect' },
  },
  checks: {
    flag: 'check', value: 'COMMAND', help: 'A check to name in place of those found in the repo', label: 'Checks',
    prompt: 'The commands that check its work', isList: true, takesNone: true, home: { note: 'check' },
  },
  servers: {
    flag: 'mcp', value: 'SERVER', help: 'An MCP server that it may use; it may use no others', label: 'MCP',
    prompt: 'The only MCP servers that it may use', isList: true, takesNone: true, home: { note: 'mcp' },
  },
  allow: {
    flag: 'allow', value: 'COMMAND', help: 'A command that the guard lets it run although it writes', label: 'Allowed',
    prompt: 'Commands that the guard lets it run although they write', isList: true, home: { note: 'allow' },
  },
  language: {
    flag: 'language', value: 'L', help: 'The language of its replies', label: 'Language',
    prompt: 'The language of its replies', home: { note: 'language' },
  },
  model: {
    flag: 'model', value: 'M', help: 'The model to pin', label: 'Model', prompt: 'Its model', home: { key: MODEL_KEY },
  },
  effort: {
    flag: 'effort', value: 'E', help: 'The reasoning effort to pin', label: 'Effort',
    prompt: 'Its effort: how long the model reasons',
    home: { key: EFFORT_KEY },
  },
  summary: {
    flag: 'summary', value: 'S', help: 'Reasoning summaries', label: 'Summary', prompt: 'Its reasoning summaries',
    choices: ['auto', 'concise', 'detailed', 'none'], home: { key: SUMMARY_KEY },
  },
  verbosity: {
    flag: 'verbosity', value: 'V', help: 'Length of its replies', label: 'Verbosity',
    prompt: 'The length of its replies',
    choices: ['low', 'medium', 'high'], home: { key: 'model_verbosity' },
  },
  personality: {
    flag: 'personality', value: 'P', help: 'Its tone', label: 'Personality',
    prompt: 'Its personality, or none for a shorter prompt', choices: ['none', 'friendly', 'pragmatic'],
    initial: 'none', home: { key: 'personality' },
  },
  nicknames: {
    flag: 'nickname', value: 'N', help: 'A display name for its threads', label: 'Nicknames',
    prompt: 'Nicknames for its threads', isList: true, home: { key: NICKNAMES_KEY },
  },
  disable: {
    flag: 'disable', value: 'FEATURE', help: 'Switch off', label: 'Features off', prompt: 'The features to switch off',
    choices: ['shell_tool', 'apps', 'plugins', 'memories', 'request_permissions_tool'], isList: true,
    home: { switchedOff: 'features' },
  },
  disableSkills: {
    flag: 'disable-skill', value: 'S', help: 'Hide a skill from it', label: 'Skills off',
    prompt: 'The skills to hide from it',
    isList: true, home: { hiddenSkills: true },
  },
} as const satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;

type ValueOf<Row> = Row extends { choices: readonly (infer Own)[] } ? Own : string;

/** A value for any of the settings. */
export type Settings = {
  -readonly [Name in SettingName]?: (typeof SETTINGS)[Name] extends { isList: true }
    ? ValueOf<(typeof SETTINGS)[Name]>[]
    : ValueOf<(typeof SETTINGS)[Name]>;
};

export const SETTING_ROWS = Object.entries(SETTINGS) as [SettingName, Setting][];

/** A setting's value as a list, whether or not it is one. Nothing where it is not set. */
export function valuesOf(settings: Settings, name: SettingName): string[] | undefined {
  const value = settings[name];
  return value === undefined ? undefined : [value].flat();
}

/** Builds settings from each row's values. The values of a row with choices must be among them. */
export function settingsFrom(read: (row: Setting, name: SettingName) => string[] | undefined): Settings {
  const entries = SETTING_ROWS.flatMap(([name, row]) => {
    const values = read(row, name);
    return values === undefined ? [] : [[name, row.isList ? [...new Set(values)] : values[0]]];
  });
  return Object.fromEntries(entries);
}

export const hasSameValues = (a: Settings, b: Settings, name: SettingName): boolean =>
  JSON.stringify(valuesOf(a, name)) === JSON.stringify(valuesOf(b, name));

/** The keys that name and describe a role, and give its instructions. */
export const TEXT_KEYS = ['name', 'description', INSTRUCTIONS_KEY];

/** The top-level keys of the settings. With `TEXT_KEYS`, these are the keys of a role whose values may be printed. */
export const SETTING_KEYS = SETTING_ROWS.flatMap(([, { home }]) => ('key' in home ? home.key : []));

/** The dotted keys that take effect in a role when they are `false`, and only then. */
export const SWITCH_KEYS = [
  ...SETTING_ROWS.flatMap(([, { home, choices = [] }]) =>
    'switchedOff' in home ? choices.map((choice) => `${home.switchedOff}.${choice}`) : [],
  ),
  // These would hide the user's own skills too, so no flag offers them.
  'skills.bundled.enabled',
  'skills.include_instructions',
];

/** Every top-level key that does something in a role. Codex loads the others, and ignores them. */
export const EFFECTIVE_KEYS = [
  ...new Set([...TEXT_KEYS, ...SETTING_KEYS, ...SWITCH_KEYS.map((key) => key.replace(/\..*/, ''))]),
];
