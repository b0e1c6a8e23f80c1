import blockTemplate from '../../templates/agents-block.md.hbs';
import rosterTemplate from '../../templates/skill/roster.md.hbs';
import type { Setup } from '../codex/setup.ts';
import { findOurSkills, sharedRoles } from '../footprint/index.ts';
import type { Kind } from '../recommend/kinds.ts';
import { kindOf } from '../roles/notes.ts';
import { codeSpan } from '../text/encode.ts';

/** Every agent reads the block on every turn. */
const NAME_BYTES_IN_BLOCK = 1200;

export function renderBlock(setup: Setup, [skill] = findOurSkills(setup)): string {
  const roles = sharedRoles(setup);
  const ours = new Set(roles.filter(kindOf));
  let bytes = 0;
  const fitting = new Set(
    [...ours, ...roles.filter((role) => !ours.has(role))].filter((role) => {
      const own = Buffer.byteLength(codeSpan(role.name)) + 2;
      bytes += own > NAME_BYTES_IN_BLOCK / 4 ? 0 : own;
      return bytes <= NAME_BYTES_IN_BLOCK && own <= NAME_BYTES_IN_BLOCK / 4;
    }),
  );
  return blockTemplate({
    roles: roles.flatMap((role) => (fitting.has(role) ? codeSpan(role.name) : [])).join(', '),
    more: roles.length - fitting.size,
    skill: skill && codeSpan(skill.name),
  });
}

export function renderRoster(setup: Setup): string {
  const roles = sharedRoles(setup).map((role) => ({ name: codeSpan(role.name), kind: kindOf(role) }));
  const names = (kind: Kind | undefined) => roles.flatMap((role) => (role.kind === kind ? role.name : [])).join(', ');
  return rosterTemplate({
    explorers: names('explorer'),
    workers: names('worker'),
    reviewers: names('reviewer'),
    others: names(undefined),
    none: roles.length === 0,
  });
}
