import { listed } from '../text/words.ts';
import { PROGRAM } from './arguments.ts';
import { COMMANDS, type CommandName } from './command-table.ts';
import { OPTIONS, type Option, type OptionName } from './options.ts';

const WIDTH = 80;

/** The help is ASCII but for an ellipsis, so it does without the width-aware layout and what that costs to load. */
function columns(rows: [string, string][]): string {
  const indent = Math.max(...rows.map(([left]) => left.length)) + 4;
  const line = new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?= |$)`, 'g');
  return rows
    .map(([left, right]) => `  ${left}`.padEnd(indent) + right.match(line)?.join(`\n${' '.repeat(indent)}`))
    .join('\n');
}

function optionRows(names: readonly OptionName[]): string {
  return columns(
    names.map((name) => {
      const { short, value, repeats, choices, help }: Option = OPTIONS[name];
      const left = `${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}${repeats ? '…' : ''}`;
      return [left, choices ? `${help}: ${listed(choices, 'or')}` : help];
    }),
  );
}

export function helpFor(name: CommandName | undefined): string {
  if (name) {
    const { args, summary, options, note } = COMMANDS[name];
    return `${summary}.\n\nUsage: ${PROGRAM} ${name} ${args && `${args} `}[options]\n\n${optionRows(options)}${note ? `\n\n${note}` : ''}`;
  }
  return `Set up subagents for OpenAI Codex, and keep them working.

Usage: ${PROGRAM} [command] [options]

With no command, it starts the wizard.

${columns(Object.entries(COMMANDS).map(([own, { args, summary }]) => [`${own} ${args}`, summary]))}

${optionRows(['yes', 'dry-run', 'force', 'cwd', 'global', 'json', 'version'])}

\`${PROGRAM} COMMAND --help\` shows a command's own options.`;
}
