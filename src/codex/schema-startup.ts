import { integerAt, stringAt, type TomlTable, tableAt, valueAt } from '../disk/toml.ts';
import type { KeyProblem } from './schema-check.ts';

// Values of the right type that still stop Codex. It checks these as it starts, so a role file may hold them.

const V2 = ['features', 'multi_agent_v2'];
const LONGEST_WAIT = 3_600_000;
const BUILT_IN_PERMISSIONS = [':read-only', ':workspace', ':danger-full-access'];
const RANGES: [path: string[], min: number, max?: number][] = [
  [['model_post_turn_compact_threshold_percent'], 0, 100],
  [['features', 'async_compaction', 'model_async_compact_threshold_percent'], 1, 100],
  [[...V2, 'max_concurrent_threads_per_session'], 1],
];

type Found = [path: string[], expected: string];

function* outOfRange(config: TomlTable): Generator<Found> {
  const wait = (name: string) => [...V2, `${name}_wait_timeout_ms`];
  const shortest = integerAt(config, ...wait('min')) ?? 10_000;
  const usual = integerAt(config, ...wait('default'));
  const longest = integerAt(config, ...wait('max')) ?? LONGEST_WAIT;
  const unsetUsual = usual === undefined ? 30_000 : undefined;
  const waits: typeof RANGES = [
    [wait('min'), 0, unsetUsual ?? LONGEST_WAIT],
    [wait('default'), shortest, longest],
    [wait('max'), unsetUsual ?? 0, LONGEST_WAIT],
  ];
  for (const [path, min, max] of [...RANGES, ...waits]) {
    const value = integerAt(config, ...path);
    if (value === undefined || (value >= min && value <= (max ?? value))) continue;
    yield [path, max === undefined ? `${min} or more` : `from ${min} to ${max}`];
  }
}

function* undefinedNames(config: TomlTable, builtInProviders: string[]): Generator<Found> {
  const provider = stringAt(config, 'model_provider');
  const providers = [...builtInProviders, ...Object.keys(tableAt(config, 'model_providers'))];
  if (provider !== undefined && !providers.includes(provider)) {
    yield [['model_provider'], 'a built-in provider or the name of a table under `model_providers`'];
  }
  const chosen = stringAt(config, 'default_permissions');
  const profiles = Object.keys(tableAt(config, 'permissions'));
  if (chosen !== undefined && ![...BUILT_IN_PERMISSIONS, ...profiles].includes(chosen)) {
    yield [['default_permissions'], 'a built-in profile or the name of a table under `permissions`'];
  }
  if (chosen === undefined && profiles.length > 0 && config.sandbox_mode === undefined) {
    yield [['permissions'], 'set together with `default_permissions`'];
  }
}

function* unsupported(config: TomlTable): Generator<Found> {
  if (config.approval_policy === 'untrusted') {
    yield [['approval_policy'], 'on-request or never, as untrusted is no longer supported'];
  }
  if (config.experimental_thread_store_endpoint !== undefined) {
    yield [['experimental_thread_store_endpoint'], 'left out, as it is no longer supported'];
  }
  const namespace = stringAt(config, ...V2, 'tool_namespace');
  if (namespace !== undefined && !/^[\w-]{1,64}$/.test(namespace)) {
    yield [[...V2, 'tool_namespace'], '1 to 64 ASCII letters, digits, hyphens or underscores'];
  }
  const budget = (...keys: string[]) => valueAt(config, 'features', 'rollout_budget', ...keys);
  if (
    (budget() === true || budget('enabled') === true) &&
    (budget('limit_tokens') ?? budget('limit_budget')) === undefined
  ) {
    yield [['features', 'rollout_budget'], 'a table with `limit_tokens` or `limit_budget`'];
  }
}

const asProblem = ([path, expected]: Found): KeyProblem => ({ path, problem: 'invalid', expected });

export function startupProblems(config: TomlTable, builtInProviders: string[]): KeyProblem[] {
  const aboutNames = [...undefinedNames(config, builtInProviders), ...unsupported(config)].map(asProblem);
  const aboutNumbers = [...outOfRange(config)].map(asProblem);
  return [...aboutNumbers, ...aboutNames.map((problem) => ({ ...problem, variesByRelease: true }))];
}
