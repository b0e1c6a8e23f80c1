// The questions of `add` after the purpose: the card, and a draft by the user's own Codex. `edit` shares its actions.

import type { Answers, DraftedText, RoleValue, StoredRole } from '../../roles/answers.ts';
import { type RoleSpec, specifyRoles } from '../../roles/specify.ts';
import { paint, wrap } from '../../ui/layout.ts';
import { type Action, askCard } from '../../ui/wizard/card.ts';
import { guide, innerWidth, inSteps, show, warn, write } from '../../ui/wizard/dialogue.ts';
import { releaseKeyboard } from '../../ui/wizard/keyboard.ts';
import { askBudget } from '../../ui/wizard/model-questions.ts';
import { pick } from '../../ui/wizard/prompts.ts';
import type { Candidate } from '../../ui/wizard/purpose.ts';
import type { Session } from '../../ui/wizard/session.ts';
import { askPointer, finish } from '../init/finish.ts';
import { callFrom } from './answers.ts';
import type { tryDraft } from './drafting.ts';
import type { Flags } from './flags.ts';

/** By the role that each is for, so that going back and forth spends no tokens twice. */
const drafts = new Map<string, Awaited<ReturnType<typeof tryDraft>>>();

export async function askDraft({ setup, codex }: Session, role: RoleValue): Promise<DraftedText | undefined> {
  const { SPENDS_TOKENS, tryDraft } = await import('./drafting.ts');
  const [width, key] = [innerWidth(), JSON.stringify(role)];
  let draft = drafts.get(key);
  if (!draft) {
    show(wrap(SPENDS_TOKENS, width));
    releaseKeyboard();
    const progress = (line: string) => write(guide(paint('dim', wrap(line, width)[0] ?? '')));
    draft = await tryDraft(setup, await codex(), role, { width, progress });
  }
  warn(draft.notices);
  if (!draft.drafted) return undefined;
  drafts.set(key, draft);
  show(draft.lines, 'The draft');
  const choice = await pick('Which text should the role have?', [
    { value: 'draft', label: 'This draft' },
    { value: 'template', label: "The template's" },
  ]);
  return choice === 'draft' ? draft.drafted : undefined;
}

/** It ends the card, since a draft is for the role as it then is. */
export const draftAction = (onChosen: () => void): Action => ({
  value: ' draft',
  label: 'Let Codex draft',
  hint: 'reads the repo to write its text; spends tokens',
  run: async () => onChosen(),
  isLast: true,
});

/** A budget replaces a model that was chosen before. */
export function budgetAction(
  { setup, codex }: Session,
  role: StoredRole,
  candidate: Candidate,
  plan: Pick<Answers, 'budget'>,
): Action {
  async function run() {
    const { kind = role.isReadOnly ? 'explorer' : 'worker', depth } = role;
    plan.budget = await askBudget(
      (await codex()).catalog,
      [{ kind, depth }],
      setup.place.scope === 'project',
      plan.budget,
    );
    const cleared = candidate.request.cleared?.filter((name) => name !== 'model' && name !== 'effort');
    candidate.request = { ...candidate.request, model: undefined, effort: undefined, cleared };
  }
  return { value: ' budget', label: 'Another budget', hint: 'a lighter or a heavier model', run };
}

export async function askRest(session: Session<Flags>, answers: Answers, candidate: Candidate): Promise<number> {
  const { setup, call } = session;
  const codex = await session.codex();
  const specify = async () =>
    (await specifyRoles(setup, codex.catalog, { ...answers, roles: [candidate.request] }))[0] as RoleSpec;
  let wantsDraft = false;
  let drafted: DraftedText | undefined;

  async function cardStep() {
    wantsDraft = call.flags.draft ?? false;
    const moreActions = (role: StoredRole) => [
      budgetAction(session, role, candidate, answers),
      draftAction(() => (wantsDraft = true)),
    ];
    await askCard({
      question: 'Create this role?',
      setup,
      codex,
      candidate,
      specify,
      plan: answers,
      origin: 'new',
      moreActions,
    });
  }

  async function draftStep() {
    drafted = wantsDraft ? await askDraft(session, await specify()) : undefined;
  }

  return inSteps([cardStep, draftStep, () => askPointer(session, answers)], () =>
    finish(session, { ...answers, roles: [{ ...candidate.request, drafted }] }, callFrom),
  );
}
