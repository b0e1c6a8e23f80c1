import { lstatSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { quietly } from '../quietly.ts';

// Most of a short run is V8 compiling functions as they are first called. Node's compile cache is taken before any
// has been, so we keep V8's code from the end of a run instead, in Node's folder and under Node's switches.

declare const BUILD_ID: string;

interface Chunk {
  exports: object;
}

function cacheFolder(): string | undefined {
  const modules: { enableCompileCache?(): void; getCompileCacheDir?(): string | undefined } = require('node:module');
  modules.enableCompileCache?.();
  const folder = modules.getCompileCacheDir?.();
  const stats = folder === undefined ? undefined : lstatSync(folder, { throwIfNoEntry: false });
  // Whoever can write there chooses the code that we run.
  const isOurs = !process.getuid || (stats?.uid === process.getuid() && (stats.mode & 0o022) === 0);
  return isOurs ? folder : undefined;
}

const folder = cacheFolder();
const chunks = new Map<string, Chunk>();
/** Each command calls other functions. */
const command = /^[a-z]{1,10}$/.exec(process.argv[2] ?? '')?.[0] ?? '';

function compile(name: string): Script {
  const filename = join(__dirname, name);
  const cache = folder && join(folder, `create-codex-agents-${BUILD_ID}-${command}-${name.slice(2)}.bin`);
  const cachedData = cache ? quietly(() => readFileSync(cache)) : undefined;
  const script = new Script(`(function(exports,require,module){${readFileSync(filename, 'utf8')}\n})`, {
    filename,
    cachedData,
  });
  if (cache && script.cachedDataRejected !== false) {
    process.once('exit', (code) =>
      quietly(() => {
        if (code > 1) return;
        writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { flag: 'wx', mode: 0o600 });
        renameSync(`${cache}.${process.pid}`, cache);
      }),
    );
  }
  return script;
}

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    chunk = { exports: {} };
    chunks.set(name, chunk);
    compile(name).runInThisContext()(chunk.exports, load, chunk);
  }
  return chunk.exports;
}

load('./main.cjs');
