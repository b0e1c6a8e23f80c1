// Only the slips that fingers make are mended, so that a real word is seldom taken for another.

const KEY_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const VOWELS = 'aeiou';

/** Shorter words are one letter away from too many others. */
const SHORTEST_WITH_WRONG_KEY = 6;
const SHORTEST_WITH_LOST_KEY = 5;

function areConfused(one: string, other: string): boolean {
  const areNeighbours = KEY_ROWS.some((row) => row.includes(one + other) || row.includes(other + one));
  return areNeighbours || (VOWELS.includes(one) && VOWELS.includes(other));
}

export function isTypoOf(typed: string, meant: string): boolean {
  if (typed === meant || typed[0] !== meant[0] || Math.abs(typed.length - meant.length) > 1) return false;

  let at = 0;
  while (typed[at] === meant[at]) at++;
  const [typedRest, meantRest] = [typed.slice(at), meant.slice(at)];
  const [key, meantKey] = [typed.charAt(at), meant.charAt(at)];

  const isSwapped = typedRest === meantRest.charAt(1) + meantKey + meantRest.slice(2);
  const isDoubled = key === typed[at - 1] && typedRest.slice(1) === meantRest;
  if (isSwapped || isDoubled) return true;

  const isLost = typedRest === meantRest.slice(1);
  if (isLost) return meant.length >= SHORTEST_WITH_LOST_KEY;

  if (meant.length < SHORTEST_WITH_WRONG_KEY) return false;
  const isExtra = typedRest.slice(1) === meantRest && typedRest.length > 1;
  const isReplaced = typed.length === meant.length && typedRest.slice(1) === meantRest.slice(1);
  return isExtra || (isReplaced && areConfused(key, meantKey));
}
