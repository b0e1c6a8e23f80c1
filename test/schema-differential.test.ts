import { execa } from 'execa';
import fc from 'fast-check';
import { parse, stringify, TomlDate } from 'smol-toml';
import { expect, test } from 'vitest';
import schema from '../src/codex/data/config-schema.json';
import { checkConfigKeys, checkRoleKeys, SCHEMA_VERSION } from '../src/codex/schema.ts';
import { NEWEST, runCodex } from './support/codex.ts';
import { roleFile, sandbox } from './support/sandbox.ts';

const read = (text) => parse(text, { integersAsBigInt: true });
const codex = (box, ...args) =>
  execa(NEWEST.binary, args, { cwd: box.project, env: box.env, extendEnv: false, reject: false });

const anyKey = fc.constantFrom('a', 'enabled', 'name', 'type', 'model', 'command', 'text', 'constructor');
const scalar = fc.oneof(
  fc.boolean(),
  fc.constantFrom(-1n, 0n, 1n, 4n, 300n, 70_000n, 2n ** 40n, 0.5, -2.5, 4, new TomlDate('2027-01-02')),
  fc.constantFrom('', ' ', 'x', 'true', 'high', 'auto', 'read-only'),
);
const junk = fc.oneof(
  scalar,
  scalar,
  fc.array(scalar, { maxLength: 3 }),
  fc.dictionary(anyKey, scalar, { maxKeys: 2 }),
);

/** Mostly what the data says that Codex takes, with something else at any depth. */
function near(ref) {
  const shape = typeof ref === 'string' ? schema.shapes[ref] : ref;
  const lazily = (inner) => fc.constant(null).chain(() => near(inner));
  const entry = (key, inner) => lazily(inner).map((value) => [key, value]);
  const form = ({ fields = {}, required = [], rest = {} }) => {
    const known = Object.entries(fields).map(([key, inner]) => entry(key, inner));
    const other = anyKey.chain((key) => entry(key, rest));
    const extra = fc.array(fc.oneof(other, ...known, ...known), { maxLength: 3 });
    const needed = fc.tuple(...required.map((key) => entry(key, fields[key] ?? rest)));
    return fc.tuple(extra, needed).map((entries) => Object.fromEntries(entries.flat()));
  };
  const fitting = [
    shape.boolean && fc.boolean(),
    shape.integer && fc.constantFrom(BigInt(shape.integer.min ?? 1), BigInt(shape.integer.max ?? 1000)),
    shape.string && fc.constant('x'),
    shape.choices && fc.constantFrom(...shape.choices),
    shape.list && fc.array(lazily(shape.list), { maxLength: 2 }),
    ...Object.entries(shape.variants ?? {}).map(([key, inner]) => lazily(inner).map((value) => ({ [key]: value }))),
    ...(shape.tables ?? []).map(form),
  ].filter(Boolean);
  return fitting.length > 0 ? fc.oneof({ weight: 4, arbitrary: fc.oneof(...fitting) }, junk) : junk;
}

const KEYS = Object.keys(schema.config).filter((key) => key !== 'developer_instructions');
const COMMON_KEYS = ['agents', 'features', 'hooks', 'mcp_servers', 'skills', 'tools', 'approval_policy'];
const setting = fc
  .oneof(fc.constantFrom(...KEYS), fc.constantFrom(...COMMON_KEYS))
  .chain((key) => near(schema.config[key]).map((value) => stringify({ [key]: value }, { numbersAsFloat: true })));

const MISTAKES = [
  'tools = ["Read", "Grep"]',
  'tools = "Read, Grep"',
  'tools = []',
  'skills = []',
  'skills = ["review"]',
  'mcp_servers = ["github"]',
  'hooks = []',
  'permissions = "read-only"',
  'color = "blue"',
  'maxTurns = 5',
  'reasoning_effort = "high"',
  '__proto__ = 1',
  'model_reasoning_effort = ""',
  'nickname_candidates = "Zed"',
  'approval_policy = "untrusted"',
  'sandbox_mode = { read-only = {} }',
  '[instructions]\ntext = "x"',
  '[model]\nname = "x"',
  '[tools]\nallowed = ["Read"]',
  '[tools.web_search]\ncontext_size = "high"',
  '[permissions]\nwrite = false',
  '[[skills]]\nname = "a"',
  '[[skills]]\nname = "a"\n[[skills]]\nname = "b"',
  '[[skills.config]]\npath = "a"',
  '[mcp_servers.a]\nenabled = false',
  '[mcp_servers.a]\nurl = "http://127.0.0.1:1"\nargs = []',
  '[mcp_servers.a]\nurl = "http://127.0.0.1:1"\noauth.client_id = "x"',
  '[mcp_servers.a]\ncommand = "x"\nenv_vars = ["A", { name = "B", source = "remote" }]',
  '[model_providers.openai]\nname = "x"',
  '[model_providers.a]\nname = "x"\nwire_api = "chat"',
  '[agents]\nmax_threads = 1\nmax_concurrent_threads_per_session = 1',
  '[features.multi_agent_v2]\nmax_threads = 1',
  '[projects.a]\ntrust_level = "yes"',
];

test('the data is from the Codex that the tests run', async () => {
  expect((await codex(sandbox(), '--version')).stdout).toBe(`codex-cli ${SCHEMA_VERSION}`);
});

