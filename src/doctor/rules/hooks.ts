import { join } from 'node:path';
import { type IdleHook, idleHooks, readHooksFile } from '../../codex/hook-check.ts';
import type { Layer } from '../../codex/layers.ts';
import { managedHooksOnly } from '../../codex/policy.ts';
import { HOOK_EVENTS } from '../../codex/schema.ts';
import type { Setup } from '../../codex/setup.ts';
import { type TomlTable, valueAt } from '../../disk/toml.ts';
import { FileProblem } from '../../errors.ts';
import { findGuard } from '../../footprint/guard-status.ts';
import type { Finding, Rules } from '../finding.ts';

const hasHooks = (content: TomlTable): boolean => HOOK_EVENTS.some((event) => valueAt(content, 'hooks', event, 0));

const idle = ({ rule, reason, remedy }: IdleHook): Omit<Finding, 'file'> => ({
  rule: 'hook-idle',
  severity: 'warning',
  message: `${reason} The hook never runs.`,
  remedy,
  ...((rule === 'event' || rule === 'ungrouped') && { repair: 'hooks' }),
});

/** Gives back whether the layer has any hooks. */
function* layerRules({ files }: Setup, layer: Layer): Generator<Finding, boolean> {
  for (const hook of idleHooks(layer.config)) yield { ...idle(hook), file: layer.file, key: hook.key };
  const file = join(layer.folder, 'hooks.json');
  const json = readHooksFile(files, file);
  if (json instanceof FileProblem) {
    const message = `${json.reason} Codex rejects the file, and runs none of its hooks.`;
    const { line, remedy } = json;
    yield { rule: 'hooks-rejected', severity: 'error', file, line, message, remedy, repair: 'hooks' };
  }
  if (!json || json instanceof FileProblem) return hasHooks(layer.config);
  for (const hook of idleHooks(json.content)) yield { ...idle(hook), file, line: json.lineOf(hook.key) };
  if (hasHooks(json.content) && hasHooks(layer.config)) {
    const message = 'Hooks stand both here and in config.toml. Codex runs both, and warns of it at every start.';
    yield { rule: 'hooks-twice', severity: 'info', file, line: 1, message, remedy: 'Keep them all in one of the two.' };
  }
  return hasHooks(json.content) || hasHooks(layer.config);
}

export const hookRules: Rules = function* (setup) {
  let hasAny = false;
  for (const layer of setup.layers.filter(({ scope }) => scope !== 'system')) {
    hasAny = (yield* layerRules(setup, layer)) || hasAny;
  }
  // Where the guard is among them, its own rule says this.
  if (!hasAny || findGuard(setup)) return;
  const switches = ['hooks', 'codex_hooks'].flatMap((name) => {
    const layer = setup.layers.findLast(({ config }) => valueAt(config, 'features', name) !== undefined);
    return layer ? { file: layer.file, key: ['features', name], isOff: !valueAt(layer.config, 'features', name) } : [];
  });
  const off = managedHooksOnly(setup.requirements) ?? (switches[0]?.isOff ? switches[0] : undefined);
  if (!off) return;
  const message = `\`${off.key.join('.')}\` switches off the hooks that are set up here, approved or not.`;
  yield { rule: 'hooks-off', severity: 'info', file: off.file, key: off.key, message, remedy: 'Remove that key.' };
};
