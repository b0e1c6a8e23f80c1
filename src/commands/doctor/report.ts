import type { Codex } from '../../codex/catalog.ts';
import type { Place } from '../../codex/place.ts';
import { type Finding, SEVERITIES } from '../../doctor/finding.ts';
import { withLine } from '../../text/paths.ts';
import { count } from '../../text/words.ts';
import { paint, wrap } from '../../ui/layout.ts';
import { codexLine, jsonPath, paragraphs, pathIn } from '../../ui/report.ts';

const MOST_PLACES = 5;
const STYLES = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

export function findingJson(place: Place, { rule, severity, file, line, message, detail, remedy }: Finding) {
  const whole = `${message}${detail ? ` (${detail})` : ''} ${remedy}`;
  return { rule, severity, file: jsonPath(place, file), line, message: whole };
}

/** One paragraph for all the places that share a fault. */
function renderGroup(place: Place, group: Finding[], width: number): string[] {
  const { severity, rule, message, remedy } = group[0] as Finding;
  const shown = group.length > MOST_PLACES ? group.slice(0, MOST_PLACES - 1) : group;
  const places = shown.map(
    ({ file, line, detail }) => `${withLine(pathIn(place, file), line)}${detail ? ` (${detail})` : ''}`,
  );
  if (shown !== group) places.push(`… and ${group.length - shown.length} more (--json lists all)`);
  return [
    `${paint(['bold', STYLES[severity]], severity)} ${paint('dim', rule + (group.length > 1 ? ` ×${group.length}` : ''))}`,
    ...wrap(message, width, '  '),
    ...places.flatMap((own) => wrap(own, width, '    ')).map((line) => paint('dim', line)),
    ...wrap(remedy, width, '  → '),
  ];
}

export function renderFindings(
  place: Place,
  findings: Finding[],
  { roles, codex, offersFix, live }: { roles: number; codex: Codex; offersFix: boolean; live: string[] },
  width: number,
): string {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = `${finding.rule}\n${finding.message}\n${finding.remedy}`;
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  const [errors = 0, warnings = 0] = SEVERITIES.map(
    (severity) => findings.filter((own) => own.severity === severity).length,
  );
  const verdict =
    errors + warnings === 0 ? 'No problems found.' : `${count(errors, 'error')}, ${count(warnings, 'warning')}.`;
  const once = findings.some(({ rule }) => rule.startsWith('trust-')) ? ' once the project is trusted' : '';
  return paragraphs(...[...groups.values()].map((group) => renderGroup(place, group, width)), live, [
    paint('bold', `${verdict} Codex loads ${count(roles, 'custom role')}${once}.`),
    ...(offersFix && findings.some(({ mayMend }) => mayMend)
      ? ['`doctor --fix` mends those that have one right answer, and shows the diff.']
      : []),
    ...wrap(codexLine(codex), width).map((line) => paint('dim', line)),
  ]);
}
