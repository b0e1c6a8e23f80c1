// The small English words that show where a clause begins, and whose its verb is.
// biome-ignore-all format: word lists

export const DETERMINERS = ['the', 'a', 'an', 'this', 'my', 'our', 'your', 'its', 'their', 'any', 'all', 'each',
  'every', 'some', 'new', 'missing', 'whatever', 'what', 'anything', 'pathname'];

export const PRONOUNS = ['it', 'them', 'those', 'these', 'me', 'us'];

export const PREPOSITIONS = ['for', 'of', 'in', 'on', 'to', 'into', 'with', 'from', 'by', 'at', 'as', 'about', 'across',
  'against', 'under', 'inside', 'around', 'using', 'like', 'including', 'following', 'involving', 'except', 'outside'];

export const AUXILIARIES = ['can', 'could', 'might', 'may', 'would', 'should', 'will', 'must', 'is', 'are', 'keep'];

/** After one of these, a verb tells of something other than the role. */
export const SUBORDINATORS = ['that', 'which', 'who', 'where', 'anywhere', 'when', 'whenever', 'if', 'whether', 'how',
  'why', 'what', 'because', 'so', 'before', 'after', 'while', 'until', 'unless', 'sure', 'we', 'i', 'ill', 'they',
  'you', 'not', 'never', 'dont', ...AUXILIARIES];

export const JOINTS = [',', ';', ':', '(', ')', '&', '/', '+', 'and', 'or', 'nor', 'then', 'but'];

/** What may stand before a main verb. A phrase comes before any that it begins with. */
export const LEAD_INS = ['please', 'just', 'also', 'otherwise', 'always', 'first', 'auto', 'you are', 'you need',
  'you', 'youre', 'allowed', 'it', 'should', 'must', 'will', 'can', 'may', 'to', 'i want', 'i need', 'ill need',
  'we need', 'help me', 'help', 'your job is', 'responsible for', 'use this agent', 'use', 'when', 'for',
  'a task needs', 'the user asks', 'perform', 'performs', 'dont forget', 'hand', 'ever'];

export const NEGATIONS = ['do not', 'does not', 'isnt allowed', 'no need', 'never', 'not', 'no', 'dont', 'doesnt',
  'wont', 'cant', 'cannot', 'shouldnt', 'without', 'avoid', 'ignore', 'skip'];

/** Said after a topic, these leave it out. */
export const DISMISSALS = ['out of scope', 'not needed', 'not be changed', 'another team', 'care about'];

/** Nouns for the role itself, which say nothing of its work. */
export const PERSONS = ['agent', 'subagent', 'assistant', 'bot', 'helper', 'role', 'specialist', 'expert', 'someone',
  'something', 'guy', 'owner', 'profile', 'focused', 'only', 'work', 'task'];

export const SHORT_FORMS: Record<string, string> = { 'q&a': 'questions', deps: 'dependencies', perf: 'performance',
  a11y: 'accessibility' };

/** The commonest short words of the other languages that are written in Latin letters. */
export const FOREIGN_WORDS = ['de', 'el', 'la', 'le', 'les', 'los', 'una', 'por', 'para', 'que', 'et', 'du', 'des',
  'dans', 'pour', 'der', 'das', 'die', 'und', 'il', 'het', 'een', 'och', 'yang', 'cho'];
