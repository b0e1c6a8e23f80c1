import { basename, join, relative, resolve } from 'node:path';
import { commandHooks, type IdleHook, idleHooks, readHooksFile } from '../../codex/hook-check.ts';
import { GUARD_FILE } from '../../codex/hooks.ts';
import { type Layer, layerOf } from '../../codex/layers.ts';
import { managedHooksOnly } from '../../codex/policy.ts';
import { BUILT_IN_ROLES } from '../../codex/roles.ts';
import { HOOK_EVENTS } from '../../codex/schema.ts';
import type { Setup } from '../../codex/setup.ts';
import { readIfPossible } from '../../disk/files.ts';
import { type KeyPath, stringAt, type TomlTable, tableAt, valueAt } from '../../disk/toml.ts';
import { FileProblem } from '../../errors.ts';
import { findGuard, inMainCheckout, spelledForApproval } from '../../footprint/guard-status.ts';
import { shellWord } from '../../text/encode.ts';
import { showPath } from '../../text/paths.ts';
import { someOf } from '../../text/words.ts';
import type { Finding, Rules } from '../finding.ts';

const hasHooks = (content: TomlTable): boolean => HOOK_EVENTS.some((event) => valueAt(content, 'hooks', event, 0));

const idle = ({ reason, remedy }: IdleHook): Omit<Finding, 'file'> => ({
  rule: 'hook-idle',
  severity: 'warning',
  message: `${reason} The hook never runs.`,
  remedy,
});

const GIT_ROOT = '$(git rev-parse --show-toplevel)';
const UNSET_VARIABLE = /\$\{?((?:CLAUDE|CODEX|CURSOR|GEMINI)_(?:PROJECT_DIR|PLUGIN_ROOT))\}?"?\//;
const RUNNER = /^(?:\/usr\/bin\/env )?(?:bash|sh|zsh|node|bun|python3?|uv run|ruby|perl) +/;
const FIRST_WORD = /^(?:"[^"]*"|'[^']*'|[^\s"';&|<>])+/;
/** Neither an option nor anything that a shell would expand. */
const PLAIN_PATH = /^[^-][^$`*?=\\{(]*$/;
/** What a build or an install brings is missing from a fresh clone. */
const BUILT = /(?:^|\/)(?:node_modules|\.?venv|dist|build|target)\//;

/** The guard has rules of its own. */
const isGuard = (handler: TomlTable): boolean => String(handler.command).includes(basename(GUARD_FILE));

type Failing = Pick<Finding, 'message' | 'remedy'>;

/** Judges only a path that can be told without running a shell. A command can hold a token, so none is quoted. */
function scriptFault({ files, place }: Setup, layer: Layer, command: string): Failing | undefined {
  const runner = RUNNER.exec(command)?.[0] ?? '';
  const word = FIRST_WORD.exec(command.slice(runner.length).replaceAll(GIT_ROOT, '$ROOT'))?.[0] ?? '';
  const [, start = '', path = ''] = /^(\$ROOT\/|~\/|\$\{?HOME\}?\/|\/)?(.*)$/.exec(word.replace(/["']/g, '')) ?? [];
  const isOnPath = !start && !path.includes('/') && !(runner && path.includes('.'));
  if (isOnPath || !PLAIN_PATH.test(path) || BUILT.test(path)) return undefined;

  // A personal hook may be meant for a script that only some projects have.
  const [root, here] = layer.scope === 'project' ? [place.gitRoot, place.here] : [];
  const bases: Record<string, string | undefined> = { '': here, '$ROOT/': root, '/': '/' };
  const base = start in bases ? bases[start] : place.home;
  if (!base) return undefined;

  const file = resolve(base, path);
  const { type, mode = 0o111 } = files.locate(file);
  if (type === 'file' && !runner && (mode & 0o111) === 0) {
    const remedy = `Run \`chmod +x ${shellWord(relative('.', file))}\`.`;
    return { message: "The hook's script is not executable.", remedy };
  }
  if (type !== 'missing') return undefined;

  const message = "The hook's script is not there.";
  return { message, remedy: `Correct the path. It counts from where Codex starts, unless it begins with ${GIT_ROOT}.` };
}

