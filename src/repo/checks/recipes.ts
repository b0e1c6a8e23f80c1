// Makefiles and justfiles, read as they are written: nothing is evaluated.
import { matching } from '../../text/glob.ts';
import { cached, childOf, nameOf, parentOf, resolveIn, stringsOf, type Tree } from '../tree.ts';

export interface Task {
  /** Each runs in a shell of its own. */
  scripts: string[];
  /** The tasks that run with it. */
  needs: string[];
  /** Where it runs, from the folder of its file. */
  folder?: string;
  /** It can be reached from another task, but not asked for by its name alone. */
  isHidden?: boolean;
}

export interface TaskList {
  tasks: Map<string, Task>;
  /** The task that runs when none is named. */
  first?: string;
  /** There may be tasks that we cannot see. */
  isPartial?: boolean;
}

const MAX_INCLUDES = 40;
const MAX_EXPANSIONS = 4;
const MAX_TARGETS = 50;
const MAX_LINE = 4000;

const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);

/** A line that starts with `-` may fail. */
function asScript(line: string): string {
  const [, marks = '', command = ''] = /^([\s@+-]*)(.*)$/s.exec(line) ?? [];
  return marks.includes('-') ? `${command} || true` : command;
}

const VARIABLE = /\$[({](?:call +)?([\w.-]+)(?:,[^()]*)?[)}]/g;

