import { basename, dirname, join } from 'node:path';
import { type Files, listIfPossible } from '../disk/files.ts';
import { attempt, FileProblem } from '../errors.ts';
import { foldersDown, type Place, type Scope } from './place.ts';

export const MAX_SKILL_NAME = 64;
const SEARCH_DEPTH = 6;
const FOLDERS_TO_SEARCH = 2000;

export interface SkillFault {
  rule: 'preamble' | 'header' | 'cut' | 'link';
  reason: string;
  remedy: string;
  line?: number;
}

export interface Skill {
  name: string;
  file: string;
  scope: Scope;
  text: string;
  /** Codex drops the skill, unless the rule is `cut`. */
  fault?: SkillFault;
}

export const skillsFolder = ({ scope, target, home }: Place): string =>
  join(scope === 'project' ? target : home, '.agents', 'skills');

/** Codex mends loose YAML before it reads it, so a strict parser would condemn skills that load. */
function readHeader(text: string): { name?: string; fault?: SkillFault } {
  const broken = (reason: string, remedy: string, line = 1) => ({
    fault: { rule: 'header', reason, remedy, line } as const,
  });
  if (!/^[ \t]*---[ \t]*\r?\n/.test(text)) {
    if (!/^\s*---\s*\n/.test(text))
      return broken('It does not start with a `---` header.', 'Put the header on line 1.');
    const reason = 'A BOM or a blank line comes before its `---` header.';
    return { fault: { rule: 'preamble', reason, remedy: 'Remove that.', line: 1 } };
  }
  const lines = text.split(/\r?\n/);
  const end = lines.findIndex((line, index) => index > 0 && line.trim() === '---');
  if (end < 0) return broken('Its header has no closing `---`.', 'Close it.');
  const header = lines.slice(0, end);
  const tab = header.findIndex((line) => /^\t+\S/.test(line));
  if (tab > 0) return broken('Its header is indented with a tab.', 'Use spaces.', tab + 1);

  const fields: Record<string, string> = {};
  let cut: SkillFault | undefined;
  for (const [index, line] of header.entries()) {
    const [, key, first = ''] = /^["']?(name|description)["']? *:(.*)/.exec(line) ?? [];
    if (!key) continue;
    if (key in fields) return broken(`Its header has \`${key}\` twice.`, 'Keep one.', index + 1);
    const next = header.findIndex((other, at) => at > index && /^\S/.test(other));
    const raw = [first, ...header.slice(index + 1, next < 0 ? end : next)].join(' ').trim();
    const inQuotes = /^(["'])(.*)\1(?:\s+#.*)?$/.exec(raw)?.[2];
    if (/^(?:"[^"]*|'[^']*|\[[^\]]*\])$/.test(raw))
      return broken(`Its \`${key}\` is not plain text.`, 'Put it in quotes.', index + 1);
    const isCut = inQuotes === undefined && !/^[|>]/.test(raw) && /(?:^|\s)#/.test(raw);
    if (isCut)
      cut = {
        rule: 'cut',
        reason: `An unquoted \` #\` cuts its \`${key}\` short.`,
        remedy: 'Put the value in quotes.',
        line: index + 1,
      };
    fields[key] = (inQuotes ?? (isCut ? raw.replace(/(?:^|\s)#.*/, '') : raw.replace(/^[|>][+-]?/, ''))).trim();
  }
  if (!fields.description) return broken('Its header has no `description`.', 'Add one.');
  if ((fields.name?.length ?? 0) > MAX_SKILL_NAME) return broken('Its name is over 64 characters long.', 'Shorten it.');
  return { name: fields.name, fault: cut };
}

function readSkill(files: Files, file: string, scope: Scope): Skill {
  const skill = { name: basename(dirname(file)), file, scope, text: '' };
  const text = attempt(() => files.read(file) ?? '');
  if (text instanceof FileProblem)
    return { ...skill, fault: { rule: 'header', reason: text.reason, remedy: text.remedy } };
  if (files.locate(file).link !== undefined) {
    return { ...skill, text, fault: { rule: 'link', reason: 'It is a link.', remedy: 'Link its folder instead.' } };
  }
  const { name, fault } = readHeader(text);
  return { ...skill, text, name: name || skill.name, fault };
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
