// The command lines that a repo's CI runs.
import { wordsIn } from '../../guard/text.ts';
import { childOf, dig, entriesOf, itemsOf, keysOf, nameOf, resolveIn, stringsOf, type Tree } from '../tree.ts';
import { MAX_STATEMENTS, type Statement, statementsIn } from './docs.ts';
import { type CheckKind, readName } from './names.ts';

export const WORKFLOWS = '.github/workflows';
const GITLAB = '.gitlab-ci.yml';
/** We read none of these, and only send roles to them. */
const OTHER_CI = [
  ...['.circleci/config.yml', '.bazelci/presubmit.yml', '.buildkite/pipeline.yml', 'azure-pipelines.yml'],
  ...['Jenkinsfile', '.woodpecker.yml', '.drone.yml', 'bitbucket-pipelines.yml', '.travis.yml'],
  ...['appveyor.yml', '.appveyor.yml', '.cirrus.yml'],
];
const OTHER_CI_FOLDERS = ['.forgejo/workflows', '.gitea/workflows', '.woodpecker'];

const SPEAKS_OF_TESTS = /(?<![\w./-])(tests?|check|verify|\w+(Test|Check))(?![\w./-])/;

const MAX_WORKFLOWS = 6;
/** Parsing is slow, so no further file is taken once this much has been. */
const MAX_TEXT = 40_000;
const SHIPS = /release|deploy|publish|docker|container|image|pages|nightly|preview/i;
const SPECIAL_CHECK = /bench|fuzz|miri|code-?ql|docs?\b|e2e|audit/i;
const CHORE = /stale|label|copilot|claude|update|fix|changelog|translat|i18n|l10n/i;
const MAIN = /^(ci|continuous.integration|tests?|checks?|main|pr)\./i;
const LINUX = /^(linux|ubuntu)/i;
const OTHER_SYSTEM = /windows|macos|msvc|\bvs\d|bsd/i;
const isOtherJob = (name: string): boolean =>
  [SHIPS, SPECIAL_CHECK, CHORE].some((words) => words.test(name)) && !/^(ci|test)/.test(name);

/** A step of CI that checks something, in a way that we cannot read: an action, or a whole file. */
export interface UnreadStep {
  file: string;
  /** `build` where nothing tells whether it checks at all. */
  kind: CheckKind;
}

export const isCiFile = (path: string): boolean =>
  [WORKFLOWS, GITLAB, ...OTHER_CI, ...OTHER_CI_FOLDERS].some((name) => path.includes(name));

/** A folder's workflows, likeliest first. A longer name tells of a special case: `test-package-mac`. */
function workflowsIn(tree: Tree, folder: string): string[] {
  const names = tree.isFolder(folder) ? tree.list(folder).files : [];
  const isSpare = (name: string) => OTHER_SYSTEM.test(name) && names.some((one) => LINUX.test(one));
  const workflows = names.filter((name) => /^[\w.-]+\.ya?ml$/.test(name) && !isOtherJob(name) && !isSpare(name));
  const rank = (name: string) => (MAIN.test(name) ? 0 : readName(name).kind || LINUX.test(name) ? 1 : 2);
  const order = (a: string, b: string) => rank(a) - rank(b) || wordsIn(a).length - wordsIn(b).length;
  return workflows.sort(order).map((name) => childOf(folder, name));
}

/** Beside `ci.yml`, `ci-arm.yml` checks the same again, unlike `ci-lint.yml` and `ci-web.yml`. */
export function isVariant(file: string, of: string): boolean {
  const { qualifier, isPart } = readName(nameOf(file).replace(/\.ya?ml$/, ''));
  return file.startsWith(`${of.replace(/\.ya?ml$/, '')}-`) && qualifier !== '' && !isPart;
}

/** The files of CI that we can read. */
export function ciFiles(tree: Tree): string[] {
  const paths = workflowsIn(tree, WORKFLOWS);
  let size = 0;
  const fits = (file: string) => {
    if (size > MAX_TEXT) return false;
    size += tree.text(file).length;
    return true;
  };
  return [...paths.slice(0, MAX_WORKFLOWS).filter(fits), ...stringsOf(tree.find('.', GITLAB))];
}

/** Output, uploads and caches use these. The check itself runs without them. */
const INCIDENTAL = /^CI$|COLOR|(GITHUB|GH)_TOKEN|CODECOV|COVERALLS|TURBO|NX_|CACHE|GRADLE|TRACE/;

