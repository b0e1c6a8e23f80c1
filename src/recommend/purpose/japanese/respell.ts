// Restores an action that was left in kana, half converted or converted wrongly: ちょうさ, 調さ, 週制する.
import { distance } from 'fastest-levenshtein';
import { lazily, wordList } from '../clause.ts';
import { dictionary, isKanji } from './terms.ts';

/** The kanji of each Sino-Japanese sound: those of the vocabulary, and those that an IME offers in their place. */
const READINGS = `
  あく:悪握 あん:案安暗 い:移以意依異違位緯医衣威胃 いち:一 いつ:一 いん:因員引 えい:英影映 えつ:閲 えん:延援 おう:応横
  か:化加可課果過科家価箇下火歌貨華 かい:改解開回会界快階海介怪壊乖買貝絵皆戒 がい:概害外 かく:確拡画各格閣較核角覚
  がく:学 かつ:割活滑 かん:監感完管間関換簡観官刊館環慣還緩艦幹巻寒勘漢歓 き:機記起規期気基既危器帰棄企希貴喜
  ぎ:議義疑技 きゃく:却 きゅう:究求旧及急級給球 きょ:去挙 きょう:共強響境教供協 きん:禁 ぎん:吟 ぐ:具
  けい:計経形軽型系警景傾継掲敬 けつ:決結欠 けん:検見件権研験健県建険献懸賢圏券兼犬剣嫌拳 げん:原現言減限 こ:古個
  ご:語誤 こう:更行構高効公向校考攻講工項交口後稿厚好孝候功光広港降興皇幸航鋼抗 ごう:合号 こく:告 こん:根
  さ:査差作左佐砂 さい:最再載際済採裁細才催祭歳災 さく:作削索策昨柵錯 さつ:察刷 さん:参産算
  し:仕指視試止使思私資支施始誌史市詩氏紙死子士師志 じ:自時事示字次 しき:識 しつ:質失執 じつ:実 しゃ:者 じゃく:弱
  しゅ:守手修 しゅう:修集収習終周週秀就衆州宗襲 じゅう:充重従 しゅく:縮 しゅつ:出 じゅつ:述 じゅん:準順盾
  しょ:処書所 じょ:除助女序 しょう:称証消照承障詳小商章賞少省象正勝将昇焼紹衝 じょう:情上状条常 しょく:植職
  しん:新審診進真信心深親身神伸申侵 ず:図 すい:推 すう:数 せい:正成生整性精制製静清世声政星請勢姓西晴盛誠 ぜい:脆
  せき:析跡積績席責石籍 せつ:説設切接節雪摂 ぜつ:絶 せん:選専戦線 ぜん:善全前 そ:素
  そう:装相想送掃捜操走層早草創総挿奏葬僧壮双争倉 ぞう:造増像蔵 そく:速測則足 ぞん:存 たい:対体退態大待帯隊耐
  だい:題代 たん:探担単短端誕淡 だん:断談 ち:知置治地値遅 ちく:築 ちゅう:抽注中 ちょう:調長重超庁町朝帳兆聴徴
  つい:追対墜 つう:通 てい:定提訂偵低程体停底 てき:摘適的敵 てん:点添転展天店典 とう:統答討当等投東党島登糖
  どう:動導同道 とく:特得督 どく:読 ない:内 にゅう:入 にん:認任人 ねん:念 のう:能 は:把破 はい:廃排配敗 はつ:発
  はん:判反犯版範半班販 ばん:番 ひ:比批否非秘日費被 び:備 ひつ:筆必 ひょう:評表票標氷 ひん:品 ふ:不付負 ふく:復複
  ぶん:分文 へん:変編返偏辺片 ほ:保補歩捕 ほう:報方法放訪包宝 ほん:翻本 み:味 みつ:密 む:無矛 めい:明名命 めん:面
  もん:問門 やく:約訳役薬躍 ゆう:由有優 よ:与予 よう:要用様容洋陽養幼擁 らん:覧 り:理履離利里 りつ:立率 りゃく:略
  りょう:量料良 るい:類 れい:例 れき:歴 れつ:列 れん:連 ろん:論 わ:和 が:画 ぎょう:業`;

const KATAKANA_OFFSET = 0x60;
/** Kana that are typed for one another, or that change in a compound: じつ and そう make じっそう. */
const ALIKE = 'っゃゅょぁぃぅぇぉぱぴぷぺぽづ';
const PLAIN = 'つやゆよあいうえおはひふへほず';

function plainKana(letter: string): string {
  const isKatakana = letter >= 'ァ' && letter <= 'ヶ';
  const hiragana = isKatakana ? String.fromCharCode(letter.charCodeAt(0) - KATAKANA_OFFSET) : letter;
  return PLAIN[ALIKE.indexOf(hiragana)] ?? hiragana;
}

const readings = lazily(() => wordList(READINGS).map((entry) => entry.split(':')));

/** Every way to say `written`; none if it has a kanji without a reading. */
function soundsOf(written: string): string[] {
  let sounds = [''];
  for (const letter of written) {
    const rows = isKanji(letter) ? readings().filter(([, kanji]) => kanji?.includes(letter)) : [[letter]];
    sounds = sounds.flatMap((sound) => rows.map(([ending]) => sound + ending));
  }
  return sounds.map((sound) => [...sound].map(plainKana).join(''));
}

const actionsBySound = lazily(
  () => new Map([...dictionary().nouns.keys()].flatMap((noun) => soundsOf(noun).map((sound) => [sound, noun]))),
);

/** The place of an action: before する, or at the end of a clause. */
const ACTION_PLACE = /[ぁ-ー一-鿿]{2,9}?(?=を?(?:す[るれr]|し[てなたまt])|は?せず|担当|たんとう|[、係役]|$)/g;
/** A shorter sound may be part of an ending, and a shorter loan word is one letter from too many others. */
const SHORTEST = 3;

/** `typed`, with the longest end that sounds like an action spelled as that action. */
function mend(typed: string, isBare: boolean): string {
  const { nouns, glossary } = dictionary();
  for (let start = 0; start < typed.length - 1; start++) {
    const end = typed.slice(start);
    if (nouns.has(end) || glossary.has(end)) break;
    const sound = soundsOf(end).find((own) => own.length >= SHORTEST && actionsBySound().has(own));
    const meant = sound && actionsBySound().get(sound);
    // Other kanji mostly mean another word, unless する shows that an action is due.
    if (meant && (!isBare || [...end].every((letter) => !isKanji(letter) || meant.includes(letter))))
      return typed.slice(0, start) + meant;
  }
  // デバグする is one letter off, but a bare コーナー is no コーダー.
  return typed.replace(/[ァ-ー]{3,}$/, (loan) => {
    const isNear = (noun: string) => noun[0] === loan[0] && distance(noun, loan) === 1;
    if (nouns.has(loan) || glossary.has(loan)) return loan;
    return [...nouns.keys()].find((noun) => noun.length > SHORTEST + Number(isBare) && isNear(noun)) ?? loan;
  });
}

export const respell = (sentence: string): string =>
  sentence
    // A missed key leaves the last consonant as it was: 削除すr, 直しt.
    .replace(/(?<=[ぁ-ん一-鿿])[rtsk]$/, (letter) => 'るてすく'.charAt('rtsk'.indexOf(letter)))
    // These verbs are too short to be told from an ending, except after their object.
    .replace(/(?<=[をは])か(?=く$|いて|かな)/, '書')
    .replace(/(?<=[をは])け(?=[すしさ])/, '消')
    .replace(ACTION_PLACE, (typed, at: number, text: string) => mend(typed, at + typed.length === text.length));
