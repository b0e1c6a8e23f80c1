// `doctor --checks`, and the offer of it with which the wizard ends.

import type { Codex } from '../../codex/catalog.ts';
import { isUnsupported } from '../../codex/install.ts';
import { openSetup, requireProject, requireReadableConfigs, type Setup } from '../../codex/setup.ts';
import { Cancelled, Failure, UsageError } from '../../errors.ts';
import { checkLine } from '../../roles/checks.ts';
import { SETTINGS } from '../../roles/settings.ts';
import { requireInstall, requireNoParentSandbox } from '../../run/preflight.ts';
import { someOf } from '../../text/words.ts';
import { findCandidates, type TrialCandidates } from '../../trial/candidates.ts';
import { tryChecks } from '../../trial/index.ts';
import { mayOfferListening } from '../../trial/listening.ts';
import type { TrialCheck } from '../../trial/script.ts';
import { type Call, formatCall, secondsIn } from '../../ui/call.ts';
import { paint, screenWidth, wrap } from '../../ui/layout.ts';
import { isInteractive, print, printAside } from '../../ui/output.ts';
import { typedValues } from '../../ui/role-flags.ts';
import { askChecks, offerListening } from './checks-questions.ts';
import { NOT_COVERED, observer, summaryOf, triedJson } from './checks-report.ts';
import { DEFAULT_SECONDS, type Flags } from './flags.ts';

function say({ flags }: Call, text: string): void {
  if (flags.json) printAside(text);
  else print(wrap(text, screenWidth()).join('\n'));
}

async function runTrial(call: Call, setup: Setup, codex: Codex, checks: TrialCheck[], seconds: number) {
  if (checks.length === 0) return [];
  requireNoParentSandbox(setup.place);

  const watching = observer(setup.place, checks.length, call.flags.json ?? false);
  const { tried, sandbox } = await tryChecks(setup, requireInstall(codex), checks, { ...watching, seconds });
  if (call.flags.json) return tried;

  print(`${paint('bold', summaryOf(tried))}\n`);
  if (sandbox.isNarrowed) say(call, 'Your config gives Codex more than this trial had: full access, or a network.');

  const needsToListen = tried.some((own) => own.needsToListen);
  if (needsToListen && isInteractive(call) && mayOfferListening(setup, sandbox)) {
    await offerListening(call, setup, codex);
  }
  return tried;
}

/** Where nobody can be asked, `--yes` stands for the checks that roles name or `--check` gives, and for no other. */
function unasked(call: Call, { named, quoted }: TrialCandidates): TrialCheck[] {
  const { yes, 'dry-run': isDry } = call.flags;
  if (quoted.length > 0) {
    const files = someOf([...new Set(quoted.map(({ file }) => file))]);
    say(call, `Commands in ${files} are tried only if you tick them in a terminal, or give them with --check.`);
  }
  if (named.length === 0) {
    say(call, 'No role names a check, so nothing was tried. Give one with --check.');
    return [];
  }

  const list = named.map((check) => `  ${checkLine(check)}`).join('\n');
  if (!yes && !isDry) {
    const again = formatCall({ ...call, flags: { ...call.flags, yes: true } });
    throw new UsageError(`${NOT_COVERED}\n${list}\nNothing can be asked here. To try these, run:\n${again}`);
  }
  printAside(`${NOT_COVERED}\n${list}\n`);
  if (isDry) say(call, 'Dry run: nothing was run.');
  return isDry ? [] : named;
}

export async function doctorChecks(call: Call<Flags>, setup: Setup, codex: Codex) {
  const { flags } = call;
  const seconds = flags.timeout === undefined ? DEFAULT_SECONDS : secondsIn(flags.timeout);
  requireProject(setup.place);
  requireReadableConfigs(setup);

  const candidates = await findCandidates(setup, flags.check && typedValues(SETTINGS.checks, flags.check));
  const hasAny = candidates.named.length + candidates.quoted.length > 0;
  if (hasAny && !flags['dry-run']) requireInstall(codex);
  const asks = hasAny && isInteractive(call);
  const checks = asks ? await askChecks(candidates, false) : unasked(call, candidates);

  const tried = await runTrial(call, setup, codex, checks, seconds);
  // With nothing tried, nothing is known to pass.
  const isDone = tried.length > 0 ? tried.every(({ result }) => result === 'passed') : flags['dry-run'];
  return { tried: tried.map((own) => triedJson(setup.place, own)), exitCode: isDone ? 0 : 1 };
}

/** The set-up is written by now, so nothing that happens here makes `init` fail. */
export async function offerChecks(call: Call, codex: Codex): Promise<void> {
  if (!codex.install || isUnsupported(codex.version)) return;
  const setup = openSetup(call.flags);
  const candidates = await findCandidates(setup, undefined);
  if (candidates.named.length + candidates.quoted.length === 0) return;

  try {
    const checks = await askChecks(candidates, true);
    await runTrial(call, setup, codex, checks, DEFAULT_SECONDS);
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof Cancelled) throw error;
    say(call, error.message);
  }
}
