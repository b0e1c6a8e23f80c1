import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { licences } from './licences.ts';
import { sourcePlugins } from './plugins.ts';

const group = (name: string, ...paths: string[]) => ({
  name,
  test: new RegExp(`/(?:${paths.join('|')})`.replaceAll('/', '[\\\\/]')),
});

/** Each further file costs a run about as much as 10 kB of code, so what is loaded together is kept together. */
const GROUPS = [
  group(
    'reading',
    'smol-toml/',
    'src/(?:disk/files|codex/(?!process|logs)|limits|guard/notes|text/checksum|edit/(?:lines|regions|stamp))',
    'src/(?:cli/(?:layout|report|role-list|commands/list)|recommend/models|plan/(?:role-notes|footprint|guard-state|preconditions))',
  ),
  group(
    'writing',
    'toml-eslint-parser/|eslint-visitor-keys/|handlebars/|jsonc-parser/|ignore/',
    'src/(?:apply/|disk/draft|edit/|repo/|plan/(?!answers)|recommend/(?:role|activity)|cli/(?:job|create-job|next-steps|answer-flags))',
    'templates/(?!draft|run)',
  ),
];

/** CommonJS in lazy chunks: Node's ES module loader alone would use up much of the start-up budget. */
export async function bundle(dir: string): Promise<void> {
  await build({
    input: { main: fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url)) },
    platform: 'node',
    preserveEntrySignatures: false,
    resolve: { mainFields: ['module', 'main'] },
    plugins: [...sourcePlugins(), licences()],
    output: {
      dir,
      cleanDir: true,
      format: 'cjs',
      minify: true,
      codeSplitting: { includeDependenciesRecursively: false, groups: GROUPS },
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
    },
  });
}
