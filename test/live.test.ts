import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { findCodex } from '../src/codex/catalog.ts';
import { openSetup } from '../src/codex/setup.ts';
import { spawnEveryRole } from '../src/live/index.ts';
import { roleFile, sandbox } from './support/sandbox.ts';

afterEach(() => vi.unstubAllEnvs());

const pin = (model, effort) => `model = "${model}"\nmodel_reasoning_effort = "${effort}"\n`;
const withCodex = (files, options = {}) => sandbox(files, { codex: true, ...options });

async function live(box, { cwd = '.', global = false, env = {}, ...options } = {}) {
  fs.mkdirSync(join(box.root, 'tmp'), { recursive: true });
  for (const [name, value] of Object.entries({ ...box.env, TMPDIR: join(box.root, 'tmp'), ...env })) {
    vi.stubEnv(name, value);
  }
  const setup = openSetup({ cwd: box.path(cwd), global });
  return spawnEveryRole(setup, await findCodex(setup), options);
}

/** Each role's outcome as one string. */
const outcomes = ({ roles }) =>
  Object.fromEntries(roles.map((role) => [role.name, role.spawned ? `${role.model} ${role.effort}` : role.error]));

describe('spawning', () => {
  test.each([
    ['current tools', 'gpt-6.2-sol'],
    ['older tools, deferred', 'gpt-5.5'],
    ['older tools, deferred behind code mode', 'gpt-5.6-luna'],
    ['older tools, for a model outside the catalog', 'local-model'],
  ])('reports what each role got, with %s and room for one thread', async (_title, parent) => {
    const box = withCodex({
      '~/.codex/config.toml': pin(parent, 'high'),
      '.codex/config.toml': '[agents]\nmax_concurrent_threads_per_session = 1\n',
      '.codex/agents/a.toml': roleFile('pinned', pin('gpt-6-luna', 'low')),
      '.codex/agents/b.toml': roleFile('Plain 役割'),
      '.codex/agents/c.toml': roleFile('lacking', pin('gpt-6-luna', 'ultra')),
      '.codex/agents/d.toml': roleFile('explorer', pin('gpt-6.2-sol', 'ultra')),
    });
    const steps = [];
    const result = await live(box, { progress: (done, total) => steps.push(`${done}/${total}`) });
    expect(outcomes(result)).toEqual({
      pinned: 'gpt-6-luna low',
      'Plain 役割': `${parent} high`,
      lacking: expect.stringContaining('`ultra` is not supported for model `gpt-6-luna`'),
      explorer: 'gpt-6.2-sol ultra',
    });
    expect(steps).toEqual(['0/4', '1/4', '2/4', '3/4', '4/4']);
  });
});
