import { findCodex, traitsOf } from '../../codex/catalog.ts';
import { INSTRUCTIONS_KEY, MODEL_KEY, SUMMARY_KEY } from '../../codex/keys.ts';
import { roleLabelArgs } from '../../codex/logs.ts';
import { type TimeLimit, untilStopped, withScratchFolder } from '../../codex/process.ts';
import { openSetup } from '../../codex/setup.ts';
import { stringAt } from '../../disk/toml.ts';
import { Failure, UsageError } from '../../errors.ts';
import { summaryOf } from '../../roles/read.ts';
import { brief, instructionsFor, taskWithInput } from '../../run/briefing.ts';
import { type Confinement, confine } from '../../run/confinement.ts';
import { fitInput, hasPipedInput, isInputMeant, readInput } from '../../run/input.ts';
import { limitsOf } from '../../run/limits.ts';
import { overrideArgs } from '../../run/overrides.ts';
import { refuseNesting, requireInstall, requireNoParentSandbox } from '../../run/preflight.ts';
import { REVIEW_FORM, readReview, whyFailed } from '../../run/review.ts';
import { dropNotice, findRole, resolveRun, roleOverrides, updateCommand } from '../../run/role.ts';
import { runTurn } from '../../run/turn.ts';
import { whyUndone } from '../../run/undone.ts';
import { command } from '../../text/command.ts';
import { printable } from '../../text/encode.ts';
import { listed, shorten } from '../../text/words.ts';
import { type Call, secondsIn } from '../../ui/call.ts';
import { inline } from '../../ui/layout.ts';
import { print, printAside, printJson } from '../../ui/output.ts';
import { pathIn, roleJson } from '../../ui/report.ts';
import type { Flags } from './flags.ts';

const noTask = () =>
  new UsageError(`Give the task as an argument, or pipe it in: ${command('run ROLE "what to do"')}.`);
const progress = (line: string): void => printAside(inline(shorten(line, 400)));

function timeLimit(given: string | undefined): TimeLimit | undefined {
  if (given === undefined) return undefined;
  const seconds = secondsIn(given);
  return { seconds, message: `Timed out after ${seconds} s, with no report. Give a longer --timeout.` };
}

function noticesOf({ notices, takesInstructions, sandbox, hasScratch, unopened }: Confinement): (string | false)[] {
  return [
    ...notices,
    !takesInstructions && `An administrator sets \`${INSTRUCTIONS_KEY}\`, so the role's own go at the top of the task.`,
    sandbox === 'read-only' && !hasScratch && 'Codex allows no scratch folder here, so the role runs no tests.',
    unopened.length > 0 && `The sandbox opens only whole folders that exist, so ${listed(unopened)} stays read-only.`,
  ];
}

export async function run({ args: [name, ...words], flags }: Call<Flags>): Promise<number> {
  refuseNesting();
  if (name === undefined) throw new UsageError(`Name the role: run ROLE [TASK]. ${command('list')} shows the roles.`);
  const limit = timeLimit(flags.timeout);
  const failOn = flags['fail-on'];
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
  const limits = limitsOf(setup, role, flags.write === true);
  const settings = roleOverrides(setup, role, resolved);
  // Current models give no summary of their reasoning unless asked.
  if (flags.verbose) settings[SUMMARY_KEY] ??= stringAt(setup.config, SUMMARY_KEY) ?? 'auto';

  async function runIn(scratch: string, signal: AbortSignal) {
    const { version } = codex;
    const confinement = await confine(setup, { install, version, sandbox, settings, limits, scratch, signal });
    const input = readsInput ? await readInput(task !== '' && !awaitsInput, signal, progress) : '';
    const hasInput = input.trim() !== '';
    if (!task && !hasInput) throw noTask();
    if (awaitsInput && failOn && !hasInput) throw new Failure('stdin is empty, so there is nothing to review.');

    const { model, effort } = confinement;
    const summary = { ...summaryOf(role), model, effort: effort ?? traitsOf(codex.catalog, model)?.defaultEffort };
    for (const notice of [dropNotice(setup, role.name), ...noticesOf(confinement)]) if (notice) progress(`! ${notice}`);
    const traits = [settings[MODEL_KEY] === undefined ? "Codex's default model" : model, effort, sandbox];
    progress(`Running ${name} (${pathIn(setup.place, summary.file)}): ${traits.filter(Boolean).join(', ')}`);

    const own = await instructionsFor(setup, role, confinement);
    const wholeTask = taskWithInput(task, fitInput(input, scratch, progress));
    const { instructions, prompt } = brief(failOn ? `${own}\n\n${REVIEW_FORM}` : own, wholeTask, confinement);
    const outcome = await runTurn(setup, {
      confinement,
      args: [...roleLabelArgs(role.name, version), ...overrideArgs({ [INSTRUCTIONS_KEY]: instructions })],
      prompt,
      modelAdvice: `Give ${name} another with ${updateCommand(role, '--model M')}.`,
      signal,
      progress,
      reasoning: flags.verbose ? printAside : undefined,
    });
    return { summary, outcome, isDiffEmpty: failOn !== undefined && isInputMeant() && !hasInput };
  }

  const { summary, outcome, isDiffEmpty } = await untilStopped(limit, (signal) =>
    withScratchFolder((scratch) => runIn(scratch, signal)),
  );
  const { report, tokens, thread } = outcome;
  progress(`Done: ${tokens.toLocaleString('en-US')} tokens.`);

  const review = readReview(report);
  const expected = { needsActions: flags.write === true || failOn !== undefined, isDiffEmpty };
  const failure = (failOn && whyFailed(review, failOn)) ?? whyUndone(outcome, expected, setup.place.codexHome);
  const text = report.replace(/\n$/, '');
  if (flags.json)
    printJson({ role: roleJson(setup.place, summary), sandbox, report, tokens, thread, ...review, failure });
  else print(process.stdout.isTTY ? printable(text.replaceAll('\r\n', '\n')) : text);
  if (failure) progress(`Failed: ${failure}`);
  return failure ? 1 : 0;
}
