import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import { type Role, sourceOf } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { isFolder } from '../disk/files.ts';
import { parseToml, stringAt, type TomlTable } from '../disk/toml.ts';
import { NO_CHECKS, targetFolder } from '../roles/checks.ts';
import { readRole } from '../roles/read.ts';
import { quoted } from '../text/encode.ts';
import { listed } from '../text/words.ts';
import type { Confinement } from './confinement.ts';
import { fitsInArgument } from './overrides.ts';
import { withheldFolders } from './preflight.ts';
import { writesInProject } from './scratch.ts';

/** The role's settings, as they would be without the checks that cannot run in this sandbox. */
async function withRunnableChecks(setup: Setup, role: Role, { sandbox, hasScratch }: Confinement): Promise<TomlTable> {
  if (sandbox !== 'read-only') return role.settings;
  const answers = readRole(role);
  const checks = answers.checks.filter((check) => !writesInProject(check));
  const runnable = { ...answers, ...(hasScratch ? { checks } : NO_CHECKS) };
  if (isDeepStrictEqual(runnable, answers)) return role.settings;

  const { openRole, reviseRole } = await import('../roles/revise.ts');
  const { text } = await reviseRole(await openRole(setup, role), runnable, targetFolder(setup), false);
  return parseToml(text, sourceOf(role));
}

function aboutSandbox({ files, place }: Setup, { sandbox, hasScratch, unopened }: Confinement): (string | false)[] {
  const isReadOnly = sandbox === 'read-only';
  if (isReadOnly && !hasScratch) {
    return ['Nothing can be written, not even a temporary file, so run no tests or builds, wherever they are named.'];
  }
  const hasVitest = isFolder(files, join(place.root, 'node_modules', 'vitest'));
  return [
    isReadOnly && 'The project is read-only, so run no check that writes into it, such as a build.',
    unopened.length > 0 && `You cannot change ${listed(unopened)} in this run.`,
    hasScratch && 'You may write in $TMPDIR. The build caches point there already, so set no variable for them.',
    hasScratch && hasVitest && 'Give Vitest `--configLoader runner`.',
  ];
}

/** The role's instructions, then what differs from a spawn: they and AGENTS.md both count on a main agent. */
export async function instructionsFor(setup: Setup, role: Role, confinement: Confinement): Promise<string> {
  const settings = await withRunnableChecks(setup, role, confinement);
  const own = stringAt(settings, INSTRUCTIONS_KEY) ?? stringAt(setup.config, INSTRUCTIONS_KEY);
  const folders = withheldFolders(setup.place).filter((folder) => isFolder(setup.files, folder));
  const situation = [
    'You are a subagent, started from the command line: the user stands in for the main agent.',
    'Nobody can answer a question, and your last message is all that the user gets. Delegate nothing.',
    ...aboutSandbox(setup, confinement),
    confinement.hidesAgentsMd && "Read the project's AGENTS.md first, if it has one.",
    folders.length > 0 &&
      `The user's PATH also has ${folders.map(quoted).join(', ')}: add that where a command needs it.`,
  ];
  return [own, situation.filter(Boolean).join(' ')].filter(Boolean).join('\n\n');
}

export const taskWithInput = (task: string, input: string): string =>
  task && input.trim() ? `${task}\n\n<stdin>\n${input.trimEnd()}\n</stdin>` : task || input;

/** Instructions go at the top of the prompt where no command line can carry them, or a policy would replace them. */
export function brief(instructions: string, task: string, { install, takesInstructions }: Confinement) {
  if (takesInstructions && fitsInArgument(instructions, install.command[0])) return { instructions, prompt: task };
  return {
    instructions: "Your instructions are in <role_instructions>, at the top of the user's message. The task follows.",
    prompt: `<role_instructions>\n${instructions}\n</role_instructions>\n\n${task}`,
  };
}
