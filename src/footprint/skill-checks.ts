import checksTemplate from '../../templates/skill/checks.md.hbs';
import type { Setup } from '../codex/setup.ts';
import { wordingOf, wordingSum } from '../edit/markdown.ts';
import { sandboxSettings } from '../repo/sandbox-needs.ts';
import type { RoleChecks } from '../roles/answers.ts';
import { checkFiles, checkGroups } from '../roles/check-text.ts';
import { sandboxVariablesFor, targetFolder } from '../roles/checks.ts';
import { isSumOf } from '../text/checksum.ts';
import { readCodeSpans } from '../text/encode.ts';

// The paragraph of the skill that names the checks. The comment above it says whether `update` may replace it.

const MARK = 'create-codex-agents checks:';
const MARKED = new RegExp(String.raw`^<!-- ${MARK} (\w+(?: \w+)?) -->\s*\n((?:[^\S\n]*\S.*(?:\r?\n|$))*)`, 'm');
const CHOSEN = 'chosen';
const NAMED_IN_VERSION_1 = /This repository's checks(?: \(in `[^`]+`\))?: (`[^`]+`(?:, `[^`]+`)*)\./.source;
const NONE_IN_VERSION_1 =
  "Take the checks from the repository's own docs or CI[.] If it has none, say so; do not make any up[.]";
const IN_VERSION_1 = new RegExp(`^(?:${NAMED_IN_VERSION_1}|${NONE_IN_VERSION_1})\\r?\\n`, 'm');

export async function checksParagraph(setup: Setup, found: RoleChecks, areChosen: boolean): Promise<string> {
  const { checks, checksIn } = found;
  const target = targetFolder(setup);
  const files = Object.values(checkFiles(checksIn, target)).filter(Boolean).join(', and from ');
  const settings = sandboxSettings(await sandboxVariablesFor(setup, found));
  const paragraph = checksTemplate({ groups: checkGroups(checks, target), files, sandboxSettings: settings });
  return `<!-- ${MARK} ${areChosen ? `${CHOSEN} ` : ''}${wordingSum(paragraph)} -->\n\n${paragraph}`;
}

export interface ChecksInSkill {
  start: number;
  end: number;
  /** Chosen checks do not follow the repo. */
  isChosen: boolean;
  isEdited: boolean;
  /** What its comment says. Two paragraphs that were written with the same checks have the same. */
  mark?: string;
}

export function findChecksParagraph(text: string): ChecksInSkill | undefined {
  const match = MARKED.exec(text);
  if (!match) return undefined;
  const [, mark = '', below = ''] = match;
  const sum = mark.split(' ').at(-1);
  // Lines that somebody has added right below ours are part of its paragraph, and stay.
  const lines = below.split(/(?<=\n)/);
  const starts = lines.map((_line, index) => lines.slice(0, index + 1).join(''));
  const ours = starts.find((start) => isSumOf(sum, wordingOf(start)));
  const end = match.index + match[0].length - below.length + (ours ?? below).length;
  return { start: match.index, end, mark, isChosen: mark.startsWith(CHOSEN), isEdited: ours === undefined };
}

/** Version 1 did not mark the paragraph. It is ours where it has that version's words and checks. */
export async function findVersion1Checks(setup: Setup, text: string): Promise<ChecksInSkill | undefined> {
  const match = IN_VERSION_1.exec(text);
  if (!match) return undefined;
  const { checksAsWritten } = await import('../roles/version-1.ts');
  const named = readCodeSpans(match[1] ?? '');
  const isOurs = named.length === 0 || named.join() === (await checksAsWritten(setup, text, named)).join();
  return { start: match.index, end: match.index + match[0].length, isChosen: false, isEdited: !isOurs };
}
