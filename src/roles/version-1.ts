import { skillsFolderOf } from '../codex/place.ts';
import type { Definition } from '../codex/roles.ts';
import { type Setup, targetDefinitions } from '../codex/setup.ts';
import { readSkills } from '../codex/skills.ts';
import { isUnedited, stampVersion } from '../edit/stamp.ts';
import { FOCUSES, type Focus } from '../recommend/kinds.ts';
import { readCodeSpans } from '../text/encode.ts';
import { isInside } from '../text/paths.ts';
import { oneLine, shorten } from '../text/words.ts';
import type { StoredRole } from './answers.ts';
import { repoChecks, surveyOf } from './checks.ts';
import { descriptionOf, instructionsOf } from './ids.ts';
import { readRole } from './read.ts';

// Roles of 0.1.0 kept few of their answers in notes, so the rest are read from their text.

const HEADINGS: Partial<Record<Focus, string>> = {
  security: 'Security',
  tests: 'Tests',
  performance: 'Performance',
  diagnosis: 'Diagnosis',
  logs: 'Logs and triage',
  docs: 'Docs and research',
  refactoring: 'Refactoring',
  data: 'Data and migrations',
  ui: 'UI and accessibility',
  infrastructure: 'CI and infrastructure',
};

const TASK = 'tests?|unit|lint|eslint|check|tsc|clippy|vet|types?|typecheck';
const VARIANT = 'unit|tests?|js|eslint|types|lint|ci|check|run|once';
const SCRIPT = `(?:(?:ci|check):)?(?:${TASK}|(?:format|fmt)(?=[:-]check))(?:[:-](?:${VARIANT}))*`;
const RUNNER = '(?:npm|pnpm|yarn|bun)';
const PYTHON_LINTER = 'ruff check(?: --no-fix)?|flake8|mypy|(?:based)?pyright|ty check';

/** Version 1 put its checks together from these words alone, so any other command came from the user. */
const FOUND_CHECK = new RegExp(
  `^(?:${[
    String.raw`${RUNNER}(?: run)? ${SCRIPT}(?: --)?(?: --[\w=-]+)?`,
    `make (?:${SCRIPT}|mypy)`,
    'cargo (?:test|clippy)(?: --workspace)?',
    String.raw`go (?:test|vet) \./\.\.\.|golangci-lint run`,
    '(?:[./]+)?(?:gradlew?|mvnw?) (?:check|test)',
    String.raw`(?:\w+ run )?(?:pytest|python manage\.py test|tox|${PYTHON_LINTER})(?: \.)?`,
  ].join('|')})$`,
);
const BUILD_SCRIPT = '(?:(?:ci|check):)?build(?:[:-](?:ci|check|run|once))?';
/** It named a build only where it found nothing better. */
const FOUND_BUILD = new RegExp(`^(?:make (?:build|all)|${RUNNER} run ${BUILD_SCRIPT})$`);

const CHECK_WORDS = '(?:run the checks that cover your change|settle a point, you may run)';
const CHECK_LINE = new RegExp(`${CHECK_WORDS}(?: \\(in \`[^\`]+\`\\))?: (.*)`);

const NO_CHECKS = 'that the change is unchecked.';

/** The found checks came first, and then what the user allowed. */
export function foundAmong(commands: string[]): string[] {
  const end = commands.findIndex(
    (command, index) => !FOUND_CHECK.test(command) && !(index === 0 && FOUND_BUILD.test(command)),
  );
  return end < 0 ? commands : commands.slice(0, end);
}

const SKILL_LINE = /^This repository's checks(?: \(in `[^`]+`\))?: (.*)/m;

/** The commands that one of the set-up's version 1 files names. */
interface Witness {
  text: string;
  commands: string[];
  /** Whether nobody can have changed them: the file is unedited, or they are its notes. */
  isSure: boolean;
  isSkill?: boolean;
}

function witnessesIn(setup: Setup, exceptText: string): Witness[] {
  const roles = targetDefinitions(setup).map((definition): Witness => {
    const { text } = definition;
    const { allow, isReadOnly } = readRole(definition);
    const named = readCodeSpans(CHECK_LINE.exec(instructionsOf(definition))?.[1] ?? '');
    return { text, commands: foundAmong(isReadOnly ? (allow ?? []) : named), isSure: isReadOnly || isUnedited(text) };
  });
  const skills = readSkills(setup.files, setup.place)
    .filter(({ file }) => isInside(skillsFolderOf(setup.place), file))
    .map(({ text }): Witness => {
      const commands = readCodeSpans(SKILL_LINE.exec(text)?.[1] ?? '');
      return { text, commands, isSure: isUnedited(text), isSkill: true };
    });
  return [...skills, ...roles].filter(({ text }) => text !== exceptText && stampVersion(text) === 1);
}

