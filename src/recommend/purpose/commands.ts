// Tells a command from the prose around it. What a command does is the guard's to say.

/** Programs that are told what to run by their next word. */
// biome-ignore format: a word list
const LAUNCHERS = ['npm', 'pnpm', 'yarn', 'bun', 'npx', 'bunx', 'uv', 'uvx', 'poetry', 'bundle', 'python', 'python3',
  'cargo', 'dotnet', 'deno', 'mvn', 'gradle', 'rake', 'ruff'];

/** Launchers that are English words too: "make tests pass". */
const WORD_LAUNCHERS = [
  'make',
  'just',
  'go',
  'task',
  'mix',
  'swift',
  'dart',
  'flutter',
  'rails',
  'composer',
  'terraform',
];

/** These are whole commands, or only the names of tools: "migrate to pytest". */
const CHECKERS = ['pytest', 'mypy', 'pyright', 'tsc', 'eslint', 'vitest', 'jest', 'rspec', 'rubocop', 'phpunit', 'tox'];

const CHECK_NAME = /test|lint|check|verify|validate|spec|build|clippy|vet|e2e|analy[sz]e|\bci\b/;
const SCRIPT = /^(?:\.\/|bin\/|scripts\/)[\w/-]+(?:\.sh)?$/;

/** The word after one of these belongs to the command, whatever it is. */
const TAKES_WORD = ['run', 'exec', 'npx', 'bunx', 'uvx', '-m', '-p', '-k', '-C', '-w', '--filter', '--workspace'];
const USUAL_FOLDERS = ['.', 'src', 'app', 'lib', 'backend', 'frontend'];

const AFTER_RUN = /\b(?:(?:re)?run(?:s|ning)?|with|using|via)\b(?:[^.]{0,60}(?:,|and|then))?:? *$|(?:&&|:) *$/i;
const BEFORE_PASS = /^(?: (?:must|should|has to) | passes|(?: and [\w -]+)? must pass| ?[をがでと])/;
const BEFORE_OBJECT = /^ (?:the|a|my|it|that|pass|green|faster)\b/;

export const looksLikeCheck = (command: string): boolean =>
  CHECK_NAME.test(command) || CHECKERS.some((checker) => command.includes(checker));

/** Whether text in backticks is a command. A path may have spaces, but a command has one before any slash. */
export function isCommand(code: string, sentence: string): boolean {
  const [program = '', ...rest] = code.split(' ');
  if (rest.length > 0) return SCRIPT.test(program) || !program.includes('/');

  const isRun = AFTER_RUN.test(sentence.slice(0, sentence.indexOf(`\`${code}`)).slice(-100));
  return CHECKERS.includes(program) || (SCRIPT.test(program) && isRun);
}

function continuesCommand(word: string, taken: readonly string[]): boolean {
  const last = taken.at(-1) ?? '';
  if (TAKES_WORD.includes(last) || /^-|[/=]/.test(word) || USUAL_FOLDERS.includes(word)) return word !== '-';

  // A launcher takes one task, and so does a tool that it starts: "npx playwright test".
  const hasTask = taken.some((own, at) => looksLikeCheck(own) && !(at > 0 && CHECKERS.includes(own)));
  return TAKES_WORD.includes(word) || (!hasTask && looksLikeCheck(word));
}

const LONGEST_COMMAND = 200;

/** The command without backticks that begins at this place in the text, exactly as it is written there. */
export function commandAt(text: string, start: number, isQuoted = false): string | undefined {
  const stretch = /^[\w ./:=@*-]+/.exec(text.slice(start, start + LONGEST_COMMAND))?.[0] ?? '';
  // The sentence's own full stop is none of the command's, but those of "./..." are.
  const [program = '', ...words] = stretch.split(' ').map((word) => word.replace(/(?<=[\w*]|\w\/|\.{3})[.:]$/, ''));

  const isChecker = CHECKERS.includes(program) || SCRIPT.test(program);
  if (!isChecker && !LAUNCHERS.includes(program) && !WORD_LAUNCHERS.includes(program)) return undefined;

  const taken = [program];
  for (const word of words) {
    if (!continuesCommand(word, taken) || !stretch.startsWith([...taken, word].join(' '))) break;
    taken.push(word);
  }
  const command = taken.join(' ');
  if (!isChecker && taken.length === 1) return undefined;
  if (isQuoted || LAUNCHERS.includes(program) || / -|\.\/\.\.\./.test(command)) return command;

  const after = text.slice(start + command.length);
  const isRun = AFTER_RUN.test(text.slice(Math.max(0, start - 100), start)) && !BEFORE_OBJECT.test(after);
  return isRun || BEFORE_PASS.test(after) ? command : undefined;
}
