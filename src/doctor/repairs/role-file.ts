import { basename } from 'node:path';
import { INSTRUCTIONS_KEY } from '../../codex/keys.ts';
import { type Fault, missingKey, parseRoleFile } from '../../codex/role-file.ts';
import { checkRoleKeys } from '../../codex/schema.ts';
import { type KeyPath, stringAt, type TomlTable } from '../../disk/toml.ts';
import { applySplices, lineStart } from '../../edit/lines.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { outlineToml } from '../../edit/toml-outline.ts';
import { attempt, FileProblem } from '../../errors.ts';
import { SWITCH_KEYS, TEXT_KEYS } from '../../roles/settings.ts';
import { quoted } from '../../text/encode.ts';
import { firstSentence, instructionPlaces, wrappedRoles } from '../role-intent.ts';
import { moveTables } from './headers.ts';
import { moveMisplaced } from './misplaced.ts';
import { repairSyntax } from './syntax.ts';
import { outermost, respell } from './values.ts';

const MOST_STEPS = 12;

export interface RoleToRepair {
  file: string;
  isDeclared: boolean;
  /** Neither its table nor a role below it gives it a description. */
  needsDescription?: boolean;
  /** It may know keys and words that our data does not, so those stay. */
  isCodexNewer: boolean;
}

interface RoleUnderRepair extends RoleToRepair {
  text: string;
  settings: TomlTable;
  faults: Fault[];
  /** Whether the text rests on a guess at its syntax, which may be what made a key look wrong. */
  isGuess: boolean;
}

/** Gives the text after one change, or nothing where it has none to make. */
type RoleMend = (state: RoleUnderRepair) => string | undefined;

const lacks = ({ faults }: RoleUnderRepair, name: string): boolean =>
  faults.some(({ rule, key }) => rule === 'missing-key' && key?.[0] === name);

const setText = (text: string, key: string, value: string, file: string): string =>
  editToml(text, [{ action: 'set', path: [key], value: quoted(value) }], file);

/** Comments out the header of a table that holds the whole role, so that its keys are at the top. */
const unwrap: RoleMend = (state) => {
  const { text, settings, file } = state;
  const [wrapper] = lacks(state, INSTRUCTIONS_KEY) ? wrappedRoles(settings) : [];
  const outline = outlineToml(text);
  const header = wrapper && outline.at(wrapper);
  if (header?.type !== 'header' || header !== outline.headers[0]) return undefined;
  if (header.members.some(({ path }) => String(path[header.path.length]) in settings)) return undefined;
  const start = Math.max(lineStart(text, header.range[0]), text.startsWith('\uFEFF') ? 1 : 0);
  const inner = outline.under(header.path).filter(({ path }) => path.length === header.path.length + 1);
  const lifted = moveTables(
    text,
    inner.map(({ path }) => ({ from: path, to: path.slice(-1) })),
  );
  const unwrapped = applySplices(lifted, [{ start, end: start, text: '# ' }]);
  const [, key] = header.path;
  const isNamed = parseRoleFile(unwrapped, false).name !== undefined;
  return typeof key === 'string' && !isNamed ? setText(unwrapped, 'name', key, file) : unwrapped;
};

const nameAfterFile: RoleMend = (state) =>
  lacks(state, 'name') ? setText(state.text, 'name', basename(state.file, '.toml'), state.file) : undefined;

const describe: RoleMend = (state) => {
  const { text, settings, file } = state;
  if (!lacks(state, 'description')) return undefined;
  const sentence = firstSentence(stringAt(settings, INSTRUCTIONS_KEY) ?? '');
  return sentence ? setText(text, 'description', sentence, file) : undefined;
};

/** Respells each value that Codex refuses, or keeps it as a comment. */
const setAside: RoleMend = ({ text, settings, faults, file, isGuess }) => {
  const outline = outlineToml(text);
  const spelledOut = (path: KeyPath): KeyPath =>
    path.length === 1 || outline.under(path).length > 0 ? path : spelledOut(path.slice(0, -1));

  const edits = faults.flatMap(({ rule, key = [] }): TomlEdit[] => {
    const respelled = rule === 'invalid-value' && respell(settings, key, checkRoleKeys);
    if (respelled) return [respelled];

    // Without a switch that its author meant to be off, the role would load with more than it should have.
    const isSwitch = SWITCH_KEYS.includes(key.join('.')) || (key[0] === 'skills' && key.at(-1) === 'enabled');
    const mustStay = isGuess || isSwitch || key.length === 0 || TEXT_KEYS.includes(String(key[0]));
    return mustStay ? [] : [{ action: 'comment', path: spelledOut(key) }];
  });
  return editToml(text, outermost(edits), file);
};

const STEPS: RoleMend[] = [
  unwrap,
  ({ text, settings, file }) => moveMisplaced(text, settings, file),
  nameAfterFile,
  describe,
  setAside,
];

function takeStep(state: RoleUnderRepair): string | undefined {
  for (const step of STEPS) {
    const next = attempt(() => step(state));
    if (next instanceof FileProblem) return undefined;
    if (next !== undefined && next !== state.text) return next;
  }
  return undefined;
}

/** Whether the instructions are one role's. Those of several must not be joined into one text. */
const holdsOneRole = (settings: TomlTable): boolean =>
  wrappedRoles(settings).length < 2 &&
  instructionPlaces(settings).filter((path) => path.at(-1) === INSTRUCTIONS_KEY && path.length > 1).length < 2;

/** The file as Codex would load it, or nothing where that takes a guess. */
export function repairRoleFile(original: string, role: RoleToRepair): string | undefined {
  const { text: readable, isGuess = false } = repairSyntax(original) ?? {};
  let text = readable;
  for (let steps = 0; text !== undefined && steps < MOST_STEPS; steps++) {
    const { settings, faults: all, description } = parseRoleFile(text, role.isDeclared);
    const faults = all.filter(({ variesByRelease }) => !(role.isCodexNewer && variesByRelease));
    if (role.needsDescription && description === undefined) faults.push(missingKey('description'));
    if (faults.length === 0) return text === original ? undefined : text;
    if (!holdsOneRole(settings)) return undefined;
    text = takeStep({ ...role, text, settings, faults, isGuess });
  }
  return undefined;
}
