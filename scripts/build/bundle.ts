import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { dataAsText } from './data.ts';
import { licences } from './licences.ts';
import { sourcePlugins } from './plugins.ts';

/** CommonJS, split at each `import()`: Node's ES module loader alone would use up much of the start-up budget. */
export async function bundle(dir: string): Promise<void> {
  await build({
    input: fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url)),
    platform: 'node',
    preserveEntrySignatures: false,
    resolve: { mainFields: ['module', 'main'] },
    // A long constant, such as the guard's script, would be copied to each use.
    optimization: { inlineConst: false },
    plugins: [...sourcePlugins(), dataAsText(), licences()],
    output: {
      dir,
      cleanDir: true,
      format: 'cjs',
      // Functions keep their names for the sake of stack traces. V8 holds an ASCII source in half the memory.
      minify: {
        mangle: { keepNames: true },
        compress: { keepNames: { function: true, class: true } },
        codegen: { asciiOnly: true },
      },
      dynamicImportInCjs: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
    },
  });
}
