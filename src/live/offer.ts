// A first turn that spawns nothing: it shows which roles Codex offers its model, and what it warns about.

import { join } from 'node:path';
import type { Codex } from '../codex/catalog.ts';
import { BUILT_IN_ROLES, type Definition } from '../codex/roles.ts';
import { readIfPossible } from '../disk/files.ts';
import { writeWithFolders } from './mirror.ts';
import { type ModelItem, type ModelRequest, toolsIn } from './scripted-model.ts';
import { type CopyTurn, runTurn, type Trial } from './turn.ts';

/** The tool with which the parent spawns, as Codex describes it to the model. */
export interface SpawnTool {
  namespace: string | undefined;
  /** The current tools name each task. The older ones refuse that argument. */
  namesTasks: boolean;
  /** Each role as `NAME: {`, its description and `}`, on lines of their own. */
  listing: string;
}

const SEARCH: ModelItem = {
  type: 'tool_search_call',
  call_id: 'search',
  execution: 'client',
  arguments: { query: 'spawn_agent' },
};

function findSpawnTool(request: ModelRequest): SpawnTool | undefined {
  for (const group of toolsIn(request)) {
    const properties = (group.tools ?? [group]).find(({ name }) => name === 'spawn_agent')?.parameters?.properties;
    if (!properties) continue;
    const listing = properties.agent_type?.description ?? '';
    return { namespace: group.tools && group.name, namesTasks: 'task_name' in properties, listing };
  }
  return undefined;
}

/** The custom roles in the listing. A built-in name counts only where it comes with a description of the user's. */
export function customRolesIn({ listing }: SpawnTool, definitions: Definition[]): Set<string> {
  // A description with lines of its own can look like further entries.
  const multiline = definitions.flatMap(({ description }) => (description?.includes(': {\n') ? description : []));
  const entries = multiline.reduce((rest, description) => rest.replace(`{\n${description}\n`, '{\n'), listing);
  const names = [...entries.matchAll(/(?:^Available roles:|^\})\n([^\n]+): \{$/gm)].map(([, name]) => name as string);
  const isCustom = (name: string) =>
    definitions.some((own) => own.name === name && listing.includes(`\n${name}: {\n${own.description}\n`));
  return new Set(names.filter((name) => !BUILT_IN_ROLES.includes(name) || isCustom(name)));
}

const CACHE_REFUSED = "Codex could not use your account's cached model list here, so it used its built-in one.";

export interface RoleOffer extends CopyTurn {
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

async function offerWith(trial: Trial, catalog: string | undefined): Promise<RoleOffer> {
  let tool: SpawnTool | undefined;
  const turn = await runTurn(trial, { catalog }, (request) => {
    tool = findSpawnTool(request) ?? tool;
    // Some models get that tool only once they search for it.
    return tool || request.step > 0 ? undefined : [SEARCH];
  });
  return { ...turn, tool, catalog };
}

export async function askForOffer(trial: Trial, codex: Codex): Promise<RoleOffer> {
  if (codex.catalog.source !== 'account') return offerWith(trial, undefined);
  const first = await offerWith(trial, copyAccountCatalog(trial));
  if (!first.failure?.includes('model_catalog_json')) return first;
  // Another release may have written the cache, in a form of its own.
  const second = await offerWith(trial, undefined);
  return { ...second, warnings: [...second.warnings, CACHE_REFUSED] };
}
