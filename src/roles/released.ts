import { posix } from 'node:path';
import type { Definition } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { type LineRecord, lineSum, SUM_LENGTH, sumsOf } from '../edit/line-sums.ts';
import { isUnedited, stampVersion } from '../edit/stamp.ts';
import { NOTE_PREFIX } from '../guard/notes.ts';
import { digitsOf } from '../text/checksum.ts';
import { codeSpan, readCodeSpans } from '../text/encode.ts';
import { listed, someOf } from '../text/words.ts';
import type { StoredRole } from './answers.ts';
import { parseCheck, targetFolder } from './checks.ts';
import { DESCRIPTION, DRAFT, descriptionOf, entriesIn, idOf, instructionsOf, unknownAmong } from './ids.ts';
import { DRAFTED, hasNote, notesIn, refusedIn } from './notes.ts';
import { readRole } from './read.ts';
import FIXED from './released-lines.json' with { type: 'json' };
import type { OpenedRole } from './revise.ts';
import { fromRoot } from './text.ts';

// Gives a record of our lines to a role of 0.1.0 or 0.2.0, which kept none. `released-lines.json` has their fixed
// lines, written as in a `lines` note, and the sums of the fixed ends of their descriptions. The lines that vary are
// spelled out here. Both are frozen: a later release adds nothing.

type RecordEntry = [id: string, sums: string[]];

/** A role whose stamp was taken out is still a generated one while it has this many of our lines. */
const FEWEST_LINES = 5;

/** In another kind of role, the user has copied them. */
const FOR_WORKERS = ['read-around', 'small-change', 'assigned', 'others', 'commit', 'never-weaken'].map(idOf);

/** A line of 0.1.0 that has since been split is listed under each of its ids, the one that takes its place first. */
const fixedLines = (version: number): RecordEntry[] =>
  entriesIn([...FIXED[version === 1 ? '0.1.0' : '0.2.0'], ...FIXED.both].join(' '));

/** The lines that an answer gives, where it has a value. */
const linesFor = (name: string, value: unknown, ...wordings: string[]): RecordEntry[] =>
  value ? wordings.map((text) => [idOf(name), sumsOf(text)]) : [];

const purposeAndLanguage = ({ purpose, language }: StoredRole): RecordEntry[] => [
  ...linesFor('purpose', purpose, `Purpose: ${purpose}`),
  ...linesFor('language', language, `- Reply in ${language}.`),
  ...linesFor('reply', language, `Reply in ${language}, in the form that the purpose gives.`),
  ...linesFor('reply', language, `Reply in ${language}, in this form, with no preamble and no pasted files:`),
];

/** Folders with the same commands shared a line, and the root had its own. */
function checkLines(checks: string[], target: string): RecordEntry[] {
  const parsed = checks.map(parseCheck);
  const folderOf = ({ folder }: { folder: string }) => posix.join(target, folder);
  const folders = [...new Set(parsed.map(folderOf))];
  const commandsIn = (folder: string) =>
    parsed.flatMap((check) => (folderOf(check) === folder ? codeSpan(check.command) : [])).join(', ');

  return folders.flatMap((folder) => {
    const commands = commandsIn(folder);
    if (folder === '.') return linesFor('check', true, `- ${commands}`);
    const names = listed(folders.filter((own) => own !== '.' && commandsIn(own) === commands).map(codeSpan));
    return linesFor(`check ${names}`, true, `- In ${names}: ${commands}`);
  });
}

function limitsOfVersion2(role: StoredRole, target: string, instructions: string): RecordEntry[] {
  const spans = (texts: string[] = [], conjunction?: string) => listed(texts.map(codeSpan), conjunction);
  const byTool = readCodeSpans(/- Never edit (.*) by hand: only its tool/.exec(instructions)?.[1] ?? '');
  const protect = (isByTool: boolean) =>
    fromRoot(role.protect, target).filter((own) => byTool.includes(own) === isByTool);
  const [never, notByHand] = [spans(protect(false), 'or'), spans(protect(true), 'or')];
  const [paths, servers, allow] = [spans(fromRoot(role.paths, target)), spans(role.servers), spans(role.allow)];
  return [
    ...linesFor('paths', paths, `- You may change only ${paths}.`, `- Look first in ${paths}.`),
    ...linesFor('protect', never, `- Never change ${never}.`),
    ...linesFor('tool-written', notByHand, `- Never edit ${notByHand} by hand: only its tool may write it.`),
    ...linesFor('servers', servers, `- Use no MCP server but ${servers}.`),
    ...linesFor('allow', allow, `- You may also run ${allow}.`),
    ...checkLines(role.checks, target),
  ];
}

function checksOfVersion1(commands: string[], target: string): RecordEntry[] {
  const named = `${target === '.' ? '' : ` (in ${codeSpan(target)})`}: ${commands.map(codeSpan).join(', ')}.`;
  const warning = 'Never weaken a check to make it pass.';
  const mustRun = `- Before you reply, run the checks that cover your change${named} ${warning}`;
  const mayRun = `- When running something would settle a point, you may run${named}`;
  return ['checks', 'never-weaken'].flatMap((name) => linesFor(name, commands.length, mustRun, mayRun));
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+|[^\s\p{P}]/gu) ?? [];
const OWN_WORDS = wordsOf('use for to uses say する');

