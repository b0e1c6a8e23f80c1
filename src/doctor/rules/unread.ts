// Content in places where Codex never looks: near misses of its own names, and other tools' habits.

import { basename, dirname, extname, join, relative } from 'node:path';
import { nearFoldersWith } from '../../codex/instructions.ts';
import { parseRoleFile } from '../../codex/role-file.ts';
import type { Setup } from '../../codex/setup.ts';
import { readSkills } from '../../codex/skills.ts';
import { type Files, identityOf, isFile, isFolder, listIfPossible, readIfPossible } from '../../disk/files.ts';
import { textLinkAt } from '../../disk/text-links.ts';
import { inMainCheckout } from '../../footprint/guard-status.ts';
import { instructionsRead, projectFolders } from '../../footprint/their-words.ts';
import { command } from '../../text/command.ts';
import { shellWord } from '../../text/encode.ts';
import { headerEntry } from '../../text/front-matter.ts';
import { ancestors, showPath, withSlashes } from '../../text/paths.ts';
import type { Finding, Rules } from '../finding.ts';
import { instructionPlaces } from '../role-intent.ts';

/** Where Codex reads each sort of content, for one folder of the project or for the home. */
const placesOf = (folder: string, codex: string, instructionsIn: string) => ({
  instructions: join(instructionsIn, 'AGENTS.md'),
  roles: join(codex, 'agents'),
  config: join(codex, 'config.toml'),
  hooks: join(codex, 'hooks.json'),
  skills: join(folder, '.agents', 'skills'),
});
type Places = ReturnType<typeof placesOf>;

/** Where to look; the names that are near misses there; and what they are for. */
// biome-ignore format: a table
const NEAR_MISSES: [folder: string, names: RegExp, content: keyof Places][] = [
  ['.', /^(?:agent\.md|agents(?:\.local\.md|\.md\.txt|\.txt)|codex\.md)$/i, 'instructions'],
  ['.codex', /^(?:agents?|agents\.override|codex|instructions)\.md$/i, 'instructions'],
  ['.codex', /^(?:rules|prompts|commands)$/, 'instructions'],
  ['.agents', /^agents\.md$/i, 'instructions'],
  ['.codex', /^(?:(?:sub[-_]?)?agents?|roles?)$|\.toml$/i, 'roles'],
  ['.agents', /^(?:(?:sub[-_]?)?agents?|roles?)$|\.toml$/i, 'roles'],
  ['.config/codex', /^agents$/, 'roles'],
  ['.', /^\.?codex\.toml$/i, 'config'],
  ['.codex', /^(?:config|settings|mcp)(?:\.local)?\.(?:jsonc?|ya?ml|toml|toml\.txt)$/i, 'config'],
  ['.config/codex', /^config\.toml$/, 'config'],
  ['.codex', /^hooks?(?:\.local)?\.(?:jsonc?|ya?ml|toml)$/i, 'hooks'],
  ['.codex/hooks', /^hooks\.json$/, 'hooks'],
  ['.codex', /^skills?$/i, 'skills'],
  ['.agents', /^skills?$/i, 'skills'],
];

/** Where other tools keep their roles. That is worth a word only where Codex has none. */
const OTHER_TOOLS = ['.claude/agents', '.cursor/agents', '.github/agents', '.gemini/agents', 'codex/agents', 'agents'];
const ROLE_ENDING = /^(?:(?:agent\.)?md|ya?ml|json|toml(?:\.txt)?|tml|)$/;
const MOST_FILES = 500;

const unread = (file: string, message: string, remedy: string, severity: Finding['severity'] = 'warning'): Finding => ({
  rule: 'never-read',
  severity,
  file,
  message,
  remedy,
});

const importFrom = (path: string): string =>
  command(`add --from ${shellWord(withSlashes(relative('.', path)) || '.')}`);

const isDescribed = (markdown = ''): boolean => headerEntry(markdown, 'description') !== undefined;

function filesBelow(files: Files, path: string, depth = 2): string[] {
  if (!isFolder(files, path)) return isFile(files, path) ? [path] : [];
  const names = depth === 0 ? [] : listIfPossible(files, path).slice(0, MOST_FILES);
  return names.flatMap((name) => filesBelow(files, join(path, name), depth - 1));
}

/** A set-up, with what Codex does read of it. */
interface Reading extends Setup {
  /** Whether Codex reads this file, or a copy of it. */
  reads(file: string): boolean;
  /** The same, or it reads something that sends the model to this file. */
  reaches(file: string): boolean;
  hasRole(name: string | undefined): boolean;
}

