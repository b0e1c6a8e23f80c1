// The ways to give a run its sandbox, best first. None is more open than plain Codex is in the folder. Policy can rule
// any of them out, so each is only a proposal until Codex has confirmed it.

import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { dirname, join, parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readRulesFiles } from '../codex/command-rules.ts';
import { layerOf } from '../codex/layers.ts';
import type { Setup } from '../codex/setup.ts';
import { stringAt, stringsAt, type TomlTable, tableAt } from '../disk/toml.ts';
import { Failure } from '../errors.ts';
import { isInside, showPath } from '../text/paths.ts';
import type { Loaded, Thread, ThreadRequest } from './in-force.ts';
import { cannotHold, pathEntries, type RunLimits } from './limits.ts';
import { replacedIn, type Value } from './overrides.ts';
import {
  bansReading,
  FULL_ACCESS,
  isBuiltIn,
  READ_ONLY,
  readsEverything,
  readsNoMore,
  WORKSPACE,
  wholeProfile,
} from './profiles.ts';

export type Sandbox = 'read-only' | 'workspace-write';

export interface Way extends Omit<ThreadRequest, 'model'> {
  /** The permission profile that Codex must then name. */
  profile: string | undefined;
  ignoresRules?: boolean;
  /** Whether the top of the project stays read-only, though the role may write. */
  isNarrowed?: boolean;
  /** The role's paths that this sandbox cannot open. */
  unopened?: string[];
}

export interface Ways {
  ways: Way[];
  /** What to say when Codex confirms none of them. */
  refusal: Failure;
}

/** The folder as Codex finds it when started with no options. */
export interface Plain {
  setup: Setup;
  loaded: Loaded;
  thread: Thread;
}

export const profileOf = (thread: Thread): string | undefined => thread.activePermissionProfile?.id;

const named = (profile: string): Way => ({ profile, overrides: { default_permissions: profile } });

const definitionOf = ({ setup, loaded }: Plain, name: string): TomlTable | undefined =>
  wholeProfile({ ...tableAt(loaded.config, 'permissions'), ...tableAt(setup.requirements, 'permissions') }, name);

/** A profile for this run alone. Tables of one name are merged, so no config may be able to guess the name. */
export function ownProfile(parent: string, filesystem: Record<string, Value>, hasNetwork: boolean) {
  const profile = `run-${randomUUID()}`;
  const definition = { extends: parent, filesystem, network: { enabled: hasNetwork } };
  return { profile, overrides: { default_permissions: profile, [`permissions.${profile}`]: definition } };
}

/** The same sandbox, with one more folder that it may write. */
export function withWritable(way: Way, folder: string, hasNetwork: boolean): Way {
  const { profile, overrides } = ownProfile(way.profile ?? READ_ONLY, { [folder]: 'write' }, hasNetwork);
  return { ...way, profile, sandbox: undefined, overrides: { ...way.overrides, ...overrides } };
}

/**
 * How to keep `allow` rules from letting a command out. Where the files cannot be ignored, it takes a ban on reading:
 * under any such ban, even of a path that does not exist, Codex keeps every command in the sandbox.
 */
function holdRules({ setup, loaded }: Plain) {
  const found = loaded.layers.flatMap(({ type, file, dotCodexFolder }) => {
    const folder = dotCodexFolder ?? (file && dirname(file));
    const isManaged = type !== 'user' && type !== 'project';
    return folder ? readRulesFiles(setup.files, folder).map((rules) => ({ ...rules, isManaged })) : [];
  });
  const allowing = found.find(({ allows }) => allows)?.path;
  // `--ignore-rules` drops the user's bans too, and leaves an administrator's files in force.
  const areIgnorable = found.every(({ allows, bans, isManaged }) => (isManaged ? !allows : !bans));

  const isBanned = Boolean(stringsAt(setup.requirements, 'permissions', 'filesystem', 'deny_read')?.length);
  const needsBan = allowing !== undefined && !areIgnorable && !isBanned;
  const ban: Record<string, Value> = needsBan ? { [join(parse(setup.place.here).root, '.no-such-path')]: 'deny' } : {};
  return { allowing, needsBan, ban, ignoresRules: allowing !== undefined && areIgnorable };
}

