import type { Entries } from './slot.ts';

// Where Codex refuses a value without saying what it wants, these give it something to confirm.

const LOOPBACK = '"http://127.0.0.1:1"';

/** The smallest tables that may fit, one for each form, by path. */
export const SEED_TABLES: Record<string, Entries[]> = {
  'mcp_servers.*': [{ command: '"x"' }, { url: LOOPBACK }],
  'model_providers.*': [{ name: '"x"' }],
  mcp_enterprise_managed_auth: [{ idp: `{ issuer = ${LOOPBACK}, client_id = "x" }` }],
  'mcp_servers.*.env_vars.*': [{ name: '"x"' }],
  'features.multi_agent_v2.message_board_remote': [{ url: LOOPBACK }],
};

export const SEED_STRINGS = [LOOPBACK, '"/x"'];

/** Keys that take none of the usual samples, each with a value that it may take. */
export const SEED_FIELDS = new Map([
  ['async_classifier_mode', ['"conversation"']],
  ['batch_limit', ['{ type = "messages", value = 1 }']],
  ['clock_source', ['"system"']],
  ['delivery_mode', ['"any_inference"']],
  ['message_board_remote', [`{ url = ${LOOPBACK} }`]],
  ['mode', ['"always_on"', '"limited"']],
  ['source', ['"local"']],
  ['transcript_mode', ['"line"', '"json"']],
]);

/** Keys and choices that cannot be cut out of the binary's text. */
export const SEED_NAMES = `
  openai ollama lmstudio amazon-bedrock amazon-bedrock-runtime heartbeat_interval_s root_agent subagents
  shadow_board_limit_mib always_on model_driven any_inference after_user_or_tool_output system external limited
  local remote bearer token basic conversation snapshot line json source write none
`
  .trim()
  .split(/\s+/);
