import type { Codex } from '../../codex/catalog.ts';
import { sourceOf } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import type { Finding } from '../../doctor/finding.ts';
import { guardFinding } from '../../doctor/rules/guard.ts';
import { Cancelled, Failure } from '../../errors.ts';
import { findGuard, guardProblems, unapproved } from '../../footprint/guard-status.ts';
import type { LiveGuard } from '../../live/guard.ts';
import { type LiveResult, type LiveRole, spawnEveryRole } from '../../live/index.ts';
import { command } from '../../text/command.ts';
import { someOf } from '../../text/words.ts';
import { paint, screenWidth, table, wrap } from '../../ui/layout.ts';
import { printAside } from '../../ui/output.ts';
import type { OfferedRole } from '../../ui/role-list.ts';

const PIPED_STEP = 25;
const AGAIN = 'Mend that, and run this again.';

function showProgress(done: number, total: number): void {
  const line = `Spawning roles in Codex, offline: ${done} of ${total}`;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ''}`);
  else if (done % PIPED_STEP === 0 || done === total) printAside(line);
}

function* compare(setup: Setup, live: LiveRole[], predicted: OfferedRole[]): Iterable<Finding> {
  // A later entry wins: the role that loads, or else the first definition of its name.
  const holders = [...setup.definitions.toReversed(), ...setup.roles];
  const files = new Map(holders.map((role) => [role.name, sourceOf(role)]));
  const expectations = new Map(predicted.map((role) => [role.name, role]));
  for (const { name, spawned, model, effort, error } of live) {
    const at = { file: files.get(name) ?? setup.place.codexFolder, line: 1, detail: name };
    const expected = expectations.get(name);
    const differs =
      (expected?.modelFrom === 'role' && expected.model !== model) ||
      (expected?.effortFrom === 'role' && expected.effort !== effort);
    if (!spawned) {
      yield {
        ...at,
        rule: 'live-spawn-failed',
        severity: 'error',
        message: `The spawn failed. ${error}`,
        remedy: AGAIN,
      };
    } else if (differs) {
      const message = `Codex sent ${model} at ${effort} effort, not ${expected.model} at ${expected.effort}.`;
      const remedy = 'Pin what it sent, if you want the file to say so.';
      yield { ...at, rule: 'live-differs', severity: 'info', message, remedy };
    }
  }
}

const APPROVALS = {
  approved: 'Codex says that it is approved here.',
  unapproved: 'Codex says that it is not approved here.',
  changed: 'Codex says that it has changed since you approved it.',
  disabled: 'Codex says that you have switched it off.',
  'not-loaded': 'Codex does not load it here.',
};

function describeGuard({ approval, denied, failures, notTried }: LiveGuard): string {
  return [
    notTried && `The guard was not tried: ${notTried}`,
    denied.length > 0 && `The guard denied a write by ${someOf(denied)}.`,
    failures.length > 0 && `The guard did NOT hold for ${someOf(failures.map(({ role }) => role))}.`,
    approval && APPROVALS[approval],
  ]
    .filter(Boolean)
    .join(' ');
}

function* guardFindings(setup: Setup, codex: Codex, { approval, failures }: LiveGuard): Iterable<Finding> {
  const file = findGuard(setup)?.hook.file ?? setup.place.codexFolder;
  for (const { role, reason } of failures) {
    const remedy = `Do not rely on the guard with this Codex. ${command('run NAME')} gives a role a real sandbox.`;
    yield { rule: 'live-guard-failed', severity: 'error', file, line: 1, detail: role, message: reason, remedy };
  }
  // Codex has the last word where we took the hook for approved.
  const isKnown = guardProblems(setup, codex).some(({ rule }) => rule === 'guard-unapproved');
  if (approval && approval !== 'approved' && approval !== 'not-loaded' && !isKnown)
    yield guardFinding(unapproved(file, approval));
}

function describe({ version = '' }: Codex, { roles, guard }: LiveResult): string[] {
  if (roles.length === 0 && !guard) return [];

  const rows = roles.map(({ name, spawned, model = '-', effort = '-' }) => [
    name,
    spawned ? 'yes' : 'NO',
    model,
    effort,
  ]);
  return [
    paint('bold', `What Codex ${version} really did`),
    ...(rows.length > 0 ? table(['Role', 'Spawned', 'Model', 'Effort'], rows, screenWidth()) : []),
    ...(guard ? wrap(describeGuard(guard), screenWidth()) : []),
  ];
}

/** What the installed Codex really does with each role, as findings and as a table. */
export async function checkLive(setup: Setup, codex: Codex, predicted: OfferedRole[]) {
  const file = setup.layers.findLast(({ scope }) => scope !== 'system')?.file ?? setup.place.codexFolder;
  try {
    const result = await spawnEveryRole(setup, codex, { progress: showProgress });
    const { roles, warnings, guard } = result;
    const findings = [...compare(setup, roles, predicted), ...(guard ? guardFindings(setup, codex, guard) : [])];
    for (const detail of warnings) {
      const [message, remedy] = ['Codex warns as it starts.', 'Its terminal interface may hide this.'];
      findings.push({ rule: 'live-warning', severity: 'info', file, message, detail, remedy });
    }
    return { roles, guard, lines: describe(codex, result), findings };
  } catch (error) {
    // The other findings usually say why Codex does not start, so they must still be shown.
    if (!(error instanceof Failure) || error instanceof Cancelled || !codex.install) throw error;
    const finding: Finding = { rule: 'live-failed', severity: 'error', file, message: error.message, remedy: AGAIN };
    return { roles: [], guard: undefined, lines: [], findings: [finding] };
  }
}
