import { existsSync, readFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { shellWord } from './encode.ts';

export const PROGRAM = 'create-codex-agents';

/** What npx, pnpm or Bun was asked for, where that was not the registry's package: a git URL or a tarball. */
function sourceOf(script: string): string {
  const file = join(script.replace(/(?<=[\\/](?:_npx|dlx|bunx)[\\/-].*)node_modules.*/, ''), 'package.json');
  const manifest = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  const dependency: string | undefined = manifest.dependencies?.[PROGRAM];
  const isLocation = dependency?.includes(':') && !dependency.startsWith('npm:');
  return shellWord(manifest._npx?.packages?.[0] ?? (isLocation ? dependency : PROGRAM));
}

/** A package manager lends its `node_modules/.bin` to PATH for one run only. */
const isOnPath = (): boolean =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .some((folder) => basename(dirname(folder)) !== 'node_modules' && existsSync(join(folder, PROGRAM)));

/** How the user can start this program again, which depends on how it came. */
export function invocation(): string {
  const script = process.argv[1] ?? '';
  const manager = /^[a-z]+/.exec(process.env.npm_config_user_agent ?? '')?.[0];
  if (/[\\/]_npx[\\/]/.test(script)) return `npx ${sourceOf(script)}`;
  if (/[\\/]bunx-/.test(script)) return `bunx ${sourceOf(script)}`;
  if (/[\\/]dlx[\\/-]/.test(script)) return `${manager === 'yarn' ? 'yarn' : 'pnpm'} dlx ${sourceOf(script)}`;
  if (isOnPath()) return PROGRAM;
  return manager && script.includes('node_modules') ? `npx ${PROGRAM}` : `node ${shellWord(script)}`;
}

let placeWords: string[] = [];

/** Makes every printed command work on the same folder as this run. */
export function setPlaceFlags({ cwd, global }: { cwd?: string; global?: boolean }): void {
  placeWords = [...(cwd === undefined ? [] : ['--cwd', shellWord(cwd)]), ...(global ? ['--global'] : [])];
}

/** One of our commands, in backticks, as it can be pasted. A user's text in `words` must have been through `shellWord`. */
export function command(words: string): string {
  const namesPlace = / --(?:cwd|global)\b/.test(words);
  return `\`${[invocation(), words, ...(namesPlace ? [] : placeWords)].join(' ')}\``;
}
