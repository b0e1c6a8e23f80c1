import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { ChunkingContext, CodeSplittingGroup } from 'rolldown';

const source = (path: string): string => fileURLToPath(new URL(`../../src/${path}`, import.meta.url));
const library = createRequire(import.meta.url).resolve;

/**
 * Each file costs a run about as much as 10 kB of code does, and the bundler by itself cuts one for every set of
 * commands that share a module. So a chunk here is all that its modules import, less what an earlier chunk has.
 * The bundler cuts the rest at each `import()`. `--help` needs the first, `list` two, and the first prompt three.
 */
const CHUNKS: Record<string, string[]> = {
  main: [source('cli/main.ts'), source('ui/layout.ts')],
  read: [source('commands/list/index.ts')],
  survey: [source('ui/survey.ts'), source('commands/init/answers.ts')],
  write: [source('commands/init/job.ts')],
  execa: [library('execa')],
};

function withImports(modules: string[], context: ChunkingContext): Set<string> {
  const all = new Set(modules);
  for (const id of all) {
    const info = context.getModuleInfo(id);
    if (!info) throw new Error(`${id} heads a chunk, but is not in the bundle`);
    for (const imported of info.importedIds) if (!imported.startsWith('node:')) all.add(imported);
  }
  return all;
}

export function chunkGroups(): CodeSplittingGroup[] {
  let chunks: [name: string, modules: Set<string>][] | undefined;
  function name(id: string, context: ChunkingContext): string | undefined {
    chunks ??= Object.entries(CHUNKS).map(([own, heads]) => [own, withImports(heads, context)]);
    return chunks.find(([, modules]) => modules.has(id))?.[0];
  }
  return [{ name, debugName: 'by imports', includeDependenciesRecursively: false }];
}
