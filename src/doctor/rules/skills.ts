import { dirname, join } from 'node:path';
import { traitsOf } from '../../codex/catalog.ts';
import { layerOf } from '../../codex/layers.ts';
import { configPath } from '../../codex/place.ts';
import { resolveParent } from '../../codex/resolve.ts';
import type { Setup } from '../../codex/setup.ts';
import { readSkillHeader } from '../../codex/skill-header.ts';
import { overflowingSkills, readSkills, type Skill, type SkillFault, skillSwitch } from '../../codex/skills.ts';
import { isFile, readIfPossible } from '../../disk/files.ts';
import { stringAt, valueAt } from '../../disk/toml.ts';
import { quoted } from '../../text/encode.ts';
import { headerEntry } from '../../text/front-matter.ts';
import { showPath } from '../../text/paths.ts';
import type { Finding, Rules } from '../finding.ts';

function broken(file: string, { rule, reason, remedy, line = 1 }: SkillFault): Finding {
  const finding = { rule: 'skill-broken', file, line, remedy };
  if (rule === 'cut') return { ...finding, severity: 'warning', message: reason };
  return { ...finding, severity: 'error', message: `${reason} Codex drops the skill.` };
}

function* clashes(skills: Skill[]): Iterable<Finding> {
  const holders = new Map<string, string>();
  for (const { file, name } of skills) {
    const holder = holders.get(name);
    holders.set(name, holder ?? file);
    if (holder === undefined) continue;
    yield {
      rule: 'skill-clash',
      severity: 'warning',
      file,
      line: 2,
      message: 'Two skills have one name. Asked for it by name, Codex injects neither.',
      detail: `${name}: also ${showPath(holder)}`,
      remedy: 'Change the `name` in one of the two headers, or remove one.',
    };
  }
}

function* switchesOfFolders({ layers, files, place }: Setup): Iterable<Finding> {
  const { config = {}, file = '', folder = '' } = layers.find(({ scope }) => scope === 'personal') ?? {};
  for (let index = 0; valueAt(config, 'skills', 'config', index); index++) {
    const key = ['skills', 'config', index, 'path'];
    const path = stringAt(config, ...key);
    if (path === undefined || !isFile(files, join(configPath(path, folder, place.home), 'SKILL.md'))) continue;
    yield {
      rule: 'ignored-key',
      severity: 'warning',
      file,
      key,
      message: "This `path` names a skill's folder, so Codex ignores the entry.",
      remedy: 'Add /SKILL.md to it.',
      repair: { action: 'set', path: key, value: quoted(`${path.replace(/[\\/]$/, '')}/SKILL.md`) },
    };
  }
}

/** Codex has its switch in a file of its own, so a skill that is shared with other tools often sets only one of two. */
function* invocationRules({ file, text }: Skill, isHidden: boolean): Iterable<Finding> {
  const asksToBeHidden = headerEntry(text, 'disable-model-invocation')?.text.startsWith('true') ?? false;
  if (isHidden === asksToBeHidden) return;

  const [message, remedy] = isHidden
    ? [
        'Its agents/openai.yaml hides this skill from the model, so it runs only when a prompt has its `$name`.',
        'If the model should choose it, remove `allow_implicit_invocation` there.',
      ]
    : [
        'Codex ignores `disable-model-invocation`, so the model can choose this skill by itself.',
        'Write `policy: {allow_implicit_invocation: false}` in agents/openai.yaml, in the folder of the skill.',
      ];
  yield { rule: 'skill-invocation', severity: 'info', file, message, remedy };
}

const isHiddenFromModel = ({ files }: Setup, { file }: Skill): boolean =>
  /^[^#\n]*\ballow_implicit_invocation: *false\b/m.test(
    readIfPossible(files, join(dirname(file), 'agents', 'openai.yaml')) ?? '',
  );

export const skillRules: Rules = function* (setup, { catalog }) {
  yield* switchesOfFolders(setup);
  const loaded: Skill[] = [];
  for (const skill of readSkills(setup.files, setup.place)) {
    const { name, fault } = skill.fault ? skill : readSkillHeader(skill.text);
    if (fault) yield broken(skill.file, fault);
    if (fault && fault.rule !== 'cut') continue;
    const off = skillSwitch(setup, skill);
    if (!off) loaded.push({ ...skill, name: name || skill.name });
    else if (skill.scope === 'project') {
      const message = "This entry switches off one of the project's skills.";
      const at = { file: off.layer.file, key: off.key, detail: skill.name };
      yield { ...at, rule: 'skills-off', severity: 'info', message, remedy: 'Remove it to get the skill back.' };
    }
  }
  yield* clashes(loaded);
  const listed = loaded.filter((skill) => !isHiddenFromModel(setup, skill));
  for (const skill of loaded) yield* invocationRules(skill, !listed.includes(skill));

  const key = ['skills', 'include_instructions'];
  const layer = layerOf(setup.layers, ...key);
  if (layer && loaded.length > 0 && valueAt(setup.config, ...key) === false) {
    const severity = layer.scope === 'system' ? 'warning' : 'info';
    const message = '`skills.include_instructions` is false, so the model is told of no skill.';
    yield { rule: 'skills-off', severity, file: layer.file, key, message, remedy: 'Remove that key.' };
    return;
  }

  const window = traitsOf(catalog, resolveParent(setup, catalog).model)?.contextWindow;
  const { leftOut, needed } = overflowingSkills(setup, listed, window);
  const message = `About ${leftOut.length} of ${listed.length} skills do not fit in the list that the model sees.`;
  const enough = Math.ceil(needed / 1000 + 0.5) * 1000;
  const remedy = `Remove the skills that you do not use, or set \`skills.max_context_tokens = ${enough}\`.`;
  for (const { file } of leftOut) yield { rule: 'skill-left-out', severity: 'warning', file, line: 1, message, remedy };
};
