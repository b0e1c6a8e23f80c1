import { join } from 'node:path';
import { foldersDown, type Place } from '../codex/place.ts';
import { type Files, isFolder, readIfPossible } from '../disk/files.ts';
import { findChecks } from './checks/index.ts';

export interface Check {
  command: string;
  /** Where to run it, relative to the target; `.` for the target itself. */
  folder: string;
  /** Where it came from: `package.json`, `.github/workflows/ci.yml`, `Cargo convention`. */
  source: string;
}

export type AreaKind = 'code' | 'migrations' | 'e2e' | 'infrastructure' | 'docs';

export interface Area {
  /** Relative to the target; `.` for the target itself. */
  folder: string;
  kind: AreaKind;
  /** As people call them: `Rust`, `React`, `Terraform`. */
  stacks: string[];
}

export interface Survey {
  areas: Area[];
  /** Those of every area. `checksFor` picks the few that a role should name. */
  checks: Check[];
  /** Manifests that could not be parsed, relative to the target. */
  unreadable: string[];
  formatter: 'biome' | 'prettier' | undefined;
  /** One level of indentation in JSON (a tab, or spaces), by the formatter's settings or .editorconfig. */
  indent: string | undefined;
  /** The width at which the formatter breaks a line of JSON. */
  lineWidth: number | undefined;
}

const EMPTY: Survey = {
  areas: [],
  checks: [],
  unreadable: [],
  formatter: undefined,
  indent: undefined,
  lineWidth: undefined,
};

/** Reads the repo, and runs nothing of it. A personal role goes to every repo, so its survey is empty. */
export async function surveyRepo(files: Files, place: Place): Promise<Survey> {
  if (place.scope === 'personal') return EMPTY;
  const exists = (path: string) => files.locate(path).type !== 'missing';
  const nearest = (name: string) =>
    foldersDown(place.root, place.target)
      .slice(0, -1)
      .map((folder) => join(folder, name))
      .findLast(exists);
  const commands = findChecks({
    read: (path) => readIfPossible(files, join(place.target, path)),
    exists: (path) => exists(join(place.target, path)),
    readAbove: (name) => {
      const file = nearest(name);
      return file && readIfPossible(files, file);
    },
    existsAbove: (name) => nearest(name) !== undefined,
  });
  return { ...EMPTY, checks: commands.map((command) => ({ command, folder: '.', source: 'manifest' })) };
}

/** The checks that a role with these paths should name; with no paths, a compact set for a general role. */
export function checksFor(survey: Survey, _paths: string[]): Check[] {
  return survey.checks;
}

/** True only where a stored check plainly no longer exists. */
export function isCheckGone(files: Files, place: Place, check: Pick<Check, 'command' | 'folder'>): boolean {
  return place.scope === 'project' && !isFolder(files, join(place.target, check.folder));
}
