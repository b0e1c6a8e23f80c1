// English verbs and the nouns for their work. Only base forms are listed: "fixes", "fixing" and "fixer" follow.

import type { Sense } from '../clause.ts';

// biome-ignore format: word lists
export const VERBS: Record<Sense, string[]> = {
  // These ask for a change whatever their object is, and are seldom said of what a program does.
  mend: ['fix', 'repair', 'mend', 'autofix', 'remediate', 'deflake', 'unbreak', 'implement', 'refactor',
    'rewrite', 'clean up', 'optimize', 'speed up', 'get rid', 'rip out', 'modernize'],
  change: ['edit', 'modify', 'change', 'correct', 'tidy', 'alter', 'touch', 'tweak', 'adjust', 'revise', 'amend', 'reword', 'rework',
    'redo', 'replace', 'swap', 'switch', 'patch', 'resolve', 'solve', 'address', 'squash', 'stabilize', 'silence',
    'eliminate', 'sort out', 'knock out', 'tackle', 'act on', 'revert', 'restore', 'apply', 'integrate', 'wire',
    'hook up', 'set up', 'setup', 'configure', 'install', 'enable', 'disable', 'introduce', 'insert', 'extend',
    'expand', 'finish', 'complete', 'flesh out', 'fill', 'stub', 'mock', 'instrument', 'provision', 'wrap', 'seed',
    'backfill', 'register', 'automate', 'cache', 'paginate', 'cover', 'adapt', 'sanitize', 'parallelize', 'dockerize',
    'containerize', 'develop', 'code', 'prototype', 'style', 'restyle', 'redesign', 'work on', 'update', 'upgrade',
    'bump', 'refresh', 'sync', 'synchronize', 'pin', 'downgrade', 'regenerate', 'backport', 'rebase', 'restructure',
    'reorganize', 'simplify', 'decouple', 'dedupe', 'deduplicate', 'consolidate', 'inline', 'modularize', 'move',
    'unify', 'overhaul', 'streamline', 'clean', 'cleanup', 'delete', 'remove', 'prune', 'purge', 'strip', 'drop',
    'trim', 'kill', 'deprecate', 'retire', 'migrate', 'port', 'tune', 'shrink', 'reduce', 'compress', 'improve',
    'enhance', 'polish', 'harden', 'strengthen', 'tighten', 'increase', 'raise', 'boost', 'reformat', 'normalize',
    'standardize', 'rename', 'localize', 'maintain', 'release', 'deploy', 'publish', 'ship', 'commit', 'merge', 'push'],
  produce: ['write', 'draft', 'author', 'compose', 'build', 'create', 'make', 'add', 'scaffold', 'bootstrap',
    'rebuild', 'generate', 'produce', 'prepare', 'document', 'annotate', 'comment', 'save', 'record', 'put'],
  rearrange: ['split', 'break', 'turn', 'convert', 'transform', 'translate', 'format', 'sort', 'organize', 'extract',
    'decompose'],
  keep: ['keep', 'get', 'bring', 'own', 'handle', 'manage', 'take care', 'look after'],
  run: ['run', 'rerun', 'execute'],
  judge: ['review', 'look over', 'go over', 'approve', 'reject', 'sign off', 'judge', 'grade', 'rate', 'score', 'vet',
    'flag', 'catch', 'spot', 'point out', 'call out', 'comment on', 'enforce', 'police', 'guard', 'warn', 'inspect',
    'audit', 'pentest', 'red team', 'threat model', 'verify', 'validate', 'confirm', 'ensure', 'make sure',
    'double check', 'sanity check', 'cross check', 'fact check', 'prove', 'lint', 'typecheck', 'test', 'smoke test',
    'stress test', 'fuzz', 'qa', 'try to break', 'click through', 'critique', 'criticize', 'roast', 'nitpick',
    'challenge', 'poke holes', 'tear', 'pick apart', 'scrutinize', 'push back', 'be harsh', 'be brutal', 'be critical',
    'be picky', 'be strict', 'proofread', 'spellcheck'],
  check: ['check', 'evaluate', 'assess'],
  seek: ['find', 'search', 'locate', 'look', 'hunt', 'identify', 'detect', 'pinpoint', 'grep', 'uncover', 'scan',
    'investigate', 'dig', 'list', 'enumerate', 'highlight', 'watch', 'monitor', 'keep an eye', 'analyze', 'examine',
    'determine', 'track', 'compare'],
  diagnose: ['diagnose', 'debug', 'troubleshoot', 'root cause', 'bisect', 'reproduce', 'narrow down', 'pin down'],
  plan: ['plan', 'outline', 'break down', 'design', 'architect', 'come up'],
  learn: ['explore', 'figure out', 'find out', 'work out', 'understand', 'learn', 'discover', 'browse', 'navigate',
    'scout', 'survey', 'onboard', 'make sense', 'research', 'look up', 'google', 'study', 'gather', 'collect', 'fetch',
    'query', 'map', 'diagram', 'draw', 'inventory', 'catalog', 'trace', 'triage', 'classify', 'categorize', 'profile',
    'measure', 'benchmark', 'count', 'estimate', 'brainstorm', 'prioritize', 'summarize', 'sum up', 'recap', 'digest',
    'condense', 'distill', 'synthesize', 'tldr', 'explain', 'describe', 'answer', 'teach', 'clarify', 'walk through'],
  tell: ['read', 'skim', 'go through', 'report', 'reply', 'respond', 'tell', 'show', 'return', 'say', 'give',
    'provide', 'output', 'cite', 'leave', 'write up', 'write down', 'compile', 'rank', 'group', 'suggest', 'recommend',
    'propose', 'advise', 'decide', 'think'],
};

