import { sourceOf } from '../../codex/roles.ts';
import { isTarget } from '../../codex/setup.ts';
import { findGuardEntry, GUARD_IDLE, guardStatus, hooksFileOf } from '../../footprint/guard.ts';
import { isGuarded } from '../../roles/notes.ts';
import type { Rules } from '../finding.ts';

/** The guard is the user's choice, so none of this fails a run. */
export const guardRules: Rules = function* (setup) {
  const status = guardStatus(setup);
  const guarded = setup.roles.find((role) => isTarget(setup, role.layer) && isGuarded(role));
  if (status === 'missing' && guarded) {
    yield {
      rule: 'guard-missing',
      severity: 'info',
      file: sourceOf(guarded),
      line: 1,
      message: 'The guard is not installed, so only their instructions keep read-only roles from writing.',
      remedy: `\`update ${guarded.name} --guard\` installs it.`,
    };
  }
  const [message, remedy] = GUARD_IDLE[status] ?? [];
  if (message && remedy) {
    const file = findGuardEntry(setup)?.file ?? hooksFileOf(setup.place);
    yield { rule: `guard-${status}`, severity: 'info', file, line: 1, message, remedy };
  }
};