/** Whether a step is handed a variable, such as a secret, that its commands may need. */
const hasSettings = (step: unknown): boolean =>
  entriesOf(dig(step, 'env')).some(([name, value]) => !INCIDENTAL.test(name) && !INCIDENTAL.test(String(value)));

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

/** What an action or a workflow from elsewhere checks, by its name: `golangci/golangci-lint-action@v6`. */
function unreadIn(uses: unknown, file: string): UnreadStep[] {
  const [path = ''] = stringsOf(uses).map((text) => text.replace(/@.*/, '').replace('pre-commit/', 'lint-'));
  const { kind, isOtherJob } = readName(nameOf(path));
  const isAboutOthers = /result|summary|coverage|wrapper|commit|title|spell|link/.test(path);
  // The repo's own workflows are read by themselves.
  const isOwnWorkflow = path.startsWith(`./${WORKFLOWS}`);
  return kind && kind !== 'build' && !isOtherJob && !isAboutOthers && !isOwnWorkflow ? [{ file, kind }] : [];
}

/** An action may be handed the command, and one of the repo's own may do anything. */
function mayHideTests(step: unknown): boolean {
  const handed = ['command', 'args', 'arguments', 'script', 'run'].flatMap((key) => stringsOf(dig(step, 'with', key)));
  const [action = ''] = stringsOf(dig(step, 'uses'));
  const isOwn = action.startsWith('./') && !/set-?up|install|cache|prepare/.test(action);
  return isOwn || (!action.startsWith('actions/') && handed.some((text) => SPEAKS_OF_TESTS.test(text)));
}

export interface CiReading {
  statements: Statement[];
  unread: UnreadStep[];
}

function readWorkflow(tree: Tree, file: string, { statements, unread }: CiReading): void {
  const workflow = tree.yaml(file);
  const folderOf = (holder: unknown) => dig(holder, 'defaults', 'run', 'working-directory');
  const jobs = checksChanges(workflow.on) ? entriesOf(workflow.jobs).filter(([id]) => !isOtherJob(id)) : [];

  for (const [id, job] of jobs) {
    if (dig(job, 'continue-on-error') === true) continue;
    unread.push(...unreadIn(dig(job, 'uses'), file));
    const isFromElsewhere = /^\w/.test(stringsOf(dig(job, 'uses')).join());
    if (isFromElsewhere && readName(`${id} ${nameOf(file)}`).kind) unread.push({ file, kind: 'build' });

    for (const step of itemsOf(dig(job, 'steps'))) {
      if (dig(step, 'continue-on-error') === true) continue;
      // An action that is only called `check` may check anything, such as a pull request's text.
      unread.push(...unreadIn(dig(step, 'uses'), file).filter(({ kind }) => kind !== 'any'));

      if (mayHideTests(step)) unread.push({ file, kind: 'build' });

      const [script] = stringsOf(dig(step, 'run'));
      const [written = '.'] = stringsOf(dig(step, 'working-directory') ?? folderOf(job) ?? folderOf(workflow));
      const folder = resolveIn('.', written.replace(/^\$\{\{ *github\.workspace *\}\}/, '.'));
      if (!script) continue;
      const isPlaced = tree.isFolder(folder);
      const found = inScript(tree, script, isPlaced ? folder : '.', file, hasSettings(step) || !isPlaced);
      const title = String(dig(step, 'name') ?? id);
      statements.push(...found.map((statement) => ({ ...statement, sentence: title })));
      // Its name may be all that tells: `Run the tests` above `./go`.
      if (found.length === 0 && /^(run )?(the |all |unit )*tests?$/i.test(String(dig(step, 'name'))))
        unread.push({ file, kind: 'test' });
      if (found.length === 0 && /^(\.\/|\$\{\{)/.test(script)) unread.push({ file, kind: 'build' });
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
  // Beside CI that checks something, another system's file is often left over.
  const findOther = () =>
    tree.find('.', ...OTHER_CI) ?? OTHER_CI_FOLDERS.flatMap((folder) => workflowsIn(tree, folder))[0];
  const other = reading.statements.length === 0 && findOther();
  if (other) reading.unread.push({ file: other, kind: 'any' });

  // We do not read Pixi's tasks, and their tools run only in its environment.
  const pixi = tree.find('.', 'pixi.toml');
  if (pixi && /^test[\w-]* *=|tasks\.test/m.test(tree.text(pixi))) reading.unread.push({ file: pixi, kind: 'test' });
  return { ...reading, statements: reading.statements.slice(0, MAX_STATEMENTS) };
}
