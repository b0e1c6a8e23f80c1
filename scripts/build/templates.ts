import { readFileSync } from 'node:fs';
import Handlebars from 'handlebars';
import type { Plugin } from 'rolldown';

/** Precompiles `.hbs` imports, so that only Handlebars' small runtime is shipped and loaded. */
export function templates(): Plugin {
  return {
    name: 'templates',
    load(id) {
      if (!id.endsWith('.hbs')) return null;

      const spec = Handlebars.precompile(readFileSync(id, 'utf8'), { noEscape: true, knownHelpersOnly: true });
      return `import Handlebars from 'handlebars/runtime.js';\nexport default Handlebars.template(${spec});`;
    },
  };
}
