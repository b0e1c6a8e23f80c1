import type { Codex } from '../../codex/catalog.ts';
import type { Place, Scope } from '../../codex/place.ts';
import { type Finding, type Fixes, SEVERITIES } from '../../doctor/finding.ts';
import { command } from '../../text/command.ts';
import { groupBy } from '../../text/group.ts';
import { withLine } from '../../text/paths.ts';
import { count } from '../../text/words.ts';
import { paint, wrap } from '../../ui/layout.ts';
import { codexLine, jsonPath, paragraphs, pathIn } from '../../ui/report.ts';

const MOST_PLACES = 5;
const STYLES = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

const fixFlags = (place: Place, scope: Scope): string => (scope === place.scope ? '--fix' : '--fix --global');

export function findingJson(place: Place, finding: Finding, fixes: Fixes) {
  const { rule, severity, file, line, message, detail, remedy } = finding;
  const scope = fixes.get(finding);
  const fix = scope && command(`doctor ${fixFlags(place, scope)}`).slice(1, -1);
  const whole = `${message}${detail ? ` (${detail})` : ''} ${remedy}`;
  return { rule, severity, file: jsonPath(place, file), line, message: whole, fix };
}

/** One paragraph for all the places that share a fault. */
function renderGroup(place: Place, group: Finding[], fixes: Fixes, width: number): string[] {
  const first = group[0] as Finding;
  const { severity, rule, message, remedy } = first;
  const shown = group.length > MOST_PLACES ? group.slice(0, MOST_PLACES - 1) : group;
  const places = shown.map(
    ({ file, line, detail }) => `${withLine(pathIn(place, file), line)}${detail ? ` (${detail})` : ''}`,
  );
  if (shown !== group) places.push(`… and ${group.length - shown.length} more (--json lists all)`);
  const scope = fixes.get(first);
  const title = rule + (group.length > 1 ? ` ×${group.length}` : '') + (scope ? ' (--fix mends it)' : '');
  return [
    `${paint(['bold', STYLES[severity]], severity)} ${paint('dim', title)}`,
    ...wrap(message, width, '  '),
    ...places.flatMap((own) => wrap(own, width, '    ')).map((line) => paint('dim', line)),
    ...wrap(remedy, width, '  → '),
  ];
}

function verdict(findings: Finding[], roles: number): string {
  const [errors = 0, warnings = 0] = SEVERITIES.map(
    (severity) => findings.filter((own) => own.severity === severity).length,
  );
  if (errors + warnings + roles === 0) return 'Codex loads no custom role here.';
  const total =
    errors + warnings === 0 ? 'No problems found.' : `${count(errors, 'error')}, ${count(warnings, 'warning')}.`;
  const has = (pattern: RegExp) => findings.some(({ rule }) => pattern.test(rule));
  if (has(/^config-stops-codex$/)) return `${total} Codex does not start, so it loads no role.`;
  const once = has(/^trust-(?:missing|refused)$/) ? ' once the project is trusted' : '';
  return `${total} Codex loads ${count(roles, 'custom role')}${once}.`;
}

function nextCommands(place: Place, findings: Finding[], roles: number, fixes: Fixes): string[] {
  const scopes = [...fixes.values()];
  const offers = [...new Set(scopes)].map((scope) => {
    const mended = count(scopes.filter((own) => own === scope).length, 'finding');
    const where = scope === place.scope ? '' : ' in your personal set-up';
    return `${command(`doctor ${fixFlags(place, scope)}`)} mends ${mended}${where}, and shows the diff.`;
  });
  const isEmpty = roles === 0 && findings.every(({ severity }) => severity === 'info');
  return isEmpty ? [...offers, `${command('init')} sets some up.`] : offers;
}

export function renderFindings(
  place: Place,
  findings: Finding[],
  { roles, codex, fixes, live }: { roles: number; codex: Codex; fixes: Fixes; live: string[] },
  width: number,
): string {
  const groups = groupBy(findings, (own) => [own.rule, own.message, own.remedy, fixes.get(own)].join('\n'));
  return paragraphs(...[...groups.values()].map((group) => renderGroup(place, group, fixes, width)), live, [
    paint('bold', verdict(findings, roles)),
    ...nextCommands(place, findings, roles, fixes).flatMap((line) => wrap(line, width)),
    ...wrap(codexLine(codex), width).map((line) => paint('dim', line)),
  ]);
}
