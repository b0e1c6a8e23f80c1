import { traitsOf } from '../../codex/catalog.ts';
import { resolveParent } from '../../codex/resolve.ts';
import { readSkillHeader } from '../../codex/skill-header.ts';
import { overflowingSkills, readSkills, type Skill, type SkillFault, skillSwitch } from '../../codex/skills.ts';
import { showPath } from '../../text/paths.ts';
import type { Finding, Rules } from '../finding.ts';

function broken(file: string, { rule, reason, remedy, line = 1 }: SkillFault): Finding {
  const finding = { rule: 'skill-broken', file, line, remedy };
  if (rule === 'cut') return { ...finding, severity: 'warning', message: reason };
  const repair = rule === 'preamble' || rule === 'header' ? 'skill' : undefined;
  return { ...finding, severity: 'error', message: `${reason} Codex drops the skill.`, repair };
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

export const skillRules: Rules = function* (setup, { catalog }) {
  const loaded: Skill[] = [];
  for (const skill of readSkills(setup.files, setup.place)) {
    const { name, fault } = skill.fault ? skill : readSkillHeader(skill.text);
    if (fault) yield broken(skill.file, fault);
    if ((!fault || fault.rule === 'cut') && !skillSwitch(setup, skill))
      loaded.push({ ...skill, name: name || skill.name });
  }
  yield* clashes(loaded);

  const window = traitsOf(catalog, resolveParent(setup, catalog).model)?.contextWindow;
  const { leftOut, needed } = overflowingSkills(setup, loaded, window);
  for (const { file } of leftOut) {
    yield {
      rule: 'skill-left-out',
      severity: 'warning',
      file,
      line: 1,
      message: `There are ${loaded.length} skills, and about ${leftOut.length} do not fit in the list that the model sees. It cannot choose those by itself.`,
      remedy: `Remove the skills that you do not use, or set \`skills.max_context_tokens = ${Math.ceil(needed / 1000 + 0.5) * 1000}\` in your config.`,
    };
  }
};
