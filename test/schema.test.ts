import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import schemaData from '../src/codex/data/config-schema.json';
import { checkConfigKeys, checkRoleKeys, PROJECT_IGNORED_KEYS } from '../src/codex/schema.ts';

const read = (text) => parse(text, { integersAsBigInt: true });
const role = (text) => checkRoleKeys(read(text));
const config = (text, scope = 'personal') => checkConfigKeys(read(text), scope);

describe('a role file', () => {
  test.for([
    ['name = 5', ['name'], 'a string'],
    ['nickname_candidates = "Zed"', ['nickname_candidates'], 'a list of strings'],
    ['nickname_candidates = ["Zed", 1]', ['nickname_candidates', 1], 'a string'],
    ['model_reasoning_effort = ""', ['model_reasoning_effort'], 'a non-empty string'],
    ['agents.max_threads = 4.0', ['agents', 'max_threads'], 'a whole number of 0 or more'],
    ['mcp_oauth_callback_port = 65536', ['mcp_oauth_callback_port'], 'a whole number from 0 to 65535'],
    ['features.shell_tool = "no"', ['features', 'shell_tool'], 'true or false'],
    ['tools = ["Read"]', ['tools'], 'a table'],
    ['mcp_servers.a.enabled = false', ['mcp_servers', 'a'], 'a table with a command or a url'],
    [
      'mcp_servers.a = { command = "x", url = "x" }',
      ['mcp_servers', 'a', 'url'],
      'left out, as Codex does not take it here',
    ],
    ['skills.config = [{ enabled = true }, { name = "a" }]', ['skills', 'config', 1], 'a table with `enabled`'],
    ['hooks.Stop = [{ hooks = [{ type = "command" }] }]', ['hooks', 'Stop', 0, 'hooks', 0], 'a table with `command`'],
  ])('%s', ([text, path, expected]) => {
    expect(role(text)).toEqual([{ path, problem: 'invalid', expected }]);
  });

  test('lists the choices of a key that has them', () => {
    expect(role('model_verbosity = "loud"')[0].allowed).toEqual(['low', 'medium', 'high']);
    expect(role('hooks.Stop = [{ hooks = [{ type = "shell" }] }]')).toMatchObject([
      { path: ['hooks', 'Stop', 0, 'hooks', 0, 'type'], allowed: expect.arrayContaining(['command', 'prompt']) },
    ]);
  });

  test('reports every problem, and unknown keys only where Codex refuses them', () => {
    expect(role('color = 1\nmodel = 1\ntools.zz = 1\nfeatures.multi_agent_v2.zz = 1')).toMatchObject([
      { path: ['color'], problem: 'unknown' },
      { path: ['model'], problem: 'invalid' },
      { path: ['features', 'multi_agent_v2', 'zz'], problem: 'unknown' },
    ]);
  });

  test.for(['__proto__', 'constructor', 'toString'])('%s is a key like any other', (key) => {
    expect(role(`${key} = 1`)).toEqual([{ path: [key], problem: 'unknown' }]);
    expect(config(`${key} = 1`, 'project')).toEqual([{ path: [key], problem: 'unknown' }]);
    expect(role(`features.${key} = true\ntools.${key} = 1`)).toEqual([]);
    expect(role(`approval_policy.${key} = {}`)).toMatchObject([{ path: ['approval_policy'], problem: 'invalid' }]);
  });
});

describe('a config', () => {
  test('does not know the keys of a role', () => {
    expect(config('name = "a"')).toEqual([{ path: ['name'], problem: 'unknown' }]);
  });

  test('is fatal with a key that a nested table refuses', () => {
    expect(config('features.multi_agent_v2.zz = 1')).toMatchObject([{ problem: 'invalid' }]);
  });

  test('of a project is not judged on keys that Codex ignores there', () => {
    const text = PROJECT_IGNORED_KEYS.map((key) => `${key} = -1.5`).join('\n');
    expect(config(text, 'project')).toEqual([]);
    expect(config(text).map(({ path }) => path[0])).toEqual(PROJECT_IGNORED_KEYS);
    expect(PROJECT_IGNORED_KEYS).toEqual(expect.arrayContaining(['model_provider', 'notify', 'profiles']));
  });

  test('is left as it was', () => {
    const table = read('agents = { max_threads = 1, max_concurrent_threads_per_session = 2 }');
    expect(checkConfigKeys(table, 'personal')).toEqual([]);
    expect(Object.keys(table.agents)).toHaveLength(2);
  });

  test.for(['sandbox_mode', 'notify', 'model_provider', 'default_permissions', 'mcp_servers.a.env'])(
    'never has its value for %s repeated',
    (key) => {
      const problems = config(`${key} = "sk-secret"`);
      expect(problems).not.toEqual([]);
      expect(JSON.stringify(problems)).not.toContain('sk-secret');
    },
  );
});

test('knows the features that a role can switch off', () => {
  expect(schemaData.features).toEqual(expect.arrayContaining(['shell_tool', 'apps', 'plugins', 'memories']));
});
