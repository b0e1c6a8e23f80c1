import type { Codex } from '../../codex/catalog.ts';
import type { Setup } from '../../codex/setup.ts';
import { Cancelled, Failure } from '../../errors.ts';
import type { DraftedText, RoleValue } from '../../roles/answers.ts';
import { draftRole } from '../../run/tailor.ts';
import { screenWidth, wrap } from '../../ui/layout.ts';
import { printAside } from '../../ui/output.ts';

export const SPENDS_TOKENS =
  'Your Codex now reads the repo in a read-only sandbox to draft the role. This spends tokens.';

/** The draft with the lines that show it, or else a notice of why there is none. */
export async function tryDraft(
  setup: Setup,
  codex: Codex,
  spec: RoleValue,
  { width, progress }: { width: number; progress(line: string): void },
): Promise<{ drafted?: DraftedText; lines: string[]; notices: string[] }> {
  try {
    const drafted = await draftRole(setup, codex, spec, progress);
    const text = [`Description: ${drafted.description}`, '', 'How to work:', ...drafted.instructions.split('\n')];
    return { drafted, lines: text.flatMap((line) => wrap(line, width)), notices: [] };
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof Cancelled) throw error;
    return { lines: [], notices: [`There is no draft, so the role has the template's text. ${error.message}`] };
  }
}

/** Drafts outside the wizard, with the progress and the draft on standard error. */
export async function draftAside(setup: Setup, codex: Codex, role: RoleValue) {
  printAside(SPENDS_TOKENS);
  const draft = await tryDraft(setup, codex, role, { width: screenWidth(), progress: printAside });
  if (draft.drafted) printAside(`\n${draft.lines.join('\n')}\n`);
  return draft;
}
