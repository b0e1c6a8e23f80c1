// The questions of `add` after the purpose: the card, and a draft by the user's own Codex.

import type { Answers, DraftedText, RoleRequest } from '../../roles/answers.ts';
import { type RoleSpec, specifyRoles } from '../../roles/specify.ts';
import { paint, wrap } from '../../ui/layout.ts';
import { askCard } from '../../ui/wizard/card.ts';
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

/** By the role's text without a draft, so that going back and forth spends no tokens twice. */
const drafts = new Map<string, Awaited<ReturnType<typeof tryDraft>>>();

async function askDraft({ setup, codex }: Session, spec: RoleSpec): Promise<DraftedText | undefined> {
  const { SPENDS_TOKENS, tryDraft } = await import('./drafting.ts');
  const width = innerWidth();
  let draft = drafts.get(spec.text);
  if (!draft) {
    show(wrap(SPENDS_TOKENS, width));
    releaseKeyboard();
    const progress = (line: string) => write(guide(paint('dim', wrap(line, width)[0] ?? '')));
    draft = await tryDraft(setup, await codex(), spec, { width, progress });
  }
  warn(draft.notices);
  if (!draft.drafted) return undefined;
  drafts.set(spec.text, draft);
  show(draft.lines, 'The draft');
  const choice = await pick('Which text should the role have?', [
    { value: 'draft', label: 'This draft' },
    { value: 'template', label: "The template's" },
  ]);
  return choice === 'draft' ? draft.drafted : undefined;
}

export async function askRest(session: Session<Flags>, answers: Answers, candidate: Candidate): Promise<number> {
  const { setup, call } = session;
  const codex = await session.codex();
  const specify = async (request: RoleRequest) =>
    (await specifyRoles(setup, codex.catalog, { ...answers, roles: [request] }))[0] as RoleSpec;
  let wantsDraft = false;
  let drafted: DraftedText | undefined;
  let shown: string[] = [];

  async function changeBudget() {
    const { request } = candidate;
    answers.budget = await askBudget(
      codex.catalog,
      [await specify(request)],
      setup.place.scope === 'project',
      answers.budget,
    );
    const cleared = request.cleared?.filter((name) => name !== 'model');
    candidate.request = { ...request, model: undefined, effort: undefined, cleared };
  }

  async function cardStep() {
    wantsDraft = call.flags.draft ?? false;
    const draft = async () => (wantsDraft = true);
    const actions = () => [
      { value: ' budget', label: 'Another budget', hint: 'a lighter or a heavier model', run: changeBudget },
      {
        value: ' draft',
        label: 'Let Codex draft',
        hint: 'reads the repo to write its text; spends tokens',
        run: draft,
        isLast: true,
      },
    ];
    shown = (await askCard({ question: 'Create this role?', setup, codex, candidate, specify, plan: answers, actions }))
      .notices;
  }

  // The draft is for one kind, so it comes once that is settled.
  async function draftStep() {
    drafted = wantsDraft ? await askDraft(session, await specify(candidate.request)) : undefined;
  }

  return inSteps([cardStep, draftStep, () => askPointer(session, answers)], () =>
    finish(session, { ...answers, roles: [{ ...candidate.request, drafted }] }, shown, callFrom),
  );
}
