import { basename, dirname, join, relative, resolve } from 'node:path';
import { isUnsupported } from '../../codex/install.ts';
import { type Layer, OLD_THREADS_KEY, THREADS_KEY } from '../../codex/layers.ts';
import { startObstacles } from '../../codex/obstacles.ts';
import { type Definition, hasBothThreadKeys } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import { isFile } from '../../disk/files.ts';
import { stringAt, tableAt, valueAt } from '../../disk/toml.ts';
import type { TomlEdit } from '../../edit/toml.ts';
import { intendedName } from '../../roles/names.ts';
import { quoted } from '../../text/encode.ts';
import { isInside, withSlashes } from '../../text/paths.ts';
import { outermost, respell } from './values.ts';

/** Keys that stop Codex. Outside `[agents]` only a misspelling is mended: the rest may be a restriction worth keeping. */
export function stoppingKeyEdits(setup: Setup, layer: Layer): TomlEdit[] {
  const { config, file } = layer;
  const edits = startObstacles(setup).flatMap(({ key: path, allowed, file: own }): TomlEdit[] => {
    if (own !== file || !path) return [];
    const respelled = respell(config, path, allowed);
    if (respelled || path[0] !== 'agents' || path.length !== 2) return respelled ? [respelled] : [];
    const name = String(path[1]);
    const value = valueAt(config, ...path);
    const unquoted = typeof value === 'object' ? '' : String(value).trim();
    if (/threads|max_depth/.test(name) && /^[1-9]\d{0,8}$/.test(unquoted) && typeof value !== 'bigint')
      return [{ action: 'set', path, value: unquoted }];
    if (/^(?:enabled|interrupt_message)$/.test(name) && /^(?:true|false)$/.test(unquoted))
      return [{ action: 'set', path, value: unquoted }];
    // Moved to the root, it would bind the main agent: a model, or a wider sandbox, that was never in force.
    return [{ action: 'comment', path }];
  });
  return outermost(edits);
}

export function oldKeyEdits(layer: Layer, codexVersion: string | undefined): TomlEdit[] {
  if (isUnsupported(codexVersion)) return [];
  const { config } = layer;
  const edits: TomlEdit[] = [];
  const oldThreads = ['agents', OLD_THREADS_KEY];
  if (hasBothThreadKeys(layer)) edits.push({ action: 'comment', path: oldThreads });
  else if (OLD_THREADS_KEY in tableAt(config, 'agents'))
    edits.push({ action: 'rename', path: oldThreads, to: THREADS_KEY });
  if ('job_max_runtime_seconds' in tableAt(config, 'agents'))
    edits.push({ action: 'comment', path: ['agents', 'job_max_runtime_seconds'] });
  return edits;
}

/** `true` is the default, so it can go unless it overrides a `false` below. */
export function oldFlagEdits({ layers }: Setup, layer: Layer): TomlEdit[] {
  const paths = ['multi_agent', 'collab'].map((flag) => ['features', flag]);
  if (layers.some(({ config }) => paths.some((path) => valueAt(config, ...path) === false))) return [];
  return paths.filter((path) => valueAt(layer.config, ...path) === true).map((path) => ({ action: 'comment', path }));
}

/** Points each table that has lost its file, or that hides it, at that file. */
export function pointerEdits({ definitions, files, place }: Setup, layer: Layer): TomlEdit[] {
  const own = definitions.filter((definition) => definition.layer === layer);
  const index = (keyOf: (definition: Definition) => string) => {
    const found = new Map<string, Definition | undefined>();
    for (const definition of own.filter(({ declaredAs }) => declaredAs === undefined)) {
      found.set(keyOf(definition), found.has(keyOf(definition)) ? undefined : definition);
    }
    return found;
  };
  const [byFileName, byName] = [index(({ file = '' }) => basename(file).toLowerCase()), index(intendedName)];
  const top = place.scope === 'project' ? place.root : place.home;

  return own.flatMap(({ declaredAs: key, file, faults }): TomlEdit[] => {
    if (key === undefined) return [];
    const pointer = stringAt(layer.config, 'agents', key, 'config_file')?.replaceAll('\\', '/');
    let meant: string | undefined;
    if (pointer !== undefined && faults.some(({ rule }) => rule === 'config-file')) {
      const guesses = [
        resolve(dirname(layer.folder), pointer),
        join(layer.folder, pointer.replace(/^.*\.codex\//, '')),
      ];
      meant =
        guesses.find((guess) => isInside(top, guess) && isFile(files, guess)) ??
        byFileName.get(basename(pointer).toLowerCase())?.file;
      meant ??= byName.get(key)?.file;
    } else if (file === undefined) {
      // The role runs today on an inherited model, and a repair changes no model.
      const hidden = byName.get(key);
      const mayLoad = hidden?.faults.every(
        ({ rule, key: at }) => rule === 'duplicate' || (rule === 'missing-key' && at?.[0] !== 'developer_instructions'),
      );
      if (mayLoad && (faults.length > 0 || hidden?.settings.model === undefined)) meant = hidden?.file;
    }
    return meant
      ? [
          {
            action: 'set',
            path: ['agents', key, 'config_file'],
            value: quoted(withSlashes(relative(layer.folder, meant))),
          },
        ]
      : [];
  });
}
