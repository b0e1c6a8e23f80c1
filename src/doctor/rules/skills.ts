import { readSkills, type Skill } from '../../codex/skills.ts';
import { showPath } from '../../text/paths.ts';
import type { Rules } from '../finding.ts';

export const skillRules: Rules = function* ({ files, place }) {
  const holders = new Map<string, Skill>();
  for (const skill of readSkills(files, place)) {
    const { file, name, fault } = skill;
    if (fault) {
      const isDropped = fault.rule !== 'cut';
      yield {
        rule: 'skill-broken',
        severity: isDropped ? 'error' : 'warning',
        file,
        line: fault.line ?? 1,
        message: `${fault.reason}${isDropped ? ' Codex drops the skill.' : ''}`,
        remedy: fault.remedy,
        mayMend: fault.rule === 'preamble',
      };
      if (isDropped) continue;
    }
    const holder = holders.get(name);
    if (!holder) holders.set(name, skill);
    else {
      yield {
        rule: 'skill-clash',
        severity: 'warning',
        file,
        line: 2,
        message: 'Two skills have one name. Asked for it by name, Codex injects neither.',
        detail: `${name}: also ${showPath(holder.file)}`,
        remedy: 'Rename one of them.',
      };
    }
  }
};
