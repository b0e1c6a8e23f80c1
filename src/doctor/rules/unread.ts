// Content in places where Codex never looks: near misses of its own names, and other tools' habits.

import { basename, dirname, extname, join, relative } from 'node:path';
import { instructionFiles, OVERRIDE } from '../../codex/instructions.ts';
import { foldersDown, type Scope } from '../../codex/place.ts';
import { parseRoleFile } from '../../codex/role-file.ts';
import type { Setup } from '../../codex/setup.ts';
import { readSkills } from '../../codex/skills.ts';
import { type Files, isFile, isFolder, listIfPossible, readIfPossible } from '../../disk/files.ts';
import { textLinkAt } from '../../disk/text-links.ts';
import { inMainCheckout } from '../../footprint/guard-status.ts';
import { command } from '../../text/command.ts';
import { shellWord } from '../../text/encode.ts';
import { headerEntry } from '../../text/front-matter.ts';
import { ancestors, showPath, withSlashes } from '../../text/paths.ts';
import type { Finding, Rules } from '../finding.ts';
import { instructionPlaces } from '../role-intent.ts';

/** A folder with the `.codex` and the `.agents` that belong to it. */
interface Base {
  scope: Scope;
  folder: string;
  codex: string;
}

type Content = 'instructions' | 'roles' | 'config' | 'hooks' | 'skills' | 'prompts' | 'rules';

/** Where to look, from the base; the names that are near misses there, in any letter case; and what they are for. */
// biome-ignore format: a table
const NEAR_MISSES: [folder: string, names: RegExp, content: Content][] = [
  ['.', /^(?:agent\.md|agents(?:\.local\.md|\.md\.txt|\.txt|\.markdown)|codex\.md)$/i, 'instructions'],
  ['.codex', /^(?:agents?|agents\.override|codex|instructions)\.md$/i, 'instructions'],
  ['.agents', /^agents\.md$/i, 'instructions'],
  ['.agent', /^agents\.md$/i, 'instructions'],
  ['.codex', /^(?:(?:sub[-_]?)?agents?|roles?|custom[-_]agents|personas)$|\.toml$/i, 'roles'],
  ['.codex/.codex', /^agents$/, 'roles'],
  ['.agents', /^(?:(?:sub[-_]?)?agents?|roles?)$|\.toml$/i, 'roles'],
  ['.agent', /^agents$/, 'roles'],
  ['.config/codex', /^agents$/, 'roles'],
  ['.', /^\.?codex\.toml$/i, 'config'],
  ['.codex', /^(?:(?:config|settings|mcp)(?:\.local)?\.(?:jsonc?|ya?ml|toml))$/i, 'config'],
  ['.codex', /^(?:config\.toml\.txt|codex\.toml)$/i, 'config'],
  ['.config/codex', /^config\.toml$/, 'config'],
  ['.codex', /^hooks?(?:\.local)?\.(?:jsonc?|ya?ml|toml)$/i, 'hooks'],
  ['.codex/hooks', /^hooks\.json$/, 'hooks'],
  ['.codex', /^skills?$/i, 'skills'],
  ['.agents', /^skills?$/i, 'skills'],
  ['.agent', /^skills?$/i, 'skills'],
  ['.codex', /^(?:prompts|commands)$/, 'prompts'],
  ['.codex', /^rules$/, 'rules'],
];

/** Where others keep roles for their own tools. That is worth a word only where Codex has none. */
const OTHER_TOOLS = ['.claude/agents', '.cursor/agents', '.github/agents', '.gemini/agents', 'codex/agents', 'agents'];
const MOST_FILES = 500;

const isDescribed = (markdown: string): boolean => headerEntry(markdown, 'description') !== undefined;

const placesOf = ({ scope, folder, codex }: Base) => ({
  instructions: join(scope === 'project' ? folder : codex, 'AGENTS.md'),
  roles: join(codex, 'agents'),
  config: join(codex, 'config.toml'),
  hooks: join(codex, 'hooks.json'),
  skills: join(folder, '.agents', 'skills'),
});

const unread = (file: string, message: string, remedy: string, isLikelyMeant = true): Finding => ({
  rule: 'never-read',
  severity: isLikelyMeant ? 'warning' : 'info',
  file,
  message,
  remedy,
});

const importFrom = (path: string): string =>
  command(`add --from ${shellWord(withSlashes(relative('.', path)) || '.')}`);

