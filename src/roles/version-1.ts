import approachTemplate from '../../templates/role-v1/approach.hbs';
import checklistsTemplate from '../../templates/role-v1/checklists.hbs';
import descriptionTemplate from '../../templates/role-v1/description.hbs';
import instructionsTemplate from '../../templates/role-v1/instructions.hbs';
import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { skillsFolderOf } from '../codex/place.ts';
import type { Definition } from '../codex/roles.ts';
import { type Setup, targetDefinitions } from '../codex/setup.ts';
import { readSkills } from '../codex/skills.ts';
import { stringAt } from '../disk/toml.ts';
import { withEnding } from '../edit/lines.ts';
import { isUnedited, stampVersion } from '../edit/stamp.ts';
import { FOCUSES } from '../recommend/kinds.ts';
import { isCheckGone } from '../repo/survey.ts';
import { codeSpan, readCodeSpans } from '../text/encode.ts';
import { isInside } from '../text/paths.ts';
import { oneLine, shorten } from '../text/words.ts';
import type { RoleValue } from './answers.ts';
import { repoChecks, targetFolder } from './checks.ts';
import { readRole } from './read.ts';
import type { RoleText } from './text.ts';

// The migration of roles in format version 1. They kept few of their answers in notes, so the rest are read from their
// text. That version's own rendering of those answers then tells its lines from the user's: none of this may change.

const ACTIVITIES = {
  locate:
    /\b(?:where|locat|grep|usages?|call(?:ers?|s)|list (?:all|every)|find (?:all|every|unused|dead))|どこ|箇所|洗い出|呼び出し元|一覧/,
  explain:
    /\b(?:explain|how .{1,60}\bworks?|trac(?:e|es|ing)\b|understand|onboard|up to speed|map(?:s|ping)?\b|flow)|説明|解説|仕組み|流れ|把握/,
  summarise: /\b(?:summar|digest|condense|recap|tl;?dr)|要約|まとめ/,
  history: /\b(?:git (?:history|log|blame)|blame|bisect|commit history|when it broke)|履歴|経緯/,
  plan: /\b(?:plan(?:s|ner|ning)?\b|break(?:s|ing)? down|roadmap)|計画|段取り|タスク分解/,
  compare: /\b(?:compar|alternatives?|trade-?offs?|pros and cons|which library)|比較|選定/,
  fix: /\b(?:fix|repair|debug|bugs?\b|broken|green again)|修正|直[すしせ]|バグ|不具合/,
  build: /\b(?:implement|features?\b|endpoints?|components?|scaffold)|実装|機能|新規/,
  translate: /\b(?:translat|locali[sz]|i18n|l10n)|翻訳|英訳|和訳|多言語/,
  upgrade: /\b(?:upgrad|bump|dependenc|deps\b)|依存|バージョンアップ|アップグレード/,
  style: /\b(?:lint|formatt|style guide|conventions?|naming)|リント|整形|規約|命名/,
  design: /\b(?:design docs?|architectur|rfcs?\b|adrs?\b|proposals?|plans?\b)|設計|仕様書|アーキテクチャ/,
  compatibility: /\b(?:breaking|backwards?|compatib|semver)|互換|破壊的/,
  verify:
    /\b(?:verif|validat|acceptance|run(?:s|ning)? (?:the |all )*(?:tests?|suite|checks)|qa\b|fact.?check)|検証|動作確認|テスト.{0,2}(?:実行|回)/,
  concurrency: /\b(?:concurren|race conditions?|races\b|deadlock|thread.?safe)|並行|競合状態|デッドロック|排他/,
};

const SCRIPT =
  '(?:(?:ci|check):)?(?:tests?|unit|lint|eslint|check|tsc|clippy|vet|types?|typecheck|(?:format|fmt)(?=[:-]check))(?:[:-](?:unit|tests?|js|eslint|types|lint|ci|check|run|once))*';

