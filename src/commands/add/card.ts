// The questions of `add` after the purpose: the card, and a draft by the user's own Codex. `edit` shares them.

import type { Answers, DraftedText, RoleValue, StoredRole } from '../../roles/answers.ts';
import { type RoleSpec, specifyRoles } from '../../roles/specify.ts';
import { paint, wrap } from '../../ui/layout.ts';
import { type Action, askCard, type Card, type ShownRole } from '../../ui/wizard/card.ts';
import { guide, innerWidth, inSteps, type Step, show, warn, write } from '../../ui/wizard/dialogue.ts';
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

async function askDraft({ setup, codex }: Card, role: RoleValue): Promise<DraftedText | undefined> {
  const { SPENDS_TOKENS, tryDraft } = await import('./drafting.ts');
  const [width, key] = [innerWidth(), JSON.stringify(role)];
  let draft = drafts.get(key);
  if (!draft) {
    show(wrap(SPENDS_TOKENS, width));
    releaseKeyboard();
    const progress = (line: string) => write(guide(paint('dim', wrap(line, width)[0] ?? '')));
    draft = await tryDraft(setup, codex, role, { width, progress });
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

/** A budget replaces a model that was chosen before. */
function budgetAction({ setup, codex, candidate, plan }: Card, role: StoredRole): Action {
  async function run() {
    const { kind = role.isReadOnly ? 'explorer' : 'worker', depth } = role;
    plan.budget = await askBudget(codex.catalog, [{ kind, depth }], setup.place.scope === 'project', plan.budget);

    const cleared = candidate.request.cleared?.filter((name) => name !== 'model' && name !== 'effort');
    candidate.request = { ...candidate.request, model: undefined, effort: undefined, cleared };
  }
  return { value: ' budget', label: 'Another budget', hint: 'a lighter or a heavier model', run };
}

/** The card, and then a draft if one is wanted. That ends the card, since a draft is for the role as it then is. */
export function cardSteps(card: Card, { canDraft = true, isDraftAsked = false }): Step[] {
  const { candidate } = card;
  let wantsDraft = false;
  const draftAction: Action = {
    value: ' draft',
    label: 'Let Codex draft',
    hint: 'reads the repo to write its text; spends tokens',
    run: async () => (wantsDraft = true),
    isLast: true,
  };
  const moreActions = (role: ShownRole) => [
    ...(card.moreActions?.(role) ?? []),
    budgetAction(card, role),
    ...(canDraft && role.kind ? [draftAction] : []),
  ];

  function cardStep() {
    wantsDraft = isDraftAsked;
    candidate.request = { ...candidate.request, drafted: undefined };
    return askCard({ ...card, moreActions });
  }

  async function draftStep() {
    candidate.request = { ...candidate.request, drafted: undefined };
    if (wantsDraft) candidate.request.drafted = await askDraft(card, (await card.specify()) as ShownRole & RoleValue);
  }
  return [cardStep, draftStep];
}

export async function askRest(session: Session<Flags>, answers: Answers, candidate: Candidate): Promise<number> {
  const { setup, call } = session;
  const codex = await session.codex();
  const current = (): Answers => ({ ...answers, roles: [candidate.request] });
  const specify = async () => (await specifyRoles(setup, codex.catalog, current()))[0] as RoleSpec;

  const card: Card = { question: 'Create this role?', setup, codex, candidate, specify, plan: answers, origin: 'new' };
  const steps = [...cardSteps(card, { isDraftAsked: call.flags.draft }), () => askPointer(session, answers)];
  return inSteps(steps, () => finish(session, current(), callFrom));
}
