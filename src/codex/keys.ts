// Codex's names for the keys that several parts of this program read or write.

export const MODEL_KEY = 'model';
export const EFFORT_KEY = 'model_reasoning_effort';
export const SUMMARY_KEY = 'model_reasoning_summary';
export const NICKNAMES_KEY = 'nickname_candidates';
export const INSTRUCTIONS_KEY = 'developer_instructions';
