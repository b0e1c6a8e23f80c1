import { sourceOf } from '../../codex/roles.ts';
import { tableAt } from '../../disk/toml.ts';
import { ROLE_FEATURES } from '../../roles/answers.ts';
import { isGuarded } from '../../roles/notes.ts';
import type { Rules } from '../finding.ts';

const TAKES_EFFECT = new Set([
  ...['name', 'description', 'nickname_candidates', 'developer_instructions', 'personality', 'features', 'skills'],
  ...['model', 'model_reasoning_effort', 'model_reasoning_summary', 'model_verbosity', 'service_tier'],
]);

export const inertKeyRules: Rules = function* ({ roles }) {
  for (const role of roles) {
    const finding = { rule: 'inert-key', severity: 'warning', file: sourceOf(role) } as const;
    const remedy = "Remove it. If every agent should have it, set it in the project's config.";
    for (const [key, value] of Object.entries(role.settings)) {
      if (TAKES_EFFECT.has(key)) continue;
      if (key !== 'sandbox_mode') {
        yield {
          ...finding,
          key: [key],
          message: `\`${key}\` has no effect in a role. The subagent keeps its parent's setting.`,
          remedy,
        };
      } else if (value !== 'read-only') {
        const message =
          "`sandbox_mode` has no effect in a role. The subagent gets its parent's sandbox, be that wider or narrower.";
        yield { ...finding, key: [key], message, remedy: 'Remove it, and choose the sandbox when you start Codex.' };
      } else if (!isGuarded(role)) {
        const message =
          '`sandbox_mode = "read-only"` has no effect in a role. This role can write whatever its parent can.';
        yield {
          ...finding,
          key: [key],
          message,
          remedy: '`update NAME --guard` stops its edits, and `run NAME` gives it a real sandbox.',
        };
      }
    }
    for (const [feature, value] of Object.entries(tableAt(role.settings, 'features'))) {
      if (value === false && [...ROLE_FEATURES, 'memory_tool'].includes(feature)) continue;
      const message = `\`features.${feature}\` has no effect here. A role can only switch off ${ROLE_FEATURES.join(', ')}.`;
      yield { ...finding, key: ['features', feature], message, remedy };
    }
  }
};
