import fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import snapshot from '../src/codex/data/models.json' with { type: 'json' };
import { isWindows } from './support/fixtures.ts';
import { sandbox } from './support/sandbox.ts';

const KNOWN = snapshot.codexVersion;
const LATER = '9.1.0';
const PLATFORM = `codex-${process.platform}-${process.arch}`;

/** Runs `init` with a made-up Codex at `binary`, and a link on PATH to `entry`. Both count from the home. */
async function initWith({ version, binary, entry = binary, files = {} }) {
  const box = sandbox({ ...files, '~/asked': '' });
  const script = `#!/bin/sh
echo "$*" >> '${box.path('~/asked')}'
if [ "$1" = --version ]; then echo 'codex-cli ${version}'; else echo '{"models":[{"slug":"gpt-9-sol"}]}'; fi\n`;
  box.write({ [`~/${binary}`]: script, '~/bin/codex': { link: box.path(`~/${entry}`) } });
  for (const file of [binary, entry]) fs.chmodSync(box.path(`~/${file}`), 0o755);
  const PATH = [join(box.home, 'bin'), box.env.PATH].join(delimiter);
  const { stdout } = await box.cli(['init', '--yes'], { env: { PATH } });
  expect(stdout).toContain(`Codex ${version}. Models are from the installed Codex's built-in list.`);
  expect(stdout.includes('gpt-9-sol')).toBe(version === LATER);
  return box.read('~/asked').split('\n').filter(Boolean);
}

const npmPackage = (version, vendor) => ({
  binary: `${vendor}/${PLATFORM}/vendor/target/bin/codex`,
  entry: 'lib/@openai/codex/bin/codex.js',
  files: {
    '~/lib/@openai/codex/package.json': JSON.stringify({ name: '@openai/codex', version }),
    '~/lib/@openai/codex/bin/codex.js': 'process.exit(1)',
    [`~/${vendor}/${PLATFORM}/vendor/target/codex-package.json`]: JSON.stringify({ version }),
  },
});

const LAYOUTS = {
  "a release's package": (version) => ({
    binary: 'opt/bin/codex',
    files: { '~/opt/codex-package.json': JSON.stringify({ layoutVersion: 1, version }) },
  }),
  "Homebrew's cask": (version) => ({ binary: `brew/Caskroom/codex/${version}/codex-aarch64-apple-darwin` }),
  "Homebrew's formula": (version) => ({ binary: `brew/Cellar/codex/${version}_1/bin/codex` }),
  "Codex's installer": (version) => ({ binary: `.codex/packages/standalone/releases/${version}-x86_64-linux/codex` }),
  'npm, global': (version) => npmPackage(version, 'lib/@openai/codex/node_modules/@openai'),
  'npm, flat': (version) => npmPackage(version, 'lib/@openai'),
};

describe.skipIf(isWindows)('Codex is asked only what the disk cannot tell', () => {
  test.each(Object.keys(LAYOUTS))('%s', async (layout) => {
    expect(await initWith({ version: KNOWN, ...LAYOUTS[layout](KNOWN) })).toEqual([]);
    expect(await initWith({ version: LATER, ...LAYOUTS[layout](LATER) })).toEqual(['debug models --bundled']);
  });

  test('a bare binary, in a folder named after something else', async () => {
    const binary = 'node/22.1.0/bin/codex';
    expect(await initWith({ version: KNOWN, binary })).toEqual(['--version']);
    expect(await initWith({ version: LATER, binary })).toEqual(['--version', 'debug models --bundled']);
  });
});
