import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'rolldown';

/** The schema's shapes have names such as `list of (string)`, for the sake of a readable diff. Numbers are shorter. */
function withNumberedShapes(json: string, shapes: object): string {
  const names = Object.keys(shapes).filter((name) => /[ .]/.test(name));
  return names.reduce((text, name, number) => text.replaceAll(JSON.stringify(name), `"#${number}"`), json);
}

/** V8 reads large data faster as JSON text than as an object literal. */
export function dataAsText(): Plugin {
  return {
    name: 'data-as-text',
    load(id) {
      if (!/codex[\\/]data[\\/][\w-]+\.json$/.test(id)) return null;
      const data = JSON.parse(readFileSync(id, 'utf8'));
      const json = withNumberedShapes(JSON.stringify(data), data.shapes ?? {});
      return { code: `export default JSON.parse(${JSON.stringify(json)});`, moduleType: 'js' };
    },
  };
}

/** The guard's script is the largest text in the package, and must stay readable for those who receive it. */
export function guardCompressed(): Plugin {
  const fileName = 'subagent-guard.cjs.gz';
  return {
    name: 'guard-compressed',
    transform(code, id) {
      if (id !== '\0virtual:guard-script') return null;
      const script: string = JSON.parse(code.slice(code.indexOf('"'), -1));
      this.emitFile({ type: 'asset', fileName, source: gzipSync(script, { level: 9 }) });
      return `import { readFileSync } from 'node:fs';
        import { gunzipSync } from 'node:zlib';
        export default gunzipSync(readFileSync(__dirname + '/${fileName}'), { chunkSize: 2 ** 17 }).toString();`;
    },
  };
}
