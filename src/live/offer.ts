import { BUILT_IN_ROLES, type Definition } from '../codex/roles.ts';
import type { Item, ModelRequest, Script } from './scripted-model.ts';

interface Tool {
  name?: string;
  tools?: Tool[];
  parameters?: { properties?: Record<string, { description?: string }> };
}

/** The tool with which the parent spawns, as Codex describes it to the model. */
export interface SpawnTool {
  namespace: string | undefined;
  /** The current tools name each task. The older ones refuse that argument. */
  namesTasks: boolean;
  /** Each role as `NAME: {`, its description and `}`, on lines of their own. */
  listing: string;
}

const SEARCH: Item = {
  type: 'tool_search_call',
  call_id: 'search',
  execution: 'client',
  arguments: { query: 'spawn_agent' },
};

function findSpawnTool({ body }: ModelRequest): SpawnTool | undefined {
  const tools = [body, ...body.input].flatMap((holder) => (holder.tools ?? []) as Tool[]);
  for (const group of tools) {
    const properties = (group.tools ?? [group]).find(({ name }) => name === 'spawn_agent')?.parameters?.properties;
    if (!properties) continue;
    const listing = properties.agent_type?.description ?? '';
    return { namespace: group.tools && group.name, namesTasks: 'task_name' in properties, listing };
  }
  return undefined;
}

/** A parent that only looks at its spawn tool. Some models get that tool only once they search for it. */
export function surveyScript(found: (tool: SpawnTool) => void): Script {
  return (request) => {
    const tool = findSpawnTool(request);
    if (tool) found(tool);
    return tool || request.step > 0 ? undefined : [SEARCH];
  };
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
