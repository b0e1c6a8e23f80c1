import approachTemplate from '../../templates/role/approach.hbs';
import checklistsTemplate from '../../templates/role/checklists.hbs';
import descriptionTemplate from '../../templates/role/description.hbs';
import fileTemplate from '../../templates/role/file.toml.hbs';
import instructionsTemplate from '../../templates/role/instructions.hbs';
import { BLANK_STAMP, stamped } from '../edit/stamp.ts';
import { activitiesOf } from '../recommend/activity.ts';
import { codeSpan, quoted, tomlBlock } from '../text/encode.ts';
import { oneLine, shorten } from '../text/words.ts';
import type { Checks } from './checks.ts';
import { noteLine } from './notes.ts';
import type { RoleSpec } from './specify.ts';

/** The parent reads every description on every turn, so a long purpose is whole only in the instructions. */
const PURPOSE_IN_DESCRIPTION = 200;

const flags = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, true]));

const asSentence = (text: string): string =>
  /[.!?。！？…]$/.test(text) ? text : text + (/[ぁ-ヿ一-鿿]$/.test(text) ? '。' : '.');

export function renderRole(spec: RoleSpec, repoChecks: Checks): string {
  const { kind, depth, purpose, focuses, drafted } = spec;
  const activities = purpose ? activitiesOf(purpose) : [];
  const runsChecks =
    kind !== 'explorer' ||
    activities.includes('verify') ||
    focuses.some((focus) => ['diagnosis', 'tests', 'performance'].includes(focus));
  const context = {
    ...flags([kind, depth]),
    focus: flags(focuses),
    activity: flags(activities),
    diagnosing: kind === 'explorer' && focuses.includes('diagnosis'),
  };
  const hasShell = !spec.disable?.includes('shell_tool');
  const allowed = hasShell ? [...new Set([...(runsChecks ? repoChecks.commands : []), ...(spec.allow ?? [])])] : [];
  const approach = approachTemplate(context).split('\n').filter(Boolean);
  const instructions = instructionsTemplate({
    ...context,
    checks: allowed.map(codeSpan).join(', '),
    checksFrom: repoChecks.checksFrom,
    hasShell,
    purpose,
    approach,
    checklists: checklistsTemplate(context),
    specialist: focuses.length > 0 || approach.length > 0,
    language: spec.language,
    drafted: drafted?.instructions,
  });
  const brief = purpose && asSentence(shorten(oneLine(purpose), PURPOSE_IN_DESCRIPTION));
  const settings = {
    model: spec.model,
    model_reasoning_effort: spec.effort,
    model_reasoning_summary: spec.summary,
    model_verbosity: spec.verbosity,
    personality: spec.personality,
  };
  return stamped(
    fileTemplate({
      stamp: BLANK_STAMP,
      notes: [
        noteLine('kind', kind),
        ...(depth === 'normal' ? [] : [noteLine('depth', depth)]),
        ...(kind === 'worker'
          ? []
          : [noteLine('guard', 'read-only'), ...allowed.map((command) => noteLine('allow', command))]),
      ],
      name: quoted(spec.name),
      description: quoted(oneLine(drafted?.description ?? descriptionTemplate({ ...context, purpose: brief }))),
      settings: {
        ...Object.fromEntries(
          Object.entries(settings).flatMap(([key, value]) => (value ? [[key, quoted(value)]] : [])),
        ),
        ...(spec.nicknames?.length && { nickname_candidates: `[${spec.nicknames.map(quoted).join(', ')}]` }),
      },
      instructions: tomlBlock(instructions),
      disable: [...new Set(spec.disable)],
      disableSkills: [...new Set(spec.disableSkills)].map(quoted),
    }),
  );
}