function readingOf(setup: Setup): Reading {
  const { files, layers, definitions, place } = setup;
  const read = [
    ...instructionsRead(setup),
    ...layers.flatMap(({ file, folder }) => [file, join(folder, 'hooks.json')]),
    ...[...definitions, ...readSkills(files, place)].flatMap(({ file }) => file ?? []),
  ];
  const identities = new Set(read.map((file) => identityOf(files, file)));
  const texts = read.flatMap((file) => readIfPossible(files, file) ?? []);
  const names = new Set(definitions.flatMap(({ name, file }) => [name ?? '', basename(file ?? '', '.toml')]));

  const holds = (words = '') => texts.some((text) => text.includes(words));
  const reads = (file: string) => identities.has(identityOf(files, file)) || holds(readIfPossible(files, file)?.trim());
  // A bare "AGENTS.md" means the one that Codex reads.
  const mentionOf = (file: string) => /[^/]*\/agents\.md$|[^/]*$/i.exec(withSlashes(file))?.[0];
  return {
    ...setup,
    reads,
    reaches: (file) => reads(file) || holds(mentionOf(file)),
    hasRole: (name) => name !== undefined && names.has(name),
  };
}

/** The format of a role that Codex does not have under any name. */
function lostRoleIn(
  { files, hasRole, reads, reaches }: Reading,
  file: string,
): 'toml' | 'markdown' | 'other' | undefined {
  const [stem = '', ...endings] = basename(file).split('.');
  const ending = endings.join('.').toLowerCase();
  if (!ROLE_ENDING.test(ending) || stem === 'config' || (hasRole(stem) && ending !== 'toml')) return undefined;

  const text = readIfPossible(files, file) ?? '';
  if (ending.endsWith('md')) return isDescribed(text) && !reaches(file) ? 'markdown' : undefined;
  if (/ya?ml|json/.test(ending)) return /^\W*\w*(?:instructions|prompt)"?:/m.test(text) ? 'other' : undefined;

  const { name = stem, settings } = parseRoleFile(text, false);
  return instructionPlaces(settings).length > 0 && !hasRole(name) && !reads(file) ? 'toml' : undefined;
}

function* lostRoles(reading: Reading, path: string, home: string): Iterable<Finding> {
  const message = 'Codex does not look for roles here.';
  const below = filesBelow(reading.files, path);
  for (const file of below.filter((own) => lostRoleIn(reading, own) === 'toml'))
    yield unread(file, message, `Move it to ${showPath(home)}.`);
  if (below.some((file) => lostRoleIn(reading, file) === 'markdown'))
    yield unread(path, `${message} It reads no Markdown agents either.`, `${importFrom(path)} makes roles of them.`);
}

/** Files in the agents folder that Codex passes over for their names. */
function* strayRoles(reading: Reading): Iterable<Finding> {
  const message = 'Codex reads only files that end in a lower-case .toml as roles, and passes over this one.';
  for (const file of reading.strays.slice(0, MOST_FILES)) {
    const format = lostRoleIn(reading, file);
    if (!format) continue;

    const remedies = {
      toml: 'Rename it to end in .toml.',
      markdown: `${importFrom(dirname(file))} makes a role of it.`,
      other: 'Write it as a .toml file with a `name`, a `description` and `developer_instructions`.',
    };
    yield { rule: 'role-extension', severity: 'warning', file, line: 1, message, remedy: remedies[format] };
  }
}

/** Skills in a folder that Codex does not search, or under a file name that it does not look for. */
function* lostSkills({ files, reads }: Reading, folder: string, home: string): Iterable<Finding> {
  const isSkill = (file: string) =>
    dirname(file) === folder ? isDescribed(readIfPossible(files, file)) : /^skills?\.md$/i.test(basename(file));
  // The other files in the folder of a skill are that skill's.
  const isFound = (file: string) => {
    const main = join(dirname(file), 'SKILL.md');
    return reads(isFile(files, main) ? main : file);
  };

  const remedy = `Make it NAME/SKILL.md, with those capitals, in ${showPath(home)}.`;
  for (const file of filesBelow(files, folder)) {
    const isHidden = basename(dirname(file)).startsWith('.');
    if (isSkill(file) && !isHidden && !isFound(file)) yield unread(file, 'Codex does not find a skill here.', remedy);
  }
}

function* nearMiss(reading: Reading, path: string, content: keyof Places, places: Places): Iterable<Finding> {
  const { files, place, reads, reaches } = reading;
  const home = places[content];
  if (content === 'skills') return yield* lostSkills(reading, path, home);
  if (content === 'roles') return yield* path === home ? [] : lostRoles(reading, path, home);

  // Older releases of Codex have left such files in many homes, and other tools read `.agents`.
  const isPersonal = dirname(places.config) === place.codexHome;
  const mayBeOthers = isPersonal || basename(dirname(path)) === '.agents';
  const severity = mayBeOthers && (isFile(files, home) || isFolder(files, path)) ? 'info' : 'warning';

  if (isFile(files, path) && !(content === 'instructions' ? reaches : reads)(path)) {
    const how = extname(path) === extname(home) ? '' : ", in that file's format";
    yield unread(path, 'Codex does not read this file.', `Move what it holds to ${showPath(home)}${how}.`, severity);
  } else if (filesBelow(files, path, 1).some((file) => /\.mdc?$/.test(file) && !reaches(file))) {
    const remedy = `Move rules to ${showPath(home)}. Make each prompt a skill in ${showPath(places.skills)}.`;
    yield unread(path, 'Codex reads no Markdown in this folder.', remedy, severity);
  }
}

