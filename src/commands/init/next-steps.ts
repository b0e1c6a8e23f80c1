import type { Codex } from '../../codex/catalog.ts';
import { brokenDefault, startObstacles, switchedOff } from '../../codex/obstacles.ts';
import { droppedCount } from '../../codex/setup.ts';
import { guardNextStep, guardWarnings } from '../../footprint/guard-status.ts';
import type { Plan } from '../../plan/plan.ts';
import { ignoredByGit } from '../../repo/ignored.ts';
import type { RoleSummary } from '../../roles/notes.ts';
import { showPath } from '../../text/paths.ts';
import { count, oneLine, shorten, someOf } from '../../text/words.ts';
import { inline, paint, wrap } from '../../ui/layout.ts';
import { pathIn, trustAdvice } from '../../ui/report.ts';

/** What would keep the new roles from working, here or for teammates. */
export function warningsAbout({ after, changes }: Plan, codex: Codex): string[] {
  const { catalog } = codex;
  const { place, files } = after;
  const obstacles = [
    [startObstacles(after)[0], 'Codex will not start.'],
    [switchedOff(after, catalog), 'Codex will not delegate.'],
    [brokenDefault(after, catalog), 'Every spawn will fail.'],
  ] as const;
  const warnings = obstacles.flatMap(([found, effect]) =>
    found ? `${effect} ${pathIn(place, found.file)}: ${found.reason} ${found.remedy}` : [],
  );
  warnings.push(...guardWarnings(after, codex));
  const dropped = droppedCount(after);
  if (dropped > 0)
    warnings.push(
      `Codex drops ${count(dropped, 'role')} that ${dropped > 1 ? 'were' : 'was'} here before. \`doctor\` says why.`,
    );
  const written = changes.flatMap(({ path, after: state }) => (state ? path : []));
  const ignored =
    place.scope === 'project' ? ignoredByGit(files, place, written).map((path) => pathIn(place, path)) : [];
  if (ignored.length > 0) {
    warnings.push(
      `Git ignores ${someOf(ignored, 4)}, so teammates will not get ${ignored.length > 1 ? 'them' : 'it'}.`,
    );
  }
  return warnings;
}

function firstPrompt(roles: RoleSummary[], purpose: string | undefined): string {
  const [only] = roles;
  if (only && roles.length === 1 && purpose)
    return `Spawn the ${only.name} subagent for this: ${shorten(oneLine(purpose), 120)}`;
  const [explorer, worker, reviewer] = ['explorer', 'worker', 'reviewer'].map(
    (kind) => roles.find((role) => role.kind === kind)?.name,
  );
  const parts = [
    explorer && `${explorer} finds ${worker ? 'a bug' : 'how this repo is tested'}`,
    worker && `${worker} fixes ${explorer ? 'it' : 'one small bug'}`,
    reviewer && `${reviewer} checks ${worker ? 'it' : 'the last commit'}`,
  ];
  return `Use subagents: ${parts.filter(Boolean).join(', ')}.`;
}

export function nextSteps({ after, roles }: Plan, codex: Codex, purpose: string | undefined, width: number): string[] {
  const { place } = after;
  const start = place.scope === 'project' && place.target !== place.root ? ` in ${showPath(place.target)}` : '';
  const steps = [
    codex.install ? undefined : 'Install Codex: npm install -g @openai/codex',
    trustAdvice(after),
    guardNextStep(after, codex),
    roles.length > 0 ? `Paste this into a new Codex session${start}:` : undefined,
  ].filter((step) => step !== undefined);
  const lines = steps.flatMap((step, index) => wrap(step, width, `${index + 1}. `));
  if (roles.length === 0) return lines;
  // Left unwrapped, so that it can be copied in one piece.
  const prompt = paint('cyan', inline(firstPrompt(roles, purpose)));
  return [...lines, `   ${prompt}`, `${steps.length + 1}. Type /subagents there to watch them work.`];
}
