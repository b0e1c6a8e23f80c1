import { type Codex, findCodex } from '../../codex/catalog.ts';
import { openSetup, type Setup } from '../../codex/setup.ts';
import { examine } from '../../doctor/examine.ts';
import type { Finding, Fixes } from '../../doctor/finding.ts';
import { UsageError } from '../../errors.ts';
import type { Call } from '../../ui/call.ts';
import type { Job } from '../../ui/job.ts';
import { screenWidth } from '../../ui/layout.ts';
import { print, printJson } from '../../ui/output.ts';
import { roleJson } from '../../ui/report.ts';
import { offeredRoles } from '../../ui/role-list.ts';
import type { Flags } from './flags.ts';
import { findingJson, renderFindings } from './report.ts';

/** Trust is personal, so a CI machine never has it. */
const fails = ({ severity, rule }: Finding, strict = false): boolean =>
  severity === 'error' || (strict && severity === 'warning' && rule !== 'trust-missing');

/** A clean set-up calls for no repair, so it does not pay for loading them. */
const loadRepairs = () => import('../../doctor/repairs/index.ts');

async function findFixes(setup: Setup, codex: Codex, findings: Finding[]): Promise<Fixes> {
  if (!findings.some(({ repair }) => repair)) return new Map();
  return (await loadRepairs()).tryRepairs(setup, codex, findings);
}

export async function diagnose(setup: Setup, codex: Codex, flags: Flags) {
  const roles = offeredRoles(setup, codex);
  const live = flags.live ? await (await import('./live.ts')).checkLive(setup, codex, roles) : undefined;
  const findings = await examine(setup, codex, live?.findings);
  const { place } = setup;
  const fixes = await findFixes(setup, codex, findings);
  const summary = { roles: roles.length, codex, fixes, live: live?.lines ?? [] };
  return {
    text: flags.json ? '' : renderFindings(place, findings, summary, screenWidth()),
    json: {
      roles: roles.map((role) => roleJson(place, role)),
      findings: findings.map((own) => findingJson(place, own, fixes)),
      ...(live && { live: live.roles, liveGuard: live.guard ?? null }),
    },
    offersFix: [...fixes.values()].includes(place.scope),
    exitCode: findings.some((finding) => fails(finding, flags.strict)) ? 1 : 0,
  };
}

export const fixJob = (flags: Flags): Job => ({
  needsModels: true,
  showsDiff: true,
  alwaysConcludes: true,
  plan: async (setup, codex, consents) => (await loadRepairs()).planRepairs(setup, codex, consents),
  // A dry run mends nothing, so it reports, and fails on, what is there now.
  conclude: ({ after }, codex, isWritten) =>
    diagnose(isWritten && !flags.live ? after : openSetup(flags), codex, flags),
});

async function withChecks(call: Call<Flags>): Promise<number> {
  const { flags } = call;
  if (flags.fix) throw new UsageError('--fix and --checks do not go together. Run one after the other.');
  if (flags.global) throw new UsageError("--checks tries a project's checks, so it does not go with --global.");

  const setup = openSetup(flags);
  const codex = await findCodex(setup);
  const { text, json, exitCode } = await diagnose(setup, codex, flags);
  // "No problems found" would be too early here.
  const hasNews = flags.live || json.findings.some(({ severity }) => severity !== 'info');
  if (hasNews && !flags.json) print(`${text}\n`);

  const trial = await (await import('./checks.ts')).doctorChecks(call, setup, codex);
  if (flags.json) printJson({ ...json, tried: trial.tried });
  return Math.max(exitCode, trial.exitCode);
}

export async function run(call: Call<Flags>): Promise<number> {
  const { flags } = call;
  if (flags.checks || flags.check) return withChecks(call);
  if (flags.timeout !== undefined) throw new UsageError('--timeout is the time limit of --checks. Add that.');
  if (flags.fix) return (await import('../../ui/job.ts')).runJob(call, fixJob(flags));
  const setup = openSetup(flags);
  const { text, json, exitCode } = await diagnose(setup, await findCodex(setup), flags);
  if (flags.json) printJson(json);
  else print(text);
  return exitCode;
}
