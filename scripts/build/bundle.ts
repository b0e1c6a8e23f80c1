import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { licences } from './licences.ts';
import { sourcePlugins } from './plugins.ts';

/** CommonJS in lazy chunks: Node's ES module loader alone would use up much of the start-up budget. */
export async function bundle(dir: string): Promise<void> {
  await build({
    input: { main: fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url)) },
    platform: 'node',
    resolve: { mainFields: ['module', 'main'] },
    plugins: [...sourcePlugins(), licences()],
    output: {
      dir,
      cleanDir: true,
      format: 'cjs',
      minify: true,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
    },
  });
}
