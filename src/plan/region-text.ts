import { basename, dirname, join, relative } from 'node:path';
import blockTemplate from '../../templates/agents-block.md.hbs';
import { type Place, sharedSkillsFolder } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import type { Skill } from '../codex/skills.ts';
import { isFile } from '../disk/files.ts';
import { inStyleOf, outlineMarkdown } from '../edit/markdown.ts';
import { findOurSkills, type RegionKind, sharedRoles } from '../footprint/index.ts';
import { unreadAmong, unreadSkills } from '../footprint/unread.ts';
import type { Kind } from '../recommend/kinds.ts';
import { kindOf } from '../roles/notes.ts';
import { codeSpan, readCodeSpans } from '../text/encode.ts';
import { isInside, withSlashes } from '../text/paths.ts';

// The text of the block and the roster, and how to read back the parts that vary.

/** Every agent reads the block on every turn. */
const NAME_BYTES_IN_BLOCK = 1200;
/** The longest line that markdownlint takes by default. */
const LINE_WIDTH = 80;

const STEPS: [kind: Kind | undefined, label: string][] = [
  ['explorer', 'Explore'],
  ['worker', 'Implement'],
  ['reviewer', 'Review'],
  [undefined, 'For the step that their description fits'],
];
const NO_ROLES = 'No custom roles are set up.';
const BUILT_IN = "Codex's built-in ones";
const ALSO_READ_WORDS = 'Also read and follow';
const more = (amount: number | string) => `and ${amount} more that \`spawn_agent\` lists`;
const SKILL_OCCASION = 'To write in parallel';
/** A block that somebody has edited keeps the words of the release that wrote it. */
const OLD_SKILL_OCCASION = 'For a multi-file change';
const skillWords = (name: string, occasion = SKILL_OCCASION) => `${occasion}, follow the ${name} skill`;

const SPAN = '`[^`\\n]+`';
/** Matches our words wherever a formatter has broken their lines. */
const anyWrapping = (source: string) => new RegExp(source.replaceAll(' ', '\\s+'), 'gm');
const LINE_END = '[\\t\\x20]*\\r?\\n';
const LIST_LABEL = `(?:Roles|[-*+] (?:${STEPS.map(([, label]) => label).join('|')}))`;
const NAMES = `(${SPAN}(?:, ${SPAN})*)(?:, ${more('\\d+')})?`;
const ROLE_LIST = anyWrapping(`^(?:${LIST_LABEL}: (?:${NAMES}|${BUILT_IN})\\.?|${NO_ROLES})${LINE_END}`);
const SKILL_WORDS = skillWords(`(${SPAN})`, `(?:${SKILL_OCCASION}|${OLD_SKILL_OCCASION})`);
const SKILL_SENTENCE = anyWrapping(`(?:^\\r?\\n)?^${SKILL_WORDS}(?:: ${SPAN})?\\.${LINE_END}`);
const ALSO_READ = anyWrapping(`^${ALSO_READ_WORDS} (${SPAN})`);

/** Joins phrases with spaces, and breaks lines only between them. */
function filled(phrases: string[], indent = ''): string {
  const lines: string[] = [];
  for (const phrase of phrases) {
    const last = lines.at(-1);
    if (last === undefined) lines.push(phrase);
    else if (last.length + 1 + phrase.length > LINE_WIDTH) lines.push(indent + phrase);
    else lines[lines.length - 1] = `${last} ${phrase}`;
  }
  return lines.join('\n');
}

const withCommas = (items: string[], end = ''): string[] =>
  items.map((item, index) => item + (index < items.length - 1 ? ',' : end));

interface ListedRole {
  name: string;
  kind: Kind | undefined;
}