/** Version 1 put its checks together from these words alone, so any other command came from the user. */
const FOUND_CHECK = new RegExp(
  `^(?:${[
    String.raw`(?:npm|pnpm|yarn|bun)(?: run)? ${SCRIPT}(?: --)?(?: --[\w=-]+)?`,
    `make (?:${SCRIPT}|mypy)`,
    'cargo (?:test|clippy)(?: --workspace)?',
    String.raw`go (?:test|vet) \./\.\.\.|golangci-lint run`,
    '(?:[./]+)?(?:gradlew?|mvnw?) (?:check|test)',
    String.raw`(?:\w+ run )?(?:pytest|python manage\.py test|tox|ruff check(?: --no-fix)?|flake8|mypy|(?:based)?pyright|ty check)(?: \.)?`,
  ].join('|')})$`,
);
/** It named a build only where it found nothing better. */
const FOUND_BUILD =
  /^(?:make (?:build|all)|(?:npm|pnpm|yarn|bun) run (?:(?:ci|check):)?build(?:[:-](?:ci|check|run|once))?)$/;

const CHECK_LINE =
  /^- (?:Before you reply, run the checks that cover your change|When running something would settle a point, you may run)(?: \(in `[^`]+`\))?: (.*)/m;

const NO_CHECKS = 'that the change is unchecked.';

/** The found checks came first, and then what the user allowed. */
export function foundAmong(commands: string[]): string[] {
  const end = commands.findIndex(
    (command, index) => !FOUND_CHECK.test(command) && !(index === 0 && FOUND_BUILD.test(command)),
  );
  return end < 0 ? commands : commands.slice(0, end);
}

const SKILL_LINE = /^This repository's checks(?: \(in `[^`]+`\))?: (.*)/m;

/** The commands that one of the set-up's version 1 files names. */
interface Witness {
  text: string;
  commands: string[];
  /** Whether nobody can have changed them: the file is unedited, or they are its notes. */
  isSure: boolean;
  isSkill?: boolean;
}

function witnessesIn(setup: Setup, exceptText: string): Witness[] {
  const roles = targetDefinitions(setup).map((definition): Witness => {
    const { text, settings } = definition;
    const { allow, isReadOnly } = readRole(definition);
    const named = readCodeSpans(CHECK_LINE.exec(stringAt(settings, INSTRUCTIONS_KEY) ?? '')?.[1] ?? '');
    return { text, commands: foundAmong(isReadOnly ? (allow ?? []) : named), isSure: isReadOnly || isUnedited(text) };
  });
  const skills = readSkills(setup.files, setup.place)
    .filter(({ file }) => isInside(skillsFolderOf(setup.place), file))
    .map(({ text }): Witness => {
      const commands = readCodeSpans(SKILL_LINE.exec(text)?.[1] ?? '');
      return { text, commands, isSure: isUnedited(text), isSkill: true };
    });
  return [...skills, ...roles].filter(({ text }) => text !== exceptText && stampVersion(text) === 1);
}

/**
 * Version 1 wrote found checks and allowed commands in one list. A command counts as found only where the repo has that
 * check today, or another file names it too. The skill never had an allowed one, so where it is unedited it alone speaks.
 */
async function foundChecks(setup: Setup, text: string, commands: string[]): Promise<string[]> {
  const witnesses = witnessesIn(setup, text);
  const skill = witnesses.find(({ isSkill, isSure }) => isSkill && isSure);
  const known = [...(await repoChecks(setup, [])), ...(skill ? [skill] : witnesses).flatMap((own) => own.commands)];
  // With no other file to ask, a command that can no longer run is taken for a check that has gone.
  const hasGone = (command: string) =>
    witnesses.length === 0 && isCheckGone(setup.files, setup.place, { command, folder: '.' });
  return foundAmong(commands).filter((command) => known.includes(command) || hasGone(command));
}

/** The checks that version 1 wrote into an edited file, whose line has the commands `named` today. */
export async function checksAsWritten(setup: Setup, text: string, named: string[]): Promise<string[]> {
  const sure = witnessesIn(setup, text).filter(({ isSure, commands }) => isSure && commands.length > 0);
  const lists = [...sure.map(({ commands }) => commands), await repoChecks(setup, [])];
  return lists.find((list) => list.join() === named.join()) ?? lists[0] ?? [];
}

