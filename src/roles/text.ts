import { posix } from 'node:path';
import approachTemplate from '../../templates/role/approach.hbs';
import checklistsTemplate from '../../templates/role/checklists.hbs';
import descriptionTemplate from '../../templates/role/description.hbs';
import instructionsTemplate from '../../templates/role/instructions.hbs';
import limitsTemplate from '../../templates/role/limits.hbs';
import { activitiesOf } from '../recommend/activity.ts';
import { codeSpan } from '../text/encode.ts';
import { oneLine, shorten } from '../text/words.ts';
import type { RoleValue, StoredRole } from './answers.ts';
import { checkGroups } from './checks.ts';

/** The parent reads every description on every turn, so a long purpose is whole only in the instructions. */
const PURPOSE_IN_DESCRIPTION = 200;

export interface RoleText {
  description: string;
  instructions: string;
}

const flags = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, true]));

const asSentence = (text: string): string =>
  /[.!?。！？…]$/.test(text) ? text : text + (/[ぁ-ヿ一-鿿]$/.test(text) ? '。' : '.');

const hasShell = ({ disable }: StoredRole): boolean => !disable?.includes('shell_tool');

/** Whether a role of this sort has any use for the repo's checks. */
export async function runsChecks(role: RoleValue): Promise<boolean> {
  const { kind, purpose, focuses } = role;
  if (!hasShell(role)) return false;
  if (kind !== 'explorer' || focuses.some((focus) => ['diagnosis', 'tests', 'performance'].includes(focus)))
    return true;
  return purpose !== undefined && activitiesOf(purpose).includes('verify');
}

/** The lines that give a role's paths, servers and checks. `edit` adds these to a role that was written by hand, too. */
export function limitLines(role: StoredRole, target: string): string[] {
  const spans = (texts: string[] = []) => texts.map(codeSpan).join(', ');
  const fromRoot = (paths: string[]) => spans(paths.map((path) => posix.join(target, path)));
  const text = limitsTemplate({
    worker: role.kind ? role.kind === 'worker' : !role.isReadOnly,
    paths: fromRoot(role.paths),
    protect: fromRoot(role.protect),
    servers: spans(role.servers),
    hasNoServers: role.servers?.length === 0,
    checks: hasShell(role) ? checkGroups(role.checks, target) : [],
    allow: hasShell(role) && spans(role.allow),
  });
  return text.split('\n').filter(Boolean);
}

/** It depends on the answers and the `targetFolder` alone, so that a stored role gives the same text again. */
export async function roleText(role: RoleValue, target: string): Promise<RoleText> {
  const { kind, depth, purpose, focuses, drafted } = role;
  const context = {
    ...flags([kind, depth]),
    focus: flags(focuses),
    activity: flags(purpose ? activitiesOf(purpose) : []),
    diagnosing: kind === 'explorer' && focuses.includes('diagnosis'),
  };
  const approach = approachTemplate(context).split('\n').filter(Boolean);
  const instructions = instructionsTemplate({
    ...context,
    limits: limitLines(role, target),
    hasChecks: hasShell(role) && role.checks.length > 0,
    hasShell: hasShell(role),
    purpose,
    approach,
    checklists: checklistsTemplate(context),
    specialist: focuses.length > 0 || approach.length > 0,
    language: role.language,
    drafted: drafted?.instructions,
  });
  const brief = purpose && asSentence(shorten(oneLine(purpose), PURPOSE_IN_DESCRIPTION));
  return {
    description: oneLine(drafted?.description ?? descriptionTemplate({ ...context, purpose: brief })),
    instructions,
  };
}
