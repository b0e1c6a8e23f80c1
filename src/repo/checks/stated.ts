// What a repo's docs and CI say to run, and not to run.
import { dependsOn } from '../node.ts';
import type { Project } from '../projects.ts';
import { childOf, type Tree } from '../tree.ts';
import { statementsInCi } from './ci.ts';
import { type Statement, statementsInDoc } from './docs.ts';
import type { Follower } from './follow.ts';
import { launchOf } from './launch.ts';
import { type Offer, TRUST } from './offers.ts';
import { keyOf, type Proposal, proposalsIn } from './plain.ts';
import { findTools, type ToolUse } from './tools.ts';

const DOCS: [trust: number, name: RegExp][] = [
  [TRUST.agents, /^(agents|claude)\.md$/i],
  [TRUST.contributing, /^(contributing|development|developing|hacking|testing)\.md$/i],
  [TRUST.readme, /^readme\.md$/i],
];
const MAX_DOCUMENTED_FOLDERS = 24;

function docsIn(tree: Tree, folder: string, isMember: boolean): { trust: number; statements: Statement[] }[] {
  const beside = folder === '.' ? ['.claude', '.github', 'docs'].filter((name) => tree.has(name)) : [];
  return DOCS.flatMap(([trust, pattern]) => {
    const places = trust !== TRUST.readme ? [folder, ...beside] : isMember ? [] : [folder];
    const files = places.flatMap((place) =>
      tree
        .list(place)
        .files.filter((name) => pattern.test(name))
        .map((name) => childOf(place, name)),
    );
    return files.map((file) => ({ trust, statements: statementsInDoc(tree, file, folder) }));
  });
}

/** `pnpm exec jest` in the root's docs, where only a member has Jest, was written for that member. */
function isOfOtherPackage({ tree, projects }: Follower, { tool }: ToolUse, folder: string): boolean {
  const [program = ''] = tool.name.split(' ');
  const hasIt = ({ stack, manifest }: Project) =>
    stack.id === 'node' && manifest.endsWith('.json') && dependsOn(tree, manifest, program);
  const around = projects.around(folder).filter(({ stack }) => stack.id === 'node');
  return tool.stack === 'node' && around.length > 0 && !around.some(hasIt) && projects.all.some(hasIt);
}

/** Docs often leave out the `cd`. Then the words around a command tell its folder, or only one project has its tool. */
function placed(follower: Follower, { line, folder, hint }: Statement, trust: number): Proposal[] {
  const { projects } = follower;
  const ownIn = (place: string) =>
    proposalsIn(line, place, follower).filter((proposal) =>
      follower.follow(proposal.command, proposal.folder).runs.some(({ project }) => project.folder === place),
    );
  const hinted = hint && projects.in(hint).some(({ isAside }) => !isAside) ? ownIn(hint) : [];
  const written = hinted.length > 0 ? hinted : proposalsIn(line, folder, follower);
  const [use] = findTools(launchOf(line.split(' ')).words);
  if (!use) return written;
  const isOfStack = ({ stack }: Project) => stack.id === use.tool.stack;
  const [home, another] = projects.all.filter((one) => isOfStack(one) && !one.isAside && !one.workspace);
  const isLost = trust !== TRUST.ci && !projects.around(folder).some(isOfStack);
  if (hinted.length === 0 && trust !== TRUST.ci && isOfOtherPackage(follower, use, folder)) return [];
  const found = isLost && home && !another && !line.includes(home.folder) ? ownIn(home.folder) : written;
  // What we cannot take still shows how the repo runs its tools.
  if (found.length === 0 && use.tool.purpose !== 'test') follower.follow(line, folder);
  return found;
}

/** Best first. `folders` are those of the projects, and `ci` the files of CI, which the tree has read. */
export function readStated(
  follower: Follower,
  folders: string[],
  ci: string[],
): { offers: Offer[]; forbidden: Offer[] } {
  const { tree, projects } = follower;
  const isMember = (folder: string) => projects.in(folder).every(({ workspace }) => workspace);
  const documented = [...new Set(['.', ...folders])].slice(0, MAX_DOCUMENTED_FOLDERS);
  const sources = [
    ...documented.flatMap((folder) => docsIn(tree, folder, isMember(folder))),
    { trust: TRUST.ci, statements: ci.flatMap((file) => statementsInCi(tree, file)) },
  ].sort((a, b) => a.trust - b.trust);

  const offers: Offer[] = [];
  const forbidden: Offer[] = [];
  for (const { statements, trust } of sources) {
    for (const statement of statements) {
      for (const proposal of placed(follower, statement, trust)) {
        const { command, folder, name, isUnusual } = proposal;
        // A job's secret is hardly meant for its plain unit tests.
        const needsSecret =
          statement.isNearSecret &&
          (isUnusual ||
            name?.isSpecial ||
            follower.follow(command, folder).runs.some(({ purpose }) => purpose === 'e2e'));
        (statement.isForbidden || needsSecret ? forbidden : offers).push({
          ...proposal,
          source: { file: statement.file },
          trust,
        });
      }
    }
  }
  // A command that CI also runs without a secret does not need one.
  const inCi = new Set(offers.filter(({ trust }) => trust === TRUST.ci).map(keyOf));
  return { offers, forbidden: forbidden.filter((offer) => offer.trust !== TRUST.ci || !inCi.has(keyOf(offer))) };
}