const flags = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, true]));

function textOf(role: RoleValue, commands: string[], target: string): RoleText {
  const { kind, depth, purpose, focuses, language } = role;
  const typed = purpose?.normalize('NFKC').toLowerCase() ?? '';
  const context = {
    ...flags([kind, depth]),
    focus: flags(focuses),
    activity: flags(Object.entries(ACTIVITIES).flatMap(([activity, words]) => (words.test(typed) ? activity : []))),
    diagnosing: kind === 'explorer' && focuses.includes('diagnosis'),
  };
  const approach = approachTemplate(context).split('\n').filter(Boolean);
  const instructions = instructionsTemplate({
    ...context,
    checks: commands.map(codeSpan).join(', '),
    checksFrom: target === '.' ? '' : ` (in ${codeSpan(target)})`,
    hasShell: !role.disable?.includes('shell_tool'),
    purpose,
    approach,
    checklists: checklistsTemplate(context),
    specialist: focuses.length > 0 || approach.length > 0,
    language,
  });
  const brief = purpose && shorten(oneLine(purpose), 200);
  const stop = !brief || /[.!?。！？…]$/.test(brief) ? '' : /[ぁ-ヿ一-鿿]$/.test(brief) ? '。' : '.';
  return { instructions, description: oneLine(descriptionTemplate({ ...context, purpose: brief && brief + stop })) };
}

/** The commands that version 1 wrote into the line of checks. Those in an edited file's line may be the user's. */
async function commandsWritten(setup: Setup, { text }: Definition, role: RoleValue, instructions: string) {
  const line = CHECK_LINE.exec(instructions)?.[1];
  const named = readCodeSpans(line ?? '');
  if (isUnedited(text)) return named;
  if (role.kind === 'worker') return instructions.includes(NO_CHECKS) ? [] : checksAsWritten(setup, text, named);
  const allowed = role.allow ?? [];
  const found = await foundChecks(setup, text, allowed);
  return allowed.filter((command) => named.includes(command) || found.includes(command));
}

/** In an edited file, the lines below the purpose's first may be the user's. Its description tells how many are not. */
function purposeOf({ text, settings }: Definition, noted: RoleValue, instructions: string): string | undefined {
  const whole = /^Purpose: ([\s\S]*?)\n\nHow to work:/m.exec(instructions)?.[1];
  if (isUnedited(text)) return whole;
  const lines = (whole ?? /^Purpose: (.+)/m.exec(instructions)?.[1])?.split('\n') ?? [];
  const description = stringAt(settings, 'description') ?? '';
  const starts = lines.map((_line, at) => lines.slice(0, at + 1).join('\n'));
  return starts.find((purpose) => textOf({ ...noted, purpose }, [], '.').description === description) ?? lines[0];
}

/** A version 1 role's answers, and the text that it was written with. `noted` is what its keys and notes say. */
export async function openVersion1(
  setup: Setup,
  definition: Definition,
  noted: RoleValue,
): Promise<{ role: RoleValue; base: RoleText }> {
  const instructions = withEnding(stringAt(definition.settings, INSTRUCTIONS_KEY) ?? '', '\n');
  const headingOf = (focus: string) => checklistsTemplate({ focus: flags([focus]) }).split('\n')[1];
  const focuses = FOCUSES.filter((focus) => instructions.includes(`\n${headingOf(focus)}\n`));
  const commands = await commandsWritten(setup, definition, noted, instructions);
  const checks = await foundChecks(setup, definition.text, commands);
  const allow = [...new Set([...commands, ...(noted.allow ?? [])])].filter((command) => !checks.includes(command));
  const role = {
    ...noted,
    purpose: purposeOf(definition, { ...noted, focuses }, instructions),
    focuses,
    language: /^Reply in (.+), in this form, with no preamble/m.exec(instructions)?.[1],
    checks,
    allow: allow.length > 0 ? allow : undefined,
  };
  return { role, base: textOf(role, commands, targetFolder(setup)) };
}
