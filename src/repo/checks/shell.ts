// Reads shell text only far enough to tell which programs it runs. It errs towards seeing a command where there is none.

export interface Step {
  /** Without quotes and redirections. A substitution stands as `$SUB`. */
  words: string[];
  /** False where its failure is thrown away: `a || true`, `a | tee log`, `a; exit 0`. */
  canFail: boolean;
  /** Whether another command reads what it prints. */
  isRead: boolean;
  /** How many subshells deep it stands. A `cd` ends with its subshell. */
  depth: number;
  /** The files that its output is redirected to. */
  outputs: string[];
  /** It runs in the background, and nothing waits for it or ends it. */
  isLeftRunning: boolean;
}

const HERE_DOCUMENT = /<<-?[ \t]*["']?(\w+)["']?([^\n]*)\n(?:[^\n]*\n){0,400}?[ \t]*\1(?=\n|$)/g;
const SUBSTITUTION = /\$\(([^()]*)\)/g;
const TOKEN = /#[^\n]*|(?:"(?:\\.|[^"\\])*"|'[^']*'|\$\{[^}\n]*\}|\\.|>&|&>|[^\s;&|()"'\\])+|&&|\|\||[;&|()\n]/gs;
const OPERATOR = /^(&&|\|\||[;&|()\n])$/;
const KEYWORD = /^(if|then|elif|else|do|while|until|!|\{|exec|time)$/;
const SUCCEEDS = /^(true|:|echo|printf|exit 0)( |$)/;
const MAX_NESTING = 3;
const MAX_CHAIN = 50;

const unquote = (word: string) => word.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'/gs, '$1$2');

interface Piece {
  words: string[];
  /** The operator after it. */
  end: string;
  depth: number;
}

function split(text: string): Piece[] {
  const pieces: Piece[] = [];
  let words: string[] = [];
  let depth = 0;
  for (const token of [...(text.match(TOKEN) ?? []), '\n']) {
    if (token.startsWith('#')) continue;
    if (!OPERATOR.test(token)) {
      if (words.length > 0 || !KEYWORD.test(token)) words.push(token);
      continue;
    }
    // What stands before `(` is a function's name, and before a lone `)` the label of a case.
    const isName = token === '(' || (token === ')' && depth === 0);
    const last = pieces.at(-1);
    if (words.length > 0 && !isName) pieces.push({ words, end: token, depth });
    else if (last?.end === ')') last.end = token;
    words = [];
    depth = Math.max(0, depth + Number(token === '(') - Number(token === ')'));
  }
  return pieces;
}

/** `stopsAtFailure` is true for a script that runs under `set -e`, or in which each line stands alone. */
export function stepsOf(script: string, stopsAtFailure = false): Step[] {
  let text = script
    .replace(/^[ \t]*#.*$/gm, '')
    .replace(HERE_DOCUMENT, '$2')
    .replaceAll('\\\n', ' ');
  const inner: string[] = [];
  for (let level = 0; level < MAX_NESTING && text.includes('$('); level++) {
    text = text.replace(SUBSTITUTION, (_all, command: string) => {
      inner.push(command);
      return '$SUB';
    });
  }
  const pieces = split(text);
  const said = (index: number) => pieces[index]?.words.join(' ') ?? '';
  const mayFail = /\b(exit|return) +("?\$|[1-9])/.test(text);
  const pipesFail = text.includes('pipefail');
  const testsOutput = mayFail || text.includes('-z ');
  const keepsFailure = mayFail || stopsAtFailure || /\bset +(-\w*e|-o errexit)/.test(text);
  const endsWell = !keepsFailure && SUCCEEDS.test(said(pieces.length - 1)) && /[;\n]/.test(pieces.at(-2)?.end ?? '');

  const toStep = ({ words, end, depth }: Piece, canFail: boolean, isRead: boolean): Step => {
    const isLeftRunning = end === '&' && !/\b(wait|kill|trap)\b/.test(text);
    const step: Step = { words: [], canFail, isRead: isRead || end === '|', depth, outputs: [], isLeftRunning };
    for (let index = 0; index < words.length; index++) {
      const word = words[index] ?? '';
      const [, arrow, file] = /^[\d&]?(>+&?|<+)(.*)$/s.exec(word) ?? [];
      const target = arrow && (file || words[++index]);
      if (!arrow) step.words.push(unquote(word));
      else if (target && arrow.startsWith('>')) step.outputs.push(unquote(target));
    }
    return step;
  };
  const steps = pieces.map((piece, index) => {
    let last = index;
    while (pieces[last]?.end === '&&' && last < index + MAX_CHAIN) last++;
    const isExcused = pieces[last]?.end === '||' && SUCCEEDS.test(said(last + 1));
    const isLost = piece.end === '|' && !pipesFail;
    const isForgiven = isExcused && !(mayFail && /^(echo|printf)/.test(said(last + 1)));
    return toStep(piece, !endsWell && !isForgiven && !isLost, false);
  });
  return [...inner.flatMap(split).map((piece) => toStep({ ...piece, depth: 1 }, testsOutput, true)), ...steps];
}
