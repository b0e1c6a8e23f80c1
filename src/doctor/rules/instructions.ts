import { basename, join } from 'node:path';
import {
  docByteLimit,
  instructionChain,
  instructionFiles,
  miscasedAgentsFile,
  OVERRIDE,
} from '../../codex/instructions.ts';
import { foldersDown } from '../../codex/place.ts';
import { BUILT_IN_ROLES } from '../../codex/roles.ts';
import type { Setup } from '../../codex/setup.ts';
import { readSkills } from '../../codex/skills.ts';
import { readIfPossible } from '../../disk/files.ts';
import { stringAt } from '../../disk/toml.ts';
import { lineNumber } from '../../edit/lines.ts';
import { attempt, FileProblem } from '../../errors.ts';
import { findOurSkills, type Marked, markedIn, sharedRoles } from '../../footprint/index.ts';
import { readCodeSpans } from '../../text/encode.ts';
import type { Finding, Rules } from '../finding.ts';

const ASKS_FOR_DELEGATION = /sub-?\s?agent|delegat|spawn|agent_type|parallel agents|サブエージェント|委任|委譲|子代理/i;
const ROLE_LINE = /^(?:Roles|[-*] (?:Explore|Implement|Review|For the step that their description fits)): .*/gm;

function* hiddenFiles(setup: Setup, folder: string): Iterable<Finding> {
  const [first, ...hidden] = instructionFiles(setup, folder);
  const { files } = setup;
  for (const file of hidden.filter((own) => first && files.locate(own).real !== files.locate(first).real)) {
    const isOverride = basename(first ?? '') === OVERRIDE;
    yield {
      rule: 'instructions-hidden',
      severity: isOverride ? 'warning' : 'info',
      file,
      line: 1,
      message: `${basename(first ?? '')} hides this file${isOverride ? ', even when it is empty' : ''}: Codex reads one in each folder.`,
      remedy: 'Merge the two, or remove the one that hides it.',
    };
  }
  const lookalike = first ? undefined : miscasedAgentsFile(files, folder);
  if (lookalike) {
    const message = 'Codex does not read this file, as letter case counts.';
    yield {
      rule: 'instructions-hidden',
      severity: 'warning',
      file: join(folder, lookalike),
      line: 1,
      message,
      remedy: 'Rename it to AGENTS.md.',
    };
  }
}

function* cutFiles(setup: Setup): Iterable<Finding> {
  const limit = docByteLimit(setup);
  for (const { file, upTo } of instructionChain(setup, setup.place.here).filter((link) => link.upTo > limit)) {
    const bytes = Buffer.from(readIfPossible(setup.files, file) ?? '');
    const kept = bytes.subarray(0, Math.max(0, bytes.length - (upTo - limit))).toString();
    yield {
      rule: 'instructions-cut',
      severity: 'warning',
      file,
      line: lineNumber(kept, kept.length),
      message: `Codex reads ${limit} bytes of a project's instructions, and drops the rest from this line on.`,
      remedy: `Shorten them, or raise \`project_doc_max_bytes\` to ${upTo} or more.`,
      mayMend: limit > 0,
    };
  }
}

function* missingRoles({ file, text, region }: Marked, names: Set<string>): Iterable<Finding> {
  const bodyStart = text.indexOf('\n', region.start) + 1;
  for (const match of region.body.matchAll(ROLE_LINE)) {
    for (const name of readCodeSpans(match[0].replace(/, and \d+ more .*/, '')).filter((own) => !names.has(own))) {
      yield {
        rule: 'names-missing-role',
        severity: 'warning',
        file,
        line: lineNumber(text, bodyStart + match.index),
        message: `The generated text names a role that Codex does not load, so ${BUILT_IN_ROLES.includes(name) ? 'its built-in one runs instead' : 'a spawn of it fails'}.`,
        detail: name,
        remedy: region.isEdited
          ? 'Mend the role, or take its name out.'
          : 'Mend the role, or refresh the text with `update`.',
        mayMend: !region.isEdited,
      };
    }
  }
}

function* regionRules(setup: Setup, files: string[]): Iterable<Finding> {
  // A role of ours named like a built-in one is not the built-in one, so those do not count as present.
  const names = new Set([...setup.roles, ...sharedRoles(setup)].map(({ name }) => name));
  for (const file of files) {
    const found = attempt(() => markedIn(setup, file));
    if (found instanceof FileProblem) {
      const message = `${found.reason} The generated text cannot be kept up to date.`;
      yield { rule: 'markers-broken', severity: 'warning', file, line: found.line, message, remedy: found.remedy };
    } else for (const marked of found) yield* missingRoles(marked, names);
  }
}

export const instructionRules: Rules = function* (setup) {
  const { place, files, roles } = setup;
  const personal = { ...setup, place: { ...place, scope: 'personal', target: place.codexHome } } as const;
  const folders = place.scope === 'project' ? foldersDown(place.root, place.here) : [];
  yield* hiddenFiles(personal, place.codexHome);
  for (const folder of folders) yield* hiddenFiles(setup, folder);
  if (place.scope === 'project') yield* cutFiles(setup);

  const read = [instructionFiles(personal), ...folders.map((folder) => instructionFiles(setup, folder))].flatMap(
    (own) => own.slice(0, 1),
  );
  yield* regionRules(setup, [...read, ...findOurSkills(setup).map(({ file }) => file)]);

  const asks = (text: string | undefined) => ASKS_FOR_DELEGATION.test(text ?? '');
  if (
    roles.length === 0 ||
    read.some((file) => asks(readIfPossible(files, file))) ||
    asks(stringAt(setup.config, 'developer_instructions'))
  )
    return;
  const skillAsks = readSkills(files, place).some(({ text, fault }) => !fault && asks(text));
  yield {
    rule: 'no-delegation',
    severity: skillAsks ? 'info' : 'warning',
    file: instructionFiles(setup)[0] ?? join(place.target, 'AGENTS.md'),
    line: 1,
    message: `${skillAsks ? 'Only a skill' : 'Nothing'} asks Codex to delegate. It spawns no role unless a prompt, AGENTS.md or a skill in use says so.`,
    remedy: '`init --roles none` adds a short block that does.',
  };
};
