import type { Depth, Focus, Kind } from '../recommend/kinds.ts';
import type { Budget } from '../recommend/policy.ts';
import type { SettingName, Settings } from './settings.ts';

export const DEFAULT_THREADS = 4;

/** Text that the user's own Codex wrote for a role, in place of the template's. */
export interface DraftedText {
  description: string;
  instructions: string;
}

/** What the user said about one role. Whatever is left out is recommended, or in an edit stays as it is. */
export interface RoleRequest extends Settings {
  name?: string;
  /** Settings that are to have no value. */
  cleared?: SettingName[];
  drafted?: DraftedText;
}

/** What a role checks its work with. Paths count from the target. */
export interface RoleChecks {
  /** The commands that it names, each as `checkLine` spells it. */
  checks: string[];
  /** The files that it is sent to for checks. */
  checksIn: string[];
  /** The commands in those files that rewrite or deploy, for a role that does not edit. */
  unsafeChecks: string[];
}

/** A role as its file tells it. One that was written by hand may have no kind. */
export interface StoredRole extends Omit<Settings, 'checks'>, RoleChecks {
  name: string;
  focuses: Focus[];
  /** Where it mainly works. Unlike a worker's `paths`, this is advice. */
  area: string[];
  paths: string[];
  protect: string[];
  /** The instructions of the folders that it works in. */
  guides: string[];
  /** The names of those that its checks need in Codex's sandbox. */
  sandboxVariables: string[];
  depth: Depth;
  /** Whether the guard holds it to reading. */
  isReadOnly: boolean;
  /** Checks that the user chose, for this `role` or for the whole `team`, do not follow the `repo`. */
  checksFrom: 'repo' | 'team' | 'role';
}

/** A role with every answer given: all that is needed to render its file. */
export interface RoleValue extends StoredRole {
  kind: Kind;
  drafted?: DraftedText;
}

/** What the wizard and the flags of `init` and `add` both come to. */
export interface Answers {
  command: 'init' | 'add';
  roles: RoleRequest[];
  budget?: Budget;
  /** In place of the checks that the survey finds. */
  checks?: string[];
  /** Whether to add the roles that the survey suggests. */
  suggested?: boolean;
  /** A source to take roles from, and which of them. With no names, all. */
  from?: string;
  picks?: string[];
  agentsMd: boolean;
  /** Whether a new AGENTS.md sends its reader to the files that it hides, such as CLAUDE.md. Yes, if left out. */
  pointsToHidden?: boolean;
  skill: boolean;
  guard: boolean;
  skillName?: string;
  threads?: number;
  parentModel?: string;
  parentEffort?: string;
  defaultModel?: string;
  defaultEffort?: string;
  protect?: string[];
  /** Paths to protect no longer. They go before `protect` comes. */
  unprotect?: string[] | 'all';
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
