// What a purpose may be about. An entry matches in any form: `fail` stands for "fails" and "failing" too.

import type { Focus } from '../../kinds.ts';

// biome-ignore format: word lists
export const FOCUS_WORDS: Record<Exclude<Focus, 'diagnosis'>, string[]> = {
  security: ['security', 'insecure', 'vulnerability', 'exploit', 'sql injection', 'for injection', 'xss', 'csrf',
    'ssrf', 'owasp', 'cve', 'secret', 'credential', 'pentest', 'threat model', 'harden', 'pii', 'privacy',
    'access control', 'supply chain'],
  tests: ['test', 'coverage', 'e2e', 'pytest', 'jest', 'vitest', 'playwright', 'cypress', 'rspec', 'flaky', 'untested'],
  performance: ['performance', 'perf', 'slow', 'latency', 'profile the', 'faster', 'speed', 'optimize', 'optimization', 'bottleneck',
    'memory leak', 'n+1', 'bundle size'],
  logs: ['log', 'triage', 'alert', 'incident', 'sentry', 'datadog'],
  docs: ['docs', 'documentation', 'readme', 'docstring', 'jsdoc', 'tutorial', 'wiki', 'rfc', 'proofread', 'prose'],
  refactoring: ['refactor', 'restructure', 'simplify', 'deduplicate', 'duplicate', 'duplication', 'dead code', 'unused',
    'tech debt', 'technical debt', 'rename', 'split', 'smell', 'maintainability', 'readability'],
  data: ['database', 'db', 'migration', 'data loss', 'sql', 'postgres', 'mysql', 'sqlite', 'orm', 'prisma', 'backfill'],
  ui: ['ui', 'ux', 'frontend', 'front end', 'css', 'tailwind', 'react', 'vue', 'svelte', 'layout', 'accessibility',
    'a11y', 'wcag', 'responsive', 'figma'],
  infrastructure: ['ci', 'infra', 'infrastructure', 'docker', 'dockerfile', 'kubernetes', 'k8s', 'helm', 'terraform',
    'ansible', 'devops', 'github action'],
};

/** Where a focus's word means something else. */
// biome-ignore format: a word list
export const FALSE_FRIENDS = ['git log', 'commit log', 'migration to', 'migration from', 'design doc', 'up to speed',
  'performance dashboard', 'docker image', 'container image'];

// biome-ignore format: a word list
export const HARD = ['security', 'vulnerability', 'exploit', 'sql injection', 'xss', 'csrf', 'owasp', 'pentest',
  'threat model', 'crypto', 'encryption', 'concurrency', 'race', 'deadlock', 'thread safety', 'architecture',
  'architectural', 'distributed', 'across services', 'tricky', 'subtle'];

export const VISUAL = ['screenshot', 'mockup', 'figma', 'wireframe', 'visual', 'visually'];

export const MECHANICAL = ['count', 'format', 'rename', 'bump', 'typo', 'spelling', 'prettier', 'boilerplate', 'grep'];

/** Each brings a line of method, so it counts only where the purpose says what the role is for. */
// biome-ignore format: word lists
export const METHODS = {
  locate: ['list', 'where', 'usage', 'caller', 'grep', 'locate', 'unused', 'dead code'],
  explain: ['trace', 'map', 'how', 'flow', 'understand'],
  summarise: ['summarize', 'summary'],
  history: ['git history', 'commit history', 'git log', 'blame', 'bisect'],
  compare: ['compare', 'alternative', 'tradeoff', 'trade off'],
  review: ['review', 'reviewer', 'critique'],
  change: ['change', 'diff', 'pr', 'pull request', 'patch', 'commit', 'finished'],
  translate: ['translate', 'translation', 'i18n'],
  upgrade: ['upgrade', 'update dependency', 'dependency update', 'bump dependency', 'update package'],
  design: ['design doc', 'design document', 'rfc', 'adr', 'proposal', 'plan'],
  compatibility: ['breaking change', 'break the api', 'breaking api', 'backward', 'compatibility', 'semver'],
  concurrency: ['concurrency', 'race', 'deadlock', 'thread safety'],
  security: ['security', 'vulnerability', 'owasp'],
  input: ['injection', 'xss', 'csrf', 'ssrf'],
  access: ['auth', 'permission', 'access control'],
  secrets: ['secret', 'credential', 'pii', 'privacy'],
  supply: ['dependency', 'library', 'supply chain'],
  size: ['bundle size', 'image size'],
  accessibility: ['accessibility', 'a11y'],
  queries: ['query', 'index', 'transaction', 'n+1', 'database', 'sql'],
  migrations: ['migration', 'schema', 'backfill', 'data loss'],
};

