// What a purpose may be about. An entry matches in any form: `fail` stands for "fails" and "failing" too.
// biome-ignore-all format: word lists

export const FOCUS_WORDS = {
  security: ['security', 'vulnerability', 'for injection', 'xss', 'csrf', 'owasp', 'cve', 'secret', 'pii', 'privacy'],
  tests: ['test', 'coverage', 'e2e', 'flaky'],
  performance: ['performance', 'slow', 'latency', 'faster', 'speed', 'optimize', 'bottleneck', 'n+1', 'profile the'],
  logs: ['log', 'triage', 'incident'],
  docs: ['docs', 'documentation', 'readme', 'docstring', 'proofread'],
  refactoring: ['refactor', 'simplify', 'duplicate', 'dead code', 'unused', 'tech debt', 'rename', 'split'],
  data: ['database', 'db', 'migration', 'sql', 'postgres'],
  ui: ['ui', 'ux', 'frontend', 'front end', 'css', 'react', 'vue', 'accessibility'],
  infrastructure: ['ci', 'infra', 'infrastructure', 'dockerfile', 'kubernetes', 'terraform', 'github action'],
};

export const HARD = ['xss', 'sql injection', 'crypto', 'architecture', 'distributed', 'across services', 'tricky'];

export const MECHANICAL = ['count', 'format', 'rename', 'typo', 'grep', 'list'];

/** Each brings a line of method, so it counts only where the purpose says what the role is for. */
export const METHODS = {
  locate: ['list', 'where', 'usage', 'caller', 'locate', 'unused', 'dead code'],
  explain: ['trace', 'flow'],
  summarise: ['summarize', 'summary'],
  history: ['git history', 'git log', 'blame'],
  review: ['review', 'reviewer'],
  change: ['change', 'diff', 'pr', 'pull request', 'patch', 'commit', 'finished'],
  translate: ['translate', 'translation', 'i18n'],
  upgrade: ['upgrade', 'update dependency', 'bump dependency'],
  design: ['design doc', 'rfc', 'adr', 'the plan', 'plan reviewer', 'implementation plan'],
  compatibility: ['breaking change', 'break the api', 'compatibility'],
  concurrency: ['concurrency', 'race', 'deadlock'],
  security: ['security', 'vulnerability', 'owasp', 'pentest', 'threat model'],
  supply: ['dependency', 'supply chain'],
  queries: ['query', 'index', 'n+1'],
  migrations: ['migration', 'schema'],
};

/** Each takes out a line of ours that would contradict the purpose, so it counts wherever it stands. */
export const WAIVERS = {
  fix: ['fix', 'repair', 'implement'],
  style: ['lint', 'linter', 'formatter', 'format', 'reformat', 'prettier', 'convention', 'naming', 'style'],
  tests: ['test', 'coverage'],
  commit: ['commit', 'push', 'rebase', 'merge branch', 'open a pr', 'open pr', 'open a pull', 'create a pr'],
  deploy: ['deploy', 'deployment', 'publish', 'ship', 'release', 'apply', 'provision', 'destroy'],
  dependencies: ['dependency', 'package', 'library', 'install', 'upgrade', 'bump'],
  decide: ['design', 'architect', 'architecture', 'decide', 'decision', 'choose'],
  delegate: ['delegate', 'spawn', 'subagent', 'orchestrate', 'orchestrator', 'coordinate'],
  persist: ['until', 'keep trying', 'keep going'],
  live: ['integration', 'e2e', 'endtoend', 'staging', 'production', 'real', 'live'],
  external: ['mcp', 'web', 'online', 'ticket'],
};

export const REPLY_FORMS = ['json', 'yaml', 'xml', 'csv', 'markdown', 'table', 'bullet', 'checklist', 'template',
  'format', 'one line', 'one word', 'sentence', 'paragraph', 'output just', 'reply with'];

/** The subjects that a role is named after, the most telling first. Any other word might make a silly name. */
export const SUBJECTS = [
  ['security', 'privacy', 'pii', 'performance', 'accessibility', 'concurrency', 'architecture', 'migration', 'license',
    'i18n', 'seo', 'payment', 'billing', 'auth', 'login', 'secret', 'dependency', 'typo', 'naming', 'lint', 'coverage',
    'dead code', 'error handling', 'flaky test', 'terraform', 'docker', 'sql', 'css', 'frontend', 'backend', 'mobile',
    'design', 'docs', 'database', 'schema', 'api', 'ui', 'ci', 'infra', 'correctness', 'race'],
  ['test', 'log', 'build', 'query', 'endpoint', 'component', 'config', 'parser', 'cli', 'release', 'ticket', 'history',
    'type', 'style', 'react', 'rails', 'python', 'typescript', 'rust', 'library', 'caller', 'flow'],
  ['bug', 'feature', 'error', 'pr', 'data'],
];

/** A review that is about no more than these is a general one. */
export const GENERAL_WORDS = ['review', 'reviewer', 'check', 'find', 'code', 'change', 'diff', 'pr', 'pull', 'request',
  'commit', 'bug', 'problem', 'the', 'my', 'our', 'for', 'in', 'pathname'];
