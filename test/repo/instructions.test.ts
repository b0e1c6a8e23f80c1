import { describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/repo/checks/tools.ts';
import { cases, checks, pkg, survey, under } from './support.ts';

const NODE = pkg({ test: 'jest', lint: 'eslint .' });
const PYTHON = { 'pyproject.toml': '[tool.pytest]\n' };
const agents = (text) => ({ 'AGENTS.md': text });
const SEE = 'see AGENTS.md';

describe("the agents' instructions", () => {
  cases([
    ['are not copied', { ...NODE, ...agents('Run `npm test` and `npm run lint`, but only if asked.') }, [SEE]],
    ['may give only the tests', { ...NODE, ...agents('```sh\nnpm test -- <file>\n```\n') }, ['npm run lint', SEE]],
    ['may give only a linter', { 'go.mod': 'module a\n', ...agents('Run `go vet ./...`.') }, ['go test ./...', SEE]],
    [
      'may give no check',
      { ...NODE, ...agents('Start it with `npm run dev`. See `tests/a.js`.') },
      ['npm test', 'npm run lint'],
    ],
    ['may only name a tool', { ...NODE, ...agents('We use `jest` and `eslint`.') }, ['npm test', 'npm run lint']],
    ['may forbid a check', { ...NODE, ...agents('Never run `npm test`.') }, ['npm run lint', SEE]],
    ['may mention one in plain words', { ...NODE, ...agents('pnpm run test は実行しないこと') }, ['npm run lint', SEE]],
    ['may mention a convention', { ...PYTHON, ...agents('Do not run pytest; it bills us.') }, [SEE]],
    ['may use a runner that we do not know', { ...PYTHON, ...agents('`pants test ::`') }, [SEE]],
    ['may use a script that does it all', { ...NODE, 'verify.sh': 'check-all\n', ...agents('`./verify.sh`') }, [SEE]],
    ['may be for Claude', { ...PYTHON, 'CLAUDE.md': '`uv run pytest -x`' }, ['see CLAUDE.md']],
    ['may be for Cursor', { ...PYTHON, '.cursor/rules/a.mdc': '`pytest -x`' }, ['see .cursor/rules/a.mdc']],
    [
      'may be for Copilot',
      { ...PYTHON, '.github/instructions/a.md': '`pytest -x`' },
      ['see .github/instructions/a.md'],
    ],
    [
      'of another editor give way to an AGENTS.md',
      { ...PYTHON, ...agents('Be brief.'), '.windsurfrules': '`pytest -x`' },
      ['pytest'],
    ],
    [
      'of another editor count where AGENTS.md names them',
      { ...PYTHON, ...agents('Follow .cursor/rules.'), '.cursor/rules/a.mdc': '`pytest -x`' },
      ['see .cursor/rules/a.mdc'],
    ],
    [
      'that only add a build are not named',
      { ...pkg({ test: 'jest', build: 'tsup' }), ...agents('`npm test`'), 'CLAUDE.md': '`npm run build`' },
      [SEE],
    ],
    ['are named once', { ...PYTHON, ...agents('`pytest -x`'), 'CLAUDE.md': '`pytest -x`' }, [SEE]],
    ['that git ignores are private', { ...PYTHON, ...agents('`pytest -x`'), '.gitignore': 'AGENTS.md\n' }, ['pytest']],
    [
      'speak for one project only',
      { ...under('api', PYTHON), ...under('web', NODE), ...agents('`cd api && pytest`') },
      ['web: npm test', 'web: npm run lint', SEE],
    ],
    [
      "of a package leave the root's script of the same name",
      {
        ...pkg({ test: 'turbo test' }, { workspaces: ['a', 'b'] }),
        ...under('a', pkg({ test: 'jest' })),
        ...under('b', { ...pkg({ test: 'jest' }), ...agents('Run `npm test`.') }),
      },
      ['npm test', 'see b/AGENTS.md'],
    ],
  ]);

  test.each([
    'hatch run test',
    'docker compose run --rm test',
    'earthly +test',
    'nix flake check',
    'devbox run -- uv run -- pytest',
    'melos run test',
    'ddev composer test',
  ])('that say %s leave no room for a convention', async (line) =>
    expect(await checks({ ...PYTHON, ...agents(`Use \`${line}\`.`) })).toEqual([SEE]),
  );
});

describe('a role for a folder', () => {
  const APP = {
    ...under('api', { ...PYTHON, ...agents('Run `pytest -x` after `make db`.') }),
    ...under('web', { ...NODE, ...agents('Use tabs.') }),
    Makefile: 'test:\n\tcd api && pytest\n\tcd web && npm test\n',
  };

  test("is sent to its own instructions, and gets no sibling's checks", async () => {
    expect(await checks(APP, ['api'])).toEqual(['see api/AGENTS.md']);
    expect(await checks(APP, ['web/src'])).toEqual(['web: npm test', 'web: npm run lint']);
  });

  test('is told to read them even where they give no check', async () => {
    expect((await survey(APP)).guidesFor(['web/src/**'])).toEqual(['web/AGENTS.md']);
  });

  test("gets the root's checks that cover it", async () => {
    const files = { ...pkg({ lint: 'eslint .' }, { workspaces: ['a'] }), ...under('a', pkg({ test: 'jest' })) };
    expect(await checks(files, ['a'])).toEqual(['a: npm test', 'npm run lint']);
  });
});

describe('the commands in those files', () => {
  const FILES = {
    'go.mod': 'module a\n',
    Makefile: 'test:\n\tgo test ./...\nlint: fmt\n\tgo vet ./...\nfmt:\n\tgofmt -w .\n',
    ...agents('Always run `make test` first.\nThen `make lint`.\n'),
  };

  test('are known to rewrite where they do', async () => {
    expect((await (await survey(FILES)).checksFor()).unsafeChecks).toEqual([{ command: 'make lint', folder: '.' }]);
  });

  test('are known to rewrite in a chain too', async () => {
    const command = 'ruff check . --fix && ruff format .';
    const found = await survey({ ...PYTHON, ...agents(`Run \`${command}\`.`) });
    expect((await found.checksFor()).unsafeChecks).toEqual([{ command, folder: '.' }]);
  });

  test.each(['\n', '\r\n'])('come with the whole of a wrapped sentence', async (end) => {
    const lines = [
      '# Tests',
      'On a laptop, never run',
      '`make test`, which wipes',
      'the database.',
      '- Run `go vet ./...`',
      '- Rest',
    ];
    const found = await survey({ ...FILES, 'AGENTS.md': lines.join(end) });
    expect((await found.commandsInFiles(['AGENTS.md'])).map(({ sentence }) => sentence)).toEqual([
      'On a laptop, never run `make test`, which wipes the database.',
      '- Run `go vet ./...`',
    ]);
  });

  test('come with their sentences and the tools behind them', async () => {
    const found = await survey(FILES);
    expect(await found.commandsInFiles(['AGENTS.md'])).toMatchObject([
      { command: 'make test', folder: '.', sentence: 'Always run `make test` first.', isUnsafe: false },
      { command: 'make lint', isUnsafe: true },
    ]);
    expect(await found.toolsFor([], [], ['AGENTS.md'])).toContain(TOOLS.go);
  });
});
