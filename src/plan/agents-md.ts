import { basename, join } from 'node:path';
import rulesTemplate from '../../templates/repo-rules.md.hbs';
import { instructionFiles, miscasedAgentsFile } from '../codex/instructions.ts';
import { keepingShape, withEnding } from '../edit/lines.ts';
import { findRegion, marked, putRegion } from '../edit/regions.ts';
import type { Answers } from '../roles/answers.ts';
import { codeSpan } from '../text/encode.ts';
import { showPath } from '../text/paths.ts';
import { fitDocLimit } from './doc-limit.ts';
import { type Planning, soFar } from './plan.ts';
import { renderBlock } from './region-text.ts';

const RULES_HEADING = '## Repo rules\n\n';
const OLD_LANGUAGE = /^(## Repo rules\r?\n\r?\n(?:- .*\r?\n)*?)- Reply in .*\.$/m;

/** The file that Codex reads here. A new AGENTS.md would hide a fallback, and be hidden by an override. */
function instructionFile({ setup }: Planning): string {
  return instructionFiles(setup)[0] ?? join(setup.place.target, 'AGENTS.md');
}

/** Rules go above our block and outside it: they are the user's from then on. */
export function planRules(planning: Planning, { protect = [], language }: Answers): void {
  if (protect.length === 0 && language === undefined) return;
  const file = instructionFile(planning);
  const original = planning.draft.read(file) ?? '';
  // A new language takes the old one's line: the two would contradict each other.
  const rule = rulesTemplate({ language }).trimEnd();
  const text = rule ? original.replace(OLD_LANGUAGE, (_line, above) => above + rule) : original;
  if (text !== original) planning.draft.write(file, text);
  const present = new Set(text.split(/[\r\n]/));
  const rules = rulesTemplate({ protect: [...new Set(protect)].map(codeSpan), language }).split('\n');
  const missing = rules.flatMap((line) => (line && !present.has(line) ? `${line}\n` : [])).join('');
  if (missing === '') return;
  const edited = keepingShape(text, (lines, ending) => {
    const heading = withEnding(RULES_HEADING, ending);
    const region = findRegion(lines, file);
    const section = lines.search(/^## Repo rules\r?\n\r?\n- /m);
    const splice = (at: number, added: string) => lines.slice(0, at) + withEnding(added, ending) + lines.slice(at);
    if (section >= 0 && !(region && section > region.start && section < region.end)) {
      return splice(lines.indexOf('\n- ', section) + 1, missing);
    }
    return region
      ? splice(region.start, `${heading}${missing}\n`)
      : splice(lines.length, `${lines && '\n'}${heading}${missing}`);
  });
  planning.draft.write(file, edited);
  fitDocLimit(planning, { isBlockNew: true });
}

export function planBlock(planning: Planning): void {
  const { setup, draft, notices } = planning;
  const file = instructionFile(planning);
  const text = draft.read(file);
  if (text !== undefined && findRegion(text, file)) return;
  const body = renderBlock(soFar(planning));
  draft.write(file, text === undefined ? marked(body) : putRegion(text, body, file));
  fitDocLimit(planning, { isBlockNew: true });

  if (basename(file) !== 'AGENTS.md')
    notices.add(`Codex reads ${showPath(file)} in place of AGENTS.md here, so the block goes there.`);
  const lookalike = text === undefined && miscasedAgentsFile(setup.files, setup.place.target);
  if (lookalike) {
    notices.add(
      `Codex does not read ${lookalike}, as letter case counts. Move its text into AGENTS.md: macOS and Windows cannot hold both.`,
    );
  }
}
