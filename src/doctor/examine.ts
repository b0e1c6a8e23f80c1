import type { Codex } from '../codex/catalog.ts';
import type { Setup } from '../codex/setup.ts';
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

/** The second TOML parser is loaded only when there is a key to find. */
async function findLines({ files }: Setup, findings: Finding[]): Promise<void> {
  const keyed = findings.filter(({ key, line }) => key && line === undefined);
  if (keyed.length === 0) return;
  const { nearestPart, outlineToml } = await import('../edit/toml-outline.ts');
  for (const finding of keyed.sort((a, b) => (a.file < b.file ? -1 : 1))) {
    const { file, key = [] } = finding;
    finding.line = nearestPart(outlineToml(files.read(file) ?? ''), key)?.line ?? 1;
  }
}

/** Worst first. */
export async function examine(setup: Setup, codex: Codex, further: Finding[] = []): Promise<Finding[]> {
  const findings = RULES.flatMap((rules) => [...rules(setup, codex)]).concat(further);
  await findLines(setup, findings);
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}
