import fc from 'fast-check';

const AWKWARD = [
  '"',
  '"""',
  "'",
  "'''",
  '\\',
  '\\d',
  '\n',
  '\r\n',
  '\r',
  '\t',
  '`',
  '```',
  '$(x)',
  '$x',
  '{{x}}',
  '-->',
  '<!--',
  '<b>&',
  ' #',
  ': ',
  '\x1b[2J',
  '\x7f',
  '\x85',
  '\u2028',
  '\u202e',
  '\uFEFF',
  '例',
  '😀',
  ' ',
  'a',
  '-',
  '!',
  '[agents]',
];

/** Text made of the pieces that break quoting. */
export const awkwardText = fc
  .array(fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...AWKWARD) }, fc.string({ unit: 'binary', maxLength: 2 })), {
    maxLength: 10,
  })
  .map((parts) => parts.join(''));

/** How people save a file: line endings, a BOM, no final newline. */
export const saving = fc
  .record({ crlf: fc.boolean(), bom: fc.boolean(), bare: fc.boolean() })
  .map(({ crlf, bom, bare }) => (text) => {
    const body = bare ? text.replace(/\n+$/, '') : text;
    return (bom ? '\uFEFF' : '') + (crlf ? body.replaceAll('\n', '\r\n') : body);
  });

const ROOT = [
  'model = "m" # why',
  "model_reasoning_effort = 'low'",
  'notify = [\n  "a", # first\n  "b",\n]',
  'developer_instructions = """\n[agents]\nmodel = 1\n"""',
  '# a comment',
  '',
  '\t"odd key" = 1',
  'big = 9223372036854775807',
  'when = 2020-01-02T03:04:05Z',
];
const AGENTS_AT_ROOT = [
  'agents = {}',
  'agents = { max_threads = 2 }',
  'agents = {enabled=true,a={description="d"}}',
  'agents = {\n  enabled = true, # on\n  a.description = "d",\n}',
  'agents.max_threads = 2',
  'agents . a . description = "d"\nagents.enabled = true',
];
const AGENTS_TABLES = [
  '[agents]',
  '[ "agents" ] # x\n  max_threads = 2',
  '[agents.a]\ndescription = "d"',
  '[agents]\nenabled = true\n# about a\n[agents.a]\ndescription = "d"',
  '[agents.a]\ndescription = "d"\n\n[agents]\nmax_concurrent_threads_per_session = 1_0',
  '[agents]\na = { description = "d" }',
];
const TABLES = [
  '[mcp_servers.s]\ncommand = "c"\nenv = { TOKEN = "t" }',
  '# mine\n[[skills.config]]\nname = "x"\nenabled = false',
  '\n\n[features]',
  '# trailing',
];

/** Valid configs, with `[agents]` in every spelling. */
export const config = fc
  .tuple(
    fc.shuffledSubarray(ROOT),
    fc.option(fc.constantFrom(...AGENTS_AT_ROOT, ...AGENTS_TABLES)),
    fc.shuffledSubarray(TABLES),
    fc.nat(4),
    saving,
  )
  .map(([root, agents, tables, at, save]) => {
    const parts = AGENTS_AT_ROOT.includes(agents)
      ? [...root.toSpliced(at, 0, agents), ...tables]
      : [...root, ...tables.toSpliced(at, 0, ...(agents ? [agents] : []))];
    return save(parts.map((part) => `${part}\n`).join(''));
  });
