// MCP servers, apps and plugins run outside the sandbox, so a run narrows them through the config.

import { isTable, mergeTables, stringAt, type TomlTable, tableAt, valueAt } from '../disk/toml.ts';
import { Failure } from '../errors.ts';
import type { Loaded } from './in-force.ts';
import { type Overrides, replacedIn } from './overrides.ts';

const DEFAULT_APPROVAL = 'default_tools_approval_mode';
const APPROVAL_KEYS = [DEFAULT_APPROVAL, 'approval_mode'];
/** Codex then asks about each tool that its server does not mark as read-only, and nobody is there to say yes. */
const ONLY_READING = 'writes';
/** The server behind ChatGPT's apps. */
const APPS_SERVER = 'codex_apps';

/** The approvals in this table that let a writing tool through, each replaced by one that does not. */
const approvalsTakenBack = (table: TomlTable): TomlTable =>
  replacedIn(
    table,
    (value, key) => APPROVAL_KEYS.includes(key) && (value === 'approve' || value === 'auto') && ONLY_READING,
  );

const approvesWriting = (table: TomlTable): boolean => Object.keys(approvalsTakenBack(table)).length > 0;

/** For one server or app. Where no default is set, Codex lets a tool write that calls itself harmless. */
const onlyReading = (table: TomlTable): TomlTable => approvalsTakenBack({ [DEFAULT_APPROVAL]: 'auto', ...table });

function refuseApproval(key: string): never {
  throw new Failure(
    `An administrator's policy lets the tools of \`${key}\` write without asking, so no run here can be read-only.`,
  );
}

/** `only` names the servers that the role may use; without it, it may use all. */
export function mcpOverrides({ config, enforced }: Loaded, isReadOnly: boolean, only: string[] | undefined): Overrides {
  const servers = tableAt(config, 'mcp_servers');
  const narrowed: TomlTable = {};
  for (const name of Object.keys(servers).filter((own) => valueAt(servers, own, 'enabled') !== false)) {
    const managed = tableAt(enforced, 'mcp_servers', name);
    const staysApproved = isReadOnly && approvesWriting(managed);
    if (staysApproved && managed.enabled === true) refuseApproval(`mcp_servers.${name}`);
    const isOff = staysApproved || (only !== undefined && !only.includes(name));
    const own = { ...(isReadOnly && onlyReading(tableAt(servers, name))), ...(isOff && { enabled: false }) };
    if (Object.keys(own).length > 0) narrowed[name] = own;
  }

  const overrides: Record<string, unknown> = { mcp_servers: narrowed };
  // A name that no config has may be a plugin's server.
  const mayUsePlugins = only?.some((name) => name !== APPS_SERVER && !(name in servers)) ?? true;
  const mayUse = { apps: only?.includes(APPS_SERVER) ?? true, plugins: mayUsePlugins };
  for (const [kind, isWanted] of Object.entries(mayUse)) {
    const staysApproved = isReadOnly && approvesWriting(tableAt(enforced, kind));
    if (staysApproved && valueAt(enforced, 'features', kind) === true) refuseApproval(kind);
    if (staysApproved || !isWanted) overrides[`features.${kind}`] = false;
    if (isReadOnly) overrides[kind] = approvalsTakenBack(tableAt(config, kind));
  }
  if (isReadOnly && stringAt(config, 'apps', '_default', DEFAULT_APPROVAL) === undefined) {
    overrides.apps = mergeTables(overrides.apps as TomlTable, { _default: onlyReading({}) });
  }
  const isEmpty = (value: unknown) => isTable(value) && Object.keys(value).length === 0;
  return Object.fromEntries(Object.entries(overrides).filter(([, value]) => !isEmpty(value))) as Overrides;
}
