// Splits two lines of TOML that ran together. What any other broken line meant is for its author to say.

import { TOP_LEVEL_KEYS } from '../../codex/schema.ts';
import { parseToml } from '../../disk/toml.ts';
import { lineEnding } from '../../edit/lines.ts';
import { attempt, FileProblem, unlessProblem } from '../../errors.ts';

/** The text is parsed again after each slip, and a line once for each cut, so these bound the work. */
const MOST_SLIPS = 20;
const LONGEST_LINE = 2000;

function isStatement(text: string): boolean {
  const [key] = Object.keys(unlessProblem(() => parseToml(text, '')) ?? {});
  return key !== undefined && (!text.startsWith('[') || TOP_LEVEL_KEYS.includes(key));
}

/** Nothing unless exactly one cut gives two statements. */
function splitStatements(line: string): string[] | undefined {
  const cuts = [...line.matchAll(/(?=\[)|(?<=["\]])/g)].map(({ index }) => index);
  const [only, other] = cuts
    .map((cut) => [line.slice(0, cut).trimEnd(), line.slice(cut).trimStart()])
    .filter((halves) => halves.every(isStatement));
  return other ? undefined : only;
}

/** The text as valid TOML, or nothing. */
export function repairSyntax(text: string, slipsLeft = MOST_SLIPS): string | undefined {
  const problem = attempt(() => parseToml(text, ''));
  if (!(problem instanceof FileProblem)) return text;

  const lines = text.split('\n');
  const at = (problem.line ?? 0) - 1;
  const written = lines[at] ?? '';
  if (slipsLeft === 0 || written.length > LONGEST_LINE) return undefined;

  const line = written.trim();
  const halves = splitStatements(line);
  if (!halves) return undefined;

  lines[at] = written.replace(line, () => halves.join(lineEnding(text)));
  return repairSyntax(lines.join('\n'), slipsLeft - 1);
}
