const COPYRIGHT = /^#\s*(?:Copyright\b|\(c\) |©|All rights reserved)/i;
const LICENCE_TAG = /^#\s*(?:SPDX-[\w-]+:|Licensed under\b)/i;
const KNOWN_LICENCE = /\b(?:MIT|Apache|BSD|[AL]?GPL|MPL|EPL|ISC|CC0|CC[- ]BY|Unlicense)\b/;

/** Whether a comment says who owns the file, or under which licence. A commented-out key never does. */
export function isLicenceLine(comment: string): boolean {
  const namesLicence = /\blicen[cs]e(?!.?key)/i.test(comment) && KNOWN_LICENCE.test(comment);
  return !comment.includes('=') && (COPYRIGHT.test(comment) || LICENCE_TAG.test(comment) || namesLicence);
}
