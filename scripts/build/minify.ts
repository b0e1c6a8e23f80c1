import type { Plugin, RenderedChunk } from 'rolldown';
import { minifySync } from 'rolldown/utils';

const GETTER = /Object\.defineProperty\(exports, ['"]([\w$]+)['"], \{[^}]*return ([\w$]+);\s*\}\s*\}\);/g;
const CONSTANT = /^(?:const|(?:async )?function\*?|var(?= [\w$]+ = class\b)) ([\w$]+)/gm;
const FUNCTION = /(?<=\bfunction\*? )[\w$]+(?=\()|(?<=^(?:const|var) )[\w$]+(?= = (?:class\b|(?:async )?\(.*=>))/gm;

/** The bundler exports each name through a getter, which is long and slow, and of use only for a variable. */
function withPlainExports(code: string): string {
  const constants = new Set([...code.matchAll(CONSTANT)].map(([, name]) => name));
  return code.replace(GETTER, (getter, key, name) => (constants.has(name) ? `exports.${key} = ${name};` : getter));
}

/** Stack traces must name our functions, but need not name a library's. */
const ourFunctions = (modules: RenderedChunk['modules']): string[] =>
  Object.entries(modules)
    .filter(([id]) => id.endsWith('.ts'))
    .flatMap(([, { code }]) => [...(code ?? '').matchAll(FUNCTION)].map(([name]) => name));

export function minify(): Plugin {
  return {
    name: 'minify',
    renderChunk(source, { fileName, modules }) {
      // Node reads an ASCII file faster, but escapes would double the size of Japanese.
      const asciiOnly = Buffer.byteLength(source) < source.length * 1.02;
      const { code, errors } = minifySync(fileName, withPlainExports(source), {
        mangle: { toplevel: true, reserved: ourFunctions(modules) },
        compress: { target: 'node20', keepNames: { function: true, class: true } },
        codegen: { asciiOnly, comments: false, legalComments: 'none' },
      });
      if (errors[0]) this.error(errors[0].message);
      return code;
    },
  };
}
