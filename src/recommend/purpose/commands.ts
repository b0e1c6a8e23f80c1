// Tells a command from the prose around it. What a command does is the guard's to say.

import { JOINTS, PREPOSITIONS, SUBORDINATORS } from './words/grammar.ts';

/** Programs that are told what to run by their next word. */
const LAUNCHERS = /npm|pnpm|yarn|bun|uv|poetry|bundle|cargo|dotnet|deno|mvn|gradle|rake|ruff/;
/** Launchers that are English words too: "make tests pass". */
const WORDS = /make|just|go|task|mix|swift|dart|flutter|rails|composer|terraform/;
/** These may be whole commands, or only names: "migrate to pytest". */
const CHECKERS = /pytest|mypy|pyright|tsc|eslint|vitest|jest|rspec|rubocop|phpunit|tox/;
const SCRIPT = /(?:\.\/|bin\/|scripts\/)[\w/-]+(?:\.sh)?/;

const CHECK_NAME = /test|lint|check|verify|validate|spec|build|clippy|vet|e2e|analy[sz]e|\bci\b/;
const OPTION = /(?:-[pkmnCwD]|--filter|--features) [\w@/-]+|--?\w[\w=:-]*|--(?= -)/;
const PATH = /[\w.-]*\/(?:[\w./*-]*[\w/*])?(?:\.{3})?|\.(?!\S)|(?:src|app|backend)\b/;

const anyOf = (...parts: (RegExp | string)[]): string =>
  `(?:${parts.map((part) => (typeof part === 'string' ? part : part.source)).join('|')})`;

const LAUNCHER = `${anyOf(LAUNCHERS)}(?: ${anyOf(OPTION)})*`;
const TASK = `[\\w:-]{0,20}${anyOf(CHECK_NAME)}(?:[:_-][\\w:-]*\\w)?`;
const STARTER = anyOf(`${LAUNCHER} (?:run|exec)`, /npx|bunx|uvx|python3? -m/);
const SURE = anyOf(`${STARTER} [\\w@:-]*\\w(?: (?:test|check|run)\\b)?`, `${LAUNCHER} ${TASK}`);
const UNSURE = anyOf(`${anyOf(WORDS)} ${TASK}`, `${anyOf(SCRIPT)}(?: ${TASK})?`, CHECKERS);
const COMMAND = new RegExp(`(?<![\\w/.-])(?:${SURE}|(${UNSURE}))(?![\\w/-]|\\.\\w)((?: ${anyOf(OPTION, PATH)})*)`, 'g');

/** Any other word after a command may be an argument, and half a command is worse than none. */
const PROSE = [...JOINTS, ...PREPOSITIONS, ...SUBORDINATORS, 'has', 'pass', 'passes', 'first', 'afterwards', 'instead'];

const AFTER_RUN = /\b(?:(?:re)?run(?:s|ning)?|with|using)\b(?:.{0,60}(?:,|and))?:? `?$|[&:] $/i;
const BEFORE_PASS = /^(?: (?:must|should|has to) | passes| and [\w -]+ must pass| ?[をがでと])/;

export const looksLikeCheck = (command: string): boolean => CHECK_NAME.test(command) || CHECKERS.test(command);

/** Whether text in backticks is a command. A path may have spaces, but a command has one before any slash. */
export function isCommand(code: string, before: string): boolean {
  const isProgram = new RegExp(`^${anyOf(SCRIPT, CHECKERS)}(?: |$)`).test(code);
  return /^[^/ ]+ /.test(code) || (isProgram && (code.includes(' ') || AFTER_RUN.test(before)));
}

/** Replaces each command that stands without backticks. */
export const replaceCommands = (text: string, replace: (command: string) => string): string =>
  text.replace(COMMAND, (command, unsure: string | undefined, options: string, at: number) => {
    const isRun = AFTER_RUN.test(text.slice(0, at).slice(-100)) || BEFORE_PASS.test(text.slice(at + command.length));
    const nextWord = /^ ([\w'"]+)/.exec(text.slice(at + command.length))?.[1];
    const isWhole = nextWord === undefined || PROSE.includes(nextWord);
    return isWhole && (!unsure || isRun || /^ [-.]/.test(options)) ? replace(command) : command;
  });
