// Makefiles and justfiles, read as they are written: nothing is evaluated.
import { matching } from '../../text/glob.ts';
import { childOf, nameOf, parentOf, resolveIn, type Tree } from '../tree.ts';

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

function expand(text: string, variables: Map<string, string>): string {
  let expanded = text.replaceAll('$$', '\0');
  let room = MAX_LINE;
  for (let round = 0; round < MAX_EXPANSIONS && room > 0 && expanded.includes('$'); round++) {
    expanded = expanded.replace(
      /\$[({](?:call +)?([\w.-]+)(?:,[^()]*)?[)}]/g,
      (_all, name: string, at: number, line: string) => {
        const value = variables.get(name);
        room -= value?.length ?? 0;
        if (room < 0) return '\0UNKNOWN';
        if (value !== undefined && !/\$\((shell|if|or|firstword) /.test(value)) return value;
        // `$(PYTEST)` most likely is pytest.
        if (/(^|[;&|])[\s@+-]*$/.test(line.slice(Math.max(0, at - 8), at)))
          return name.toLowerCase().replaceAll('_', '-');
        return value === undefined ? '' : '\0UNKNOWN';
      },
    );
  }
  return expanded.replaceAll('$(shell ', '$(').replaceAll('\0', '$');
}

export function readMakefile(tree: Tree, file: string): TaskList {
  const folder = parentOf(file);
  const variables = new Map([
    ['MAKE', 'make'],
    ['CURDIR', '.'],
  ]);
  const rules: { targets: string; prerequisites: string; recipe: string[] }[] = [];
  const files = new Set([file]);
  let isPartial = false;

  function include(pattern: string): void {
    const path = resolveIn(folder, pattern);
    const present = tree.isFolder(parentOf(path)) ? tree.list(parentOf(path)).files : [];
    const names = present.filter(matching([nameOf(path)]));
    isPartial ||= names.length === 0 || files.size + names.length > MAX_INCLUDES;
    for (const name of names) if (files.size < MAX_INCLUDES) files.add(childOf(parentOf(path), name));
  }

  for (const current of files) {
    let recipe: string[] = [];
    let defined: string | undefined;
    for (const line of tree.text(current).replaceAll('\\\n', ' ').split('\n')) {
      if (defined !== undefined) {
        if (/^\s*endef\b/.test(line)) defined = undefined;
        else variables.set(defined, `${variables.get(defined) ?? ''}${asScript(line)}\n`);
      } else if (line.startsWith('\t')) {
        recipe.push(line);
      } else if (line !== '' && !line.startsWith('#')) {
        defined = /^(?:(?:export|override) +)?define\s+(\S+)/.exec(line)?.[1];
        const [, included] = /^[-s]?include\s+([^#]*)/.exec(line) ?? [];
        const [, name, sign, value = ''] =
          /^ *(?:(?:export|override) +)?([\w.-]+)\s*([:?+!]*)=\s*([^#]*)/.exec(line) ?? [];
        // With an `=`, a line like a rule sets a variable: `test: CFLAGS = -g`.
        const [, targets, prerequisites = '', inline] = /^([^:=#]+)::?([^=#;]*)(?:;(.*)|#.*)?$/.exec(line) ?? [];
        if (included) wordsOf(expand(included, variables)).forEach(include);
        else if (name && sign === '+') variables.set(name, `${variables.get(name) ?? ''} ${value.trim()}`);
        else if (name && !variables.has(name)) variables.set(name, value.trim());
        else if (targets && !name) {
          recipe = inline ? [inline] : [];
          rules.push({ targets, prerequisites, recipe });
        }
      }
    }
  }

  const tasks = new Map<string, Task>();
  for (const { targets, prerequisites, recipe } of rules) {
    const needs = wordsOf(expand(prerequisites, variables));
    const scripts = recipe.map((line) => asScript(expand(line, variables)));
    for (const target of wordsOf(expand(targets, variables)).slice(0, MAX_TARGETS)) {
      const task = tasks.get(target) ?? { scripts: [], needs: [] };
      tasks.set(target, task);
      for (const script of scripts) task.scripts.push(script);
      for (const need of needs) task.needs.push(need);
    }
  }
  const phony = new Set(tasks.get('.PHONY')?.needs);
  for (const [target, task] of tasks) {
    // Beside a folder named `test`, such a target only ever says that it is up to date.
    if (task.needs.length === 0 && !phony.has(target) && tree.has(childOf(folder, target))) task.scripts = [];
    isPartial ||= target === '%' || target === '.DEFAULT' || /^[\w-]+%$|^%[\w-]+$|[$(]/.test(target);
  }
  const first = variables.get('.DEFAULT_GOAL') ?? [...tasks.keys()].find((target) => !/^\.|%/.test(target));
  return { tasks, first, isPartial };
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
  const blocks = text.split(/\n(?=\S)/);
  blocks.forEach((block, index) => {
    const [header = '', ...body] = block.split('\n');
    const [, name, parameters = '', needs = ''] = RECIPE.exec(header) ?? [];
    if (!name) return;
    const optional = valuesIn(parameters, /\*\$?([\w-]+)/g);
    const values = new Map([...variables, ...optional, ...valuesIn(parameters, /([\w-]+)=(["'])(.*?)\2/g)]);
    const lines = body.map((line) =>
      line.replace(
        /\{\{ *(.*?) *\}\}/g,
        (_all, key: string) => values.get(key) ?? (key.startsWith('just_exe') ? 'just' : '$UNKNOWN'),
      ),
    );
    const attributes =
      blocks
        .slice(Math.max(0, index - 3), index)
        .join('\n')
        .match(/(^\[.*\n?)+$(?!\n)/m)?.[0] ?? '';
    const isNeeded = wordsOf(parameters.replace(/(["']).*?\1/g, '')).some((word) => !/^\*|=/.test(word));
    tasks.set(name, {
      scripts: lines[0]?.trim().startsWith('#!') ? [lines.join('\n')] : lines.map(asScript),
      needs: wordsOf(needs.replace(/\(\s*([\w-]+)[^)]*\)/g, '$1').replace('&&', '')),
      folder: /working-directory[:(] *["'](.*?)["']/.exec(attributes)?.[1],
      isHidden: isNeeded || name.startsWith('_') || /\b(private|confirm)\b/.test(attributes),
    });
  });
  const first = tasks.keys().next().value;
  for (const [, alias = '', name = ''] of text.matchAll(/^alias +([\w-]+) *:= *([\w-]+)/gm)) {
    tasks.set(alias, { scripts: [], needs: [name], isHidden: true });
  }
  return { tasks, first, isPartial: /^(import|mod)\??\s|^set fallback/m.test(text) };
}
