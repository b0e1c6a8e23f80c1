// What the code that templates.ts generates calls at run time.

import Handlebars from 'handlebars/runtime.js';

/** What Handlebars hands to a template's code. A `program` is the content of a block, by its number. */
interface Container {
  helpers: Record<string, (this: unknown, value: unknown, options: object) => string>;
  program(number: number, data: unknown): unknown;
  noop: unknown;
}

// The runtime's own types are empty.
export const { template } = Handlebars as typeof import('handlebars');

/** `{{#helper value}} body {{else}} otherwise {{/helper}}` */
export function block(
  container: Container,
  context: unknown,
  data: unknown,
  helper: string,
  value: unknown,
  body?: number,
  otherwise?: number,
): string | undefined {
  const program = (number?: number) => (number === undefined ? container.noop : container.program(number, data));
  return container.helpers[helper]?.call(context, value, {
    hash: {},
    data,
    fn: program(body),
    inverse: program(otherwise),
  });
}