// No role is spawned, so nothing that these files name is ever started.
test('Codex drops exactly the roles in which we find a problem', async () => {
  const settings = [...MISTAKES, ...fc.sample(setting, fc.readConfigureGlobal().numRuns * 3)];
  const texts = settings.map((text, index) => roleFile(`r${index}x`, text));
  const box = sandbox(Object.fromEntries(texts.map((text, index) => [`.codex/agents/${index}.toml`, text])));
  const { requests } = await runCodex(box);
  const offered = new Set(requests[0].raw.match(/About r\d+x/g));

  const disagreements = settings.flatMap((text, index) => {
    const problems = checkRoleKeys(read(texts[index]));
    return offered.has(`About r${index}x`) === (problems.length === 0) ? [] : [{ text, problems }];
  });
  expect(disagreements).toEqual([]);
  expect(offered.size).toBeGreaterThan(settings.length / 4);
  expect(offered.size).toBeLessThan((settings.length * 3) / 4);
});

// The kinds of setting that Codex's documentation shows. Nothing that they name is started.
const DOCUMENTED = [
  'default_permissions = "p"\n[permissions.p.filesystem]\n"~/.cache/x" = "write"\n":minimal" = "read"\n"/keys" = "deny"',
  'default_permissions = "p"\n[permissions.p]\nextends = ":workspace"\nworkspace_roots = { "~/lib" = true }',
  'default_permissions = "p"\n[permissions.p.filesystem]\nglob_scan_max_depth = 2\n":workspace_roots"."**/*.pem" = "deny"',
  'default_permissions = "p"\n[permissions.p.network]\nenabled = true\nmode = "limited"\ndomains."*.test" = "allow"',
  'default_permissions = "p"\n[permissions.p.network.unix_sockets]\n"/run/a.sock" = "allow"\n"/run/b.sock" = "deny"',
  'approval_policy.granular = { sandbox_approval = true, rules = false, mcp_elicitations = true }',
  'sandbox_mode = "workspace-write"\n[sandbox_workspace_write]\nwritable_roots = ["/data"]\nnetwork_access = true',
  '[features.network_proxy]\nenabled = true\ndomains = { "a.test" = "deny" }\nallow_local_binding = true',
  '[features.code_mode]\nenabled = true\nexcluded_tool_namespaces = ["mcp__a"]',
  '[shell_environment_policy]\ninherit = "core"\nexclude = ["A_*"]\nset = { B = "1" }',
  '[mcp_servers.a]\ncommand = "none"\nenv_vars = ["A", { name = "B", source = "remote" }]\ntool_timeout_sec = 1.5',
  '[mcp_servers.a]\nurl = "http://127.0.0.1:1"\nhttp_headers.A = "b"\nscopes = ["r"]\ntools.t.approval_mode = "prompt"',
  'model_provider = "a"\n[model_providers.a]\nname = "A"\nquery_params.v = "1"\nauth = { command = "none" }',
  'model_provider = "amazon-bedrock"\n[model_providers.amazon-bedrock.aws]\nprofile = "p"\nregion = "r"',
  '[otel]\nexporter = { otlp-http = { endpoint = "http://127.0.0.1:1", protocol = "json" } }',
  '[tui]\nnotifications = ["approval-requested"]\nstatus_line = ["model"]\nkeymap.composer.submit = ["enter", "ctrl-m"]',
  '[tools]\nweb_search = { context_size = "low", allowed_domains = ["a.test"], location.country = "JP" }',
  '[apps._default]\nenabled = false\n[apps.a.tools."x/y"]\napproval_mode = "approve"',
  '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "none"\ntimeout = 5',
  'forced_chatgpt_workspace_id = ["a"]\nhistory = { persistence = "none", max_bytes = 9 }\nmemories.use_memories = true',
];

test.for([
  ...DOCUMENTED.map((text) => ['personal', text, true]),
  ['project', 'default_permissions = "p"\npermissions.p.filesystem."/x" = "writable"', false],
  ['personal', 'unheard_of = 1\ntui.unheard_of = 1\nfeatures.unheard_of = true', true],
  ['personal', 'agents = { max_threads = "x", max_concurrent_threads_per_session = 2 }', true],
  ['personal', 'memories = { no_memories_if_mcp_or_web_search = 1, disable_on_external_context = true }', true],
  ['personal', 'model_provider = "ollama"\ndefault_permissions = ":workspace"\npermissions.a = {}', true],
  ['personal', 'permissions.a = {}\nsandbox_mode = "read-only"', true],
  ['personal', 'features.multi_agent_v2 = { min_wait_timeout_ms = 30000, max_wait_timeout_ms = 30000 }', true],
  ['personal', 'notify = 1', false],
  ['personal', 'model_provider = "missing"', false],
  ['project', 'notify = 1\nmodel_provider = "missing"', true],
  ['project', 'model_verbosity = "loud"', false],
  ['project', 'features.multi_agent_v2.unheard_of = 1', false],
  ['project', 'features.multi_agent_v2.max_concurrent_threads_per_session = 0', false],
  ['project', 'features.multi_agent_v2.min_wait_timeout_ms = 30001', false],
  ['project', 'features.multi_agent_v2.default_wait_timeout_ms = 9999', false],
  ['project', 'features.multi_agent_v2.tool_namespace = "a b"', false],
  ['project', 'features.rollout_budget = true', false],
  ['project', 'approval_policy = "untrusted"', false],
  ['project', 'permissions.a = {}', false],
  ['project', 'default_permissions = "missing"', false],
  ['project', 'model_post_turn_compact_threshold_percent = 101', false],
])('a %s config with %j starts: %s', async ([scope, text, starts]) => {
  const file = scope === 'personal' ? '~/.codex/config.toml' : '.codex/config.toml';
  // Listing the features loads the config as a start does, and runs nothing.
  const { exitCode } = await codex(sandbox({ [file]: text }), 'features', 'list');
  const fatal = checkConfigKeys(read(text), scope).some(({ problem }) => problem === 'invalid');
  expect({ codex: exitCode === 0, ours: !fatal }).toEqual({ codex: starts, ours: starts });
});
