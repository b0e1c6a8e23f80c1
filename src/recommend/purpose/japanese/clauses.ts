// Each pattern is tried on the text that follows an action.
import { type Action, type Clause, changesFiles, lazily, mentions, plainWord, type Word } from '../clause.ts';
import { QUESTIONS } from '../vocabulary/english-grammar.ts';
import { ARTEFACTS, FLAWS, REPLIES, SOUNDNESS, VERDICTS } from '../vocabulary/objects.ts';
import { respell } from './respell.ts';
import { japaneseTerms, type Term } from './terms.ts';

const DOER =
  'の?(?:担当者?|実施|依頼|手伝い|サポート|補助|支援)|係|役割?|者|員|官|人|屋|専門家?|専任|専用|特化|要員|職人|用|サブ|エージェント|ロール|ボット|くん|君|さん|マン|やつ|奴|もの|こと|の|仕事|作業|業務|全般|系|中心|メイン|プロ|代行|番人|先輩|後輩|相棒|助手|器|の?が(?:仕事|役目|得意)|隊|班|部隊|チーム|番|当番|ツール|アシスタント|スペシャリスト|エキスパート|の?(?:達人|鬼)|ちゃん|先生|bot|ai|オンリー|まわり|周り';
const POLITE =
  'を?お願い|を?おねがい|を?頼|を?任せ|を?まかせ|よろしく|が?(?:ほしい|欲しい|必要(?!な))|です|に(?:する|使|特化|専念|徹|集中|全振り)|ください|下さい|よろ|たのむ|たのん|おね|希望|求む|っす';
const END = `(?:[はをに]?(?:${DOER}))*(?:$|(?:係|担当|専門|役)の[^をはがに]*$|ところまで|とこまで|\\s*[、。,.!?;:()\\n]|\\s|(?:だけ|のみ)(?!を)|まで|とか|など|${POLITE})`;

/** する and the verbs that stand in for it, up to the kana that inflects. */
const LIGHT_VERB =
  /^(?:など|等|作業)?(?:だけ|のみ|まで)?[をはも]?(?:一切|絶対に?|全部|すべて)?(?:(?:担当|実施)?(?=し|す|せ|させ|でき)|行な?|おこな|や(?=[らりるっれ])|進め|手伝|助け|かけ|担(?=[ういっ]))/;

/** The action is forbidden or left to others. */
const NEGATED =
  /^(?:[ぁ-ん]{0,7}?(?:ない(?!か|と|箇所|部分)|ず|ません|[せらさか]んで|へん|なくて|いけ[なま]|ちゃ(?:だめ|ダメ)|ては(?:だめ|ダメ))|[るすくう]な(?![ぁ-ん])|[るすくう]?の?(?:(?:では|じゃ)なく|より)|(?:まで|とか|など|自体)?[はもが]?(?:一切|絶対に?)?(?:禁止|厳禁|不要|不可|無し|なし|抜き|ng|ダメ|だめ|以外|対象外|結構|後回し)|は(?:(?:もう)?いい(?:から|ので|$|、)|別|他|人|自分|私|こちら|親))/;

/** The same for a topic: セキュリティは対象外. */
const LEFT_OUT = /^(?:面|関連|など)?(?:以外|を除|(?:について)?は(?:対象外|不要|除|無視|気にし)|ではなく)/;

/** Not a ban, although it looks like one: 調べるだけでなく, 直さなければならない. */
const NOT_ONLY = /^[ぁ-ん]{0,3}(?:だけ(?:で|では|じゃ)なく|のみならず|なければ|なきゃ)/;

/** A verb that ends a clause. Past, passive and progressive forms describe something else, and are left out. */
const finite = lazily(
  () =>
    new RegExp(
      `^(?:[しきりみ]?(?:[き切]|こ(?=[むん])|込|なお|つく|尽く|たお|倒))?(?:(?:さ?せ|[しきぎりいみっんえかがらわさ]|[かがらわさ]せ)?(?:と[いくけこ]|ど[いく]|ちゃ[っうえいお]|じゃ[っうえお]|まく[るっれり]|なさい|てもらう|(?:て|で)(?:ok|いいよ)$|(?:て|で(?!き))(?!い[るたな]|る|た|あ[るっ]|も?(?:いい|よ[いさ]|良[いさ]|大丈夫|平気|問題|ok))|たり|だり|つつ|ながら|ます|ましょ|たい|た(?:上|うえ))|(?:す|させ|でき|せ)?[るすくぐうむつ](?:が|けど|けれど|ようにし|べし|[ぞぜよわねで]$|んだ$|${END})|[しきぎりいみ](?=[、,\\s])|(?:[せけれろめえ][よや]?|しろ|せよ|し?よう|[そころ]う|たって|てくれる)(?:$|[。!]))`,
    ),
);

/** A verb that describes the noun which ends the sentence: ログを読み解く賢者. */
const DESCRIBES_NOUN = /^(?:す?る|[すくぐうむつい])[^ぁ-ん、]+$/;

/** A verb or verbal noun that names the role: ログ調査係, バグ探し. */
const nominal = lazily(() => new RegExp(`^[しきりいみ]?${END}`));

