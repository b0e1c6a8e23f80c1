// Agents that share a checkout must not destroy each other's work.

import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isWindows } from '../support/fixtures.ts';
import { guardedRepo, notes } from './tables.ts';

const manifest = (name, scripts = {}) => JSON.stringify({ name, scripts });
const FILES = {
  '.gitignore': '# Output\r\ndist/\r\n__pycache__/\r\n*.py[cod]\r\n.env\r\n/local\r\nnode_modules\r\n.trees\r\n',
  '.prettierignore': 'third-party\n',
  '.env': '',
  'package.json': manifest('root', {
    format: 'prettier --write .',
    'format:files': 'prettier --write',
    'format:api': 'prettier --write "packages/api/**/*.ts"',
    'format:py': 'ruff format',
    'format:all': 'turbo run format',
    fmt: 'prettier --check .',
    lint: 'eslint .',
    'lint:fix': 'npm run lint -- --fix',
    ready: 'npm run format && npm test',
    loop: 'npm run loop',
    build: 'rm -rf dist && tsc && node scripts/fix-imports.js && prettier -w dist',
    'fix-data': 'node scripts/fix-data.js',
  }),
  Makefile: 'lint: fmt\n\nfmt: fmt-go ## Format\n\t@echo Done\n\nfmt-go:\n\t$(GO) fmt ./...\n\nformat:\n\t$(TOOL) .\n',
  'scripts/format.sh': '#!/bin/sh\nset -e\nruff format "$@"\n',
  'packages/api/package.json': manifest('@shop/api', { format: 'prettier --write .' }),
  'packages/api/src/a.ts': '',
  'packages/api/tool.py': '',
  'packages/api/__pycache__/tool.pyc': '',
  'packages/site/package.json': manifest('web', { lint: 'eslint --fix .' }),
  'packages/site/b.ts': '',
  'cmd/main.go': '',
  'vendor/lib.go': '',
  'db/schema.sql': '',
  'third-party/c.ts': '',
  'dist/a.js': '',
  'local/notes.py': '',
  'json/a.txt': '',
  '.cache/tracked': '',
  '.pytest_cache/.gitignore': '*\n',
  '.trees/side/.git': 'gitdir: ../../.git/worktrees/side\n',
  '.trees/side/packages/api/a.ts': '',
  '.trees/side/vendor/lib.go': '',
};
const { root, run, call } = guardedRepo(
  {
    worker: [],
    releaser: ['allow: git switch', 'allow: git stash # for rebases'],
    api: ['path: packages/api'],
    formatter: ['path: packages/api', 'allow: pnpm format'],
    careful: ['protect: vendor', 'protect: db', 'protect: third-party'],
    strict: ['protect: packages/site/b.ts'],
    reviewer: ['guard: read-only'],
  },
  FILES,
);

// On Windows a line is read as PowerShell, where a backslash escapes no quote.
const lines = (text) =>
  text
    .trim()
    .split(/\n\s*/)
    .filter((line) => !(isWindows && line.includes('\\"')));
const permits = (role, text) =>
  test.each(lines(text))(`${role} may run %j`, (command) => expect(run(role, command)).toBeUndefined());
const denies = (role, reason, text) =>
  test.each(lines(text))(`${role} may not run %j`, (command) => expect(run(role, command)).toContain(reason));

describe('git', () => {
  const destructive = `git clean -fd
    git clean -fdx packages
    git reset --hard
    git -C packages --no-pager reset -q --hard origin/main
    git --git-dir .git stash
    cd /tmp && git -C ‹repo› stash -u
    cd "$root" && git reset --hard
    git stash push -m x -- cmd/main.go
    git stash -m list
    git stash pop
    git stash drop
    git restore .
    git restore --staged --worktree :/
    git restore -s HEAD~1 packages/api
    git restore '*.ts'
    git diff --name-only | xargs git restore
    git checkout .
    git checkout -- .
    git checkout HEAD -- packages
    git checkout main cmd
    git checkout -f
    git checkout main
    git checkout -
    git checkout -m 1.x
    git checkout upgrade/next.js
    git checkout -b topic
    git switch -c topic
    gh pr checkout 1
    bash -c 'git stash; npm test'
    Get-Location; git.exe reset --hard
    python3 -c "import subprocess; subprocess.run(['git', 'stash'])"`;
  denies('worker', 'could destroy their work', destructive);
  test.each(['default', 'api', 'careful', 'reviewer'])('nor may %s', (role) => {
    expect(lines(destructive).filter((command) => !run(role, command))).toEqual([]);
  });
  permits(
    'worker',
    `git restore cmd/main.go packages/api/src/a.ts
     git restore --staged .
     git checkout Makefile
     git checkout cmd/deleted.go
     git checkout main -- cmd/main.go
     git checkout --theirs cmd/main.go
     git stash list && git stash show -p
     git clean -nd
     git clean --dry-run -fd
     git clean -f cmd/new.go
     git clean -fdx dist
     git reset cmd/main.go && git reset && git reset --soft HEAD~1
     git add -A && git commit -m 'git reset --hard' && git branch topic
     git clone . /tmp/copy && cd /tmp/copy && git checkout main && git clean -fd
     git worktree add .trees/new && git -C .trees/new switch -c topic
     python3 -c "import subprocess; subprocess.run(['git', 'stash'], cwd=copy)"
     cd .trees/side && git reset --hard`,
  );
  denies('api', 'could destroy their work', 'git stash\ngit clean -fd');
  denies('api', 'cannot follow', 'git $verb\ncat todo | xargs git');
  permits('releaser', 'git switch -c release\ngit stash -u && git stash pop');
  denies('releaser', 'You may also run: git switch', 'git reset --hard');
});