/** A description opened with words of the purpose, if there was one, and went on in fixed sentences. */
function isOurDescription(definition: Definition, role: StoredRole, target: string): boolean {
  const paths = someOf(fromRoot(role.paths, target).map(codeSpan), 3);
  const description = descriptionOf(definition).replace(` It may change only ${paths}.`, '');
  const starts = [0, ...[...description.matchAll(/ (?=[A-Z])/g)].map(({ index }) => index)];
  const start = starts.find((at) => FIXED.descriptions.some((row) => row.includes(lineSum(description.slice(at)))));
  const hasOwnForm = instructionsOf(definition).includes('in the form that the purpose gives.');
  if (start === undefined || !(hasOwnForm || description.includes(' Returns '))) return false;

  const known = [...wordsOf(role.purpose?.normalize('NFKC') ?? ''), ...OWN_WORDS];
  const opening = description.slice(0, start).replace(/\w+…$/, '');
  return wordsOf(opening.normalize('NFKC')).every((word) => known.includes(word));
}

/** Of the fixed lines, a hand-written role got only those that go with an answer. */
function linesAdded(role: StoredRole, varying: RecordEntry[]): RecordEntry[] {
  const names = [
    ...(role.checks.length > 0 ? ['checks', 'never-weaken'] : []),
    ...(role.servers?.length === 0 ? ['servers'] : []),
  ];
  const added = [...varying, ...fixedLines(2).filter(([id]) => names.map(idOf).includes(id))];
  return [...added, ...linesFor('also', added.length, 'Also:')];
}

/** Whether its stamp holds again without its comments and the `unknown` lines. Then no line of ours was deleted. */
function isOnlyAddedTo(text: string, unknown: string[]): boolean {
  const isComment = (line: string) => line.startsWith('#') && !line.startsWith(NOTE_PREFIX);
  const ours = text.split(/\r?\n/).filter((line) => !isComment(line) && !unknown.includes(lineSum(line)));
  return isUnedited(ours.join('\n').replace(/\n{3,}/g, '\n\n'));
}

/** The version of the format that a role without a stamp was generated in, if it was. */
function versionByLines(present: string[]): number | undefined {
  const found = (version: number) => present.filter((sum) => fixedLines(version).some(([, [own]]) => own === sum));
  const version = found(1).length > found(2).length ? 1 : 2;
  return found(version).length >= FEWEST_LINES ? version : undefined;
}

export async function openReleased(setup: Setup, definition: Definition): Promise<OpenedRole> {
  const { text } = definition;
  const [noted, target, instructions] = [readRole(definition), targetFolder(setup), instructionsOf(definition)];
  const present = sumsOf(instructions);
  const version = noted.kind && (stampVersion(text) ?? versionByLines(present));
  const first = version === 1 ? await (await import('./version-1.ts')).readVersion1(setup, definition) : undefined;
  const role = first?.role ?? noted;

  const limits = first ? checksOfVersion1(first.commands, target) : limitsOfVersion2(role, target, instructions);
  const varying = [...purposeAndLanguage(role), ...limits];
  const fixed = fixedLines(version ?? 2);
  const ofItsKind = fixed.filter(([id]) => role.kind === 'worker' || !FOR_WORKERS.includes(id));
  const entries = version ? [...varying, ...ofItsKind] : linesAdded(role, varying);
  const standing = entries.filter(([, [sum = '']]) => present.includes(sum));
  const isFirstOfItsLine = (entry: RecordEntry) => standing.find(([, [sum]]) => sum === entry[1][0]) === entry;
  const record: LineRecord = new Map(standing.filter(isFirstOfItsLine));
  const unknown = unknownAmong(present, record);
  const isWhole = isOnlyAddedTo(text, unknown);

  const hasOurDescription = version !== undefined && isOurDescription(definition, role, target);
  // 0.1.0 did not note a draft, but a draft has a description of its own.
  const isDrafted = first ? isUnedited(text) && !hasOurDescription : hasNote(notesIn(text), DRAFTED);
  if (isDrafted && isUnedited(text)) record.set(DRAFT, unknown);
  if (hasOurDescription || isWhole || isUnedited(text)) record.set(DESCRIPTION, [lineSum(descriptionOf(definition))]);

  for (const sum of refusedIn(notesIn(text)).map((hex) => digitsOf(hex, SUM_LENGTH))) {
    const [id = idOf(sum)] = fixed.find(([, [own]]) => own === sum) ?? [];
    if (!record.has(id)) record.set(id, [sum]);
  }

  const isIn = (list: RecordEntry[], id: string) => list.some(([own]) => own === id);
  // A later role has no record only if somebody has taken it out, and then it had every line.
  const wasWritten = (id: string) => id === DESCRIPTION || isIn(entries, id) || (version ?? 0) > 2;
  const countsAsDeleted = (id: string) => !isWhole && wasWritten(id) && !isIn(standing, id);
  return { definition, role, target, record, isGenerated: version !== undefined, isDrafted, countsAsDeleted };
}
