import { basename, dirname, relative, resolve } from 'node:path';
import { INSTRUCTIONS_KEY } from '../../codex/keys.ts';
import { type Fault, missingKey, parseRoleFile } from '../../codex/role-file.ts';
import { checkRoleKeys } from '../../codex/schema.ts';
import type { Setup } from '../../codex/setup.ts';
import { isFile } from '../../disk/files.ts';
import { type KeyPath, stringAt, type TomlTable } from '../../disk/toml.ts';
import { applySplices, lineStart } from '../../edit/lines.ts';
import { editToml, type TomlEdit } from '../../edit/toml.ts';
import { outlineToml } from '../../edit/toml-outline.ts';
import { attempt, FileProblem } from '../../errors.ts';
import { quoted } from '../../text/encode.ts';
import { isInside, withSlashes } from '../../text/paths.ts';
import { firstSentence, instructionPlaces, wrappedRoles } from '../role-intent.ts';
import { moveTables } from './headers.ts';
import { moveMisplaced } from './misplaced.ts';
import { repairSyntax } from './syntax.ts';
import { outermost, respell } from './values.ts';

const REQUIRED = ['name', 'description', INSTRUCTIONS_KEY];
const NAMES_A_TEXT_FILE = /(?:instructions?|prompt)_?(?:file|path)$/i;
const MOST_STEPS = 12;

export interface RoleToRepair {
  /** Where a file of instructions that the role names may be looked for. */
  setup?: Setup;
  file: string;
  isDeclared: boolean;
  /** Neither its table nor a role below it gives it a description. */
  needsDescription?: boolean;
  keepsUnknownKeys: boolean;
}

interface State extends RoleToRepair {
  text: string;
  settings: TomlTable;
  faults: Fault[];
}

/** Gives the text after one change, or nothing where it has none to make. */
type Step = (state: State) => string | undefined;

const lacks = ({ faults }: State, name: string): boolean =>
  faults.some(({ rule, key }) => rule === 'missing-key' && key?.[0] === name);

const setText = (text: string, key: string, value: string, file: string): string =>
  editToml(text, [{ action: 'set', path: [key], value: quoted(value) }], file);

/** Comments out the header of a table that holds the whole role, so that its keys are at the top. */
const unwrap: Step = (state) => {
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
    inner.map(({ path }) => [path, path.slice(-1)]),
  );
  const unwrapped = applySplices(lifted, [{ start, end: start, text: '# ' }]);
  const [, key] = header.path;
  const isNamed = parseRoleFile(unwrapped, false).name !== undefined;
  return typeof key === 'string' && !isNamed ? setText(unwrapped, 'name', key, file) : unwrapped;
};

/** Codex reads no instructions from a file that a role names, but the subagent can. */
const pointAtTextFile: Step = (state) => {
  const { text, settings, file, setup } = state;
  const key = Object.keys(settings).find((own) => NAMES_A_TEXT_FILE.test(own));
  const path = key && lacks(state, INSTRUCTIONS_KEY) ? stringAt(settings, key) : undefined;
  if (!key || !path?.endsWith('.md') || setup?.place.scope !== 'project') return undefined;
  const { root, target } = setup.place;
  const found = [dirname(file), dirname(dirname(file)), target]
    .map((folder) => resolve(folder, path))
    .find((own) => isInside(root, own) && isFile(setup.files, own));
  if (!found) return undefined;
  const pointer = `Your instructions are in ${withSlashes(relative(root, found))}. Read that file first, and follow it.`;
  return setText(editToml(text, [{ action: 'comment', path: [key] }], file), INSTRUCTIONS_KEY, pointer, file);
};

const nameAfterFile: Step = (state) =>
  lacks(state, 'name') ? setText(state.text, 'name', basename(state.file, '.toml'), state.file) : undefined;

const describe: Step = (state) => {
  const { text, settings, file } = state;
  if (!lacks(state, 'description')) return undefined;
  const sentence = firstSentence(stringAt(settings, INSTRUCTIONS_KEY) ?? '');
  return sentence ? setText(text, 'description', sentence, file) : undefined;
};

/** Respells each value that Codex refuses, or keeps it as a comment. */
const setAside: Step = ({ text, settings, faults, file }) => {
  const outline = outlineToml(text);
  const spelledOut = (path: KeyPath): KeyPath =>
    path.length === 1 || outline.under(path).length > 0 ? path : spelledOut(path.slice(0, -1));
  const edits = faults.flatMap(({ rule, key }): TomlEdit[] => {
    const respelled = key && rule === 'invalid-value' && respell(settings, key, checkRoleKeys);
    if (respelled) return [respelled];
    return key && !REQUIRED.includes(String(key[0])) ? [{ action: 'comment', path: spelledOut(key) }] : [];
  });
  return editToml(text, outermost(edits), file);
};

const STEPS: Step[] = [
  unwrap,
  ({ text, settings, file }) => moveMisplaced(text, settings, file),
  pointAtTextFile,
  nameAfterFile,
  describe,
  setAside,
];

function takeStep(state: State): string | undefined {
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
  let text = repairSyntax(original);
  for (let steps = 0; text !== undefined && steps < MOST_STEPS; steps++) {
    const { settings, faults: all, description } = parseRoleFile(text, role.isDeclared);
    const faults = all.filter(({ rule }) => !(role.keepsUnknownKeys && rule === 'unknown-key'));
    if (role.needsDescription && description === undefined) faults.push(missingKey('description'));
    if (faults.length === 0) return text === original ? undefined : text;
    if (faults[0]?.rule === 'syntax' || !holdsOneRole(settings)) return undefined;
    text = takeStep({ ...role, text, settings, faults });
  }
  return undefined;
}
