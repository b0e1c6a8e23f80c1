import type { Clause } from './clause.ts';
import { englishClauses } from './english/clauses.ts';
import { japaneseClauses } from './japanese/clauses.ts';

const JAPANESE = /[\u3040-\u30ff\u4e00-\u9fff]/;

export function parsePurpose(purpose: string): Clause[] {
  const text = purpose.normalize('NFKC').toLowerCase().replaceAll('’', "'").replaceAll('—', ' - ').trim();
  if (!JAPANESE.test(text)) return englishClauses(text);
  const clauses = japaneseClauses(text);
  // An English sentence may only quote Japanese: "fix the ログイン page".
  return clauses.some(({ action }) => action) ? clauses : [...englishClauses(text), ...clauses];
}