describe('formatters', () => {
  denies(
    'api',
    'by name, or leave the formatting to the main agent',
    `pnpm format
     pnpm format packages/api/src/a.ts
     cd cmd && npm run format
     npm run lint:fix
     yarn lint --fix
     npm run ready
     npx nx run-many -t format
     pnpm --filter web lint
     pnpm --filter web exec prettier -w .
     make fmt
     make format
     make lint
     sh scripts/format.sh
     cd packages/api && pnpm -w format
     npx turbo run lint
     npx prettier --write .
     npx eslint --cache --fix .
     node node_modules/prettier/bin/prettier.cjs --write .
     npx lerna run format
     npx prettier --write '**/*.{ts,tsx}'
     npx prettier --write $(git diff --name-only)
     npx biome check --write packages
     gofmt -w .`,
  );
  permits(
    'api',
    `npx prettier --write packages/api/src/a.ts
     npx eslint --fix --ext .ts packages/api
     npx prettier --write $(git diff --name-only -- packages/api)
     cd packages/api && pnpm format
     pnpm --filter api format
     pnpm -r format
     pnpm format:all
     npm run format -w packages/api
     yarn workspace @shop/api prettier --write src/a.ts
     pnpm --filter @shop/api exec eslint --fix src/a.ts
     pnpm format:files packages/api/src/a.ts
     pnpm format:api
     pnpm format:py
     sh scripts/format.sh packages/api
     pnpm fmt && pnpm lint && pnpm build && pnpm loop && pnpm fix-data
     node scripts/format-report.js
     cargo fmt`,
  );
  permits('formatter', 'pnpm format');
  permits('worker', 'pnpm format && make fmt');
  permits('careful', 'pnpm format\nmake fmt\nnpx prettier --write "**/*.ts"\nruff check --fix');
  denies('careful', 'which is protected', 'gofmt -w .\nmake format\nsqlfluff fix\nnpx eslint --fix .');
  denies('strict', '`packages/site/b.ts`, which is protected', 'pnpm format\nnpm run lint:fix');
  permits('strict', 'make fmt\nnpx prettier --write packages/api');
});

describe('in a workspace of Cargo or uv', () => {
  const member = (folder, name) => ({
    [`${folder}/Cargo.toml`]: `[package]\nname = "${name}"`,
    [`${folder}/pyproject.toml`]: `[project]\nname = "${name}"`,
    [`${folder}/a.rs`]: '',
    [`${folder}/a.py`]: '',
  });
  const repo = guardedRepo({ core: ['path: core'] }, { ...member('core', 'own'), ...member('cli', 'other') });
  test.each([
    'cargo fmt -- core/a.rs',
    'cd core && cargo fmt --all',
    'cargo add serde --manifest-path cli/Cargo.toml',
    'uv add --project cli httpx',
    'uv run --package own ruff format .',
  ])('a role may not run %j', (command) => expect(repo.run('core', command)).toContain('`cli'));
  test.each(['cargo fmt -p own', 'cargo fmt --manifest-path core/Cargo.toml', 'uv add --package own httpx'])(
    'a role may run %j',
    (command) => expect(repo.run('core', command)).toBeUndefined(),
  );
});

describe("a tool's output", () => {
  denies('api', 'would change', 'tsc --outDir cmd\npytest --junitxml=report.xml');
  permits('api', 'tsc --outDir dist\ntool -o a.pyc\npytest --junitxml=packages/api/report.xml');
  denies('careful', 'which is protected', 'tsc --outDir vendor');
});

