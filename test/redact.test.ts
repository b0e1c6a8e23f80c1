import { expect, test } from 'vitest';
import { redactorFor } from '../src/ui/redact.ts';

const redact = (path, text) => redactorFor({ path, via: path, before: { text }, after: null })(text);

test.each([
  ['hooks.json', '{\n  // SECRET\n  "hooks": {},\n}\n'],
  ['hooks.json', '{ /* one\n "type": "SECRET" */\n  "hooks": {}\n}\n'],
  ['hooks.json', "{\n  'command': 'x, SECRET'\n}\n"],
  ['hooks.json', '{\n  "command": "curl SECRET\n}\n'],
  ['hooks.json', '{\n  "command": "say "SECRET" now"\n}\n'],
  ['a.toml', '# create-codex-agents allow: API_TOKEN=SECRET make e2e\n'],
  ['a.toml', '# create-codex-agents check: psql postgres://me:SECRET@db\n'],
  ['a.toml', '# create-codex-agents allow: curl -H "Authorization: Bearer SECRET"\n'],
  ['config.toml', '# create-codex-agents needs SECRET\n'],
])('%s: %j is printed without its secret, line for line', (path, text) => {
  const shown = redact(path, text);
  expect(shown).not.toContain('SECRET');
  expect(shown.split('\n')).toHaveLength(text.split('\n').length);
});

test('the shape of hooks.json and plain notes stay readable', () => {
  expect(redact('hooks.json', '{"hooks": [{"type": "command", "timeout": 5, "command": "x"}]}')).toBe(
    '{"hooks": [{"type": "command", "timeout": 5, "command": "…"}]}',
  );
  const note = '# create-codex-agents check: CI=1 npm test\n';
  expect(redact('a.toml', note)).toBe(note);
});
