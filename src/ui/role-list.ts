import type { Codex } from '../codex/catalog.ts';
import { startStopper, switchedOff } from '../codex/obstacles.ts';
import { type PinOrigin, type Resolved, resolveRole, resolveUnpinned } from '../codex/resolve.ts';
import type { Setup } from '../codex/setup.ts';
import type { RoleSummary } from '../roles/notes.ts';
import { summaryOf } from '../roles/read.ts';
import { paint, table, wrap } from './layout.ts';

export type OfferedRole = RoleSummary & Resolved;

/** The custom roles that Codex offers its model here, once the project is trusted. */
export function offeredRoles(setup: Setup, codex: Codex): OfferedRole[] {
  const { catalog } = codex;
  if (startStopper(setup, codex) || switchedOff(setup, catalog)) return [];
  const unpinned = resolveUnpinned(setup, catalog);
  return setup.roles.map((role) => ({
    ...summaryOf(role),
    ...resolveRole(role.settings, unpinned),
  }));
}

const ORIGINS: Record<PinOrigin, string> = {
  role: 'role file',
  'agents default': '[agents]',
  'model default': "model's default",
  parent: 'parent',
  'Codex default': "Codex's default",
};

export function offeredTable(roles: OfferedRole[], width: number): string[] {
  const rows = roles.map(({ name, scope, kind, model, effort, modelFrom, effortFrom }) => {
    const from = [...new Set([ORIGINS[modelFrom], ORIGINS[effortFrom]])].join(' / ');
    return [name, scope, kind ?? '-', model ?? '-', effort ?? '-', from];
  });
  const legend = [
    roles.some(({ modelFrom, effortFrom }) => modelFrom !== effortFrom) ? 'From: the model / the effort.' : '',
    roles.some(({ kind }) => !kind) ? 'A role written by hand has no kind.' : '',
  ]
    .join(' ')
    .trim();
  const lines = table(['Role', 'Scope', 'Kind', 'Model', 'Effort', 'From'], rows, width);
  return legend ? [...lines, ...wrap(legend, width).map((line) => paint('dim', line))] : lines;
}
