import { answersFrom } from '../cli/answer-flags.ts';
import { table } from '../cli/layout.ts';
import type { RoleRequest } from '../plan/answers.ts';
import { type RoleSpec, specifyRoles } from '../plan/role-spec.ts';
import { finish } from './finish.ts';
import { KIND_HINTS } from './first-questions.ts';
import { askBudget } from './model-questions.ts';
import { innerWidth, pick, show, warn } from './prompts.ts';
import { changeField, type Field, fieldChoices, settleKind, valueOfField } from './role-questions.ts';
import { askSettings } from './role-settings.ts';
import type { Session } from './session.ts';

function card(spec: RoleSpec): string[] {
  const { language, verbosity, summary, personality, nicknames, disable = [], disableSkills = [] } = spec;
  const further = {
    Language: language,
    Verbosity: verbosity,
    Summary: summary,
    Personality: personality,
    Nicknames: nicknames?.join(', '),
    Off: [...disable, ...disableSkills].join(', '),
  };
  const rows = [
    ['Name', spec.name],
    ['Kind', `${spec.kind} (${KIND_HINTS[spec.kind]})`],
    ['Focus', valueOfField(spec, 'focus')],
    ['Model', `${valueOfField(spec, 'model')}${spec.effort ? `, ${spec.effort} effort` : ''} (${spec.reason})`],
    ...Object.entries(further).flatMap(([label, value]) => (value ? [[label, value]] : [])),
  ];
  return table([], rows, innerWidth());
}

export async function runAdd(session: Session, purpose: string): Promise<number> {
  const { setup } = session;
  const answers = answersFrom({ ...session.call, command: 'add' });
  const { catalog } = await session.codex();
  let request: RoleRequest = await settleKind({ ...answers.roles[0], purpose });
  for (;;) {
    answers.roles = [request];
    const spec = (await specifyRoles(setup, catalog, answers))[0] as RoleSpec;
    show(card(spec), 'Recommended');
    warn(spec.notices);
    const choice = await pick<Field | 'accept' | 'budget' | 'settings' | 'draft'>('Create this role?', [
      { value: 'accept', label: 'Looks good' },
      ...fieldChoices(spec),
      { value: 'budget', label: 'Change the budget' },
      { value: 'settings', label: 'More settings', hint: 'language, verbosity, nicknames, what to switch off' },
      { value: 'draft', label: 'Let Codex draft its text', hint: 'reads the repo, and spends tokens' },
    ]);
    // The draft is for one kind, so it comes once that is settled.
    if (choice === 'draft' || (choice === 'accept' && session.call.flags.draft)) {
      answers.roles = [{ ...request, drafted: await (await import('./draft.ts')).askDraft(session, spec) }];
    }
    if (choice === 'accept' || choice === 'draft') return finish(session, answers, [spec]);
    if (choice === 'settings') request = await askSettings(request, setup);
    else if (choice === 'budget') {
      answers.budget = await askBudget(catalog, [spec], setup.place.scope === 'project', answers.budget);
      request = { ...request, model: undefined, effort: undefined };
    } else request = await changeField(choice, request, spec, { setup, catalog, siblings: [] });
  }
}
