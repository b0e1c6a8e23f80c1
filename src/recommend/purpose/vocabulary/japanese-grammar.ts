// Each pattern is tried on the text that follows an action.

const DOER =
  'の?(?:担当者?|実施|依頼|手伝い|サポート|補助|支援)|係|役割?|者|員|官|人|屋|専門家?|専任|専用|特化|要員|職人|用|サブ|エージェント|ロール|ボット|くん|君|さん|マン|やつ|奴|もの|こと|の|仕事|作業|業務|全般|系|中心|メイン|プロ|支援|補助|代行';
const POLITE =
  'を?お願い|を?おねがい|を?頼|を?任せ|を?まかせ|よろしく|が?(?:ほしい|欲しい|必要(?!な))|です|に(?:する|使|特化|専念|徹)|ください|下さい';
const END = `(?:[はをに]?(?:${DOER}))*(?:$|ところまで|とこまで|\\s*[、。,.!?;:()\\n]|\\s|だけ|のみ|まで|とか|など|${POLITE})`;

/** する and the verbs that stand in for it, up to the kana that inflects. */
export const LIGHT_VERB =
  /^(?:など|等|作業)?(?:だけ|のみ|まで)?[をはも]?(?:一切|絶対に?|全部|すべて)?(?:(?:担当|実施)?(?=し|す|せ|させ|でき)|行な?|おこな|や(?=[らりるっれ])|進め|手伝|助け|かけ|担(?=[ういっ]))/;

/** The action is forbidden or left to others. */
export const NEGATED =
  /^(?:[ぁ-ん]{0,7}?(?:ない(?!か|と|箇所|部分)|ず|ません|なくて|いけ[なま]|ちゃ(?:だめ|ダメ)|ては(?:だめ|ダメ))|[るすくう]な(?![ぁ-ん])|[るすくう]?の?(?:では|じゃ)なく|[はもが]?(?:一切|絶対に?)?(?:禁止|厳禁|不要|不可|無し|なし|抜き|ng|ダメ|だめ|以外|対象外)|は(?:別|他|人|自分|私|こちら|親))/;

/** Not a ban, although it looks like one: 調べるだけでなく, 直さなければならない. */
export const NOT_ONLY = /^[ぁ-ん]{0,3}(?:だけ(?:で|では|じゃ)なく|のみならず|なければ|なきゃ)/;

/** A verb that ends a clause. Past, passive and progressive forms describe something else, and are left out. */
export const FINITE = new RegExp(
  `^(?:(?:さ?せ|[しきぎりいみっんえかがらわさ]|[かがらわさ]せ)?(?:といて|とく|(?:て|で(?!き))(?!い[るたな]|る|た|あ[るっ]|も?(?:いい|よい|良い|大丈夫|問題|ok))|たり|だり|つつ|ながら|ます|ましょ|たい|た(?:上|うえ))|(?:す|させ|でき|せ)?[るすくぐうむつ](?:が|けど|けれど|ようにし|${END})|[しきぎりいみ](?=[、,\\s])|[せけれろめ](?:$|[。!]))`,
);

/** A verb or verbal noun that names the role: ログ調査係, バグ探し. */
export const NOMINAL = new RegExp(`^[しきりいみ]?${END}`);

/** Joins an action to the next one: 調査と修正, but not 実装と仕様の確認. */
export const COORDINATED = /^[しき]?(?:と|や|・|&|\/|\+|および|及び|から|→|兼)[^のをが]*$/;

/** Tried on the text before an action: a noun and its particle. */
export const AFTER_OBJECT = /[^ぁ-ん、]に?[はをも]$/;

/** Tried on the end of a sentence that names no listed action. */
export const ASKS = /(?:か|かな|の|かどうか)$/;
export const UNLISTED_VERB = /(?:を[一-鿿ァ-ー]+[ぁ-ん]{0,4}[るすくむうて]|させ(?:る|て|たい))(?:ほしい|ください)?$/;
