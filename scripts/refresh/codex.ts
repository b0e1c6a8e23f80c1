import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

// Without these Codex calls GitHub as it starts.
const OFFLINE = 'features.plugins = false\nanalytics.enabled = false\n';

/** Lends a throw-away home that holds a trusted project. Nothing here starts a thread, so no probe is ever run. */
async function inHome<T>(use: (home: string, project: string) => Promise<T>): Promise<T> {
  const root = mkdtempSync(join(tmpdir(), 'codex-refresh-'));
  const [home, project] = [join(root, 'home'), join(root, 'project')];
  try {
    mkdirSync(join(home, 'agents'), { recursive: true });
    mkdirSync(join(project, '.codex'), { recursive: true });
    const trust = `projects.${JSON.stringify(project)}.trust_level = "trusted"\n`;
    writeFileSync(join(home, 'config.toml'), OFFLINE + trust);
    return await use(home, project);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

const isolated = (home: string, cwd: string) => ({ cwd, extendEnv: false, env: { HOME: home, CODEX_HOME: home } });

export const codexOutput = (binary: string, ...args: string[]): Promise<string> =>
  inHome(async (home, project) => (await execa(binary, args, isolated(home, project))).stdout);

export interface Reading {
  warnings: string[];
  /** The project's layer as Codex keeps it. */
  projectLayer: Record<string, unknown> | undefined;
  /** Every top-level key, set or not. */
  config: Record<string, unknown> | undefined;
}

/** Has the app server load these role files, numbered from 0, and this project config. */
export const load = (binary: string, roles: string[], projectConfig = ''): Promise<Reading> =>
  inHome(async (home, project) => {
    for (const [index, text] of roles.entries()) writeFileSync(join(home, 'agents', `${index}.toml`), text);
    writeFileSync(join(project, '.codex', 'config.toml'), projectConfig);
    const server = execa(binary, ['app-server'], { ...isolated(home, home), stderr: 'ignore', buffer: false });
    const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
    send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'refresh', version: '0' } } });
    send({ method: 'initialized' });
    send({ id: 2, method: 'config/read', params: { cwd: project, includeLayers: true } });
    const reading: Reading = { warnings: [], projectLayer: undefined, config: undefined };
    for await (const line of server) {
      const { id, method, params, result } = JSON.parse(line);
      if (method === 'configWarning') reading.warnings.push(params.summary);
      if (id !== 2) continue;
      const layers: { name: { type: string }; config: Record<string, unknown> }[] = result?.layers ?? [];
      reading.projectLayer = layers.find((layer) => layer.name.type === 'project')?.config;
      reading.config = result?.config;
      server.stdin.end();
    }
    return reading;
  });
