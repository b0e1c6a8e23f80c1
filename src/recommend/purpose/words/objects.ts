// The objects that settle what a verb means.

/** Looking for these is judging. */
// biome-ignore format: a word list
export const FLAWS = ['bug', 'issue', 'problem', 'flaw', 'defect', 'mistake', 'regression', 'vulnerability', 'hole',
  'weakness', 'risk', 'risky', 'smell', 'antipattern', 'anti pattern', 'violation', 'inconsistency', 'typo', 'gap',
  'injection', 'xss', 'csrf', 'leak', 'secret', 'credential', 'race', 'deadlock', 'edge case', 'missing', 'unsafe',
  'insecure', 'incorrect', 'breaking change', 'security', 'correctness', 'quality', 'compliance', 'readability',
  'maintainability', 'accessibility', 'a11y', 'mismatch', 'untested', 'dangerous', 'drift', 'privacy', 'pii'];

/** Asking whether work is one of these, or holding it against one, asks for a verdict. */
// biome-ignore format: a word list
export const STANDARDS = ['against', 'criteria', 'convention', 'guideline', 'rule', 'standard', 'checklist', 'rubric',
  'correct', 'pass', 'safe', 'ready', 'good', 'meet'];

// biome-ignore format: a word list
export const FAILURES = ['fail', 'failure', 'error', 'crash', 'broken', 'broke', 'bug', 'exception', 'flaky', 'hang',
  'timeout', 'panic', 'outage', 'red', 'stack trace', 'incident', 'defect'];

export const CAUSES = ['why', 'the cause', 'root cause', 'its cause', 'culprit', 'went wrong'];

/** Asking after these is finding out, even where a flaw is named: "search the web for known issues". */
// biome-ignore format: a word list
export const INQUIRIES = ['how', 'usage', 'caller', 'web', 'online', 'github', 'history', 'the log', 'tracker',
  'option', 'alternative', 'official', 'impact'];

/** Things to write that are a reply, and not a file. */
// biome-ignore format: a word list
export const REPLIES = ['summary', 'report', 'plan', 'overview', 'list', 'map', 'explanation', 'analysis', 'answer',
  'recommendation', 'suggestion', 'finding', 'result', 'digest', 'recap', 'breakdown', 'outline', 'estimate', 'brief',
  'comparison', 'inventory', 'timeline', 'proposal', 'roadmap', 'strategy', 'idea', 'context', 'picture', 'advice',
  'understanding', 'hypothesis', 'option', 'information', 'diagram', 'graph', 'note', 'fact', 'evidence', 'insight',
  'writeup', 'checklist', 'matrix', 'task', 'subtask', 'step', 'ticket', 'requirement', 'question', 'reply', 'point',
  'conclusion', 'decision', 'observation', 'walkthrough', 'rundown', 'bullet', 'problem', 'mental model', 'takeaway',
  'plain english', 'plain language', 'commit message', 'pr description', 'action item', 'severity', 'issue',
  'how', 'summarize', 'explain', 'investigate', 'suggest', 'compare'];

/** Things to give that are a judgement. */
// biome-ignore format: a word list
export const VERDICTS = ['review', 'feedback', 'verdict', 'critique', 'opinion', 'assessment', 'audit', 'score',
  'grade', 'rating', 'approval', 'criticism', 'evaluation', 'review comment', 'point out', 'threat model'];

/** Work that is handed in to be judged. */
export const SUBMISSIONS = ['pr', 'pull request', 'diff', 'patch', 'change', 'commit', 'finished'];

/** What lies in a repository's files. */
// biome-ignore format: a word list
export const ARTEFACTS = ['pathname', 'file', 'code', 'test', 'spec', 'docs', 'documentation', 'readme', 'changelog',
  'release note', 'docstring', 'page', 'function', 'method', 'class', 'component', 'module', 'import', 'type', 'helper',
  'endpoint', 'route', 'css', 'config', 'hook', 'schema', 'migration', 'query', 'index', 'dependency', 'package',
  'version', 'lockfile', 'script', 'fixture', 'feature', 'fix', 'patch', 'change', 'translation', 'string', 'constant',
  'logic', 'unused', 'conflict', 'ones'];

/** Running these judges. */
// biome-ignore format: a word list
export const CHECKS = ['test', 'suite', 'lint', 'linter', 'check', 'typecheck', 'ci', 'e2e', 'build', 'benchmark',
  'pytest', 'jest', 'vitest', 'playwright', 'eslint', 'tsc', 'mypy', 'clippy', 'rspec', 'vet', 'scan', 'audit'];

/** Running these changes files. */
// biome-ignore format: a word list
export const CHORES = ['formatter', 'format', 'fmt', 'prettier', 'codemod', 'codegen', 'migration', 'generator', 'fix',
  'write', 'plan', 'implementation'];

/** The state that something is brought into or kept in: "get CI green". */
// biome-ignore format: a word list
export const END_STATES = ['green', 'pass', 'up to date', 'updated', 'current', 'in sync', 'working', 'compile',
  'accurate', 'tidy', 'fixed', 'true'];

/** Whoever owns one of these changes it. Whoever owns a quality, such as security, may only judge it. */
// biome-ignore format: a word list
export const PARTS = ['frontend', 'backend', 'api', 'ui', 'pathname', 'docs', 'documentation', 'implementation',
  'conflict', 'error'];

/** A ban on editing only these is a ban on all editing. */
// biome-ignore format: a word list
export const EVERYTHING = ['anything', 'nothing', 'file', 'repo', 'repository', 'codebase', 'any',
  'no', 'a', 'the', 'thing', 'it', 'them', 'itself', 'yourself', 'at', 'all', 'change', 'edit', 'directly', 'please'];

/** What a role can still change where it must leave the code alone. */
export const BESIDE_CODE = ['test', 'spec', 'docs', 'documentation', 'readme', 'changelog', 'comment', 'pathname'];
