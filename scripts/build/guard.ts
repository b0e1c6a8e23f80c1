import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'rolldown';
import { BLANK_STAMP, stamped } from '../../src/edit/stamp.ts';

const ID = 'virtual:guard-script';

// Prettier, Biome 1 and Biome 2 each skip one statement, so the script is one. A reformatted script would lose its
// stamp. ESLint reports a directive that silences nothing, which the empty `catch` in `quietly` prevents.
const HEAD = `// ${BLANK_STAMP}
// The subagent guard. Codex runs it before a subagent's command, patch or MCP call, and before a spawn.
//
// - A role has paths that it may change: none if it is read-only, or those in its "path" notes, less what "protect"
//   notes take away. The temporary folder is open. A patch or a command that plainly writes elsewhere is denied.
// - A role with "mcp" notes may use only those servers.
// - A spawn that leaves its role or its fork unsaid is sent back once. Nothing else hinders the main agent.
// - A subagent may not start more agents, unless agents.max_depth in config.toml is above 1.
//
// Notes are the comments "# create-codex-agents KEY: VALUE" in a role's file or in config.toml.
// This is not a sandbox. It stops a well-meaning model's mistakes, and does not see what a test or a build does.
//
// It starts no program and uses no network. The commands that it is given are only read as text. It writes nothing
// but the empty files of mayRefuse, in the temporary folder. To follow it, start at the end. What it knows of
// programs is under "tables".
/* eslint-disable */
// biome-ignore format: generated
// prettier-ignore
(() => {
`;

/** The guard as users receive it: one readable CommonJS file. */
async function buildGuard(): Promise<string> {
  const { output } = await build({
    cwd: fileURLToPath(new URL('../../src/guard', import.meta.url)),
    input: './main.ts',
    platform: 'neutral',
    external: /^node:/,
    write: false,
    treeshake: false,
    optimization: { inlineConst: false },
    // The bundler keeps only documentation comments, so the others travel as such.
    plugins: [{ name: 'keep-comments', transform: (source) => source.replace(/^( *)(\/\/ .*)$/gm, '$1/** $2 */') }],
    output: { format: 'esm', minify: false, comments: { annotation: false } },
  });
  // Only our modules are taken: the bundler's own CommonJS output would bury them under interop helpers.
  const [{ imports, modules }] = output;
  const requires = imports.map((id) => `const ${id.replace('node:', '')} = require('${id}');`);
  const parts = Object.entries(modules).flatMap(([id, { code }]) => (id.endsWith('.ts') ? code : []));
  const code = [...requires, ...parts]
    .join('\n')
    .replace(/^\/\/ ([\w-]+)\.ts$/gm, '\n// ---- $1 ----\n')
    .replace(/^\t*\/\*\* (?!\/\/)/gm, '\n$&')
    .replace(/\/\*\* (\/\/ .*) \*\/$/gm, '$1')
    .replace(/^var (\w+) = class(?: \1)?\b/gm, 'class $1')
    .replaceAll('void 0', 'undefined');
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const formatted = execFileSync(
    process.execPath,
    [biome, 'format', '--indent-style=tab', '--expand=never', '--stdin-file-path=guard.cjs'],
    {
      cwd: fileURLToPath(new URL('../..', import.meta.url)),
      input: code,
      encoding: 'utf8',
    },
  );
  return `${HEAD}${formatted}})();\n`;
}

/** Provides the guard's text as the default export of `virtual:guard-script`. */
export function guard(): Plugin {
  return {
    name: 'guard',
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    load: async (id) => (id === `\0${ID}` ? `export default ${JSON.stringify(stamped(await buildGuard()))};` : null),
  };
}
