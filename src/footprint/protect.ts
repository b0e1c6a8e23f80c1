// The rules "Never change `PATH`." that `--protect` adds to AGENTS.md. The guard reads none of them, and 0.1.0 wrote
// nothing else, so a path can look protected and not be.

import { posix } from 'node:path';
import { instructionFiles } from '../codex/instructions.ts';
import type { Setup } from '../codex/setup.ts';
import { readIfPossible } from '../disk/files.ts';

import { command } from '../text/command.ts';
import { readCodeSpans, shellWord } from '../text/encode.ts';
import { layersOverTarget, protectedPaths } from './guard.ts';

export function pathsInRules(text: string): { path: string; line: number }[] {
  return text.split('\n').flatMap((line, at) => {
    const [rule = ''] = /Never change `.*/.exec(line) ?? [];
    return readCodeSpans(rule).map((path) => ({ path, line: at + 1 }));
  });
}

/** Only a line in our own wording is surely about a path. */
const OUR_RULE = /^- Never change `[^`]+`\.\s*$/;
const OUTSIDE_REPO = /^(?:\.\.|~|\/|[a-z]:)/i;

/** Each instruction file that names paths which no config protects, with what to say about it. */
export function* unenforcedRules(setup: Setup) {
  const { files, place } = setup;
  const notes = layersOverTarget(setup).flatMap(({ file }) => protectedPaths(readIfPossible(files, file) ?? ''));
  const plain = (path: string) => posix.join('/', path.replaceAll('\\', '/'), '.').toLowerCase();
  const isCovered = (path: string) => notes.some((note) => `${plain(path)}/`.startsWith(`${plain(note)}/`));

  for (const file of instructionFiles(setup)) {
    const lines = (readIfPossible(files, file) ?? '').split('\n');
    const rules = pathsInRules(lines.map((line) => (OUR_RULE.test(line) ? line : '')).join('\n'));
    const open = rules.filter(({ path }) => !OUTSIDE_REPO.test(path) && !isCovered(path));
    if (open.length === 0) continue;

    const paths = open.map(({ path }) => path);
    const flags = paths.map((path) => ` --protect ${shellWord(path)}`).join('');
    const scope = place.scope === 'personal' ? ' --global' : '';
    yield {
      file,
      line: open[0]?.line,
      reason: `"Never change" is only advice for ${paths.join(', ')}: the guard does not read this file.`,
      remedy: `${command(`init${scope} --roles none --no-skill --no-agents-md${flags}`)} has it enforced.`,
    };
  }
}
