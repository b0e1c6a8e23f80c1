// Japanese words, each under the English one that it is read as.
// biome-ignore-all format: word lists

/** The kana that may take the place of a verb's last one. They tell 直す from 直前. */
export const INFLECTIONS: Record<string, string> = {
  う: 'わいうえおっ', く: 'かきくけこい', す: 'さしすせそ', つ: 'たちつてとっ', む: 'まみむめもん',
  る: 'らりるれろってたなずまよ、',
};

/** Nouns that become verbs with する, and verbs in their dictionary form. */
export const JAPANESE_VERBS: Record<string, string[]> = {
  fix: ['修正', '修復', '改修', '解消', '解決', '訂正', '対処', '直す', 'なおす', '潰す', 'しゅうせい', 'なんとかする'],
  implement: ['実装', '開発', 'コーディング', '構築', '導入', '組み込む', '自動化'],
  edit: ['編集', '変更', '置換', '調整', '反映', '適用', '整備', '対応', '補強', '改善', '強化', '統一', '保守',
    'メンテ', 'メンテナンス', '変える', '換える', '替える', '整える', '増やす', '減らす', '揃える', '仕込む',
    'くする', 'くして', 'ようにする', 'ようにして', '共通化', '国際化', '多言語化', '軽量化', '関数化', 'コンポーネント化',
    'typescript化'],
  touch: ['触る', 'いじる', '上げる', '付ける', 'つける', '入れる'],
  update: ['更新', 'アップデート', 'アップグレード', '最新に', '最新版に', '最新化', '保つ'],
  refactor: ['リファクタリング', 'リファクタ', '切り出す', 'きれいに'],
  remove: ['削除', '除去', '削減', '消す', 'なくす', '無くす', '取り除く'],
  migrate: ['移行', '移植', '移動'],
  optimize: ['最適化', '高速化', 'チューニング'],
  rename: ['リネーム'], install: ['インストール'], commit: ['コミット', 'プッシュ'], deploy: ['デプロイ'],
  add: ['追加', '追記', '足す'],
  write: ['執筆', '書く'], create: ['作成', '生成', '作る', 'つくる'],
  translate: ['翻訳', '英訳', '訳す'], format: ['整形', 'フォーマット'], convert: ['変換'], split: ['分割'],
  organize: ['整理'], own: ['担当'], run: ['実行', '走らせる', '回す', '流す'],
  review: ['レビュー', 'レビュアー', 'レビュワー', 'レビュ', '査読', '判定', '採点', '検査', '点検', '精査', '添削',
    '校正', 'ダメ出し', '粗探し', 'コメントする', '見直す'],
  'point out': ['指摘'], audit: ['監査'], verify: ['検証', '動作確認', '確かめる'], test: ['テスト', '試す'],
  check: ['確認', 'チェック', '評価', '判断'],
  find: ['検索', '特定', '検出', '監視', '探す', '見つける', '見る'],
  investigate: ['調査', '分析', '解析', '調べる', 'しらべる', '調べ直す'],
  list: ['列挙', '一覧化', 'リストアップ', '洗い出す', '洗い出し', '挙げる', '一覧に'],
  compare: ['比較', '比べる'], count: ['集計', '数える'],
  diagnose: ['診断', 'デバッグ', '究明', '再現', '突き止める', '障害対応'],
  plan: ['計画', '設計', '分解', '立てる'],
  explore: ['探索', '把握', '検討', '案内', '収集', '可視化', '明確化', '考える', '集める', '図に'],
  trace: ['追跡', '追う', '追いかける'], summarize: ['要約', 'まとめる'],
  explain: ['説明', '解説', '言語化', '回答', '教える', '答える'],
  read: ['読む', '読み直す', '目を通す'], report: ['報告', '出力', '返す', '伝える', '出す'], suggest: ['提案', '提示', 'アドバイス'],
};

export const JAPANESE_NOUNS: Record<string, string[]> = {
  why: ['なぜ'], 'the cause': ['原因'], where: ['どこ'], how: ['仕組み', '方法'], impact: ['影響'], history: ['履歴'],
  official: ['公式'], until: ['まで繰り返'], fail: ['失敗', '落ち'], error: ['エラー', '障害'], flaky: ['不安定'],
  bug: ['バグ', '不具合'], typo: ['誤字'], naming: ['命名'], criteria: ['完了条件'], spec: ['仕様書'],
  requirement: ['仕様', '要件'], question: ['質問', '問い合わせ'], this: ['この'], 'one line': ['行で', '一言で'],
  problem: ['問題', '懸念', '改善点', 'ミス', '漏れ', '違反', 'リスク', '危険', '規約'],
  diff: ['差分', '変更点', 'プルリク'], 'design doc': ['設計書'], 'review comment': ['レビューコメント'],
  comment: ['コメント'], proposal: ['案', '方針', '仮説', '優先'], step: ['手順'], task: ['タスク'], result: ['結果'],
  report: ['レポート', '報告書', '資料', '概要', '一覧', 'リスト', '図', '表を', 'メモ', '見積', '観点', '言葉'],
  opinion: ['意見', '所見', '感想'], summary: ['まとめを', 'サマリ'],
  table: ['表で', '表に', '表形式'], bullet: ['箇条書き'], 'output format': ['形式で'],
  'commit message': ['コミットメッセージ'], security: ['セキュリティ', '脆弱'], pii: ['個人情報'], auth: ['認証', '権限'],
  performance: ['パフォーマンス', '性能', '速度', '遅い'], coverage: ['カバレッジ'], log: ['ログ'], login: ['ログイン'],
  docs: ['ドキュメント', 'マニュアル', '手順書'], 'release note': ['リリースノート'], unused: ['未使用'],
  'error handling': ['エラーハンドリング'], database: ['データベース', 'スキーマ'], migration: ['マイグレーション'],
  query: ['クエリ'], ui: ['画面'], frontend: ['フロント'], backend: ['バックエンド'], browser: ['ブラウザ'],
  accessibility: ['アクセシビリティ'], infra: ['インフラ'], production: ['本番'], build: ['ビルド'],
  dependency: ['依存', 'パッケージ', 'バージョン'], library: ['ライブラリ'], payment: ['決済'], type: ['型'],
  code: ['コード', 'ソース'], file: ['ファイル'], feature: ['機能'], readonly: ['読み取り専用', '読むだけ'],
  // These narrow a ban, or only keep a shorter word from being found in them.
  other: ['他の', '以外', '既存', '挙動', '動作', 'プログラム', 'ダイアログ', 'ブログ', 'プレビュー'],
};
