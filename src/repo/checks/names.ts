// What the name of a script, a target or a file says that it does.
import type { Unwrapped } from '../../guard/ask.ts';
import { list, wordsIn } from '../../guard/text.ts';

/** `any` checks something, and its name does not say what: `verify`, `ci`. */
export type CheckKind = 'test' | 'lint' | 'types' | 'format' | 'any' | 'build' | 'e2e';

/** The checks that are decided apart from the tests. */
export const OTHER_KINDS: CheckKind[] = ['lint', 'types', 'format'];

/** The first that applies: `test:types` checks types, and `lint:format` the format. */
const KIND_WORDS: [CheckKind, string[]][] = [
  ['e2e', ['e2e', 'playwright', 'cypress']],
  ['types', ['typecheck', 'types', 'type', 'typing', 'tsc', 'mypy', 'pyright', 'phpstan', 'psalm', 'dialyzer']],
  ['format', ['format', 'fmt', 'formatting', 'prettier']],
  ['lint', ['lint', 'lints', 'linter', 'eslint', 'biome', 'clippy', 'vet', 'rubocop', 'ruff', 'flake8', 'cs']],
  ['lint', ['analyse', 'analyze', 'shellcheck', 'phpcs']],
  ['test', ['test', 'tests', 'runtests', 'spec', 'specs', 'unit', 'unittest', 'pytest', 'jest', 'vitest', 'rspec']],
  ['test', ['phpunit', 'pest', 'mocha']],
  ['any', ['check', 'checks', 'verify', 'validate', 'ci', 'cibuild', 'qa', 'quality', 'precommit', 'presubmit']],
  ['build', ['build', 'compile']],
];

// biome-ignore format: lists of words
const WORDS = {
  /** These leave a check what it is. */
  neutral: ['run', 'once', 'all', 'fast', 'quick', 'short', 'code', 'style', 'js', 'ts', 'only'],
  /** These say which part of the repo it checks. */
  parts: [
    'frontend', 'backend', 'front', 'back', 'web', 'ui', 'server', 'client', 'api', 'app', 'mobile', 'desktop', 'cli',
    'core', 'lib', 'py', 'python', 'go', 'rust', 'php', 'ruby', 'node', 'java',
  ],
  /** A job of this name is no everyday check, whatever it turns out to run. */
  otherJob: [
    'fix', 'write', 'update', 'deploy', 'publish', 'release', 'watch', 'dev', 'serve', 'start', 'open', 'install',
    'setup', 'clean', 'reset', 'generate', 'gen', 'bench', 'benchmark', 'perf', 'live', 'prod', 'staging', 'staged',
    'integration', 'smoke', 'acceptance', 'system', 'mutation', 'fuzz', 'load', 'stress', 'slow', 'report', 'upload',
    'snapshot', 'snapshots', 'docker', 'env', 'deps', 'prepare', 'db',
  ],
};

export interface TaskName {
  kind: CheckKind | undefined;
  /** Its words beyond the kind, with dashes: `backend`, `translations`. Empty for a plain name. */
  qualifier: string;
  /** Whether the qualifier is a usual name for a part of a repo. */
  isPart: boolean;
  isOtherJob: boolean;
}

const CHECK_WORDS = new Set(KIND_WORDS.flatMap(([kind, words]) => (kind === 'build' ? [] : words)));

export function readName(name: string): TaskName {
  const all = wordsIn(name);
  const [kind, own = []] = KIND_WORDS.find(([, words]) => all.some((word) => words.includes(word))) ?? [];
  const rest = all.filter((word) => !CHECK_WORDS.has(word) && !own.includes(word) && !WORDS.neutral.includes(word));
  return {
    kind,
    qualifier: rest.join('-'),
    isPart: rest.length > 0 && rest.every((word) => WORDS.parts.includes(word)),
    isOtherJob: rest.some((word) => WORDS.otherJob.includes(word)),
  };
}

const BEFORE_VERB = ['run', 'exec', 'xtask', 'make', 'flake'];
const VERBS = list('test tests lint check verify analyse analyze typecheck ci precommit fmt format');
const isVerb = (word: string) => VERBS.includes(word.replace(/:[\w:-]+$/, ''));

/** The word of an unknown command that says that it checks: `melos run test:vm`, `earthly +test`, `run_tests --all`. */
export function ownVerb({ launchers, words: [program = '', ...args] }: Unwrapped): string | undefined {
  if (launchers.at(-1)?.endsWith(' run') && isVerb(program)) return program;
  if (!/^[\w.-]+$/.test(program) || /^(git|gh)$/.test(program)) return undefined;

  const words = args.filter((word) => !BEFORE_VERB.includes(word)).map((word) => word.replace(/^[+:]/, ''));
  // A container may stand in front, as in `ddev composer test`.
  const isInContainer = /^(docker|podman|ddev|lando)/.test(program);
  const verb = words.find((word, at) => isVerb(word) && (at === 0 || (isInContainer && word.startsWith('test'))));
  const isNamedSo = /[-_](tests?|lint)(\b|_)/.test(program) && !program.includes('.');
  return verb ?? (isNamedSo && args.length > 0 ? program : undefined);
}
