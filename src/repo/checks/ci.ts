// The command lines that a repo's CI runs.
import { list, wordsIn } from '../../guard/text.ts';
import { childOf, dig, entriesOf, itemsOf, keysOf, nameOf, resolveIn, stringsOf, type Tree } from '../tree.ts';
import { MAX_STATEMENTS, type Statement, statementsIn } from './docs.ts';
import { type CheckKind, readName } from './names.ts';

const WORKFLOWS = '.github/workflows';
const GITLAB = '.gitlab-ci.yml';
/** We read none of these, and only send roles to them. */
const OTHER_CI = [
  ...['.circleci/config.yml', '.bazelci/presubmit.yml', '.buildkite/pipeline.yml', 'azure-pipelines.yml'],
  ...['Jenkinsfile', '.woodpecker.yml', '.drone.yml', 'bitbucket-pipelines.yml', '.travis.yml'],
  ...['appveyor.yml', '.appveyor.yml', '.cirrus.yml'],
];
const OTHER_CI_FOLDERS = ['.forgejo/workflows', '.gitea/workflows', '.woodpecker'];

const MAX_WORKFLOWS = 6;
/** Parsing is slow, so no further file is taken once this much has been. */
const MAX_TEXT = 40_000;
const SHIPS = /release|deploy|publish|docker|container|image|pages|nightly|preview/i;
const SPECIAL_CHECK = /bench|fuzz|miri|code-?ql|docs?\b|e2e|audit|integration-|vuln/i;
const CHORE = /stale|label|copilot|claude|update|fix|changelog|translat|i18n|l10n/i;
const MAIN = /^(ci|continuous.integration|tests?|checks?|main|pr)\./i;
/** GitHub's starter workflows are named for their stack. */
const OF_STACK = list('linux ubuntu go rust ruby python node php elixir swift dart gradle maven dotnet');
const OTHER_SYSTEM = /windows|macos|msvc|\bvs\d|bsd/i;
/** Output, uploads and caches use these variables. The check itself runs without them. */
const INCIDENTAL = /^CI$|COLOR|(GITHUB|GH)_TOKEN|CODECOV|COVERALLS|TURBO|NX_|CACHE|GRADLE|TRACE/;
/** Actions that check the code. Others that are named like a check are mostly about links, titles or workflows. */
const LINTING_ACTION = /golangci|staticcheck|ruff|black|clippy|biome|eslint|swiftlint|ktlint|detekt/;

const isOtherJob = (name: string): boolean =>
  [SHIPS, SPECIAL_CHECK, CHORE].some((words) => words.test(name)) && !/^(ci|test)/.test(name);

export interface CiReading {
  statements: Statement[];
  /** The actions, scripts and whole files that we cannot read. Their kind is `any` where nothing tells it. */
  unread: { file: string; kind: CheckKind }[];
}

export const isCiFile = (path: string): boolean =>
  [WORKFLOWS, GITLAB, ...OTHER_CI, ...OTHER_CI_FOLDERS].some((name) => path.includes(name));

/** Its name tells of no special case, as `lint-openapi.yml` does. */
export const isGeneral = (file: string): boolean =>
  MAIN.test(nameOf(file)) || readName(nameOf(file).replace(/\.\w+$/, '')).qualifier === '';

/** A folder's workflows, likeliest first. A longer name tells of a special case: `test-package-mac`. */
function workflowsIn(tree: Tree, folder: string): string[] {
  const names = tree.isFolder(folder) ? tree.list(folder).files : [];
  const workflows = names.filter((name) => /^[\w.-]+\.ya?ml$/.test(name) && !isOtherJob(name));
  const isLikely = (name: string) => readName(name).kind !== undefined || OF_STACK.includes(wordsIn(name)[0] ?? '');
  const rank = (name: string) => (OTHER_SYSTEM.test(name) ? 3 : MAIN.test(name) ? 0 : isLikely(name) ? 1 : 2);
  const order = (a: string, b: string) => rank(a) - rank(b) || wordsIn(a).length - wordsIn(b).length;
  return workflows.sort(order).map((name) => childOf(folder, name));
}

/** The files of CI that we can read. */
export function ciFiles(tree: Tree): string[] {
  const files: string[] = [];
  for (const file of workflowsIn(tree, WORKFLOWS).slice(0, MAX_WORKFLOWS)) {
    if (files.reduce((size, one) => size + tree.text(one).length, 0) <= MAX_TEXT) files.push(file);
  }
  return [...files, ...stringsOf(tree.find('.', GITLAB))];
}

function checksChanges(triggers: unknown): boolean {
  const names = [...stringsOf(triggers), ...keysOf(triggers)];
  const isTagsOnly = dig(triggers, 'push', 'tags') !== undefined && dig(triggers, 'push', 'branches') === undefined;
  const isForChange = (name: string) => /^(pull_request|merge_group|workflow_call)$/.test(name);
  return names.some(isForChange) || (names.includes('push') && !isTagsOnly);
}