/**
 * Version 1 wrote found checks and allowed commands in one list. A command counts as found only where the repo has that
 * check today, or another file names it too. The skill never had an allowed one, so an unedited skill decides.
 */
async function foundChecks(setup: Setup, text: string, commands: string[]): Promise<string[]> {
  const witnesses = witnessesIn(setup, text);
  const skill = witnesses.find(({ isSkill, isSure }) => isSkill && isSure);
  const named = (skill ? [skill] : witnesses).flatMap((own) => own.commands);
  const known = [...(await repoChecks(setup)).checks, ...named];

  // With no other file to ask, a command that needed no exception, or can no longer run, is taken for a check.
  const survey = witnesses.length === 0 ? await surveyOf(setup) : undefined;
  const seemsFound = (command: string, check = { command, folder: '.' }) =>
    survey !== undefined && (survey.isFitCheck(check) || survey.isGone(check));
  return foundAmong(commands).filter((command) => known.includes(command) || seemsFound(command));
}

/** The checks that version 1 wrote into an edited file, whose line has the commands `named` today. */
export async function checksAsWritten(setup: Setup, text: string, named: string[]): Promise<string[]> {
  const sure = witnessesIn(setup, text).filter(({ isSure, commands }) => isSure && commands.length > 0);
  const lists = [...sure.map(({ commands }) => commands), (await repoChecks(setup)).checks];
  return lists.find((list) => list.join() === named.join()) ?? lists[0] ?? [];
}

/** The commands that version 1 wrote into the line of checks. Those in an edited file's line may be the user's. */
async function commandsWritten(setup: Setup, { text }: Definition, role: StoredRole, instructions: string) {
  const line = CHECK_LINE.exec(instructions)?.[1];
  const named = readCodeSpans(line ?? '');
  if (isUnedited(text)) return named;
  if (role.kind === 'worker') return instructions.includes(NO_CHECKS) ? [] : checksAsWritten(setup, text, named);
  const allowed = role.allow ?? [];
  const found = await foundChecks(setup, text, allowed);
  return allowed.filter((command) => named.includes(command) || found.includes(command));
}

/** In an edited file, the lines below the purpose's first may be the user's. Its description tells how many are not. */
function purposeOf(definition: Definition, instructions: string): string | undefined {
  const whole = /^\s*Purpose: ([\s\S]*?)\n\n\s*How to work:/m.exec(instructions)?.[1];
  if (isUnedited(definition.text)) return whole;

  const lines = (whole ?? /^\s*Purpose: (.+)/m.exec(instructions)?.[1])?.split('\n') ?? [];
  const starts = lines.map((_line, at) => lines.slice(0, at + 1).join('\n'));
  const opening = (purpose = '') => `Use for: ${shorten(oneLine(purpose), 200)}`;
  const longest = starts.findLast((purpose) => descriptionOf(definition).startsWith(opening(purpose)));
  return starts.find((purpose) => opening(purpose) === opening(longest)) ?? lines[0];
}

/** A version 1 role's answers, and the commands that its line of checks was written with. */
export async function readVersion1(setup: Setup, definition: Definition) {
  const [noted, instructions] = [readRole(definition), instructionsOf(definition)];
  const lines = instructions.split('\n').map((line) => line.trim());
  const commands = await commandsWritten(setup, definition, noted, instructions);
  const checks = await foundChecks(setup, definition.text, commands);
  const allow = [...new Set([...commands, ...(noted.allow ?? [])])].filter((command) => !checks.includes(command));
  const role: StoredRole = {
    ...noted,
    purpose: purposeOf(definition, instructions),
    focuses: FOCUSES.filter((focus) => lines.includes(`${HEADINGS[focus]}:`)),
    language: /^\s*Reply in (.+), in this form, with no preamble/m.exec(instructions)?.[1],
    checks,
    allow: allow.length > 0 ? allow : undefined,
  };
  return { role, commands };
}