function commandFault(setup: Setup, layer: Layer, handler: TomlTable): Failing | undefined {
  const command = stringAt(handler, 'command')?.trim() ?? '';
  if (valueAt(handler, 'args', 0) !== undefined)
    return {
      message: "Codex ignores a hook's `args`, and runs the bare `command`.",
      remedy: 'Move them into `command`.',
    };
  // A command of several parts may do without its first.
  if (isGuard(handler) || /\|\||;|\n/.test(command) || process.platform === 'win32') return undefined;
  const name = UNSET_VARIABLE.exec(command)?.[1];
  if (!name || command.includes(`${name}=`)) return scriptFault(setup, layer, command);
  const remedy = `Write ${name.endsWith('DIR') ? GIT_ROOT : "the script's folder"} in its place.`;
  return { message: `Codex does not set \`${name}\` for this hook, so its script is not found.`, remedy };
}

function* failingHooks(setup: Setup, layer: Layer, content: TomlTable): Iterable<[KeyPath, Omit<Finding, 'file'>]> {
  for (const { key, handler } of commandHooks(content)) {
    const fault = commandFault(setup, layer, handler);
    if (fault) yield [[...key, 'command'], { rule: 'hook-fails', severity: 'warning', ...fault }];
  }
}

/** Approval is personal, so this is no warning. Whether a hook has changed since it was approved is not judged. */
function* unapproved(setup: Setup, layer: Layer, file: string, content: TomlTable): Iterable<Finding> {
  const personal = setup.layers.find(({ scope }) => scope === 'personal')?.config ?? {};
  const source = spelledForApproval(setup, join(inMainCheckout(setup, layer.folder), basename(file)));
  const events = commandHooks(content).flatMap(({ key: [, event, group, , index], handler }) => {
    const name = String(event)
      .replace(/\B[A-Z]/g, '_$&')
      .toLowerCase();
    const state = tableAt(personal, 'hooks', 'state', `${source}:${name}:${group}:${index}`);
    return isGuard(handler) || (state.trusted_hash && state.enabled !== false) ? [] : String(event);
  });
  if (events.length === 0) return;
  const message = 'A hook does nothing until you approve it and it is switched on, and `codex exec` does not say so.';
  const detail = someOf([...new Set(events)]);
  yield { rule: 'hook-unapproved', severity: 'info', file, message, detail, remedy: 'Type /hooks in Codex.' };
}

/** Gives back whether the layer has any hooks. */
function* layerRules(setup: Setup, layer: Layer): Generator<Finding, boolean> {
  const roles = layer.scope === 'project' ? [...setup.roles.map(({ name }) => name), ...BUILT_IN_ROLES] : undefined;
  yield* unapproved(setup, layer, layer.file, layer.config);
  for (const [key, finding] of failingHooks(setup, layer, layer.config)) yield { ...finding, file: layer.file, key };
  for (const hook of idleHooks(layer.config, roles)) yield { ...idle(hook), file: layer.file, key: hook.key };
  const file = join(layer.folder, 'hooks.json');
  const json = readHooksFile(setup.files, file);
  if (json instanceof FileProblem) {
    const message = `${json.reason} Codex rejects the file, and runs none of its hooks.`;
    const { line, remedy } = json;
    yield { rule: 'hooks-rejected', severity: 'error', file, line, message, remedy };
  }
  if (!json || json instanceof FileProblem) return hasHooks(layer.config);
  for (const hook of idleHooks(json.content, roles)) yield { ...idle(hook), file, line: json.lineOf(hook.key) };
  for (const [key, finding] of failingHooks(setup, layer, json.content))
    yield { ...finding, file, line: json.lineOf(key) };
  const inMain = join(inMainCheckout(setup, layer.folder), 'hooks.json');
  const hasOthers = commandHooks(json.content).some(({ handler }) => !isGuard(handler));
  if (hasOthers && readIfPossible(setup.files, inMain) !== setup.files.read(file)) {
    const message = "A worktree runs the main checkout's hooks, and this file differs from the one there.";
    yield { rule: 'hook-idle', severity: 'warning', file, message, remedy: `Bring the change to ${showPath(inMain)}.` };
  } else yield* unapproved(setup, layer, file, json.content);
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

  const key = ['features', valueAt(setup.config, 'features', 'hooks') === undefined ? 'codex_hooks' : 'hooks'];
  const layer = valueAt(setup.config, ...key) === false ? layerOf(setup.layers, ...key) : undefined;
  const off = managedHooksOnly(setup.requirements) ?? (layer && { file: layer.file, key });
  if (!off) return;
  const message = `\`${off.key.join('.')}\` switches off the hooks that are set up here, approved or not.`;
  yield { rule: 'hooks-off', severity: 'info', file: off.file, key: off.key, message, remedy: 'Remove that key.' };
};
