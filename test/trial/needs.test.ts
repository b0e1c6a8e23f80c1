import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { userInfo } from 'node:os';
import { describe, expect, test } from 'vitest';
import { readOnlyDenial } from '../../src/guard/ask.ts';
import { powerShellSetting, SANDBOX_NEEDS, shSetting } from '../../src/repo/sandbox-needs.ts';
import { sandbox } from '../support/sandbox.ts';
import { hasSandbox, hasTool, inWorker, project, results, tryChecks } from './support.ts';

const GO = {
  'go.mod': 'module example.com/app\n\ngo 1.18\n',
  'add.go': 'package app\n\nfunc Add(a, b int) int { return a + b }\n',
};
const UV = {
  'pyproject.toml': '[project]\nname = "app"\nversion = "1"\n',
  'test_add.py': 'import unittest\n\nclass Add(unittest.TestCase):\n    def test_add(self): pass\n',
  '.gitignore': '.venv\n__pycache__\n',
};
const NODE = { 'package.json': '{"scripts":{"test":"node --test"}}', 'index.js': '' };
const SKILL = '.agents/skills/feature-delivery/SKILL.md';

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const settingsIn = (text) => [...text.matchAll(/export `([A-Z_]+=[^`]+)`/g)].map(([, setting]) => setting);
const settingsOf = (box, role) => settingsIn(box.toml(`.codex/agents/${role}.toml`).developer_instructions);
const variablesOf = (box, role) => settingsOf(box, role).map((setting) => setting.split('=')[0]);

describe('who is told', () => {
  test.each([
    ["Go's own command", { ...GO, 'add_test.go': 'package app\n' }, ['GOCACHE']],
    ['a Makefile', { ...GO, Makefile: 'GO ?= go\ntest:\n\t$(GO) test ./...\n' }, ['GOCACHE']],
    ['AGENTS.md', { ...GO, 'AGENTS.md': 'Run `make test`.\n', Makefile: 'test:\n\tgo test ./...\n' }, ['GOCACHE']],
    ['uv in AGENTS.md', { ...UV, 'AGENTS.md': 'Test with `uv run pytest -x`.\n' }, ['UV_NO_CACHE']],
    ['plain pytest', { ...UV, 'AGENTS.md': 'Test with `pytest -x`.\n' }, []],
    ['npm', NODE, []],
  ])('with %s', async (_name, files, variables) => {
    const box = sandbox(files);
    await box.cli(['init', '--yes']);
    expect(['worker', 'reviewer', 'explorer'].map((role) => variablesOf(box, role))).toEqual([
      variables,
      variables,
      [],
    ]);
    expect(settingsIn(box.read(SKILL))).toEqual(settingsOf(box, 'worker'));
    expect((await box.json(['update', '--yes'])).changes).toEqual([]);
  });

  test('only the roles of that part of a repo, as their places and checks change', async () => {
    const agentsMd = '- API: `cd api && go test ./...`\n- Web: `cd web && npm test`\n';
    const box = sandbox({ ...inFolder('api', GO), ...inFolder('web', NODE), 'AGENTS.md': agentsMd });
    await box.cli(['init', '--yes']);
    const onceEdited = async (...flags) => {
      await box.cli(['edit', 'worker', ...flags, '--yes']);
      return variablesOf(box, 'worker');
    };
    expect(await onceEdited('--area', 'web')).toEqual([]);
    expect(await onceEdited('--area', 'api')).toEqual(['GOCACHE']);
    expect(await onceEdited('--check', 'uv run pytest')).toEqual(['UV_NO_CACHE']);
    expect(await onceEdited('--check', 'none')).toEqual([]);
  });

  test('a personal role with a check of its own', async () => {
    const box = sandbox();
    await box.cli(['add', 'fixer', '--kind', 'worker', '--check', 'go vet ./...', '--global', '--yes']);
    expect(box.read('~/.codex/agents/fixer.toml')).toContain('GOCACHE=');
  });
});

test.each(SANDBOX_NEEDS)('the guard lets a read-only role set $variable', (need) => {
  const lines = [
    `${shSetting(need)} go test`,
    `export ${shSetting(need)}; go test`,
    `${powerShellSetting(need)}; go test`,
  ];
  expect(lines.map((line) => readOnlyDenial(line))).toEqual([undefined, undefined, undefined]);
});

test.skipIf(!hasSandbox)('a cache lies in the temporary folder, under the name of its user', () => {
  const script = `export ${shSetting(SANDBOX_NEEDS.find(({ cache }) => cache))}; echo "$GOCACHE"`;
  const cache = execFileSync('sh', ['-c', script], { env: { PATH: process.env.PATH, TMPDIR: '/my tmp' } });
  expect(String(cache)).toBe(`/my tmp/codex-go-${userInfo().username}\n`);
});

describe.skipIf(!hasSandbox)('in a real worker', () => {
  const terminalOf = (box) => (line) => execFileSync('sh', ['-c', line], { cwd: box.project, env: box.env });

  const setUp = (box, check) => box.cli(['init', '--check', check, '--yes']);

  async function failsOnlyWithout(box, check) {
    const told = `export ${settingsOf(box, 'worker').join(' ')}; ${check}`;
    expect(await inWorker(box, [check, told])).toEqual([false, true]);
    expect(results(await tryChecks(box))).toEqual(['passed']);
  }

  test.skipIf(!hasTool('go', 'version'))('Go', { timeout: 180_000 }, async () => {
    const check = 'go vet ./...';
    const box = project(GO);
    // Go caches what it knows of a folder only once every file in it is a few seconds old.
    function age() {
      for (const name of fs.readdirSync(box.project)) fs.utimesSync(box.path(name), 0, Date.now() / 1000 - 60);
    }

    await setUp(box, 'none');
    age();
    terminalOf(box)(check);
    expect(await inWorker(box, [check])).toEqual([true]);
    const [warm] = (await tryChecks(box, check)).tried;
    expect(warm).toMatchObject({ result: 'blocked', remedy: expect.stringContaining('GOCACHE=') });

    await box.cli(['edit', 'worker', '--check', check, '--yes']);
    box.edit('add.go', (text) => text.replace('a + b', 'b + a'));
    age();
    await failsOnlyWithout(box, check);
  });

  test.skipIf(!hasTool('uv', '--version'))('uv', async () => {
    const box = project(UV);
    terminalOf(box)('uv sync --offline --quiet');
    await setUp(box, 'uv run python -m unittest');
    await failsOnlyWithout(box, 'uv run python -m unittest');
  });
});
