import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { Script } from 'node:vm';
import type { Plugin } from 'rolldown';
import { transform } from 'sucrase';
import { BLANK_STAMP, stamped } from '../../src/edit/stamp.ts';

const ID = 'virtual:guard-script';

// Prettier, Biome 1 and Biome 2 each skip one statement, so the script is one. A reformatted script would lose its
// stamp. ESLint reports a directive that silences nothing, which the empty `catch` in `quietly` prevents.
const HEAD = `// ${BLANK_STAMP}
// The subagent guard. Codex runs it before a subagent's command, patch or MCP call, and before a spawn.
//
// - A role has paths that it may change: none if it is read-only, or those in its "path" notes, less what "protect"
//   notes take away. The temporary folder is open. A patch or a command that plainly writes elsewhere is denied.
//   So is a formatter that would take other files.
// - No subagent may clean, reset, stash or switch the checkout that it shares, unless an "allow" note says so.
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
/* eslint eslint-comments/no-unlimited-disable: off, @eslint-community/eslint-comments/no-unlimited-disable: off */
/* eslint unicorn/no-abusive-eslint-disable: off */
// biome-ignore format: generated
// prettier-ignore
(() => {
`;

const SOURCE = new URL('../../src/guard/', import.meta.url);

const OWN_IMPORT = /^import [^;]* from '\.\/([\w-]+\.ts)';\n/gm;
const NODE_IMPORT = /^import (\w+) from '(node:\w+)';\n/gm;
const EXPORT_WORD = /^export /gm;
/** It would describe nothing once the type is gone. */
const COMMENT_ON_TYPE = /^\/\*\*(?:[^*]|\*(?!\/))*\*\/\n(?=(?:export )?(?:type|interface) )/gm;

function withoutTypes(file: string): string {
  const source = readFileSync(new URL(file, SOURCE), 'utf8').replace(COMMENT_ON_TYPE, '');
  return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
}

/** The code of a file and of all that it imports, each after what it needs. */
function modulesFrom(file: string, seen = new Set<string>()): { file: string; code: string }[] {
  if (seen.has(file)) return [];
  seen.add(file);

  const code = withoutTypes(file);
  const imported = [...code.matchAll(OWN_IMPORT)].flatMap(([, name = '']) => modulesFrom(name, seen));
  return [...imported, { file, code }];
}

function formatted(code: string): string {
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const args = [biome, 'format', '--indent-style=tab', '--stdin-file-path=guard.cjs'];
  return execFileSync(process.execPath, args, {
    cwd: new URL('../..', import.meta.url),
    input: code,
    encoding: 'utf8',
  });
}

/**
 * The guard as users receive it, and must be able to read before they approve it: its source files in one, less their
 * types. A bundler would drop the comments. The files share one scope, so no two may have a top-level name in common.
 */
function buildGuard(): string {
  const modules = modulesFrom('main.ts');

  const nodeImports = modules.flatMap(({ code }) => [...code.matchAll(NODE_IMPORT)]);
  const requires = new Set(nodeImports.map(([, name, id]) => `const ${name} = require('${id}');`));

  const parts = modules.map(({ file, code }) => {
    const body = code.replace(OWN_IMPORT, '').replace(NODE_IMPORT, '').replace(EXPORT_WORD, '');
    return `\n// ---- ${basename(file, '.ts')} ----\n\n${body}`;
  });

  const script = `${HEAD}${formatted([...requires, ...parts].join('\n'))}})();\n`;
  // Compiling it, without running it, shows a name that two files share.
  new Script(script);
  return script;
}

/** Provides the guard's text as the default export of `virtual:guard-script`. */
export function guard(): Plugin {
  return {
    name: 'guard',
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    load: (id) => (id === `\0${ID}` ? `export default ${JSON.stringify(stamped(buildGuard()))};` : null),
  };
}
