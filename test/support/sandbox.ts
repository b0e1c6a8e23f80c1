import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { parse } from 'smol-toml';
import { inject, onTestFinished } from 'vitest';
import { withSlashes } from '../../src/text/paths.ts';

const PATH_WITHOUT_CODEX = process.env.PATH.split(delimiter).filter(
  (folder) => !['codex', 'codex.cmd', 'codex.exe'].some((name) => fs.existsSync(join(folder, name))),
);

export const roleFile = (name, rest = '') =>
  `name = "${name}"\ndescription = "About ${name}"\ndeveloper_instructions = "Act as ${name}."\n${rest}`;

/**
 * A throw-away project and home. In `files`, `~/` is the home, and a value is text, a Buffer or `{ link }`.
 * Options: `git` (default true), `trusted` (default true), `codex` (the real one on PATH; default false), `name`,
 * and `atEnd`, which takes the clean-up where tests run side by side.
 */
export function sandbox(
  files = {},
  { git = true, trusted = true, codex = false, name = 'project', atEnd = onTestFinished } = {},
) {
  const root = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'cca-')));
  atEnd(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const project = join(root, name);
  const home = join(root, 'home');
  const codexHome = join(home, '.codex');
  fs.mkdirSync(project);
  fs.mkdirSync(codexHome, { recursive: true });
  // Unit tests have no build.
  const built = inject('cli') ? [dirname(inject('cli'))] : [];
  // No TMPDIR. Codex's sandbox makes and removes mount points in /tmp, under a lock that it keeps in TMPDIR. So where
  // a test runs a writing sandbox with a TMPDIR of its own, other tests fail at random.
  const env = {
    PATH: [...(codex ? [inject('codexFolder')] : []), ...PATH_WITHOUT_CODEX, ...built].join(delimiter),
    HOME: home,
    USERPROFILE: home,
    CODEX_HOME: codexHome,
    XDG_STATE_HOME: join(root, 'state'),
    SystemRoot: process.env.SystemRoot,
    PATHEXT: process.env.PATHEXT,
    LANG: 'C.UTF-8',
    // Git for Windows turns on `core.autocrlf` there.
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const path = (file) => (file.startsWith('~/') ? join(home, file.slice(2)) : join(project, file));

  const box = {
    root,
    project,
    home,
    codexHome,
    env,
    path,
    read: (file) => fs.readFileSync(path(file), 'utf8'),
    toml: (file) => parse(box.read(file).replace(/^\uFEFF/, '')),
    exists: (file) => fs.existsSync(path(file)),
    write(entries) {
      for (const [file, content] of Object.entries(entries)) {
        fs.mkdirSync(dirname(path(file)), { recursive: true });
        if (typeof content.link === 'string') fs.symlinkSync(content.link, path(file));
        else fs.writeFileSync(path(file), content);
      }
    },
    edit: (file, change) => box.write({ [file]: change(box.read(file)) }),
    git: (...args) =>
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
        cwd: project,
        env,
        encoding: 'utf8',
        // Git's hints stay out of the report. An error still quotes them.
        stdio: 'pipe',
      }),
    /** Every file, link and folder with its bytes and mode, to prove that nothing changed. */
    snapshot(folder = project, found = {}) {
      for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
        if (entry.name === '.git') continue;
        const file = join(folder, entry.name);
        const key = withSlashes(relative(project, file));
        if (entry.isSymbolicLink()) found[key] = `-> ${fs.readlinkSync(file)}`;
        else if (entry.isFile())
          found[key] = `${fs.statSync(file).mode.toString(8)} ${fs.readFileSync(file, 'latin1')}`;
        else found[key] = 'folder';
        if (entry.isDirectory()) box.snapshot(file, found);
      }
      return found;
    },
    /** Runs the bundled product without a terminal. Resolves to execa's result, whatever the exit code. */
    cli: (args, options = {}) =>
      execa(process.execPath, [...(options.nodeArgs ?? []), ...inject('cacheArgs'), inject('cli'), ...args], {
        cwd: project,
        extendEnv: false,
        reject: false,
        ...(options.input === undefined && { stdin: 'ignore' }),
        ...options,
        env: { ...env, ...options.env },
      }),
    /** Runs with `--json` and gives the parsed object, with `exitCode` added. */
    async json(args, options) {
      const { stdout, exitCode } = await box.cli([...args, '--json'], options);
      return { ...JSON.parse(stdout), exitCode };
    },
  };

  if (git) box.git('init', '--quiet', '--template=');
  box.write(files);
  if (trusted) {
    fs.appendFileSync(
      path('~/.codex/config.toml'),
      `\n[projects.${JSON.stringify(project)}]\ntrust_level = "trusted"\n`,
    );
  }
  return box;
}