/** Each takes out a line of ours that would contradict the purpose, so it counts wherever it stands. */
// biome-ignore format: word lists
export const WAIVERS = {
  fix: ['fix', 'repair', 'refactor the code', 'implement'],
  style: ['lint', 'linter', 'formatter', 'reformat', 'format', 'prettier', 'convention', 'naming', 'code style',
    'style guide'],
  tests: ['test', 'coverage'],
  commit: ['commit', 'push', 'rebase', 'squash', 'cherry pick', 'merge', 'open pr', 'create pr', 'raise pr',
    'submit pr', 'open pull request', 'create pull request'],
  deploy: ['deploy', 'deployment', 'publish', 'ship', 'release', 'apply', 'provision', 'destroy'],
  dependencies: ['dependency', 'deps', 'package', 'library', 'install', 'upgrade', 'bump'],
  decide: ['design', 'architect', 'architecture', 'decide', 'decision', 'choose'],
  delegate: ['delegate', 'spawn', 'subagent', 'orchestrate', 'orchestrator', 'coordinate'],
  persist: ['until', 'keep trying', 'keep going'],
  live: ['integration', 'e2e', 'end to end', 'staging', 'production', 'real', 'live'],
  external: ['mcp', 'web', 'online', 'ticket'],
};

// biome-ignore format: a word list
export const REPLY_FORMS = ['json', 'yaml', 'xml', 'csv', 'markdown', 'sarif', 'table', 'bullet', 'checklist',
  'template', 'format', 'one line', 'one word', 'sentence', 'paragraph', 'yes or no', 'pass or fail'];

/** The subjects that a role is named after, the most telling first. Any other word might make a silly name. */
// biome-ignore format: word lists
export const SUBJECTS = [
  ['security', 'privacy', 'pii', 'performance', 'accessibility', 'concurrency', 'architecture', 'compatibility',
    'migration', 'changelog', 'license', 'licence', 'i18n', 'seo', 'payment', 'billing', 'checkout', 'auth', 'login', 'secret',
    'dependency', 'typo', 'naming', 'lint', 'coverage', 'dead code', 'error handling', 'flaky test', 'e2e', 'terraform',
    'docker', 'kubernetes', 'graphql', 'sql', 'css', 'stripe', 'kafka', 'webhook', 'translation', 'frontend', 'backend',
    'mobile', 'ios', 'android', 'docs', 'readme', 'docstring', 'database', 'schema', 'api', 'ui', 'ux', 'ci', 'infra'],
  ['test', 'log', 'build', 'query', 'endpoint', 'component', 'config', 'cache', 'email', 'notification', 'parser',
    'cli', 'release', 'incident', 'ticket', 'history', 'design', 'spec', 'type', 'style', 'react', 'vue', 'rails',
    'django', 'python', 'typescript', 'rust', 'java', 'kotlin', 'swift', 'library', 'conflict'],
  ['bug', 'feature', 'error', 'crash', 'pr', 'data'],
];

/** A review that is about no more than these is a general one. */
// biome-ignore format: a word list
export const GENERAL_WORDS = ['review', 'reviewer', 'check', 'find', 'look', 'report', 'code', 'change', 'diff', 'pr',
  'pull', 'request', 'patch', 'commit', 'work', 'bug', 'problem', 'issue', 'mistake', 'quality', 'correctness', 'the',
  'a', 'my', 'our', 'each', 'all', 'new', 'for', 'in', 'before', 'merge', 'senior', 'careful', 'pathname'];
