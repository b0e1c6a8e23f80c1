// The checks that a purpose tells its role to run.

import { looksLikeCheck } from './commands.ts';
import { repoPath } from './places.ts';
import { type ListedWords, listingsOf, type Sentence } from './sentences.ts';

/** A command that the purpose names for checking. Its folder counts from the target. */
export interface NamedCheck {
  command: string;
  folder: string;
}

const BANNED_BEFORE = /\b(?:never|not|dont|no need to|without|avoid|skip)(?: (?:run|us)\w*)?:?$/;
const BANNED_AFTER = /^[はをも]?(?:絶対に?)?(?:実行|使|走らせ|回)?[ぁ-ん]{0,3}(?:ない(?!と)|なくて|禁止|不要|ず)/;
/** "Never finish without running it" demands it. */
const DOUBLE_BAN = /\b(?:never|not|dont)\b.* (?:without|skip|forget)\b[\w ]{0,12}$/;

const isBanned = ({ before, after }: ListedWords): boolean =>
  (BANNED_BEFORE.test(before) && !DOUBLE_BAN.test(before)) ||
  BANNED_AFTER.test(after) ||
  /^[\w ]*\b(?:dont|not|never)\b/.test(after);

const CHECK_WITH = /\b(?:check|verif|validat|test)[\w ]{0,25}(?:with|using|via|running)$/;
const MUST_PASS = /^(?:(?:must|should|has to) pass|passes|で(?:確認|検証|チェック)|[をが]通)/;
const RUN_BEFORE = /\b(?:(?:re)?run\w*|use|with|until|keep|sure|ensure|get|then|pass\w*)\b|[:はに]$/;
const RUN_AFTER = /\b(?:pass|green|clean|before|after)|実行|走らせ|回[すし]|通|使|確認/;

function isAskedFor(command: string, { before, after, texts }: ListedWords): boolean {
  const saysToCheck = CHECK_WITH.test(before) || MUST_PASS.test(after);
  if (!looksLikeCheck(command)) return saysToCheck && texts.includes(command);
  return saysToCheck || RUN_BEFORE.test(before) || RUN_AFTER.test(after);
}

/** Code is quoted as commands are: `expect(a).toBe(b)`. A pipe or a redirection makes more than one command. */
const PLAIN_COMMAND = /^[a-z.][\w./-]*(?: [\w ./:=@*,&'"-]*)?$/;

const NEVER_ENDS = /\bwatch|\b(?:dev|start|serve)$/;

const FOLDER_AFTER = /^\(?(?:in|from|inside|under) (?:the )?(⟨\d+⟩|[\w-]+)/;
const FOLDER_BEFORE = /(?:(?:^|[;,] |then )(?:in|from)|\bcd) (\S+?),? (?:run|&&|and run)$/;
const JAPANESE_FOLDER_BEFORE = /(⟨\d+⟩|[\w-]+) ?で$/;

/** "Run `npm test` in web", "in web, run `npm test`", "web で npm test". */
function folderOf({ before, after }: ListedWords, { literals }: Sentence, isFolder: (path: string) => boolean): string {
  const there = after.startsWith('there') ? /.*(⟨\d+⟩)/.exec(before) : null;
  const found = there ?? FOLDER_AFTER.exec(after) ?? FOLDER_BEFORE.exec(before) ?? JAPANESE_FOLDER_BEFORE.exec(before);
  const named = found?.[1] ?? '.';
  const folder = repoPath(named.startsWith('⟨') ? (literals[Number(named.slice(1, -1))]?.text ?? '.') : named);
  return folder !== undefined && !/\.\w+$|\*/.test(folder) && isFolder(folder) ? folder : '.';
}

/** `cd api && pytest` is one check, and `pnpm lint && pnpm test` two. */
const singleCommands = (line: string): string[] => (line.startsWith('cd ') ? [line] : line.split(/ *(?:&&|;) */));

export function findChecks(sentences: Sentence[], exists: (path: string) => boolean): NamedCheck[] {
  return sentences.flatMap((sentence) =>
    listingsOf(sentence, 'command')
      .filter((listing) => !isBanned(listing))
      .flatMap((listing) =>
        listing.texts
          .flatMap(singleCommands)
          .filter((command) => PLAIN_COMMAND.test(command) && !NEVER_ENDS.test(command) && isAskedFor(command, listing))
          .map((command) => ({ command, folder: folderOf(listing, sentence, exists) })),
      ),
  );
}
