import type { Area, Side } from '../repo/areas.ts';
import { canRunEndToEnd, type Survey } from '../repo/survey.ts';
import { count, listed, someOf } from '../text/words.ts';
import type { Focus, Kind } from './kinds.ts';

export interface Suggestion {
  name: string;
  kind: Kind;
  /** The evidence, in a few words: "db/migrate has 140 files". */
  why: string;
  /** For a worker, all that it may change; for a read-only role, where to look. */
  paths: string[];
  purpose: string;
  focuses: Focus[];
}

const MAX_SUGGESTIONS = 5;
/** A worker with more paths than this has no area that one could name. */
const MAX_PATHS = 12;
const MAX_REVIEWED_FOLDERS = 4;
/** Below these, the standard roles do the job as well. */
const LEAST = { migrations: 3, e2e: 2, infrastructure: 2, docs: 15, docsSite: 5 };

const amountOf = (areas: Area[]): number => areas.reduce((sum, { size }) => sum + (size?.amount ?? 0), 0);
const foldersOf = (areas: Area[]): string[] => areas.map(({ folder }) => folder);
const stacksOf = (areas: Area[]): string[] => [...new Set(areas.flatMap(({ stacks }) => stacks))];
const largestFirst = (areas: Area[]): Area[] => areas.toSorted((a, b) => amountOf([b]) - amountOf([a]));

function sizeOf([area, ...others]: Area[], noun?: string): string {
  const { amount = 0, unit = 'file', isAtLeast = false } = area?.size ?? {};
  const size = `${isAtLeast ? 'at least ' : ''}${count(amount, noun ?? unit)}`;
  const more = others.length > 0 ? ` (and ${count(others.length, 'more folder')})` : '';
  return `${area?.folder === '.' ? 'the repo' : area?.folder} has ${size}${more}`;
}

const SIDES: { side: Side; noun: string; focuses: Focus[] }[] = [
  { side: 'frontend', noun: 'front end', focuses: ['ui'] },
  { side: 'backend', noun: 'back end', focuses: [] },
  { side: 'mobile', noun: 'mobile app', focuses: ['ui'] },
];

/** A worker for each side of an app, where there are two that can be changed side by side. */
function sideWorkers(areas: Area[], migrations: Area[]): Suggestion[] {
  // The root of a workspace has the dependencies of its members, and no code.
  const isEnclosing = ({ folder, side, stacks }: Area) =>
    folder === '.' &&
    areas.some((other) => other.folder !== '.' && other.side === side && stacks.includes(other.stacks[0] ?? ''));
  // Beside a server, Tauri is one more client.
  const isTauri = ({ stacks }: Area) => stacks[0] === 'Tauri';
  const desktop = areas.filter(isTauri).flatMap(({ paths }) => paths);
  const hasServer = areas.some(
    ({ side, paths }) => side === 'backend' && !paths.some((path) => desktop.includes(path)),
  );
  // A change to the back end often brings a migration, wherever those lie.
  const unowned = migrations.filter(({ folder }) =>
    areas.every((area) => area.folder === '.' || !folder.startsWith(`${area.folder}/`)),
  );
  const workers = SIDES.flatMap(({ side, noun, focuses }): Suggestion | [] => {
    const ofSide = areas.filter((area) => area.side === side && !isEnclosing(area) && !(hasServer && isTauri(area)));
    const own = ofSide.filter(({ folder }) => !ofSide.some((outer) => folder.startsWith(`${outer.folder}/`)));
    if (own.length === 0) return [];
    const all = [...new Set([...own, ...(side === 'backend' ? unowned : [])].flatMap(({ paths }) => paths))];
    const paths = all.filter((path) => !all.some((other) => path.startsWith(`${other}/`)));
    if (paths.length === 0 || paths.length > MAX_PATHS) return [];
    const stack = listed([...new Set(own.flatMap(({ stacks }) => stacks.slice(0, 1)))].slice(0, 3));
    const folders = foldersOf(own).filter((folder) => folder !== '.');
    const where = folders.length > 0 ? `in ${someOf(folders, 3)}` : 'at the root';
    const purpose = `Implement changes to the ${stack} ${noun}, with their tests.`;
    return { name: `${side}_worker`, kind: 'worker', why: `${stack} ${where}`, paths, purpose, focuses };
  });
  const holdsOther = (worker: Suggestion) =>
    workers.some(
      (other) =>
        other !== worker &&
        other.paths.some((path) =>
          worker.paths.some((own) => path.startsWith(`${own}/`) && !/^(tests?|spec)$/.test(own)),
        ),
    );
  return workers.length > 1 && !workers.some(holdsOther) ? workers : [];
}

