import type { Codex } from '../../codex/catalog.ts';
import { sourceOf } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import type { Finding } from '../../doctor/finding.ts';
import { Cancelled, Failure } from '../../errors.ts';
import { type LiveRole, spawnEveryRole } from '../../live/index.ts';
import { paint, screenWidth, table } from '../../ui/layout.ts';
import { printAside } from '../../ui/output.ts';
import type { OfferedRole } from '../../ui/role-list.ts';

const PIPED_STEP = 25;

function showProgress(done: number, total: number): void {
  const line = `Spawning roles in Codex, offline: ${done} of ${total}`;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ''}`);
  else if (done % PIPED_STEP === 0 || done === total) printAside(line);
}

function* compare(setup: Setup, live: LiveRole[], predicted: OfferedRole[]): Iterable<Finding> {
  const files = new Map(
    setup.definitions
      .toReversed()
      .concat(setup.roles)
      .map((role) => [role.name, sourceOf(role)]),
  );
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
        remedy: 'Mend that, and run this again.',
      };
    } else if (differs) {
      const message = `Codex sent ${model} at ${effort} effort, not ${expected.model} at ${expected.effort}.`;
      yield {
        ...at,
        rule: 'live-differs',
        severity: 'info',
        message,
        remedy: 'Pin what it sent, if you want the file to say so.',
      };
    }
  }
}

/** What the installed Codex really does with each role, as findings and as a table. */
export async function checkLive(setup: Setup, codex: Codex, predicted: OfferedRole[]) {
  const at = { file: setup.layers.at(-1)?.file ?? setup.place.codexFolder };
  try {
    const { roles, warnings } = await spawnEveryRole(setup, codex, { progress: showProgress });
    const said = warnings.map(
      (warning): Finding => ({
        ...at,
        rule: 'live-warning',
        severity: 'info',
        message: 'Codex warns as it starts.',
        detail: warning,
        remedy: 'Its terminal interface may hide this.',
      }),
    );
    const rows = roles.map(({ name, spawned, model, effort }) => [
      name,
      spawned ? 'yes' : 'NO',
      model ?? '-',
      effort ?? '-',
    ]);
    const lines = [
      paint('bold', `What Codex ${codex.version ?? ''} really did`),
      ...table(['Role', 'Spawned', 'Model', 'Effort'], rows, screenWidth()),
    ];
    return { roles, lines: rows.length > 0 ? lines : [], findings: [...compare(setup, roles, predicted), ...said] };
  } catch (error) {
    // The other findings usually say why Codex does not start, so they must still be shown.
    if (!(error instanceof Failure) || error instanceof Cancelled || !codex.install) throw error;
    const finding: Finding = {
      ...at,
      rule: 'live-failed',
      severity: 'error',
      message: error.message,
      remedy: 'Mend that, and run this again.',
    };
    return { roles: [], lines: [], findings: [finding] };
  }
}
