// The command lines that a repo's docs and CI hold, each with the folder that it is run in.
import { childOf, dig, entriesOf, itemsOf, keysOf, parentOf, resolveIn, stringsOf, type Tree } from '../tree.ts';

export interface Statement {
  line: string;
  folder: string;
  file: string;
  /** The docs say not to run it, or CI hands it a secret. */
  isForbidden?: boolean;
}

const MAX_STATEMENTS = 150;
const MAX_WORKFLOWS = 6;
const MAX_LINE = 200;

const MAY_CHECK =
  /test|lint|check|spec|verify|validate|\b(ci|qa|vet|tsc|mix|rake|tox|bats|pest|pint|ava)\b|fmt|format|build|type|clippy|mypy|pyright|ruff|flake8|black|cop\b|standard|stan|psalm|phpunit|phpcs|analy|mocha|jest|quality|e2e|detekt|biome/i;

/** Keeps track of `cd` through a run of lines. */
function linesIn(tree: Tree, script: string, start: string, file: string): Statement[] {
  let folder: string | undefined = start;
  return script
    .replace(/ *\\\n\s*/g, ' ')
    .split('\n')
    .flatMap((text) => {
      const line = text.trim().replace(/^[$>%] +/, '');
      const [, path, rest] = /^\(?cd +([^\s;&]+) *(?:&& *(.*?)\)?|#.*)?$/.exec(line) ?? [];
      let here = folder;
      if (path) {
        // Docs often go back to the root without saying so, and start with a `cd` into the fresh clone.
        const places = [folder ?? start, start].map((base) => resolveIn(base, path));
        here = places.find((place) => tree.isFolder(place)) ?? (/git clone/.test(script) ? start : undefined);
        if (!line.startsWith('(')) folder = here;
      }
      const command = path ? (rest ?? '') : line;
      return here !== undefined && command.length <= MAX_LINE && MAY_CHECK.test(command)
        ? { line: command, folder: here, file }
        : [];
    });
}

const OUR_BLOCK = /<!-- create-codex-agents:start[\s\S]*?<!-- create-codex-agents:end/g;
const FENCE = /^[ \t]*(?:```|~~~)+ *(\w*).*\n([\s\S]*?)^[ \t]*(?:```|~~~)/gm;
const SHELL_FENCE = /^(|sh|bash|shell|zsh|console|terminal|text|txt|powershell|pwsh)$/i;
const FORBIDS =
  /\b(never|don['’]t|do not|must not|avoid)[* _]+(ever )?((run|us|call|invok)\w*[* _:]+)?(bare |plain )?$/i;
const DOUBTS = /\b(never|don['’]t|not|avoid|instead of|rather than|deprecated|legacy|broken|wrong|bad)\b|❌/i;
const NEEDS_SECRET = /\b(requires?|needs?)\b.*(key|token|secret|credential)/i;
const ABOUT_DEVELOPMENT = /test|lint|check|develop|contribut|quality|hacking|テスト|開発|测试|开发/i;

function inProse(tree: Tree, prose: string, folder: string, file: string): Statement[] {
  const lines = prose.split('\n').filter((line) => line.includes('`') && line.length < 2000);
  return lines.flatMap((line) =>
    [...line.matchAll(/`([^`]+)`/g)].flatMap(({ 1: code = '', index }) => {
      // One word in backticks is the name of a tool, and one in a sentence of doubt may be a bad example.
      if (!/[ /]/.test(code) || !MAY_CHECK.test(code)) return [];
      const before =
        line
          .slice(0, index)
          .split(/[.;!] /)
          .at(-1) ?? '';
      const after = line.slice(index + code.length + 2).split(/[.;!] |`/)[0] ?? '';
      const isForbidden =
        (FORBIDS.test(before) && !/\b(without|before|until|while|with|from|in)\b/.test(after)) ||
        NEEDS_SECRET.test(after);
      if (!isForbidden && DOUBTS.test(before.slice(-40))) return [];
      return linesIn(tree, code, folder, file).map((statement) => ({ ...statement, isForbidden }));
    }),
  );
}

function inFence(tree: Tree, code: string, folder: string, file: string): Statement[] {
  // A comment speaks of the lines below it, up to the next gap.
  const kept = code.replace(/^[ \t]*#(.*)\n(?:[ \t]*[^#\s].*\n)*/gm, (group, comment: string) =>
    DOUBTS.test(comment) || NEEDS_SECRET.test(comment) ? '' : group,
  );
  return linesIn(tree, kept, folder, file).flatMap((statement) => {
    const [line = '', comment = ''] = statement.line.split(/\s+#(.*)/);
    return line.startsWith('#') || /❌|\b(wrong|bad)\b/i.test(comment)
      ? []
      : { ...statement, line, isForbidden: NEEDS_SECRET.test(comment) };
  });
}

/** A README is mostly about using the product, so only its sections on development count. */
export function statementsInDoc(tree: Tree, file: string, folder: string): Statement[] {
  const parts = tree.text(file).replace(OUR_BLOCK, '').split(FENCE);
  const isReadme = /readme/i.test(file);
  const statements: Statement[] = [];
  let wantedLevel = isReadme ? undefined : 0;
  for (let index = 0; index < parts.length && statements.length < MAX_STATEMENTS; index += 3) {
    for (const section of (parts[index] ?? '').split(/^(?=#+ )/m)) {
      const [, marks, title = ''] = /^(#+) (.*)/.exec(section) ?? [];
      if (marks && (wantedLevel === undefined || marks.length <= wantedLevel)) {
        wantedLevel = marks.length > 1 && ABOUT_DEVELOPMENT.test(title) ? marks.length : undefined;
      }
      if (wantedLevel !== undefined) statements.push(...inProse(tree, section, folder, file));
    }
    const isShell = wantedLevel !== undefined && SHELL_FENCE.test(parts[index + 1] ?? '');
    if (isShell) statements.push(...inFence(tree, parts[index + 2] ?? '', folder, file));
  }
  return statements.slice(0, MAX_STATEMENTS);
}

const OTHER_WORKFLOW =
  /release|deploy|publish|nightly|bench|codeql|stale|label|docker|pages|fuzz|copilot|claude|update|e2e-live/i;
const MAIN_WORKFLOW = /\/(ci|tests?|checks?|lint|main|build|pr|quality|verify)\.ya?ml$/i;

/** The files of CI that may hold a check, likeliest first. */
export function ciFiles(tree: Tree): string[] {
  const folder = '.github/workflows';
  const names = tree.has('.github') ? tree.list(folder).files : [];
  const workflows = names
    .filter(
      (name) =>
        /^[\w.-]+\.ya?ml$/.test(name) && (!OTHER_WORKFLOW.test(name) || /^(ci|test)|[-_](ci|tests?)\b/.test(name)),
    )
    .map((name) => childOf(folder, name));
  const rank = (file: string) => (MAIN_WORKFLOW.test(file) ? 0 : MAY_CHECK.test(file) ? 1 : 2);
  const holdsChecks = (file: string) => /\b(run|script):/.test(tree.text(file)) && MAY_CHECK.test(tree.text(file));
  const all = [...workflows.sort((a, b) => rank(a) - rank(b)).slice(0, 2 * MAX_WORKFLOWS), '.gitlab-ci.yml'];
  return all.filter(holdsChecks).slice(0, MAX_WORKFLOWS);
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
    if (dig(job, 'continue-on-error') === true || /^(release|publish|bench|fuzz|miri|nightly)/i.test(id)) return [];
    return itemsOf(dig(job, 'steps')).flatMap((step) => {
      const [script] = stringsOf(dig(step, 'run'));
      const [written = '.'] = stringsOf(dig(step, 'working-directory') ?? folderOf(job) ?? folderOf(workflow));
      const folder = resolveIn('.', written.replace(/^\$\{\{ *github\.workspace *\}\}/, '.'));
      if (!script || !tree.isFolder(folder) || dig(step, 'continue-on-error') === true || /set \+e/.test(script))
        return [];
      return linesIn(tree, outerLines(script), folder, file).flatMap((statement) => {
        // A secret for a whole job is most likely meant for its tests, if for any check.
        const isTest = /test|spec|e2e/.test(statement.line);
        if (isTest && (hasSecret(job) || hasSecret(workflow)) && !hasSecret(step)) return [];
        return { ...statement, isForbidden: isTest && hasSecret(step) };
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
