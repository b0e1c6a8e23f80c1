// The one remedy that opens the sandbox: letting commands listen.
//
// It switches the network on and puts Codex's proxy in front, with no host allowed. A permission profile could do the
// same, but in a project's config it would replace each teammate's own, and with it their bans.

import { configFileOf } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import { parseToml, valueAt } from '../disk/toml.ts';
import { editToml, type TomlEdit } from '../edit/toml.ts';
import type { Planning } from '../plan/plan.ts';
import { command } from '../text/command.ts';
import { PROXY, PROXY_SWITCHES, type TrialSandbox } from './sandbox.ts';

const PROXY_VALUE = '{ enabled = true, allow_local_binding = true }';
const PROXY_LINE = `\`${PROXY.join('.')} = ${PROXY_VALUE}\``;
const NETWORK = ['sandbox_workspace_write', 'network_access'];
/** Behind the proxy, Codex ends a command that asks for any host. npm does so to look for an update. */
const NPM_UPDATES = ['shell_environment_policy', 'set', 'npm_config_update_notifier'];

export const SIDE_EFFECT =
  "Codex then ends any command that asks for another host, so npm's update check is switched off too.";

export const LISTENING_KEYS = `\`${NETWORK.join('.')} = true\` and ${PROXY_LINE}`;

export const WHAT_LISTENING_OPENS = [
  'Every command of every agent in this project may then listen on a local port, and connect to it.',
  "On Linux it reaches no other server. On macOS it also reaches this machine's own, such as a database.",
  'Other hosts stay closed by `network_proxy`, an experimental feature.',
  'For anyone who runs Codex without it, the whole network is open.',
];

/** Only where the two keys would take effect, and open no more than is said. */
export const mayOfferListening = ({ trust }: Setup, sandbox: TrialSandbox): boolean =>
  trust === 'trusted' && sandbox.hasClosedProxy && !sandbox.profile && !sandbox.isNarrowed;

export function listeningRemedy(setup: Setup, sandbox: TrialSandbox): string {
  if (sandbox.isNarrowed) return 'Your own config opens more than this trial does, so it may pass in your subagents.';
  if (!sandbox.hasClosedProxy) return "Letting it listen would also open what the settings of Codex's proxy allow.";

  const opens = WHAT_LISTENING_OPENS.join(' ');
  if (sandbox.profile) {
    const npm = `npm then needs \`${NPM_UPDATES.join('.')} = "false"\`.`;
    const keys = `\`network.enabled = true\` in a permission profile and ${PROXY_LINE}`;
    return `Or let it listen, with ${keys}. ${opens} ${npm}`;
  }
  const when = setup.trust === 'trusted' ? '' : ', once the project is trusted';
  const how = `In a terminal, ${command('doctor --checks')} offers to write that${when}.`;
  return `Or let it listen, with ${LISTENING_KEYS}. ${opens} ${how}`;
}

export function planListening({ setup, draft }: Planning): void {
  const file = configFileOf(setup.place);
  const text = draft.read(file) ?? '';
  const comment = '# Lets checks listen on a local port. Without features.network_proxy, this opens the whole network.';
  const isProxyTable = typeof valueAt(parseToml(text, file), ...PROXY) === 'object';
  const proxy: TomlEdit[] = isProxyTable
    ? PROXY_SWITCHES.map((key) => ({ action: 'set', path: [...PROXY, key], value: 'true' }))
    : [{ action: 'set', path: PROXY, value: PROXY_VALUE }];
  const edits: TomlEdit[] = [
    { action: 'set', path: NETWORK, value: 'true', comment },
    ...proxy,
    { action: 'set', path: NPM_UPDATES, value: '"false"' },
  ];
  draft.write(file, editToml(text, edits, file));
}
