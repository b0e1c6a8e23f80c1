import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, MAX_FILE_BYTES, readIfPossible } from '../disk/files.ts';
import { stringAt } from '../disk/toml.ts';
import { quietly } from '../errors.ts';
import snapshot from './data/models.json' with { type: 'json' };
import { findInstall, type Install, isOlder, withoutNpmScript } from './install.ts';
import { layerOf } from './layers.ts';
import { type Model, parseCatalog } from './models.ts';
import { configPath } from './place.ts';
import type { Setup } from './setup.ts';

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

/** Our snapshot is the built-in list of the release that it was taken from. */
function withVersion(codex: Codex, version: string | undefined): Codex {
  const isBuiltIn = codex.catalog.source === 'snapshot' && version === snapshot.codexVersion;
  return { ...codex, version, catalog: isBuiltIn ? { ...codex.catalog, source: 'codex' } : codex.catalog };
}

/** What the files on disk tell of Codex. */
function inspectCodex(setup: Setup): Codex {
  const { files, place, config } = setup;
  const install = findInstall(files, place);
  const cacheFile = join(place.codexHome, 'models_cache.json');
  const cache = cachedCatalog(files, cacheFile);
  const configured = configuredModels(setup);
  const provider = stringAt(config, 'model_provider');
  const foreignProvider = provider === 'openai' || configured ? undefined : provider;
  // A cache older than the program was written by another release.
  const isCacheCurrent = install && cache && statSync(cacheFile).mtimeMs >= statSync(install.file).ctimeMs;
  const version = install?.version ?? (isCacheCurrent ? cache.clientVersion : undefined);
  const source = configured ? 'config' : cache ? 'account' : 'snapshot';
  const models = configured ?? cache?.models ?? snapshot.models;
  return withVersion({ install, version, catalog: { source, models, foreignProvider } }, version);
}

const isFullyKnown = ({ install, version, catalog }: Codex): boolean =>
  !install || (version !== undefined && catalog.source !== 'snapshot');

/** Nothing where Codex would have to be started to find out. */
export function knownCodex(setup: Setup): Codex | undefined {
  const codex = inspectCodex(setup);
  return isFullyKnown(codex) ? codex : undefined;
}

export async function findCodex(setup: Setup, { mayAsk = true } = {}): Promise<Codex> {
  const onDisk = inspectCodex(setup);
  if (!mayAsk || !onDisk.install || isFullyKnown(onDisk)) return onDisk;
  const { askCodex } = await import('./process.ts');
  const install = withoutNpmScript(setup.files, onDisk.install);
  const ask = (...args: string[]) => askCodex(install, setup.place, args);
  const codex = withVersion(onDisk, onDisk.version ?? /\d+\.\d+\.\d+/.exec(await ask('--version'))?.[0]);
  // One that hangs or fails on the first question would do so again.
  if (codex.version === undefined || codex.catalog.source !== 'snapshot') return codex;
  const models = parseCatalog(await ask('debug', 'models', '--bundled'))?.models;
  return models ? { ...codex, catalog: { ...codex.catalog, source: 'codex', models } } : codex;
}

export const findModel = ({ models }: Catalog, slug: string | undefined): Model | undefined =>
  models.find((model) => model.slug === slug);

export const generationOf = (slug: string): string => /\d+(?:\.\d+)*/.exec(slug)?.[0] ?? '0';
const suffixOf = (slug: string): string => slug.replace(/^gpt-[\d.]+/, '');

/** Whether the name may be that of a model which came out after our snapshot, where no Codex is there to ask. */
export function isPastSnapshot(catalog: Catalog, slug = ''): boolean {
  const generation = generationOf(slug);
  if (catalog.source !== 'snapshot' || !slug.startsWith('gpt-') || findModel(catalog, slug)) return false;

  const listed = listedModels(catalog).map((model) => model.slug);
  const family = listed.filter((own) => suffixOf(slug) !== '' && suffixOf(own) === suffixOf(slug));
  const isEarlier = (own: string) => isOlder(generationOf(own), generation);
  const isLater = (own: string) => isOlder(generation, generationOf(own));
  return family.length > 0 ? family.every(isEarlier) : !listed.some(isLater);
}

/** Codex gives an unlisted name the traits of the longest listed one that it starts with. */
export function traitsOf({ models }: Catalog, slug: string | undefined): Model | undefined {
  return models.filter((model) => slug?.startsWith(model.slug)).sort((a, b) => b.slug.length - a.slug.length)[0];
}

export function lacksEffort(catalog: Catalog, slug: string | undefined, effort: string | undefined): boolean {
  const efforts = traitsOf(catalog, slug)?.efforts ?? [];
  return effort !== undefined && efforts.length > 0 && !efforts.includes(effort);
}

export const listedModels = ({ models }: Catalog): Model[] => models.filter((model) => model.listed);
