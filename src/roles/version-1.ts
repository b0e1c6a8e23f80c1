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
import { repoChecks } from './checks.ts';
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

const CHECK_WORDS = '(?:run the checks that cover your change|settle a point, you may run)';
const CHECK_LINE = new RegExp(`${CHECK_WORDS}(?: \\(in \`[^\`]+\`\\))?: (.*)`);

const NO_CHECKS = 'that the change is unchecked.';

const SKILL_LINE = /^This repository's checks(?: \(in `[^`]+`\))?: (.*)/m;

const commandsIn = (line: RegExp, text: string): string[] => readCodeSpans(line.exec(text)?.[1] ?? '');

/**
 * Version 1 wrote the checks that it found into each file, and a role's allowed commands into the same list. So the
 * found ones are those that all the other files name, of the files in which nobody can have changed them.
 */
function checksElsewhere(setup: Setup, ownText: string): string[] {
  const isWitness = ({ text }: { text: string }) => text !== ownText && stampVersion(text) === 1;
  const inRoles = targetDefinitions(setup)
    .filter(isWitness)
    .map((definition) => {
      const { allow = [], isReadOnly } = readRole(definition);
      if (isReadOnly) return allow;
      return isUnedited(definition.text) ? commandsIn(CHECK_LINE, instructionsOf(definition)) : [];
    });
  const inSkills = readSkills(setup.files, setup.place)
    .filter((skill) => isWitness(skill) && isUnedited(skill.text) && isInside(skillsFolderOf(setup.place), skill.file))
    .map(({ text }) => commandsIn(SKILL_LINE, text));

  const lists = inSkills.length > 0 ? inSkills : inRoles.filter((list) => list.length > 0);
  return lists[0]?.filter((command) => lists.every((list) => list.includes(command))) ?? [];
}

/** Those of a file's `commands` that were found in the repo. Any other stays allowed. */
export async function foundChecks(setup: Setup, text: string, commands: string[]): Promise<string[]> {
  const known = [...(await repoChecks(setup)).checks, ...checksElsewhere(setup, text)];
  return commands.filter((command) => known.includes(command));
}

/** The checks that version 1 wrote into an edited file, whose line has the commands `named` today. */
export async function checksAsWritten(setup: Setup, text: string, named: string[]): Promise<string[]> {
  const [elsewhere, { checks: today }] = [checksElsewhere(setup, text), await repoChecks(setup)];
  return elsewhere.length === 0 || today.join() === named.join() ? today : elsewhere;
}

/** The commands that version 1 wrote into the line of checks. Those in an edited file's line may be the user's. */
async function commandsWritten(setup: Setup, { text }: Definition, role: StoredRole, instructions: string) {
  const named = commandsIn(CHECK_LINE, instructions);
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