/** Nouns that name work, or whoever does it. Any verb that only reads is such a noun too: "security audit". */
// biome-ignore format: word lists
export const WORK_NOUNS: Partial<Record<Sense, string[]>> = {
  change: ['implementation', 'development', 'dev', 'engineer', 'worker', 'programmer', 'fix', 'bugfix', 'hotfix',
    'patch', 'refactor', 'rewrite', 'cleanup', 'update', 'upgrade', 'bump', 'removal', 'optimization', 'translation',
    'localization', 'automation', 'maintenance', 'author'],
  judge: ['verification', 'validation', 'feedback', 'approval', 'inspection', 'verdict', 'opinion', 'critic',
    'gatekeeper', 'gate', 'watchdog', 'assessment', 'evaluation', 'advocate'],
  seek: ['analysis', 'analyst', 'investigation', 'detection', 'comparison'],
  diagnose: ['diagnosis', 'postmortem', 'detective'],
  learn: ['exploration', 'discovery', 'lookup', 'summary', 'overview', 'synthesis', 'explanation', 'walkthrough',
    'question', 'librarian', 'advice', 'suggestion', 'recommendation', 'proposal', 'idea', 'interpretation'],
};

/** Verbs that are nouns unless "the" or the like follows, or they open the sentence: "review tests and build scripts". */
// biome-ignore format: a word list
export const MOSTLY_NOUNS = ['code', 'test', 'build', 'release', 'design', 'style', 'format', 'change', 'commit',
  'merge', 'push', 'deploy', 'cache', 'mock', 'stub', 'seed', 'prototype', 'document', 'comment', 'lint', 'benchmark',
  'profile', 'query', 'search', 'report', 'plan', 'map', 'trace', 'list', 'draft', 'sync', 'switch', 'port', 'setup',
  'cleanup', 'record', 'return', 'output', 'group', 'rate', 'guard', 'flag', 'architect', 'inventory', 'break', 'sort',
  'complete', 'clean', 'inline', 'author', 'root cause', 'qa', 'research', 'audit', 'review'];

/** Verbs that are also the names of what a program does: "audit the login and delete endpoints". */
// biome-ignore format: a word list
export const OFTEN_NOUNS = ['update', 'upgrade', 'patch', 'delete', 'edit', 'create', 'insert', 'restore', 'install',
  'rename', 'move', 'drop', 'refresh', 'publish', 'register', 'save', 'backfill', 'correct', 'tidy'];
