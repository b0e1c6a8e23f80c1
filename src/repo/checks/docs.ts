// The command lines that a repo's docs hold, each with the folder that it is run in.
import { withoutRegions } from '../../edit/regions.ts';
import { wordsIn } from '../../guard/text.ts';
import { markdownParts } from '../../text/fences.ts';
import { resolveIn, type Tree } from '../tree.ts';
import { readName } from './names.ts';
import { toolOf } from './tools.ts';

export interface Statement {
  line: string;
  folder: string;
  file: string;
  /** The words around it. */
  sentence: string;
  /** The line alone does not tell all: its folder is unknown, or in CI it has a condition or variables. */
  isConditional?: boolean;
}

export const MAX_STATEMENTS = 150;
const MAX_LINE = 300;
const SHELL_FENCE = /^(|(ba|z|fi|pw)?sh|(power)?shell|console|terminal|te?xt|cmd|bat|make)$/i;
const ABOUT_DEVELOPMENT = /test|lint|check|develop|contribut|quality|hacking|テスト|開発|测试|开发/i;
const SAYS_RUN = /\b(run|runs|running|execute|before)\b|実行|运行|执行/i;
/** Any other line break wraps a sentence, whose "Never run" may stand on the line above its command. */
const TRUE_BREAK = /\n(?<=(?:[.!?:。]\s?|^#.*|^\s?)\n)|\n(?=\s?$|[ \t]*(?:[-*+#|]+|\d+[.)]) )/m;

const linesOf = (sentence: string) => sentence.split('\n').map((line) => ({ line, sentence }));

const mayCheck = (line: string): boolean =>
  readName(line).kind !== undefined || wordsIn(line).some((word) => toolOf(word)?.does || /^[rm]ake$/.test(word));

/** Each line of a script that may check something. It keeps track of `cd`. */
export function statementsIn(tree: Tree, script: string, start: string, file: string): Statement[] {
  let folder: string | undefined = start;
  const lines = script.replace(/ *\\\n\s*/g, ' ').split('\n');
  return lines.flatMap((text) => {
    const sentence = text.trim().replace(/^[$>%] +/, '');
    const whole = sentence.replace(/(^|\s+)#.*/, '');
    const [, path, rest = ''] = /^\(?cd +([^\s;&]+) *(?:&& *(.*?)\)?)?$/.exec(whole) ?? [];

    let here = folder;
    if (path) {
      // Docs often go back to the root without saying so, and start with a `cd` into the fresh clone.
      const places = [folder ?? start, start].map((base) => resolveIn(base, path));
      here = places.find((place) => tree.isFolder(place)) ?? (script.includes('git clone') ? start : undefined);
      if (!whole.startsWith('(')) folder = here;
    }
    const line = path ? rest : whole;
    if (line.length > MAX_LINE || !mayCheck(line)) return [];
    return { line, folder: here ?? start, file, sentence, isConditional: here === undefined };
  });
}

function statementsInProse(tree: Tree, line: string, sentence: string, folder: string, file: string) {
  const isIndentedCode = /^( {3,}|\t)[$a-z.][^`]*$|^\$ /.test(line);
  if (isIndentedCode) return statementsIn(tree, line, folder, file);

  const spans = [...line.matchAll(/`([^`]+)`/g)].map(([, code = '']) => code);
  // One word in backticks is mostly the name of a tool or a file.
  const isCommand = (code: string) => /^\.\/| /.test(code) || SAYS_RUN.test(line);
  const statements = spans.filter(isCommand).flatMap((code) => statementsIn(tree, code, folder, file));
  return statements.map((statement) => ({ ...statement, sentence }));
}

/** Those outside our own block. A README is mostly about using the product, so only its parts on development count. */
export function statementsInDoc(tree: Tree, file: string, folder: string): Statement[] {
  const isReadme = /readme[^/]*$/i.test(file);
  /** The level of the heading under which we read. */
  let wantedLevel = isReadme ? undefined : 0;
  let lastProse = '';
  const statements: Statement[] = [];

  for (const { text, isCode, language } of markdownParts(withoutRegions(tree.text(file)))) {
    if (isCode && wantedLevel !== undefined && SHELL_FENCE.test(language)) {
      const introduced = (one: Statement) => ({ ...one, sentence: `${lastProse} ${one.sentence}`.trim() });
      statements.push(...statementsIn(tree, text, folder, file).slice(0, MAX_STATEMENTS).map(introduced));
    }
    for (const { line, sentence } of isCode ? [] : text.split(TRUE_BREAK).flatMap(linesOf)) {
      const level = /^#+(?= )/.exec(line)?.[0].length;
      const endsSection = level !== undefined && level <= (wantedLevel ?? level);
      if (endsSection) wantedLevel = level > 1 && ABOUT_DEVELOPMENT.test(line) ? level : undefined;
      if (line.trim()) lastProse = sentence;
      if (wantedLevel === undefined || statements.length >= MAX_STATEMENTS) continue;
      statements.push(...statementsInProse(tree, line, sentence, folder, file));
    }
  }
  return statements.slice(0, MAX_STATEMENTS);
}
