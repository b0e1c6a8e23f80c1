// Codex's `.rules` files, which allow or hold back commands. They are Starlark programs, and we do not run them.

import { join } from 'node:path';
import { type Files, listIfPossible, readIfPossible } from '../disk/files.ts';

export interface RulesFile {
  path: string;
  /** Whether it may let a command out of the sandbox. */
  allows: boolean;
  /** Whether it may forbid a command, or ask about one. */
  bans: boolean;
  /** A bracket or a quote is left open. */
  isBroken: boolean;
}

const LONG_STRING = /("""|''')[\s\S]*?\1/;
const STRING = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'/;
const STRING_OR_COMMENT = new RegExp(`${LONG_STRING.source}|${STRING.source}|#.*`, 'g');

/** The code without its comments, and with a plain word in place of each string. */
function bareCode(text: string): string {
  return text.replace(STRING_OR_COMMENT, (token) => {
    if (token.startsWith('#')) return '';
    if (/^["']+allow["']+$/.test(token)) return '<allow>';
    return /^["']+(?:forbid|prompt|deny)/.test(token) ? '<ban>' : '<text>';
  });
}

/** A rule with no decision allows, and a decision that is not written out may be either kind. */
function judge(text: string): Omit<RulesFile, 'path'> {
  const code = bareCode(text);
  const count = (pattern: RegExp) => code.match(pattern)?.length ?? 0;

  const banningRules = count(/\bprefix_rule\s*\([^()]*\bdecision\s*=\s*<ban>\s*[,)]/g);
  const allowingDecisions = count(/\bdecision\s*=\s*<allow>\s*[,)]/g);
  const isUnpaired = ([open = '', close = '']: string) => code.split(open).length !== code.split(close).length;
  return {
    allows: count(/\bprefix_rule\b/g) > banningRules,
    bans: code.includes('<ban>') || count(/\bdecision\b/g) > allowingDecisions,
    isBroken: ['()', '[]', '{}'].some(isUnpaired) || /["']/.test(code),
  };
}

export const rulesFolder = (layerFolder: string): string => join(layerFolder, 'rules');

/** The files of one layer. One that cannot be read may hold anything. */
export function readRulesFiles(files: Files, layerFolder: string): RulesFile[] {
  const folder = rulesFolder(layerFolder);
  const names = listIfPossible(files, folder).filter((name) => name.endsWith('.rules'));
  return names.map((name) => {
    const path = join(folder, name);
    const text = readIfPossible(files, path);
    return text === undefined ? { path, allows: true, bans: true, isBroken: false } : { path, ...judge(text) };
  });
}
