import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { chunkGroups } from './chunks.ts';
import { licences } from './licences.ts';
import { sourcePlugins } from './plugins.ts';

/** CommonJS, split at each `import()`: Node's ES module loader alone would use up much of the start-up budget. */
export async function bundle(dir: string): Promise<void> {
  await build({
    input: fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url)),
    platform: 'node',
    preserveEntrySignatures: false,
    resolve: {
      mainFields: ['module', 'main'],
      // Its ES modules, from which the bundler can drop what is unused.
      alias: { 'handlebars/runtime.js': 'handlebars/lib/handlebars.runtime.js' },
    },
    // A long constant, such as the guard's script, would be copied to each use.
    optimization: { inlineConst: false },
    checks: { pluginTimings: false },
    // No module is imported for its effects alone.
    treeshake: { moduleSideEffects: false },
    plugins: [...sourcePlugins(), licences()],
    output: {
      dir,
      cleanDir: true,
      format: 'cjs',
      // Functions keep their names, so that a stack trace in a bug report can be read.
      // Node reads a file of plain ASCII faster.
      minify: { mangle: { toplevel: true, keepNames: true }, codegen: { asciiOnly: true } },
      comments: false,
      codeSplitting: { groups: chunkGroups() },
      dynamicImportInCjs: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
    },
  });
}
