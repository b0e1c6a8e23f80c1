import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'rolldown';
import { BLANK_STAMP, stamped } from '../../src/edit/stamp.ts';

const ID = 'virtual:guard-script';

const HEAD = `// ${BLANK_STAMP}
// The subagent guard. Codex runs it before each shell command, patch and spawn.
//
// - The main agent is never hindered.
// - A subagent may not start more agents, unless agents.max_depth in config.toml is above 1.
// - A role whose file starts with the comment "create-codex-agents guard: read-only" may not patch files, and may
//   run only commands that plainly read, and those in its "create-codex-agents allow: COMMAND" comments.
//
// This is not a sandbox. It stops a well-meaning model's mistakes, not a determined attempt. It does not see MCP
// tools, nor what an allowed command such as a test suite goes on to do.
//
// It reads role files, config.toml and the start of the subagent's log. It writes no file, starts no program and
// uses no network. To follow it, start at the end.
/* eslint-disable */
'use strict';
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
    .replaceAll('void 0', 'undefined');
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  return execFileSync(process.execPath, [biome, 'format', '--stdin-file-path=guard.cjs'], {
    cwd: fileURLToPath(new URL('../..', import.meta.url)),
    input: HEAD + code,
    encoding: 'utf8',
  });
}

/** Provides the guard's text as the default export of `virtual:guard-script`. */
export function guard(): Plugin {
  return {
    name: 'guard',
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    load: async (id) => (id === `\0${ID}` ? `export default ${JSON.stringify(stamped(await buildGuard()))};` : null),
  };
}
