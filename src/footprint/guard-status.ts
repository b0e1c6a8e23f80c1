// Whether an installed guard is at work, and if not, why.

import { basename, dirname, join, relative } from 'node:path';
import { compileFunction } from 'node:vm';
import guardScript from 'virtual:guard-script';
import type { Codex } from '../codex/catalog.ts';
import { hooksRejection } from '../codex/hook-check.ts';
import { approvalOf, GUARD_ACK, GUARD_FILE, guardHookEntry } from '../codex/hooks.ts';
import { type Layer, layerOf } from '../codex/layers.ts';
import { gitFolders, realPathOf } from '../codex/place.ts';
import { managedHooksOnly } from '../codex/policy.ts';
import type { Setup } from '../codex/setup.ts';
import { type Files, readIfPossible } from '../disk/files.ts';
import { type KeyPath, valueAt } from '../disk/toml.ts';
import { lineEnd, withEnding } from '../edit/lines.ts';
import { isUnedited } from '../edit/stamp.ts';
import { type FileProblem, quietly } from '../errors.ts';
import { checksum } from '../text/checksum.ts';
import { command } from '../text/command.ts';
import { shellWord } from '../text/encode.ts';
import { ancestors, isInside, problemAt, showPath } from '../text/paths.ts';
import { findGuardHooks, type GuardHook, hooksFileOf, hooksFileWith, layersOverTarget } from './guard.ts';

/** `cut` is empty or only the start of ours, and `outdated` is another version's. Neither holds an edit. */
export type ScriptState = 'missing' | 'cut' | 'current' | 'outdated' | 'edited';

/** Parses the script, and runs none of it. */
const compiles = (script: string): boolean => quietly(() => compileFunction(script)) !== undefined;

