import { pendingFile } from '../../apply/records.ts';
import type { Codex } from '../../codex/catalog.ts';
import { readRulesFiles, rulesFolder } from '../../codex/command-rules.ts';
import { isUnsupported, OLDEST_SUPPORTED } from '../../codex/install.ts';
import { type Layer, layerOf, OLD_THREADS_KEY, THREADS_KEY } from '../../codex/layers.ts';
import { isCertain, type Obstacle, startObstacles, switchedOff } from '../../codex/obstacles.ts';
import { hasBothThreadKeys, ROLE_TABLE_KEYS } from '../../codex/roles.ts';
import {
  checkConfigKeys,
  FEATURES,
  PROJECT_IGNORED_KEYS,
  SCHEMA_VERSION,
  sunkenKeys,
  TOP_LEVEL_KEYS,
} from '../../codex/schema.ts';
import type { Setup } from '../../codex/setup.ts';
import { isFile } from '../../disk/files.ts';
import { isTable, type KeyPath, tableAt, valueAt } from '../../disk/toml.ts';
import { command } from '../../text/command.ts';
import { showPath } from '../../text/paths.ts';
import { didYouMean } from '../../text/words.ts';
import { type Finding, outrunsOurData, type Rules, sunkenMessage } from '../finding.ts';
import { respell } from '../respell.ts';

type InFile = Omit<Finding, 'file'>;

const NEW_AGENTS_KEYS = ['enabled', THREADS_KEY, 'default_subagent_model', 'default_subagent_reasoning_effort'];
const SUBAGENT_SWITCHES = ['multi_agent', 'collab'];

/** Old names of features, which Codex accepts with a warning at every start. */
export const RENAMED_FEATURES = new Map([
  ['codex_hooks', 'hooks'],
  ['connectors', 'apps'],
  ['enable_experimental_windows_sandbox', 'experimental_windows_sandbox'],
  ['experimental_use_unified_exec_tool', 'unified_exec'],
  ['imagegenext', 'image_generation'],
  ['memory_tool', 'memories'],
  ['request_permissions', 'exec_permission_approvals'],
  ['telepathy', 'chronicle'],
]);

const old = (key: KeyPath, message: string, remedy: string, repair?: Finding['repair']): InFile => ({
  rule: 'old-key',
  severity: 'warning',
  key,
  message,
  remedy,
  repair,
});

const ignored = (key: KeyPath, message: string, remedy: string): InFile => ({
  rule: 'ignored-key',
  severity: 'warning',
  key,
  message,
  remedy,
});

const unknown = (key: KeyPath, known: readonly string[]): InFile =>
  ignored(
    key,
    `Codex does not know \`${key.join('.')}\`, and ignores it.`,
    `Check its spelling, or remove it.${didYouMean(String(key.at(-1)), known)}`,
  );

function* featureRules({ layers }: Setup, { config }: Layer, codex: Codex): Iterable<InFile> {
  const features = tableAt(config, 'features');
  for (const [name, value] of Object.entries(features)) {
    const path = ['features', name];
    const deprecated = `\`features.${name}\` is deprecated, and Codex warns of it at every start.`;
    const to = RENAMED_FEATURES.get(name);
    if (to && to in features) {
      yield old(path, deprecated, 'Remove it.', features[to] === value ? { action: 'comment', path } : undefined);
    } else if (to) {
      yield old(path, deprecated, `Rename it to \`${to}\`.`, { action: 'rename', path, to });
    } else if (SUBAGENT_SWITCHES.includes(name)) {
      // `true` is the default, so it can go unless it overrides a `false`.
      const isOff = (layer: Layer) => SUBAGENT_SWITCHES.some((own) => valueAt(layer.config, 'features', own) === false);
      const remedy = 'Remove it. `agents.enabled` is the switch now, and is on by default.';
      yield old(path, deprecated, remedy, layers.some(isOff) ? undefined : { action: 'comment', path });
    } else if (/^web_search(?:_request|_cached)?$/.test(name)) {
      yield old(path, deprecated, 'Remove it. The top-level `web_search` is the switch now, and is on by default.');
    } else if (!FEATURES.includes(name) && typeof value === 'boolean' && !outrunsOurData(codex)) {
      yield unknown(path, FEATURES);
    }
  }
}

