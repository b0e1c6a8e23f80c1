// How the repo's formatter lays out JSON, so that the JSON which we write passes its check.
import { dig, type Tree, upFrom } from './tree.ts';

export interface Formatting {
  formatter: 'biome' | 'prettier' | undefined;
  /** One level of indentation in JSON (a tab, or spaces), by the formatter's settings or .editorconfig. */
  indent: string | undefined;
}

interface FormatterSettings {
  useTabs?: boolean;
  size?: number;
}

const DEFAULT_SIZE = 2;
const MAX_SIZE = 16;
const PRETTIER_FILE = /^(\.prettierrc(\.\w+)?|prettier\.config\.\w+)$/;
/** The sections that take in every JSON file: `*`, `*.json`, `*.{js,json}`, `{*.json,*.yml}`. */
const FOR_JSON = /^(\*\*\/)?\*+(\.\*)?\]|^[^\]/]*\*\.(json\b|\{[^}\]]*\bjson\b)/;

function numberOf(value: unknown): number | undefined {
  const number = Number(value);
  return Number.isInteger(number) && number > 0 && number <= MAX_SIZE ? number : undefined;
}

const settingsOf = (style: unknown, size: unknown): FormatterSettings => ({
  useTabs: style === undefined ? undefined : /^(tab|true)$/.test(String(style)),
  size: numberOf(size),
});

function editorConfig(tree: Tree, target: string): FormatterSettings {
  const values = new Map<string, string>();
  for (const folder of upFrom(target)) {
    const text = tree.text(tree.find(folder, '.editorconfig')).toLowerCase();
    const sections = text
      .split(/^[ \t]*\[/m)
      .slice(1)
      .filter((section) => FOR_JSON.test(section));
    // A later section beats an earlier one, and a nearer file a farther one.
    for (const [, key = '', value = ''] of [...sections.join('\n').matchAll(/^[ \t]*(\w+) *= *(\w+)/gm)].reverse()) {
      if (!values.has(key)) values.set(key, value);
    }
    if (/^root *= *true/m.test(text)) break;
  }
  const style = values.get('indent_style');
  const size = values.get('indent_size') ?? values.get('tab_width');
  return settingsOf(style === 'unset' ? undefined : style, size);
}

/** Its config may be JSON, YAML, TOML or a program, and all of them write a plain setting alike. */
function prettierSettings(text: string): FormatterSettings {
  const general = text.replace(/^\s*(\/\/|#).*|overrides["']?\s*[:=]\s*\[[\s\S]*\]|overrides[\s\S]*/gm, '');
  const setting = (key: string) => new RegExp(`\\b${key}["']?\\s*[:=]\\s*(\\w+)`).exec(general)?.[1];
  return settingsOf(setting('useTabs'), setting('tabWidth'));
}

function formatterIn(tree: Tree, folder: string): [Formatting['formatter'], FormatterSettings] | undefined {
  const biomeFile = tree.find(folder, 'biome.json', 'biome.jsonc');
  const biome = tree.json(biomeFile);
  const setting = (key: string) => dig(biome, 'json', 'formatter', key) ?? dig(biome, 'formatter', key);
  if (biomeFile && setting('enabled') !== false) {
    return ['biome', settingsOf(setting('indentStyle'), setting('indentWidth'))];
  }
  const manifest = tree.json(tree.find(folder, 'package.json'));
  const file = tree.list(folder).files.find((name) => PRETTIER_FILE.test(name));
  if (manifest.prettier) return ['prettier', prettierSettings(JSON.stringify(manifest.prettier))];
  if (file) return ['prettier', prettierSettings(tree.text(tree.find(folder, file)))];
  return undefined;
}

export function findFormatting(tree: Tree, target: string): Formatting {
  const configured = upFrom(target).map((folder) => formatterIn(tree, folder));
  const [formatter, own = {}] = configured.find(Boolean) ?? [];
  const shared = editorConfig(tree, target);
  const useTabs = own.useTabs ?? shared.useTabs ?? (formatter && formatter === 'biome');
  const size = own.size ?? shared.size;
  const isUnsaid = useTabs === undefined && size === undefined;
  return {
    formatter,
    indent: isUnsaid ? undefined : useTabs ? '\t' : ' '.repeat(size ?? DEFAULT_SIZE),
  };
}
