import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { chunkGroups } from './chunks.ts';
import { packedData } from './data.ts';
import { leanLibraries } from './libraries.ts';
import { licences } from './licences.ts';
import { minify } from './minify.ts';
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
    // A long constant would be copied to each use.
    optimization: { inlineConst: false },
    // No module is imported for its effects alone.
    treeshake: { moduleSideEffects: false },
    plugins: [...sourcePlugins(), packedData(), leanLibraries(), minify(), licences()],
    output: {
      dir,
      cleanDir: true,
      format: 'cjs',
      minify: false,
      minifyInternalExports: true,
      codeSplitting: { groups: chunkGroups() },
      generatedCode: { symbols: false },
      dynamicImportInCjs: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
    },
  });
}
