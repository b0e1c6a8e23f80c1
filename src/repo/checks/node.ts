import { type Check, PURPOSES, type Purpose, type RepoFiles } from './check.ts';
import { dig, isTable, jsonManifest } from './manifest.ts';
import { findPackageManager, scriptCommand } from './package-manager.ts';
import { commandsOf, commandsReached, watchesOrRewrites } from './shell-text.ts';

type Scripts = Map<string, string[]>;

const withSiblings = (name: string) => [
  name,
  ...['ci', 'check', 'run', 'once'].flatMap((word) => [`${name}:${word}`, `${name}-${word}`]),
  `ci:${name}`,
  `check:${name}`,
];

/** Best first. */
const SCRIPT_NAMES: Record<Purpose, string[]> = {
  test: ['test', 'test:unit', 'tests', 'unit'].flatMap(withSiblings),
  lint: [...['lint', 'lint:js', 'lint:eslint', 'eslint'].flatMap(withSiblings), 'check', 'format:check', 'fmt:check'],
  types: [
    ...['typecheck', 'type-check', 'check-types'].flatMap(withSiblings),
    ...['check:types', 'types:check', 'type:check', 'test:types', 'lint:types', 'tsc', 'check'],
  ],
  build: withSiblings('build'),
};

/** Tools that watch or fix unless told not to, and the flag that tells them. */
const NEEDS_FLAG = [
  { tool: /(^|[ /])vitest( |$)/, told: / (run|--run|--no-watch|--watch[= ]false)( |$)|\bCI=(true|1)/, flag: '--run' },
  {
    tool: /\b(react-scripts|craco|react-app-rewired) test\b/,
    told: /--watchAll|\bCI=(true|1)/,
    flag: '--watchAll=false',
  },
  { tool: /\bng test\b/, told: /--no-watch|--watch/, flag: '--watch=false' },
  { tool: /\bvue-cli-service lint\b/, told: /--no-fix/, flag: '--no-fix' },
];

const missingFlag = (command: string) =>
  NEEDS_FLAG.find(({ tool, told }) => tool.test(command) && !told.test(command))?.flag;

const SCRIPT_RUNNER = /\b(npm|pnpm|yarn|bun|run-s|run-p|npm-run-all2?|node --run)\b/;

/** The scripts that a command runs: `npm run a`, `run-s a b:*`, `concurrently npm:a`. */
function scriptsCalled(command: string, scripts: Scripts): string[] {
  if (!SCRIPT_RUNNER.test(command)) return [];
  return command.split(' ').flatMap((word) => {
    const name = word.replace(/^(npm|pnpm|yarn|bun):/, '');
    if (!name.endsWith('*')) return scripts.has(name) ? [name] : [];
    const prefix = name.slice(0, name.indexOf('*'));
    // To npm-run-all, `lint:*` takes in `lint:js` but not `lint:js:fix`.
    const anyDepth = name.endsWith('**') || name !== word;
    return [...scripts.keys()].filter(
      (other) => prefix && other.startsWith(prefix) && (anyDepth || !other.includes(':', prefix.length)),
    );
  });
}

/** How to run the script as a check, or undefined if it is none. */
function asCheck(name: string, scripts: Scripts): { name: string; flag?: string } | undefined {
  const last = scripts.get(name)?.at(-1);
  if (!last) return undefined;
  const commands = commandsReached(name, (current) => {
    const own = scripts.get(current) ?? [];
    const hooks = [`pre${current}`, `post${current}`].filter((hook) => scripts.has(hook));
    return { commands: own, next: [...hooks, ...own.flatMap((command) => scriptsCalled(command, scripts))] };
  });
  // A flag that we add reaches the script's last command only.
  const unfit = (command: string) => watchesOrRewrites(command) || (command !== last && missingFlag(command));
  return commands.some(unfit) ? undefined : { name, flag: missingFlag(last) };
}

export function nodeChecks(repo: RepoFiles): Check[] {
  const manifest = jsonManifest(repo.read('package.json'));
  const table = dig(manifest, 'scripts');
  if (!isTable(table)) return [];
  const scripts: Scripts = new Map(
    Object.entries(table).map(([name, text]) => [name, typeof text === 'string' ? commandsOf(text) : []]),
  );
  const manager = findPackageManager(repo, manifest);
  return PURPOSES.flatMap((purpose) => {
    const fit = SCRIPT_NAMES[purpose].flatMap((name) => asCheck(name, scripts) ?? []);
    const best = fit.find(({ flag }) => !flag) ?? fit[0];
    return best ? { purpose, tool: manager, command: scriptCommand(manager, best.name, best.flag) } : [];
  });
}
