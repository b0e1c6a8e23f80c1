import { UsageError } from '../errors.ts';

const HOUR = 3_600_000;
const UNITS: Record<string, number> = { h: HOUR, d: 24 * HOUR, w: 7 * 24 * HOUR };

/** NaN for a day that its month lacks, which `Date` would roll over. */
function parseDate(text: string): number {
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?))?$/.exec(text) ?? [];
  return day && new Date(day).toJSON()?.startsWith(day) ? Date.parse(`${day}T${time}`) : Number.NaN;
}

/** A date in local time, a span such as 12h, 7d or 2w, or a number of days, as milliseconds since 1970. */
export function parseSince(typed: string, now = Date.now()): number {
  const text = typed.trim();
  const [, amount, unit] = /^(\d{1,6}(?:\.\d+)?) ?([hdw]?)$/.exec(text.toLowerCase()) ?? [];
  const time = amount ? now - Number(amount) * (UNITS[unit || 'd'] as number) : parseDate(text);
  if (!Number.isNaN(time)) return time;
  throw new UsageError(
    `--since cannot be "${typed}". Give a date such as 2027-01-31, a span such as 12h, 7d or 2w, or a number of days.`,
  );
}
