import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { stringify } from 'smol-toml';
import { startScriptedModel } from '../../src/live/scripted-model.ts';
import { BARE_NODE, type Case, CC_SDD, groupsWith, SOURCE } from './cases.ts';
import { makeHome } from './homes.ts';
import { writeLogs } from './logs.ts';
import { milliseconds, peakMegabytes, type Run } from './measure.ts';
import { addOldRoles, checkpoint, makeRepo, put, type Repo } from './repos.ts';

const { positionals, values: options } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '15' },
    only: { type: 'string', default: '' },
    repo: { type: 'string', multiple: true, default: [] },
  },
});
const [folder = ''] = positionals;
const modulesOf = (name: string) => join(folder, name, 'node_modules');
const manifestOf = (name: string) => JSON.parse(readFileSync(join(modulesOf(name), name, 'package.json'), 'utf8'));
const scripted = await startScriptedModel(() => undefined);

type Program = Pick<Case, 'program' | 'args' | 'isThroughNpx'>;

function commandOf({ program, args, isThroughNpx }: Program, cwd: string): Pick<Run, 'file' | 'args'> {
  if (isThroughNpx) {
    const npx = realpathSync(join(dirname(process.execPath), 'npx'));
    const options = ['--yes', '--offline', '--cache', join(folder, 'fresh', 'npm')];
    return { file: process.execPath, args: [npx, ...options, `file:${join(folder, `${program}.tgz`)}`, ...args] };
  }
  if (program === 'hook') {
    const { hooks } = JSON.parse(readFileSync(join(cwd, '.codex', 'hooks.json'), 'utf8'));
    return { file: '/bin/sh', args: ['-c', hooks.PreToolUse[0].hooks[0].command] };
  }
  const script = program
    ? join(modulesOf(program), program, Object.values<string>(manifestOf(program).bin)[0] ?? '')
    : join(folder, 'empty.cjs');
  return { file: process.execPath, args: [script, ...args] };
}

const homes = new Map<string, Record<string, string>>();

function homeFor({ program, codex = 'none', logBytes = 0, hasModel }: Partial<Case>, cwd: string) {
  const key = JSON.stringify([program, codex, logBytes, hasModel]);
  const known = homes.get(key);
  if (known) return known;
  const env = makeHome(join(folder, `home-${homes.size}`), codex);
  if (logBytes > 0) writeLogs(env.CODEX_HOME, cwd, logBytes);
  if (hasModel) put(join(env.CODEX_HOME, 'config.toml'), stringify(scripted.config));
  homes.set(key, env);
  return env;
}

/** A temporary folder holds Node's compile cache, and here our undo records too. A first run finds it empty. */
function temporaryFolder(isKept = false) {
  const own = join(folder, isKept ? 'kept' : 'fresh');
  if (!isKept) rmSync(own, { recursive: true, force: true });
  mkdirSync(own, { recursive: true });
  return { TMPDIR: own, XDG_STATE_HOME: join(own, 'state') };
}

const repos = new Map<string, { cwd: string; reset(): void; resetWithTeam?(): void }>();

/** The repo, as it was before any case ran in it. */
async function freshRepo({ hasTeam, ...content }: Repo): Promise<string> {
  const key = JSON.stringify(content);
  let repo = repos.get(key);
  if (!repo) {
    const cwd = join(folder, `repo-${repos.size}`);
    makeRepo(cwd, content);
    repo = { cwd, reset: checkpoint(cwd, `${cwd}-saved`) };
    repos.set(key, repo);
  }
  const { cwd, reset, resetWithTeam } = repo;
  if (hasTeam && resetWithTeam) resetWithTeam();
  else reset();
  if (hasTeam && !resetWithTeam) {
    const init = commandOf({ program: 'create-codex-agents', args: ['init', '--yes'] }, cwd);
    await milliseconds({ ...init, cwd, env: { ...homeFor({}, cwd), ...temporaryFolder() } });
    repo.resetWithTeam = checkpoint(cwd, `${cwd}-saved-with-team`);
  }
  return cwd;
}

async function prepare(own: Case): Promise<Run> {
  const { program, before, keys, hook } = own;
  const cwd = await freshRepo(own.repo);
  const env = { ...homeFor(own, cwd), ...temporaryFolder(own.isRepeated) };
  if (before) {
    const uncached = { ...env, NODE_DISABLE_COMPILE_CACHE: '1' };
    await milliseconds({ ...commandOf({ program, args: before }, cwd), cwd, env: uncached });
  }
  return { ...commandOf(own, cwd), cwd, env, keys, hook };
}

function installedMegabytes(name: string): string {
  const files = readdirSync(modulesOf(name), { recursive: true, encoding: 'utf8' }).map((file) =>
    lstatSync(join(modulesOf(name), file)),
  );
  return (files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0) / 1e6).toFixed(2);
}

const isInstalled = ({ program }: Case) => !program || program === 'hook' || existsSync(modulesOf(program));
const isWanted = (own: Case, title: string) =>
  own === BARE_NODE || own === CC_SDD || new RegExp(options.only).test(`${title}: ${own.name}`);
const groups = groupsWith(options.repo)
  .map((group) => ({ ...group, cases: group.cases.filter((own) => isInstalled(own) && isWanted(own, group.title)) }))
  .filter(({ cases }) => cases.length > 0);
const allCases = groups.flatMap(({ cases }) => cases);

put(join(folder, 'empty.cjs'), '');
addOldRoles(join(folder, 'repo', SOURCE), 200);
const times = new Map(allCases.map((own) => [own, [] as number[]]));
const peaks = new Map<Case, number>();
// This run also brings every file into the system's cache.
for (const own of allCases) if (!own.hook) peaks.set(own, await peakMegabytes(await prepare(own), folder));
const load = loadavg()[0]?.toFixed(1);
for (let round = 0; round < Number(options.rounds); round++) {
  for (const own of groups.flatMap(({ every, cases }) => (round % every === 0 ? cases : []))) {
    times.get(own)?.push(await milliseconds(await prepare(own)));
  }
}
scripted.close();

function median(own: Case): number {
  const sorted = (times.get(own) ?? []).toSorted((a, b) => a - b);
  return sorted[sorted.length >> 1] ?? Number.NaN;
}

const aboveNode = (own: Case): number => median(own) - median(BARE_NODE);

function row(own: Case): string {
  const share =
    own.hook || own.isThroughNpx || !isInstalled(CC_SDD) ? '-' : (aboveNode(own) / aboveNode(CC_SDD)).toFixed(2);
  return `| ${own.name} | ${median(own).toFixed(0)} | ${share} | ${peaks.get(own)?.toFixed(0) ?? '-'} |`;
}

const machine = `${cpus().length} cores of ${cpus()[0]?.model}, load ${load}`;
console.log(`Node ${process.versions.node}, ${machine}, ${options.rounds} rounds.`);
for (const { title, cases } of groups) {
  console.log(`\n| ${title} | ms | Share of cc-sdd | Peak MB |\n| --- | ---: | ---: | ---: |`);
  console.log(cases.map(row).join('\n'));
}
console.log('\n| Package | Installed MB |\n| --- | ---: |');
for (const name of new Set(allCases.flatMap(({ program, hook }) => (program && !hook ? program : [])))) {
  console.log(`| ${name} ${manifestOf(name).version} | ${installedMegabytes(name)} |`);
}
