// From 22.1 on, Node keeps the code that it compiles, and the product turns that on. This does the same for the
// tests' bundle on an older Node, where compiling is a third of a short run.
// `code-cache.cjs --write FOLDER` compiles a bundle once. `code-cache.cjs PROGRAM ARGS` runs it, and only reads.
// It is no `--require`, for which Node would read the package.json of the project under test.

const { existsSync, readdirSync, readFileSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');

const cacheOf = (file) => `${file}.cache`;
const compile = (filename, cachedData) =>
  new Script(Module.wrap(readFileSync(filename, 'utf8')), { filename, cachedData });

function writeCache(file) {
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--no-lazy');
  const script = compile(file);

  // V8 refuses a cache that was saved under other flags than the reader's.
  setFlagsFromString('--lazy');
  writeFileSync(cacheOf(file), script.createCachedData());
}

function load(loading, file) {
  if (!existsSync(cacheOf(file))) return Module._extensions['.js'](loading, file);

  const run = compile(file, readFileSync(cacheOf(file))).runInThisContext();
  run.call(loading.exports, loading.exports, Module.createRequire(file), loading, file, dirname(file));
}

if (process.argv[2] === '--write') {
  const folder = process.argv[3];
  for (const name of readdirSync(folder)) if (name.endsWith('.cjs')) writeCache(join(folder, name));
} else {
  Module._extensions['.cjs'] = load;
  process.argv.splice(1, 1);
  require(process.argv[1]);
}
