import type { Action } from '../clause.ts';

/** Nouns that become verbs with する. */
export const VERBAL_NOUNS: Partial<Record<Action, string>> = {
  fixer: `修正 修復 改修 修理 解消 解決 訂正 是正 手直し フィックス バグ取り 退治 対処 復旧 安定化 対策 なんとか
    何とか どうにか 片付け バグフィックス 撲滅 駆除 回避 抑制 防止 予防`,
  implementer: `実装 追加 反映 適用 導入 構築 設定 組み込み 組込 統合 拡張 拡充 追記 付与 補完 自動化 セットアップ
    インストール 整備 挿入 補強 有効化 無効化 新設 補充 連携 配置 実現 完成 型付け 拡大 充実 接続 登録 定義 設置
    埋め込み 消化 着手 採用`,
  developer: `開発 コーディング プログラミング 製造 試作 エンジニア プログラマー プログラマ ワーカー コーダー 実作業
    スタイリング 実務 デベロッパー 作業者`,
  editor: `編集 変更 改変 置換 置き換え 書き換え 書換 差し替え 調整 リライト 改訂 加筆 書き込み 推敲 清書 入れ替え
    切り替え 改定 手入れ 加工 上書き 交換 カスタマイズ`,
  updater: '更新 アップデート アップグレード バージョンアップ 最新化 同期 リベース 追従 追随 アプデ',
  refactorer: `リファクタリング リファクタ 共通化 分割 分離 簡素化 簡略化 再構成 移動 統一 切り出し 刷新 再編 抽象化
    再設計 リニューアル 一本化`,
  cleaner: '削除 除去 掃除 クリーンアップ 撤去 廃止 整頓 片付け 清掃 クリーニング 排除 一掃 消去 廃棄 破棄',
  migrator: '移行 移植 マイグレーション リプレイス リプレース 引っ越し 乗り換え',
  converter: '変換 化',
  optimizer: '最適化 高速化 軽量化 チューニング 削減 短縮 効率化 圧縮',
  improver: '改善 改良 強化 向上 ブラッシュアップ',
  formatter: '整形 フォーマット',
  renamer: 'リネーム 改名',
  translator: '翻訳 英訳 和訳 ローカライズ',
  documenter: '文書化 ドキュメント化',
  maintainer: '保守 メンテナンス メンテ',
  releaser: 'デプロイ リリース コミット プッシュ マージ 公開',
  writer: '作成 執筆 記述 記載 下書き ライター 起票 ライティング',
  builder: '制作 新規作成 製作',
  generator: '生成 用意 量産',
  reviewer: `レビュー レビュアー レビュワー レビューア レヴュー レビューアー レビュ 査読 審査 指摘 承認 判定 採点
    フィードバック 検査 点検 検品 検収 門番 セカンドオピニオン 精査 添削 品質保証 差し戻し ジャッジ 警告 番人 査定
    ゲートキーパー 合否判定 見直し 吟味 コメント 意見 警察 ゲート 取り締まり 取締 却下 赤入れ 赤ペン 品質管理 どうよ
    どうなの`,
  auditor: '監査 脆弱性診断 セキュリティ診断 ペネトレーションテスト ペンテスト',
  verifier: `検証 ダブルチェック 動作確認 最終確認 ファクトチェック 照合 突き合わせ 突合 裏取り 裏付け 答え合わせ
    クロスチェック 証明 バリデート 担保 保証`,
  tester: 'テスト テスター 試験',
  critic: `批評 批判 ダメ出し だめ出し 駄目出し ダメだし ツッコミ 粗探し あら探し 反論 講評 辛口 反対意見 苦言
    間違い探し アラ探し`,
  proofreader: '校正 校閲',
  checker: '確認 チェック チェッカー',
  evaluator: '評価 判断',
  runner: '実行',
  diagnoser: `診断 デバッグ デバック 究明 切り分け トラブルシューティング トラブルシュート 再現 解明 デバッガー
    デバッガ 原因追及 追究 追求`,
  explorer: `探索 把握 理解 下調べ 偵察 読解 解読 キャッチアップ エクスプローラー 案内 学習 勉強 ナビ ガイド 探偵
    探究 探求 ツアー オンボーディング スカウト`,
  researcher: 'リサーチ リサーチャー 収集 研究 調べ物 調べもの 取得 サーベイ 選定 回収 ヒアリング',
  mapper: 'マッピング 可視化 図解 棚卸し 棚卸 見える化 図示 俯瞰',
  tracer: '追跡 トレース',
  planner: `計画 立案 検討 見積もり 見積り 見積 プランニング プランナー 壁打ち ブレスト 分解 策定 考察 要件定義 企画
    構想 予測 推測 推定 タスクに分け タスク分割 タスクに分割 タスク化 作戦 戦略 試算 概算 アイデア出し`,
  designer: '設計 アーキテクト',
  triager: 'トリアージ 分類 仕分け 優先順位付け',
  profiler: '計測 測定 プロファイリング',
  counter: '集計 カウント',
  finder: '検索 特定 発見 検出 検知 捜索 サーチ',
  scanner: 'スキャン',
  investigator: '調査 深掘り 深堀り',
  lister: '列挙 一覧化 リストアップ リスト化 洗い出し',
  watcher: '監視 ウォッチ モニタリング',
  analyzer: '分析 解析 アナリスト',
  reader: '閲覧 参照 リーディング',
  summarizer: '要約 サマリー サマリ 要点整理 総括 ダイジェスト 三行',
  explainer: '説明 解説 回答 質問 言語化 紹介 レクチャー',
  reporter: '報告 レポート 共有 提示 通知',
  advisor: '提案 助言 アドバイス 相談 相談相手 壁打ち相手 アドバイザー 提言',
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
  fixer: '直 なお 治 潰 つぶ 通るように 動くように グリーンに 緑に 塞 黙らせ 解い 片付け 片づけ 防 通 ないように 正す',
  implementer: `足 加え 組み込 取り込 埋め 増や 仕上げ 実現 仕込 立ち上げ 繋 つな るように 生や 載せ 盛り込 差し込
    当て 持たせ 対応させ すように くように 設け 埋め込 取り入れ 形に 付け足 補 コードに落と 落とし込 含め`,
  editor: `変え 書き直 書きなお 作り直 書き替え 触 さわ いじ 弄 手を入れ 手を加え 手を動か 手を出 書き込 書き足
    切り替え 置きかえ 書きかえ 改め 寄せ 戻 差しかえ 合わせ 並べ替え 広げ 隠 替え 換え`,
  updater: '上げ あげ 最新に 最新に保',
  refactorer: '切り出 分け 移 読みやすく シンプルに バラ くくり出 括り出 切り離',
  cleaner: '消 取り除 削 きれいに 綺麗に キレイに なく 無く 捨て 外 省 すっきり スッキリ 剥が はが',
  optimizer: '速く 早く 軽く 減ら 縮め',
  improver: '良く よく 高め 磨 やすく いい感じに 良い感じに マシに ましに モダンに',
  formatter: '整え 揃え そろえ',
  translator: '訳 日本語に 英語に',
  writer: '書 起こ かい 書き上げ 書き起こ',
  builder: '作 つく 入れ 付け つけ 組み立て 作り込 作り上げ 組 置',
  reviewer: `見直 弾 取り締ま 差し戻 止め 見極め 見抜 見てもら みてもら 赤を入れ はじ 洗い直 点をつけ 点を付け 口を出
    口だけ出 見逃さな 見落とさな 通さな 許さな どう思 点数をつけ 守らせ`,
  verifier: '確かめ たしかめ 裏を取 裏をと 照らし合わせ 照らし合',
  tester: '試',
  critic: '突っ込 つっこ 叩 疑 突 重箱の隅 つつ 詰め ケチをつけ 粗を探 あらを探 穴を探 ケチつけ 文句をつけ',
  runner: '走らせ 回 流 動か かけ 掛け',
  diagnoser: `突き止め つきとめ 絞り込 あたりをつけ 当たりをつけ アタリをつけ 当たりを付け 目星をつけ 見当をつけ
    割り出 切り分け 解き明か 探し当て 絞`,
  explorer: `読み解 知り 掴 つか 明らかに はっきり 見て回 読み漁 洗 知 調べ上げ 紐解 ひも解 ひもと 振り返 掘り下げ 覗
    のぞ 学 見渡 読みと 知る`,
  researcher: '集め ググ 漁 あつめ 引いてく 引っ張って 取ってく 持ってく 拾ってく 当たって',
  tracer: '追 辿 たど 追いかけ 遡 さかのぼ',
  planner: '考え 立て 練 見積も 道筋をつけ 順位をつけ',
  counter: '数え 測',
  finder: '見つけ みつけ 見付け さが 探し出 見つけ出 炙り出 あぶり出 探 さぐ',
  investigator: '調べ しらべ 掘',
  lister: '洗い出 挙げ 一覧に リストに 書き出',
  watcher: '見張',
  reader: '読 読み込 読み取 見 み 眺め 目を通',
  summarizer: 'まとめ 表に 箇条書きに かいつま 短くまとめ 一言で',
  explainer: '答え 噛み砕 かみ砕',
  reporter: '伝え 知らせ 返 出 教え おしえ 言 述べ 示',
  extractor: '抜き出 拾 取り出 並べ 抜',
  comparer: '比べ 見比べ',
  helper: '保 こな',
  mapper: '図に 図に起こ 地図を作 図を描 図を書 図を作',
  evaluator: '決め',
  handler: 'ことをや',
  checker: 'か見 かを見',
};