/** Joins an action to the next one: 調査と修正, but not 実装と仕様の確認. */
const COORDINATED = /^[しき]?(?:と|や|・|&|\/|\+|および|及び|から|→|兼)[^のをが]*$/;

/** Tried on the text before an action: a noun and its particle. */
const AFTER_OBJECT = /[^ぁ-ん、]に?[はをも]$/;

/** Tried on the end of a sentence that names no listed action. */
const ASKS = /(?:か|かな|の|かどうか)$/;
const OWNS = /担当(?:者|です|する)?$/;
const UNLISTED_VERB = /(?:を[一-鿿ァ-ー]+[ぁ-ん]{0,4}[るすくむうて]|させ(?:る|て|たい))(?:ほしい|ください)?$/;
/** Making a thing something else: 色を青にする, 余白を広くして. */
const MAKES_OTHERWISE = /を[^を、]+[にく](?:する|して|したい|しといて|しろ)(?:ほしい|ください|くれ|人|係|役)?$/;

/** How an action is used: asked for, forbidden, or only mentioned, as レビュー is in レビューコメントを反映. */
type Use = 'asked' | 'forbidden' | 'mentioned';

const TAIL_LENGTH = 24;

/** `following` is the next action, to which this one may be joined. */
function useOf(term: Term, text: string, following: { start: number; use: Use }): Use {
  const tail = text.slice(term.end, term.end + TAIL_LENGTH);
  const light = term.isStem ? '' : LIGHT_VERB.exec(tail)?.[0];
  const ending = tail.slice(light?.length);
  if (NOT_ONLY.test(ending)) return 'asked';
  if (NEGATED.test(ending)) return 'forbidden';
  if ((light !== undefined && finite().test(ending)) || nominal().test(tail)) return 'asked';
  // The noun may be what a change is done to, as in 削除するファイル, so a change is not taken on trust.
  if (term.action && !changesFiles(term.action) && DESCRIBES_NOUN.test(tail)) return 'asked';
  return COORDINATED.test(tail.slice(0, following.start - term.end)) ? following.use : 'mentioned';
}

/** Reads from the end, where the verb is: in 調査と修正はしない the last action decides for both. */
function usesOf(terms: readonly Term[], text: string): Use[] {
  let following = { start: text.length, use: 'mentioned' as Use };
  const uses = terms.toReversed().map((term) => {
    if (!term.action) return 'mentioned';
    following = { start: term.start, use: useOf(term, text, following) };
    return following.use;
  });
  return uses.reverse();
}

/** A bare question asks for an answer or a verdict, and an unlisted verb done to a piece of code changes it. */
function impliedAction(ending: string, words: readonly Word[]): Action | undefined {
  if (VERDICTS.has(words.at(-1)?.base ?? '')) return 'reviewer';
  if (mentions(words, QUESTIONS)) return 'investigator';
  if (words.at(-1)?.base === 'whether') return 'checker';
  if (ASKS.test(ending)) return mentions(words, SOUNDNESS) || mentions(words, FLAWS) ? 'checker' : undefined;
  if (MAKES_OTHERWISE.test(ending)) return mentions(words, REPLIES) ? 'summarizer' : 'editor';
  return UNLISTED_VERB.test(ending) && mentions(words, ARTEFACTS) ? 'editor' : undefined;
}

function readSentence(text: string): Clause[] {
  const terms = japaneseTerms(text);
  const uses = usesOf(terms, text);
  const clauses: Clause[] = [];
  let words: Word[] = [];
  let previousEnd = 0;
  for (const [at, { action, word, start, end }] of terms.entries()) {
    const use = uses[at];
    if (use === 'mentioned') {
      if (!word) continue;
      if (LEFT_OUT.test(text.slice(end, end + TAIL_LENGTH))) {
        clauses.push({ words: [...words.splice(0), word], negated: true });
        continue;
      }
      // Only words that touch form a compound: 監査ログ, but not テストの抜け.
      if (words.length > 0 && start > previousEnd) words.push(plainWord('of'));
      words.push(word);
      previousEnd = end;
      continue;
    }
    // An object that the glossary lacks still narrows a ban: 本体は触らない.
    if (words.length === 0 && AFTER_OBJECT.test(text.slice(Math.max(0, start - 3), start))) words.push(plainWord('it'));
    clauses.push({ action, verb: word, object: words.at(-1)?.base, words, negated: use === 'forbidden' });
    words = [];
  }
  const action = clauses.every(({ negated }) => negated) ? impliedAction(text.slice(-TAIL_LENGTH), words) : undefined;
  const verb = !action && OWNS.test(text) ? plainWord('own') : undefined;
  return action || words.length > 0 ? [...clauses, { action, verb, words, negated: false }] : clauses;
}

/** Respelling builds large tables, so a sentence that reads well as typed does without. */
export function japaneseClauses(text: string, mayHaveTypos: boolean): Clause[] {
  const sentence = text.replace(/[。.!?\s〜~…]+$/, '');
  const asTyped = readSentence(sentence);
  const readsWell = asTyped.at(-1)?.action && !/[ぁ-ん]{4}(?:する|して|は?せず)/.test(sentence);
  return readsWell || !mayHaveTypos ? asTyped : readSentence(respell(sentence));
}
