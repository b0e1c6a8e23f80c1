// biome-ignore-all format: word lists

/** English verbs in their base form, by what they say about the kind of a role. */
export const VERBS = {
  // These ask for a change whatever their object is, and are seldom said of what a program does.
  mend: ['fix', 'repair', 'remediate', 'implement', 'refactor', 'rewrite', 'clean up', 'optimize', 'speed up',
    'get rid', 'modernize'],
  change: ['edit', 'modify', 'change', 'correct', 'tidy', 'tweak', 'adjust', 'revise', 'rework', 'replace', 'swap',
    'switch', 'patch', 'resolve', 'solve', 'address', 'squash', 'stabilize', 'eliminate', 'knock out', 'tackle',
    'revert', 'apply', 'integrate', 'wire', 'configure', 'install', 'enable', 'disable', 'extend', 'fill',
    'insert', 'wrap', 'stub', 'backfill', 'register', 'automate', 'code', 'style', 'redesign', 'work on',
    'update', 'upgrade', 'bump', 'sync', 'synchronize', 'expand', 'sort imports', 'regenerate', 'backport', 'rebase',
    'restructure', 'reorganize', 'move', 'clean', 'delete', 'remove', 'prune', 'drop', 'migrate', 'port', 'tune',
    'shrink', 'improve', 'enhance', 'polish', 'harden', 'increase', 'reformat', 'rename', 'localize', 'maintain',
    'release', 'deploy', 'publish', 'ship', 'commit', 'push', 'introduce', 'strip', 'sort out'],
  // What these make may be a file or a reply: "write tests", "write a summary".
  produce: ['write', 'draft', 'author', 'build', 'create', 'make', 'add', 'scaffold', 'set up', 'generate', 'produce',
    'prepare', 'document', 'annotate', 'comment', 'split', 'turn', 'convert', 'translate', 'format',
    'consolidate', 'deduplicate', 'reduce', 'simplify', 'develop'],
  // These change files only where their object says so: "keep the docs up to date".
  vague: ['keep', 'get', 'own', 'handle', 'manage', 'put', 'save', 'touch', 'raise', 'finish', 'complete', 'extract',
    'organize', 'break', 'merge', 'support', 'secure', 'cache', 'mock', 'pin', 'inline', 'bring'],
  run: ['run', 'rerun', 'execute'],
  judge: ['review', 'look over', 'approve', 'reject', 'judge', 'grade', 'flag', 'catch', 'spot', 'point out',
    'comment on', 'drop a comment', 'enforce', 'police', 'warn', 'inspect', 'audit', 'pentest', 'threat model',
    'verify', 'validate', 'confirm', 'ensure', 'make sure', 'double check', 'lint', 'test', 'qa', 'try to break',
    'critique', 'criticize', 'challenge', 'push back', 'tear', 'be harsh', 'nitpick', 'proofread', 'sanity check'],
  check: ['check', 'evaluate', 'assess', 'is', 'are'],
  seek: ['find', 'search', 'locate', 'look', 'hunt', 'identify', 'detect', 'grep', 'scan', 'investigate', 'dig', 'list',
    'watch', 'monitor', 'analyze', 'examine', 'track', 'compare'],
  diagnose: ['diagnose', 'debug', 'troubleshoot', 'bisect', 'reproduce'],
  plan: ['plan', 'outline', 'break down', 'design', 'architect', 'come up', 'make a call', 'build a case'],
  learn: ['explore', 'figure out', 'find out', 'work out', 'make sense', 'understand', 'learn', 'discover', 'scout',
    'research', 'look up', 'study', 'gather', 'collect', 'map', 'draw', 'trace', 'triage', 'profile', 'measure',
    'count', 'add up', 'expand on', 'estimate', 'summarize', 'tldr', 'explain', 'describe', 'answer', 'why', 'how',
    'what', 'where'],
  tell: ['read', 'report', 'reply', 'respond', 'tell', 'show', 'return', 'say', 'give', 'provide', 'output', 'leave',
    'write up', 'write down', 'compile', 'suggest', 'recommend', 'propose', 'decide'],
};

/** Verbs of change that are often figures of speech: "apply common sense", "reduce a log to its errors". */
export const FIGURATIVE = ['apply', 'resolve', 'solve', 'address', 'tackle', 'expand', 'fill', 'wrap', 'switch', 'drop',
  'introduce', 'eliminate', 'strip', 'shrink', 'reduce', 'simplify', 'split', 'convert', 'consolidate', 'maintain',
  'correct', 'tune', 'improve', 'increase', 'generate', 'document'];

/** Nouns for work, or for whoever does it. Most verbs that only read are such nouns too: "security audit". */
export const WORK_NOUNS = {
  change: ['implementation', 'development', 'dev', 'engineer', 'worker', 'fix', 'patch', 'refactor', 'cleanup',
    'update', 'upgrade', 'optimization', 'translation', 'automation', 'maintenance', 'author', 'bugfix', 'tweak',
    'bump'],
  judge: ['verification', 'validation', 'feedback', 'opinion', 'critic', 'gatekeeper', 'gate', 'assessment'],
  seek: ['analysis', 'analyst', 'investigation', 'comparison'],
  learn: ['exploration', 'lookup', 'summary', 'synthesis', 'explanation', 'question', 'suggestion', 'advisor'],
};

/** Verbs that are nouns in a list, unless "the" or the like follows: "review tests and build scripts". */
export const MOSTLY_NOUNS = ['code', 'test', 'build', 'release', 'design', 'style', 'format', 'change', 'commit',
  'merge', 'push', 'deploy', 'document', 'comment', 'lint', 'profile', 'search', 'report', 'plan', 'map', 'trace',
  'list', 'draft', 'sync', 'switch', 'port', 'return', 'output', 'flag', 'clean', 'qa', 'audit', 'review'];

/** Verbs that also name what a program does, or describe it: "audit the login and delete endpoints". */
export const OFTEN_NOUNS = ['update', 'upgrade', 'patch', 'delete', 'edit', 'create', 'insert', 'install', 'rename',
  'move', 'drop', 'publish', 'register', 'backfill', 'correct', 'tidy'];
