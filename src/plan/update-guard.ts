import { type Definition, sourceOf } from '../codex/roles.ts';
import { keepingShape, lineEnd } from '../edit/lines.ts';
import { keepingStamp } from '../edit/stamp.ts';
import { readNotes } from '../guard/notes.ts';
import type { Update } from '../roles/answers.ts';
import { noteLine } from '../roles/notes.ts';
import { installGuard } from './guard.ts';
import type { Planning } from './plan.ts';

function withGuardNotes(text: string, guard: boolean | undefined, allow: string[]): string {
  const present = readNotes(text).map(([key, value]) => noteLine(key, value));
  const guardNote = noteLine('guard', 'read-only');
  const wanted = [...(guard ? [guardNote] : []), ...allow.map((command) => noteLine('allow', command))];
  return keepingShape(text, (lines, ending) => {
    if (guard === false)
      return present.includes(guardNote) ? lines.replace(/^[ \t]*# create-codex-agents guard:.*\r?\n/m, '') : lines;
    const last = present.at(-1) ?? /^#:.*/.exec(lines)?.[0];
    const at = last === undefined || !lines.includes(last) ? 0 : lineEnd(lines, lines.indexOf(last));
    const added = [...new Set(wanted)].filter((note) => !present.includes(note));
    return lines.slice(0, at) + added.map((note) => note + ending).join('') + lines.slice(at);
  });
}

export function planGuardChoice(planning: Planning, roles: Definition[], { guard, allow = [] }: Update): Definition[] {
  if (guard) installGuard(planning);
  return roles.filter((role) => {
    const file = sourceOf(role);
    const text = planning.draft.read(file) ?? '';
    const edited = withGuardNotes(text, guard, allow);
    planning.draft.write(file, keepingStamp(text, edited));
    return edited !== text;
  });
}
