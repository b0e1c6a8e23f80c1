import { basename, dirname, join } from 'node:path';
import type { Codex } from '../../codex/catalog.ts';
import { GUARD_NAME } from '../../codex/hooks.ts';
import { instructionFiles, OVERRIDE } from '../../codex/instructions.ts';
import { brokenDefault, remedyIn, startStopper, switchedOff } from '../../codex/obstacles.ts';
import { realPathOf } from '../../codex/place.ts';
import type { Setup } from '../../codex/setup.ts';
import type { Change } from '../../disk/draft.ts';
import { droppedCount } from '../../doctor/role-intent.ts';
import { guardFileOf } from '../../footprint/guard.ts';
import { guardNextStep, guardProblems, guardWarnings } from '../../footprint/guard-status.ts';
import { findOurSkills, skillFilesIn } from '../../footprint/index.ts';
import { bansOnDelegation, generatorOf } from '../../footprint/their-words.ts';
import type { Plan } from '../../plan/plan.ts';
import { ignoredByGit, linesToUnignore } from '../../repo/ignored.ts';
import type { Answers } from '../../roles/answers.ts';
import { foundChecks, repoChecks } from '../../roles/checks.ts';
import type { RoleSummary } from '../../roles/notes.ts';
import { suggestedRequests, teamChecks } from '../../roles/specify.ts';
import { command } from '../../text/command.ts';
import { showPath } from '../../text/paths.ts';
import { count, someOf } from '../../text/words.ts';
import { paint, table, wrap } from '../../ui/layout.ts';
import { pathIn, trustAdvice } from '../../ui/report.ts';
import { checkRows, checkTable } from '../../ui/survey.ts';

const writtenBy = ({ changes }: Plan): Change[] => changes.filter(({ after }) => after);

/** Where git ignores what was written: a sentence, and then lines for .gitignore, which must be copied as they are. */
export function ignoredAdvice(plan: Plan): { sentence: string; lines: string[] }[] {
  const { files, place } = plan.after;
  // An ignored override is private on purpose, and teammates get the block in AGENTS.md.
  const written = writtenBy(plan).flatMap(({ path }) => (basename(path) === OVERRIDE ? [] : path));
  // A skill is of use only with all its files, though `add` changes just one.
  const wholeSkills = written.flatMap((path) => (basename(path) === 'SKILL.md' ? skillFilesIn(dirname(path)) : path));
  const paths = [...new Set(wholeSkills)];
  const ignored = place.scope === 'project' ? ignoredByGit(files, place, paths) : [];
  if (ignored.length === 0) return [];

  const them = ignored.length > 1 ? 'them' : 'it';
  const names = ignored.map((path) => pathIn(place, path));
  const opening = `Git ignores ${someOf(names, 4)}, so teammates will not get ${them}. To share ${them}, add`;
  return linesToUnignore(files, place, paths).map(({ file, lines }, index) => ({
    sentence: `${index === 0 ? opening : 'Also add'} this to the end of ${pathIn(place, file)}:`,
    lines,
  }));
}

/** Where the block has just gone into a file that some tool writes anew. */
function erasureWarnings(plan: Plan): string[] {
  const { after } = plan;
  const written = writtenBy(plan).map(({ via }) => via);
  const withBlock = instructionFiles(after).filter((file) => written.includes(file));
  return withBlock.flatMap((file) => {
    const generator = generatorOf(after, file);
    if (!generator) return [];

    const { quote, source } = generator;
    const shown = pathIn(after.place, file);
    const sign = quote ? `${shown}:${quote.line} says "${quote.text}", so it is` : `${shown} seems to be`;
    const place = source ? pathIn(after.place, source) : 'the file that it is made from';
    return `${sign} generated, and the next run of its tool will erase our block. Copy the block into ${place}.`;
  });
}

