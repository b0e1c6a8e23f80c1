import type { Action } from './actions.ts';

/** Nouns that become verbs with する. */
export const VERBAL_NOUNS: Partial<Record<Action, string>> = {
  fixer: `修正 修復 改修 修理 解消 解決 訂正 是正 手直し フィックス バグ取り 退治 対処 復旧 安定化 対策 なんとか
    何とか どうにか 片付け 修繕 バグフィックス 根絶 撲滅`,
  implementer: `実装 追加 反映 適用 導入 構築 設定 組み込み 組込 統合 拡張 拡充 追記 付与 補完 自動化 セットアップ
    インストール 整備 挿入 補強 有効化 無効化 新設 増強 補充 連携 配置 実現 付加 完成 注入 型付け 拡大 充実`,
  developer:
    '開発 コーディング プログラミング 製造 試作 エンジニア プログラマー プログラマ ワーカー コーダー 実作業 スタイリング',
  editor: `編集 変更 改変 置換 置き換え 書き換え 書換 差し替え 調整 リライト 改訂 加筆 書き込み 推敲 清書 入れ替え
    切り替え 差替 改定 手入れ`,
  updater: '更新 アップデート アップグレード バージョンアップ 最新化 同期 リベース 追従 追随',
  refactorer: 'リファクタリング リファクタ 共通化 分割 分離 簡素化 簡略化 再構成 移動 統一 切り出し 刷新',
  cleaner: '削除 除去 掃除 クリーンアップ 撤去 廃止 整頓 片付け お掃除 清掃 断捨離 クリーニング 排除 一掃',
  migrator: '移行 移植 マイグレーション リプレイス リプレース',
  converter: '変換 化',
  optimizer: '最適化 高速化 軽量化 チューニング 削減 短縮 効率化 圧縮',
  improver: '改善 改良 強化 向上 ブラッシュアップ',
  formatter: '整形 フォーマット',
  renamer: 'リネーム 改名',
  translator: '翻訳 英訳 和訳 ローカライズ',
  documenter: '文書化 ドキュメント化',
  maintainer: '保守 メンテナンス メンテ',
  releaser: 'デプロイ リリース コミット マージ 公開',
  writer: '作成 執筆 記述 記載 起草 下書き ライター 起票',
  builder: '制作 新規作成',
  generator: '生成 用意 量産',
  reviewer: `レビュー レビュアー レビュワー レビューア レビューアー レヴュー レビュ れびゅー レビユー 査読 審査 指摘
    承認 判定 採点 フィードバック 検査 点検 検品 検収 門番 セカンドオピニオン 精査 添削 品質保証 差し戻し ジャッジ
    警告 番人 査定 検閲 ゲートキーパー 合否判定 見直し 吟味 お目付け 監督 監修 コメント 意見`,
  auditor: '監査 脆弱性診断 セキュリティ診断 ペネトレーションテスト ペンテスト',
  verifier: '検証 ダブルチェック 動作確認 最終確認 ファクトチェック 照合 突き合わせ 突合 裏取り',
  tester: 'テスト テスター 試験',
  critic: '批評 批判 ダメ出し だめ出し 駄目出し ダメだし ツッコミ 粗探し あら探し 反論 講評',
  proofreader: '校正 校閲',
  checker: '確認 チェック チェッカー チエック',
  evaluator: '評価 判断',
  runner: '実行',
  diagnoser: `診断 デバッグ デバック 究明 切り分け トラブルシューティング トラブルシュート 再現 解明 デバッガー
    デバッガ 原因追及 追究 追求`,
  explorer: `探索 把握 理解 下調べ 偵察 探検 読解 解読 キャッチアップ エクスプローラー 案内 下見 学習 勉強 ナビ
    ガイド 探偵`,
  researcher: 'リサーチ リサーチャー 収集 研究 調べ物 調べもの 取得 サーベイ 選定',
  mapper: 'マッピング 可視化 図解 棚卸し 棚卸 見える化 図示 俯瞰',
  tracer: '追跡 トレース',
  planner: `計画 立案 検討 見積もり 見積り 見積 プランニング プランナー 壁打ち ブレスト 分解 策定 考察 要件定義 企画
    構想 思案 予測 推測 推定 タスクに分け タスク分割 タスクに分割 タスク化`,
  designer: '設計 アーキテクト',
  triager: 'トリアージ 分類 仕分け 優先順位付け',
  profiler: '計測 測定 プロファイリング',
  counter: '集計 カウント',
  finder: '検索 特定 発見 検出 検知 捜索 サーチ',
  scanner: 'スキャン',
  investigator: '調査 深掘り 深堀り ちょうさ',
  lister: '列挙 一覧化 リストアップ リスト化 洗い出し',
  watcher: '監視 ウォッチ モニタリング',
  analyzer: '分析 解析 アナリスト',
  reader: '閲覧 参照 リーディング',
  summarizer: '要約 サマリー サマリ 要点整理 要旨 まとめ役',
  explainer: '説明 解説 回答 質問 言語化',
  reporter: '報告 レポート 共有 提示 通知',
  advisor: '提案 助言 アドバイス 相談 アドバイザー 相談相手 相談役 提言 壁打ち相手',
  extractor: '抽出 抜粋',
  comparer: '比較',
  helper: '管理',
  organizer: '整理 ソート',
  handler: '対応',
};

