// The command lines that a repo's CI runs.
import { childOf, dig, entriesOf, itemsOf, keysOf, parentOf, resolveIn, stringsOf, type Tree } from '../tree.ts';
import { linesIn, MAX_STATEMENTS, MAY_CHECK, type Statement } from './docs.ts';

const MAX_WORKFLOWS = 6;
/** Parsing is slow, so no further file is taken once this much has been. */
const MAX_TEXT = 24_000;
const OTHER_WORKFLOW =
  /release|deploy|publish|nightly|bench|codeql|stale|label|docker|pages|fuzz|copilot|claude|update|e2e-live/i;
const MAIN_WORKFLOW = /\/(ci|tests?|checks?|lint|pr|quality|verify)\.ya?ml$/i;

/** Likeliest first. */
function workflowFiles(tree: Tree): string[] {
  const folder = '.github/workflows';
  const names = tree.has('.github') ? tree.list(folder).files : [];
  const workflows = names
    .filter(
      (name) =>
        /^[\w.-]+\.ya?ml$/.test(name) && (!OTHER_WORKFLOW.test(name) || /^(ci|test)|[-_](ci|tests?)\b/.test(name)),
    )
    .map((name) => childOf(folder, name));
  const rank = (file: string) => (MAIN_WORKFLOW.test(file) ? 0 : /test|lint|check|quality|\bci\b/.test(file) ? 1 : 2);
  return [...workflows.sort((a, b) => rank(a) - rank(b)).slice(0, 2 * MAX_WORKFLOWS), '.gitlab-ci.yml'];
}

/** Whether CI or a hook names a program, perhaps only in the name of an action. */
export function isAutomated(tree: Tree, program: string): boolean {
  const files = [
    ...workflowFiles(tree),
    '.pre-commit-config.yaml',
    'lefthook.yml',
    'tox.ini',
    'tox.toml',
    'noxfile.py',
  ];
  return files.some((file) => new RegExp(`^[^#\\n]*\\b${program}\\b`, 'm').test(tree.text(file)));
}

/** The files of CI that may hold a check, likeliest first. */
export function ciFiles(tree: Tree): string[] {
  const holdsChecks = (file: string) => /\b(run|script):/.test(tree.text(file)) && MAY_CHECK.test(tree.text(file));
  const files: string[] = [];
  let size = 0;
  for (const file of workflowFiles(tree)) {
    if (size > MAX_TEXT || files.length === MAX_WORKFLOWS || !holdsChecks(file)) continue;
    files.push(file);
    size += tree.text(file).length;
  }
  return files;
}

/** Uploads and caches use these. The check itself runs without them. */
const INCIDENTAL_SECRET =
  /GITHUB_TOKEN|GH_TOKEN|CODECOV|COVERALLS|TURBO|NX_|SONAR|CACHE|GRADLE|DEVELOCITY|NPM_TOKEN|NODE_AUTH/;

const hasSecret = (holder: unknown): boolean =>
  entriesOf(dig(holder, 'env')).some(
    ([name, value]) => typeof value === 'string' && /\bsecrets\./.test(value) && !INCIDENTAL_SECRET.test(name + value),
  );

function checksChanges(triggers: unknown): boolean {
  const names = [...stringsOf(triggers), ...keysOf(triggers)];
  const isTagsOnly = dig(triggers, 'push', 'tags') !== undefined && dig(triggers, 'push', 'branches') === undefined;
  return names.some(
    (name) => /^(pull_request|merge_group|workflow_call)/.test(name) || (name === 'push' && !isTagsOnly),
  );
}

/** What is indented stands in a condition or a loop. */
const outerLines = (script: string) => script.replace(/\\\n\s*/g, ' ').replace(/^[ \t]+.*$/gm, '');

function inWorkflow(tree: Tree, file: string): Statement[] {
  const workflow = tree.yaml(file);
  if (!checksChanges(workflow.on)) return [];
  const folderOf = (holder: unknown) => dig(holder, 'defaults', 'run', 'working-directory');
  return entriesOf(workflow.jobs).flatMap(([id, job]) => {
    if (/^(release|publish|bench|fuzz|miri|nightly)/i.test(id)) return [];
    return itemsOf(dig(job, 'steps')).flatMap((step) => {
      const [script] = stringsOf(dig(step, 'run'));
      const [written = '.'] = stringsOf(dig(step, 'working-directory') ?? folderOf(job) ?? folderOf(workflow));
      const folder = resolveIn('.', written.replace(/^\$\{\{ *github\.workspace *\}\}/, '.'));
      if (!script || !tree.isFolder(folder)) return [];
      const mayFail = [job, step].some((holder) => dig(holder, 'continue-on-error') === true) || /set \+e/.test(script);
      // As one word, an expression goes with the option for a report that holds it.
      const lines = outerLines(script).replace(/\$\{\{.*?\}\}/g, '$X');
      return linesIn(tree, lines, folder, file).map((statement) => {
        // A secret is meant for the tests, if for any check.
        const isTest = /test|spec|e2e/.test(statement.line);
        return {
          ...statement,
          line: mayFail ? `${statement.line} || true` : statement.line,
          isForbidden: isTest && hasSecret(step),
          isNearSecret: isTest && [job, workflow].some(hasSecret),
        };
      });
    });
  });
}

function inGitLab(tree: Tree, file: string): Statement[] {
  return entriesOf(tree.yaml(file)).flatMap(([name, job]) => {
    if (dig(job, 'allow_failure') === true || dig(job, 'when') === 'manual' || OTHER_WORKFLOW.test(name)) return [];
    const script = ['before_script', 'script'].flatMap((key) => stringsOf(dig(job, key))).join('\n');
    return linesIn(tree, outerLines(script), '.', file);
  });
}

export const statementsInCi = (tree: Tree, file: string): Statement[] =>
  (parentOf(file) === '.' ? inGitLab(tree, file) : inWorkflow(tree, file)).slice(0, MAX_STATEMENTS);

/** Hooks and tox show how a tool is run, though neither is named as a check. */
export function statementsInSettings(tree: Tree, folder: string): Statement[] {
  return ['.pre-commit-config.yaml', 'tox.ini'].flatMap((name) => {
    const file = childOf(folder, name);
    const lines = tree
      .text(file)
      .matchAll(
        /^\s*(?:entry:|commands *=)? *((?:\w+ run |python -m )?(?:mypy|ruff|flake8|pyright|cargo) [^=<>\n]+)$/gm,
      );
    return [...lines].map(([, line = '']) => ({ line: line.replace(/\{posargs:?(.*?)\}/, '$1'), folder, file }));
  });
}
