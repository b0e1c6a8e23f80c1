import { join } from 'node:path';
import type { Codex } from '../codex/catalog.ts';
import { readIfPossible } from '../disk/files.ts';
import { writeWithFolders } from './mirror.ts';
import { type SpawnTool, surveyScript } from './offer.ts';
import { runTurn, type Trial, type Turn } from './turn.ts';

const CACHE_REFUSED = "Codex could not use your account's cached model list here, so it used its built-in one.";

export interface Survey extends Turn {
  /** Nothing where subagents are switched off. */
  tool: SpawnTool | undefined;
  catalog: string | undefined;
}

/** Codex reads its cache only when signed in, but takes the same list as a configured catalog. */
function copyAccountCatalog({ setup: { files, place }, mirror }: Trial): string {
  const { models } = JSON.parse(readIfPossible(files, join(place.codexHome, 'models_cache.json')) ?? '{}');
  const file = join(mirror.folder, 'account-catalog.json');
  writeWithFolders(file, JSON.stringify({ models }));
  return file;
}

async function surveyWith(trial: Trial, catalog: string | undefined): Promise<Survey> {
  let tool: SpawnTool | undefined;
  const script = surveyScript((found) => {
    tool = found;
  });
  const turn = await runTurn(trial, { catalog }, script);
  return { ...turn, tool, catalog };
}

/** Starts Codex without spawning anything, to learn what it loads and what it warns about. */
export async function survey(trial: Trial, codex: Codex): Promise<Survey> {
  if (codex.catalog.source !== 'account') return surveyWith(trial, undefined);
  const first = await surveyWith(trial, copyAccountCatalog(trial));
  if (!first.failure?.includes('model_catalog_json')) return first;
  // Another release may have written the cache, in a form of its own.
  const second = await surveyWith(trial, undefined);
  return { ...second, warnings: [...second.warnings, CACHE_REFUSED] };
}
