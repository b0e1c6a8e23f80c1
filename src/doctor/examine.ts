import type { Codex } from '../codex/catalog.ts';
import type { Setup } from '../codex/setup.ts';
import { nearestPart, outlineToml } from '../edit/toml-outline.ts';
import { type Finding, SEVERITIES } from './finding.ts';
import { configRules } from './rules/config.ts';
import { guardRules } from './rules/guard.ts';
import { inertKeyRules } from './rules/inert-keys.ts';
import { instructionRules } from './rules/instructions.ts';
import { modelRules } from './rules/models.ts';
import { roleRules } from './rules/roles.ts';
import { skillRules } from './rules/skills.ts';
import { trustRules } from './rules/trust.ts';

const RULES = [configRules, roleRules, modelRules, inertKeyRules, trustRules, instructionRules, skillRules, guardRules];

function findLines({ files }: Setup, findings: Finding[]): void {
  const keyed = findings.filter(({ key, line }) => key && line === undefined);
  // File by file, since only the last outline is kept.
  for (const finding of keyed.sort((a, b) => (a.file < b.file ? -1 : 1))) {
    finding.line = nearestPart(outlineToml(files.read(finding.file) ?? ''), finding.key ?? [])?.line ?? 1;
  }
}

/** Worst first. */
export function examine(setup: Setup, codex: Codex, further: Finding[] = []): Finding[] {
  const findings = RULES.flatMap((rules) => [...rules(setup, codex)]).concat(further);
  findLines(setup, findings);
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}
