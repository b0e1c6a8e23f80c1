import fs from 'node:fs';
import os from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { decide } from '../../src/guard/decide.ts';
import { NOTE_PREFIX } from '../../src/guard/notes.ts';
import { isWindows } from '../support/fixtures.ts';

/** The commands in a table, one a line. `⏎` is a line break. */
export const table = (name) =>
  fs
    .readFileSync(join(import.meta.dirname, `${name}.txt`), 'utf8')
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.replaceAll('⏎', '\n'));

export const notes = (...lines) => lines.map((line) => `${NOTE_PREFIX}${line}\n`).join('');

/** A repo in the temporary folder for a whole test file, with roles given by their notes. The commands never run. */
export function guardedRepo(roles, files = {}, folderName = '') {
  const root = fs.realpathSync.native(fs.mkdtempSync(join(os.tmpdir(), `cca-${folderName}`)));
  afterAll(() => fs.rmSync(root, { recursive: true }));
  const roleFiles = Object.entries(roles).map(([name, lines]) => [
    `.codex/agents/${name}.toml`,
    `${notes(...lines)}name = "${name}"\ndeveloper_instructions = "Work."\n`,
  ]);
  for (const [file, content] of [['.git/HEAD', ''], ...roleFiles, ...Object.entries(files)]) {
    fs.mkdirSync(dirname(join(root, file)), { recursive: true });
    if (typeof content === 'string') fs.writeFileSync(join(root, file), content);
    // Windows lets only some users make links.
    else if (!isWindows) fs.symlinkSync(content.link, join(root, file));
  }
  const place = { cwd: root, codexHome: join(root, 'no-home'), ownLayer: join(root, '.codex') };
  const call = (role, tool_name, tool_input, cwd = '.') =>
    decide({ agent_id: 'id', agent_type: role, tool_name, tool_input, cwd: join(root, cwd) }, place);
  return {
    root,
    call,
    run: (role, command, cwd) => call(role, 'Bash', { command: command.replaceAll('‹repo›', () => root) }, cwd),
  };
}
