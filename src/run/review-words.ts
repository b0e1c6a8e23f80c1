// The words of a review. `--fail-on` asks for the first English one of each list. The rest are what a role's own
// instructions, or its language, may lead a model to write all the same. Each entry is a regular expression.

export const SEVERITIES = ['blocker', 'major', 'minor'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A word that lies between two of ours counts as the worse. */
export const SEVERITY_WORDS: Record<Severity, string[]> = {
  blocker: [
    'blockers?|blocking|critical|P0',
    'ブロッカー|致命的?|阻塞|阻断|치명적?|차단',
    'kritisch|blockierend|bloquante?|critique|bloqueante|bloqueador|cr[ií]tic[oa]',
  ],
  major: [
    'major|high|medium|moderate|important|P1|P2',
    'メジャー|重大|重要|严重|主要|高|中|중대|주요',
    'schwerwiegend|hoch|mittel|majeure?|mayor|maior|grave|importante',
  ],
  minor: [
    'minor|low|nit(?:pick)?s?|suggestions?|non-blocking|P3',
    'マイナー|軽微|轻微|次要|低|경미|사소',
    'gering(?:fügig)?|niedrig|mineure?|menor|leve',
  ],
};

export const LABELS = {
  verdict: ['(?:final |overall )?verdict', '判定|評決|結論|结论|판정|결론', 'urteil|fazit|veredic?to'],
  findings: [
    'findings?|issues|problems',
    '指摘(?:事項)?|所見|发现(?:的问题)?|问题|발견 ?사항|지적 ?사항',
    'befunde|feststellungen|constats|constatations|hallazgos|achados',
  ],
  other: [
    'checked|unknowns|summary|open questions|notes',
    '確認(?:済み|内容|事項|したこと)?|不明点?|未確認|已检查|未知项?|확인(?:함|한 내용)?|미확인',
    'geprüft|unbekanntes|unklar(?:heiten)?|vérifié|inconnues',
    'comprobado|revisado|verificado|incógnitas',
  ],
};

export const CHANGES_NEEDED = [
  'changes? (?:are |is )?(?:needed|requested|required)',
  '(?:request|need|require)s? (?:changes|work|fixes)',
  '^(?:reject|fail|block)(?:ed)?',
  '要修正|要変更|(?:修正|変更)(?:が|を)?(?:必要|要求)|却下|不承認|不合格',
  '需要(?:修改|更改)|不通过|(?:수정|변경) ?필요',
  'änderungen (?:nötig|erforderlich)',
  '(?:modifications|changements) (?:nécessaires|requise?s)',
  'se (?:necesitan|requieren) cambios|cambios necesarios|alterações necessárias',
];

export const ACCEPT = [
  'accept(?:ed)?|approved?|pass(?:ed)?|LGTM',
  '承認|合格|受け入れ|受理|接受|通过|批准|승인',
  'akzeptier(?:t|en)|angenommen|accept(?:er|é)|approuvé',
  'acepta(?:r|do)|aprobado|aceit(?:ar|o)|aprovado',
];

/** The whole of a remark that there is nothing to report. */
export const NONE = [
  'none(?: found)?|nothing(?: found| to report)?|n/a|0',
  'no(?: [\\w,/-]+){0,6} (?:findings?|issues?|problems?|blockers?)(?: (?:were )?found)?',
  '(?:指摘(?:事項)?|問題|該当|特に)?は?(?:なし|無し|ありません)|无|没有|없음',
  'keine(?: befunde)?|aucune?(?: constat)?|ningun[oa]|sin hallazgos|nenhuma?',
];