/** Links that lead nowhere, which Codex passes over without a word. */
function* deadLinks(files: Files, codex: string, places: Places): Iterable<Finding> {
  const folders = [places.roles, places.skills, join(codex, 'skills')];
  const inside = folders.flatMap((folder) => listIfPossible(files, folder).map((name) => join(folder, name)));
  for (const file of new Set([codex, ...Object.values(places), ...folders, ...inside])) {
    const { type, link } = files.locate(file);
    if (link === undefined || type !== 'missing') continue;

    // What a package brings is missing until the packages are installed.
    const severity = /node_modules|site-packages/.test(link) ? 'info' : 'warning';
    const message = 'This link leads nowhere, so Codex passes over it.';
    yield { rule: 'link-broken', severity, file, message, detail: `to ${link}`, remedy: 'Mend or remove the link.' };
  }
}

function* unreadIn(reading: Reading, folder: string, codex: string, instructionsIn = folder): Iterable<Finding> {
  const { files } = reading;
  const places = placesOf(folder, codex, instructionsIn);
  for (const [within, names, content] of NEAR_MISSES) {
    const [top, ...rest] = within.split('/');
    const parent = top === '.codex' ? join(codex, ...rest) : join(folder, within);
    for (const name of listIfPossible(files, parent).filter((own) => names.test(own)))
      yield* nearMiss(reading, join(parent, name), content, places);
  }
  if (folder !== instructionsIn) yield* nearMiss(reading, join(folder, 'AGENTS.md'), 'instructions', places);

  yield* deadLinks(files, codex, places);
  if (isFile(files, codex) && textLinkAt(files, codex) === undefined)
    yield unread(codex, 'This is a file, where Codex looks for a folder of roles.', 'Rename or remove it.');
}

/** Roles that are there for another tool, or outside the folders that Codex reads from here. */
function* rolesElsewhere(reading: Reading): Iterable<Finding> {
  const { files, place } = reading;
  const home = join(place.codexFolder, 'agents');
  for (const folder of OTHER_TOOLS) yield* lostRoles(reading, join(place.target, folder), home);

  const inMain = inMainCheckout(reading, home);
  if (inMain !== home && filesBelow(files, inMain).some((file) => file.endsWith('.toml'))) {
    const message = "This is a worktree, and Codex does not read the main checkout's roles here.";
    return yield unread(inMain, message, `Commit them and merge that here, or copy them with ${importFrom(inMain)}.`);
  }

  const read = new Set([join(place.home, '.codex'), place.codexHome, ...reading.layers.map(({ folder }) => folder)]);
  const rolesOf = (folders: string[]) =>
    folders
      .map((folder) => join(folder, '.codex', 'agents'))
      .filter((folder) => !read.has(dirname(folder)) && isFolder(files, folder));
  for (const folder of rolesOf(nearFoldersWith(reading, ['.codex']))) {
    const message = 'Codex reads these roles only when it is started in their folder, or below it.';
    yield unread(folder, message, `Start it there, or move them to ${showPath(home)}.`, 'info');
  }
  for (const folder of rolesOf(ancestors(place.root))) {
    const message = `Codex looks no higher than ${place.root}, the top of this project.`;
    yield unread(folder, message, `${importFrom(folder)} copies them here.`);
  }
}

export const unreadRules: Rules = function* (setup) {
  const { files, place, definitions } = setup;
  const reading = readingOf(setup);
  yield* unreadIn(reading, place.home, place.codexHome, place.codexHome);
  for (const folder of projectFolders(setup).filter((own) => own !== place.home && own !== place.codexHome))
    yield* unreadIn(reading, folder, join(folder, '.codex'));
  yield* strayRoles(reading);
  if (place.scope !== 'project') return;

  if (!definitions.some(({ layer }) => layer.scope === 'project')) yield* rolesElsewhere(reading);

  const claude = join(place.target, '.claude', 'skills');
  const hasOwnSkills = readSkills(files, place).some(({ scope }) => scope === 'project');
  if (!hasOwnSkills && filesBelow(files, claude).some((file) => basename(file) === 'SKILL.md'))
    yield unread(claude, 'Codex does not look for skills here.', 'Link or copy the folder to .agents/skills.', 'info');
};
