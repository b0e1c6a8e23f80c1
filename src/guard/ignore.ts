// Reads .gitignore files, since the guard may not start git.
import os from 'node:os';
import path from 'node:path';
import { quietly, readText } from './disk.ts';
import { escaped, globSource, isWithin } from './paths.ts';

interface IgnoreRule {
  /** It is tried on an absolute path, which for a folder ends in a slash. */
  pattern: RegExp;
  isNegated: boolean;
}

function ignoreRules(text: string, folder: string): IgnoreRule[] {
  const lines = text.split('\n').map((line) => line.trim());
  return lines.flatMap((line) => {
    if (line === '' || line.startsWith('#')) return [];
    const glob = line.replace(/^!|\\|\/$/g, '');
    const anchored = glob.includes('/') ? glob.replace(/^\/?/, '/') : `/**/${glob}`;
    // Every second part is a set of characters, as in `*.py[cod]`.
    const parts = anchored.split(/(\[.+?\])/).map((part, at) => (at % 2 ? part.replace('[!', '[^') : globSource(part)));
    const pattern = quietly(() => new RegExp(`^${escaped(folder)}${parts.join('')}/${line.endsWith('/') ? '' : '?'}$`));
    return pattern ? { pattern, isNegated: line.startsWith('!') } : [];
  });
}

/** Tells whether git ignores a path in this checkout. A tool may add an ignore file of its own, and more lines. */
export function ignoreTest(root: string, ownFile = '', ownLines: string[] = []) {
  const personal = `${process.env.XDG_CONFIG_HOME || `${os.homedir()}/.config`}/git/ignore`;
  const outer = [readText(personal), readText(`${root}/.git/info/exclude`), ...ownLines].join('\n');
  const known = new Map<string, IgnoreRule[] | 'ignored'>();

  function rulesIn(folder: string): IgnoreRule[] | 'ignored' {
    let rules = known.get(folder);
    if (rules) return rules;
    const above = folder === root ? ignoreRules(outer, root) : rulesIn(path.dirname(folder));
    const own = `${readText(`${folder}/.gitignore`)}\n${readText(`${folder}/${ownFile}`)}`;
    rules = above === 'ignored' || isIgnored(folder, true) ? 'ignored' : [...above, ...ignoreRules(own, folder)];
    known.set(folder, rules);
    return rules;
  }

  function isIgnored(file: string, isFolder = false): boolean {
    if (file === root || !isWithin(file, root)) return false;
    const rules = rulesIn(path.dirname(file));
    if (rules === 'ignored') return true;
    return rules.findLast(({ pattern }) => pattern.test(isFolder ? `${file}/` : file))?.isNegated === false;
  }
  return isIgnored;
}

/** Whether git ignores what is put in this folder. Many caches see to that with a .gitignore of their own. */
export const ignoresAllIn = (root: string, folder: string): boolean => ignoreTest(root)(`${folder}/any`);
