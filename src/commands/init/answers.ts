import { UsageError } from '../../errors.ts';
import { KINDS } from '../../recommend/kinds.ts';
import type { Answers, RoleRequest } from '../../roles/answers.ts';
import { SETTINGS } from '../../roles/settings.ts';
import { quoted } from '../../text/encode.ts';
import { type Call, choose, lineProblem } from '../../ui/call.ts';
import { flagsFrom, ROLE_OPTIONS, requestFrom, sourceFrom, typedValues } from '../../ui/role-flags.ts';
import type { Flags } from './flags.ts';

const MOST_THREADS = 1000;
const SPEC_KEYS = ['name', ...Object.keys(ROLE_OPTIONS).filter((flag) => flag !== 'purpose')];
const JSON_STRING = String.raw`"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-f]{4})*"`;
const SPEC_FIELD = new RegExp(`^(${SPEC_KEYS.join('|')})=(?:(${JSON_STRING})|([^,]*))(?:,|$)`);

export function threadsProblem(text: string): string | undefined {
  return /^[1-9]\d*$/.test(text) && Number(text) <= MOST_THREADS
    ? undefined
    : `a whole number from 1 to ${MOST_THREADS}`;
}

/** `name=N,kind=K,…,purpose=TEXT`, with any option of `add`. The purpose comes last, so that it can hold anything. */
function parseRoleSpec(spec: string): RoleRequest {
  const fields: Record<string, string[]> = {};
  let rest = spec;
  for (let field = SPEC_FIELD.exec(rest); field; field = SPEC_FIELD.exec(rest)) {
    const [whole, key = '', json, plain = ''] = field;
    const value: string = json ? JSON.parse(json.replaceAll('\t', '\\t')) : plain;
    if (lineProblem(value)) throw new UsageError(`--role's ${key} ${lineProblem(value)}.`);
    fields[key] = [...(fields[key] ?? []), value];
    rest = rest.slice(whole.length);
  }
  const purpose = rest === '' && spec !== '' ? undefined : rest.replace(/^purpose=/, '');
  return { ...requestFrom(fields, (key) => `--role's ${key}`), name: fields.name?.at(-1), purpose };
}

function formatRoleSpec({ name, purpose, ...settings }: RoleRequest): string {
  const fields = Object.entries({ name: name === undefined ? [] : [name], ...flagsFrom(settings) }).flatMap(
    ([key, values]) => values.map((value) => `${key}=${/^"|,/.test(value) ? quoted(value) : value}`),
  );
  return [...fields, ...(purpose === undefined ? [] : [`purpose=${purpose}`])].join(',');
}

/** A value of `--pick`: a name, or a role's spec with what to change in it. No name has an `=`. */
function parsePick(pick: string): { name: string; edit: RoleRequest } {
  if (!pick.startsWith('name=')) return { name: pick, edit: {} };
  const { name = '', ...edit } = parseRoleSpec(pick);
  return { name, edit };
}

export const pickedNames = ({ picks = [] }: Answers): string[] => picks.map((pick) => parsePick(pick).name);

/** What changes in a role from a source: the flags for `every` role, then its own `--role` and `--pick`. */
export function editOnArrival({ roles, picks = [] }: Answers, every: RoleRequest, name: string): RoleRequest {
  const { name: _same, ...spec } = roles.find((role) => role.name === name && role.purpose === undefined) ?? {};
  const pick = picks.map(parsePick).find((own) => own.name === name)?.edit ?? {};
  const said = [every, spec, pick].flatMap((edit) => Object.entries(edit));
  return Object.fromEntries(said.filter(([, value]) => value !== undefined));
}

export function formatPick(name: string, edit: RoleRequest): string {
  const spec = formatRoleSpec({ ...edit, name });
  return spec === `name=${name}` ? name : spec;
}

function requestedRoles({ roles, role = [] }: Flags): RoleRequest[] {
  const further = role.map(parseRoleSpec);
  const words = roles?.split(/[\s,+]+/).filter((word) => word && word !== 'none');
  const standard = words ? [...new Set(words.map((word) => choose('--roles', word, KINDS)))] : KINDS;
  const team = standard.map((name) => further.find((own) => own.name === name) ?? { name });
  return [...team, ...further.filter((own) => !team.includes(own))];
}

export function answersFrom(flags: Flags): Answers {
  const problem = flags.threads === undefined ? undefined : threadsProblem(flags.threads);
  if (problem) throw new UsageError(`--threads takes ${problem}, not "${flags.threads}".`);
  return {
    command: 'init',
    roles: requestedRoles(flags),
    budget: flags.budget,
    checks: flags.check && typedValues(SETTINGS.checks, flags.check),
    suggested: flags.suggested,
    ...sourceFrom(flags),
    agentsMd: !flags['no-agents-md'],
    pointsToHidden: !flags['no-pointer'],
    skill: !flags['no-skill'],
    guard: !flags['no-guard'],
    skillName: flags['skill-name'],
    threads: flags.threads === undefined ? undefined : Number(flags.threads),
    parentModel: flags['parent-model'],
    parentEffort: flags['parent-effort'],
    defaultModel: flags['default-model'],
    defaultEffort: flags['default-effort'],
    protect: flags.protect?.filter((path) => path !== 'none'),
    unprotect: flags.protect?.includes('none') ? 'all' : flags.unprotect,
    language: flags.language,
  };
}

/** The inverse of `answersFrom`. */
export function callFrom(answers: Answers): Call<Flags> {
  const { roles } = answers;
  const standard = KINDS.filter((kind) => roles.some(({ name }) => name === kind));
  const flags: Flags = {
    roles: standard.length === KINDS.length ? undefined : standard.join() || 'none',
    role: roles.map(formatRoleSpec).filter((spec) => !KINDS.some((kind) => spec === `name=${kind}`)),
    suggested: answers.suggested,
    from: answers.from,
    pick: answers.picks,
    check: flagsFrom({ checks: answers.checks }).check,
    threads: answers.threads?.toString(),
    'parent-model': answers.parentModel,
    'parent-effort': answers.parentEffort,
    'default-model': answers.defaultModel,
    'default-effort': answers.defaultEffort,
    protect: answers.unprotect === 'all' ? ['none', ...(answers.protect ?? [])] : answers.protect,
    unprotect: answers.unprotect === 'all' ? undefined : answers.unprotect,
    language: answers.language,
    'skill-name': answers.skillName,
    'no-guard': !answers.guard,
    budget: answers.budget,
    'no-agents-md': !answers.agentsMd,
    'no-pointer': answers.pointsToHidden === false,
    'no-skill': !answers.skill,
  };
  return { command: 'init', args: [], flags };
}