/** `\0` stands for the shell's `$` until Make's own are gone. */
function expand(text: string, variables: Map<string, string>): string {
  let room = MAX_LINE;
  function replacement(_all: string, name: string, at: number, line: string): string {
    const value = variables.get(name);
    room -= value?.length ?? 0;
    if (room < 0) return '\0UNKNOWN';
    if (value !== undefined && !/\$\((shell|if|or|firstword) /.test(value)) return value;
    // As a command's first word, `$(PYTEST)` most likely is pytest.
    const isFirst = /(^|[;&|])[\s@+-]*$/.test(line.slice(Math.max(0, at - 8), at));
    if (isFirst) return name.toLowerCase().replaceAll('_', '-');
    return value === undefined ? '' : '\0UNKNOWN';
  }

  let expanded = text.replaceAll('$$', '\0');
  for (let round = 0; round < MAX_EXPANSIONS; round++) expanded = expanded.replace(VARIABLE, replacement);
  return expanded.replaceAll('$(shell ', '$(').replaceAll('\0', '$');
}

interface Rule {
  targets: string;
  prerequisites: string;
  recipe: string[];
}

const ASSIGNMENT = /^ *(?:(?:export|override) +)?([\w.-]+)\s*([:?+!]*)=\s*([^#]*)/;
/** With an `=`, a line like a rule sets a variable: `test: CFLAGS = -g`. */
const RULE = /^([^:=#]+)::?([^=#;]*)(?:;(.*)|#.*)?$/;
const DEFINITION = /^(?:(?:export|override) +)?define\s+(\S+).*\n([\s\S]*?)^\s*endef\b/gm;

/** The rules and variables of a Makefile and of those that it includes. */
function parseMakefile(tree: Tree, file: string) {
  const variables = new Map(Object.entries({ MAKE: 'make', CURDIR: '.' }));
  const rules: Rule[] = [];
  const files = new Set([file]);
  let isPartial = false;

  function include(pattern: string): void {
    const path = resolveIn(parentOf(file), pattern);
    const present = tree.isFolder(parentOf(path)) ? tree.list(parentOf(path)).files : [];
    const names = present.filter(matching([nameOf(path)]));
    isPartial ||= names.length === 0;
    for (const name of names) if (files.size < MAX_INCLUDES) files.add(childOf(parentOf(path), name));
  }

  for (const current of files) {
    const text = tree.text(current).replaceAll('\\\n', ' ');
    for (const [, name = '', body = ''] of text.matchAll(DEFINITION)) variables.set(name, body.replace(/^\s*@/gm, ''));

    for (const line of text.replace(DEFINITION, '').split('\n')) {
      const [, included] = /^[-s]?include\s+([^#]*)/.exec(line) ?? [];
      const [, name, sign, value = ''] = ASSIGNMENT.exec(line) ?? [];
      const [, targets, prerequisites = '', inline] = RULE.exec(line) ?? [];
      if (line.startsWith('\t')) rules.at(-1)?.recipe.push(line);
      else if (included) wordsOf(expand(included, variables)).forEach(include);
      else if (name && sign === '+') variables.set(name, `${variables.get(name) ?? ''} ${value.trim()}`);
      else if (name) variables.set(name, variables.get(name) ?? value.trim());
      else if (targets) rules.push({ targets, prerequisites, recipe: stringsOf(inline) });
    }
  }
  return { rules, variables, isPartial };
}

export function readMakefile(tree: Tree, file: string): TaskList {
  const { rules, variables, isPartial } = parseMakefile(tree, file);
  const listed = (text: string) => wordsOf(expand(text, variables));
  const phony = rules.flatMap(({ targets, prerequisites }) =>
    targets.trim() === '.PHONY' ? listed(prerequisites) : [],
  );

  const tasks = new Map<string, Task>();
  for (const { targets, prerequisites, recipe } of rules) {
    const needs = listed(prerequisites);
    const scripts = recipe.map((line) => asScript(expand(line, variables)));
    for (const target of listed(targets).slice(0, MAX_TARGETS)) {
      // Beside a folder named `test`, such a target only ever says that it is up to date.
      // A file that is not in the repo, such as `bin/linter`, is a tool to fetch or an output.
      const isThere = tree.has(resolveIn(parentOf(file), target));
      const isSkipped = (isThere ? needs.length === 0 : /[/$]/.test(targets)) && !phony.includes(target);
      const task = cached(tasks, target, () => ({ scripts: [], needs: [] }));
      task.scripts = task.scripts.concat(isSkipped ? [] : scripts);
      task.needs = task.needs.concat(needs);
    }
  }
  const names = [...tasks.keys()];
  const first = variables.get('.DEFAULT_GOAL') ?? names.find((target) => !/^\.|%/.test(target));
  const matchesAny = (target: string) => /^(%|\.DEFAULT|[\w-]+%|%[\w-]+)$|[$(]/.test(target);
  return { tasks, first, isPartial: isPartial || names.some(matchesAny) };
}

const PARAMETER = / +[+*$]*[\w-]+(?:=(?:"[^"]*"|'[^']*'|[\w-]+))?/.source;
/** Its name, its parameters, and the recipes that it needs. */
const RECIPE = new RegExp(`^@?([\\w-]+)((?:${PARAMETER})*) *:(?!=)([^#]*)`);

export function readJustfile(tree: Tree, file: string): TaskList {
  const text = tree.text(file).replaceAll('\\\n', ' ');
  const valuesIn = (source: string, pattern: RegExp) =>
    [...source.matchAll(pattern)].map(([, name = '', , value = '']): [string, string] => [name, value]);
  const variables = valuesIn(text, /^(?:export +)?([\w-]+) *:= *(["'])(.*)\2 *$/gm);
  const tasks = new Map<string, Task>();
  // Attributes stay with the recipe below them.
  for (const block of text.split(/(?<!^\[.*)\n(?=\S)/m)) {
    const [attributes = ''] = /^(\[.*\n)*/.exec(block) ?? [];
    const [header = '', ...body] = block.slice(attributes.length).split('\n');
    const [, name, parameters = '', needs = ''] = RECIPE.exec(header) ?? [];
    if (!name) continue;

    const optional = valuesIn(parameters, /\*\$?([\w-]+)/g);
    const defaults = valuesIn(parameters, /([\w-]+)=(["'])(.*?)\2/g);
    const values = new Map([['just_executable()', 'just'], ...variables, ...optional, ...defaults]);
    const lines = body.map((line) => line.replace(/\{\{ *(.*?) *\}\}/g, (_all, key) => values.get(key) ?? '$UNKNOWN'));
    const needsArgument = wordsOf(parameters.replace(/(["']).*?\1/g, '')).some((word) => !/^\*|=/.test(word));
    tasks.set(name, {
      scripts: lines[0]?.trim().startsWith('#!') ? [lines.join('\n')] : lines.map(asScript),
      needs: wordsOf(needs.replace(/\(\s*([\w-]+)[^)]*\)/g, '$1').replace('&&', '')),
      folder: /working-directory[:(] *["'](.*?)["']/.exec(attributes)?.[1],
      isHidden: needsArgument || name.startsWith('_') || /\b(private|confirm)\b/.test(attributes),
    });
  }
  const first = tasks.keys().next().value;
  for (const [, alias = '', name = ''] of text.matchAll(/^alias +([\w-]+) *:= *([\w-]+)/gm)) {
    tasks.set(alias, { scripts: [], needs: [name], isHidden: true });
  }
  return { tasks, first, isPartial: /^(import|mod)\??\s|^set fallback/m.test(text) };
}