function* agentsRules(layer: Layer, isOldCodex: boolean): Iterable<InFile> {
  const agents = tableAt(layer.config, 'agents');
  const path = ['agents', OLD_THREADS_KEY];
  if (hasBothThreadKeys(layer)) {
    yield {
      rule: 'threads-twice',
      severity: Object.values(agents).some(isTable) ? 'error' : 'warning',
      key: path,
      message:
        'The thread limit is set under both of its names, so Codex drops every [agents.NAME] table of this file.',
      remedy: `Keep \`${THREADS_KEY}\` alone.`,
      repair: isOldCodex ? undefined : { action: 'comment', path },
    };
  }
  if (isOldCodex) {
    for (const key of NEW_AGENTS_KEYS.filter((own) => own in agents)) {
      const message = `A Codex before ${OLDEST_SUPPORTED}, such as yours, does not start with \`agents.${key}\`.`;
      const remedy = 'Update Codex: `npm install -g @openai/codex`.';
      yield { rule: 'codex-too-old', severity: 'error', key: ['agents', key], message, remedy };
    }
    return;
  }
  if (OLD_THREADS_KEY in agents && !hasBothThreadKeys(layer)) {
    const message = `\`${OLD_THREADS_KEY}\` is an old name, which Codex still accepts.`;
    const repair = { action: 'rename', path, to: THREADS_KEY } as const;
    yield { ...old(path, message, `Rename it to \`${THREADS_KEY}\`.`, repair), severity: 'info' };
  }
  if ('job_max_runtime_seconds' in agents) {
    const path = ['agents', 'job_max_runtime_seconds'];
    yield old(path, '`job_max_runtime_seconds` has no effect.', 'Remove it.', { action: 'comment', path });
  }
  if ('max_depth' in agents) {
    const message =
      '`max_depth` binds only older models. On current ones a subagent can spawn others whatever it says.';
    const remedy = 'Remove it if you use current models. The guard keeps subagents from spawning on all of them.';
    yield { ...old(['agents', 'max_depth'], message, remedy), severity: 'info' };
  }
}

function* ignoredKeyRules({ config, effective, scope }: Layer): Iterable<InFile> {
  for (const [name, table] of Object.entries(tableAt(config, 'agents'))) {
    for (const key of isTable(table) ? Object.keys(table).filter((own) => !ROLE_TABLE_KEYS.includes(own)) : []) {
      const remedy = "Move it to a role file, and point the table's `config_file` at that.";
      const isLabel = key === 'name' || !TOP_LEVEL_KEYS.includes(key);
      const message = `Codex ignores \`${key}\` in an [agents.NAME] table.`;
      yield ignored(['agents', name, key], message, isLabel ? 'Remove it.' : remedy);
    }
  }
  for (const path of sunkenKeys(effective).filter(([table]) => table !== 'agents')) {
    const forOne = path[0] === 'projects' ? " For one project alone, put it in that project's config." : '';
    yield ignored(path, sunkenMessage(path), `Move it above the file's first header.${forOne}`);
  }
  if (scope === 'project') {
    for (const key of PROJECT_IGNORED_KEYS.filter((own) => own in config)) {
      const place = /^profile/.test(key) ? 'NAME.config.toml beside your personal config' : 'your personal config';
      yield ignored([key], `Codex ignores \`${key}\` in a project's config.`, `Move it to ${place}.`);
    }
    if (valueAt(config, 'skills', 'config', 0)) {
      const message = "Codex ignores `[[skills.config]]` in a project's config.";
      yield ignored(['skills', 'config'], message, 'Move it to your personal config.');
    }
  }
  for (const { path, problem } of checkConfigKeys(effective, 'personal')) {
    if (problem === 'unknown') yield unknown(path, TOP_LEVEL_KEYS);
  }
}

