// The files that tell agents how to work in a repo, and the checks that they give.
import { withoutRegions } from '../../edit/regions.ts';
import { childOf, type Tree } from '../tree.ts';
import { type Statement, statementsInDoc } from './docs.ts';
import type { Follower, Outcome, Run } from './follow.ts';
import { OTHER_KINDS } from './names.ts';

/** Those that Codex or Claude reads in any folder, best first. */
export const FOLDER_GUIDES = ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md'];
const OTHER_TOOLS = [
  ...['.claude/CLAUDE.md', 'GEMINI.md', 'AGENT.md', 'CODEX.md', 'TEAM_GUIDE.md', '.github/copilot-instructions.md'],
  ...['.cursorrules', '.windsurfrules', '.clinerules', '.junie/guidelines.md'],
];
const RULE_FOLDERS = ['.cursor/rules', '.claude/rules', '.github/instructions', '.windsurf/rules'];
/** Further files mostly repeat the first. */
const MAX_FILES_IN_FOLDER = 2;

const folderOfRule = (path: string) => RULE_FOLDERS.find((folder) => path.includes(folder));

export const isInstructionFile = (path: string): boolean =>
  folderOfRule(path) !== undefined ||
  [...FOLDER_GUIDES, ...OTHER_TOOLS].some((name) => `/${path}`.endsWith(`/${name}`));

export type FollowedStatement = Statement & { outcome: Outcome };

export interface InstructionFile {
  file: string;
  /** The folder that it speaks for. */
  folder: string;
  /** Its commands that check, build or format. */
  commands: FollowedStatement[];
  /** Without our own block. */
  text: string;
}

/** Those of the statements that turn out to check something. */
export function followed(follower: Follower, statements: Statement[]): FollowedStatement[] {
  return statements
    .map((statement) => {
      // `<file>` stands for a name, and is no redirection.
      const line = statement.line.replace(/<[\w ./-]+>/g, 'NAME');
      return { ...statement, outcome: follower.follow(line, statement.folder) };
    })
    .filter(({ outcome }) => outcome.runs.length > 0);
}

/** End-to-end tests and builds are no reason to read a further file. */
const topicOf = ({ kind, stack }: Run) =>
  kind === 'e2e' || kind === 'build' ? [] : `${stack} ${OTHER_KINDS.includes(kind) ? 'lint' : kind}`;

function pathsIn(tree: Tree, folder: string): string[] {
  if (folder !== '.') return FOLDER_GUIDES.flatMap((name) => tree.find(folder, name) ?? []);
  const homes = RULE_FOLDERS.filter((home) => tree.isFolder(home));
  const rules = homes.flatMap((home) => tree.list(home).files.map((name) => childOf(home, name)));
  // Rules for the whole repo come before those for some paths.
  const isScoped = (path: string) => Number(/^(applyTo|paths):/m.test(tree.text(path)));
  rules.sort((a, b) => isScoped(a) - isScoped(b));

  // An owner who keeps an AGENTS.md has often left another editor's rules behind.
  const own = withoutRegions(tree.text(tree.find('.', 'AGENTS.md'))).trim();
  const isKeptUp = (path: string) => !own || path.startsWith('.claude/') || own.includes(folderOfRule(path) ?? path);
  const others = [...OTHER_TOOLS, ...rules].filter(isKeptUp);
  return [...FOLDER_GUIDES, ...others].filter((path) => /^[\w./-]+$/.test(path) && tree.has(path));
}

/**
 * A folder's instructions, as far as teammates have them too. A further file's commands count only where they give a
 * stack's tests, or its other checks, for the first time.
 */
export function instructionsIn(
  follower: Follower,
  folder: string,
  isShared: (file: string) => boolean,
): InstructionFile[] {
  const { tree } = follower;
  const seen = new Set<string>();
  let taken = 0;

  return pathsIn(tree, folder)
    .filter(isShared)
    .map((file) => {
      const all = taken < MAX_FILES_IN_FOLDER ? followed(follower, statementsInDoc(tree, file, folder)) : [];
      const kinds = all.flatMap(({ outcome }) => outcome.runs.flatMap(topicOf));
      const isFirstWithCommands = taken === 0 && all.length > 0;
      const addsAny = isFirstWithCommands || kinds.some((kind) => !seen.has(kind));
      for (const kind of kinds) seen.add(kind);
      taken += Number(addsAny);
      return { file, folder, commands: addsAny ? all : [], text: withoutRegions(tree.text(file)) };
    });
}

/** So that `npm run test` and `pnpm test` are one command. */
const plainly = (text: string) => text.replace(/\b(npm|pnpm|yarn|bun)( run)? /g, 'npm ');

/** Whether the instructions speak of this command in any way, be it to forbid it. */
export function mentions({ text }: InstructionFile, command: string): boolean {
  // A tool's bare name may be just that.
  const spellings = command.includes(' ') ? [plainly(command)] : [`run ${command}`, `\`${command}\``];
  const endsThere = (rest: string) => !/^([\w-]|:\w)/.test(rest);
  return spellings.some((spelling) => plainly(text).split(spelling).slice(1).some(endsThere));
}
