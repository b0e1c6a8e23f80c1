import { basename } from 'node:path';
import { EFFORT_KEY, INSTRUCTIONS_KEY, MODEL_KEY } from '../../codex/keys.ts';
import { type Fault, missingKey, parseRoleFile } from '../../codex/role-file.ts';
import { checkRoleKeys } from '../../codex/schema.ts';
import { type KeyPath, stringAt, type TomlTable, tableAt } from '../../disk/toml.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { outlineToml } from '../../edit/toml-outline.ts';
import { SWITCH_KEYS, TEXT_KEYS } from '../../roles/settings.ts';
import { didYouMean } from '../../text/words.ts';
import { findMoves, firstSentence, tomlText } from '../misplaced.ts';
import { outermost, respell } from '../respell.ts';
import { TEXT_NAME, wrappedRoles } from '../role-intent.ts';
import { repairSyntax } from './syntax.ts';

const MAIN_KEYS = [...TEXT_KEYS, MODEL_KEY, EFFORT_KEY];

export interface RoleToRepair {
  file: string;
  isDeclared: boolean;
  /** Neither its table nor a role below it gives it a description. */
  needsDescription: boolean;
  /** It may know keys and words that our data does not, so those stay. */
  isCodexNewer: boolean;
}

interface RoleUnderRepair {
  file: string;
  text: string;
  settings: TomlTable;
  faults: Fault[];
}

type Mend = (role: RoleUnderRepair) => TomlEdit[];

const setText = (key: string, text: string): TomlEdit => ({ action: 'set', path: [key], value: tomlText(text) });

/** A table goes along with its only key. */
function clearOldPlaces(settings: TomlTable): TomlEdit[] {
  const places = findMoves(settings).flatMap(({ from }) => from);
  return places.map((path) => {
    const table = path.slice(0, -1);
    const isAlone = table.length > 0 && Object.keys(tableAt(settings, ...table)).length === 1;
    return { action: 'remove', path: isAlone ? table : path };
  });
}

const addLabels: Mend = ({ settings, faults, file }) => {
  const labels = {
    name: basename(file, '.toml'),
    description: firstSentence(stringAt(settings, INSTRUCTIONS_KEY) ?? ''),
  };
  const lacks = (label: string) => faults.some(({ rule, key }) => rule === 'missing-key' && key?.[0] === label);
  return Object.entries(labels).flatMap(([label, text]) => (lacks(label) && text ? setText(label, text) : []));
};

/** Whether the role would load as something else without the key at fault. `written` is the file before any repair. */
function mustStay({ rule, key = [] }: Fault, written: TomlTable): boolean {
  const top = String(key[0]);
  const isSwitch = SWITCH_KEYS.includes(key.join('.')) || (top === 'skills' && key.at(-1) === 'enabled');
  if (isSwitch || key.length === 0 || TEXT_KEYS.includes(top)) return true;
  if (key.length > 1) return false;

  const lacking = MAIN_KEYS.filter((own) => !(own in written));
  const isMisspelt = rule === 'unknown-key' && didYouMean(top, lacking) !== '';
  const isListOrTable = typeof written[top] === 'object';
  const holdsMainKey = lacking.some((own) => own in tableAt(written, top));
  return isMisspelt || holdsMainKey || (isListOrTable && (top === MODEL_KEY || TEXT_NAME.test(top)));
}

/** Respells each value that Codex refuses, or keeps it as a comment. */
function setAside({ text, settings, faults }: RoleUnderRepair, written: TomlTable): TomlEdit[] {
  const outline = outlineToml(text);
  const spelledOut = (path: KeyPath): KeyPath =>
    path.length === 1 || outline.under(path).length > 0 ? path : spelledOut(path.slice(0, -1));

  return faults.flatMap((fault): TomlEdit[] => {
    const { rule, key = [] } = fault;
    const respelled = rule === 'invalid-value' && respell(settings, key, checkRoleKeys);
    if (respelled) return [respelled];
    return mustStay(fault, written) ? [] : [{ action: 'comment', path: spelledOut(key) }];
  });
}

/** The file as Codex would load it, or nothing where that takes a guess. */
export function repairRoleFile(original: string, role: RoleToRepair): string | undefined {
  const { file, isDeclared, needsDescription, isCodexNewer } = role;
  function read(text: string): RoleUnderRepair {
    const { settings, faults: all, description } = parseRoleFile(text, isDeclared);
    const faults = all.filter(({ variesByRelease }) => !(isCodexNewer && variesByRelease));
    if (needsDescription && description === undefined) faults.push(missingKey('description'));
    return { file, text, settings, faults };
  }

  const readable = repairSyntax(original);
  if (readable === undefined) return undefined;

  let state = read(readable);
  const written = state.settings;
  if (wrappedRoles(written).length > 0 && !(INSTRUCTIONS_KEY in written)) return undefined;

  const mends: Mend[] = [
    () => clearOldPlaces(written),
    () => findMoves(written).map(({ key, text }) => setText(key, text)),
    addLabels,
    (own) => setAside(own, written),
  ];
  for (const mend of mends) state = read(editToml(state.text, outermost(mend(state)), file));
  return state.faults.length === 0 && state.text !== original ? state.text : undefined;
}
