// Rewrites src/codex/data from a Codex binary: `npm run refresh [-- PATH_TO_NATIVE_CODEX]`. It takes some minutes.
import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import previous from '../src/codex/data/models.json';
import { parseCatalog } from '../src/codex/models.ts';
import { codexOutput } from './refresh/codex.ts';
import { learnSchema } from './refresh/config-schema.ts';

/** The native program behind the dev dependency's wrapper. Its text is where the key names come from. */
function installedBinary(): string {
  // Looked up from the wrapper, since `codex-oldest` brings a package of the same name.
  const wrapper = createRequire(import.meta.resolve('@openai/codex/package.json'));
  const manifest = wrapper.resolve(`@openai/codex-${process.platform}-${process.arch}/package.json`);
  const vendor = join(dirname(manifest), 'vendor');
  return join(vendor, String(readdirSync(vendor)[0]), 'bin', process.platform === 'win32' ? 'codex.exe' : 'codex');
}

async function save(name: string, json: string) {
  const file = fileURLToPath(new URL(`../src/codex/data/${name}`, import.meta.url));
  writeFileSync(file, json);
  await execa('biome', ['format', '--write', file], { preferLocal: true });
  console.log(`Wrote ${file}`);
}

const binary = process.argv[2] ? resolve(process.argv[2]) : installedBinary();
const codexVersion = (await codexOutput(binary, '--version')).replace(/^\D*/, '');
const catalog = parseCatalog(await codexOutput(binary, 'debug', 'models', '--bundled'));
if (!catalog) throw new Error('Codex printed a model catalog that parseCatalog cannot read.');
const schema = await learnSchema(binary, codexVersion);

// The date stays with the version, so that a second run changes nothing.
const date = codexVersion === previous.codexVersion ? previous.date : new Date().toISOString().slice(0, 10);
await save('models.json', JSON.stringify({ codexVersion, date, models: catalog.models }, null, 2));
await save('config-schema.json', JSON.stringify(schema));
