import { PROGRAM } from '../text/command.ts';
import { listed } from '../text/words.ts';
import { type Option, WRITING_OPTIONS } from '../ui/call.ts';
import { table } from '../ui/layout.ts';
import { UNIVERSAL_OPTIONS } from './arguments.ts';
import { COMMANDS } from './command-table.ts';

const WIDTH = 80;

const columns = (rows: string[][]): string =>
  table([], rows, WIDTH - 2)
    .map((line) => `  ${line}`)
    .join('\n');

function optionRows(options: Record<string, Option>): string {
  return columns(
    Object.entries(options).map(([name, { short, value, repeats, choices, help }]) => [
      `${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}${repeats ? '…' : ''}`,
      choices ? `${help}: ${listed(choices, 'or')}` : help,
    ]),
  );
}

export function helpFor(name: string | undefined): string {
  const command = name && COMMANDS[name];
  if (command) {
    const { args, summary, options, note } = command;
    return `${summary}.\n\nUsage: ${PROGRAM} ${name} ${args && `${args} `}[options]\n\n${optionRows(options)}${note ? `\n\n${note}` : ''}`;
  }
  return `Set up subagents for OpenAI Codex, and keep them working.

Usage: ${PROGRAM} [command] [options]

With no command, it starts the wizard.

${columns(Object.entries(COMMANDS).map(([own, { args, summary }]) => [`${own} ${args}`, summary]))}

${optionRows({ ...WRITING_OPTIONS, ...UNIVERSAL_OPTIONS })}

\`${PROGRAM} COMMAND --help\` shows a command's own options.`;
}
