import type { Codex } from '../../codex/catalog.ts';
import type { Setup } from '../../codex/setup.ts';
import { examine } from '../../doctor/examine.ts';
import type { Finding } from '../../doctor/finding.ts';
import { screenWidth } from '../../ui/layout.ts';
import { roleJson } from '../../ui/report.ts';
import { offeredRoles } from '../../ui/role-list.ts';
import type { Flags } from './flags.ts';
import { findingJson, renderFindings } from './report.ts';

/** Trust is personal, so a CI machine never has it. */
const fails = ({ severity, rule }: Finding, strict = false): boolean =>
  severity === 'error' || (strict && severity === 'warning' && rule !== 'trust-missing');

export async function diagnose(setup: Setup, codex: Codex, flags: Flags) {
  const roles = offeredRoles(setup, codex.catalog);
  const live = flags.live ? await (await import('./live.ts')).checkLive(setup, codex, roles) : undefined;
  const findings = examine(setup, codex, live?.findings);
  const { place } = setup;
  const summary = { roles: roles.length, codex, offersFix: !flags.fix, live: live?.lines ?? [] };
  return {
    text: flags.json ? '' : renderFindings(place, findings, summary, screenWidth()),
    json: {
      roles: roles.map((role) => roleJson(place, role)),
      findings: findings.map((own) => findingJson(place, own)),
      ...(live && { live: live.roles, liveGuard: live.guard ?? null }),
    },
    mayMend: findings.some((finding) => finding.mayMend),
    exitCode: findings.some((finding) => fails(finding, flags.strict)) ? 1 : 0,
  };
}
