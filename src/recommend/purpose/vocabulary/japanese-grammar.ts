import { lazily } from './lists.ts';

// Each pattern is tried on the text that follows an action.

const DOER =
  'の?(?:担当者?|実施|依頼|手伝い|サポート|補助|支援)|係|役割?|者|員|官|人|屋|専門家?|専任|専用|特化|要員|職人|用|サブ|エージェント|ロール|ボット|くん|君|さん|マン|やつ|奴|もの|こと|の|仕事|作業|業務|全般|系|中心|メイン|プロ|代行|番人|先輩|後輩|相棒|助手|妖精|小人|存在|器|ロボ|ロボット|の?が(?:仕事|役目|得意)|隊|班|部隊|チーム|番|当番|師|士|家|魔|機|マシン|マシーン|ツール|アシスタント|スペシャリスト|エキスパート|マスター|の?(?:達人|名人|鬼|神)|おじさん|ちゃん|先生|子|bot|ai|オンリー|一筋|一択|まわり|周り';
const POLITE =
  'を?お願い|を?おねがい|を?頼|を?任せ|を?まかせ|よろしく|が?(?:ほしい|欲しい|必要(?!な))|です|に(?:する|使|特化|専念|徹|集中|全振り)|ください|下さい|よろ|しくよろ|たのむ|たのん|おね|希望|求む|っす|命$';
const END = `(?:[はをに]?(?:${DOER}))*(?:$|(?:係|担当|専門|役)の[^をはがに]*$|ところまで|とこまで|\\s*[、。,.!?;:()\\n]|\\s|だけ|のみ|まで|とか|など|${POLITE})`;

/** する and the verbs that stand in for it, up to the kana that inflects. */
export const LIGHT_VERB =
  /^(?:など|等|作業)?(?:だけ|のみ|まで)?[をはも]?(?:一切|絶対に?|全部|すべて)?(?:(?:担当|実施)?(?=し|す|せ|させ|でき)|行な?|おこな|や(?=[らりるっれ])|進め|手伝|助け|かけ|担(?=[ういっ]))/;

/** Verbs that only carry a criticism: ツッコミを入れる, 苦言を呈する. */
export const CARRIER_VERB = /^を?(?:入れ|いれ|[付つ]け|投げ|飛ば|浴びせ|ぶつけ|呈|唱え)/;

/** The action is forbidden or left to others. */
export const NEGATED =
  /^(?:[ぁ-ん]{0,7}?(?:ない(?!か|と|箇所|部分)|ず|ません|[せらさか]んで|へん|なくて|いけ[なま]|ちゃ(?:だめ|ダメ)|ては(?:だめ|ダメ))|[るすくう]な(?![ぁ-ん])|[るすくう]?の?(?:(?:では|じゃ)なく|より)|(?:まで|とか|など|自体)?[はもが]?(?:一切|絶対に?)?(?:禁止|厳禁|不要|不可|無し|なし|抜き|ng|ダメ|だめ|以外|対象外|結構|後回し)|は(?:(?:もう)?いい(?:から|ので|$|、)|別|他|人|自分|私|こちら|親))/;

/** Not a ban, although it looks like one: 調べるだけでなく, 直さなければならない. */
export const NOT_ONLY = /^[ぁ-ん]{0,3}(?:だけ(?:で|では|じゃ)なく|のみならず|なければ|なきゃ)/;

/** A verb that ends a clause. Past, passive and progressive forms describe something else, and are left out. */
export const finite = lazily(
  () =>
    new RegExp(
      `^(?:[しきりみ]?(?:[き切]|こ(?=[むん])|込|なお|つく|尽く|たお|倒))?(?:(?:さ?せ|[しきぎりいみっんえかがらわさ]|[かがらわさ]せ)?(?:と[いくけこ]|ど[いく]|ちゃ[っうえいお]|じゃ[っうえお]|まく[るっれり]|なさい|てもらう|(?:て|で)(?:ok|いいよ)$|(?:て|で(?!き))(?!い[るたな]|る|た|あ[るっ]|も?(?:いい|よ[いさ]|良[いさ]|大丈夫|平気|問題|ok))|たり|だり|つつ|ながら|ます|ましょ|たい|た(?:上|うえ))|(?:す|させ|でき|せ)?[るすくぐうむつ](?:が|けど|けれど|ようにし|べし|[ぞぜよわねで]$|んだ$|${END})|[しきぎりいみ](?=[、,\\s])|(?:[せけれろめえ][よや]?|しろ|せよ|し?よう|[そころ]う|たって|てくれる)(?:$|[。!]))`,
    ),
);

/** A verb that describes the noun which ends the sentence: ログを読み解く賢者. */
export const DESCRIBES_NOUN = /^(?:す?る|[すくぐうむつい])[^ぁ-ん、]+$/;

/** A verb or verbal noun that names the role: ログ調査係, バグ探し. */
export const nominal = lazily(() => new RegExp(`^[しきりいみ]?${END}`));

/** Joins an action to the next one: 調査と修正, but not 実装と仕様の確認. */
export const COORDINATED = /^[しき]?(?:と|や|・|&|\/|\+|および|及び|から|→|兼)[^のをが]*$/;

/** Tried on the text before an action: a noun and its particle. */
export const AFTER_OBJECT = /[^ぁ-ん、]に?[はをも]$/;

/** Tried on the end of a sentence that names no listed action. */
export const ASKS = /(?:か|かな|の|かどうか)$/;
export const UNLISTED_VERB = /(?:を[一-鿿ァ-ー]+[ぁ-ん]{0,4}[るすくむうて]|させ(?:る|て|たい))(?:ほしい|ください)?$/;
/** Making a thing something else: 色を青にする, 余白を広くして. */
export const MAKES_OTHERWISE = /を[^を、]+[にく](?:する|して|したい|しといて|しろ)(?:ほしい|ください|くれ|人|係|役)?$/;
