// The closing screen: what the user got, and what to do next.

import { basename, join } from 'node:path';
import type { Codex } from '../../codex/catalog.ts';
import { GUARD_NAME } from '../../codex/hooks.ts';
import { instructionFiles } from '../../codex/instructions.ts';
import { realPathOf } from '../../codex/place.ts';
import type { Setup } from '../../codex/setup.ts';
import { guardFileOf } from '../../footprint/guard.ts';
import { guardNextStep, guardProblems } from '../../footprint/guard-status.ts';
import { findOurSkills } from '../../footprint/index.ts';
import type { Plan } from '../../plan/plan.ts';
import type { RoleSummary } from '../../roles/notes.ts';
import { showPath } from '../../text/paths.ts';
import { someOf } from '../../text/words.ts';
import { paint, table, wrap } from '../../ui/layout.ts';
import { trustAdvice } from '../../ui/report.ts';
import { writtenBy } from './warnings.ts';

/** What this run has added, in a line for each part. */
export function gains(plan: Plan, width: number): string[] {
  const { after, roles } = plan;
  const written = writtenBy(plan).map(({ via }) => via);
  const created = plan.changes.flatMap(({ via, before }) => (before === null ? via : []));
  const withBlock = instructionFiles(after).find((file) => written.includes(file));
  const skill = findOurSkills(after).find(({ file }) => created.includes(file));
  const hasNewGuard = created.includes(guardFileOf(after.place));

  const rows = [
    roles.length > 0 && ['Roles', someOf(roles.map(({ name }) => name))],
    withBlock && [basename(withBlock), 'tells Codex when to delegate, and to whom'],
    skill && ['Skill', `$${skill.name}, the steps of a large change`],
    hasNewGuard && ['Guard', 'holds the roles to their limits, once it is approved'],
  ].filter((row) => Array.isArray(row));
  return rows.length > 0 ? [paint('bold', 'You now have'), ...table([], rows, width)] : [];
}

const MOST_IN_PROMPT = 3;

/** A role with a purpose would hand back any other task. */
function taskOf({ name, area, paths }: RoleSummary): string {
  if (name === 'explorer') return 'how this repo is laid out';
  if (name === 'reviewer') return 'to review the last commit';
  return `what it would do first in ${area[0] ?? paths[0] ?? 'this repo'}`;
}

/** A question that changes nothing, for the new roles. One that edits is named only where no other is new. */
function firstPrompt(roles: RoleSummary[]): string {
  const readers = roles.filter(({ kind }) => kind !== 'worker');
  const named = (readers.length > 0 ? readers : roles).slice(0, MOST_IN_PROMPT);
  const tasks = named.map((role) => `Ask ${role.name} ${taskOf(role)}.`);
  return `Use subagents, and change no file. ${tasks.join(' ')}`;
}

/** The desktop app puts no `codex` on PATH. It is known by its own Codex, or by what any Codex leaves in its home. */
function hasOnlyApp({ files, place }: Setup, { install }: Codex): boolean {
  if (install) return install.isFromApp === true;
  const traces = ['auth.json', 'models_cache.json', 'sessions'].map((name) => join(place.codexHome, name));
  return traces.some((path) => files.locate(path).type !== 'missing');
}

function openStep(setup: Setup, codex: Codex): string {
  const { scope, target } = setup.place;
  const isHere = scope === 'project' && target === realPathOf('.');
  const folder = scope === 'personal' ? 'any project' : isHere ? 'this folder' : showPath(target, target);
  if (hasOnlyApp(setup, codex)) return `Open ${folder} in the Codex app, in a new thread.`;
  if (codex.install) return `Start \`codex\` in ${folder}.`;
  return `Open ${folder} in Codex: the desktop app, or the CLI from \`npm i -g @openai/codex\`.`;
}

/** In the terminal Codex opens the approval screen by itself, after the question of trust. */
function guardStep(setup: Setup, codex: Codex): string | undefined {
  const problem = guardProblems(setup, codex).find(({ rule }) => rule === 'guard-unapproved');
  if (!problem) return guardNextStep(setup, codex);
  if (!hasOnlyApp(setup, codex))
    return `${problem.reason} At "Hooks need review", or after typing /hooks, trust "${GUARD_NAME}".`;
  return `${problem.reason} In the app's Settings, approve the hook "${GUARD_NAME}".`;
}

const TRUST_STEP = 'At "Trust this folder?", choose to trust the project, or no role loads.';
const COMMIT_STEP = "Commit these files, for your teammates and for Codex's worktrees.";

/** In the order of Codex's own screens. */
export function nextSteps({ after, roles }: Plan, codex: Codex, width: number): string[] {
  const { scope, gitRoot } = after.place;
  const trust = scope === 'project' && after.trust === 'unset' ? TRUST_STEP : trustAdvice(after);
  const watch = codex.install && !codex.install.isFromApp ? ', and type /subagents to watch' : '';
  const tryOut = roles.length > 0 ? `Try this prompt${watch}:` : undefined;
  const inCodex = [trust, guardStep(after, codex), tryOut].filter((step) => step !== undefined);
  const steps = [
    ...(inCodex.length > 0 ? [openStep(after, codex), ...inCodex] : []),
    ...(scope === 'project' && gitRoot ? [COMMIT_STEP] : []),
  ];

  return steps.flatMap((step, index) => {
    const lines = wrap(step, width, `${index + 1}. `);
    const prompt = step === tryOut ? wrap(firstPrompt(roles), width, '   ') : [];
    return [...lines, ...prompt.map((line) => paint('cyan', line))];
  });
}