/** The file and key of the policy that settles the sandbox, for a message. */
function policyNamed({ setup }: Plain): string {
  const limit = ['allowed_permission_profiles', 'allowed_sandbox_modes'].find((key) => key in setup.requirements);
  const enforced = setup.layers.filter(({ isEnforced }) => isEnforced);
  const [key, layer] = limit
    ? [limit, enforced.at(-1)]
    : ['default_permissions', layerOf(enforced, 'default_permissions')];
  return layer ? `\`${key}\` in ${layer.file}` : "Your organisation's policy for Codex";
}

export function readOnlyWays(plain: Plain): Ways {
  const { loaded, thread } = plain;
  // Codex names no profile where a policy has narrowed the user's, and its bans still count then.
  const name = profileOf(thread) ?? stringAt(loaded.config, 'default_permissions') ?? READ_ONLY;
  const parent = isBuiltIn(name) ? READ_ONLY : name;
  const theirs = definitionOf(plain, parent);
  const { allowing, needsBan, ban, ignoresRules } = holdRules(plain);

  const closed = replacedIn(tableAt(theirs ?? {}, 'filesystem'), (access) => access === 'write' && 'read');
  const own = ownProfile(parent, { ...closed, ...ban }, false);
  const keepsBans = (other: string) => {
    const definition = definitionOf(plain, other);
    return other === parent || (definition !== undefined && theirs !== undefined && readsNoMore(definition, theirs));
  };
  const holdsRules = (other: string) => !needsBan || bansReading(definitionOf(plain, other) ?? {});
  const others = loaded.allowedProfiles.filter((other) => other === READ_ONLY || !isBuiltIn(other));
  const byFlag: Way = { profile: undefined, overrides: {}, sandbox: 'read-only' };
  const ways = [
    ...(parent !== READ_ONLY || needsBan ? [own] : []),
    ...others.filter((other) => keepsBans(other) && holdsRules(other)).map(named),
    ...(keepsBans(READ_ONLY) && !needsBan ? [byFlag] : []),
  ];

  const policy = policyNamed(plain);
  const hasReadOnly = others.includes(READ_ONLY);
  let reason = `${policy} allows no read-only sandbox here. Ask your administrator to allow \`${READ_ONLY}\`.`;
  if (hasReadOnly && !keepsBans(READ_ONLY)) {
    reason = `${policy} allows no read-only sandbox that keeps the profile "${parent}"'s bans on reading.`;
  } else if (hasReadOnly && needsBan && allowing) {
    reason =
      `${showPath(allowing)} lets commands out of the sandbox, and cannot be ignored without your bans. ` +
      `${policy} rules out the profile that would keep them in. Take the \`allow\` rules out.`;
  }
  return {
    ways: ways.map((way) => ({ ...way, ignoresRules })),
    refusal: new Failure(`Nothing was run, since it could not be kept read-only. ${reason}`),
  };
}

function whyReadOnly(plain: Plain): string {
  const { loaded, thread } = plain;
  const keyIn = (config: TomlTable) => ['default_permissions', 'sandbox_mode'].find((key) => key in config);
  const layer = loaded.layers.findLast(({ config }) => keyIn(config));
  const isOwnProfile = !isBuiltIn(profileOf(thread) ?? READ_ONLY);
  if (!loaded.allowedProfiles.includes(WORKSPACE) && !(layer && isOwnProfile)) return `${policyNamed(plain)} says so.`;
  const file = layer?.dotCodexFolder ? join(layer.dotCodexFolder, 'config.toml') : layer?.file;
  if (layer && file) return `\`${keyIn(layer.config)}\` in ${showPath(file)} says so.`;
  return (
    'That is its default in a project that you have not trusted. ' +
    'Start `codex` here and trust it, or set `sandbox_mode = "workspace-write"` in your personal config.'
  );
}

