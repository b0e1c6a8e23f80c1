import fs from 'node:fs';
import fc from 'fast-check';
import { parse } from 'smol-toml';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { findCodex } from '../src/codex/catalog.ts';
import { openSetup } from '../src/codex/setup.ts';
import { Cancelled, Failure } from '../src/errors.ts';
import { say } from '../src/live/scripted-model.ts';
import { renderRole } from '../src/roles/file.ts';
import { specifyRoles } from '../src/roles/specify.ts';
import { draftRole, readDraft } from '../src/run/tailor.ts';
import { patch, shell, toolOutputs, withModel } from './support/codex.ts';
import { sandbox } from './support/sandbox.ts';

const DRAFT = {
  description: 'Use for billing bugs.',
  instructions: '- Start in src/billing.ts.\n- Sums are in cents.',
};
const reply = (fields = {}) => JSON.stringify({ ...DRAFT, ...fields });

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

async function draft(box, options = {}) {
  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  const setup = openSetup({ cwd: box.project, ...options });
  const codex = await findCodex(setup);
  const [spec] = await specifyRoles(setup, codex.catalog, { roles: [{ purpose: 'review the <billing> code' }] });
  const lines = [];
  const drafted = await draftRole(setup, codex, spec, (line) => lines.push(line)).catch((error) => error);
  const text = await renderRole({ ...spec, drafted }, '.');
  return { drafted, lines, role: () => parse(text) };
}

describe('with the real Codex', () => {
  test('reads the repo on the default model, changes nothing, and fills only the bullets of the frame', async () => {
    const config = 'model = "gpt-6.3-astra"\nsandbox_mode = "danger-full-access"\n';
    const box = sandbox({ 'src/billing.ts': 'const cents = 1;\n', '~/.codex/config.toml': config }, { codex: true });
    const before = box.snapshot();
    const steps = [
      [say(reply({ description: 'Looking.' })), shell('cat src/billing.ts # \x1b[2J')],
      [shell('touch new'), patch('*** Begin Patch\n*** Add File: patched\n+x\n*** End Patch')],
      [say(reply())],
    ];
    const { result, requests } = await withModel(
      box,
      ({ step }) => steps[step],
      () => draft(box),
    );

    expect(result.drafted).toEqual(DRAFT);
    expect(box.snapshot()).toEqual(before);
    expect(toolOutputs(requests[1])[0]).toContain('const cents = 1;');
    expect(requests[0].body.model).toBe('gpt-6.3-astra');
    expect(requests[0].body.text.format.schema.required).toEqual(['description', 'instructions']);
    expect(requests[0].raw).toContain('Purpose: review the <billing> code');
    expect(requests[0].raw).not.toContain('spawn_agent');
    expect(result.lines[0]).toBe('$ cat src/billing.ts # \\u001b[2J');
    expect(fs.existsSync(box.path('~/.codex/sessions'))).toBe(false);

    const role = result.role();
    expect(role.description).toBe(DRAFT.description);
    expect(role.developer_instructions).toContain(`How to work:\n${DRAFT.instructions}\n`);
    expect(role.developer_instructions).toMatch(/Change no files[\s\S]*Purpose: review[\s\S]*Verdict:/);
  });

  test('asks for nothing of this repo in a personal role', async () => {
    const box = sandbox({}, { codex: true });
    const { result, requests } = await withModel(
      box,
      () => [say(reply())],
      () => draft(box, { global: true }),
    );
    expect(result.drafted).toEqual(DRAFT);
    expect(requests[0].raw).toContain('will serve in every repository');
    expect(requests[0].raw).not.toContain('First read as much');
  });

  test.each([
    ['Ctrl-C', () => process.listeners('SIGINT').at(-1)('SIGINT'), Cancelled, /Cancelled/],
    ['the time limit', () => vi.advanceTimersByTime(300_000), Failure, /within 5 minutes/],
  ])('ends on %s, and leaves no listener behind', async (_name, stop, type, message) => {
    const box = sandbox({}, { codex: true });
    const listeners = () => ['SIGINT', 'SIGTERM', 'exit'].flatMap((name) => process.listeners(name));
    const before = listeners();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    const neverAnswer = () => new Promise(() => stop());
    const { result } = await withModel(box, neverAnswer, () => draft(box));
    expect(result.drafted.constructor).toBe(type);
    expect(result.drafted.message).toMatch(message);
    // Node can report a child as closed a moment after its result is in, for this Codex and for the last test's.
    await vi.waitFor(() => expect(listeners().filter((listener) => !before.includes(listener))).toEqual([]));
  });

  test('fails with the cause where there is no temporary folder', async () => {
    const box = sandbox({}, { codex: true });
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, box.path('missing'));
    const { result } = await withModel(
      box,
      () => [say(reply())],
      () => draft(box),
    );
    expect(result.drafted).toBeInstanceOf(Failure);
    expect(result.drafted.message).toMatch(/temporary folder/);
  });
});

test('fails with the cause where there is no Codex', async () => {
  const { drafted } = await draft(sandbox());
  expect(drafted).toBeInstanceOf(Failure);
  expect(drafted.message).toMatch(/no Codex on PATH/);
});

describe('the reply', () => {
  test.each([
    ['a code fence', `\`\`\`json\n${reply()}\n\`\`\``],
    ['a sentence before it', `Here it is:\n\n\`\`\`\n${reply()}\n\`\`\`\n`],
    ['further fields', reply({ sandbox_mode: 'danger-full-access' })],
    ['a description of two lines', reply({ description: ' Use for\nbilling bugs. ' })],
    ['a heading and CRLF', reply({ instructions: `## How to work:\r\n\r\n${DRAFT.instructions}\r\n` })],
    ['other bullets, or none', reply({ instructions: '1. Start in src/billing.ts.\n\nSums are in cents.' })],
  ])('may have %s', (_name, text) => expect(readDraft(text)).toEqual(DRAFT));

  test.each([
    ['I cannot do that.', /did not answer with the JSON/],
    [reply().slice(0, -5), /did not answer with the JSON/],
    ['null', /did not answer with the JSON/],
    [reply({ description: ' \n' }), /no description/],
    [reply({ instructions: ['- a'] }), /no instructions/],
    [reply({ instructions: 'How to work:' }), /no instructions/],
    [reply({ description: 'x'.repeat(801) }), /over 800 characters of description/],
    [reply({ instructions: 'x'.repeat(4001) }), /over 4000 characters of instructions/],
    [reply({ description: 'a\x1b[2Jb' }), /control characters in its description/],
    [reply({ instructions: '- a\u202eb' }), /control characters in its instructions/],
    [reply({ instructions: '- a\u{e0041}' }), /control characters/],
    [reply({ instructions: '- a\ud800' }), /control characters/],
  ])('is refused, case %#', (text, message) => expect(() => readDraft(text)).toThrow(message));

  test('gives a draft that starts with a bullet, or a Failure', () => {
    const text = fc.string({ unit: fc.constantFrom('a', '日', '😀', ' ', '\n', '\r', '\t', '- ', '{', '}', '```') });
    fc.assert(
      fc.property(text, text, (description, instructions) => {
        let drafted = DRAFT;
        try {
          drafted = readDraft(reply({ description, instructions }));
        } catch (error) {
          expect(error).toBeInstanceOf(Failure);
        }
        expect(drafted.description).toMatch(/^\S.*$/);
        expect(drafted.instructions).toMatch(/^- \S/);
      }),
    );
  });
});
