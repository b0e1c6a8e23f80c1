import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Schema } from '../../src/codex/schema-shape.ts';
import { codexOutput, load } from './codex.ts';
import { learnRoleFile } from './learn.ts';
import { createOracle } from './oracle.ts';
import { shareShapes } from './share.ts';
import { POISON } from './slot.ts';
import { readVocabulary } from './vocabulary.ts';

/** Every choice in the app server's protocol, which shares many types with the config. */
async function protocolChoices(binary: string): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'codex-protocol-'));
  try {
    await codexOutput(binary, 'app-server', 'generate-json-schema', '--experimental', '--out', folder);
    const choices: string[] = [];
    JSON.parse(readFileSync(join(folder, 'codex_app_server_protocol.schemas.json'), 'utf8'), (key, value) => {
      if (key === 'enum' && Array.isArray(value)) choices.push(...value.map(String));
      return value;
    });
    return choices;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A bad value for any other key keeps Codex from reading the project's config at all. */
async function findProjectIgnored(binary: string, keys: string[]): Promise<string[]> {
  const ignored: string[] = [];
  for (const key of keys.toSorted()) {
    const { projectLayer } = await load(binary, [], `${key} = ${POISON}`);
    if (projectLayer && !(key in projectLayer)) ignored.push(key);
  }
  return ignored;
}

export async function learnSchema(binary: string, codexVersion: string): Promise<Schema> {
  const features = ((await codexOutput(binary, 'features', 'list')).match(/^\S+/gm) ?? []).toSorted();
  const listed = Object.keys((await load(binary, [])).config ?? {});
  const vocabulary = readVocabulary(binary, { keys: [...listed, ...features], choices: await protocolChoices(binary) });
  const ask = createOracle(binary, (answered) => process.stderr.write(`${answered} role files tried\r`));
  const learnt = [...(await learnRoleFile(ask, vocabulary))];
  const missed = listed.filter((key) => !learnt.some(([found, { example }]) => found === key && example));
  if (missed.length > 0) throw new Error(`Found no value for ${missed.join(', ')}. Add one to seeds.ts.`);

  const { fields, shapes } = shareShapes(Object.fromEntries(learnt.map(([key, { shape }]) => [key, shape])));
  const isConfigKey = ([key]: [string, unknown]) => listed.includes(key);
  return {
    codexVersion,
    features,
    providers: Object.keys(new Map(learnt).get('model_providers')?.shape.tables?.[0]?.fields ?? {}),
    projectIgnored: await findProjectIgnored(binary, listed),
    config: Object.fromEntries(Object.entries(fields).filter(isConfigKey)),
    role: Object.fromEntries(Object.entries(fields).filter((entry) => !isConfigKey(entry))),
    shapes,
  };
}
