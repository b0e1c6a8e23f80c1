import { delimiter, isAbsolute } from 'node:path';
import { pathOutsideProject } from '../codex/install.ts';
import { INSTRUCTIONS_KEY } from '../codex/keys.ts';
import type { Role } from '../codex/roles.ts';
import type { Setup } from '../codex/setup.ts';
import { isFolder } from '../disk/files.ts';
import { stringAt } from '../disk/toml.ts';
import { quoted } from '../text/encode.ts';
import type { Confinement } from './confinement.ts';
import { fitsInArgument } from './overrides.ts';

/** Such as an activated virtual environment. Codex must not find programs there, but a sandboxed command may. */
function withheldFolders({ files, place }: Setup): string[] {
  const kept = pathOutsideProject(place).split(delimiter);
  const all = new Set((process.env.PATH ?? '').split(delimiter));
  return [...all].filter((folder) => isAbsolute(folder) && !kept.includes(folder) && isFolder(files, folder));
}

/** The role's instructions, then what differs from a spawn: they and AGENTS.md both count on a main agent. */
export function instructionsFor(setup: Setup, role: Role, { sandbox, hidesAgentsMd }: Confinement): string {
  const own = stringAt(role.settings, INSTRUCTIONS_KEY) ?? stringAt(setup.config, INSTRUCTIONS_KEY);
  const folders = withheldFolders(setup);
  const situation = [
    'You are a subagent, started from the command line: the user stands in for the main agent.',
    'Nobody can answer a question, and your last message is all that the user gets. Delegate nothing.',
    sandbox === 'read-only' && 'The sandbox is read-only, so a command that needs to write fails for that reason.',
    hidesAgentsMd && "Read the project's AGENTS.md first, if it has one.",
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
