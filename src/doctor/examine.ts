import { dirname, join } from 'node:path';
import type { Codex } from '../codex/catalog.ts';
import { remedyIn } from '../codex/obstacles.ts';
import type { Place, Scope } from '../codex/place.ts';
import { isTarget, type Setup } from '../codex/setup.ts';
import { nearestPart, outlineToml } from '../edit/toml-outline.ts';
import { notesIn } from '../roles/notes.ts';
import { isInside } from '../text/paths.ts';
import { type Finding, SEVERITIES } from './finding.ts';
import { configRules } from './rules/config.ts';
import { footprintRules } from './rules/footprint.ts';
import { guardRules } from './rules/guard.ts';
import { hookRules } from './rules/hooks.ts';
import { inertKeyRules } from './rules/inert-keys.ts';
import { instructionRules } from './rules/instructions.ts';
import { modelRules } from './rules/models.ts';
import { roleRules } from './rules/roles.ts';
import { skillRules } from './rules/skills.ts';
import { trustRules } from './rules/trust.ts';
import { uncommittedSetup } from './rules/uncommitted.ts';
import { unreadRules } from './rules/unread.ts';

const RULES = [
  ...[configRules, roleRules, modelRules, inertKeyRules, trustRules, unreadRules],
  ...[instructionRules, footprintRules, skillRules, hookRules, guardRules],
];

export const applyRules = (setup: Setup, codex: Codex): Finding[] => RULES.flatMap((rules) => [...rules(setup, codex)]);

/** Which `--fix` may change this file: the project's, the one with `--global`, or neither. */
export function scopeOfFile({ scope, root, home, codexHome }: Place, file: string): Scope | undefined {
  const isPersonal = [codexHome, join(home, '.agents')].some((own) => isInside(own, file));
  // The desktop app keeps its worktrees in Codex's home.
  if (scope === 'project' && isInside(root, file) && (!isPersonal || isInside(codexHome, dirname(root))))
    return 'project';
  return isPersonal ? 'personal' : undefined;
}

function findLines({ files }: Setup, findings: Finding[]): void {
  const keyed = findings.filter(({ key, line }) => key && line === undefined);
  // File by file, since only the last outline is kept.
  for (const finding of keyed.sort((a, b) => (a.file < b.file ? -1 : 1))) {
    finding.line = nearestPart(outlineToml(files.read(finding.file) ?? ''), finding.key ?? [])?.line ?? 1;
  }
}

/** Loads the survey only where a role names a check or a path. A personal role serves every repo, so it is left out. */
async function findStaleAnswers(setup: Setup): Promise<Finding[]> {
  const namesAny = (text: string) =>
    notesIn(text).some(([key]) => ['check', 'checks-in', 'allow', 'area', 'path'].includes(key));
  const roles = setup.roles.filter(
    ({ layer, text }) => layer.scope === 'project' && isTarget(setup, layer) && namesAny(text),
  );
  return roles.length > 0 ? (await import('./rules/stale-answers.ts')).staleAnswers(setup, roles) : [];
}

/** Worst first. */
export async function examine(setup: Setup, codex: Codex, further: Finding[] = []): Promise<Finding[]> {
  const findings = applyRules(setup, codex).concat(await findStaleAnswers(setup), uncommittedSetup(setup), further);
  findLines(setup, findings);
  for (const finding of findings) finding.remedy = remedyIn(setup.layers, finding.file, finding.remedy);
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}
