// Finds the program in a command, behind what only starts it.

/** What may stand before a program, and only finds it or sets its environment. */
const LAUNCHER = new RegExp(
  `^(?:${[
    '(?:npx|bunx|pnpx|npm exec|pnpm exec|pnpm dlx|yarn exec|yarn dlx|bun x)(?: (?:-y|--yes|--no-install|--no|--bun|--))*',
    '(?:uv|poetry|pdm|pipenv|rye) run(?: (?:--(?:extra|group|with|python|only-group|directory|project|package)[ =]\\S+|--(?:frozen|locked|dev|isolated|no-[a-z-]+|all-extras|all-groups|active)|-q|-m|--))*',
    'uvx|bundle exec|fvm|go tool|go run(?= [\\w.]+\\.\\w+/)|cross-env|env|xvfb-run(?: -a)?|timeout \\d+\\w?|c8|nyc|@?php(?: -d ?\\S+)*',
    'xargs(?: -[nPI] \\S+| -\\S+)*|dotenvx? (?:.* )?--|mise (?:exec|x) --',
    '(?:python[\\d.]*|py|coverage run)(?: -[WX] ?\\S+| -[Bbu]| --\\S+)* -m|coverage run|python[\\d.]*(?= (?:\\S*/)?manage\\.py)',
  ].join('|')}) (?=\\S)`,
);

/** The first words of those. Most commands have none, and are spared the expression. */
const LAUNCHING = new Set(
  `npx bunx pnpx npm pnpm yarn bun uv poetry pdm pipenv rye uvx bundle fvm go cross-env env xvfb-run timeout c8 nyc php
  @php xargs dotenv dotenvx mise py coverage`.split(/\s+/),
);

export const PYTHON_ENVIRONMENT = /^(uv|poetry|pdm|pipenv|rye) run\b/;

/** Where package managers put the programs that they install. */
export const INSTALLED = /^(\.\/)?(vendor|node_modules|\.?venv)\//;

export interface Launch {
  /** `NAME=value` before the program. */
  settings: string[];
  launchers: string[];
  /** The program as written, with its path. */
  path: string;
  /** The program's bare name, and its arguments. */
  words: string[];
}

const bareName = (path: string) => path.replace(/^.*\/|^\$\{\w+\}(?=\w)/, '').replace(/(?<=\w)@.*|\.phar$/, '');

export function launchOf(command: string[]): Launch {
  const settings: string[] = [];
  const launchers: string[] = [];
  let words = command;
  for (;;) {
    const [path = '', ...args] = words;
    const program = bareName(path);
    const mayLaunch = LAUNCHING.has(program) || program.startsWith('python');
    const launcher = mayLaunch && LAUNCHER.exec([program, ...args.slice(0, 12)].join(' '))?.[0].trim();
    if (/^[A-Za-z_]\w*=/.test(path)) {
      settings.push(path);
      words = args;
    } else if (launcher) {
      launchers.push(launcher);
      words = words.slice(launcher.split(' ').length);
    } else {
      return { settings, launchers, path, words: [program, ...args] };
    }
  }
}

const INTERPRETER = /^((ba|z)?sh|source|\.|node|tsx|ts-node|bun|python[\d.]*|ruby|perl)$/;

/** The script that a command runs, as it is written. */
export function scriptOf({ path, words: [program = '', ...args] }: Launch): string | undefined {
  if (!INTERPRETER.test(program)) return path.includes('/') || /\.(py|sh)$/.test(path) ? path : undefined;
  if (args.includes('-c') || args.includes('--test')) return undefined;
  const isOperand = (word: string, index: number) =>
    !/^-|^run$/.test(word) && !/^(-[re]|--(import|loader|require))$/.test(args[index - 1] ?? '');
  const operand = args.find(isOperand);
  return operand && /^\S*[./]\S*$/.test(operand) ? operand : undefined;
}
