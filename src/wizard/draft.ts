import { SPENDS_TOKENS, tryDraft } from '../cli/draft.ts';
import { paint, wrap } from '../cli/layout.ts';
import type { RoleRequest } from '../plan/answers.ts';
import type { RoleSpec } from '../plan/role-spec.ts';
import { innerWidth, note, pick, show, warn } from './prompts.ts';
import type { Session } from './session.ts';

export async function askDraft({ setup, codex }: Session, spec: RoleSpec): Promise<RoleRequest['drafted']> {
  const width = innerWidth();
  show(wrap(SPENDS_TOKENS, width));
  const progress = (line: string) => note(paint('dim', wrap(line, width)[0] ?? ''));
  const { drafted, lines, notices } = await tryDraft(setup, await codex(), spec, { width, progress });
  warn(notices);
  if (!drafted) return undefined;
  show(lines, 'The draft');
  const choice = await pick('Which text should the role have?', [
    { value: 'draft', label: 'This draft' },
    { value: 'template', label: "The template's" },
  ]);
  return choice === 'draft' ? drafted : undefined;
}
