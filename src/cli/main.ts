import { version } from '../../package.json' with { type: 'json' };
import { Cancelled, Failure } from '../errors.ts';
import { parseCall } from './arguments.ts';
import { COMMANDS } from './command-table.ts';
import { helpFor } from './help.ts';
import { print, printAside, printJson } from './output.ts';

async function dispatch(argv: string[]): Promise<number> {
  const call = parseCall(argv);
  if (call.flags.help || call.flags.version) {
    const text = call.flags.help ? helpFor(call.command) : version;
    if (call.flags.json) printJson(call.flags.help ? { help: text } : { version });
    else print(text);
    return 0;
  }
  const { run } = await (call.command ? COMMANDS[call.command].load() : import('./commands/start.ts'));
  return run(call);
}

function report(error: unknown, asJson: boolean): number {
  const isExpected = error instanceof Failure;
  const text = error instanceof Error ? error.message : String(error);
  const message = isExpected ? text : `Something unexpected went wrong: ${text}`;
  if (asJson) printJson({ error: { message } });
  else if (message) printAside(error instanceof Cancelled ? message : `Error: ${message}`);
  return isExpected ? error.exitCode : 1;
}

const argv = process.argv.slice(2);
dispatch(argv)
  .catch((error) => report(error, argv.includes('--json')))
  .then((code) => {
    process.exitCode = code;
  });
