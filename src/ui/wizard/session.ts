import { join, relative } from 'node:path';
import { CATALOG_SOURCES, type Codex, findCodex, knownCodex } from '../../codex/catalog.ts';
import { CLAUDE_AGENTS, realPathOf } from '../../codex/place.ts';
import { requireProject, requireReadableConfigs, type Setup } from '../../codex/setup.ts';
import { listIfPossible } from '../../disk/files.ts';
import { droppedCount } from '../../doctor/role-intent.ts';
import { PROGRAM } from '../../text/command.ts';
import { showPath, withSlashes } from '../../text/paths.ts';
import { someOf } from '../../text/words.ts';
import type { Call, CommonFlags } from '../call.ts';
import { table } from '../layout.ts';
import { innerWidth, intro, show } from './dialogue.ts';

export interface Session<Flags = CommonFlags> {
  call: Call<Flags>;
  setup: Setup;
  /** Waits for Codex's answer if it had to be asked, and shows it the first time. */
  codex(): Promise<Codex>;
}

const TRUST = {
  trusted: 'trusted',
  unset: 'not yet; Codex asks when you start it here',
  untrusted: 'marked untrusted, so Codex loads no role from here',
};

const codexRows = ({ install, version, catalog }: Codex): string[][] => [
  ['Codex', install ? (version ?? 'version unknown') : 'not on PATH, which this does not need'],
  ['Models', CATALOG_SOURCES[catalog.source]],
];

/** Says what was found, without making the first prompt wait for Codex. */
export function openSession<Flags>(call: Call<Flags>, setup: Setup): Session<Flags> {
  const { place, roles, trust } = setup;
  requireProject(place);
  // The menu, which has no command, leads to `doctor`.
  if (call.command) requireReadableConfigs(setup);
  intro(PROGRAM);
  const known = knownCodex(setup);
  let found = known && Promise.resolve(known);
  const find = loadBehind(() => (found ??= findCodex(setup)));
  const dropped = droppedCount(setup);
  const rows = [
    [place.scope === 'project' ? 'Project' : 'Personal', showPath(place.target, place.target)],
    ...(known ? codexRows(known) : []),
    ['Roles', `${someOf(roles.map(({ name }) => name)) || 'none yet'}${dropped ? `; Codex drops ${dropped}` : ''}`],
    ...(place.scope === 'project' ? [['Trust', TRUST[trust]]] : []),
  ];
  show(table([], rows, innerWidth()));
  let isShown = known !== undefined;
  return {
    call,
    setup,
    async codex() {
      const codex = await find();
      if (!isShown) show(table([], codexRows(codex), innerWidth()));
      isShown = true;
      return codex;
    },
  };
}

/** The repo's folder of agents for Claude Code, as `--from` takes it, where it holds anything. */
export function claudeAgentsIn({ files, place }: Setup): string | undefined {
  const folder = join(place.target, CLAUDE_AGENTS);
  const isFilled = place.scope === 'project' && listIfPossible(files, folder).length > 0;
  return isFilled ? withSlashes(relative(realPathOf('.'), folder)) || '.' : undefined;
}

/** Long enough for the first prompt to be drawn, and too short for anyone to have answered it. */
const BEHIND_MS = 60;

/** Loads a module while the user reads the open prompt. Gives the function that waits for it. */
export function loadBehind<Module>(load: () => Promise<Module>): () => Promise<Module> {
  setTimeout(load, BEHIND_MS).unref();
  return load;
}
