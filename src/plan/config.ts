import { findModel, listedModels } from '../codex/catalog.ts';
import { isUnsupported, OLDEST_SUPPORTED } from '../codex/install.ts';
import { THREADS_KEY } from '../codex/layers.ts';
import { configFileOf } from '../codex/place.ts';
import { resolveParent, resolveUnpinned } from '../codex/resolve.ts';
import { valueAt } from '../disk/toml.ts';
import { UsageError } from '../errors.ts';
import { NEW_CONFIG, putSetting, type Setting, type SettingOptions } from '../footprint/config-notes.ts';
import { checkEffort, unknownModelNotice } from '../recommend/role.ts';
import { type Answers, DEFAULT_THREADS } from '../roles/answers.ts';
import { didYouMean } from '../text/words.ts';
import { type Planning, soFar } from './plan.ts';

export function setSetting(
  planning: Planning,
  setting: Setting,
  value: string | number,
  options?: SettingOptions,
): void {
  const file = configFileOf(planning.setup.place);
  planning.draft.write(file, putSetting(planning.draft.read(file) ?? NEW_CONFIG, file, setting, value, options));
}

function planAgentsTable(planning: Planning, { threads, defaultModel, defaultEffort }: Answers): void {
  const { setup, codex, notices, consents } = planning;
  if (isUnsupported(codex.version)) {
    notices.add(
      `Codex ${codex.version} would not start with today's [agents] keys, so they are left out. Update Codex to ${OLDEST_SUPPORTED} or later, then run \`init\` again.`,
    );
    if (threads !== undefined) setSetting(planning, 'threads', threads, { useOldName: true });
    return;
  }
  const limits = [
    ['agents', THREADS_KEY],
    ['features', 'multi_agent_v2', THREADS_KEY],
  ];
  const hasLimit = limits.some((key) => valueAt(setup.config, ...key) !== undefined);
  if (threads !== undefined || !hasLimit) setSetting(planning, 'threads', threads ?? DEFAULT_THREADS);

  if (defaultModel !== undefined) {
    const risk = `"${defaultModel}" is not in the model list, and a default that Codex does not know fails every spawn.`;
    if (!findModel(codex.catalog, defaultModel) && !consents.allows(`${risk} Write it anyway?`)) {
      const known = listedModels(codex.catalog).map(({ slug }) => slug);
      throw new UsageError(`${risk}${didYouMean(defaultModel, known)} Choose a listed model, or insist with --force.`);
    }
    setSetting(planning, 'default-model', defaultModel);
  }
  if (defaultEffort !== undefined) setSetting(planning, 'default-effort', defaultEffort);
}

export function planConfig(planning: Planning, answers: Answers): void {
  const { parentModel, parentEffort, defaultModel, defaultEffort } = answers;
  const { catalog } = planning.codex;
  if (parentModel !== undefined) setSetting(planning, 'parent-model', parentModel);
  if (parentEffort !== undefined) setSetting(planning, 'parent-effort', parentEffort);
  for (const notice of unknownModelNotice(catalog, parentModel)) planning.notices.add(notice);
  planAgentsTable(planning, answers);

  // A new model can also be at odds with an effort that was there before.
  if ((parentModel ?? parentEffort) !== undefined) {
    const { model, effort } = resolveParent(soFar(planning), catalog);
    checkEffort(catalog, model, effort, '--parent-effort');
  }
  if ((defaultModel ?? defaultEffort) !== undefined) {
    const { model, effort } = resolveUnpinned(soFar(planning), catalog);
    checkEffort(catalog, model, effort, '--default-effort');
  }
}
