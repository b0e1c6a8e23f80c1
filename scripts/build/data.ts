import { readFileSync } from 'node:fs';
import type { Plugin } from 'rolldown';

/** V8 reads large data faster as JSON text than as an object literal. */
export function dataAsText(): Plugin {
  return {
    name: 'data-as-text',
    load(id) {
      if (!/codex[\\/]data[\\/][\w-]+\.json$/.test(id)) return null;
      const json = JSON.stringify(JSON.parse(readFileSync(id, 'utf8')));
      return { code: `export default JSON.parse(${JSON.stringify(json)});`, moduleType: 'js' };
    },
  };
}
