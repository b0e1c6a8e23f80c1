import { basename, dirname, join, resolve } from 'node:path';
import {
  deadFallbacks,
  docByteLimit,
  hiddenByNewAgentsFile,
  instructionChain,
  instructionFiles,
  miscasedAgentsFile,
  OVERRIDE,
} from '../../codex/instructions.ts';
import { INSTRUCTIONS_KEY } from '../../codex/keys.ts';
import { layerOf } from '../../codex/layers.ts';
import { BUILT_IN_ROLES } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import { readSkills } from '../../codex/skills.ts';
import { identityOf, isFile, MAX_FILE_BYTES, readIfPossible } from '../../disk/files.ts';
import { textLinkAt } from '../../disk/text-links.ts';
import { stringAt } from '../../disk/toml.ts';
import { lineNumber } from '../../edit/lines.ts';
import { attempt, FileProblem } from '../../errors.ts';
import { asPersonal, bansOnDelegation, instructionsRead, projectFolders } from '../../footprint/their-words.ts';
import { command } from '../../text/command.ts';
import type { Finding, Rules } from '../finding.ts';

const ASKS_IN_ENGLISH = /sub-?\s?agent|delegat|spawn|agent_type|parallel agents/i;
const ASKS_IN_JAPANESE_OR_CHINESE = /サブエージェント|委任|委譲|子代理/;
const IMPORT_LINE = /^@(\S+)[ \t]*\r?$/gm;
const AS_AGENT_TYPE = /\bagent_type["`]? ?[=:] ?["'`]([a-z][\w-]*)["'`]/;
const IN_PROSE = /`([\w-]+)` (?:sub-?)?agent\b/;
const NAMES_AN_AGENT = new RegExp(`${AS_AGENT_TYPE.source}|${IN_PROSE.source}`, 'g');
const PLACEHOLDER = /^(?:(?:the|my|your|agent|role)[-_])*(?:name|role|type|agent|[a-z])$/;
const LIMIT_KEY = 'project_doc_max_bytes';
const FALLBACKS_KEY = 'project_doc_fallback_filenames';

function* hiddenFiles(setup: Setup, folder: string): Iterable<Finding> {
  const { files } = setup;
  const [first, ...others] = instructionFiles(setup, folder);
  const finding = { rule: 'instructions-hidden', severity: 'warning', line: 1 } as const;
  if (first === undefined) {
    const lookalike = miscasedAgentsFile(files, folder);
    const message = 'Codex does not read this file, as letter case counts.';
    if (lookalike) yield { ...finding, file: join(folder, lookalike), message, remedy: 'Rename it to AGENTS.md.' };
    return;
  }

  // Our block, or the user's own words, may send the reader on to another file. An `@path` line does not.
  const words = readIfPossible(files, first)?.replace(IMPORT_LINE, '') ?? '';
  const isHidden = (file: string) =>
    identityOf(files, file) !== identityOf(files, first) && !words.includes(basename(file));

  const isOverride = basename(first) === OVERRIDE;
  const fact = `${basename(first)} hides this file${isOverride ? ', even when it is empty' : ''}`;
  const message = `${fact}: Codex reads one in each folder.`;
  const remedy = 'Merge the two, or remove the one that hides it.';
  for (const file of others.filter(isHidden))
    yield { ...finding, severity: isOverride ? 'warning' : 'info', file, message, remedy };
}

function* cutFiles(setup: Setup): Iterable<Finding> {
  const limit = docByteLimit(setup);
  const cut = instructionChain(setup, setup.place.here).filter((link) => link.upTo > limit);
  const needed = cut.at(-1)?.upTo;
  const setter = layerOf(setup.layers, LIMIT_KEY);
  const finding = { rule: 'instructions-cut', severity: 'warning', repair: 'doc-limit' } as const;
  if (needed !== undefined && setter && (limit === 0 || setter.isEnforced)) {
    const fact = `\`${LIMIT_KEY}\` is ${limit}, and this project's instructions come to ${needed} bytes.`;
    const message = `${fact} Codex drops what is over.`;
    yield { ...finding, file: setter.file, key: [LIMIT_KEY], message, remedy: `Raise it to ${needed} or more.` };
    return;
  }
  for (const { file, upTo } of cut) {
    const bytes = Buffer.from(readIfPossible(setup.files, file) ?? '');
    const kept = bytes.subarray(0, Math.max(0, bytes.length - (upTo - limit))).toString();
    yield {
      ...finding,
      file,
      line: lineNumber(kept, kept.length),
      message: `Codex reads ${limit} bytes of a project's instructions, and drops the rest from this line on.`,
      remedy: `Shorten them, or set \`${LIMIT_KEY} = ${needed}\` or more at the top of the project's config.`,
    };
  }
}

