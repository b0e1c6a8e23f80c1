// Codex's `.rules` files. A command that an `allow` rule matches runs outside the sandbox, and `--ignore-rules` drops
// the user's `forbidden` and `prompt` rules together with those.

import { dirname, join } from 'node:path';
import { type Files, listIfPossible, readIfPossible } from '../disk/files.ts';
import type { LoadedLayer } from './in-force.ts';

export interface Rules {
  /** A file that may let a command out of the sandbox. */
  allowing: string | undefined;
  /** `--ignore-rules` drops every such rule, and nothing that holds a command back. */
  areIgnorable: boolean;
}

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*/g;
const BAN = /^(?:forbid|prompt|deny)/;

/** The files are Starlark programs. A decision that is not written out may be either kind. */
function decisionsIn(text: string): { allows: boolean; bans: boolean } {
  const code = text.replace(STRING_OR_COMMENT, (token) => {
    if (token.startsWith('#')) return '';
    const word = token.slice(1, -1);
    return word === 'allow' ? '"allow"' : BAN.test(word) ? '"ban"' : '""';
  });
  const count = (pattern: RegExp) => code.match(pattern)?.length ?? 0;
  return {
    // A rule with no decision allows.
    allows: count(/\bprefix_rule\b/g) > count(/\bprefix_rule\s*\([^()]*\bdecision\s*=\s*"ban"\s*[,)]/g),
    bans: code.includes('"ban"') || count(/\bdecision\b/g) > count(/\bdecision\s*=\s*"allow"\s*[,)]/g),
  };
}

export function readRules(files: Files, layers: LoadedLayer[]): Rules {
  const found = layers.flatMap(({ type, file, dotCodexFolder }) => {
    const home = dotCodexFolder ?? (file && dirname(file));
    const folder = home && join(home, 'rules');
    const paths = folder ? listIfPossible(files, folder).map((name) => join(folder, name)) : [];
    return paths
      .filter((path) => path.endsWith('.rules'))
      .map((path) => {
        const text = readIfPossible(files, path);
        const decisions = text === undefined ? { allows: true, bans: true } : decisionsIn(text);
        // `--ignore-rules` leaves an administrator's files in force.
        return { path, ...decisions, isKept: type !== 'user' && type !== 'project' };
      });
  });
  return {
    allowing: found.find(({ allows }) => allows)?.path,
    areIgnorable: found.every(({ allows, bans, isKept }) => (isKept ? !allows : !bans)),
  };
}
