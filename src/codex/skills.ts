import { basename, dirname, join } from 'node:path';
import { type Files, listIfPossible } from '../disk/files.ts';
import { integerAt, isTable, type KeyPath, stringAt, valueAt } from '../disk/toml.ts';
import { attempt, FileProblem } from '../errors.ts';
import { bareText, headerEntry } from '../text/front-matter.ts';
import type { Layer } from './layers.ts';
import { configPath, foldersDown, type Place, type Scope } from './place.ts';
import type { Setup } from './setup.ts';

export const MAX_SKILL_NAME = 64;
const SEARCH_DEPTH = 6;
const FOLDERS_TO_SEARCH = 2000;
const USUAL_CONTEXT_WINDOW = 272_000;
const SHARE_OF_CONTEXT = 0.02;
/** About what Codex's own skills and the list of folders take. */
const TOKENS_TAKEN = 70;

export interface SkillFault {
  /** Codex drops the skill, unless this is `cut`. */
  rule: 'unreadable' | 'link' | 'header' | 'cut';
  reason: string;
  remedy: string;
  line?: number;
}

export interface Skill {
  name: string;
  file: string;
  scope: Scope;
  text: string;
  /** Why Codex cannot read the file at all. */
  fault?: SkillFault;
}

/** Enough for telling names apart, without the cost of loading a YAML parser. `readSkillHeader` is exact. */
function declaredName(text: string): string | undefined {
  const written = headerEntry(text, 'name')?.text;
  return written && bareText(written.replace(/\s+#.*/, ''));
}

function readSkill(files: Files, file: string, scope: Scope): Skill {
  const skill = { name: basename(dirname(file)), file, scope, text: '' };
  const text = attempt(() => files.read(file) ?? '');
  if (text instanceof FileProblem)
    return { ...skill, fault: { rule: 'unreadable', reason: text.reason, remedy: text.remedy } };
  if (files.locate(file).link !== undefined) {
    const remedy = 'Replace the link with a copy, or link its folder instead.';
    return { ...skill, text, fault: { rule: 'link', reason: 'It is a link.', remedy } };
  }
  return { ...skill, text, name: declaredName(text) || skill.name };
}

/** The skills that Codex finds in `place.here`: the project's and the personal ones. */
export function readSkills(files: Files, place: Place): Skill[] {
  const skills: Skill[] = [];
  const entered = new Set<string>();
  const search = (folder: string, scope: Scope, depth: number): void => {
    const { type, real } = files.locate(folder);
    if (type !== 'folder' || entered.has(real) || depth > SEARCH_DEPTH || entered.size > FOLDERS_TO_SEARCH) return;
    entered.add(real);
    for (const name of listIfPossible(files, folder)) {
      const path = join(folder, name);
      if (name === 'SKILL.md' && files.locate(path).type !== 'missing') skills.push(readSkill(files, path, scope));
      else if (!name.startsWith('.')) search(path, scope, depth + 1);
    }
  };
  for (const folder of [join(place.home, '.agents'), place.codexHome]) search(join(folder, 'skills'), 'personal', 0);
  for (const folder of foldersDown(place.root, place.here)) {
    for (const top of ['.agents', '.codex']) search(join(folder, top, 'skills'), 'project', 0);
  }
  return skills;
}

/** The `[[skills.config]]` entry that switches this skill off. Those in a project's config do not count. */
export function skillSwitch({ layers, files, place }: Setup, skill: Skill): { layer: Layer; key: KeyPath } | undefined {
  const entries = layers
    .filter(({ scope }) => scope === 'personal')
    .flatMap((layer) => {
      const list = valueAt(layer.config, 'skills', 'config');
      return (Array.isArray(list) ? list : []).flatMap((entry, index) =>
        isTable(entry) ? { layer, entry, index } : [],
      );
    });
  const last = entries.findLast(({ layer, entry }) => {
    const path = stringAt(entry, 'path');
    if (path === undefined) return entry.name === skill.name;
    return files.locate(configPath(path, layer.folder, place.home)).real === files.locate(skill.file).real;
  });
  return last?.entry.enabled === false ? { layer: last.layer, key: ['skills', 'config', last.index] } : undefined;
}

/**
 * The skills that do not fit in the list that the model sees, and the tokens that all would need. Codex fills the list
 * with the project's skills first, by name, and counts four bytes as a token. The last few are an estimate.
 */
export function overflowingSkills({ config }: Setup, skills: Skill[], contextWindow = USUAL_CONTEXT_WINDOW) {
  const window = integerAt(config, 'model_context_window') ?? contextWindow;
  const budget = integerAt(config, 'skills', 'max_context_tokens') ?? Math.floor(window * SHARE_OF_CONTEXT);
  const rank = ({ scope, name }: Skill) => `${scope === 'project' ? 0 : 1}${name}`;
  let [used, needed] = [TOKENS_TAKEN, TOKENS_TAKEN];
  const leftOut: Skill[] = [];
  for (const skill of skills.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1))) {
    const path = skill.file.replace(/^.*[\\/]\.(?:agents|codex)[\\/]skills/, 'r0');
    const tokens = Math.ceil(Buffer.byteLength(`- ${skill.name}: (file: ${path})\n`) / 4);
    needed += tokens;
    if (used + tokens <= budget) used += tokens;
    else leftOut.push(skill);
  }
  return { leftOut, needed };
}
