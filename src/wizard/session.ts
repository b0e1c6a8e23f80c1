import type { Call } from '../cli/command-table.ts';
import { table } from '../cli/layout.ts';
import { CATALOG_SOURCES, type Codex, findCodex } from '../codex/catalog.ts';
import { droppedCount, type Setup } from '../codex/setup.ts';
import { showPath } from '../text/paths.ts';
import { someOf } from '../text/words.ts';
import { innerWidth, show } from './prompts.ts';

export interface Session {
  call: Call;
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
  ['Codex', install ? (version ?? 'version unknown') : 'not on PATH, which is fine for now'],
  ['Models', CATALOG_SOURCES[catalog.source]],
];

/** Says what was found, without making the first prompt wait for Codex. */
export function openSession(call: Call, setup: Setup): Session {
  const { place, roles, trust } = setup;
  const found = findCodex(setup);
  const dropped = droppedCount(setup);
  const rows = [
    [place.scope === 'project' ? 'Project' : 'Personal', showPath(place.target, place.target)],
    ...(found instanceof Promise ? [] : codexRows(found)),
    ['Roles', `${someOf(roles.map(({ name }) => name)) || 'none yet'}${dropped ? `; Codex drops ${dropped}` : ''}`],
    ...(place.scope === 'project' ? [['Trust', TRUST[trust]]] : []),
  ];
  show(table([], rows, innerWidth()));
  let isShown = !(found instanceof Promise);
  return {
    call,
    setup,
    async codex() {
      const codex = await found;
      if (!isShown) show(table([], codexRows(codex), innerWidth()));
      isShown = true;
      return codex;
    },
  };
}
