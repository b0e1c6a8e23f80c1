// The objects that settle what a verb means.
// biome-ignore-all format: word lists

/** Looking for these is judging. */
export const FLAWS = ['bug', 'issue', 'problem', 'flaw', 'mistake', 'regression', 'vulnerability', 'hole', 'risk',
  'smell', 'violation', 'inconsistency', 'typo', 'gap', 'injection', 'xss', 'leak', 'secret', 'race', 'edge case',
  'missing', 'unsafe', 'breaking change', 'security', 'correctness', 'quality', 'accessibility', 'privacy', 'pii',
  'convention', 'improvement'];

export const FAILURES = ['fail', 'failure', 'error', 'crash', 'broken', 'broke', 'bug', 'exception', 'flaky', 'timeout',
  'outage', 'red', 'stack trace', 'incident', 'defect'];

export const CAUSES = ['why', 'the cause', 'root cause', 'its cause', 'went wrong'];

/** Asking after these is finding out, even where a flaw is named: "search the web for known issues". */
export const INQUIRIES = ['how', 'web', 'history', 'the log', 'tracker', 'alternative', 'official', 'impact'];

/** Things to write that are a reply, and not a file. */
export const REPLIES = ['summary', 'report', 'plan', 'overview', 'list', 'map', 'explanation', 'analysis', 'answer',
  'recommendation', 'suggestion', 'finding', 'result', 'breakdown', 'outline', 'estimate', 'brief', 'comparison',
  'inventory', 'timeline', 'proposal', 'roadmap', 'strategy', 'idea', 'context', 'understanding', 'option',
  'information', 'diagram', 'graph', 'note', 'writeup', 'checklist', 'matrix', 'task', 'step', 'ticket', 'question',
  'decision', 'issue', 'mental model', 'plain english', 'criteria', 'hypothesis', 'commit message', 'pr description',
  'how', 'summarize', 'explain', 'investigate', 'suggest'];

/** A phrase that ends in one of these names work that only reads: "upgrade plan". */
export const READING_TITLES = ['review', 'reviewer', 'audit', 'auditor', 'analysis', 'triage', 'plan', 'suggestion',
  'police', 'gatekeeper', 'verification', 'assessment', 'checker', 'advisor', 'summary', 'lookup', 'estimate',
  'explainer', 'impact', 'check', 'gate'];

/** Things to give that are a judgement. */
export const VERDICTS = ['review', 'feedback', 'verdict', 'critique', 'opinion', 'assessment', 'audit', 'score',
  'evaluation', 'review comment', 'threat model', 'point out'];

/** What lies in a repository's files. */
export const ARTEFACTS = ['pathname', 'file', 'code', 'test', 'docs', 'documentation', 'readme', 'changelog',
  'release note', 'docstring', 'page', 'function', 'class', 'component', 'module', 'import', 'type', 'helper', 'api',
  'endpoint', 'frontend', 'backend', 'ui', 'css', 'config', 'schema', 'migration', 'query', 'index', 'dependency',
  'package', 'version', 'script', 'fixture', 'spec', 'guide', 'tutorial', 'feature', 'fix', 'patch', 'change',
  'route', 'handler', 'hook', 'job', 'story', 'benchmark', 'mode', 'translation', 'coverage', 'conflict', 'error',
  'ones', 'app', 'string', 'workflow', 'bundle', 'mock', 'client', 'boilerplate', 'codemod'];

/** Running these changes files. Running anything else is taken for a check. */
export const CHORES = ['formatter', 'format', 'fmt', 'prettier', 'codemod', 'codegen', 'migration', 'fix', 'write',
  'plan', 'implementation'];

/** The state that something is brought into or kept in: "get CI green". */
export const END_STATES = ['green', 'pass', 'up to date', 'updated', 'current', 'in sync', 'working', 'true'];

/** A ban on editing only these is a ban on all editing. */
export const EVERYTHING = ['anything', 'nothing', 'file', 'repo', 'repository', 'codebase', 'any', 'no', 'a', 'the',
  'it', 'them', 'yourself', 'at', 'all', 'change', 'edit'];
