import { createHash } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { dataAsText } from './data.ts';
import { licences } from './licences.ts';
import { sourcePlugins } from './plugins.ts';

const source = (file: string): string => fileURLToPath(new URL(`../../src/${file}`, import.meta.url));

const group = (name: string, ...paths: string[]) => ({
  name,
  test: new RegExp(`/(?:${paths.join('|')})`.replaceAll('/', '[\\\\/]')),
});

/** Each further file costs a run about as much as 10 kB of code, so what is loaded together is kept together. */
const GROUPS = [
  group(
    'base',
    'src/(?:errors|quietly|text/(?!checksum)|cli/(?:output|arguments|options|command-table)|plan/answers)',
    'src/recommend/(?:kinds|policy)',
    'fastest-levenshtein/',
    'rolldown/runtime',
  ),
  group(
    'reading',
    'smol-toml/|fast-string-',
    'src/(?:disk/files|apply/records|codex/(?!process|logs|exec-events)|limits|guard/notes|text/checksum|edit/(?:lines|regions|stamp|toml-outline|toml-scanner))',
    'src/(?:cli/(?:layout|report|role-list)|recommend/models|plan/(?:role-notes|footprint|guard-state|preconditions))',
  ),
  group(
    'writing',
    'handlebars/|jsonc-parser/|ignore/',
    'src/(?:apply/|disk/draft|edit/|repo/|plan/(?!update|remove|undo)|recommend/(?:role|activity))',
    'src/cli/(?:job|create-job|next-steps|answer-flags)',
    'templates/(?:role|skill|agents|repo)',
  ),
];

/** CommonJS in lazy chunks: Node's ES module loader alone would use up much of the start-up budget. */
export async function bundle(dir: string): Promise<void> {
  const output = {
    dir,
    format: 'cjs',
    // V8 holds an ASCII source in half the memory.
    minify: { codegen: { asciiOnly: true } },
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
  } as const;
  const main = await build({
    input: source('cli/main.ts'),
    platform: 'node',
    preserveEntrySignatures: false,
    resolve: { mainFields: ['module', 'main'] },
    plugins: [...sourcePlugins(), dataAsText(), licences()],
    output: { ...output, cleanDir: true, codeSplitting: { includeDependenciesRecursively: false, groups: GROUPS } },
  });
  // V8 tells cached code from a changed source only by its length.
  const id = createHash('sha256');
  for (const chunk of main.output) id.update(chunk.type === 'chunk' ? chunk.code : '');
  const define = { BUILD_ID: JSON.stringify(id.digest('hex').slice(0, 16)) };
  await build({ input: source('cli/launch.ts'), platform: 'node', transform: { define }, output });
}
