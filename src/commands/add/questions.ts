import { openSetup } from '../../codex/setup.ts';
import type { RoleRequest } from '../../roles/answers.ts';
import { type RoleSpec, specifyRoles } from '../../roles/specify.ts';
import type { Call } from '../../ui/call.ts';
import { table } from '../../ui/layout.ts';
import { requestFrom } from '../../ui/role-flags.ts';
import { askPurpose, KIND_HINTS } from '../../ui/wizard/first-questions.ts';
import { askBudget } from '../../ui/wizard/model-questions.ts';
import { innerWidth, pick, show, warn } from '../../ui/wizard/prompts.ts';
import { changeField, type Field, fieldChoices, settleKind, valueOfField } from '../../ui/wizard/role-questions.ts';
import { askSettings } from '../../ui/wizard/role-settings.ts';
import { openSession, type Session } from '../../ui/wizard/session.ts';
import { finish } from '../init/finish.ts';
import { answersFrom, callFrom } from './answers.ts';
import type { Flags } from './flags.ts';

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

export async function runAdd(session: Session<Flags>, purpose: string): Promise<number> {
  const { setup } = session;
  const answers = answersFrom({ ...session.call, command: 'add' });
  const { catalog } = await session.codex();
  let request: RoleRequest = await settleKind(setup, { ...answers.roles[0], purpose });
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
      answers.roles = [{ ...request, drafted: await (await import('./ask-drafting.ts')).askDraft(session, spec) }];
    }
    if (choice === 'accept' || choice === 'draft') return finish(session, answers, [spec], callFrom);
    if (choice === 'settings') request = await askSettings(request);
    else if (choice === 'budget') {
      answers.budget = await askBudget(catalog, [spec], setup.place.scope === 'project', answers.budget);
      request = { ...request, model: undefined, effort: undefined };
    } else request = await changeField(choice, request, spec, { setup, catalog, siblings: [] });
  }
}

export async function addWizard(call: Call<Flags>): Promise<number> {
  const session = openSession(call, openSetup(call.flags));
  return runAdd(session, requestFrom(call.flags).purpose ?? (await askPurpose()));
}
