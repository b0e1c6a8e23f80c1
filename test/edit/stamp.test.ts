import { describe, expect, test } from 'vitest';
import { marked } from '../../src/edit/regions.ts';
import { BLANK_STAMP, hasStamp, isUnedited, keepingStamp, stamped, stampVersion } from '../../src/edit/stamp.ts';
import v1 from '../stored/v1.json';

const ROLE = stamped(`# ${BLANK_STAMP}
# create-codex-agents kind: worker
name = "a"
model = "m"
model_reasoning_effort = "low"
nickname_candidates = ["Ada", "Bo"]

developer_instructions = """
Work:
- one
- two
"""
`);

const SKILL = stamped(`---
name: "123"
description: Deliver a change.
---

# Title

<!-- ${BLANK_STAMP} -->

${marked('\n- Explore: `a`\n\n')}
One two. Three \`a b\`.

- first
- second

1. one
2. two

\`\`\`text
Goal: x
Checks: y
\`\`\`
`);

const SCRIPT = stamped(`#!/bin/sh\n# ${BLANK_STAMP}\nset -eu\necho "a b"\n`);

const changed = (text, from, to) => {
  const result = text.replace(from, to);
  expect(result).not.toBe(text);
  return result;
};

describe('a reformat is no edit', () => {
  test.each([
    [ROLE, /\n/g, '\r\n'],
    [ROLE, /^/, '\uFEFF'],
    [ROLE, /\n$/, ''],
    [ROLE, 'name = "a"', "  name   = 'a'"],
    [ROLE, '["Ada", "Bo"]', '[\n  "Ada",\n  "Bo",\n]'],
    [ROLE, 'name = "a"\nmodel = "m"', 'model = "m"\n\nname = "a"'],
    [SKILL, /\n/g, '\r\n'],
    [SKILL, /\n/g, '\r'],
    [SKILL, /^- /gm, '*   '],
    [SKILL, '2. two', '1. two'],
    [SKILL, 'two. Three', 'two.\nThree'],
    [SKILL, '"123"', "'123'"],
    [SKILL, 'Deliver a', '\n  Deliver\n  a'],
    [SKILL, '# Title', 'Title\n====='],
    [SKILL, /```/g, '~~~'],
    [SKILL, '`a`', '`a`, `b`'],
    [SCRIPT, /\n/g, '\r\n'],
  ])('%#', (text, from, to) => expect(isUnedited(changed(text, from, to))).toBe(true));
});

describe('every real change is one', () => {
  test.each([
    [ROLE, '"m"', '"n"'],
    [ROLE, 'model_reasoning_effort = "low"\n', ''],
    [ROLE, '- two', '  - two'],
    [ROLE, '- one\n', '- one '],
    [ROLE, '- two', '- two\nmodel = "x"'],
    [ROLE, 'name = "a"', 'name = "a" # mine'],
    [ROLE, '\n', ' mine\n'],
    [ROLE, 'name = "a"', 'name = "a'],
    [SKILL, '- second', '  - second'],
    [SKILL, 'two. Three', 'two.\n\nThree'],
    [SKILL, '`a b`', '`a  b`'],
    [SKILL, 'x\nChecks', 'x Checks'],
    [SKILL, '<!-- create-codex-agents:end -->', 'mine'],
    [SKILL, /$/, '<!-- mine -->'],
    [SCRIPT, '-eu\n', '-eu '],
    [SCRIPT, 'a b', 'a  b'],
  ])('%#', (text, from, to) => {
    const edited = changed(text, from, to);
    expect([hasStamp(edited), isUnedited(edited)]).toEqual([true, false]);
  });
});

test('a stamp that is only quoted is none', () => {
  expect(hasStamp(`Look for "# ${BLANK_STAMP}" in a role.\n`)).toBe(false);
  expect(hasStamp(`\`\`\`toml\n${ROLE}\`\`\`\n`)).toBe(false);
});

test("a change of ours keeps the stamp's verdict and its version", () => {
  const old = v1.files['.codex/agents/auditor.toml'];
  for (const text of [ROLE, old]) {
    const ours = keepingStamp(text, `${text}# ours\n`);
    expect([isUnedited(text), isUnedited(ours), stampVersion(ours)]).toEqual([true, true, text === old ? 1 : 2]);
    expect(isUnedited(keepingStamp(`${text}# mine\n`, `${text}# mine\n# ours\n`))).toBe(false);
  }
});
