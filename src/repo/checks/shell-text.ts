// These read a script's text only far enough to tell whether it is fit to be a check.

const WATCHES_OR_REWRITES = [
  / --(watch(All|-all|-path)?|looponfail)(?![\w-]|[= ]false)/,
  / --(fix(-only)?|write|apply(-unsafe)?|in-place|update(Snapshot|-snapshots?)?)(?![\w-]|[= ]false)/,
  /(^|[ /])(nodemon|onchange|chokidar|watchexec|ptw|pytest-watch|tsc-watch)( |$)/,
  /\b(vitest (watch|dev)|cypress open|cargo watch)\b/,
];

/** These mean something else to other tools: `-w` is a workspace to npm, and `--ui` a test style to Mocha. */
const TOOL_FLAGS = [
  { tool: /\b(tsc|mocha|ava|vitest|rollup|webpack|prettier|gofmt|gofumpt|goimports|shfmt)\b/, flag: / -w( |$)/ },
  { tool: /\b(jest|vitest|ava)\b/, flag: / -u( |$)/ },
  { tool: /\b(vitest|playwright)\b/, flag: / --ui( |$)/ },
];

const FORMATTER = /(^|[ /])((cargo|go|deno|dprint|terraform) fmt|ruff format|black|isort|oxfmt)( |$)/;
const FORMATTER_ONLY_REPORTS = / -(-check|check|-diff|-list-different)\b/;

const NO_OP = /^(echo|printf|exit|true|false|:)( |$)/;

/** The simple commands of a script, without those that only print or exit, such as npm's "no test specified". */
export const commandsOf = (script: string): string[] =>
  script
    .replace(/\b(echo|printf) +("[^"]*"|'[^']*')/g, 'echo')
    .split(/[\n;&|]/)
    .map((command) => command.replace(/[\s"']+/g, ' ').trim())
    .filter((command) => command && !NO_OP.test(command));

export const watchesOrRewrites = (command: string): boolean =>
  WATCHES_OR_REWRITES.some((pattern) => pattern.test(command)) ||
  TOOL_FLAGS.some(({ tool, flag }) => tool.test(command) && flag.test(command)) ||
  (FORMATTER.test(command) && !FORMATTER_ONLY_REPORTS.test(command));

/** Far more than a real check runs through. It keeps a huge file in which all refers to all from taking minutes. */
const MAX_FOLLOWED = 200;

/** Every command that running `name` leads to, each script or target taken once, however they refer to each other. */
export function commandsReached(name: string, step: (name: string) => { commands: string[]; next: string[] }) {
  const names = new Set([name]);
  const reached: string[][] = [];
  for (const current of names) {
    const { commands, next } = step(current);
    reached.push(commands);
    for (const other of next) if (names.size < MAX_FOLLOWED) names.add(other);
  }
  return reached.flat();
}
