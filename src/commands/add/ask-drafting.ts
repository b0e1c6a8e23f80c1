import type { RoleRequest } from '../../roles/answers.ts';
import type { RoleSpec } from '../../roles/specify.ts';
import { paint, wrap } from '../../ui/layout.ts';
import { innerWidth, note, pick, show, warn } from '../../ui/wizard/prompts.ts';
import type { Session } from '../../ui/wizard/session.ts';
import { SPENDS_TOKENS, tryDraft } from './drafting.ts';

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