/** The script of 0.1.0 did not keep formatters out, so it is also known by its sum without what they change. */
const isFormattedV1 = (script: string): boolean => checksum(script.replace(/[\s'"\\(),;]/g, '')) === '15e3338d';

export function scriptState(files: Files, file: string): ScriptState {
  if (files.locate(file).type === 'missing') return 'missing';
  const text = readIfPossible(files, file)?.replace(/^\uFEFF/, '');
  if (text === undefined) return 'edited';
  const lines = withEnding(text, '\n').trimEnd();
  if (guardScript.startsWith(lines)) return lines === guardScript.trimEnd() ? 'current' : 'cut';
  if (!isUnedited(text)) return isFormattedV1(text) ? 'outdated' : 'edited';
  // Unedited, and with today's stamp in its first line, it differs only in what the stamp's sum passes over.
  return lines.startsWith(guardScript.slice(0, lineEnd(guardScript, 0))) && compiles(text) ? 'current' : 'outdated';
}

/** Today's hook refuses every subagent where the script does not answer it. */
export const answersHook = (script = ''): boolean => script.includes(GUARD_ACK) && compiles(script);

export interface GuardProblem {
  rule: `guard-${'off' | 'rejected' | 'broken' | 'not-in-main' | 'unapproved' | 'outdated' | 'edited'}`;
  /** Whether the guard does none of its job. */
  isOff: boolean;
  /** Whether the user means it, or has only a step of their own left to take. */
  isUsersChoice: boolean;
  file: string;
  line?: number;
  key?: KeyPath;
  reason: string;
  remedy: string;
}

/** The guard that covers the target. */
export interface Guard {
  layer: Layer;
  hook: GuardHook;
  /** The hook that Codex takes, which in a worktree is the main checkout's. Nothing where that has none. */
  inForce: GuardHook | undefined;
}

export function inMainCheckout({ files, place: { gitRoot, codexHome } }: Setup, folder: string): string {
  if (!gitRoot || folder === codexHome || !isInside(gitRoot, folder)) return folder;
  const { own, common } = gitFolders(files, gitRoot);
  return own === common || basename(common) !== '.git' ? folder : join(dirname(common), relative(gitRoot, folder));
}

/**
 * A project's file of hooks, as Codex names it in an approval: by way of the folder that it was given, links and all.
 * Nothing where that folder is a link into the project, above which Codex finds no `.codex`.
 */
export function spelledForApproval({ place }: Setup, file: string): string | undefined {
  const folder = dirname(dirname(file));
  const isOnTheWay = dirname(file) !== place.codexHome && isInside(place.root, folder);
  if (!isOnTheWay || place.asked === place.here) return file;

  const given = ancestors(place.asked).find((own) => realPathOf(own) === folder);
  return given && join(given, relative(folder, file));
}

export function findGuard(setup: Setup): Guard | undefined {
  for (const layer of layersOverTarget(setup)) {
    const { folder } = layer;
    const [own] = findGuardHooks(setup.files, folder);
    const mainFolder = inMainCheckout(setup, folder);
    const [inForce] = mainFolder === folder ? [own] : findGuardHooks(setup.files, mainFolder);
    const hook = own ?? inForce;
    if (hook) return { layer, hook, inForce };
  }
  return undefined;
}

/** `update` for the layer that holds this file, which need not be the target. */
function updateCommand({ place }: Setup, file: string, flags = ''): string {
  if (isInside(place.codexFolder, file)) return command(`update${flags}`);
  if (isInside(place.codexHome, file)) return command(`update${flags} --global`);
  const folder = file.slice(0, file.lastIndexOf('.codex') - 1);
  return command(`update${flags} --cwd ${shellWord(folder)}`);
}

function* switchedOff({ layers, requirements }: Setup): Iterable<GuardProblem> {
  const off = { rule: 'guard-off', isOff: true } as const;
  const askAdministrator = { isUsersChoice: false, remedy: 'Ask your administrator to change that.' };
  const policy = managedHooksOnly(requirements);
  if (policy) {
    const reason = `\`${policy.key.join('.')}\` is true, so the guard does nothing.`;
    yield { ...off, ...policy, reason, ...askAdministrator };
  }
  for (const name of ['hooks', 'codex_hooks']) {
    const key = ['features', name];
    const layer = layerOf(layers, ...key);
    if (!layer) continue;
    if (valueAt(layer.effective, ...key) !== false) return;
    const reason = `\`${key.join('.')}\` is false, so the guard does nothing.`;
    const remedy = layer.scope === 'system' ? 'Set it to true in your own config.' : 'Remove that key.';
    yield {
      ...off,
      file: layer.file,
      key,
      reason,
      ...(layer.isEnforced ? askAdministrator : { isUsersChoice: true, remedy }),
    };
    return;
  }
}

function* scriptProblems(setup: Setup, hook: GuardHook): Iterable<GuardProblem> {
  const file = join(dirname(hook.file), GUARD_FILE);
  const state = scriptState(setup.files, file);
  if (state === 'current') return;
  const text = readIfPossible(setup.files, file);
  const update = updateCommand(setup, file, state === 'edited' ? ' --force' : '');
  const isCurrentHook = hook.handler.command.includes(GUARD_ACK);
  if (text === undefined || state === 'cut' || !(isCurrentHook ? answersHook(text) : compiles(text))) {
    const effect = isCurrentHook ? 'subagents can run no command' : 'the guard does nothing';
    const reason = `The guard's script is ${state === 'missing' ? 'missing' : 'broken'}, so ${effect}.`;
    yield { rule: 'guard-broken', isOff: true, isUsersChoice: false, file, reason, remedy: `${update} restores it.` };
  } else if (state === 'edited') {
    const reason = "The guard's script has been edited by hand, so it may be broken or let writes through.";
    yield { rule: 'guard-edited', isOff: false, isUsersChoice: true, file, reason, remedy: `${update} restores it.` };
  } else if (hook.command !== 'v1' && hook.command !== 'v2') {
    const reason = "The guard's script is that of another version.";
    yield { rule: 'guard-outdated', isOff: false, isUsersChoice: true, file, reason, remedy: `${update} replaces it.` };
  }
}

/** A hooks.json that is just as we write it needs no check, which is slow on our long commands. */
function rejectionOf({ files, place }: Setup, file: string): FileProblem | undefined {
  const isAsWritten = readIfPossible(files, file) === hooksFileWith(guardHookEntry(place.scope));
  return isAsWritten ? undefined : hooksRejection(files, file);
}

const EARLIER_GUARDS = {
  v1:
    "The guard is that of 0.1.0. It lets a read-only role write where Node is not on Codex's PATH, where the script " +
    "is broken, in a nested repo, where a key stands above the role's notes, and where a dropped file has " +
    "the role's name.",
  v2: "The guard is that of 0.2.0. It lets a worker reset the checkout, or format another agent's files.",
};

function* hookProblems(setup: Setup, { file, command: words, isEdited }: GuardHook): Iterable<GuardProblem> {
  const rejection = file.endsWith('.json') ? rejectionOf(setup, file) : undefined;
  if (rejection) {
    const { line, remedy } = rejection;
    const reason = `Codex rejects this file, so the guard in it does nothing. ${rejection.reason}`;
    yield { rule: 'guard-rejected', isOff: true, isUsersChoice: false, file, line, reason, remedy };
  }
  const atWork = { isOff: false, isUsersChoice: true, file };
  if (words === 'v1' || words === 'v2') {
    const reason = EARLIER_GUARDS[words];
    yield { ...atWork, rule: 'guard-outdated', reason, remedy: `${updateCommand(setup, file)} moves it over.` };
  } else if (isEdited) {
    const reason = "The guard's hook has been edited by hand, so it may miss calls.";
    yield { ...atWork, rule: 'guard-edited', reason, remedy: `${updateCommand(setup, file, ' --force')} restores it.` };
  }
}

const NOT_APPROVED = {
  unapproved: 'The guard does nothing until you approve it.',
  changed: "The guard's hook has changed since you approved it, and does nothing until you approve it again.",
  disabled: 'You have switched the guard off.',
};

export function unapproved(file: string, approval: keyof typeof NOT_APPROVED): GuardProblem {
  const reason = NOT_APPROVED[approval];
  return { rule: 'guard-unapproved', isOff: true, isUsersChoice: true, file, reason, remedy: 'Type /hooks in Codex.' };
}

function* approvalProblems(setup: Setup, hook: GuardHook, version: string | undefined): Iterable<GuardProblem> {
  const file = spelledForApproval(setup, hook.file);
  if (file === undefined) {
    const reason = `${setup.place.asked} is a link into the project. Started there, Codex does not find the guard.`;
    const remedy = `Start it in ${setup.place.here}.`;
    yield { rule: 'guard-off', isOff: true, isUsersChoice: true, file: hook.file, reason, remedy };
    return;
  }

  const personal = setup.layers.find(({ scope }) => scope === 'personal')?.config ?? {};
  const approval = approvalOf(personal, { ...hook, file }, hook.entry, version);
  if (approval === 'approved') return;

  const problem = unapproved(hook.file, approval);
  const byPath = ` Codex keeps an approval under the path as it was given, here ${setup.place.asked}.`;
  yield file === hook.file ? problem : { ...problem, reason: problem.reason + byPath };
}

/** All that keeps an installed guard from its job, with what must be mended first at the front. */
export function guardProblems(setup: Setup, { version }: Codex): GuardProblem[] {
  const guard = findGuard(setup);
  if (!guard) return [];
  const { hook, inForce } = guard;
  const hooks = inForce && inForce.file !== hook.file ? [hook, inForce] : [hook];
  const problems = [
    ...switchedOff(setup),
    ...hooks.flatMap((own) => [...hookProblems(setup, own), ...scriptProblems(setup, own)]),
  ];
  if (!inForce) {
    const reason = "In a worktree Codex runs the main checkout's hooks, and the guard is not among them.";
    const remedy = 'Merge it into the main checkout.';
    return [
      ...problems,
      { rule: 'guard-not-in-main', isOff: true, isUsersChoice: true, file: hook.file, reason, remedy },
    ];
  }
  // Codex then offers nothing to approve.
  if (problems.some(({ rule }) => rule === 'guard-off' || rule === 'guard-rejected')) return problems;
  return [...problems, ...approvalProblems(setup, inForce, version)];
}

const isStepLeft = ({ rule }: GuardProblem): boolean => rule === 'guard-unapproved' || rule === 'guard-not-in-main';

/** Each file that keeps the guard, or the target's other hooks, from running. */
export function guardWarnings(setup: Setup, codex: Codex): string[] {
  const problems = guardProblems(setup, codex).filter((problem) => problem.isOff && !isStepLeft(problem));
  const file = hooksFileOf(setup.place);
  const rejection = problems.some((problem) => problem.file === file) ? undefined : rejectionOf(setup, file);
  return [
    ...problems.map((problem) => problemAt(showPath(problem.file), problem)),
    ...(rejection ? [`Codex runs none of the hooks in ${rejection.message}`] : []),
  ];
}

/** What the user has yet to do before an installed guard works. */
export function guardNextStep(setup: Setup, codex: Codex): string | undefined {
  const problem = guardProblems(setup, codex).find(isStepLeft);
  return problem && `${problem.reason} ${problem.remedy}`;
}