function migrationReviewer(areas: Area[]): Suggestion[] {
  if (amountOf(areas) < LEAST.migrations) return [];
  const folders = foldersOf(areas);
  const patterns = new Set(folders.map((folder) => `**/${folder.split('/').at(-1)}/**`));
  return [
    {
      name: 'migration_reviewer',
      kind: 'reviewer',
      why: sizeOf(areas, areas[0]?.size?.unit === 'folder' ? 'migration' : undefined),
      paths: folders.length > MAX_REVIEWED_FOLDERS ? [...patterns] : folders,
      purpose: 'Review database migrations for data loss, long locks and a safe rollout.',
      focuses: ['data'],
    },
  ];
}

function endToEndTester([area, ...others]: Area[]): Suggestion[] {
  if (!area || amountOf([area]) < LEAST.e2e) return [];
  // Under the same config, another folder holds its fixtures.
  const related = others.filter(({ paths }) => paths.some((path) => area.paths.includes(path)));
  const paths = [...new Set([area, ...related].flatMap((one) => one.paths))];
  const tests = [...area.stacks.slice(0, 1), 'end-to-end tests'].join(' ');
  const purpose = `Write the ${tests}, and keep them up to date with the app.`;
  return [{ name: 'e2e_tester', kind: 'worker', why: sizeOf([area]), paths, purpose, focuses: ['tests'] }];
}

function infrastructureReviewer(areas: Area[]): Suggestion[] {
  if (amountOf(areas) < LEAST.infrastructure) return [];
  const tools = listed(stacksOf(areas).slice(0, 3));
  const folders = foldersOf(areas).filter((folder) => folder !== '.');
  return [
    {
      name: 'infra_reviewer',
      kind: 'reviewer',
      why: `${tools} ${folders.length > 0 ? `in ${someOf(folders, 3)}` : 'at the root'}`,
      paths: folders.length > MAX_PATHS ? [] : folders,
      purpose: `Review changes to the ${tools} configuration for what they would destroy, expose or interrupt.`,
      focuses: ['infrastructure'],
    },
  ];
}

function securityReviewer(areas: Area[]): Suggestion[] {
  const libraries = [...new Set(areas.flatMap(({ sensitive }) => sensitive))];
  if (libraries.length === 0) return [];
  const subjects = [
    'authentication',
    'access control',
    ...(libraries.includes('stripe') ? ['payments'] : []),
    'untrusted input',
  ];
  const purpose = `Review changes for security holes in ${listed(subjects)}.`;
  const why = `depends on ${someOf(libraries, 3)}`;
  return [{ name: 'security_reviewer', kind: 'reviewer', why, paths: [], purpose, focuses: ['security'] }];
}

function docsWriter([area]: Area[]): Suggestion[] {
  if (!area || amountOf([area]) < (area.stacks.length > 0 ? LEAST.docsSite : LEAST.docs)) return [];
  const purpose = 'Write the documentation, and keep it true to the code.';
  return [
    { name: 'docs_writer', kind: 'worker', why: sizeOf([area], 'page'), paths: area.paths, purpose, focuses: ['docs'] },
  ];
}

/** `security-auditor` does the job of `security_reviewer`, but `frontend-reviewer` not that of `frontend_worker`. */
function isDoneBy({ name, kind }: Suggestion, existing: string): boolean {
  const [topic = ''] = name.split('_');
  const other = existing.toLowerCase().replace(/document/, 'docs');
  return other.includes(topic) && (kind === 'reviewer' || !/review|audit|explor|research/.test(other));
}

/** The roles, beside the standard three, that the repo gives a reason for. The most useful come first. */
export function suggestRoles(survey: Survey, existing: string[] = []): Suggestion[] {
  const of = (kind: Area['kind']) => survey.areas.filter((area) => area.kind === kind);
  return [
    ...sideWorkers(of('code'), of('migrations')),
    ...migrationReviewer(largestFirst(of('migrations'))),
    ...infrastructureReviewer(of('infrastructure')),
    ...endToEndTester(largestFirst(of('e2e').filter(({ paths }) => canRunEndToEnd(survey, paths)))),
    ...securityReviewer(of('code')),
    ...docsWriter(largestFirst(of('docs'))),
  ]
    .slice(0, MAX_SUGGESTIONS)
    .filter((suggestion) => !existing.some((name) => isDoneBy(suggestion, name)));
}
