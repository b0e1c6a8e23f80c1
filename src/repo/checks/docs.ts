// The command lines that a repo's docs hold, each with the folder that it is run in.
import { withoutRegions } from '../../edit/regions.ts';
import { childOf, resolveIn, type Tree } from '../tree.ts';

export interface Statement {
  line: string;
  folder: string;
  file: string;
  /** The folder that the words around it point to, where no `cd` tells. */
  hint?: string;
  /** The docs say not to run it, or CI hands it a secret. */
  isForbidden?: boolean;
  /** Its job in CI has a secret, which it may or may not need. */
  isNearSecret?: boolean;
}

export const MAX_STATEMENTS = 150;
const MAX_LINE = 200;
const MAX_PARAGRAPH = 2000;

export const MAY_CHECK =
  /test|lint|check|spec|verify|validate|\b(ci|qa|vet|tsc|mix|rake|tox|bats|pest|pint|ava)\b|fmt|format|build|type|clippy|mypy|pyright|ruff|flake8|black|cop\b|standard|stan|psalm|phpunit|phpcs|analy|mocha|jest|quality|e2e|unit|playwright|cypress|\bcs\b|dialyzer|prettier|detekt|biome/i;

/** Keeps track of `cd` through a run of lines. */
export function linesIn(tree: Tree, script: string, start: string, file: string): Statement[] {
  let folder: string | undefined = start;
  return script
    .replace(/ *\\\n\s*/g, ' ')
    .split('\n')
    .flatMap((text) => {
      const line = text.trim().replace(/^[$>%] +/, '');
      const [, path, rest] = /^\(?cd +([^\s;&]+) *(?:&& *(.*?)\)?|#.*)?$/.exec(line) ?? [];
      let here = folder;
      if (path) {
        // Docs often go back to the root without saying so, and start with a `cd` into the fresh clone.
        const places = [folder ?? start, start].map((base) => resolveIn(base, path));
        here = places.find((place) => tree.isFolder(place)) ?? (/git clone/.test(script) ? start : undefined);
        if (!line.startsWith('(')) folder = here;
      }
      const command = path ? (rest ?? '') : line;
      return here !== undefined && command.length <= MAX_LINE && MAY_CHECK.test(command)
        ? { line: command, folder: here, file }
        : [];
    });
}

const FENCE = /^[ \t]*(?:```|~~~)+ *(\w*).*\n([\s\S]*?)^[ \t]*(?:```|~~~)/gm;
const SHELL_FENCE = /^(|sh|bash|shell|zsh|console|terminal|text|txt|powershell|pwsh)$/i;
const FORBIDS =
  /\b(never|don['’]t|do not|must not|avoid)[* _]+(ever )?((run|us|call|invok)\w*[* _:]+)?(bare |plain )?$/i;
/** Japanese says so after the command, and Chinese before it. */
const FORBIDS_AFTER =
  /^[\s*はをの:：]*(絶対に|直接)?(実行|使用)?は?(禁止|しないで|しないこと|しない。?$|使わない|してはいけ)/;
const FORBIDS_BEFORE = /(禁止|不要|请勿)(直接)?(运行|执行|使用)[\s*]*$/;
const QUALIFIES = /\b(without|before|until|while|with|from|in|unless|if|when|for(?! any| now))\b/;
const DOUBTS = /\b(never|don['’]t|not|avoid|instead of|rather than|deprecated|legacy|broken|wrong|bad)\b|❌/i;
const NEEDS_SECRET = /\b(requires?|needs?)\b.*(key|token|secret|credential)/i;
const ABOUT_DEVELOPMENT = /test|lint|check|verif|validat|develop|contribut|quality|hacking|テスト|開発|测试|开发/i;

/** "From `app/`", "in packages/core". */
const PLACE = /\b(?:in|from|inside|under|within|cd) (?:the )?`?(?:\.\/)?([\w-][\w./-]*)/gi;

class DocReader {
  readonly statements: Statement[] = [];
  /** The folder that the text has last spoken of, and the level of the heading under which that holds. */
  private hint: { folder: string; level: number } | undefined;
  private level = 0;
  /** The level of the heading under which we read. A README is mostly about using the product. */
  private wantedLevel: number | undefined;

  constructor(
    private readonly tree: Tree,
    private readonly file: string,
    private readonly folder: string,
  ) {
    this.wantedLevel = /readme/i.test(file) ? undefined : 0;
  }

  private folderAmong(words: string[]): string | undefined {
    const paths = words.map((word) => childOf(this.folder, word.replace(/[./]+$/, '')));
    return paths.findLast((path) => this.tree.isFolder(path));
  }

  private folderIn(text: string): string | undefined {
    return this.folderAmong([...text.matchAll(PLACE)].slice(0, 3).map(([, word = '']) => word));
  }

  private heading(level: number, title: string): void {
    this.level = level;
    if (this.wantedLevel === undefined || level <= this.wantedLevel) {
      this.wantedLevel = level > 1 && ABOUT_DEVELOPMENT.test(title) ? level : undefined;
    }
    if (this.hint && level <= this.hint.level) this.hint = undefined;
    const folder =
      level > 1 &&
      this.folderAmong(
        title
          .toLowerCase()
          .match(/[\w-][\w./-]*/g)
          ?.slice(0, 4) ?? [],
      );
    if (folder) this.hint = { folder, level };
  }

  private inlineCode(line: string): void {
    for (const { 1: code = '', index } of line.matchAll(/`([^`]+)`/g)) {
      if (!MAY_CHECK.test(code)) continue;
      const before = /[^.;!]*$/.exec(line.slice(Math.max(0, index - 60), index))?.[0] ?? '';
      const after = line.slice(index + code.length + 2).split(/[.;!] |`/, 1)[0] ?? '';
      const isForbidden =
        (FORBIDS.test(before) && !QUALIFIES.test(after)) ||
        FORBIDS_BEFORE.test(before) ||
        FORBIDS_AFTER.test(after) ||
        NEEDS_SECRET.test(after);
      // One word in backticks is the name of a tool, and a command in a sentence of doubt may be a bad example.
      if (!isForbidden && (!/[ /]/.test(code) || DOUBTS.test(before.slice(-40)))) continue;
      const hint = this.folderIn(line) ?? this.hint?.folder;
      for (const statement of linesIn(this.tree, code, this.folder, this.file))
        this.statements.push({ ...statement, isForbidden, hint });
    }
  }

  prose(text: string): void {
    for (const line of text.split('\n')) {
      const [, marks, title = ''] = line.startsWith('#') ? (/^(#+) (.*)/.exec(line) ?? []) : [];
      if (marks) this.heading(marks.length, title);
      if (this.wantedLevel === undefined || !line.includes('`') || line.length > MAX_PARAGRAPH) continue;
      if (this.statements.length >= MAX_STATEMENTS) return;
      const sentences = line.split('. ').filter((sentence) => /\b(run|commands?)\b/i.test(sentence));
      const folder = this.folderIn(sentences.join(' '));
      if (folder) this.hint = { folder, level: this.level };
      this.inlineCode(line);
    }
  }

  fence(code: string): void {
    if (this.wantedLevel === undefined || this.statements.length >= MAX_STATEMENTS) return;
    // A comment speaks of the lines below it, up to the next gap.
    const kept = code.replace(/^[ \t]*#(.*)\n(?:[ \t]*[^#\s].*\n)*/gm, (group, comment: string) =>
      DOUBTS.test(comment) || NEEDS_SECRET.test(comment) ? '' : group,
    );
    let hint = this.hint?.folder;
    for (const statement of linesIn(this.tree, kept, this.folder, this.file)) {
      const [line = '', comment = ''] = statement.line.split(/(?:^|\s+)#(.*)/);
      hint = this.folderIn(comment) ?? hint;
      if (line === '' || /❌|\b(wrong|bad)\b/i.test(comment)) continue;
      const isForbidden = NEEDS_SECRET.test(comment);
      this.statements.push({
        ...statement,
        line,
        isForbidden,
        hint: statement.folder === this.folder ? hint : undefined,
      });
    }
    const entered = this.folderIn(/^(\$ )?cd \S+$/m.exec(code)?.[0] ?? '');
    if (entered) this.hint = { folder: entered, level: this.level };
  }
}

export function statementsInDoc(tree: Tree, file: string, folder: string): Statement[] {
  const reader = new DocReader(tree, file, folder);
  const parts = withoutRegions(tree.text(file)).split(FENCE);
  for (let index = 0; index < parts.length; index += 3) {
    const [prose = '', language = '', code = ''] = parts.slice(index, index + 3);
    reader.prose(prose);
    if (SHELL_FENCE.test(language)) reader.fence(code);
  }
  return reader.statements.slice(0, MAX_STATEMENTS);
}
