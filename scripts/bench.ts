import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

// Installs the product and its peers into a throw-away folder, then times them with the network cut off.
// Usage: npm run bench [-- --rounds N] [--only PATTERN] [--repo FOLDER]…

const PEERS = ['cc-sdd', 'oh-my-codex'];
const folder = mkdtempSync(join(tmpdir(), 'bench-'));

async function install(name: string, source: string): Promise<void> {
  mkdirSync(join(folder, name));
  await execa('npm', ['install', '--ignore-scripts', '--prefix', join(folder, name), source]);
}

try {
  await execa('npm', ['pack', '--pack-destination', folder]);
  await install('create-codex-agents', join(folder, readdirSync(folder)[0] ?? ''));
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
