import type { Focus, Kind } from '../recommend/kinds.ts';
import type { Budget } from '../recommend/policy.ts';

export const VERBOSITIES = ['low', 'medium', 'high'] as const;
export const SUMMARIES = ['auto', 'concise', 'detailed', 'none'] as const;
export const PERSONALITIES = ['none', 'friendly', 'pragmatic'] as const;
/** The only features that a role can change, and it can only switch them off. */
export const ROLE_FEATURES = ['shell_tool', 'apps', 'plugins', 'memories', 'request_permissions_tool'] as const;
export const DEFAULT_THREADS = 4;

/** What the user said about one role. Whatever is left out is recommended. */
export interface RoleRequest {
  name?: string;
  purpose?: string;
  kind?: Kind;
  focuses?: Focus[];
  model?: string;
  effort?: string;
  verbosity?: (typeof VERBOSITIES)[number];
  summary?: (typeof SUMMARIES)[number];
  personality?: (typeof PERSONALITIES)[number];
  nicknames?: string[];
  disable?: (typeof ROLE_FEATURES)[number][];
  disableSkills?: string[];
  allow?: string[];
  language?: string;
  drafted?: { description: string; instructions: string };
}

/** The wizard and the flags both come to this. */
export interface Answers {
  command: 'init' | 'add';
  roles: RoleRequest[];
  budget?: Budget;
  agentsMd: boolean;
  skill: boolean;
  guard: boolean;
  skillName?: string;
  threads?: number;
  parentModel?: string;
  parentEffort?: string;
  defaultModel?: string;
  defaultEffort?: string;
  protect?: string[];
  language?: string;
}

export interface Update {
  names: string[];
  budget?: Budget;
  model?: string;
  effort?: string;
  guard?: boolean;
  allow?: string[];
}