function contradictionWarnings({ after }: Plan): string[] {
  const remedy = `Change that line, or take the block out with ${command('remove --agents-md')}.`;
  return bansOnDelegation(after).map(({ file, line, text }) => {
    const fact = `${pathIn(after.place, file)}:${line} says "${text}"`;
    return `${fact}, which contradicts our block: that asks Codex to delegate. ${remedy}`;
  });
}

/** What would keep the new roles from working, here or for teammates. */
export function warningsAbout(plan: Plan, codex: Codex): string[] {
  const { after } = plan;
  const { catalog } = codex;
  const { place, layers } = after;
  const obstacles = [
    [startStopper(after, codex), 'Codex will not start.'],
    [switchedOff(after, catalog), 'Codex will not delegate.'],
    [brokenDefault(after, catalog), 'Every spawn will fail.'],
  ] as const;
  const warnings = obstacles.flatMap(([found, effect]) =>
    found
      ? `${effect} ${pathIn(place, found.file)}: ${found.reason} ${remedyIn(layers, found.file, found.remedy)}`
      : [],
  );
  warnings.push(...guardWarnings(after, codex));
  const dropped = droppedCount(after);
  const older = `${count(dropped, 'role')} that ${dropped > 1 ? 'were' : 'was'} here before`;
  if (dropped > 0) warnings.push(`Codex drops ${older}. ${command('doctor')} says why.`);
  return [...warnings, ...erasureWarnings(plan), ...contradictionWarnings(plan)];
}

/** For a run without questions: the checks with their sources, and the suggestions that were not taken. */
export async function surveyReport(before: Setup, answers: Answers, width: number): Promise<string[][]> {
  if (before.place.scope === 'personal') return [];
  const chosen = answers.checks ?? teamChecks(before);
  const checks = checkRows(await foundChecks(before), await repoChecks(before, undefined, chosen));
  const isTaken = (name: string) => answers.suggested || answers.roles.some((role) => role.name === name);
  const suggestions = (await suggestedRequests(before)).filter(({ name }) => !isTaken(name));
  const offer = `This repo suggests more roles. ${command('init --suggested')} adds them:`;
  const rows = suggestions.map(({ name, why }) => [`  ${name}`, why]);
  return [
    checkTable(checks, chosen !== undefined, width),
    rows.length > 0 ? [...wrap(offer, width), ...table([], rows, width)] : [],
  ];
}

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

function taskOf({ kind, area, paths }: RoleSummary): string {
  const where = area[0] ?? paths[0];
  if (kind === 'reviewer') return `to review the last commit${where ? ` that touched ${where}` : ''}`;
  if (kind === 'worker') return `what it would do first in ${where ?? 'this repo'}`;
  return `how ${where ?? 'this repo'} is laid out`;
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

const TRUST_STEP = 'At "Trust this folder?", choose to trust the project. Until then it loads no role from it.';
const COMMIT_STEP = "Commit these files. Until then Codex's worktrees lack them.";

/** In the order of Codex's own screens. */
export function nextSteps({ after, roles }: Plan, codex: Codex, width: number): string[] {
  const { scope, gitRoot } = after.place;
  const trust = scope === 'project' && after.trust === 'unset' ? TRUST_STEP : trustAdvice(after);
  const tryOut = roles.length > 0 ? 'Try the roles with this:' : undefined;
  const inCodex = [trust, guardStep(after, codex), tryOut].filter((step) => step !== undefined);
  const canWatch = tryOut && codex.install && !codex.install.isFromApp;
  const steps = [
    ...(inCodex.length > 0 ? [openStep(after, codex), ...inCodex] : []),
    ...(canWatch ? ['Type /subagents there to watch them work.'] : []),
    ...(scope === 'project' && gitRoot ? [COMMIT_STEP] : []),
  ];

  return steps.flatMap((step, index) => {
    const lines = wrap(step, width, `${index + 1}. `);
    const prompt = step === tryOut ? wrap(firstPrompt(roles), width, '   ') : [];
    return [...lines, ...prompt.map((line) => paint('cyan', line))];
  });
}
