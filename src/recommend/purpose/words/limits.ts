// The English words before a path that say what a role may do there.
// biome-ignore-all format: word lists

export const NEGATIONS = ['never', 'not', 'dont', 'doesnt', 'cant', 'cannot', 'mustnt', 'shouldnt', 'isnt', 'without',
  'avoid', 'no', 'nothing'];

/** "Don't just edit it" and "don't forget it" ban nothing. */
export const FALSE_BANS = ['not only', 'not just', 'dont just', 'forget', 'hesitate'];

export const TOUCHING = ['touch', 'edit', 'modify', 'change', 'alter', 'write', 'overwrite', 'rewrite', 'update',
  'regenerate', 'record', 'mess', 'review', 'read', 'work'];

/** A ban with these beside a word for touching is still on the whole folder: "never edit or delete the tests in it". */
export const WHOLE_FILES = ['generated', 'vendored', 'code', 'source', 'test', 'snapshot', 'migration', 'docs',
  'fixture', 'make', 'add', 'delete', 'remove'];

export const EXCEPTIONS = ['except', 'excluding', 'outside', 'other than', 'apart from', 'that isnt'];

export const KEEPING_OUT = ['ignore', 'skip', 'exclude', 'leave', 'stay out', 'keep out', 'hands off', 'away from',
  'off limits', 'protected'];

export const KEEPING_IN = ['exclusively', 'solely', 'restricted', 'limited', 'confined', 'stay', 'stick',
  'keep your changes', 'keep changes', 'restrict changes', 'limit changes', 'limit edits', 'restrict edits'];

export const SOURCES = ['from', 'based on', 'according', 'against', 'per', 'see', 'follow', 'read', 'use', 'using',
  'with', 'listed', 'described'];

/** What may stand around one of those, and leaves it plain. */
export const FILLERS = ['the', 'any', 'anything', 'file', 'files', 'folder', 'directory', 'in', 'under', 'inside',
  'within', 'to', 'of', 'for', ':', '(', ',', 'or', 'with', 'allowed', 'ever', 'hand', 'manually', 'directly', 're'];

/** A limit with one of these holds only at times: "unless I ask", "where possible", "from the build". */
export const CONDITIONS = ['unless', 'without', 'if', 'when', 'where', 'until', 'before', 'after', 'from'];

/** A bare name between one of each is a path: "never touch vendor or dist". */
export const BEFORE_NAME = ['touch', 'edit', 'modify', 'change', 'in', 'under', 'except', 'outside', 'leave', 'than',
  'of', 'away from', 'touch only', 'edit only', 'modify only', 'change only'];
export const AFTER_NAME = ['and', 'or', 'but', 'except', 'only', 'alone', 'for', 'must', 'should', 'may', 'that', ','];

/** The cues whose typos are mended. */
export const MISTYPED = ['only', 'never', 'touch', 'except', 'modify'];
