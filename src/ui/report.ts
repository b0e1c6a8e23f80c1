import { join, relative } from 'node:path';
import { CATALOG_SOURCES, type Codex } from '../codex/catalog.ts';
import { type Place, realPathOf } from '../codex/place.ts';
import type { Setup } from '../codex/setup.ts';
import type { Change } from '../disk/draft.ts';
import { REASONS } from '../recommend/policy.ts';
import type { RoleSummary } from '../roles/notes.ts';
import { isInside, showPath, withSlashes } from '../text/paths.ts';
import { inline, paint, table, wrap } from './layout.ts';

const MOST_ROWS = 30;
const ACTION_STYLES = { create: 'green', update: 'yellow', delete: 'red' } as const;

const isInProject = (place: Place, path: string): boolean =>
  place.scope === 'project' && isInside(place.root, path) && !isInside(place.codexHome, path);

/** For people: from the target folder within the project, from the home folder outside it. */
export const pathIn = (place: Place, path: string): string =>
  isInProject(place, path) ? withSlashes(relative(place.target, path)) || '.' : showPath(path, path);

/** For programs: from the target folder within the project, absolute outside it. */
export const jsonPath = (place: Place, path: string): string => (isInProject(place, path) ? pathIn(place, path) : path);

const actionOf = ({ before, after }: Change): keyof typeof ACTION_STYLES =>
  before === null ? 'create' : after === null ? 'delete' : 'update';

export const roleJson = <Role extends RoleSummary>(place: Place, role: Role): Role => ({
  ...role,
  file: jsonPath(place, role.file),
});

export const changesJson = (place: Place, changes: Change[]) =>
  changes.map((change) => ({ path: jsonPath(place, change.path), action: actionOf(change) }));

function atMost<Item>(items: Item[], render: (some: Item[]) => string[]): string[] {
  if (items.length <= MOST_ROWS) return render(items);
  return [
    ...render(items.slice(0, MOST_ROWS)),
    paint('dim', `… and ${items.length - MOST_ROWS} more (--json lists all)`),
  ];
}

/** The reason for each role's model. That of a kind is said once, beside the first role that has it. */
export function shownReasons(roles: { reason?: string }[]): string[] {
  const reasons = roles.map(({ reason }) => reason ?? '');
  const isOfKind = (reason: string) => Object.values(REASONS).includes(reason);
  return reasons.map((reason, at) => (isOfKind(reason) && reasons.indexOf(reason) < at ? '' : reason));
}

export function roleTable(roles: (Partial<RoleSummary> & { name: string })[], width: number): string[] {
  const reasons = shownReasons(roles);
  return atMost(roles, (some) =>
    table(
      ['Role', 'Kind', 'Model', 'Effort', 'Why'],
      some.map(({ name, kind, model, effort }, at) => [
        name,
        kind ?? '-',
        model ?? 'inherited',
        effort ?? '-',
        reasons[at] ?? '',
      ]),
      width,
    ),
  );
}

/** The paths count from the target, which is named where it is not the folder that the user stands in. */
export function changeList(place: Place, changes: Change[]): string[] {
  const isElsewhere = place.scope === 'project' && place.target !== realPathOf('.');
  const lines = atMost(changes, (some) =>
    some.map(
      (change) => `${paint(ACTION_STYLES[actionOf(change)], actionOf(change))}  ${inline(pathIn(place, change.path))}`,
    ),
  );
  return isElsewhere ? [`In ${inline(showPath(place.target))}:`, ...lines] : lines;
}

export const noticeList = (notices: string[], width: number): string[] =>
  notices.flatMap((notice) => wrap(notice, width, '! '));

export const paragraphs = (...parts: string[][]): string =>
  parts.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');

const codexName = ({ install, version }: Codex): string =>
  install ? `Codex ${version ?? 'of an unknown version'}` : 'No Codex on PATH';

export const codexLine = (codex: Codex): string =>
  `${codexName(codex)}. Models are from ${CATALOG_SOURCES[codex.catalog.source]}.`;

export function trustAdvice({ trust, place }: Setup): string | undefined {
  if (trust === 'trusted') return undefined;
  if (trust === 'unset')
    return 'Open this folder in Codex, and choose to trust the project. Until then it loads none of its roles.';
  const config = showPath(join(place.codexHome, 'config.toml'));
  return `${config} marks this project untrusted, so Codex loads neither its roles nor its AGENTS.md. Change that entry if you trust it.`;
}