describe('installs', () => {
  denies(
    'api',
    '`packages/site/package.json`',
    `pnpm --filter web add zod
     pnpm add zod -F ./packages/site
     pnpm --filter='./packages/*' remove zod
     pnpm -r add zod
     npm install zod -w web
     npm --workspace=packages/site i zod
     yarn workspace web add zod`,
  );
  denies('api', '`package.json`', 'cd packages/api && pnpm add -w zod\nyarn add -W zod\nnpm install -D zod');
  permits('api', 'pnpm -w install\npnpm install --store-dir /tmp/store\nnpm i --omit dev\nnpm i --no-save zod');
  permits('api', 'pnpm --filter api add zod\nnpm i zod -w @shop/api\npnpm -r install\npnpm --filter web test');
});

describe('a worktree under the repo', () => {
  permits('api', 'touch .trees/side/packages/api/b.ts\ncd .trees/side && rm packages/api/a.ts && git commit -am x');
  denies('api', 'would change', 'touch .trees/side/a\ngit -C .trees/side reset --hard\ntouch .trees/packages/api/a');
  permits('careful', 'touch .trees/side/a\ngit worktree remove .trees/side');
  denies(
    'careful',
    'which is protected',
    `cd .trees/side && rm -r vendor
     cd .trees/side && gofmt -w .
     git worktree add .trees/new && touch .trees/new/db/a`,
  );
});

describe('a read-only role', () => {
  denies(
    'reviewer',
    'would change',
    `node shot.js --output a.png
     tool --output=cmd
     tsc --outDir d
     npm run bundle -- --out-dir d
     go build -o cmd/app ./cmd
     go build -o app ./cmd
     tool --output .env
     tool --output_dir figures
     pytest --junitxml=report.xml
     pytest --basetemp cmd
     go test -coverprofile=cover.out ./...
     npx vitest run --outputFile.json=report.json
     semgrep --json --output report.json
     python3 -c "import subprocess; line = ['git', 'add', '.']; subprocess.run(line)"
     python3 -c "import subprocess as sp; sp.run('git add -A'.split())"
     python3 -c "import subprocess, sys; subprocess.run([sys.executable, '-m', 'black', '.'])"
     find . -name __pycache__ -o -name '*.py' -delete
     find . -name __pycache__ -prune -o -type f -delete
     find . ! '(' -name __pycache__ -o -name '*.pyc' ')' -delete
     python3 -c "import subprocess; subprocess.run(['git', 'commit', '-m', text], check=True)"
     python3 -c "import os; os.system('rm Makefile')"
     node -e "require('child_process').execSync('npm install', { stdio: 'inherit' })"
     node -e "const cp = require('child_process'); cp.spawn('rm', ['-r', 'cmd'])"
     python3 -c "from subprocess import run; run('git add -A', shell=True)"
     ruby -e 'system "rm", "Makefile"'
     ln -s ‹repo›/cmd /tmp/link && echo x > /tmp/link/main.go
     ln Makefile /tmp/hard; sed -i d /tmp/hard
     cd /tmp && ln -s ‹repo› one && ln -s one two && cd two && git commit
     New-Item -ItemType Junction -Path /tmp/link -Target ‹repo›; Set-Content /tmp/link/a x
     rm .env
     rm -rf dist
     rm -rf node_modules
     rm -rf .cache
     rm -rf packages/api/__pycache__/../src
     touch packages/api/__pycache__/a
     find . -name '*.py' -delete`,
  );
  permits(
    'reviewer',
    `tool --output json
     kubectl get pods -o jsonpath='{.items[0].name}'
     tool --output - && tool --output /dev/null && tool --output "$file"
     tsc --outDir dist && tool --output ./dist && npx eslint -o dist/report.json .
     tool --out-dir /tmp/d
     pytest --junitxml=dist/report.xml -o addopts=
     go clean -testcache
     Get-ChildItem -Recurse -Filter __pycache__ | Remove-Item -Recurse
     cd $(mktemp -d) && ln -s ‹repo›/cmd . && touch a
     find . -name '*.py[co]' -delete
     npx jest -o packages/api/a.test.ts
     python3 -c "import subprocess; subprocess.run(['git', *args]); subprocess.run(command)"
     python3 -c "import subprocess; subprocess.run(['git', 'init'], cwd=folder)"
     python3 -c "print('os.system(\\"rm a\\")')"
     node -e "require('child_process'); /a/.exec('rm a'); pattern.exec('rm a')"
     ln -s ‹repo›/cmd /tmp/link && cat /tmp/link/main.go && rm /tmp/link && touch /tmp/link
     rm -rf packages/api/__pycache__ .pytest_cache node_modules/.cache
     find . -type d -name __pycache__ -prune -exec rm -rf {} +
     find packages -name '*.pyc' -delete
     find . '(' -name __pycache__ -o -name .pytest_cache ')' -exec rm -rf {} +
     find . -maxdepth 4 -name __pycache__ -not -path './.venv/*' | xargs rm -rf
     find . -path ./node_modules -prune -o -name __pycache__ -exec rm -rf {} +
     python3 -c "import shutil; shutil.rmtree('__pycache__')"`,
  );
  const INSTALLS = ['python -m pip install --user x', 'python -m playwright install', 'uv tool install x'];
  test.each(INSTALLS)('is told why not %s', (command) => {
    expect(run('reviewer', command)).toContain(`\`${command}\` changes the software that is installed`);
  });
});