/** What Codex does read, against which the rest is held. */
class Reading {
  private readonly texts: string[];
  private readonly realPaths: Set<string>;
  private readonly roleNames: Set<string>;

  constructor(
    readonly setup: Setup,
    bases: Base[],
  ) {
    const { files, layers, definitions, place } = setup;
    const homes = [OVERRIDE, 'AGENTS.md'].map((name) => join(place.codexHome, name));
    const projects = bases.flatMap(({ scope, folder }) => (scope === 'project' ? instructionFiles(setup, folder) : []));
    const read = [
      ...[...homes, ...projects],
      ...layers.flatMap(({ file, folder }) => [file, join(folder, 'hooks.json')]),
      ...definitions.flatMap(({ file }) => file ?? []),
      ...readSkills(files, place).map(({ file }) => file),
    ];
    this.realPaths = new Set(read.map((file) => this.identity(file)));
    this.texts = read.flatMap((file) => readIfPossible(files, file) || []);
    this.roleNames = new Set(definitions.flatMap(({ name, file }) => [name ?? '', basename(file ?? '', '.toml')]));
  }

  /** Where letter case does not count, a name in any case is the file that Codex reads. */
  private identity(file: string): string {
    const { real, type } = this.setup.files.locate(file);
    if (type === 'missing') return '';
    return process.platform === 'linux' ? real : real.toLowerCase();
  }

  /** Whether Codex reads this file, a copy of it, or something that sends the reader to it. */
  reaches(file: string, isMentionEnough = true): boolean {
    if (this.realPaths.has(this.identity(file))) return true;
    const own = readIfPossible(this.setup.files, file)?.trim() ?? '';
    const mention = /^agents\.md$/i.test(basename(file))
      ? `${basename(dirname(file))}/${basename(file)}`
      : basename(file);
    return this.texts.some((text) => text.includes(own) || (isMentionEnough && text.includes(mention)));
  }

  hasRole = (name: string | undefined): boolean => this.roleNames.has(name ?? '?');
}

function filesBelow(files: Files, path: string, depth = 2): string[] {
  if (!isFolder(files, path)) return isFile(files, path) ? [path] : [];
  const names = depth === 0 ? [] : listIfPossible(files, path).slice(0, MOST_FILES);
  return names.flatMap((name) => filesBelow(files, join(path, name), depth - 1));
}

/** A role that Codex does not have under any name, in its own format or as Markdown. */
function lostRoleFormat(reading: Reading, file: string): 'toml' | 'markdown' | undefined {
  const { files } = reading.setup;
  if (!/\.(?:toml|md)$/i.test(file) || reading.hasRole(basename(file).replace(/(?:\.agent)?\.\w+$/, '')))
    return undefined;
  const text = readIfPossible(files, file) ?? '';
  if (extname(file) === '.md') return isDescribed(text) && !reading.reaches(file) ? 'markdown' : undefined;
  const role = parseRoleFile(text, false);
  const isRole = instructionPlaces(role.settings).length > 0;
  // A profile's file may hold instructions too.
  return isRole && !/(?:^|\.)config\./.test(basename(file)) && !reading.hasRole(role.name) ? 'toml' : undefined;
}

function* lostRoles(reading: Reading, path: string, home: string): Iterable<Finding> {
  const lost = filesBelow(reading.setup.files, path).map((file) => [file, lostRoleFormat(reading, file)] as const);
  const message = 'Codex does not look for roles here.';
  for (const [file] of lost.filter(([, format]) => format === 'toml'))
    yield unread(file, message, `Move it to ${showPath(home)}.`);
  if (lost.some(([, format]) => format === 'markdown'))
    yield unread(path, `${message} It reads no Markdown agents either.`, `${importFrom(path)} makes roles of them.`);
}