/** A role whose file cannot be read keeps the place that it has in `oldBody`. */
function rolesToList(setup: Setup, oldBody: string): ListedRole[] {
  const kept = unreadAmong(setup, rolesNamedIn(oldBody));
  const loaded = sharedRoles(setup).map((role) => ({ name: role.name, kind: kindOf(role) }));
  const byName = new Map([...kept, ...loaded].map((role) => [role.name, role]));
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** So does a skill whose file cannot be read. */
function skillToName(setup: Setup, oldBody: string): Pick<Skill, 'name' | 'file'> | undefined {
  const name = skillNamedIn(oldBody);
  const unread = name && unreadSkills(setup).find(({ file }) => basename(dirname(file)) === name);
  return unread ? { name, file: unread.file } : findOurSkills(setup)[0];
}

/** Generated roles come first where not all fit. */
function rolesInBlock(roles: ListedRole[]): string[] {
  const ours = new Set(roles.filter(({ kind }) => kind));
  let bytes = 0;
  const fitting = new Set(
    [...ours, ...roles.filter((role) => !ours.has(role))].filter((role) => {
      const own = Buffer.byteLength(codeSpan(role.name)) + 2;
      if (own > NAME_BYTES_IN_BLOCK / 4) return false;
      bytes += own;
      return bytes <= NAME_BYTES_IN_BLOCK;
    }),
  );
  const names = roles.flatMap((role) => (fitting.has(role) ? codeSpan(role.name) : []));
  if (names.length === 0) return [BUILT_IN];
  return roles.length > names.length ? [...names, more(roles.length - names.length)] : names;
}

/** A path in a skill's folder as every teammate can spell it. In a project it counts from `base`. */
export function portablePath(place: Place, file: string, base: string): string {
  const from = (folder: string) => withSlashes(relative(folder, file));
  if (place.scope === 'project') return from(base);
  return isInside(sharedSkillsFolder(place), file) ? `~/${from(place.home)}` : `$CODEX_HOME/${from(place.codexHome)}`;
}

/** Codex leaves skills out of its own list where there are many, so the block gives the path. */
function skillSentence(place: Place, { name, file }: Pick<Skill, 'name' | 'file'>): string {
  const words = `${skillWords(codeSpan(name))}:`.split(' ');
  return filled([...words, `${codeSpan(portablePath(place, file, place.target))}.`]);
}

/** The user's text around a region, which decides its style. */
export interface TextAround {
  above: string;
  below: string;
}

export const alsoReadSentence = (name: string): string => `${ALSO_READ_WORDS} ${codeSpan(name)}.`;

/** `alsoRead` names the files that this AGENTS.md hides, and sends the reader to. */
export function renderBlock(setup: Setup, { above, below }: TextAround, alsoRead: string[], oldBody = ''): string {
  const { files, place } = setup;
  const skill = skillToName(setup, oldBody);
  const outline = outlineMarkdown(above + below);
  const hasHeading = (title: string) => outline.headings.some((heading) => heading.title === title);
  const block = blockTemplate({
    hasTitle: above.trim() === '' && !outline.headings.some(({ level }) => level === 1),
    alsoRead: alsoRead.filter((name) => isFile(files, join(place.target, name))).map(alsoReadSentence),
    heading: hasHeading('Delegation') ? 'Delegation in Codex' : 'Delegation',
    roles: filled(['Roles:', ...withCommas(rolesInBlock(rolesToList(setup, oldBody)), '.')]),
    skill: skill && skillSentence(place, skill),
  });
  return inStyleOf(outline, block);
}

export function renderRoster(
  setup: Setup,
  { above, below }: TextAround = { above: '', below: '' },
  oldBody = '',
): string {
  const roles = rolesToList(setup, oldBody);
  const lines = STEPS.flatMap(([kind, label]) => {
    const names = roles.flatMap((role) => (role.kind === kind ? codeSpan(role.name) : []));
    return names.length > 0 ? filled([`- ${label}:`, ...withCommas(names)], '  ') : [];
  });
  return inStyleOf(outlineMarkdown(above + below), `\n${lines.join('\n') || NO_ROLES}\n\n`);
}

/** The lines of a block or roster that list roles, where they are still in our form. */
export const roleListsIn = (body: string): string => (body.match(ROLE_LIST) ?? []).join('');

/** Each role that a block or roster lists, with its offset. */
export function rolesNamedIn(body: string): (ListedRole & { at: number })[] {
  return [...body.matchAll(ROLE_LIST)].flatMap(({ 0: list, 1: names = '', index }) => {
    const [kind] = STEPS.find(([, label]) => list.slice(1).trimStart().startsWith(label)) ?? [];
    return readCodeSpans(names).map((name) => ({ name, kind, at: index }));
  });
}

/** The body with the role lists of `fresh` in place of its own. Every other line stays. */
export function withRoleListsOf(fresh: string, body: string): string {
  const lists = [roleListsIn(fresh)];
  return body.replace(ROLE_LIST, () => lists.pop() ?? '');
}

const spansIn = (body: string, pattern: RegExp): string[] =>
  [...body.matchAll(pattern)].flatMap(([, span = '']) => readCodeSpans(span));

export const skillNamedIn = (body: string): string | undefined => spansIn(body, SKILL_SENTENCE)[0];
export const alsoReadIn = (body: string): string[] => [...new Set(spansIn(body, ALSO_READ))];
export const withoutSkill = (body: string): string => body.replace(SKILL_SENTENCE, '');

/** What would be generated today in place of `oldBody`. */
export const renderRegion = (setup: Setup, kind: RegionKind, around: TextAround, oldBody: string): string =>
  kind === 'roster' ? renderRoster(setup, around, oldBody) : renderBlock(setup, around, alsoReadIn(oldBody), oldBody);