describe('on Windows, a path is judged as what it names', () => {
  function runThere(role, command) {
    const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    onTestFinished(() => spy.mockRestore());
    return run(role, command);
  }
  // Windows itself spells a drive in capitals.
  const DRIVE = isWindows ? 'C:' : 'c:';
  test.each([
    ['api', 'Set-Content \\\\?\\‹repo›\\packages\\api\\a x', undefined],
    ['careful', 'Remove-Item \\\\?\\‹repo›\\vendor\\lib.go', 'protected'],
    ['careful', 'Remove-Item C:vendor\\lib.go', 'protected'],
    ['careful', 'Remove-Item vendor.\\lib.go', 'protected'],
    ['api', 'Set-Content packages\\api.\\..\\api\\a x', undefined],
    ['careful', 'Remove-Item VENDOR\\lib.go', 'protected'],
    ['reviewer', 'cmd /c "echo x > %TEMP%\\a"', undefined],
    ['careful', 'cmd /c "del %CD%\\vendor\\lib.go"', 'protected'],
    ['reviewer', 'bash -c "rm /c/work/a"', `${DRIVE}/work/a`],
    ['reviewer', 'wsl -d Ubuntu -e rm /mnt/c/work/a', `${DRIVE}/work/a`],
    ['reviewer', 'wsl ls', undefined],
    ['worker', "Start-Process git -ArgumentList 'reset','--hard' -Wait", 'destroy'],
    ['careful', "Start-Process -NoNewWindow -FilePath cmd '/c del lib.go' -WorkingDirectory vendor", 'protected'],
    ['reviewer', 'Start-Process npm test -RedirectStandardOutput log', '`log`'],
    ['reviewer', 'Start-Process npm -ArgumentList test -Wait', undefined],
  ])('%s: %s', (role, command, reason) => {
    expect(runThere(role, command)).toEqual(reason && expect.stringContaining(reason));
  });
});

// Windows allows no `\`, `*` or `?` in a name.
const ODD_NAMES = isWindows ? ['a{b,c}'] : ['b\\s', 'a{b,c}', 'x*y?'];

describe.each(ODD_NAMES)('in a folder named %s', (name) => {
  const roles = { api: ['path: api'], careful: ['protect: vendor/*.go'], reviewer: ['guard: read-only'] };
  const repo = guardedRepo(roles, { 'api/a': '', 'vendor/lib.go': '' }, name);
  test.each([
    ['api', `touch api/b '‹repo›/api/c' "$PWD/api/d"`, undefined],
    ['api', 'cd api && touch ../b', 'would change `b`'],
    ['careful', "rm '‹repo›'/vendor/*", 'protected'],
    ['reviewer', 'touch a', 'would change `a`'],
    ['default', 'git stash', 'destroy'],
  ])('%s: %s', (role, command, reason) => {
    expect(repo.run(role, command)).toEqual(reason && expect.stringContaining(reason));
  });
});

test.each([
  ['protect: vendor # legal', 'protected'],
  ['protect: "vendor/"  #legal', 'protected'],
  ['protect: vendor\\', 'protected'],
  ['path: cmd # ours', 'may change only cmd,'],
  ['guard: read-only # for now', 'is read-only'],
])('a note written by hand holds: %s', (note, reason) => {
  fs.writeFileSync(join(root, '.codex/agents/hand.toml'), `${notes(note)}name = "hand"\ndeveloper_instructions = "."`);
  expect(call('hand', 'apply_patch', { command: '*** Begin Patch\n*** Add File: vendor/a' })).toContain(reason);
});

describe('a file that cannot be read', () => {
  const repo = guardedRepo({ reader: ['guard: read-only'], writer: [] }, { '.codex/config.toml': '' });
  const close = (name) => {
    const read = fs.readFileSync;
    const spy = vi.spyOn(fs, 'readFileSync').mockImplementation((file, options) => {
      if (String(file).endsWith(name)) throw new Error('EACCES');
      return read(file, options);
    });
    onTestFinished(() => spy.mockRestore());
  };

  test('stops the role whose limits it holds, and no other', () => {
    close('reader.toml');
    expect(() => repo.run('reader', 'touch a')).toThrow('EACCES');
    expect(repo.run('writer', 'touch a')).toBeUndefined();
  });

  test('stops every role where it is the config', () => {
    close('config.toml');
    expect(() => repo.run('writer', 'touch a')).toThrow('EACCES');
  });
});
