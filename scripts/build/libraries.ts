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
  // The option `preferLocal`
  'npm-run-path/index.js': 'export const npmRunPathEnv = undefined;',
  // The result's `signalDescription`
  'human-signals/build/src/main.js':
    'export const signalsByName = new Proxy({}, { get: (_, name) => ({ description: name }) });',
};

export function leanExeca(): Plugin {
  const unseen = new Set(Object.keys(LEFT_OUT));
  return {
    name: 'lean-execa',
    load(id) {
      const module = id.replaceAll('\\', '/').split('/node_modules/').at(-1) ?? '';
      unseen.delete(module);
      return LEFT_OUT[module] ?? null;
    },
    buildEnd(error) {
      if (!error && unseen.size > 0) this.error(`execa no longer has ${[...unseen].join(', ')}`);
    },
  };
}

const TOP_LEVEL_VALUE = /^var (\w+) = (?!class\b)(.*|.*\n[\s\S]*?^[\])}]+);$/gm;

/** js-yaml builds every schema, and its writer's patterns, as it loads. Marked as pure, the unused ones are dropped. */
export function leanYaml(): Plugin {
  return {
    name: 'lean-yaml',
    transform: (code, id) =>
      id.endsWith('js-yaml.mjs') ? code.replace(TOP_LEVEL_VALUE, 'var $1 = /* @__PURE__ */ (() => ($2))();') : null,
  };
}
