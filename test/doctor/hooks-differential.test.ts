import fc from 'fast-check';
import { parse, stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { idleHooks, parseHooksFile } from '../../src/codex/hook-check.ts';
import { checkConfigKeys, HOOK_EVENTS } from '../../src/codex/schema.ts';
import { attempt, FileProblem } from '../../src/errors.ts';
import { listHooksOf, listIn } from '../support/app-server.ts';
import { sandbox } from '../support/sandbox.ts';

const junk = fc.constantFrom(null, true, 5, -1, 1.5, '', 'x', '5', {}, { a: 1 });
const mostly = (arbitrary) => fc.oneof({ weight: 14, arbitrary }, junk);
const object = (fields, requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });

// biome-ignore format: a list
const MATCHERS = [
  '', '*', '**', '*.ts', 'Bash', 'Edit|Write', 'Bash(git *)', 'Bash(', ')', '(?!a)', '(?<=a)b', '(a)\\1', '(?i)bash',
  '(?P<n>a)', '(?:a|b)+?', '[', '[]', '[^]', '[]a]', 'a{', 'a{2}', 'a{,2}', '}', '\\p{L}', '\\q', '\\-', '\\Z', 'a++',
  'mcp__*', '[[:alpha:]]', '[(]', '^(Bash|.*x)$', '|', 'a|*', '(*)', '\\', '\\\\q', '^*',
];
const handler = object(
  {
    type: mostly(fc.constantFrom('command', 'command', 'command', 'command', 'prompt', 'mcp_tool', 'http')),
    command: mostly(fc.constantFrom('true', 'true', 'true', ' ')),
    server: fc.constant('s'),
    tool: fc.constantFrom('t', ''),
    timeout: mostly(fc.constant(2)),
    async: mostly(fc.boolean()),
    onFailure: mostly(fc.constantFrom('block', 'continue')),
    statusMessage: mostly(fc.constant('m')),
    extra: junk,
  },
  ['type', 'command'],
);
const group = fc.oneof(
  {
    weight: 9,
    arbitrary: object(
      {
        matcher: mostly(fc.constantFrom(...MATCHERS)),
        hooks: mostly(fc.array(handler, { minLength: 1, maxLength: 1 })),
      },
      ['hooks'],
    ),
  },
  handler,
);
const events = fc.dictionary(
  fc.constantFrom(...HOOK_EVENTS, 'preToolUse', 'Notification'),
  mostly(fc.array(mostly(group), { minLength: 1, maxLength: 1 })),
  { minKeys: 1, maxKeys: 1, noNullPrototype: true },
);
const file = fc.oneof(
  { weight: 12, arbitrary: object({ hooks: mostly(events), description: mostly(fc.constant('d')) }, ['hooks']) },
  object({ version: junk, hooks: events }, ['hooks']),
  events,
);

const HOOK = '{"type": "command", "command": "true"}';
const stop = (hook) => `{"hooks": {"Stop": [{"hooks": [${hook}]}]}}`;
const WRITTEN = [
  ...['', '{}', '[]', 'null', '{"hooks": []}', '{"hooks": {}, "hooks": {}}', '{"$schema": "x"}', '{"hooks": {},}'],
  ...[
    `\uFEFF${stop(HOOK)}`,
    `// mine\n${stop(HOOK)}`,
    `${stop(HOOK)} x`,
    `${stop(HOOK)}\r\n`,
    stop('{"command": "x"}'),
  ],
  ...['"timeout": 1.0', '"timeout": 1e3', '"command": "b"', '"x": 1, "x": 2', '"statusMessage": "\t"'].map((more) =>
    stop(HOOK.replace('}', `, ${more}}`)),
  ),
  ...MATCHERS.map(
    (matcher) => `{"hooks": {"PreToolUse": [{"matcher": ${JSON.stringify(matcher)}, "hooks": [${HOOK}]}]}}`,
  ),
  ...HOOK_EVENTS.flatMap((event) => [
    `{"hooks": {"${event}": [{"matcher": "(", "hooks": [${HOOK}]}]}}`,
    stop(HOOK.replace('}', ', "onFailure": "block"}')).replace('Stop', event),
  ]),
];

/** Each sample holds one hook at most. */
function runs(content) {
  const [first] = Object.values(content.hooks ?? {}).flat();
  return first?.hooks?.length > 0 && [...idleHooks(content)].every(({ rule }) => rule === 'unmatched');
}

test('Codex rejects the hooks.json files that we say it rejects, and skips the hooks that we call idle', async () => {
  const samples = fc.sample(file, fc.readConfigureGlobal().numRuns * 2).map((own) => JSON.stringify(own));
  const texts = [...WRITTEN, ...samples];
  const theirs = (await listHooksOf(texts)).map(({ hooks, warnings }) => {
    if (warnings.some((warning) => warning.startsWith('failed to parse'))) return 'rejected';
    return hooks.length > 0 ? 'runs' : 'idle';
  });
  const ours = texts.map((text) => {
    const found = attempt(() => parseHooksFile(text, ''));
    if (found instanceof FileProblem) return 'rejected';
    return runs(found.content) ? 'runs' : 'idle';
  });
  expect(texts.flatMap((text, at) => (ours[at] === theirs[at] ? [] : `${theirs[at]}: ${text}`))).toEqual([]);
  for (const verdict of ['rejected', 'runs', 'idle'])
    expect(theirs.filter((own) => own === verdict).length).toBeGreaterThan(texts.length / 8);
});

test('the same holds for the hooks in a config', async () => {
  const withoutNull = (hooks) => JSON.parse(JSON.stringify(hooks, (_key, value) => value ?? 'x'));
  const texts = fc.sample(events, fc.readConfigureGlobal().numRuns).map((hooks) => stringify(withoutNull({ hooks })));
  const box = sandbox(Object.fromEntries(texts.map((text, at) => [`p${at}/.codex/config.toml`, text])));
  const folders = texts.map((_text, at) => `p${at}`);
  const theirs = (await listIn(box, 'hooks/list', folders)).map(({ hooks, errors }) => {
    if (errors.length > 0) return 'rejected';
    return hooks.length > 0 ? 'runs' : 'idle';
  });
  const ours = texts.map((text) => {
    const config = parse(text, { integersAsBigInt: true });
    if (checkConfigKeys(config, 'project').length > 0) return 'rejected';
    return runs(config) ? 'runs' : 'idle';
  });
  expect(texts.flatMap((text, at) => (ours[at] === theirs[at] ? [] : `${theirs[at]}: ${text}`))).toEqual([]);
  expect(new Set(theirs).size).toBe(3);
});
