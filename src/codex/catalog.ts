import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, readIfPossible } from '../disk/files.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { quietly } from '../quietly.ts';
import snapshot from './data/models.json' with { type: 'json' };
import { findInstall, type Install } from './install.ts';
import { layerOf } from './layers.ts';
import { type Model, parseCatalog } from './models.ts';
import { configPath } from './place.ts';
import type { Setup } from './setup.ts';
import { stringAt } from './toml.ts';

export interface Catalog {
  source: 'config' | 'account' | 'codex' | 'snapshot';
  models: Model[];
  /** The user's provider, where it is not OpenAI and the list is not its own. */
  foreignProvider: string | undefined;
}

/** The Codex on this machine, and the models that it knows. */
export interface Codex {
  install: Install | undefined;
  version: string | undefined;
  catalog: Catalog;
}

export const CATALOG_SOURCES: Record<Catalog['source'], string> = {
  config: 'your model_catalog_json',
  account: "your account's list, as Codex cached it",
  codex: "the installed Codex's built-in list",
  snapshot: `our snapshot of ${snapshot.date} (Codex ${snapshot.codexVersion})`,
};

function configuredModels({ files, layers, config, place }: Setup): Model[] | undefined {
  const path = stringAt(config, 'model_catalog_json');
  const layer = layerOf(layers, 'model_catalog_json');
  if (path === undefined || !layer) return undefined;
  return parseCatalog(readIfPossible(files, configPath(path, layer.folder, place.home)) ?? '')?.models;
}

/** It is a megabyte of prompts around a few ASCII fields, so decoding it as UTF-8 would be most of the cost. */
function cachedCatalog(files: Files, file: string) {
  const { type, size = 0 } = files.locate(file);
  if (type !== 'file' || size > MAX_FILE_BYTES) return undefined;
  return quietly(() => parseCatalog(readFileSync(file, 'latin1')));
}

/** Gives a promise only where Codex itself must be asked, so that a wizard can show its first prompt meanwhile. */
export function findCodex(setup: Setup, { mayAsk = true } = {}): Codex | Promise<Codex> {
  const { files, place, config } = setup;
  const install = findInstall(files, place);
  const cacheFile = join(place.codexHome, 'models_cache.json');
  const cache = cachedCatalog(files, cacheFile);
  const configured = configuredModels(setup);
  const provider = stringAt(config, 'model_provider');
  const foreignProvider = provider === 'openai' || configured ? undefined : provider;

  const found = (version: string | undefined, bundled?: Model[]): Codex => {
    const source = configured ? 'config' : cache ? 'account' : bundled ? 'codex' : 'snapshot';
    const models = configured ?? cache?.models ?? bundled ?? snapshot.models;
    return { install, version, catalog: { source, models, foreignProvider } };
  };
  if (!install) return found(undefined);

  // A cache older than the program was written by another release.
  const isCacheCurrent = cache && statSync(cacheFile).mtimeMs >= statSync(install.file).ctimeMs;
  const version = install.version ?? (isCacheCurrent ? cache.clientVersion : undefined);
  if (!mayAsk || (version && (configured || cache))) return found(version);
  if (version === snapshot.codexVersion) return found(version, snapshot.models);

  return import('./process.ts').then(async ({ askCodex }) => {
    const questions = [
      ...(version ? [] : [['--version']]),
      ...(configured || cache ? [] : [['debug', 'models', '--bundled']]),
    ];
    const answers = await askCodex(install, place, questions);
    return found(version ?? /\d+\.\d+\.\d+/.exec(answers[0] ?? '')?.[0], parseCatalog(answers.at(-1) ?? '')?.models);
  });
}

export const findModel = ({ models }: Catalog, slug: string | undefined): Model | undefined =>
  models.find((model) => model.slug === slug);

/** Codex gives an unlisted name the traits of the longest listed one that it starts with. */
export function traitsOf({ models }: Catalog, slug: string | undefined): Model | undefined {
  return models.filter((model) => slug?.startsWith(model.slug)).sort((a, b) => b.slug.length - a.slug.length)[0];
}

export function lacksEffort(catalog: Catalog, slug: string | undefined, effort: string | undefined): boolean {
  const efforts = traitsOf(catalog, slug)?.efforts ?? [];
  return effort !== undefined && efforts.length > 0 && !efforts.includes(effort);
}

export const listedModels = ({ models }: Catalog): Model[] => models.filter((model) => model.listed);
