import { pendingFile } from '../../apply/records.ts';
import { isUnsupported, OLDEST_SUPPORTED } from '../../codex/install.ts';
import { type Layer, OLD_THREADS_KEY, THREADS_KEY } from '../../codex/layers.ts';
import { startObstacles, switchedOff } from '../../codex/obstacles.ts';
import { hasBothThreadKeys, ROLE_TABLE_KEYS } from '../../codex/roles.ts';
import { checkConfigKeys, PROJECT_IGNORED_KEYS } from '../../codex/schema.ts';
import { isFile } from '../../disk/files.ts';
import { isTable, tableAt, valueAt } from '../../disk/toml.ts';
import type { Finding, Rules } from '../finding.ts';

const NEW_AGENTS_KEYS = ['enabled', THREADS_KEY, 'default_subagent_model', 'default_subagent_reasoning_effort'];

// biome-ignore format: a table
const OLD_KEYS: (Omit<Finding, 'file' | 'rule'> & { key: string[] })[] = [
  { key: ['features', 'multi_agent'], severity: 'warning', mayMend: true, message: '`features.multi_agent` is deprecated, and Codex warns of it at every start.', remedy: 'Remove it. `agents.enabled` is the switch now, and is on by default.' },
  { key: ['features', 'collab'], severity: 'warning', mayMend: true, message: '`features.collab` is deprecated, and Codex warns of it at every start.', remedy: 'Remove it. `agents.enabled` is the switch now, and is on by default.' },
  { key: ['agents', 'job_max_runtime_seconds'], severity: 'warning', mayMend: true, message: '`job_max_runtime_seconds` has no effect.', remedy: 'Remove it.' },
  { key: ['agents', 'max_depth'], severity: 'info', message: '`max_depth` binds only older models. On current ones a subagent can spawn others whatever it says.', remedy: 'The guard enforces it: `init` installs that.' },
];

function* layerRules(layer: Layer, isOldCodex: boolean): Iterable<Finding> {
  const { file, config, scope } = layer;
  const agents = tableAt(config, 'agents');
  const oldThreads = { file, key: ['agents', OLD_THREADS_KEY], mayMend: true };
  if (hasBothThreadKeys(layer)) {
    const severity = Object.values(agents).some(isTable) ? 'error' : 'warning';
    const message = `The thread limit is set under both of its names, so Codex drops every [agents.NAME] table of this file.`;
    yield { ...oldThreads, rule: 'threads-twice', severity, message, remedy: `Keep \`${THREADS_KEY}\` alone.` };
  } else if (OLD_THREADS_KEY in agents && !isOldCodex) {
    const message = '`max_threads` is an old name, which Codex still accepts.';
    yield { ...oldThreads, rule: 'old-key', severity: 'info', message, remedy: `Rename it to \`${THREADS_KEY}\`.` };
  }
  for (const old of isOldCodex ? [] : OLD_KEYS) {
    if (valueAt(config, ...old.key) !== undefined) yield { ...old, rule: 'old-key', file };
  }
  for (const key of isOldCodex ? NEW_AGENTS_KEYS.filter((own) => own in agents) : []) {
    const message = `A Codex before ${OLDEST_SUPPORTED}, such as yours, does not start with \`agents.${key}\`.`;
    yield { rule: 'codex-too-old', severity: 'error', file, key: ['agents', key], message, remedy: 'Update Codex.' };
  }

  const ignored = (key: string[], message: string, remedy: string): Finding => ({
    rule: 'ignored-key',
    severity: 'warning',
    file,
    key,
    message,
    remedy,
  });
  for (const [name, table] of Object.entries(agents)) {
    for (const key of isTable(table) ? Object.keys(table).filter((own) => !ROLE_TABLE_KEYS.includes(own)) : []) {
      yield ignored(
        ['agents', name, key],
        `Codex ignores \`${key}\` in an [agents.NAME] table.`,
        "Put it in a role file, and point the table's `config_file` at that.",
      );
    }
  }
  for (const key of scope === 'project' ? PROJECT_IGNORED_KEYS.filter((own) => own in config) : []) {
    yield ignored([key], `Codex ignores \`${key}\` in a project's config.`, 'Move it to your personal config.');
  }
  for (const { path, problem } of checkConfigKeys(layer.effective, 'personal')) {
    if (problem === 'unknown')
      yield ignored(
        path.map(String),
        `Codex does not know \`${path.join('.')}\`, and ignores it.`,
        'Check its spelling, or remove it.',
      );
  }
}

export const configRules: Rules = function* (setup, codex) {
  for (const { reason, allowed: _allowed, ...obstacle } of startObstacles(setup)) {
    const mayMend = obstacle.key?.[0] === 'agents';
    yield {
      ...obstacle,
      rule: 'config-stops-codex',
      severity: 'error',
      message: `${reason} Codex does not start.`,
      mayMend,
    };
  }
  const off = switchedOff(setup, codex.catalog);
  if (off) yield { ...off, rule: 'subagents-off', severity: 'error', message: `${off.reason} No role can be spawned.` };
  const pending = pendingFile(setup.place.codexFolder);
  if (isFile(setup.files, pending)) {
    const message = 'A command was killed while it wrote here, so some files are new and some are old.';
    yield { rule: 'write-interrupted', severity: 'warning', file: pending, message, remedy: '`undo` rolls it back.' };
  }
  for (const layer of setup.layers) yield* layerRules(layer, isUnsupported(codex.version));
};
