// Which checks there are to try.

import { dirname, join, relative } from 'node:path';
import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import type { Role } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { stringAt } from '../disk/toml.ts';
import { SANDBOX_NEEDS, shSetting } from '../repo/sandbox-needs.ts';
import { checkLine, parseCheck, surveyOf } from '../roles/checks.ts';
import { openRole } from '../roles/revise.ts';
import { codeSpan } from '../text/encode.ts';
import { withSlashes } from '../text/paths.ts';
import type { TrialCheck } from './script.ts';

/** A command in a file that roles are sent to. The sentence around it may well say not to run it. */
export interface QuotedCheck extends TrialCheck {
  file: string;
  sentence: string;
}

export interface TrialCandidates {
  named: TrialCheck[];
  quoted: QuotedCheck[];
}

/** A command with a gap to fill, as in `pytest <file>`, cannot run as it is written. */
const PLACEHOLDER = /<[\w ./-]+>|\bpath\/to\//;

/** The text is what a subagent goes by, and the user may have edited it. */
async function toldTo(setup: Setup, role: Role) {
  const { place } = setup;
  const text = stringAt(role.settings, INSTRUCTIONS_KEY) ?? '';
  const base = role.layer.scope === 'project' ? dirname(role.layer.folder) : place.target;
  const fromTarget = (path: string) => withSlashes(relative(place.target, join(base, path))) || '.';

  const needs = SANDBOX_NEEDS.filter((need) => text.includes(shSetting(need)));
  const { checks, checksIn } = (await openRole(setup, role)).role;
  const named = checks.map(parseCheck).filter(({ command }) => text.includes(codeSpan(command)));
  return {
    needs,
    checks: named.map(({ command, folder }) => ({ command, folder: fromTarget(folder), needs })),
    checksIn: checksIn.map(fromTarget),
  };
}

/** Each check once. It gets only what every role that names it is told, since it must pass for each of them. */
function withoutRepeats<Check extends TrialCheck>(checks: Check[]): Check[] {
  const byLine = new Map<string, Check>();
  for (const check of checks) {
    const first = byLine.get(checkLine(check)) ?? check;
    byLine.set(checkLine(check), { ...first, needs: first.needs.filter((need) => check.needs.includes(need)) });
  }
  return [...byLine.values()];
}

/** The `given` lines stand in place of all others. */
export async function findCandidates(setup: Setup, given: string[] | undefined): Promise<TrialCandidates> {
  const roles = await Promise.all(setup.roles.map((role) => toldTo(setup, role)));
  const needs = [...new Set(roles.flatMap((role) => role.needs))];
  if (given) return { named: withoutRepeats(given.map((line) => ({ ...parseCheck(line), needs }))), quoted: [] };

  const named = withoutRepeats(roles.flatMap(({ checks }) => checks));
  const files = [...new Set(roles.flatMap(({ checksIn }) => checksIn))];
  const inFiles = (await (await surveyOf(setup))?.commandsInFiles(files)) ?? [];

  const namedLines = named.map(checkLine);
  const offered = inFiles.filter((check) => !check.isUnsafe && !PLACEHOLDER.test(check.command));
  const others = offered.filter((check) => !namedLines.includes(checkLine(check)));
  return { named, quoted: withoutRepeats(others.map((check) => ({ ...check, needs }))) };
}
