/** What the purpose asks the role to do, whatever the subject. Each adds a line of method to the instructions. */
const ACTIVITIES = {
  locate:
    /\b(?:where|locat|grep|usages?|call(?:ers?|s)|list (?:all|every)|find (?:all|every|unused|dead))|どこ|箇所|洗い出|呼び出し元|一覧/,
  explain:
    /\b(?:explain|how .{1,60}\bworks?|trac(?:e|es|ing)\b|understand|onboard|up to speed|map(?:s|ping)?\b|flow)|説明|解説|仕組み|流れ|把握/,
  summarise: /\b(?:summar|digest|condense|recap|tl;?dr)|要約|まとめ/,
  history: /\b(?:git (?:history|log|blame)|blame|bisect|commit history|when it broke)|履歴|経緯/,
  plan: /\b(?:plan(?:s|ner|ning)?\b|break(?:s|ing)? down|roadmap)|計画|段取り|タスク分解/,
  compare: /\b(?:compar|alternatives?|trade-?offs?|pros and cons|which library)|比較|選定/,
  fix: /\b(?:fix|repair|debug|bugs?\b|broken|green again)|修正|直[すしせ]|バグ|不具合/,
  build: /\b(?:implement|features?\b|endpoints?|components?|scaffold)|実装|機能|新規/,
  translate: /\b(?:translat|locali[sz]|i18n|l10n)|翻訳|英訳|和訳|多言語/,
  upgrade: /\b(?:upgrad|bump|dependenc|deps\b)|依存|バージョンアップ|アップグレード/,
  style: /\b(?:lint|formatt|style guide|conventions?|naming)|リント|整形|規約|命名/,
  design: /\b(?:design docs?|architectur|rfcs?\b|adrs?\b|proposals?|plans?\b)|設計|仕様書|アーキテクチャ/,
  compatibility: /\b(?:breaking|backwards?|compatib|semver)|互換|破壊的/,
  verify:
    /\b(?:verif|validat|acceptance|run(?:s|ning)? (?:the |all )*(?:tests?|suite|checks)|qa\b|fact.?check)|検証|動作確認|テスト.{0,2}(?:実行|回)/,
  concurrency: /\b(?:concurren|race conditions?|races\b|deadlock|thread.?safe)|並行|競合状態|デッドロック|排他/,
};

export type Activity = keyof typeof ACTIVITIES;

export function activitiesOf(purpose: string): Activity[] {
  const text = purpose.normalize('NFKC').toLowerCase();
  return (Object.keys(ACTIVITIES) as Activity[]).filter((activity) => ACTIVITIES[activity].test(text));
}
