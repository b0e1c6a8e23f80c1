import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { must } from './support/fixtures.ts';
import { sandbox } from './support/sandbox.ts';

// Whole generated trees, so that a change to a template is read as a diff. `vitest -u` rewrites them.

const NODE_APP = {
  'package.json': JSON.stringify({ scripts: { test: 'vitest run', lint: 'eslint .', typecheck: 'tsc --noEmit' } }),
  'pnpm-lock.yaml': '',
};

const PURPOSES = [
  'find out why the build fails',
  'list every caller of a function',
  'explain how a request flows through the code',
  'summarise the production logs',
  'plan a feature and break it down into tasks',
  'compare libraries and their trade-offs',
  'fix flaky tests',
  'implement UI components from screenshots',
  'translate the docs into Japanese',
  'upgrade dependencies and the CI pipeline',
  'refactor slow database queries',
  'review changes for security holes and race conditions',
  'review design docs for breaking changes',
  'verify the acceptance criteria by running the tests',
  'READMEを最新に保つ',
];

const EVERY_SETTING = [
  ...['--purpose', 'review migrations for locking problems', '--verbosity', 'low', '--summary', 'concise'],
  ...['--personality', 'pragmatic', '--nickname', 'Ada', '--nickname', 'Bo', '--disable', 'apps'],
  ...['--disable-skill', 'deploy', '--allow', 'make schema', '--language', 'Japanese'],
];

const ROLES_ONLY = ['--no-skill', '--no-agents-md'];

const CASES = {
  standard: [NODE_APP, ['init']],
  'own-files': [
    { 'AGENTS.md': '# Mine\n\nBe brief.\n', '.codex/config.toml': 'model = "gpt-6.2-sol"\n' },
    ['init', '--roles', 'worker', '--protect', 'vendor/', '--language', 'Japanese', '--no-skill', '--no-guard'],
  ],
  purposes: [
    NODE_APP,
    ['init', '--roles', 'none', '--no-guard', ...ROLES_ONLY, ...PURPOSES.flatMap((purpose) => ['--role', purpose])],
  ],
  'every-setting': [NODE_APP, ['add', 'auditor', ...EVERY_SETTING, ...ROLES_ONLY]],
};

test.each(Object.entries(CASES))('the generated tree: %s', async (name, [files, args]) => {
  const box = sandbox(files);
  const { changes } = await must(box, ...args);
  // The guard is built from src/guard, and is read there.
  const written = changes.map(({ path }) => path).filter((path) => !path.endsWith('.cjs'));
  const folder = join(import.meta.dirname, 'snapshots', name);
  // The suffix keeps Codex and linters from taking a snapshot for this project's own set-up.
  for (const path of written) await expect(box.read(path)).toMatchFileSnapshot(join(folder, `${path}.snap`));
  const stored = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [];
  const paths = stored.flatMap((path) => (path.endsWith('.snap') ? path.slice(0, -5).replaceAll('\\', '/') : []));
  expect(paths.filter((path) => !written.includes(path))).toEqual([]);
});
