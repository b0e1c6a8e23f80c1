import { findCodex } from '../../codex/catalog.ts';
import { type TimeLimit, untilStopped } from '../../codex/process.ts';
import { openSetup } from '../../codex/setup.ts';
import { stringAt } from '../../disk/toml.ts';
import { UsageError } from '../../errors.ts';
import { summaryOf } from '../../roles/read.ts';
import { brief, instructionsFor, taskWithInput } from '../../run/briefing.ts';
import { hasPipedInput, readInput, withFittedInput } from '../../run/input.ts';
import { overrideArgs } from '../../run/overrides.ts';
import { refuseNesting, requireInstall, requireNoParentSandbox, requireSignIn } from '../../run/preflight.ts';
import { dropNotice, findRole, resolveRun, roleOverrides, updateCommand } from '../../run/role.ts';
import { runTurn } from '../../run/turn.ts';
import { printable } from '../../text/encode.ts';
import { shorten } from '../../text/words.ts';
import type { Call } from '../../ui/call.ts';
import { inline } from '../../ui/layout.ts';
import { print, printAside, printJson } from '../../ui/output.ts';
import { pathIn, roleJson } from '../../ui/report.ts';
import type { Flags } from './flags.ts';

/** A timer holds 31 bits of milliseconds. */
const MOST_SECONDS = 2_000_000;

const noTask = () => new UsageError('Give the task as an argument, or pipe it in: run ROLE "what to do".');
const progress = (line: string): void => printAside(inline(shorten(line, 400)));

function timeLimit(given: string | undefined): TimeLimit | undefined {
  if (given === undefined) return undefined;
  const seconds = Number(given);
  if (!(seconds > 0 && seconds <= MOST_SECONDS)) {
    throw new UsageError(`--timeout takes a number of seconds, above 0 and up to ${MOST_SECONDS}, not "${given}".`);
  }
  return { seconds, message: `Timed out after ${seconds} s, with no report. Give a longer --timeout.` };
}

export async function run({ args: [name, ...words], flags }: Call<Flags>): Promise<number> {
  refuseNesting();
  if (name === undefined) throw new UsageError('Name the role: run ROLE [TASK]. `list` shows the roles.');
  const limit = timeLimit(flags.timeout);
  // Only at the end, since a dash between words is part of the task.
  const awaitsInput = words.at(-1) === '-';
  const task = (awaitsInput ? words.slice(0, -1) : words).join(' ').trim();
  const setup = openSetup(flags);
  const role = findRole(setup, name);
  const readsInput = awaitsInput || hasPipedInput();
  if (!task && !readsInput) throw noTask();

  requireNoParentSandbox(setup.place);
  const codex = await findCodex(setup);
  const resolved = resolveRun(setup, codex.catalog, role);
  const install = requireInstall(codex);
  const sandbox = flags.write ? 'workspace-write' : 'read-only';
  const summary = { ...summaryOf(role), model: resolved.model, effort: resolved.effort };
  const overrides = roleOverrides(setup, role, resolved);
  // Current models give no summary of their reasoning unless asked.
  if (flags.verbose) overrides.model_reasoning_summary ??= stringAt(setup.config, 'model_reasoning_summary') ?? 'auto';

  const outcome = await untilStopped(limit, async (signal) => {
    await requireSignIn(setup, install, signal);
    const input = readsInput ? await readInput(task !== '' && !awaitsInput, signal, progress) : '';
    if (!task && !input.trim()) throw noTask();
    const dropped = dropNotice(setup, name);
    if (dropped) progress(`! ${dropped}`);
    const traits = [overrides.model ?? "Codex's default model", overrides.model_reasoning_effort, sandbox];
    progress(`Running ${name} (${pathIn(setup.place, summary.file)}): ${traits.filter(Boolean).join(', ')}`);
    return withFittedInput(input, progress, (fitted) => {
      const whole = instructionsFor(setup, role, codex.version, sandbox);
      const { instructions, prompt } = brief(whole, taskWithInput(task, fitted), install);
      return runTurn(setup, {
        install,
        version: codex.version,
        sandbox,
        args: overrideArgs({ ...overrides, developer_instructions: instructions }),
        prompt,
        modelAdvice: `Give ${name} another with ${updateCommand(role, '--model M')}.`,
        signal,
        progress,
        reasoning: flags.verbose ? printAside : undefined,
      });
    });
  });

  progress(`Done: ${outcome.tokens.toLocaleString('en-US')} tokens.`);
  if (flags.json) printJson({ role: roleJson(setup.place, summary), sandbox, ...outcome });
  else {
    const report = outcome.report.replace(/\n$/, '');
    print(process.stdout.isTTY ? printable(report.replaceAll('\r\n', '\n')) : report);
  }
  return 0;
}