function inScript(tree: Tree, script: string, folder: string, file: string, hasMore: boolean): Statement[] {
  // As one word, an expression does not break the line up.
  const lines = script
    .replace(/\$\{\{.*?\}\}/g, '$X')
    .replace(/^([^"'()\n]*)$/gm, (line) => line.replaceAll(' && ', '\n'));
  const statements = statementsIn(tree, lines, folder, file);
  const isPlain = !hasMore && !/^\s*(if|for|while|case|export|source) /m.test(lines);
  return isPlain ? statements : statements.map((statement) => ({ ...statement, isConditional: true }));
}

/** What a step or a job may check, where that is hidden in an action, a script or a workflow from elsewhere. */
function hiddenKind(step: unknown): CheckKind | undefined {
  const [action = ''] = stringsOf(dig(step, 'uses')).map((text) => text.replace(/@.*/, ''));
  if (action.startsWith('pre-commit/') || LINTING_ACTION.test(action)) return 'lint';
  // The repo's own workflows are read by themselves.
  const isBeside = /^actions\/|^\.\/\.github\/workflows|set-?up|install|cache|prepare/.test(action);
  if (isBeside || isOtherJob(nameOf(action))) return undefined;

  const handed = ['command', 'args', 'arguments', 'script', 'run'].flatMap((key) => stringsOf(dig(step, 'with', key)));
  const isHandedTests = handed.some((text) => /test|check|verify/i.test(text));
  const isOwn = /^\.\/(?!gradlew \w|mvnw)|^\$\{\{/.test(String(dig(step, 'run') ?? action));
  const isCalledTests = /^(run )?(the |all |unit )*tests?$/i.test(String(dig(step, 'name')));
  const isFromElsewhere = action.includes(WORKFLOWS) && !/lint|static|style/.test(nameOf(action));
  return isHandedTests || isOwn || isCalledTests || isFromElsewhere ? 'any' : undefined;
}

function readWorkflow(tree: Tree, file: string, { statements, unread }: CiReading): void {
  const workflow = tree.yaml(file);
  const folderOf = (holder: unknown) => dig(holder, 'defaults', 'run', 'working-directory');
  const mustPass = (holder: unknown) => dig(holder, 'continue-on-error') !== true;
  const jobs = checksChanges(workflow.on) ? entriesOf(workflow.jobs) : [];

  for (const [id, job] of jobs.filter(([id, job]) => !isOtherJob(id) && mustPass(job))) {
    for (const step of itemsOf(dig(job, 'steps') ?? job).filter(mustPass)) {
      const kind = hiddenKind(step);
      if (kind) unread.push({ file, kind });

      const [script = ''] = stringsOf(dig(step, 'run'));
      const [written = '.'] = stringsOf(dig(step, 'working-directory') ?? folderOf(job) ?? folderOf(workflow));
      const folder = resolveIn('.', written.replace(/^\$\{\{ *github\.workspace *\}\}/, '.'));
      const isPlaced = tree.isFolder(folder);
      // A variable, such as a secret, may be what the command needs.
      const hasSettings = entriesOf(dig(step, 'env')).some((pair) => !pair.some((one) => INCIDENTAL.test(`${one}`)));
      const found = inScript(tree, script, isPlaced ? folder : '.', file, hasSettings || !isPlaced);
      statements.push(...found.map((statement) => ({ ...statement, sentence: String(dig(step, 'name') ?? id) })));
    }
  }
}

function readGitLab(tree: Tree, file: string, { statements, unread }: CiReading): void {
  if (tree.yaml(file).include) unread.push({ file, kind: 'any' });
  for (const [name, job] of entriesOf(tree.yaml(file))) {
    if (dig(job, 'allow_failure') === true || dig(job, 'when') === 'manual' || isOtherJob(name)) continue;
    const script = ['before_script', 'script'].flatMap((key) => stringsOf(dig(job, key))).join('\n');
    statements.push(...inScript(tree, script, '.', file, false));
  }
}

/** `files` are those of `ciFiles`, whose YAML has been read. */
export function readCi(tree: Tree, files: string[]): CiReading {
  const reading: CiReading = { statements: [], unread: [] };
  for (const file of files) {
    if (tree.unreadable.has(file)) reading.unread.push({ file, kind: 'any' });
    else (file === GITLAB ? readGitLab : readWorkflow)(tree, file, reading);
  }
  const other = tree.find('.', ...OTHER_CI) ?? OTHER_CI_FOLDERS.flatMap((folder) => workflowsIn(tree, folder))[0];
  if (other) reading.unread.push({ file: other, kind: 'any' });

  // We do not read Pixi's tasks, and their tools run only in its environment.
  const pixi = tree.find('.', 'pixi.toml');
  if (pixi && /^test[\w-]* *=|tasks\.test/m.test(tree.text(pixi))) reading.unread.push({ file: pixi, kind: 'test' });
  return { ...reading, statements: reading.statements.slice(0, MAX_STATEMENTS) };
}
