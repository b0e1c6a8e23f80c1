import { expect, test } from 'vitest';
import { must } from '../support/fixtures.ts';
import { sandbox } from '../support/sandbox.ts';

const FILES = { 'src/providers/a.ts': '', 'src/index.ts': '', 'docs/a.md': '', 'go.mod': 'module x\n' };

async function add(box, purpose, ...flags) {
  const { roles, notices } = await must(box, 'add', '--purpose', purpose, ...flags);
  return { ...roles[0], notices: notices.join('\n'), toml: box.toml(roles[0].file) };
}

test('a path that is only named gives an area, and the flag that would enforce it', async () => {
  const purpose = 'Add a provider under src/providers, and register it in src/index.ts';
  const named = await add(sandbox(FILES), purpose);
  expect(named).toMatchObject({ kind: 'worker', paths: [], area: ['src/providers', 'src/index.ts'] });
  expect(named.notices).toMatch(/not enforced.*--path src\/providers --path src\/index\.ts/);

  const limited = await add(sandbox(FILES), purpose, '--path', 'src');
  expect(limited).toMatchObject({ paths: ['src'], area: [] });
  expect(limited.notices).not.toContain('not enforced');
});

test('an area follows a new purpose', async () => {
  const box = sandbox(FILES);
  const { name } = await add(box, 'Fix bugs in src/providers');
  const { roles, notices } = await must(box, 'edit', name, '--purpose', 'Fix typos in docs/');
  expect(roles[0]).toMatchObject({ area: ['docs'], paths: [] });
  expect(notices.join()).toContain('--path docs');
});

test('a command that the guard takes for a write is no check, and the others stay as typed', async () => {
  const purpose = 'Review what go vet ./... reports. Check with `gofmt -w .` and `go test ./...`';
  const { toml, notices } = await add(sandbox(FILES), purpose);
  const instructions = toml.developer_instructions.replace(`Purpose: ${purpose}\n`, '');
  expect(instructions).toContain('`go test ./...`');
  expect(instructions).not.toContain('gofmt');
  expect(notices).toContain('`gofmt -w .` may write');
  expect(toml.description).toContain('what go vet ./... reports.');
});
