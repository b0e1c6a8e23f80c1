import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Repo {
  /** `huge` is the monorepo with 100,000 files. */
  files: 'small' | 'monorepo' | 'huge' | { copyOf: string };
  /** Whether `init` has been run in it. */
  hasTeam?: boolean;
  oldRoles?: number;
}

const WORKFLOW = `on: [push, pull_request]
jobs:
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pnpm install --frozen-lockfile
      - run: pnpm lint
      - run: pnpm -r test
  api:
    runs-on: ubuntu-latest
    defaults: { run: { working-directory: api } }
    steps:
      - uses: actions/checkout@v4
      - run: uv run ruff check .
      - run: uv run pytest
`;

export function put(file: string, text: string, mode?: number): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode });
}

function addSmallProject(folder: string): void {
  put(join(folder, '.gitignore'), 'node_modules/\ndist/\n*.log\n');
  put(join(folder, 'package.json'), '{ "scripts": { "test": "vitest run", "lint": "eslint ." } }\n');
  put(join(folder, 'AGENTS.md'), `# Notes\n\n${'Keep functions small and tested.\n'.repeat(60)}`);
  put(join(folder, 'src', 'index.ts'), '');
}

/** A pnpm workspace beside a Python service, with a workflow. Each folder of source holds 20 files. */
function addPackages(folder: string, packages: number, filesInEach: number): void {
  put(join(folder, 'pnpm-workspace.yaml'), 'packages:\n  - packages/*\n');
  put(join(folder, 'pnpm-lock.yaml'), '');
  put(join(folder, '.github', 'workflows', 'ci.yml'), WORKFLOW);
  put(join(folder, 'api', 'pyproject.toml'), '[project]\nname = "api"\ndependencies = ["django", "pytest", "ruff"]\n');
  for (const file of ['uv.lock', 'migrations/0001_initial.py', 'tests/test_api.py']) put(join(folder, 'api', file), '');
  for (let number = 0; number < packages; number++) {
    const own = join(folder, 'packages', `part-${number}`);
    const scripts = { test: 'vitest run', typecheck: 'tsc --noEmit' };
    put(join(own, 'package.json'), JSON.stringify({ name: `part-${number}`, scripts }));
    for (let file = 0; file < filesInEach; file++)
      put(join(own, 'src', `m${Math.floor(file / 20)}`, `f${file}.ts`), '');
  }
}

/** Hand-written roles on an old model, each with a table in the config. Every tenth has a key that Codex refuses. */
export function addOldRoles(folder: string, count: number): void {
  const topics = ['Reviews changes to', 'Implements features in', 'Finds out how things work in'];
  const tables = Array.from({ length: count }, (_, number) => {
    const description = `description = "${topics[number % topics.length]} service ${number}."\n`;
    const instructions = `Work on service ${number}, and report what you find.\n`.repeat(30);
    const settings = `model = "gpt-5.4"\nmodel_reasoning_effort = "high"\nsandbox_mode = "read-only"\n`;
    const fault = number % 10 === 9 ? 'color = "red"\n' : '';
    put(
      join(folder, '.codex', 'agents', `role_${number}.toml`),
      `name = "role_${number}"\n${description}${settings}${fault}developer_instructions = """\n${instructions}"""\n`,
    );
    return `[agents.role_${number}]\n${description}config_file = "agents/role_${number}.toml"\n`;
  });
  put(join(folder, '.codex', 'config.toml'), tables.join('\n'));
}

/** Git tracks every file, since the size of its index counts. */
export function makeRepo(folder: string, { files, oldRoles }: Repo): void {
  if (typeof files === 'object') cpSync(files.copyOf, folder, { recursive: true, verbatimSymlinks: true });
  else addSmallProject(folder);
  if (files === 'monorepo') addPackages(folder, 4, 40);
  if (files === 'huge') addPackages(folder, 200, 500);
  if (oldRoles) addOldRoles(folder, oldRoles);
  rmSync(join(folder, '.git'), { recursive: true, force: true });
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  for (const args of [['init'], ['add', '.']]) execFileSync('git', args, { cwd: folder, env, stdio: 'ignore' });
}

/** Saves what a run may change, and gives the function that puts it back. To copy a whole repo would take too long. */
export function checkpoint(folder: string, backup: string): () => void {
  const untouched = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !['.codex', '.agents'].includes(entry.name))
    .map(({ name }) => name);
  const changeable = () => readdirSync(folder).filter((name) => !untouched.includes(name));
  const copy = { recursive: true, verbatimSymlinks: true };
  mkdirSync(backup);
  for (const name of changeable()) cpSync(join(folder, name), join(backup, name), copy);
  return () => {
    for (const name of changeable()) rmSync(join(folder, name), { recursive: true });
    cpSync(backup, folder, copy);
  };
}
