import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { startScriptedModel } from '../../src/live/scripted-model.ts';
import { CASES, type Case } from './cases.ts';
import { writeLogs } from './logs.ts';
import { milliseconds, peakMegabytes, type Run } from './measure.ts';
import { addOldRoles, makeHome, makeRepo, put } from './places.ts';

const [folder = '', rounds = '25', filter = ''] = process.argv.slice(2);
const project = join(folder, 'project');
const modulesOf = (name: string) => join(folder, name, 'node_modules');
const manifestOf = (name: string) => JSON.parse(readFileSync(join(modulesOf(name), name, 'package.json'), 'utf8'));

function scriptOf(program: Case['program']): string {
  if (program) return join(modulesOf(program), program, Object.values<string>(manifestOf(program).bin)[0] ?? '');
  put(join(folder, 'empty.cjs'), '');
  return join(folder, 'empty.cjs');
}

const scripted = await startScriptedModel(() => undefined);
const homes = new Map<string, Record<string, string>>();

function homeFor({ program, codex = 'none', logBytes = 0, hasModel }: Case): Record<string, string> {
  const key = `home-${program}-${codex}-${logBytes}-${hasModel}`;
  const env = homes.get(key) ?? makeHome(join(folder, key), codex);
  if (logBytes > 0 && !homes.has(key)) writeLogs(env.CODEX_HOME ?? '', project, logBytes);
  if (hasModel) put(join(env.CODEX_HOME ?? '', 'config.toml'), stringify(scripted.config));
  homes.set(key, env);
  return env;
}

/** Every run gets a fresh copy of its repo. */
async function prepare(own: Case): Promise<Run> {
  const { repo = 'empty', program, before, keys } = own;
  const env = { ...homeFor(own), ...own.env };
  const run = (args: string[], cwd = project) => ({ args: [scriptOf(program), ...args], cwd, env });
  const model = join(folder, `repo-${repo}`);
  if (!existsSync(model)) {
    makeRepo(model);
    if (typeof repo === 'number') addOldRoles(model, repo);
    if (repo !== 'empty') await milliseconds(run(['init', '--yes'], model));
  }
  rmSync(project, { recursive: true, force: true });
  cpSync(model, project, { recursive: true });
  if (before) await milliseconds(run(before));
  return { ...run(own.args), keys };
}

function installedMegabytes(name: string): string {
  const files = readdirSync(modulesOf(name), { recursive: true, encoding: 'utf8' }).map((file) =>
    lstatSync(join(modulesOf(name), file)),
  );
  return (files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0) / 1e6).toFixed(2);
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

const isWanted = ({ name, program }: Case) =>
  !program || (existsSync(modulesOf(program)) && new RegExp(filter).test(name));
const results = CASES.filter(isWanted).map((own) => ({ ...own, times: [] as number[], peak: 0 }));
// This first run also warms the caches.
for (const result of results) await milliseconds(await prepare(result));
for (const result of results) result.peak = await peakMegabytes(await prepare(result), folder);
for (let round = 0; round < Number(rounds); round++) {
  for (const result of results.filter(({ isSlow }) => !isSlow || round % 5 === 0)) {
    result.times.push(await milliseconds(await prepare(result)));
  }
}

scripted.close();

const bare = median(results[0]?.times ?? []);
console.log(
  `Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}, medians of ${rounds} rounds\n`,
);
console.log('| Case | ms | × bare Node | Peak MB |\n| --- | ---: | ---: | ---: |');
for (const { name, times, peak } of results) {
  console.log(`| ${name} | ${median(times).toFixed(0)} | ${(median(times) / bare).toFixed(2)} | ${peak.toFixed(0)} |`);
}
console.log('\n| Package | Installed MB |\n| --- | ---: |');
for (const name of new Set(results.flatMap(({ program }) => program ?? []))) {
  console.log(`| ${name} ${manifestOf(name).version} | ${installedMegabytes(name)} |`);
}
