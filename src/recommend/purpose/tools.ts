// The commands and the MCP servers that a purpose tells its role to use.
import { CHECK_NAME, CHECK_TOOL, type Listing, listingsOf, type Sentence, spell } from './sentences.ts';
import { VERBS } from './vocabulary/english-actions.ts';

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
  if (/^git (?:log|blame|show)/.test(command)) return 'history';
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
  /^(?:(?:must|should) (?:pass|succeed)|passes|to (?:check|verify|validate)|before (?:you )?(?:finish|repl|hand)|で(?:確認|検証|チェック)|[をが]通)/.test(
    after,
  );

const saysToRun = ({ before, after }: Listing): boolean =>
  /\b(?:(?:re)?run\w*|use|with|until|keep|sure|ensure|get|make|then)\b|(?:確認|検証|チェック|テスト)[はに:]/.test(
    before,
  ) || /\b(?:pass|green|clean|before|after)|実行|走らせ|回[すし]|通|使|確認/.test(after);

/** `cd api && pytest` is one check, and `pnpm lint && pnpm test` two. */
const singleCommands = (line: string): string[] => (line.startsWith('cd ') ? [line] : line.split(/ *(?:&&|;) */));

/** Code and prose are quoted as commands are: `expect(a).toBe(b)`, `verify in the browser`. */
function isOneCommand(text: string): boolean {
  const program = /^([a-z.][\w./-]*)(?: [\w ./:=@*,&'"-]*)?$/.exec(text)?.[1];
  return program !== undefined && (!VERBS.has(program) || program === 'make' || program === 'bundle');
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

const NAMES = '[\\w-]+(?: [\\w-]+)??(?:(?:,| and| or|と|や) ?(?:the )?[\\w-]+){0,4}';
const USING =
  '\\b(?:use[sd]?|using|with|via|through|from|in|quer(?:y|ies)|calls?|asks?|needs?) (?:only )?(?:the |our |my |an? )?';
/** A server that is used, unlike the one in "review the billing MCP server". */
const SERVER_MENTIONS = [
  new RegExp(`${USING}(${NAMES})(?:'s)?[ _-]mcps?\\b`, 'g'),
  /(?<=mcp(?: servers?)?(?:,| and| or) (?:the )?)([\w-]+)[ _-]mcp\b/g,
  new RegExp(`(?<![\\w-])(${NAMES}) ?[の_-]? ?mcp ?(?:サーバー?)?(?:を?(?:使|利用)|で|経由|から|と)`, 'g'),
  /\bmcp(?: server| ?サーバー?)?(?: (?:called|named) |(?<=server): | ?["「]| (?=`)|の)`?([\w-]+)/g,
  /\bmcp__([\w-]+?)__/g,
];
const NO_SERVER =
  /\b(?:the|an?|any|all|no|our|my|other|some|this|that|use|via|available|configured|relevant|external|local|only)\b/;

const bare = (server: string): string => server.toLowerCase().replace(/mcp|server|[^a-z0-9]/g, '');

export function findMissingServers(sentences: readonly Sentence[], servers: readonly string[]): string[] {
  const named = sentences.flatMap((sentence) => {
    const text = spell(sentence, ({ typed }) => typed)
      .toLowerCase()
      .replace(/[`"]([\w-]+)[`"](?= mcp)/g, '$1');
    if (!text.includes('mcp')) return [];
    return SERVER_MENTIONS.flatMap((pattern) => [...text.matchAll(pattern)])
      .filter(({ 0: mention, index }) => {
        const before = text
          .slice(Math.max(0, index - 20), index)
          .replace(/['’]/g, '')
          .trim();
        return !isForbidden({
          texts: [],
          before,
          after: text.slice(index + mention.length, index + mention.length + 20),
        });
      })
      .flatMap(([, names = '']) => names.split(/(?:,| and | or |と|や) ?(?:the )?/));
  });
  const isConfigured = (name: string) =>
    servers.map(bare).some((server) => server !== '' && (server.includes(bare(name)) || bare(name).includes(server)));
  const missing = named.filter((name) => bare(name) !== '' && !NO_SERVER.test(name) && !isConfigured(name));
  return [...new Set(missing.map((name) => name.trim().replace(' ', '-')))];
}
