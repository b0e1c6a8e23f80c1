import fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'vitest';

export const CONFIG = '.codex/config.toml';
export const SKILL = '.agents/skills/feature-delivery/SKILL.md';
export const role = (name) => `.codex/agents/${name}.toml`;
export const isWindows = process.platform === 'win32';

const EFFORTS = ['low', 'medium', 'high', 'xhigh'];

/** A catalog in Codex's own format. A model is a slug, or an object with `slug` and what differs. */
export const catalog = (models, rest = {}) =>
  JSON.stringify({
    ...rest,
    models: models.map((model, priority) => {
      const { efforts = EFFORTS, ...own } = typeof model === 'string' ? { slug: model } : model;
      const levels = efforts.map((effort) => ({ effort }));
      return {
        visibility: 'list',
        priority,
        default_reasoning_level: efforts[0],
        supported_reasoning_levels: levels,
        multi_agent_version: 'v2',
        ...own,
      };
    }),
  });

/** Puts a stand-in for another Codex release on the sandbox's PATH. It logs its arguments to `calls` beside it. */
export function fakeCodex(box, version, models = '', folder = join(box.root, 'bin')) {
  fs.mkdirSync(folder, { recursive: true });
  const script = `#!/bin/sh\necho "$*" >> '${folder}/calls'\nif [ "$1" = --version ]; then echo 'codex-cli ${version}'; else echo '${models}'; fi\n`;
  fs.writeFileSync(join(folder, 'codex'), script, { mode: 0o755 });
  box.env.PATH = folder + delimiter + box.env.PATH;
  return () =>
    fs.existsSync(join(folder, 'calls')) ? fs.readFileSync(join(folder, 'calls'), 'utf8').trim().split('\n') : [];
}

/** Runs a command that must succeed, and gives its JSON. */
export async function must(box, ...args) {
  const result = await box.json([...args, '--yes']);
  expect(result.error).toBeUndefined();
  expect(result.exitCode).toBe(0);
  return result;
}

/** Runs a command that must fail with one clear message and write nothing. */
export async function refused(box, args, message, exitCode = 1) {
  const before = box.snapshot(box.root);
  const result = await box.cli([...args, '--yes']);
  expect(result.stderr).toMatch(message);
  expect(result.stderr).not.toMatch(/\n\s+at |unexpected went wrong/);
  expect([result.exitCode, result.stdout]).toEqual([exitCode, '']);
  expect(box.snapshot(box.root)).toEqual(before);
}
