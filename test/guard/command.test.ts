import { describe, expect, test } from 'vitest';
import { objectionTo } from '../../src/guard/command.ts';
import { table } from './tables.ts';

const LONG_READS = [
  'ls\n\n# rm a\npwd\n',
  'rg -n foo \\\n  src \\\n  test',
  'for f in a b\ndo\n  cat "$f"\ndone',
  "cat <<'EOF'\n$(rm a) > b\nEOF",
  'jq . <<EOF | head\n{"it\'s": "$HOME"}\nEOF\nls',
  'cat <<-EOF\n\trm a\n\tEOF',
  "awk '\n  # a \"count\n  $1 > 2 { print $1 }\n  $1 > 5 { n++ }\n' a",
];
const LONG_WRITES = [
  'ls\nrm a',
  'ls # comment \\\nrm a',
  'r\\\nm a',
  'cat > a <<EOF\nx\nEOF',
  "cat <<'EOF' > a\nx\nEOF",
  'cat <<EOF\n$(rm a)\nEOF',
  "cat <<EOF\n'$(rm a)'\nEOF",
  'cat <<EOF\nx\nEOF\nrm a',
  'cat <<EOF\nEO\\\nF\nrm a\nEOF',
  'cat <<EOF\nno end',
  "python3 - <<'PY'\nopen('a', 'w')\nPY",
  "bash <<'EOF'\nrm a\nEOF",
  "apply_patch <<'EOF'\n*** Begin Patch\n*** End Patch\nEOF",
  'echo "$\\\n(rm a)"',
  'awk \'{ print $1,\n $2 > "out" }\' a',
  "sed -n 'p\nw out' a",
  'ls 2>/dev/null\r\n',
];

describe.each([
  ['POSIX shells', false, [...table('reads'), ...LONG_READS], [...table('writes'), ...LONG_WRITES]],
  ['PowerShell', true, table('powershell-reads'), table('powershell-writes')],
])('%s', (_, windows, reads, writes) => {
  test.each(reads)('allows %j', (command) => expect(objectionTo(command, [], windows)).toBeUndefined());
  test.each(writes)('denies %j', (command) => expect(objectionTo(command, [], windows)).toBeTypeOf('string'));
});

describe('further commands of a role', () => {
  const allowed = [
    'npm test',
    'npm run lint',
    'cd web && pnpm check',
    'APP=test pytest',
    'python -u t.py',
    '',
    "'",
    'X=1',
  ];

  test.each([
    'npm test',
    'npm  "test" -- src/a.test.ts',
    'npm test -w api',
    'npm run lint -- --fix-dry-run',
    'CI=1 timeout 60 npm test 2>&1 | tail -40',
    "bash -lc 'npm test && npm run lint'",
    'cd web && pnpm check',
    'APP=test pytest -q --fixtures',
    'python -u t.py',
  ])('allows %j', (command) => expect(objectionTo(command, allowed)).toBeUndefined());

  test.each([
    'npm testing',
    'X=1 rm a',
    'npm run lint:fix',
    'npm install',
    'npm run lint -- --fix',
    'npm run lint -- --write',
    'npm run lint -- -w',
    'npm test -- -u',
    'npm test -- --update-snapshots',
    'npm test -- --updateSnapshot',
    'APP=test pytest --snapshot-update',
    'flag=--fix; npm run lint -- $flag',
    'UPDATE_SNAPSHOTS=1 npm test',
    'npm test > log',
    'npm test; rm a',
    'npm test $(rm a)',
  ])('denies %j', (command) => expect(objectionTo(command, allowed)).toBeTypeOf('string'));
});

test.each([
  ['ls && rm a', '`rm` is not known to only read'],
  ['git diff > $out', '`> …` writes a file. Print or pipe the output'],
  ['sort -uo a a', 'with `-o` the command may write'],
  ["echo 'a", "near `'a`. Write it more simply"],
  ['$('.repeat(20_000), 'cannot follow'],
  ['ls '.repeat(20_000), 'too long'],
  [['ls'], 'cannot read'],
  [undefined, 'cannot read'],
])('says what is wrong (%#)', (command, reason) => expect(objectionTo(command)).toContain(reason));
