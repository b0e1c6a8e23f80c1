const NOTICE = /^#\s*(?:SPDX-[\w-]+:|Copyright\b|\(c\) |©|Licensed under\b|All rights reserved)/i;
const KNOWN_LICENCE = /\b(?:MIT|Apache|BSD|[AL]?GPL|MPL|EPL|ISC|CC0|CC[- ]BY|Unlicense)\b/;

/** Whether a comment says who owns the file, or under which licence. A commented-out key never does. */
export function isLicenceLine(comment: string): boolean {
  const namesLicence = /\blicen[cs]e/i.test(comment) && KNOWN_LICENCE.test(comment);
  return !comment.includes('=') && (NOTICE.test(comment) || namesLicence);
}
