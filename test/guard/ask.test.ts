import { expect, test } from 'vitest';
import { commandsIn, denialFor, readOnlyDenial, unwrap } from '../../src/guard/ask.ts';

test('says why a role would be denied a line, with no repo at hand', () => {
  expect(readOnlyDenial('npm test && cargo fmt --check')).toBeUndefined();
  expect(readOnlyDenial('gofmt -w .')).toContain('`gofmt -w .` would change');
  expect(denialFor({ paths: ['api'] }, 'cd api && touch a')).toBeUndefined();
  expect(denialFor({ paths: ['api'] }, 'touch a')).toContain('`a`');
  expect(denialFor({ protect: ['vendor'] }, 'rm vendor/a')).toContain('protected');
});

test('lists the commands of a script', () => {
  const script = '(cd "my app" && npm test > $LOG) || true\nif test -z "$(gofmt -l .)"; then echo `date`; fi';
  const plain = { end: ';', depth: 0, isSubstituted: false, outputs: [] };
  expect(commandsIn(script)).toEqual([
    { ...plain, words: ['cd', 'my app'], end: '&&', depth: 1 },
    { ...plain, words: ['npm', 'test'], end: '||', depth: 1, outputs: ['$LOG'] },
    { ...plain, words: ['true'], end: '\n' },
    { ...plain, words: ['gofmt', '-l', '.'], depth: 1, isSubstituted: true },
    { ...plain, words: ['test', '-z', '$SUB'] },
    { ...plain, words: ['date'], end: '\n', depth: 1, isSubstituted: true },
    { ...plain, words: ['echo', '$SUB'] },
  ]);
  expect(commandsIn("echo 'unclosed")).toBeUndefined();
});

test.each([
  ['CI=1 npx -y vitest@3 run', ['CI=1'], ['npx -y'], 'vitest run'],
  ['uv run --extra dev python3 -m pytest -q', [], ['uv run --extra dev', 'python -m'], 'pytest -q'],
  ['bundle exec bin/rspec', [], ['bundle exec'], 'rspec'],
  ['python tools/check.py', [], [], 'python tools/check.py'],
])('finds the program in %s', (line, settings, launchers, words) => {
  expect(unwrap(line.split(' '))).toMatchObject({ settings, launchers, words: words.split(' ') });
});
