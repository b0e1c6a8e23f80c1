// What the tasks of Rake, tox and Nx, and the steps of Rails' `bin/ci`, plainly run. They are read only for hazards.
import { childOf, dig, itemsOf, stringsOf, type Tree } from '../tree.ts';

/** Of tasks or environments, for one command. */
const MAX_NAMES = 50;

const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, found = '']) => found);

const rubyCommands = (text: string) =>
  captures(text, /^[ \t]*(?:(?:sh|system!?|exec)[( ]+|step +"[^"]*", *)(["'].*)/gm).map((line) =>
    line.replace(/#\{.*?\} ?|["',)]/g, ''),
  );

function rakeCommands(text: string, asked: string[]): string[] {
  const blocks = text.split(/^[ \t]*(?=task\b|desc |[\w:]+Task\.new)/m);
  const names = new Set(asked.length > 0 ? asked : ['default']);
  const commands: string[] = [];
  for (const name of names) {
    commands.push(`rake ${name}`);
    for (const block of blocks) {
      const head = block.split(/\bdo\b|[\n{]/, 1)[0] ?? '';
      const [, own = 'rubocop', ...needs] = head.replace(/^[\w:]+Task\.new/, 'task').match(/\w+(:\w+)*/g) ?? [];
      if (own !== name.split(':').at(-1)) continue;
      for (const need of [...needs, ...captures(block, /Task\[[:"']([\w:]+)/g)])
        if (names.size < MAX_NAMES) names.add(need);
      commands.push(...rubyCommands(block));
      if (head.startsWith('RuboCop')) commands.push(`rubocop ${block.match(/(?<!\w)-[\w-]+/g)?.join(' ')}`);
    }
  }
  return commands;
}

function toxCommands(tree: Tree, folder: string, args: string[]): string[] {
  const ini = tree.text(childOf(folder, 'tox.ini'));
  const setting = (section: string, key: string) =>
    new RegExp(`^${key} *=(.*(\\n+[ \\t#].*)*)`, 'm').exec(
      ini.split(/^\[/m).find((text) => text.startsWith(`${section}]`)) ?? '',
    )?.[1];
  const toml =
    dig(tree.toml(tree.find(folder, 'pyproject.toml')), 'tool', 'tox') ?? tree.toml(childOf(folder, 'tox.toml'));
  const listed = /(?:^| )-e ?(\S+)/.exec(args.join(' '))?.[1] ?? setting('tox', 'env_?list') ?? dig(toml, 'env_list');
  const environments = stringsOf(listed)
    .join()
    .match(/[\w.-]+/g) ?? ['py'];
  return environments.slice(0, MAX_NAMES).flatMap((name) => {
    const lines = (setting(`testenv:${name}`, 'commands') ?? setting('testenv', 'commands') ?? '').split('\n');
    const lists = itemsOf(dig(toml, 'env', name, 'commands') ?? dig(toml, 'env_run_base', 'commands'));
    // `lint: black .` holds only for the environments of that name.
    const own = lines.filter((line) => name.includes(/^\s*([\w-]+): /.exec(line)?.[1] ?? ''));
    return [
      ...own.map((line) => line.replace(/^\s*[\w-]+: |\{posargs:?(.*?)\}/g, '$1')),
      ...lists.map((words) => stringsOf(words).join(' ')),
    ];
  });
}

function nxCommands(tree: Tree, folders: string[], args: string[]): string[] {
  const tables = [
    tree.json('nx.json').targetDefaults,
    ...folders.map((folder) => tree.json(tree.find(folder, 'project.json')).targets),
  ];
  const names = new Set(args.flatMap((word) => word.split(/[,:=]/)));
  const commands: string[] = [];
  for (const name of names) {
    for (const target of tables.map((table) => dig(table, name))) {
      const options = dig(target, 'options');
      const steps = [target, options, ...itemsOf(dig(options, 'commands'))];
      commands.push(...steps.flatMap((step) => stringsOf(dig(step, 'command') ?? step)));
      for (const flag of ['fix', 'write', 'watch']) if (dig(options, flag) === true) commands.push(`nx --${flag}`);
      for (const need of stringsOf(dig(target, 'dependsOn'))) names.add(need.replace('^', ''));
    }
  }
  return commands;
}

/** `folders` are all that the survey looks in. */
export function commandsBehind([program, ...args]: string[], tree: Tree, folder: string, folders: string[]): string[] {
  const textOf = (name: string) => tree.text(childOf(folder, name));
  if (program === 'rake') return rakeCommands(textOf('Rakefile'), args);
  if (program === 'ci') return rubyCommands(textOf('config/ci.rb'));
  if (program === 'tox') return toxCommands(tree, folder, args);
  return program === 'nx' ? nxCommands(tree, folders, args) : [];
}