/**
 * Native verbs, without the kana that inflects. The first kana of each ending is checked, so that 直す is a verb and
 * 直前 is not.
 */
export const VERB_STEMS: Partial<Record<Action, string>> = {
  fixer: '直 なお 治 潰 つぶ 通るように 動くように グリーンに 緑に 塞 黙らせ 解い 片付け 片づけ 防 通 ないように',
  implementer: `足 加え 組み込 取り込 埋め 増や 仕上げ 組 実現 仕込 立ち上げ 繋 つな るように 生や 載せ 盛り込 差し込
    当て 持たせ 対応させ すように くように`,
  editor: `変え 書き直 書きなお 作り直 書き替え 触 さわ いじ 弄 手を入れ 手を加え 手を動か 手を出 書き込 書き足
    切り替え 置きかえ 書きかえ 改め 寄せ 戻`,
  updater: '上げ あげ 最新に',
  refactorer: '切り出 分け 移 読みやすく シンプルに',
  cleaner: '消 取り除 削 きれいに 綺麗に キレイに なく 無く 捨て 外 省 すっきり スッキリ',
  optimizer: '速く 早く 軽く 減ら 縮め',
  improver: '良く よく 高め 磨 やすく',
  formatter: '整え 揃え そろえ',
  translator: '訳 日本語に 英語に',
  writer: '書 起こ かい',
  builder: '作 つく 入れ 付け つけ',
  reviewer: '見直 弾 見逃さ 取り締ま 差し戻 止め 見極め 見抜 目を光らせ 咎め 見てもら みてもら',
  verifier: '確かめ たしかめ 裏を取 裏をと 照らし合わせ 照らし合',
  tester: '試',
  critic: '突っ込 つっこ 叩 疑 突',
  runner: '走らせ 回 流 動か かけ 掛け',
  diagnoser: '突き止め つきとめ 絞り込',
  explorer: '読み解 知り 掴 つか 明らかに はっきり 見て回 読み漁 洗 知 調べ上げ 紐解 ひも解 ひもと 振り返',
  researcher: '集め ググ 漁 あつめ',
  tracer: '追 辿 たど 追いかけ 遡',
  planner: '考え 立て 練 見積も',
  counter: '数え 測',
  finder: '見つけ みつけ 見付け さが 探し出 見つけ出 炙り出 あぶり出 探 さぐ',
  investigator: '調べ しらべ 掘',
  lister: '洗い出 挙げ 一覧に リストに',
  watcher: '見張',
  reader: '読 読み込 読み取 見 み 眺め 目を通',
  summarizer: 'まとめ 纏め 表に 箇条書きに',
  explainer: '答え 噛み砕 かみ砕',
  reporter: '伝え 知らせ 返 出 教え おしえ',
  extractor: '抜き出 拾 取り出 並べ 抜',
  comparer: '比べ 見比べ',
  helper: '保 こな',
  mapper: '図に',
  evaluator: '決め',
  handler: 'ことをや',
};