function* nearMisses(reading: Reading, base: Base, path: string, content: Content): Iterable<Finding> {
  const { setup } = reading;
  const places = placesOf(base);
  const isProject = base.scope === 'project';
  if (content === 'roles') {
    if (path !== places.roles) yield* lostRoles(reading, path, places.roles);
  } else if (content === 'skills') {
    yield* lostSkills(reading, path, places.skills);
  } else if (content === 'prompts' || content === 'rules') {
    if (!filesBelow(setup.files, path, 1).some((file) => /\.mdc?$/.test(file) && !reading.reaches(file))) return;
    const [message, remedy] =
      content === 'prompts'
        ? [
            'Codex has no custom prompts or commands.',
            `Make each a skill: NAME/SKILL.md in ${showPath(places.skills)}.`,
          ]
        : [
            'Codex reads only .rules files here, and no Markdown.',
            `Move the text to ${showPath(places.instructions)}.`,
          ];
    yield unread(path, message, remedy, isProject);
  } else if (isFile(setup.files, path) && !reading.reaches(path, content === 'instructions')) {
    const place = showPath(places[content]);
    const how = extname(path) === extname(place) ? '' : ", in that file's format";
    const remedy = `Move what it holds to ${place}${how}.`;
    // Older releases of Codex have left such files in many homes, and other tools read some of these names.
    const isShared = !isProject || /^\.agents?$/.test(basename(dirname(path)));
    yield unread(path, 'Codex does not read this file.', remedy, !isShared || !isFile(setup.files, places[content]));
  }
}

/** Skills in a folder that Codex does not search, or under a file name that it does not look for. */
function* lostSkills(reading: Reading, folder: string, home: string): Iterable<Finding> {
  const { setup } = reading;
  const isSearched = /^\.(?:agents|codex)$/.test(basename(dirname(folder))) && basename(folder) === 'skills';
  for (const file of filesBelow(setup.files, folder)) {
    const isFlat = dirname(file) === folder && file.endsWith('.md');
    const isMeant = isFlat
      ? isDescribed(readIfPossible(setup.files, file) ?? '')
      : /^skills?\.md$/i.test(basename(file));
    const hasSibling =
      basename(file) !== 'SKILL.md' && !isFlat && listIfPossible(setup.files, dirname(file)).includes('SKILL.md');
    if (!isMeant || hasSibling || basename(dirname(file)).startsWith('.') || reading.reaches(file, false)) continue;
    const remedy = `Make it NAME/SKILL.md, with those capitals, in ${showPath(isSearched ? folder : home)}.`;
    yield unread(file, 'Codex does not find a skill here.', remedy, basename(dirname(folder)) !== '.agent');
  }
}

/** Files in the agents folder that Codex passes over for their names. */
function* strayRoles(reading: Reading): Iterable<Finding> {
  const { files, strays, roles } = reading.setup;
  const stray = { rule: 'role-extension', severity: 'warning', line: 1 } as const;
  const message = 'Codex reads only files that end in a lower-case .toml as roles, and passes over this one.';
  for (const file of strays.slice(0, MOST_FILES)) {
    const [name = '', ...endings] = basename(file).split('.');
    const ending = endings.join('.').toLowerCase();
    if (/^(?:readme|agents|claude|skill|license)$/i.test(name)) continue;
    const text = /^(?:(?:agent\.)?md|ya?ml|json|toml(?:\.txt)?|tml|)$/.test(ending)
      ? readIfPossible(files, file)
      : undefined;
    if (text === undefined || (reading.hasRole(name) && ending !== 'toml')) continue;
    const isAlone = roles.length === 0 && basename(dirname(file)) === 'agents';
    if (/^\w*instructions\s*=/m.test(text) && !ending.endsWith('md')) {
      yield { ...stray, file, message, remedy: 'Rename it to end in .toml.' };
    } else if (isDescribed(text) && !reading.reaches(file)) {
      yield { ...stray, file, message, remedy: `${importFrom(dirname(file))} makes a role of it.` };
    } else if (isAlone && ending !== '' && !reading.reaches(file)) {
      const remedy = 'Write it as a .toml file with a `name`, a `description` and `developer_instructions`.';
      yield { ...stray, file, message, remedy };
    }
  }
}

/** Links that lead nowhere, which Codex passes over without a word. */
function* deadLinks({ files }: Setup, base: Base): Iterable<Finding> {
  const places = placesOf(base);
  const folders = [places.roles, places.skills, join(base.codex, 'skills')];
  const inside = folders.flatMap((folder) => listIfPossible(files, folder).map((name) => join(folder, name)));
  for (const file of new Set([base.codex, ...Object.values(places), ...folders, ...inside])) {
    const { type, link } = files.locate(file);
    if (link === undefined || type !== 'missing') continue;
    const [message, remedy] = ['This link leads nowhere, so Codex passes over it.', 'Mend or remove the link.'];
    // What a package brings is missing until the packages are installed.
    const severity = /node_modules|site-packages/.test(link) ? 'info' : 'warning';
    yield { rule: 'link-broken', severity, file, message, detail: `to ${link}`, remedy };
  }
}

