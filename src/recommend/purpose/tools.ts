// The commands and the MCP servers that a purpose tells its role to use.

import { lookUp } from './english/lexicon.ts';
import { CHECK_NAME, CHECK_TOOL, type Listing, listingsOf, type Sentence, spell } from './sentences.ts';
import { VERBS } from './vocabulary/english-actions.ts';
import { FUNCTION_WORDS } from './vocabulary/english-grammar.ts';

const REWRITES = /--(?:fix|write|update)|\b(?:fix|fmt|format|prettier|black|generate|codegen|migrate|install)\b|\s-u\b/;
const DRY = /\bcheck\b|--dry-run/;
/** A read-only role is allowed to run its checks, so each must be harmless. */
const NO_CHECK =
  /(?:^|& *)(?:git|gh|sudo|rm)\b|\b(?:deploy|publish|release$|reset|drop|apply|destroy|watch|dev$|start$)/;

const rewrites = (command: string): boolean =>
  REWRITES.test(command) && (!DRY.test(command) || /--(?:fix|write)/.test(command));
const looksLikeCheck = (command: string): boolean => CHECK_NAME.test(command) || CHECK_TOOL.test(command);

/** The word that a command is read as: running a formatter edits, and running a suite judges. */
export function wordFor(command: string): string {
  if (/^git (?:log|blame|show)/.test(command)) return 'git history';
  if (/^git diff/.test(command)) return 'diff';
  if (/^(?:git (?:commit|push)|gh pr create)/.test(command)) return 'commit';
  if (/deploy|publish|\bapply\b/.test(command)) return 'deployment';
  if (rewrites(command)) return 'formatter';
  return looksLikeCheck(command) ? 'suite' : 'tool';
}

function isForbidden({ before, after }: Listing): boolean {
  // "Never finish without running it" demands it.
  if (/\b(?:never|not|dont)\b.* (?:without|skip|forget)\b[\w ]{0,12}$/.test(before)) return false;
  return (
    /\b(?:never|not|dont|no need to|without|avoid|skip|instead of|rather than)(?:[ :]+(?:ever|run|use|using|call|execut)\w*)*[ :]*$/.test(
      before,
    ) ||
    /^(?:[はをも]?(?:絶対に?)?(?:実行|使|走らせ|回)?[ぁ-ん]{0,3}(?:ない(?!と)|なくて|禁止|不要|ず)|ではなく)/.test(
      after,
    )
  );
}

const saysToCheck = ({ before, after }: Listing): boolean =>
  /\b(?:check|verif|validat|test)[\w ]{0,25}(?:\bwith|\busing|\bvia|\brunning|:)$/.test(before) ||
  /^(?:(?:must|should|has to) (?:pass|succeed)|passes|to (?:check|verify|validate)|before (?:you )?(?:finish|repl|hand)|で(?:確認|検証|チェック)|[をが]通)/.test(
    after,
  );

const saysToRun = ({ before, after }: Listing): boolean =>
  /\b(?:(?:re)?run\w*|use|with|until|keep|sure|ensure|get|make|then|pass\w*)\b|:$|(?:確認|検証|チェック|テスト)(?:コマンド)?[はに:]/.test(
    before,
  ) || /\b(?:pass|green|clean|before|after)|実行|走らせ|回[すし]|通|使|確認/.test(after);

/** `cd api && pytest` is one check, and `pnpm lint && pnpm test` two. */
const singleCommands = (line: string): string[] => (line.startsWith('cd ') ? [line] : line.split(/ *(?:&&|;) */));

/** Code and prose are quoted as commands are: `expect(a).toBe(b)`, `verify in the browser`. */
function isOneCommand(text: string): boolean {
  const program = /^([a-z.][\w./-]*)(?: [\w ./:=@*,&'"-]*)?$/.exec(text)?.[1];
  return (
    program !== undefined && (!VERBS.has(lookUp(program)?.base ?? '') || program === 'make' || program === 'bundle')
  );
}

export function findChecks(sentences: readonly Sentence[]): string[] {
  const checks = sentences
    .flatMap((sentence) => listingsOf(sentence, 'command'))
    .filter((listing) => !isForbidden(listing))
    .flatMap((listing) => {
      const isAsked = (command: string) =>
        looksLikeCheck(command)
          ? saysToCheck(listing) || saysToRun(listing)
          : saysToCheck(listing) && listing.texts.includes(command);
      return listing.texts.flatMap((text) => text.split(/\s*\n\s*/).flatMap(singleCommands)).filter(isAsked);
    });
  return [...new Set(checks)].filter(
    (command) => isOneCommand(command) && !NO_CHECK.test(command) && !rewrites(command),
  );
}

/** The names before "MCP", or after it where they are marked as one. Only a plural takes a list. */
const SERVER_MENTIONS = [
  /(?<![\w-])((?:[A-Z][a-z]+ )?[\w-]+)[`"]?(?:'s | ?の ?|[ _-])(?:MCP|mcp)\b/g,
  /(?<![\w-])([\w-]+(?:, [\w-]+){0,5})(?:,? and | ?と ?)(?=[\w-]+ ?の?(?:MCP|mcp)(?:s| servers|[^ -~]))/g,
  /\b(?:MCP|mcp)(?: server|サーバー?)?(?: (?:called|named) |(?<=server): | ?["「`]|の|__)`?([a-zA-Z\d-]+)/g,
];
/** The server is then what the role works on, and not a tool of its own. */
const WORKED_ON =
  /\b(?:(?:implement|build|writ|creat|develop|maintain|review|test|debug|fix)\w*|for|of) (?:the |our |an? )?$/;
const WORKED_ON_JAPANESE = /^(?:サーバー?)?[をの](?:実装|開発|作|保守|レビュー)/;

/** "Use", "any" and "available" stand before "MCP" too. */
function isName(word: string): boolean {
  const base = lookUp(word)?.base ?? word;
  return (
    !/^us(?:es?|ing)$|^(?:other|local|external|relevant)$|able$|ed$/.test(word) &&
    !VERBS.has(base) &&
    !FUNCTION_WORDS.some((list) => list.has(base))
  );
}

function serversIn(text: string): string[] {
  const found = text.toLowerCase().includes('mcp')
    ? SERVER_MENTIONS.flatMap((pattern) => [...text.matchAll(pattern)])
    : [];
  return found.flatMap(({ 0: mention, 1: names = '', index }) => {
    const words = (name: string) => name.toLowerCase().split(' ');
    const skipped = words(names)
      .filter((word) => !isName(word))
      .map((word) => `${word} `);
    const before = `${text.slice(Math.max(0, index - 30), index)}${skipped.join('')}`
      .toLowerCase()
      .replace(/['’]/g, '');
    const after = text.slice(index + mention.length, index + mention.length + 30);
    const isBanned = isForbidden({ texts: [], before: before.replace(/(?: the)? $/, ''), after });
    if (isBanned || WORKED_ON.test(before) || WORKED_ON_JAPANESE.test(after)) return [];
    return names.split(', ').map((name) => words(name).filter(isName).join('-'));
  });
}

const bare = (server: string): string => server.toLowerCase().replace(/mcp|server|[^a-z0-9]/g, '');

export function findMissingServers(sentences: readonly Sentence[], servers: readonly string[]): string[] {
  const named = sentences.flatMap((sentence) => serversIn(spell(sentence, ({ typed }) => typed)));
  const isConfigured = (name: string) =>
    servers.map(bare).some((server) => server !== '' && (server.includes(bare(name)) || bare(name).includes(server)));
  return [...new Set(named)].filter((name) => bare(name) !== '' && !isConfigured(name));
}