/** The settings for subagents that the user has written, and an administrator's layer replaces. */
function* overriddenByPolicy({ layers, config }: Setup): Iterable<Finding> {
  const own = layers.filter(({ scope }) => scope !== 'system');
  const keys = [...Object.keys(tableAt(config, 'agents')).map((key) => ['agents', key]), ['project_doc_max_bytes']];
  for (const key of keys) {
    const [winner, loser] = [layerOf(layers, ...key), layerOf(own, ...key)];
    const value = valueAt(config, ...key);
    if (!winner?.isEnforced || !loser || isTable(value) || valueAt(loser.effective, ...key) === value) continue;
    const message = `\`${key.join('.')}\` is set here, and that beats the value in your own config.`;
    yield { rule: 'key-overridden', severity: 'warning', file: winner.file, key, message, remedy: 'Remove it here.' };
  }
}

function* overriddenThreads({ layers, config }: Setup): Iterable<Finding> {
  const [key, stronger] = [
    ['agents', THREADS_KEY],
    ['features', 'multi_agent_v2', THREADS_KEY],
  ];
  const [layer, winner] = [layerOf(layers, ...key), layerOf(layers, ...stronger)];
  if (!layer || !winner || valueAt(config, ...key) === valueAt(config, ...stronger)) return;
  yield {
    rule: 'key-overridden',
    severity: 'warning',
    file: winner.file,
    key: stronger,
    message: `\`${stronger.join('.')}\` beats the thread limit of [agents] in ${showPath(layer.file)}.`,
    remedy: 'Remove one of the two.',
  };
}

function* commandRules({ files }: Setup, layer: Layer): Iterable<Finding> {
  const folder = rulesFolder(layer.folder);
  const broken = (file: string, reason: string, remedy: string): Finding => {
    const message = `${reason} Codex cannot load its rules for commands, and \`codex exec\` does not start.`;
    return { rule: 'rules-broken', severity: 'error', file, message, remedy };
  };
  if (isFile(files, folder)) yield broken(folder, 'This is a file, and not a folder.', 'Rename or remove it.');
  for (const { path, isBroken } of readRulesFiles(files, layer.folder)) {
    if (isBroken) yield broken(path, 'A bracket or a quote is left open.', 'Close it.');
  }
}

function repairOf({ layers }: Setup, { file, key }: Obstacle): Finding['repair'] {
  const layer = layers.find((own) => own.file === file);
  if (layer?.problem) return 'syntax';
  return layer && key && respell(layer.config, key, (config) => checkConfigKeys(config, 'personal'));
}

function stopping(setup: Setup, obstacle: Obstacle, codex: Codex): Finding {
  const { reason, remedy } = obstacle;
  if (isCertain(obstacle, codex)) {
    const message = `${reason} Codex does not start.`;
    return { ...obstacle, rule: 'config-stops-codex', severity: 'error', message, repair: repairOf(setup, obstacle) };
  }

  return {
    ...obstacle,
    rule: 'config-may-stop-codex',
    severity: 'warning',
    message: `${reason} That holds for Codex ${SCHEMA_VERSION}, and yours is ${codex.version}.`,
    remedy: `Run \`codex features list\`. If that fails too: ${remedy}`,
  };
}

export const configRules: Rules = function* (setup, codex) {
  yield* startObstacles(setup).map((obstacle) => stopping(setup, obstacle, codex));
  const off = switchedOff(setup, codex.catalog);
  if (off) yield { ...off, rule: 'subagents-off', severity: 'error', message: `${off.reason} No role can be spawned.` };
  yield* overriddenByPolicy(setup);
  yield* overriddenThreads(setup);
  const pending = pendingFile(setup.place.codexFolder);
  if (isFile(setup.files, pending)) {
    const message = 'A command was killed while it wrote here, so some files are new and some are old.';
    const remedy = `${command('undo')} rolls it back.`;
    yield { rule: 'write-interrupted', severity: 'warning', file: pending, message, remedy };
  }
  const isOldCodex = isUnsupported(codex.version);
  for (const layer of setup.layers.filter(({ scope }) => scope !== 'system')) {
    yield* commandRules(setup, layer);
    const features = isOldCodex ? [] : featureRules(setup, layer, codex);
    for (const finding of [...agentsRules(layer, isOldCodex), ...features, ...ignoredKeyRules(layer)])
      yield { ...finding, file: layer.file };
  }
};