/** The packages of a monorepo lie one or two folders down. */
function foldersBelow(files: Files, top: string): string[] {
  const inside = (folder: string) =>
    listIfPossible(files, folder)
      .filter((name) => !/\.|^node_modules$/.test(name))
      .map((name) => join(folder, name));
  const first = inside(top).slice(0, MOST_FILES);
  return [...first, ...first.filter((own) => /[\\/](?:apps|packages|services|crates|libs)$/.test(own)).flatMap(inside)];
}

/** Roles that are there for another tool, or outside the folders that Codex reads from here. */
function* rolesElsewhere(reading: Reading): Iterable<Finding> {
  const { files, place } = reading.setup;
  const home = join(place.codexFolder, 'agents');
  for (const folder of OTHER_TOOLS) yield* lostRoles(reading, join(place.target, folder), home);
  const inMain = inMainCheckout(reading.setup, home);
  if (inMain !== home && filesBelow(files, inMain).some((file) => file.endsWith('.toml'))) {
    const message = "This is a worktree, and Codex does not read the main checkout's roles here.";
    yield unread(inMain, message, `Commit them and merge that here, or copy them with ${importFrom(inMain)}.`);
    return;
  }
  for (const folder of foldersBelow(files, place.here).filter((own) =>
    isFolder(files, join(own, '.codex', 'agents')),
  )) {
    const message = 'Codex reads these roles only when it is started in their folder, or below it.';
    yield unread(
      join(folder, '.codex', 'agents'),
      message,
      `Start it there, or move them to ${showPath(home)}.`,
      false,
    );
  }
  const isAbove = (folder: string) => folder !== place.home && join(folder, '.codex') !== place.codexHome;
  const above = ancestors(place.root)
    .slice(1)
    .filter(isAbove)
    .map((folder) => join(folder, '.codex', 'agents'));
  for (const folder of above.filter((own) => isFolder(files, own))) {
    const message = `Codex looks no higher than ${place.root}, the top of this project.`;
    yield unread(folder, message, `${importFrom(folder)} copies them here.`);
  }
}

export const unreadRules: Rules = function* (setup) {
  const { files, place } = setup;
  const folders = place.scope === 'project' ? foldersDown(place.root, place.here) : [];
  const personal: Base = { scope: 'personal', folder: place.home, codex: place.codexHome };
  const bases = [
    personal,
    ...folders
      .filter((folder) => folder !== place.home && folder !== place.codexHome)
      .map((folder): Base => ({ scope: 'project', folder, codex: join(folder, '.codex') })),
  ];
  const reading = new Reading(setup, bases);
  for (const base of bases) {
    for (const [within, names, content] of NEAR_MISSES) {
      const [top, ...rest] = within.split('/');
      const folder = top === '.codex' ? join(base.codex, ...rest) : join(base.folder, within);
      for (const name of listIfPossible(files, folder).filter((own) => names.test(own)))
        yield* nearMisses(reading, base, join(folder, name), content);
    }
    yield* deadLinks(setup, base);
    if (isFile(files, base.codex) && textLinkAt(files, base.codex) === undefined)
      yield unread(base.codex, 'This is a file, where Codex looks for a folder of roles.', 'Rename or remove it.');
  }
  if (!folders.includes(place.home))
    yield* nearMisses(reading, personal, join(place.home, 'AGENTS.md'), 'instructions');
  yield* strayRoles(reading);
  const hasOwnRoles = setup.definitions.some(({ layer }) => layer.scope === place.scope);
  if (place.scope !== 'project') return;
  if (!hasOwnRoles) yield* rolesElsewhere(reading);
  const claude = join(place.target, '.claude', 'skills');
  const hasOwnSkills = readSkills(files, place).some(({ scope }) => scope === 'project');
  if (
    !hasOwnSkills &&
    filesBelow(files, claude).some((file) => basename(file) === 'SKILL.md' && !reading.reaches(file, false))
  )
    yield unread(claude, 'Codex does not look for skills here.', 'Link or copy the folder to .agents/skills.', false);
};
