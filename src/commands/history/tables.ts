import { stripVTControlCharacters } from 'node:util';
import type { TokenUsage } from '../../codex/logs.ts';
import { countThreads, groupRuns, type LoggedSession, type Owner, ofKind, usageOf } from '../../history/summary.ts';
import type { LoggedRun } from '../../history/tally.ts';
import { count, shorten } from '../../text/words.ts';
import { paint, screenWidth, table, wrap } from '../../ui/layout.ts';

const MOST_SESSIONS = 10;
const USAGE_HEADS = ['Tokens', 'Input', 'Cached', 'Output'];
/** The order in which a narrow screen loses columns. Input is the tokens less the output. */
const LEAST_NEEDED = ['Last run', 'Input', 'Cached', 'Output'];

export const shortName = (text: string): string => shorten(text, 38);

// `toLocaleString` would load the locale data, which takes longer than the rest of the command.
const digits = (amount: number): string => String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',');
const localTime = (time: number): string =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
export const localDay = (time: number): string => localTime(time).slice(0, 10);

function rounded(amount: number): string {
  const [unit, size] = amount >= 9995e5 ? ['G', 1e9] : amount >= 999_500 ? ['M', 1e6] : ['k', 1e3];
  return amount < 1000 ? String(amount) : `${Number((amount / size).toPrecision(3))}${unit}`;
}

/** From 0 to 1. Nothing where no tokens were counted. */
export const shareOf = (part: TokenUsage, whole: TokenUsage): number | undefined =>
  whole.tokens > 0 ? part.tokens / whole.tokens : undefined;

function percent(part: TokenUsage, whole: TokenUsage): string {
  const share = shareOf(part, whole);
  if (share === undefined) return '-';
  if (share > 0 && share < 0.005) return '<1%';
  return share >= 0.995 && share < 1 ? '>99%' : `${Math.round(share * 100)}%`;
}

const usageCells = (usage: TokenUsage) => [usage.tokens, usage.inputTokens, usage.cachedTokens, usage.outputTokens];

/** The columns from `firstAmount` on stand to the right. A narrow screen gets rounded numbers, then fewer columns. */
function amountTable(head: string[], rows: (string | number)[][], firstAmount: number): string[] {
  const layOut = (show: (amount: number) => string, leftOut: string[] = []) => {
    const cells = [head, ...rows].map((row) =>
      row
        .filter((_cell, column) => !leftOut.includes(head[column] ?? ''))
        .map((cell) => (typeof cell === 'number' ? show(cell) : cell)),
    );
    const widthAt = (column: number) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
    const widths = head.map((_name, column) => (column < firstAmount ? 0 : widthAt(column)));
    const [top = [], ...body] = cells.map((row) => [...row.map((cell, at) => cell.padStart(widths[at] ?? 0)), '']);
    return table(top, body, Number.POSITIVE_INFINITY);
  };
  // Every line is as long as the head, which is painted.
  const fits = ([top = '']: string[]) => stripVTControlCharacters(top).length <= screenWidth();
  const narrower = LEAST_NEEDED.map((_name, index) => layOut(rounded, LEAST_NEEDED.slice(0, index)));
  return [layOut(digits), ...narrower].find(fits) ?? layOut(rounded, LEAST_NEEDED);
}

const remark = (text: string): string[] => wrap(text, screenWidth()).map((line) => paint('dim', line));

function ownerName({ kind, role, isRoleUnknown }: Owner): string {
  if (kind !== 'subagent') return kind === 'main' ? '(main agent)' : '(Codex itself)';
  return shortName(role ?? (isRoleUnknown ? '(not recorded)' : '(no role)'));
}

export function roleTable(runs: LoggedRun[], scope: string): string[] {
  const all = usageOf(runs);
  const rows = groupRuns(runs)
    .flatMap(({ parts }) => parts)
    .filter(({ kind, tokens }) => kind === 'subagent' || tokens > 0)
    .map((group) => [
      ownerName(group),
      shortName(group.model ?? '-'),
      shortName(group.effort ?? '-'),
      group.runs,
      ...usageCells(group),
      percent(group, all),
      group.at ? localDay(group.at) : '-',
    ]);
  const subagents = ofKind(runs, 'subagent');
  const main = usageOf(ofKind(runs, 'main'));
  const sentences = [
    subagents.length > 0 &&
      `${count(countThreads(subagents), 'subagent')} ${scope} used ${digits(usageOf(subagents).tokens)} tokens.`,
    main.tokens > 0 && `The main agent used ${digits(main.tokens)} tokens, ${percent(main, all)} of all.`,
    all.cachedTokens > 0 && 'Cached tokens are part of the input.',
  ];
  return [
    ...amountTable(['Role', 'Model', 'Effort', 'Runs', ...USAGE_HEADS, 'Share', 'Last run'], rows, 3),
    ...remark(sentences.filter(Boolean).join(' ')),
  ];
}

/** The latest first. */
export function sessionTable(sessions: LoggedSession[]): string[] {
  const rows = sessions
    .slice(-MOST_SESSIONS)
    .reverse()
    .map(({ at, runs }) => [
      at ? localTime(at) : '-',
      countThreads(ofKind(runs, 'subagent')),
      ...usageCells(usageOf(runs)),
      percent(usageOf(ofKind(runs, 'main')), usageOf(runs)),
    ]);
  const more = sessions.length - MOST_SESSIONS;
  return [
    ...amountTable(['Session', 'Subagents', ...USAGE_HEADS, 'Main agent'], rows, 1),
    ...(more > 0 ? remark(`… and ${count(more, 'earlier session')} (--json lists all).`) : []),
  ];
}
