// The small English words that show where a clause begins, and whose its verb is.

// biome-ignore format: a word list
export const DETERMINERS = ['the', 'a', 'an', 'this', 'these', 'those', 'my', 'our', 'your', 'its', 'their', 'any',
  'all', 'each', 'every', 'some', 'new', 'missing', 'whatever', 'what', 'anything', 'everything', 'pathname'];

export const PRONOUNS = ['it', 'them', 'those', 'these', 'each', 'me', 'us'];

// biome-ignore format: a word list
export const PREPOSITIONS = ['for', 'of', 'in', 'on', 'to', 'into', 'with', 'from', 'by', 'at', 'as', 'about', 'across',
  'against', 'under', 'inside', 'within', 'around', 'between', 'through', 'using', 'via', 'per', 'like', 'covering',
  'including', 'following', 'involving', 'except', 'outside'];

/** After one of these, a verb tells of something other than the role. */
// biome-ignore format: a word list
export const SUBORDINATORS = ['that', 'which', 'who', 'whose', 'where', 'anywhere', 'wherever', 'when', 'whenever',
  'if', 'whether', 'how', 'why', 'what', 'because', 'so', 'before', 'after', 'while', 'until', 'unless', 'once', 'sure',
  'we', 'i', 'ill', 'they', 'you', 'can', 'could', 'might', 'may', 'would', 'should', 'will', 'must', 'not', 'never',
  'dont', 'doesnt', 'cant', 'cannot', 'is', 'are'];

export const QUESTION_WORDS = ['why', 'how', 'what', 'whats', 'where', 'wheres', 'which', 'who'];

export const JOINTS = [',', 'and', 'or', 'nor', 'then', 'but', '&', '/', '+', '(', ')'];

/** What may stand before a main verb. A phrase comes before any that it begins with. */
// biome-ignore format: a word list
export const LEAD_INS = ['please', 'pls', 'just', 'only', 'also', 'always', 'first', 'now', 'maybe', 'auto', 'go and',
  'can you', 'could you', 'you are', 'youre', 'act as', 'you need', 'you want', 'you', 'it', 'should', 'must', 'will',
  'can', 'may', 'to', 'i want', 'i need', 'ill need', 'id like', 'we need', 'we want', 'need', 'needs', 'want',
  'help me', 'help us', 'help with', 'help', 'helps', 'your job is', 'its job is', 'your task is', 'responsible for',
  'use this agent', 'use this', 'use it', 'use for', 'use', 'used', 'this agent', 'when', 'for',
  'a task needs', 'the parent agent needs', 'the user asks', 'the user wants', 'perform', 'performs', 'conduct',
  'conducts', 'do some', 'take a', 'dont forget', 'never forget', 'be sure', 'remember', 'hand', 'ever', 're'];

// biome-ignore format: a word list
export const NEGATIONS = ['do not', 'does not', 'is not allowed', 'isnt allowed', 'not allowed', 'no need', 'never',
  'not', 'no', 'dont', 'doesnt', 'wont', 'cant', 'cannot', 'mustnt', 'shouldnt', 'without', 'avoid', 'ignore', 'skip',
  'instead of', 'rather than'];

/** Said after a topic, these leave it out. */
// biome-ignore format: a word list
export const DISMISSALS = ['out of scope', 'not needed', 'not allowed', 'forbidden', 'must not be changed',
  'for another team', 'doesnt care', 'dont care'];

/** Nouns for the role itself. What follows "that" or "who" after one is its work. */
// biome-ignore format: a word list
export const PERSONS = ['agent', 'subagent', 'assistant', 'bot', 'helper', 'role', 'specialist', 'expert', 'someone',
  'somebody', 'something', 'guy', 'buddy', 'owner', 'profile', 'focused', 'only', 'work', 'task'];

/** The commonest short words of the other languages that are written in Latin letters. */
// biome-ignore format: a word list
export const FOREIGN_WORDS = ['de', 'del', 'el', 'la', 'le', 'las', 'les', 'los', 'un', 'una', 'une', 'por', 'para',
  'que', 'et', 'du', 'des', 'dans', 'pour', 'der', 'das', 'den', 'die', 'und', 'auf', 'il', 'het', 'een', 'van', 'voor',
  'och', 'dan', 'yang', 'untuk', 'con', 'cho'];
