import { version } from '../../package.json' with { type: 'json' };
import { Cancelled, Failure } from '../errors.ts';
import { PROGRAM, setPlaceFlags } from '../text/command.ts';
import { print, printAside, printJson } from '../ui/output.ts';
import { parseCall } from './arguments.ts';

async function dispatch(argv: string[]): Promise<number> {
  const { call, command } = parseCall(argv);
  if (call.flags.help || call.flags.version) {
    const text = call.flags.help ? (await import('./help.ts')).helpFor(call.command) : version;
    if (call.flags.json) printJson(call.flags.help ? { help: text } : { version });
    else print(text);
    return 0;
  }
  setPlaceFlags(call.flags);
  return (await command.load()).run(call);
}

/** All that a bug report needs. */
function describeBug(error: unknown): string {
  const stack = error instanceof Error ? error.stack : String(error);
  const versions = `${PROGRAM} ${version}, Node ${process.versions.node}, ${process.platform} ${process.arch}`;
  return `Something unexpected went wrong. Please report it, with these lines:\n${stack}\n${versions}`;
}

function report(error: unknown, asJson: boolean): number {
  const isExpected = error instanceof Failure;
  const message = isExpected ? error.message : describeBug(error);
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
