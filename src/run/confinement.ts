import { dirname } from 'node:path';
import { isOlder } from '../codex/install.ts';
import { type Layer, mergeLayers, readLayers, trustOf } from '../codex/layers.ts';
import type { Setup } from '../codex/setup.ts';
import { stringsAt, tableAt } from '../disk/toml.ts';
import { type Overrides, overrideArgs } from './overrides.ts';

export type Sandbox = 'read-only' | 'workspace-write';

/** Set for Codex and for every command that it runs, so that we know when we are started from inside. */
export const INSIDE_RUN = 'CREATE_CODEX_AGENTS_RUN';

const FIRST_TO_LEAVE_TRUST = '0.169.0';
const POLICY = 'shell_environment_policy';

/** The layers that the started Codex reads: unlike a `Setup`, it minds trust and knows no `--global`. */
export function loadedLayers({ files, place }: Setup): Layer[] {
  const layers = readLayers(files, { ...place, scope: 'project' });
  return layers.filter(
    ({ scope, folder }) => scope !== 'project' || trustOf(files, place, layers, dirname(folder)) === 'trusted',
  );
}

/** A list of variables to include drops all others, even those that `set` gives. It has an old and a new form. */
function keepMarker(layers: Layer[]): Overrides {
  const policy = tableAt(mergeLayers(layers), POLICY);
  const form = layers
    .flatMap(({ effective }) => Object.keys(tableAt(effective, POLICY)))
    .findLast((key) => ['filters', 'include_only', 'exclude'].includes(key));
  const included = (form !== 'filters' && stringsAt(policy, 'include_only')) || [];
  const isFiltered = form === 'filters' && Object.values(tableAt(policy, 'filters')).includes('include');
  return {
    [`${POLICY}.set.${INSIDE_RUN}`]: '1',
    [`${POLICY}.include_only`]: included.length > 0 ? [...included, INSIDE_RUN] : undefined,
    [`${POLICY}.filters.${INSIDE_RUN}`]: isFiltered ? 'include' : undefined,
  };
}

/** An older Codex that may write saves trust for a project that has no entry, and starts its MCP servers. */
export function wouldSaveTrust(
  { files, place, layers }: Setup,
  version: string | undefined,
  sandbox: Sandbox,
): boolean {
  if (sandbox === 'read-only' || (version !== undefined && !isOlder(version, FIRST_TO_LEAVE_TRUST))) return false;
  return trustOf(files, place, layers, place.here) === 'unset';
}

/** The arguments that hold Codex in the sandbox and keep it from starting further agents, whatever the config says. */
export function confinementArgs(setup: Setup, version: string | undefined, sandbox: Sandbox): string[] {
  return [
    `--sandbox=${sandbox}`,
    // A command that an `allow` rule matches runs outside the sandbox.
    ...(sandbox === 'read-only' ? ['--ignore-rules'] : []),
    ...overrideArgs({
      approval_policy: 'never',
      approvals_reviewer: 'user',
      'agents.enabled': false,
      'features.multi_agent_v2': false,
      projects: wouldSaveTrust(setup, version, sandbox)
        ? { [setup.place.here]: { trust_level: 'untrusted' } }
        : undefined,
      ...keepMarker(loadedLayers(setup)),
    }),
  ];
}