/** What is wrong inside a file that Codex does read. */
function* contentRules({ files }: Setup, file: string): Iterable<Finding> {
  if ((files.locate(file).size ?? 0) > MAX_FILE_BYTES) return;
  const text = attempt(() => files.read(file) ?? '');
  if (text instanceof FileProblem) {
    const message = `${text.reason} The model gets it garbled, or not at all.`;
    yield { rule: 'instructions-unreadable', severity: 'warning', file, line: 1, message, remedy: text.remedy };
    return;
  }
  const imports = [...text.matchAll(IMPORT_LINE)].slice(0, 100);
  for (const { 0: line, 1: path = '', index } of imports) {
    if (!isFile(files, resolve(dirname(file), path))) continue;
    yield {
      rule: 'import-not-expanded',
      severity: text.trim() === line.trim() ? 'warning' : 'info',
      file,
      line: lineNumber(text, index),
      message: 'Codex does not put a file in place of an `@path` line, so the model sees only the name.',
      detail: path,
      remedy: 'Write a sentence that tells the model to read that file.',
    };
  }
}

/** Other tools read AGENTS.md too, so a name in prose counts only where a role's file is called so. */
function* unknownRoleNames({ files, definitions }: Setup, file: string): Iterable<Finding> {
  const text = readIfPossible(files, file) ?? '';
  const known = new Set([...BUILT_IN_ROLES, ...definitions.map(({ name }) => name)]);
  for (const { 1: asked, 2: mentioned, index } of text.matchAll(NAMES_AN_AGENT)) {
    const name = asked ?? mentioned ?? '';
    if (known.has(name) || PLACEHOLDER.test(name)) continue;
    known.add(name);
    const holder = definitions.find((own) => basename(own.file ?? '', '.toml') === name);
    if (holder ? holder.faults.length > 0 : !asked) continue;
    yield {
      rule: 'names-missing-role',
      severity: 'warning',
      file,
      line: lineNumber(text, index),
      message: 'This names a role that Codex does not have, so a spawn of it fails.',
      detail: name,
      remedy: holder
        ? `A role goes by its \`name\`, and not by its file's. Write \`${holder.name}\` here.`
        : 'Correct the name, or add the role.',
    };
  }
}

function* unreadNames(setup: Setup): Iterable<Finding> {
  const layer = layerOf(setup.layers, FALLBACKS_KEY);
  for (const name of deadFallbacks(setup)) {
    yield {
      rule: 'fallback-dead',
      severity: 'warning',
      file: layer?.file ?? '',
      key: [FALLBACKS_KEY],
      message: 'Codex never reads a fallback name that has a folder in it.',
      detail: name,
      remedy: 'Remove that entry, and move the text to AGENTS.md.',
    };
  }
  for (const name of hiddenByNewAgentsFile(setup)) {
    yield {
      rule: 'never-read',
      severity: 'info',
      file: join(setup.place.target, name),
      message: 'Codex does not read this file, and there is no AGENTS.md.',
      remedy: 'Write an AGENTS.md that tells the model to read it.',
    };
  }
}

function* delegationRules(setup: Setup, read: string[]): Iterable<Finding> {
  const { place, files, roles, config } = setup;
  const asks = (text = '') => ASKS_IN_ENGLISH.test(text) || ASKS_IN_JAPANESE_OR_CHINESE.test(text);
  // Of a link checked out as text, or a file that is not UTF-8, that is the cause to name.
  const mayAsk = (file: string) => {
    const text = readIfPossible(files, file);
    return text === undefined || asks(text) || textLinkAt(files, file) !== undefined;
  };
  if (roles.length === 0 || read.some(mayAsk) || asks(stringAt(config, INSTRUCTIONS_KEY))) return;
  const skillAsks = readSkills(files, place).some(({ text, fault }) => !fault && asks(text));
  const fact = `${skillAsks ? 'Only a skill' : 'Nothing'} asks Codex to delegate.`;
  yield {
    rule: 'no-delegation',
    severity: skillAsks ? 'info' : 'warning',
    file: instructionFiles(setup)[0] ?? join(place.target, 'AGENTS.md'),
    line: 1,
    message: `${fact} It spawns no role unless a prompt, AGENTS.md or a skill in use says so.`,
    remedy: `${command('init --roles none')} adds a short block that does.`,
  };
}

export const instructionRules: Rules = function* (setup) {
  yield* hiddenFiles(asPersonal(setup), setup.place.codexHome);
  for (const folder of projectFolders(setup)) yield* hiddenFiles(setup, folder);
  if (setup.place.scope === 'project') yield* cutFiles(setup);
  const read = instructionsRead(setup);
  for (const file of read) yield* contentRules(setup, file);
  // Personal instructions may name roles that only some projects have.
  for (const file of read.filter((own) => dirname(own) !== setup.place.codexHome)) yield* unknownRoleNames(setup, file);
  yield* unreadNames(setup);
  yield* delegationRules(setup, read);
  for (const { file, line, text } of bansOnDelegation(setup)) {
    const message = `This line contradicts our block, which asks Codex to delegate: "${text}"`;
    const remedy = `Change the line, or take the block out with ${command('remove --agents-md')}.`;
    yield { rule: 'delegation-forbidden', severity: 'warning', file, line, message, remedy };
  }
};
