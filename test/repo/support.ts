import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Disk } from '../../src/disk/files.ts';
import { surveyRepo } from '../../src/repo/survey.ts';

/** Keys are relative to the target. With a `../x` among them, the target lies two folders below the git root. */
export function repoOf(files) {
  const root = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'cca-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const target = Object.keys(files).some((name) => name.startsWith('../')) ? join(root, 'apps/one') : root;
  fs.mkdirSync(target, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(target, name)), { recursive: true });
    fs.writeFileSync(join(target, name), text, { mode: /^\uFEFF?#!/.test(text) ? 0o755 : 0o644 });
  }
  return { scope: 'project', here: target, root, gitRoot: root, target, home: join(root, '.home') };
}

export const survey = (files) => surveyRepo(new Disk(), repoOf(files));

export const shown = (found) =>
  found.map(({ folder, command }) => (folder === '.' ? command : `${folder}: ${command}`));

/** The commands that a role names, then the files that it is sent to. */
export async function checks(files, places = []) {
  const found = await (await survey(files)).checksFor(places);
  return [...shown(found.checks), ...found.checksIn.map((file) => `see ${file}`)];
}

/** Every case also runs as Windows editors save it. */
export const cases = (rows) =>
  test.each(rows)('%s', async (_title, files, expected) => {
    expect(await checks(files)).toEqual(expected);
    const saved = Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    expect(await checks(Object.fromEntries(saved))).toEqual(expected);
  });

export const pkg = (scripts, rest = {}) => ({ 'package.json': JSON.stringify({ scripts, ...rest }) });

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
