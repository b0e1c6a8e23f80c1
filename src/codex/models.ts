export interface Model {
  slug: string;
  /** Shown in Codex's own picker. Hidden models work, but are never recommended. */
  listed: boolean;
  /** Lower comes first; the first listed model is Codex's default. */
  priority: number;
  defaultEffort?: string | undefined;
  efforts: string[];
  successor?: string | undefined;
  /** Gets the current subagent tools, whatever `features.multi_agent` says. */
  currentTools: boolean;
  /** In tokens. */
  contextWindow?: number | undefined;
}

interface CatalogEntry {
  slug: string;
  visibility?: string;
  priority?: number;
  default_reasoning_level?: string | null;
  supported_reasoning_levels?: { effort: string }[];
  upgrade?: { model?: string } | null;
  multi_agent_version?: string;
  context_window?: number | null;
}

/** Reads a catalog as Codex prints and caches it. The format is undocumented, so anything else gives nothing. */
export function parseCatalog(json: string): { models: Model[]; clientVersion?: string | undefined } | undefined {
  try {
    const catalog: { models: CatalogEntry[]; client_version?: unknown } = JSON.parse(json);
    const models = catalog.models
      .filter((entry) => typeof entry.slug === 'string')
      .map((entry) => ({
        slug: entry.slug,
        listed: (entry.visibility ?? 'list') === 'list',
        priority: entry.priority ?? Number.MAX_SAFE_INTEGER,
        defaultEffort: entry.default_reasoning_level ?? undefined,
        efforts: (entry.supported_reasoning_levels ?? []).map((level) => level.effort),
        successor: entry.upgrade?.model,
        currentTools: entry.multi_agent_version === 'v2',
        contextWindow: entry.context_window ?? undefined,
      }))
      .sort((a, b) => a.priority - b.priority);
    const clientVersion = typeof catalog.client_version === 'string' ? catalog.client_version : undefined;
    return models.length > 0 ? { models, clientVersion } : undefined;
  } catch {
    return undefined;
  }
}
