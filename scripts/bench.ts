import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

// Installs the product and its peers into a throw-away folder, then times them with the network cut off.
// Usage: npm run bench [-- --rounds N] [--only PATTERN] [--repo FOLDER]…

const PEERS = ['cc-sdd', 'oh-my-codex'];
const folder = mkdtempSync(join(tmpdir(), 'bench-'));

/** Leaves the package installed in a folder of its name, with its tarball beside it for the cases that use `npx`. */
async function install(name: string, source: string): Promise<void> {
  const own = join(folder, name);
  mkdirSync(own);
  await execa('npm', ['pack', source, '--pack-destination', own]);

  const tarball = join(folder, `${name}.tgz`);
  renameSync(join(own, readdirSync(own)[0] ?? ''), tarball);
  await execa('npm', ['install', '--ignore-scripts', '--prefix', own, tarball]);
}

try {
  await install('create-codex-agents', '.');
  const offline = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  const canCutNetwork = !(await execa('unshare', [...offline, 'true'], { reject: false })).failed;
  if (canCutNetwork) for (const peer of PEERS) await install(peer, peer);
  else console.error('The peers are left out: cutting off their network takes `unshare` and `ip`.');
  const timing = ['--import', 'tsx', join(import.meta.dirname, 'bench', 'run.ts'), folder, ...process.argv.slice(2)];
  const [file = '', ...args] = [...(canCutNetwork ? ['unshare', ...offline] : []), process.execPath, ...timing];
  process.exitCode = (await execa(file, args, { stdio: 'inherit', reject: false })).exitCode ?? 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
