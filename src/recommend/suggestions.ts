import type { Area, Side } from '../repo/areas.ts';
import type { Survey } from '../repo/survey.ts';
import { isWithin } from '../repo/tree.ts';
import { count, listed, someOf } from '../text/words.ts';
import type { Focus, Kind } from './kinds.ts';

export interface Suggestion {
  name: string;
  kind: Kind;
  /** The evidence, in a few words: "db/migrate has 140 migrations". */
  why: string;
  /** Where a worker mainly works. A guess is never a limit, so no worker has paths. */
  area: string[];
  /** Where a read-only role looks first. */
  paths: string[];
  purpose: string;
  focuses: Focus[];
}

const MAX_SUGGESTIONS = 5;
/** More folders than these are no area that one could name. */
const MAX_FOLDERS = 8;
/** Below these, the standard roles do the job as well. */
const LEAST = { migrations: 3, e2e: 2, infrastructure: 2, docs: 15, docsSite: 5 };

const amountOf = (areas: Area[]): number => areas.reduce((sum, { size }) => sum + (size?.amount ?? 0), 0);
const foldersOf = (areas: Area[]): string[] => areas.flatMap(({ folder }) => (folder === '.' ? [] : folder));
const whereIn = (folders: string[]): string => (folders.length > 0 ? `in ${someOf(folders, 3)}` : 'at the root');

const worker = (name: string, why: string, area: string[], purpose: string, focuses: Focus[]): Suggestion[] => [
  { name, kind: 'worker', why, area, paths: [], purpose, focuses },
];

const reviewer = (name: string, why: string, paths: string[], purpose: string, focus: Focus): Suggestion[] => [
  { name, kind: 'reviewer', why, area: [], paths: paths.length > MAX_FOLDERS ? [] : paths, purpose, focuses: [focus] },
];

function sizeOf([area, ...others]: Area[], noun: string): string {
  const { amount = 0, isAtLeast = false } = area?.size ?? {};
  const more = others.length > 0 ? ` (and ${count(others.length, 'more folder')})` : '';
  return `${area?.folder} has ${isAtLeast ? 'at least ' : ''}${count(amount, noun)}${more}`;
}

const SIDES: { side: Side; noun: string; focuses: Focus[] }[] = [
  { side: 'frontend', noun: 'front end', focuses: ['ui'] },
  { side: 'backend', noun: 'back end', focuses: [] },
  { side: 'mobile', noun: 'mobile app', focuses: ['ui'] },
];

/** A worker for each side of an app, where there are two that can be changed side by side. */
function sideWorkers(areas: Area[]): Suggestion[] {
  // Beside a server, Tauri is one more client.
  const isTauri = ({ stacks }: Area) => stacks[0] === 'Tauri';
  const isInTauri = ({ folder }: Area) => areas.some((one) => isTauri(one) && isWithin(one.folder, folder));
  const hasServer = areas.some((area) => area.side === 'backend' && !isInTauri(area));

  const workers = SIDES.flatMap(({ side, noun, focuses }) => {
    const ofSide = areas.filter((area) => area.side === side && !(hasServer && isInTauri(area)));
    // The root of a workspace has the dependencies of its members.
    const inFolders = ofSide.filter(({ folder }) => folder !== '.');
    const outermost = inFolders.filter(({ folder }) => !inFolders.some((one) => folder.startsWith(`${one.folder}/`)));
    const own = outermost.length > 0 ? outermost : ofSide;
    const area = own.flatMap(({ paths }) => paths);
    if (area.length === 0 || area.length > MAX_FOLDERS) return [];

    const stack = listed([...new Set(own.flatMap(({ stacks }) => stacks.slice(0, 1)))].slice(0, 3));
    const purpose = `Implement changes to the ${stack} ${noun}, with their tests.`;
    return worker(`${side}_worker`, `${stack} ${whereIn(foldersOf(own))}`, area, purpose, focuses);
  });
  const folders = workers.flatMap(({ area }) => area);
  const isNested = folders.some((inner) => folders.some((outer) => inner.startsWith(`${outer}/`)));
  return workers.length > 1 && !isNested ? workers : [];
}

function migrationReviewer(areas: Area[]): Suggestion[] {
  if (amountOf(areas) < LEAST.migrations) return [];
  const purpose = 'Review database migrations for data loss, long locks and a safe rollout.';
  return reviewer('migration_reviewer', sizeOf(areas, 'migration'), foldersOf(areas), purpose, 'data');
}

async function endToEndTester(survey: Survey, [area]: Area[]): Promise<Suggestion[]> {
  if (!area || amountOf([area]) < LEAST.e2e || !(await survey.checksFor(area.paths)).hasTests) return [];
  const tests = [...area.stacks.slice(0, 1), 'end-to-end tests'].join(' ');
  const purpose = `Write the ${tests}, and keep them up to date with the app.`;
  return worker('e2e_tester', sizeOf([area], 'file'), area.paths, purpose, ['tests']);
}

function infrastructureReviewer(areas: Area[]): Suggestion[] {
  if (amountOf(areas) < LEAST.infrastructure) return [];
  const tools = listed([...new Set(areas.flatMap(({ stacks }) => stacks))].slice(0, 3));
  const purpose = 'Review changes to the infrastructure for what they would destroy, expose or interrupt.';
  const folders = foldersOf(areas);
  return reviewer('infra_reviewer', `${tools} ${whereIn(folders)}`, folders, purpose, 'infrastructure');
}

function securityReviewer(areas: Area[]): Suggestion[] {
  const libraries = [...new Set(areas.flatMap(({ sensitive }) => sensitive))];
  if (libraries.length === 0) return [];
  const subjects = ['authentication', 'access control', ...(libraries.includes('stripe') ? ['payments'] : [])];
  const purpose = `Review changes for security holes in ${listed([...subjects, 'untrusted input'])}.`;
  return reviewer('security_reviewer', `depends on ${someOf(libraries, 3)}`, [], purpose, 'security');
}

function docsWriter([area]: Area[]): Suggestion[] {
  if (!area || amountOf([area]) < (area.stacks.length > 0 ? LEAST.docsSite : LEAST.docs)) return [];
  const purpose = 'Write the documentation, and keep it true to the code.';
  return worker('docs_writer', sizeOf([area], 'page'), area.paths, purpose, ['docs']);
}

/** `security-auditor` does the job of `security_reviewer`, but `frontend-reviewer` not that of `frontend_worker`. */
function isDoneBy({ name, kind }: Suggestion, existing: string): boolean {
  const [topic = ''] = name.split('_');
  const other = existing.toLowerCase().replace(/document/, 'docs');
  return other.includes(topic) && (kind === 'reviewer' || !/review|audit|explor|research/.test(other));
}

/** The roles, beside the standard three, that the repo gives a reason for. The most useful come first. */
export async function suggestRoles(survey: Survey, existing: string[] = []): Promise<Suggestion[]> {
  const of = (kind: Area['kind']) =>
    survey.areas.filter((area) => area.kind === kind).sort((a, b) => amountOf([b]) - amountOf([a]));
  return [
    ...sideWorkers(of('code')),
    ...migrationReviewer(of('migrations')),
    ...infrastructureReviewer(of('infrastructure')),
    ...(await endToEndTester(survey, of('e2e'))),
    ...securityReviewer(of('code')),
    ...docsWriter(of('docs')),
  ]
    .slice(0, MAX_SUGGESTIONS)
    .filter((suggestion) => !existing.some((name) => isDoneBy(suggestion, name)));
}
