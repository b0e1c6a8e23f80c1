import type { Place } from '../../codex/place.ts';
import type { Change } from '../../disk/draft.ts';
import { checkLine } from '../../roles/checks.ts';
import { command } from '../../text/command.ts';
import { count, someOf } from '../../text/words.ts';
import type { TrialObserver, Tried } from '../../trial/index.ts';
import { clip, inline, paint, screenWidth, wrap } from '../../ui/layout.ts';
import { print, printAside } from '../../ui/output.ts';
import { jsonPath, pathIn } from '../../ui/report.ts';

const MOST_FILES = 20;

const RESULTS = {
  passed: ['green', 'passed'],
  failed: ['red', 'failed'],
  blocked: ['yellow', 'blocked by the sandbox'],
  rewrites: ['yellow', 'rewrites files'],
  missing: ['red', 'tool missing'],
  timeout: ['red', 'timed out'],
} as const;

export const NOT_COVERED = [
  "This runs the repo's code, in Codex's sandbox and with no network.",
  'The files that git does not ignore are recorded first, for `undo`.',
  'Ignored files, such as a local database, are not covered.',
].join(' ');

export function triedJson(place: Place, { command, folder, result, cause, remedy, output, changed }: Tried) {
  const files = changed.map((path) => jsonPath(place, path));
  return { command, folder, result, cause, remedy, output: output.join('\n'), changed: files };
}

function renderTried(tried: Tried): string {
  const { result, cause, remedy, output } = tried;
  const [colour, label] = RESULTS[result];
  const width = screenWidth();
  const shown = result === 'passed' ? output.slice(-1) : output;
  return [
    `${paint(['bold', colour], label)}  ${inline(checkLine(tried))}`,
    ...shown.map((line) => paint('dim', clip(`    ${inline(line)}`, width))),
    ...(cause ? wrap(cause, width, '  ') : []),
    ...(remedy ? wrap(remedy, width, '  → ') : []),
    '',
  ].join('\n');
}

function changesNotice(place: Place, changes: Change[]): string {
  const names = changes.map(({ path }) => pathIn(place, path));
  const fact = `${count(changes.length, 'file')} changed while the checks ran: ${someOf(names, MOST_FILES)}.`;
  return `${fact} Nothing has been put back. ${command('undo')} does that, also to any edit of yours in that time.`;
}

export function summaryOf(tried: Tried[]): string {
  const passed = tried.filter(({ result }) => result === 'passed').length;
  return `${passed} of ${count(tried.length, 'check')} passed in Codex's sandbox.`;
}

/** Progress goes to standard error, and so does all else where the output is JSON. */
export function observer(place: Place, total: number, asJson: boolean): TrialObserver {
  const { stderr } = process;
  const redraw = (line: string) => stderr.isTTY && stderr.write(`\r\x1b[K${clip(line, (stderr.columns || 80) - 1)}`);
  const announce = (line: string) => (stderr.isTTY ? redraw(line) : printAside(line));
  let [number, seconds, line] = [0, 0, ''];
  return {
    onRecording: () => announce('Recording your files'),
    onStart(check) {
      number++;
      seconds = 0;
      line = `Trying ${number} of ${total}: ${inline(checkLine(check))}`;
      announce(line);
    },
    onSecond: () => redraw(`${line} (${++seconds} s)`),
    onEnd(tried) {
      redraw('');
      if (!asJson) print(renderTried(tried));
    },
    onChanges(changes) {
      redraw('');
      if (changes.length === 0) return;
      const notice = changesNotice(place, changes);
      if (asJson) printAside(notice);
      else print(`${wrap(notice, screenWidth(), '! ').join('\n')}\n`);
    },
  };
}
