import type { Layer } from '../../codex/layers.ts';
import { type Role, sourceOf } from '../../codex/roles.ts';
import { PROJECT_IGNORED_KEYS, sunkenKeys } from '../../codex/schema.ts';
import type { Setup } from '../../codex/setup.ts';
import { type KeyPath, tableAt, valueAt } from '../../disk/toml.ts';
import { isGuarded } from '../../roles/notes.ts';
import { EFFECTIVE_KEYS, SETTINGS } from '../../roles/settings.ts';
import { command } from '../../text/command.ts';
import { shellWord } from '../../text/encode.ts';
import { type Finding, placeFlags, type Rules, sunkenMessage } from '../finding.ts';
import { RENAMED_FEATURES } from './config.ts';

const SWITCHABLE: readonly string[] = SETTINGS.disable.choices;
const NAMES_IN_A_COMMAND = 30;

type Inert = [key: KeyPath, message: string, remedy: string];

const inert = (role: Role, [key, message, remedy]: Inert): Finding => ({
  rule: 'inert-key',
  severity: 'warning',
  file: sourceOf(role),
  key,
  message,
  remedy,
});

/** The config in which Codex heeds this key. */
function moveTo({ layer }: Role, key: string): string {
  const isPersonal = layer.scope !== 'project' || PROJECT_IGNORED_KEYS.includes(key);
  const whose = isPersonal ? 'your personal' : "the project's";
  return `Remove it. If every agent should have it, set it in ${whose} config.`;
}

const claimsReadOnly = (role: Role): boolean => role.settings.sandbox_mode === 'read-only' && !isGuarded(role);

/** One command serves several roles, so that they are shown as one finding. */
function* readOnlyRules(setup: Setup, layer: Layer): Iterable<Finding> {
  const roles = setup.roles.filter((role) => role.layer === layer && claimsReadOnly(role));
  const message = '`sandbox_mode = "read-only"` has no effect in a role. This role can write whatever its parent can.';
  for (let start = 0; start < roles.length; start += NAMES_IN_A_COMMAND) {
    const some = roles.slice(start, start + NAMES_IN_A_COMMAND);
    const names = some.map(({ name }) => shellWord(name)).join(' ');
    const remedy = `${command(`update ${names} --guard${placeFlags(setup, layer)}`)} stops its edits.`;
    for (const role of some) yield inert(role, [['sandbox_mode'], message, remedy]);
  }
}

/** A role can take skills away from its subagent, and can do nothing else to them. */
function* inertSkillKeys({ settings }: Role): Iterable<Inert> {
  const entries = Object.keys(valueAt(settings, 'skills', 'config') ?? []);
  const keys: KeyPath[] = [
    ['skills', 'bundled', 'enabled'],
    ['skills', 'include_instructions'],
    ['skills', 'max_context_tokens'],
    ...entries.map((index) => ['skills', 'config', Number(index), 'enabled']),
  ];

  for (const key of keys) {
    if ((valueAt(settings, ...key) ?? false) === false) continue;
    const name = key.filter((part) => typeof part === 'string').join('.');
    const message = `\`${name}\` has no effect here. A role can switch skills off, and never on.`;
    yield [key, message, 'Remove it. Leave the skill on in the config, and switch it off in the other roles.'];
  }
}

function* inertKeys(role: Role): Iterable<Inert> {
  for (const key of Object.keys(role.settings)) {
    if (key === 'sandbox_mode' || EFFECTIVE_KEYS.includes(key)) continue;
    yield [[key], `\`${key}\` has no effect in a role. The subagent keeps its parent's setting.`, moveTo(role, key)];
  }
  if ((role.settings.sandbox_mode ?? 'read-only') !== 'read-only') {
    const message =
      "`sandbox_mode` has no effect in a role. The subagent gets its parent's sandbox, be that wider or narrower.";
    yield [['sandbox_mode'], message, 'Remove it, and choose the sandbox when you start Codex.'];
  }
  for (const [feature, value] of Object.entries(tableAt(role.settings, 'features'))) {
    if (value === false && SWITCHABLE.includes(RENAMED_FEATURES.get(feature) ?? feature)) continue;
    const message = `\`features.${feature}\` has no effect here. A role can only switch off ${SWITCHABLE.join(', ')}.`;
    yield [['features', feature], message, moveTo(role, 'features')];
  }
  yield* inertSkillKeys(role);
  for (const path of sunkenKeys(role.settings)) {
    yield [path, sunkenMessage(path), "Move it above the file's first header."];
  }
}

export const inertKeyRules: Rules = function* (setup) {
  for (const role of setup.roles) for (const found of inertKeys(role)) yield inert(role, found);
  for (const layer of setup.layers) yield* readOnlyRules(setup, layer);
};
