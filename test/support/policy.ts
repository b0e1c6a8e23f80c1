import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { inject } from 'vitest';

// Codex has no switch for where an administrator's files are. So the process gets a mount namespace of its own, in
// which a folder of the test lies over /etc, and the machine's own /etc/codex is never touched.
const inNamespace = (over, command) => [
  ...['--mount', ...(process.getuid?.() === 0 ? [] : ['--map-root-user'])],
  ...['sh', '-c', 'mount -t overlay overlay -o "lowerdir=$0:/etc" /etc && exec "$@"', over, ...command],
];

/** For `test.skipIf(!canMountPolicy)`. */
export const canMountPolicy =
  process.platform === 'linux' && spawnSync('unshare', inNamespace(import.meta.dirname, ['true'])).status === 0;

/** Gives the sandbox these files in /etc/codex. `box.cli`, `box.json` and the new `box.node` then run under them. */
export function withPolicy(box, files) {
  const over = join(box.root, 'etc');
  for (const [name, text] of Object.entries(files)) {
    const file = join(over, 'codex', name);
    fs.mkdirSync(join(file, '..'), { recursive: true });
    fs.writeFileSync(file, text);
  }
  box.node = (args, options = {}) =>
    execa('unshare', inNamespace(over, [process.execPath, ...args]), {
      cwd: box.project,
      extendEnv: false,
      reject: false,
      ...(options.input === undefined && { stdin: 'ignore' }),
      ...options,
      env: { ...box.env, ...options.env },
    });
  box.cli = (args, options) => box.node([...inject('cacheArgs'), inject('cli'), ...args], options);
  return box;
}
