// What the bundle changes in libraries, to be smaller and to start sooner. The build fails where a change no longer fits.

import type { Plugin } from 'rolldown';

/**
 * Execa reaches all its features from its one function, so a bundler cannot tell which are unused.
 * These are the modules of those that we do without, each with what stands in for it.
 */
const LEFT_OUT: Record<string, string> = {
  // execaSync
  'execa/lib/methods/main-sync.js': 'export const execaCoreSync = undefined;',
  // execa`command`
  'execa/lib/methods/template.js': 'export const isTemplateString = () => false, parseTemplates = undefined;',
  // subprocess.pipe()
  'execa/lib/pipe/setup.js': 'export const pipeToSubprocess = () => { throw new Error("pipe() is not bundled"); };',
  // subprocess.readable(), writable(), duplex() and iterable()
  'execa/lib/convert/add.js': 'export const addConvertedStreams = () => {};',
  // The options `ipc` and `gracefulCancel`
  'execa/lib/ipc/methods.js': 'export const addIpcMethods = () => {}, getIpcExport = () => ({});',
  'execa/lib/ipc/buffer-messages.js':
    'export const waitForIpcOutput = async () => [], getBufferedIpcOutput = async () => [];',
  'execa/lib/ipc/graceful.js': 'export const sendAbort = undefined;',
  // The option `verbose`
  'execa/lib/verbose/log.js': 'export const verboseLog = () => {}, serializeVerboseMessage = String;',
  'execa/lib/verbose/complete.js': 'export const logResult = () => {};',
  // The option `all`, and several inputs at once
  '@sindresorhus/merge-streams/index.js': 'export default () => { throw new Error("merging is not bundled"); };',
  // The option `preferLocal`
  'npm-run-path/index.js': 'export const npmRunPathEnv = undefined;',
  // The result's `signalDescription`
  'human-signals/build/src/main.js':
    'export const signalsByName = new Proxy({}, { get: (_, name) => ({ description: name }) });',
};

/** Each module's pattern, and what replaces it. None of these changes a result. */
const PATCHES: Record<string, [RegExp, string]> = {
  // It builds every schema, and its writer's patterns, as it loads. Marked as pure, the unused ones are dropped.
  'js-yaml/dist/js-yaml.mjs': [
    /^var (\w+) = (?!class\b)(.*|.*\n[\s\S]*?^[\])}]+);$/gm,
    'var $1 = /* @__PURE__ */ (() => ($2))();',
  ],
  // A segmenter loads the locale data, which takes longer than all our planning. It is needed only to split a word.
  'fast-wrap-ansi/lib/main.js': [
    /const segmenter =[^;]+;/,
    'const segmenter = globalThis.Intl?.Segmenter && { segment: (word) => new Intl.Segmenter().segment(word) };',
  ],
  // Plain ASCII needs none of the patterns below.
  'fast-string-width/dist/index.js': [
    /return (?=fastStringTruncatedWidth\()/,
    'return /^[ -~]*$/.test(input) ? input.length : ',
  ],
};

/** V8 builds the character sets of `/\p{…}/u` even as it skims a file. These are built when the function first runs. */
function withPatternsOnFirstUse(code: string): string {
  const patterns = [...code.matchAll(/^const (\w+) = \/(.*\\p\{.*)\/(\w+);$/gm)];
  const builds = patterns.map(
    ([, name, source, flags]) => `${name} ??= RegExp(${JSON.stringify(source)}, '${flags}');`,
  );
  return patterns
    .reduce((text, [line, name]) => text.replace(line, `let ${name};`), code)
    .replace(/^const getStringTruncatedWidth = .*\{$/m, (head) => head + builds.join(''));
}

const moduleOf = (id: string): string => id.replaceAll('\\', '/').split('/node_modules/').at(-1) ?? '';

export function leanLibraries(): Plugin {
  const changes = new Map<string, (code: string) => string>([
    ...Object.entries(LEFT_OUT).map(([module, stub]) => [module, () => stub] as const),
    ...Object.entries(PATCHES).map(([module, patch]) => [module, (code: string) => code.replace(...patch)] as const),
    ['fast-string-truncated-width/dist/index.js', withPatternsOnFirstUse],
  ]);
  const unchanged = new Set(changes.keys());
  return {
    name: 'lean-libraries',
    transform(code, id) {
      const changed = changes.get(moduleOf(id))?.(code) ?? code;
      if (changed === code) return null;
      unchanged.delete(moduleOf(id));
      return changed;
    },
    buildEnd(error) {
      if (!error && unchanged.size > 0) this.error(`Our change no longer fits ${[...unchanged].join(', ')}`);
    },
  };
}
