import { type Fault, parseRoleFile } from '../../codex/role-file.ts';
import type { KeyPath, TomlTable } from '../../disk/toml.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { outlineToml } from '../../edit/toml-outline.ts';
import { attempt, FileProblem } from '../../errors.ts';
import { quoted } from '../../text/encode.ts';
import { moveMisplaced } from './misplaced.ts';
import { outermost, respell } from './values.ts';

const REQUIRED = ['name', 'description', 'developer_instructions'];
const MOST_ROUNDS = 6;

/** A backslash that starts no escape was meant as itself. Beside a `\n` or `\t` on its line, nobody can tell. */
function keepBackslashes(text: string, line: number): string {
  const lines = text.split('\n');
  const own = lines[line - 1];
  if (own === undefined || /\\[btnfre]/.test(own.replaceAll('\\\\', ''))) return text;
  lines[line - 1] = own.replace(/\\(?:[\\"]|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\s*$)|(\\)/g, (whole, lone) =>
    lone ? '\\\\' : whole,
  );
  return lines.join('\n');
}

function setAside(text: string, settings: TomlTable, faults: Fault[], file: string): string {
  const outline = outlineToml(text);
  const spelledOut = (path: KeyPath): KeyPath =>
    path.length === 1 || outline.under(path).length > 0 ? path : spelledOut(path.slice(0, -1));
  const edits = faults.flatMap(({ key, allowed }): TomlEdit[] =>
    key && !REQUIRED.includes(String(key[0]))
      ? [respell(settings, key, allowed) ?? { action: 'comment', path: spelledOut(key) }]
      : [],
  );
  return editToml(text, outermost(edits), file);
}

export interface RepairContext {
  file: string;
  isDeclared: boolean;
  /** The name to give it if it has none. */
  name: string;
  keepsUnknownKeys: boolean;
}

/** The file as Codex would load it, or nothing where that takes a guess. */
export function repairRoleFile(
  original: string,
  { file, isDeclared, name, keepsUnknownKeys }: RepairContext,
): string | undefined {
  const step = (text: string, settings: TomlTable, faults: Fault[]): string => {
    const rescued = moveMisplaced(text, settings, file);
    if (rescued !== text) return rescued;
    const lacksName = faults.some(({ rule, key }) => rule === 'missing-key' && key?.[0] === 'name');
    if (lacksName) return editToml(text, [{ action: 'set', path: ['name'], value: quoted(name) }], file);
    return setAside(text, settings, faults, file);
  };
  let text = original;
  for (let round = 0, escapes = 0; round < MOST_ROUNDS && escapes < 200; ) {
    const role = parseRoleFile(text, isDeclared);
    const faults = role.faults.filter(({ rule }) => !(keepsUnknownKeys && rule === 'unknown-key'));
    const [first] = faults;
    if (!first) return text === original ? undefined : text;
    const isSyntax = first.rule === 'syntax';
    const next = isSyntax
      ? keepBackslashes(text, /escape/.test(first.reason) ? (first.line ?? 0) : 0)
      : attempt(() => step(text, role.settings, faults));
    if (next === text || next instanceof FileProblem) return undefined;
    text = next;
    if (isSyntax) escapes++;
    else round++;
  }
  return undefined;
}
