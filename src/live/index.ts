import type { Codex } from '../codex/catalog.ts';
import { isCertain, type Obstacle, startObstacles } from '../codex/obstacles.ts';
import { untilStopped, withScratchFolder } from '../codex/process.ts';
import { BUILT_IN_ROLES } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { Failure } from '../errors.ts';
import { requireInstall } from '../run/preflight.ts';
import { problemAt, showPath } from '../text/paths.ts';
import { enforcedNoise } from './copy-configs.ts';
import { copyRoles, keepForSpawning, makeFolders } from './copy-files.ts';
import { type LiveGuard, tryGuard } from './guard.ts';
import { messageCleaner } from './messages.ts';
import { Mirror } from './mirror.ts';
import { askForOffer, customRolesIn } from './offer.ts';
import { CONFIG_KEYS } from './safe-keys.ts';
import type { ModelRequest } from './scripted-model.ts';
import { type Children, ROLES_PER_TURN, spawnScript } from './spawn.ts';
import { runTurn, type Trial } from './turn.ts';

export interface LiveRole {
  name: string;
  spawned: boolean;
  model: string | undefined;
  effort: string | undefined;
  /** Why it did not spawn. */
  error?: string;
}

export interface LiveOptions {
  progress?(done: number, total: number): void;
  /** Sees each request that Codex makes. The first is the parent's, with the set-up as it is written. */
  observe?(request: ModelRequest): void;
}

export interface LiveResult {
  roles: LiveRole[];
  warnings: string[];
  /** Nothing where no guard is installed. */
  guard: LiveGuard | undefined;
}

const NOT_TRIED = 'Codex loads it, but its file could not be made safe to spawn from, so it was not tried.';

const notSpawned = (name: string, error: string): LiveRole => ({
  name,
  spawned: false,
  model: undefined,
  effort: undefined,
  error,
});

/** The copy leaves most of a config out, and would start where the real set-up does not. */
function refuseHiddenObstacles(setup: Setup, codex: Codex): void {
  const isLeftOut = ({ key }: Obstacle) => key?.[0] === 'features' || !CONFIG_KEYS.includes(`${key?.[0]}`);
  const obstacle = startObstacles(setup).find((own) => isLeftOut(own) && isCertain(own, codex));
  if (!obstacle) return;
  throw new Failure(`Codex does not start here. ${problemAt(showPath(obstacle.file), obstacle)}`);
}

async function tryRoles(trial: Trial, codex: Codex, { progress }: LiveOptions): Promise<LiveResult> {
  const { setup, mirror } = trial;
  const copies = copyRoles(setup, mirror);
  makeFolders(setup, mirror);
  const tables = [
    ...setup.layers.map(({ config }) => config),
    ...copies.flatMap(({ settings }) => (settings ? [settings] : [])),
  ];
  const clean = messageCleaner(mirror, tables);

  const { tool, catalog, failure, warnings: raw } = await askForOffer(trial, codex);
  if (failure) {
    // Codex seldom says which config it means.
    const [suspect] = startObstacles(setup);
    throw new Failure(`Codex does not start here. ${clean(failure)}${suspect ? ` (${showPath(suspect.file)})` : ''}`);
  }
  const warnings = [...new Set(raw.map(clean))];
  const expected = new Map(setup.roles.map((role) => [role.name, role]));
  const offered = tool ? customRolesIn(tool, setup.definitions) : new Set<string>();
  const names = [...new Set([...expected.keys(), ...offered])].sort();

  const results = new Map<string, LiveRole>();
  const report = (role: LiveRole) => {
    // Codex offered it from the file as written, and lost it from the file that we cut down.
    const isOursToBlame = offered.has(role.name) && role.error?.startsWith('unknown agent_type');
    results.set(role.name, role.error ? { ...role, error: isOursToBlame ? NOT_TRIED : clean(role.error) } : role);
    progress?.(results.size, names.length);
  };
  progress?.(0, names.length);
  for (const name of names.filter((own) => !offered.has(own))) {
    const file = expected.get(name)?.file;
    const warning = file && raw.find((own) => own.includes(mirror.targetOf(file)));
    if (!tool) report(notSpawned(name, 'Codex gives its model no subagent tools here.'));
    else if (warning) report(notSpawned(name, warning));
    // A spawn would work, but with the built-in role.
    else if (BUILT_IN_ROLES.includes(name)) report(notSpawned(name, 'Codex offers its built-in role instead.'));
  }

  const children: Children = {
    reply(name, { body, meta }) {
      // The request carries `ultra` as the nearest effort that the API knows; the header has what the role got.
      report({ name, spawned: true, model: body.model, effort: meta.reasoning_effort ?? body.reasoning?.effort });
      return undefined;
    },
    refused: (name, reason) => report(notSpawned(name, reason)),
  };
  const waiting = names.filter((name) => !results.has(name));
  while (tool && waiting.length > 0) {
    const batch = waiting.splice(0, ROLES_PER_TURN);
    keepForSpawning(copies, batch, raw);
    const turn = await runTurn(trial, { catalog, threads: batch.length }, spawnScript(tool, batch, children));
    const unheard = batch.filter((name) => !results.has(name));
    if (turn.failure && unheard.length > 0) throw new Failure(`Codex stopped during the check. ${clean(turn.failure)}`);
    for (const name of unheard) report(notSpawned(name, 'Codex accepted the spawn, but never ran it.'));
  }
  const spawned = names.filter((name) => results.get(name)?.spawned);
  const keepRoles = (wanted: string[]) => keepForSpawning(copies, wanted, raw);
  const guard = await tryGuard(trial, codex, { tool, catalog, spawned, keepRoles, clean });
  return { roles: names.flatMap((name) => results.get(name) ?? []), warnings, guard };
}

/**
 * Asks the installed Codex itself, in a throw-away copy of the set-up and against a scripted model. A first turn loads
 * the role files as they are and spawns nothing. Later turns spawn from files cut down to their harmless keys.
 * The last has read-only roles try to write under the guard.
 */
export async function spawnEveryRole(setup: Setup, codex: Codex, options: LiveOptions = {}): Promise<LiveResult> {
  const install = requireInstall(codex);
  refuseHiddenObstacles(setup, codex);
  const noise = enforcedNoise(setup);
  if (noise) {
    const cause = `\`${noise.key.join('.')}\` in ${noise.file} overrides the copy's config`;
    throw new Failure(`Codex was not started: ${cause}, so the check would not stay offline.`);
  }
  return untilStopped(undefined, (signal) =>
    withScratchFolder((folder) => {
      const trial = { setup, install, mirror: new Mirror(folder, setup), signal, observe: options.observe };
      return tryRoles(trial, codex, options);
    }),
  );
}
