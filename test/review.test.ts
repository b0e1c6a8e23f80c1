import { expect, test } from 'vitest';
import { REVIEW_FORM, readReview, whyFailed } from '../src/run/review.ts';

const CHANGES = 'Verdict: changes needed\nFindings:\n';
const brief = ({ severity, file, line }) => [severity, file && `${file}:${line}`].filter(Boolean).join(' ');

test.each([
  ['the form that is asked for', `${CHANGES}- major: src/a.ts:3, crashes\n- minor: b.ts:9, typo\nChecked: all`],
  ['brackets and numbers', `${CHANGES}1. [major] src/a.ts:3 crashes\n   Fix: guard it.\n2. [minor] b.ts:9 typo`],
  ['details', `${CHANGES}I found two:\n- major: src/a.ts:3\n  Notes: see c.ts:1\n- minor: b.ts:9\n  Confidence: high`],
  ['no separators', `${CHANGES}major src/a.ts:3 crashes\nminor b.ts:9 typo`],
  ['one line', 'Verdict: changes needed.\nFindings: major, src/a.ts:3, crashes; minor, b.ts:9, typo'],
  ['the severity last', `${CHANGES}- src/a.ts:3 crashes (major)\n- b.ts:9 — minor — not a major worry`],
  [
    'Markdown',
    '## Verdict\n\n**Changes needed.**\n\n## Findings\n\n- 🔴 **Major** `src/a.ts:3` crashes\n- _Minor_: [b.ts:9](/r/b.ts#L9) typo',
  ],
  ['bold before prose', `${CHANGES}- **High** Crash in src/a.ts:3\n- **Low** Typo in (b.ts:9)`],
  ["Codex's priorities, verdict last", '- [P1] Crash — src/a.ts:3\n- [P3] Typo — b.ts:9\n\nVerdict: request changes'],
  ['CRLF in a fence', '```\r\nVerdict: changes needed\r\nFindings:\r\n- major: src/a.ts:3\r\n- minor: b.ts:9\r\n```'],
  ['Japanese', '判定：要修正\n指摘事項：\n・【重大】src/a.ts:3 落ちます\n・軽微：b.ts:9 誤字\n確認：すべて'],
  ['Japanese under our labels', `${CHANGES}- major: src/a.ts:3、落ちます。\n- minor: b.ts:9、誤字です。`],
  ['German', 'Urteil: Änderungen nötig\nBefunde:\n- schwerwiegend: src/a.ts:3 stürzt ab\n- gering: b.ts:9 Tippfehler'],
])('reads %s', (_name, reply) => {
  const review = readReview(reply);
  expect([review.verdict, ...review.findings.map(brief)]).toEqual([
    'changes needed',
    'major src/a.ts:3',
    'minor b.ts:9',
  ]);
  expect(['blocker', 'major', 'minor'].map((severity) => whyFailed(review, severity))).toEqual([
    undefined,
    '1 finding of severity major or worse.',
    '2 findings of severity minor or worse.',
  ]);
});

test.each([
  'Verdict: accept\nFindings: none\nChecked: the major paths, and high-level tests\nUnknowns: none',
  'Verdict: accept, no changes needed.\nFindings: No findings.\nChecked:\n- src/a.ts:3, the critical path',
  '**Verdict:** Accept\n**Findings:** No blocker, major or minor findings.',
  'Verdict: accept\nFindings:\n- Blocker: none\n- Major: none\n- Minor: none',
  'Major refactoring, and all of it sound.\nVerdict: approve',
  'Verdict: accept (no test failed)\nFindings: none\nThe change is small and well covered.',
  '- Verdict: accept\n- Findings: none\n- Checked: src/a.ts:3\n- Unknowns: none',
  '判定: 承認\n指摘: なし',
])('passes %j', (reply) => {
  expect(readReview(reply)).toEqual({ verdict: 'accept', findings: [] });
});

test.each([
  ['Looks fine to me.', 'no verdict'],
  ['I could not read the diff.\nFindings: none', 'no verdict'],
  ['Verdict: cannot accept\nFindings: none', 'no verdict'],
  ['Verdict: accept?\nFindings: none', 'no verdict'],
  ['判定: 承認できません', 'no verdict'],
  [REVIEW_FORM, 'no severity'],
  ['Verdict: accept\nVerdict: changes needed', 'names none'],
  ['Verdict: accept\nFindings: minor, b.ts:9 typo\n- src/a.ts:3 loses data', 'no severity'],
  ['Verdict: accept\nFindings: it loses data', 'no severity'],
  [`${CHANGES}none`, 'names none'],
  [`${CHANGES}- minor: b.ts:9 typo\n- src/a.ts:3 deletes the database`, 'no severity'],
  [`${CHANGES}- minor: b.ts:9 typo\n- catastrophic: src/a.ts:3`, 'no severity'],
  [`${CHANGES}minor: b.ts:9 typo\ncatastrophic: src/a.ts:3 loses data`, 'no severity'],
  [`${CHANGES}- minor: b.ts:9 typo\n- None. Except that src/a.ts:3 loses data`, 'no severity'],
  ['{"verdict":"accept","findings":[]}', 'no verdict'],
  [`${CHANGES}- src/a.ts:3 loses data\n  Confidence: low`, 'no severity'],
  [`${CHANGES}- minor: b.ts:9 typo\nAlso src/a.ts:3 loses data`, 'no severity'],
  [`${CHANGES}### Major\n- src/a.ts:3 crashes`, 'no severity'],
  [`${CHANGES}| Where | Severity |\n|--|--|\n| src/a.ts:3 | blocker |`, '1 finding'],
  ['Verdict: accept\n### Blockers\n- src/a.ts:3 loses data', '1 finding'],
  ['Verdict: accept\nFindings:\n- blocker: src/a.ts:3 loses data', '1 finding'],
  ['Verdict: accept\nFindings:\n- blocker: None. is returned where a list is due', '1 finding'],
  ['Verdict: accept\nFindings: none\nUnknowns:\n- blocker: src/a.ts:3 loses data', '1 finding'],
  [`${CHANGES}### Minor\n- b.ts:9 typo\n- src/a.ts:3 (blocker) loses data`, '1 finding'],
])('fails %j even on blocker', (reply, why) => {
  expect(whyFailed(readReview(reply), 'blocker')).toContain(why);
});

test.each([
  ['app/[id]/(shop)/page.tsx:12-14', 'app/[id]/(shop)/page.tsx', 12],
  ['`pkg/__init__.py:7`', 'pkg/__init__.py', 7],
  ['C:\\repo\\a.cs:2:5', 'C:\\repo\\a.cs', 2],
  ['at 12:30, Makefile:4', 'Makefile', 4],
])('finds the place in %j', (place, file, line) => {
  expect(readReview(`${CHANGES}- major: ${place} fails`).findings).toMatchObject([{ file, line }]);
});