/** What the older `sandbox_workspace_write` settings add to the workspace profile, or take from it. */
export const legacyEntries = (sandbox: Omit<Thread['sandbox'], 'type'>): Record<string, Value> => ({
  ...Object.fromEntries((sandbox.writableRoots ?? []).map((root) => [root, 'write'])),
  ...(sandbox.excludeSlashTmp && { ':slash_tmp': 'read' }),
  ...(sandbox.excludeTmpdirEnvVar && { ':tmpdir': 'read' }),
});

/** What plain Codex opens beside the workspace, less what the role must not change. */
function limitedWay(plain: Plain, parent: string, limits: RunLimits): Way {
  const { files, place } = plain.setup;
  const { sandbox } = plain.thread;
  const { entries, isNarrowed, unopened } = pathEntries(plain.setup, limits);
  const { ban, ignoresRules } = holdRules(plain);

  // An older Codex can run no command in a read-only project that lies in a folder which it may write.
  const holdsProject = (folder: string) => isNarrowed && isInside(files.locate(folder).real, place.here);
  const otherRoots = limits.paths.length > 0 ? [] : (sandbox.writableRoots ?? []);
  const isClosed = (root: string) => Object.keys(entries).some((own) => entries[own] === 'read' && isInside(own, root));
  const filesystem = {
    ...legacyEntries({
      writableRoots: otherRoots.filter((root) => !isClosed(root)),
      excludeSlashTmp: sandbox.excludeSlashTmp || holdsProject('/tmp'),
      excludeTmpdirEnvVar: sandbox.excludeTmpdirEnvVar || holdsProject(tmpdir()),
    }),
    ...(isNarrowed && { ':workspace_roots': { '.': 'read' } }),
    ...entries,
    ...ban,
  };
  return { ...ownProfile(parent, filesystem, sandbox.networkAccess === true), ignoresRules, isNarrowed, unopened };
}

/** An entry of ours could open what a profile or an administrator bans, so there must be no such ban. */
function limitedWays(plain: Plain, profile: string, limits: RunLimits): Ways {
  const noted = [...limits.paths, ...limits.protect];
  const parent = isBuiltIn(profile) ? WORKSPACE : profile;
  const [theirs, standard] = [parent, WORKSPACE].map((name) => definitionOf(plain, name));
  if (theirs?.workspace_roots || !isDeepStrictEqual(theirs?.filesystem, standard?.filesystem)) {
    const why = `The permission profile "${profile}" has paths of its own, which those could override.`;
    throw cannotHold(noted, `${why} Delegate the task in Codex, where the guard holds them.`);
  }

  // We cannot see every ban of an administrator's, but under one there is no full access.
  const mayBeBanned = !plain.loaded.allowedProfiles.includes(FULL_ACCESS);
  return {
    ways: mayBeBanned ? [] : [limitedWay(plain, parent, limits)],
    refusal: cannotHold(noted, `${policyNamed(plain)} rules out the profile that would.`),
  };
}

export function writingWays(plain: Plain, limits: RunLimits): Ways {
  const { thread } = plain;
  if (thread.sandbox.type === 'readOnly') {
    throw new Failure(`--write would open more than Codex does, which is read-only here. ${whyReadOnly(plain)}`);
  }
  const profile = profileOf(thread);
  if (limits.paths.length > 0 || limits.protect.length > 0) return limitedWays(plain, profile ?? WORKSPACE, limits);

  const hasNoBans = profile === undefined || readsEverything(definitionOf(plain, profile) ?? {});
  const narrower = [{ profile: undefined, overrides: { sandbox_mode: 'workspace-write' } }, named(WORKSPACE)];
  return {
    ways: [{ profile, overrides: {} }, ...(hasNoBans ? narrower : [])],
    refusal: new Failure(
      `Nothing was run, since it could not be kept to the workspace. ${policyNamed(plain)} allows no such sandbox.`,
    ),
  };
}