/** The English word for each Japanese one. Kind, focus, depth and names are all worked out from the English. */
export const GLOSSARY = `
  why:なぜ,何故,なんで,どうして where:どこ,何処
  how:どう,どのよう,どんな,仕組み,しくみ,使い方,やり方,方法,ばいいか,ば良いか,ばよいか,たらいいか
  what:何が,何を,なにが,何して,なにして,とは whether:かどうか,ないか,いるか,てるか
  cause:原因,要因,理由,犯人,きっかけ,発生源 fail:失敗,落ち,コケ,こけ,通らな,動かな broken:壊れ error:エラー
  error_handling:エラーハンドリング,エラー処理,例外処理 error_message:エラーメッセージ transaction:トランザクション
  exception:例外 crash:クラッシュ incident:障害,インシデント timeout:タイムアウト flaky:不安定,フレーキー
  bug:バグ,不具合
  problem:問題,懸念,欠陥,不備,欠点,弱点,気になる,怪しい,悪い,まずい,イケてない,ダメな,だめな,良くない,よくない
  problem:微妙,変な,難点,崩れ,甘い,落とし穴,ヤバい,やばい,違和感,不自然,ツッコミどころ,欠け,読みにく,読みづら
  problem:わかりにく,分かりにく,わかりづら,分かりづら,スメル,冗長,無駄,イマイチ,いまいち,甘さ
  mistake:ミス,間違,誤り,おかし,誤訳,誤用,不正,粗,アラを typo:誤字,脱字,タイポ,表記ゆれ,表記揺れ
  omission:漏れ,抜け,見落とし,不足,ヌケ,モレ contradiction:矛盾,不整合,食い違 violation:違反
  regression:デグレ,リグレッション,回帰,悪化,劣化 risk:リスク,危険,危な breaking:破壊的 edge_case:エッジケース,境界値
  hole:穴 leak:リーク,漏洩,漏えい warning:ワーニング pr:プルリク,プルリクエスト,マージリクエスト
  diff:差分,変更点,変更内容 patch:パッチ deliverable:成果物
  convention:規約,ルール,ガイドライン,基準,ベストプラクティス,作法,チェックリスト
  match:通り,どおり,沿っ,一致,合って,満た,準拠,整合
  correct:正し,妥当,適切,大丈夫,十分,足りて,問題な,問題がな,正常,正確,ちゃんと,きちんと,安全か,平気,まとも,いいか
  correct:良いか,よいか,守れて,守られ,守って,ていい,てよい,て良い,てもいい,自然か,適正
  quality:品質,出来が,出来を,完成度,クオリティ,の質,良さ,悪さ readability:可読性 maintainability:保守性
  improvement:改善点,改善すべき,直すべき opinion:感想
  verdict:合否,可否,合格,不合格,是非,良し悪し,よしあし,良否,優劣,いいか悪いか,良いか悪いか spec:仕様,仕様書
  requirement:要件 design:設計書,デザイン comment:コメント proposal:案,方針,対案,代案,アイデア,叩き台,たたき台
  plan:計画書,プラン,手順,段取り,ロードマップ,道筋,作戦,戦略 list:箇条書き,一覧,リスト,対応表,一覧表,目次
  overview:概要,全体像,要点,あらすじ,概略,全体図 report:報告書 information:情報 result:結果 impact:影響
  usage:使われ,使用箇所,利用箇所,呼び出し,呼ばれ structure:構造,構成 status:状況,現状,状態 history:履歴,経緯,変更履歴
  compatibility:互換 naming:命名 known:既知,事例 latest:最新 web:ウェブ,ネット paper:論文,文献 article:記事
  library:ライブラリ framework:フレームワーク option:選択肢,候補
  security:セキュリティ,セキュリティー,セキュリテイ,安全性 vulnerability:脆弱,ぜい弱 injection:インジェクション
  secret:シークレット,秘密,機密,認証情報 permission:権限 encryption:暗号 auth:認証,認可 coverage:カバレッジ
  unit:単体,ユニット performance:パフォーマンス,性能,速度 slow:遅い,重い,遅く,重く latency:遅延,レイテンシ
  bottleneck:ボトルネック memory:メモリ benchmark:ベンチマーク log:ログ stacktrace:スタックトレース alert:アラート
  docs:ドキュメント,文書,資料,マニュアル,手順書,説明書,リファレンス,文章 changelog:チェンジログ
  release_note:リリースノート duplicate:重複 dead_code:デッドコード,未使用のコード,使われていないコード unused:未使用,使われていない,使ってない
  tech_debt:負債 database:データベース data:データ schema:スキーマ query:クエリ table:テーブル index:インデックス
  ui:画面,見た目 frontend:フロントエンド,フロント component:コンポーネント layout:レイアウト,余白,ヘッダー,フッター
  style:スタイル button:ボタン form:フォーム page:ページ responsive:レスポンシブ dark_mode:ダークモード
  accessibility:アクセシビリティ screenshot:スクリーンショット,スクショ,キャプチャ image:画像
  mockup:モックアップ,カンプ,ワイヤーフレーム infra:インフラ container:コンテナ cloud:クラウド pipeline:パイプライン
  workflow:ワークフロー concurrency:並行,排他,競合状態,レースコンディション,マルチスレッド,スレッドセーフ
  deadlock:デッドロック architecture:アーキテクチャ distributed:分散 microservice:マイクロサービス
  across:またが,またい,横断,複数,サービス間 production:本番 complex:複雑,難し trivial:単純,機械的,定型
  code:コード,ソース codebase:コードベース repo:リポジトリ,レポジトリ file:ファイル
  anything:何も,なにも,一切,なんでも,何でも behavior:挙動,動作,振る舞い feature:機能 function:関数 class:クラス
  module:モジュール folder:フォルダ,ディレクトリ import:インポート variable:変数 type:型 build:ビルド,コンパイル
  lint:リント,リンター formatter:フォーマッタ,フォーマッター dependency:依存,パッケージ version:バージョン
  config:設定ファイル,設定値 script:スクリプト conflict:コンフリクト task:タスク,やること ticket:チケット,イシュー
  backend:バックエンド server:サーバー,サーバ endpoint:エンドポイント payment:決済,支払 billing:課金,請求 order:注文
  inventory:在庫 login:ログイン user:ユーザー,ユーザ email:メール cache:キャッシュ batch:バッチ license:ライセンス
  legacy:レガシー i18n:多言語,国際化 read_only:読み取り専用,読取専用,リードオンリー,読み込み専用 change:変化
  priority:優先度,優先順位 score:点数,スコア,点付け,何点 current:最新の状態,最新状態
  reproduction:再現手順,再現条件,再現方法 question:問い合わせ,問合せ,疑問 pass:通るか,通って
  mismatch:ズレ,ずれ,乖離,齟齬,差異,不一致 critique:文句 timeline:時系列 harsh:厳し,辛口,批判的,辛辣,容赦
  official:公式 new:新しい use:操作 other:対象外,他の,ほかの,以外の,関係ない,無関係 hypothesis:見当,仮説 flow:流れ,フロー note:メモ,議事録
  origin:場所,ありか,所在,出どころ,出所,発生箇所,原因箇所,該当箇所
  so:いいから,良いから,よいから,なくていい,なくてよい,なくて良い,なくてもいい,ないでいい validation:バリデーション
  tool:ツール app:アプリ,システム dashboard:ダッシュボード plugin:プラグイン logic:ロジック modal:モーダル,ダイアログ
  string:文言,文字列 constant:定数 method:メソッド explanation:説明文,解説文
  diagram:構成図,関係図,シーケンス図,フローチャート,地図 pii:個人情報 browser:ブラウザ staging:ステージング
  acceptance:受け入れ,受入 until:るまで preview:プレビュー interview:インタビュー`;

/** The English word for an action that is only a topic: the テスト of テストを書く. */
export const ACTION_TOPICS = `
  test:テスト,試験 review:レビュー feedback:指摘,フィードバック audit:監査
  security:脆弱性診断,セキュリティ診断,ペネトレーションテスト,ペンテスト check:チェック,検査,確認,検証 change:変更
  fix:修正 implementation:実装 refactor:リファクタリング,リファクタ migrations:マイグレーション migration:移行 deploy:デプロイ
  release:リリース commit:コミット push:プッシュ config:設定 design:設計 plan:計画 report:レポート,報告
  summary:要約,サマリー,サマリ estimate:見積もり,見積り,見積 search:検索 research:リサーチ triage:トリアージ
  translation:翻訳 notification:通知 warning:警告 replace:置換
  critique:ツッコミ,ダメ出し,批評,批判,講評,苦言,反論,だめ出し,駄目出し,添削,赤ペン analysis:分析,解析
  explanation:説明,解説 suggestion:提案 assessment:評価 breakdown:分解 question:質問 opinion:意見 approval:承認
  verdict:判定,合否判定 score:採点 advice:助言,アドバイス comparison:比較 diagram:図解`;
