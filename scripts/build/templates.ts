import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Handlebars from 'handlebars';
import type { Plugin } from 'rolldown';

const RUNTIME = fileURLToPath(new URL('./template-runtime.ts', import.meta.url));

/** The part of Handlebars' code generator that we use. It is made to be extended, but has no types. */
interface Generator {
  source: { functionCall(name: string, method: string, parameters: unknown[]): unknown };
  push(code: unknown): void;
  setupParams(helper: string, count: number, parameters: unknown[]): { fn: string; inverse: string };
}

const handlebars = Handlebars.create() as typeof Handlebars & { JavaScriptCompiler: new () => Generator };

/** Writes half as much code as Handlebars' own generator, which allows for templates and helpers that are not ours. */
class BriefGenerator extends handlebars.JavaScriptCompiler {
  /** Generates the blocks within. */
  compiler = BriefGenerator;

  nameLookup(parent: unknown, name: string) {
    return [parent, `[${JSON.stringify(name)}]`];
  }

  /** All our helpers are blocks with one value: `if`, `unless` and `each`. */
  invokeKnownHelper(count: number, helper: string) {
    const values: unknown[] = [];
    const { fn, inverse } = this.setupParams(helper, count, values);
    if (count !== 1 || !fn) throw new Error(`{{${helper}}} is not a block with one value`);
    const [body = 'undefined', ...otherwise] = [fn, inverse].map((program) => /\d+/.exec(program)?.[0]);
    const scope = ['container', 'depth0', 'data', JSON.stringify(helper)];
    this.push(this.source.functionCall('block', '', [...scope, ...values, body, ...otherwise.filter(Boolean)]));
  }
}
handlebars.JavaScriptCompiler = BriefGenerator;

/** Precompiles `.hbs` imports, so that only Handlebars' small runtime is shipped and loaded. */
export function templates(): Plugin {
  return {
    name: 'templates',
    load(id) {
      if (!id.endsWith('.hbs')) return null;
      const options = { noEscape: true, knownHelpersOnly: true, assumeObjects: true };
      const spec = String(handlebars.precompile(readFileSync(id, 'utf8'), options))
        // Most blocks hold nothing but text.
        .replace(/function\([\w,]+\) \{\s*return ("(?:[^"\\]|\\.)*");\s*\}/g, '() => $1');
      return `import { block, template } from ${JSON.stringify(RUNTIME)};\nexport default template(${spec});`;
    },
  };
}
