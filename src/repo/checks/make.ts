import { type Check, PURPOSES, type Purpose, type RepoFiles } from './check.ts';
import { plainText } from './manifest.ts';
import { commandsOf, commandsReached, watchesOrRewrites } from './shell-text.ts';

interface Rule {
  prerequisites: string[];
  recipe: string[];
}

export interface MakeCheck extends Check {
  /** Every word in the recipes that it runs, in lower case so that `$(GO)` counts as `go`. */
  words: Set<string>;
}

/** Best first. */
const TARGET_NAMES: Record<Purpose, string[]> = {
  test: ['test', 'tests', 'test-ci', 'test-unit', 'unit-test', 'unit-tests', 'check'],
  lint: ['lint', 'lint-check', 'lint-ci', 'check-lint', 'clippy', 'vet', 'check', 'fmt-check', 'format-check'],
  types: ['typecheck', 'type-check', 'check-types', 'mypy'],
  build: ['build', 'all'],
};

const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);

/** The rules of each target as written. Includes and variables are not followed, since that takes running Make. */
function readRules(text: string): Map<string, Rule[]> {
  const rules = new Map<string, Rule[]>();
  let current: Rule | undefined;
  let inDefine = false;
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (inDefine || /^((export|override) +)?define\s/.test(line)) {
      inDefine = !/^\s*endef\b/.test(line);
    } else if (line.startsWith('\t')) {
      current?.recipe.push(line);
    } else {
      // With an `=`, the line sets a variable: `test := 1`, `test: CFLAGS = -g`.
      const [, targets, prerequisites = '', inline = ''] = /^([^:=#]+)::?([^=#;]*)(?:;(.*)|#.*)?$/.exec(line) ?? [];
      if (!targets) continue;
      current = { prerequisites: wordsOf(prerequisites), recipe: [inline] };
      for (const target of wordsOf(targets)) {
        if (!rules.has(target)) rules.set(target, []);
        rules.get(target)?.push(current);
      }
    }
  }
  return rules;
}

export function makeChecks(repo: RepoFiles): MakeCheck[] {
  const rules = readRules(plainText(repo.read('GNUmakefile') ?? repo.read('makefile') ?? repo.read('Makefile')));
  const prerequisitesOf = (target: string) => (rules.get(target) ?? []).flatMap((rule) => rule.prerequisites);

  const step = (target: string) => {
    const lines = (rules.get(target) ?? []).flatMap((rule) => rule.recipe);
    const commands = lines.flatMap((line) => commandsOf(line.replace(/^[\s@+-]+/, '').replace(/(^|\s)#.*/, '')));
    const subMakes = commands.filter((command) => /^(make|\$[({]MAKE[)}]) /.test(command)).flatMap(wordsOf);
    return { commands, next: [...prerequisitesOf(target), ...subMakes] };
  };

  function asCheck(purpose: Purpose, target: string): MakeCheck | [] {
    const commands = commandsReached(target, step);
    const prerequisites = prerequisitesOf(target);
    // A prerequisite with no rule here is a file to build, or comes from an include.
    const doesWork = commands.length > 0 || prerequisites.some((other) => !rules.has(other));
    if (!doesWork || commands.some(watchesOrRewrites)) return [];
    // Beside a folder named `test`, such a target only ever says that it is up to date.
    if (prerequisites.length === 0 && !prerequisitesOf('.PHONY').includes(target) && repo.exists(target)) return [];
    const words = new Set(commands.flatMap((command) => command.toLowerCase().split(/[^\w-]+/)));
    return { purpose, tool: 'make', command: `make ${target}`, words };
  }

  return PURPOSES.flatMap((purpose) => TARGET_NAMES[purpose].flatMap((name) => asCheck(purpose, name)).slice(0, 1));
}
