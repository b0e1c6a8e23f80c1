import { UsageError } from '../../errors.ts';
import { FOCUSES, type Focus, KINDS } from '../../recommend/kinds.ts';
import type { Answers, RoleRequest } from '../../roles/answers.ts';
import { type Call, choose, lineProblem } from '../../ui/call.ts';
import type { Flags as AddFlags } from '../add/flags.ts';
import type { Flags as InitFlags } from './flags.ts';

type Flags = AddFlags & InitFlags;

const MOST_THREADS = 1000;
const SPEC_FIELD = /^(name|kind|focus|model|effort)=([^,]*)(?:,|$)/;

function items<Item extends string>(flag: string, list: string, choices: readonly Item[]): Item[] {
  const words = list.split(/[\s,+]+/).filter((word) => word && word !== 'none');
  return [...new Set(words.map((word) => choose(flag, word, choices)))];
}

const focusList = (focuses: Focus[] | undefined): string | undefined => focuses && (focuses.join('+') || 'none');

export function threadsProblem(text: string): string | undefined {
  return /^[1-9]\d*$/.test(text) && Number(text) <= MOST_THREADS
    ? undefined
    : `a whole number from 1 to ${MOST_THREADS}`;
}

/** `name=N,kind=K,…,purpose=TEXT`. The purpose comes last, so that it can hold anything. */
function parseRoleSpec(spec: string): RoleRequest {
  const fields: Record<string, string> = {};
  let rest = spec;
  for (let field = SPEC_FIELD.exec(rest); field; field = SPEC_FIELD.exec(rest)) {
    const [whole, key = '', value = ''] = field;
    if (lineProblem(value)) throw new UsageError(`--role's ${key} ${lineProblem(value)}.`);
    fields[key] = value;
    rest = rest.slice(whole.length);
  }
  const { name, kind, focus, model, effort } = fields;
  return {
    name,
    kind: kind === undefined ? undefined : choose("--role's kind", kind, KINDS),
    focuses: focus === undefined ? undefined : items("--role's focus", focus, FOCUSES),
    model,
    effort,
    purpose: rest === '' && spec !== '' ? undefined : rest.replace(/^purpose=/, ''),
  };
}

function formatRoleSpec({ name, kind, focuses, model, effort, purpose }: RoleRequest): string {
  const fields = Object.entries({ name, kind, focus: focusList(focuses), model, effort, purpose });
  return fields.flatMap(([key, value]) => (value === undefined ? [] : `${key}=${value}`)).join(',');
}

function initRoles({ roles, role = [] }: Flags): RoleRequest[] {
  const further = role.map(parseRoleSpec);
  const standard = roles === undefined ? KINDS : items('--roles', roles, KINDS);
  const changed = (name: string) => further.find((own) => own.name === name);
  const team = standard.map((name) => changed(name) ?? { name });
  return [...team, ...further.filter((own) => !team.includes(own))];
}

export function answersFrom({ command, args, flags }: Call<Flags>): Answers {
  const shared = { budget: flags.budget, agentsMd: !flags['no-agents-md'], skill: !flags['no-skill'] };
  if (command === 'add') {
    const { purpose, kind, model, effort, verbosity, summary, personality, disable, allow, language } = flags;
    const role = { purpose, kind, model, effort, verbosity, summary, personality, disable, allow, language };
    const focuses = flags.focus === undefined ? undefined : items('--focus', flags.focus, FOCUSES);
    const rest = { name: args[0], focuses, nicknames: flags.nickname, disableSkills: flags['disable-skill'] };
    return { ...shared, command, guard: false, roles: [{ ...role, ...rest }] };
  }
  const problem = flags.threads === undefined ? undefined : threadsProblem(flags.threads);
  if (problem) throw new UsageError(`--threads takes ${problem}, not "${flags.threads}".`);
  return {
    ...shared,
    command: 'init',
    roles: initRoles(flags),
    guard: !flags['no-guard'],
    skillName: flags['skill-name'],
    threads: flags.threads === undefined ? undefined : Number(flags.threads),
    parentModel: flags['parent-model'],
    parentEffort: flags['parent-effort'],
    defaultModel: flags['default-model'],
    defaultEffort: flags['default-effort'],
    protect: flags.protect,
    language: flags.language,
  };
}

/** The inverse of `answersFrom`. */
export function callFrom(answers: Answers, { cwd, global, force }: Flags): Call<Flags> {
  const { command, budget, roles } = answers;
  const shared = {
    budget,
    'no-agents-md': !answers.agentsMd,
    'no-skill': !answers.skill,
    cwd,
    global,
    force,
    yes: true,
  };
  if (command === 'add') {
    const { name, purpose, kind, focuses, nicknames, disableSkills, drafted, ...settings } = roles[0] ?? {};
    const renamed = {
      focus: focusList(focuses),
      nickname: nicknames,
      'disable-skill': disableSkills,
      draft: drafted !== undefined,
    };
    return {
      command,
      args: name === undefined ? [] : [name],
      flags: { purpose, kind, ...settings, ...renamed, ...shared },
    };
  }
  const standard = KINDS.filter((kind) => roles.some(({ name }) => name === kind));
  const specs = roles.map(formatRoleSpec).filter((spec) => !KINDS.some((kind) => spec === `name=${kind}`));
  const flags: Flags = {
    roles: standard.length === KINDS.length ? undefined : standard.join() || 'none',
    role: specs,
    threads: answers.threads?.toString(),
    'parent-model': answers.parentModel,
    'parent-effort': answers.parentEffort,
    'default-model': answers.defaultModel,
    'default-effort': answers.defaultEffort,
    protect: answers.protect,
    language: answers.language,
    'skill-name': answers.skillName,
    'no-guard': !answers.guard,
  };
  return { command, args: [], flags: { ...flags, ...shared } };
}
