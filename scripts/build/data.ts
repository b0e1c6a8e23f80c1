// The two largest texts in the package travel as Brotli files. Unpacking one takes about as long as skimming it as code.

import { readFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import type { Plugin, PluginContext } from 'rolldown';

/** A module that exports `expression`, in which `text` is the unpacked file. */
function packed(context: PluginContext, fileName: string, text: string, expression: string) {
  context.emitFile({ type: 'asset', fileName, source: brotliCompressSync(text) });
  const code = `import { readFileSync } from 'node:fs';
    import { brotliDecompressSync } from 'node:zlib';
    const text = brotliDecompressSync(readFileSync(__dirname + '/${fileName}'), { chunkSize: 2 ** 17 }).toString();
    export default ${expression};`;
  return { code, moduleType: 'js' } as const;
}

export function packedData(): Plugin {
  return {
    name: 'packed-data',
    load(id) {
      if (!id.endsWith('config-schema.json')) return null;
      const json = JSON.stringify(JSON.parse(readFileSync(id, 'utf8')));
      return packed(this, 'config-schema.json.br', json, 'JSON.parse(text)');
    },
    transform(code, id) {
      if (id !== '\0virtual:guard-script') return null;
      const script: string = JSON.parse(code.slice(code.indexOf('"'), -1));
      return packed(this, 'subagent-guard.cjs.br', script, 'text');
    },
  };
}
