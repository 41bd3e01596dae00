import type { Words } from "../platform/language.js";
import { literally } from "../platform/regexp.js";
import { chineseName } from "./kits.js";

const LEAGUES: Words[] = [
  { en: "Premier League", zh: "英超" },
  { en: "Championship", zh: "英冠" },
  { en: "League One", zh: "英甲" },
  { en: "League Two", zh: "英乙" },
  { en: "FA Cup", zh: "足总杯" },
  { en: "La Liga", zh: "西甲" },
  { en: "Bundesliga", zh: "德甲" },
  { en: "2. Bundesliga", zh: "德乙" },
  { en: "Serie A", zh: "意甲" },
  { en: "Serie B", zh: "意乙" },
  { en: "Ligue 1", zh: "法甲" },
  { en: "Ligue 2", zh: "法乙" },
  { en: "Eredivisie", zh: "荷甲" },
  { en: "Primeira Liga", zh: "葡超" },
  { en: "Champions League", zh: "欧冠" },
  { en: "Europa League", zh: "欧联" },
  { en: "Conference League", zh: "欧协联" },
  { en: "EFL Cup", zh: "联赛杯" },
  { en: "Major League Soccer", zh: "美职联" },
  { en: "Segunda División", zh: "西乙" },
  { en: "Scottish Premiership", zh: "苏超" },
  { en: "Belgian Pro League", zh: "比甲" },
  { en: "Süper Lig", zh: "土超" },
  { en: "Super League Greece", zh: "希腊超" },
  { en: "Austrian Bundesliga", zh: "奥甲" },
  { en: "Swiss Super League", zh: "瑞士超" },
  { en: "Danish Superliga", zh: "丹超" },
  { en: "Russian Premier League", zh: "俄超" },
  { en: "Eliteserien", zh: "挪超" },
  { en: "Allsvenskan", zh: "瑞典超" },
  { en: "Liga Profesional", zh: "阿甲" },
  { en: "Brasileirão", zh: "巴甲" },
  { en: "J1 League", zh: "日职联" },
  { en: "Chinese Super League", zh: "中超" },
  { en: "Liga MX", zh: "墨超" },
  { en: "World Cup", zh: "世界杯" },
  { en: "Euro", zh: "欧洲杯" },
  { en: "Nations League", zh: "欧国联" },
  { en: "Copa América", zh: "美洲杯" },
  { en: "African Cup of Nations", zh: "非洲杯" },
  { en: "AFC Asian Cup", zh: "亚洲杯" },
  { en: "Gold Cup", zh: "金杯赛" },
  { en: "CONCACAF Nations League", zh: "中北美国家联赛" },
  { en: "Oceania Nations Cup", zh: "大洋洲国家杯" },
  { en: "Confederations Cup", zh: "联合会杯" },
  { en: "Friendly", zh: "友谊赛" },
  { en: "Other international tournaments", zh: "其他国际赛事" },
  { en: "Women's World Cup", zh: "女足世界杯" },
  { en: "Women's Euro", zh: "女足欧洲杯" },
  { en: "Women's Nations League", zh: "女足欧国联" },
  { en: "Women's Olympic tournament", zh: "奥运会女足" },
  { en: "Women's friendly", zh: "女足友谊赛" },
  { en: "Other women's tournaments", zh: "其他女足国际赛事" },
  { en: "Demo League (simulated)", zh: "演示联赛（模拟）" },
  { en: "Demo Cup (simulated)", zh: "演示杯赛（模拟）" },
];

const ZONES: Record<string, Words> = {
  title: { en: "Title", zh: "夺冠" },
  champions_league: { en: "Champions League", zh: "欧冠" },
  europa_league: { en: "Europa League", zh: "欧联" },
  conference_league: { en: "Conference League", zh: "欧协联" },
  europe: { en: "Europe", zh: "欧战" },
  europe_play_off: { en: "Play-off for Europe", zh: "欧战附加赛" },
  libertadores: { en: "Libertadores", zh: "解放者杯" },
  play_in: { en: "Play-in", zh: "附加赛" },
  play_off: { en: "Play-offs", zh: "季后赛" },
  through: { en: "Go through", zh: "出线" },
  best_third: { en: "Through if among the best thirds", zh: "成绩最好的小组第三出线" },
  knockout_play_off: { en: "Knockout play-offs", zh: "淘汰赛附加赛" },
  promotion: { en: "Promotion", zh: "升级" },
  promotion_play_off: { en: "Promotion play-off", zh: "升级附加赛" },
  relegation_play_off: { en: "Relegation play-off", zh: "保级附加赛" },
  relegation: { en: "Relegation", zh: "降级" },
};

/** How sources label rounds and groups, and what each part is in Chinese. */
const STAGES: { label: RegExp; zh: string }[] = [
  { label: /^Winner$/, zh: "夺冠" },
  { label: /^championship.*/i, zh: "争冠组" },
  { label: /^relegation.*/i, zh: "保级组" },
  { label: /^east.*/i, zh: "东部" },
  { label: /^west.*/i, zh: "西部" },
  { label: /Round of (\d+)/i, zh: "$1强" },
  { label: /(?:Matchday|Round) (\d+)|(\d+)\. (?:Round|Spieltag)/i, zh: "第$1$2轮" },
  { label: /Quarter-?finals?/i, zh: "八强" },
  { label: /Semi-?finals?/i, zh: "半决赛" },
  { label: /(Match for )?third place/i, zh: "三四名决赛" },
  { label: /Play-?offs?/i, zh: "附加赛" },
  { label: /Final/i, zh: "决赛" },
  { label: /League( phase)?/i, zh: "联赛阶段" },
  { label: /Group ([A-L])\b/, zh: "$1组" },
  { label: /Group( stage)?/i, zh: "小组赛" },
];

const capitalised = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

export function teamWords(name: string): Words {
  return { en: name, zh: chineseName(name) ?? name };
}

/** Chinese text with these teams under their Chinese names. */
export function withChineseNames(text: string, names: readonly string[]): string {
  if (names.length === 0) return text;
  const longestFirst = names.toSorted((a, b) => b.length - a.length).map(literally);
  return text.replace(new RegExp(longestFirst.join("|"), "g"), (name) => teamWords(name).zh);
}

export function leagueWords(name: string): Words {
  const [, main, qualifying] = /^(?:UEFA |FIFA )?(.*?)( qualif\w+)?$/s.exec(name)!;
  const known = LEAGUES.find(({ en }) => en === main);
  return { en: name, zh: known ? known.zh + (qualifying ? "预选赛" : "") : name };
}

/** A user's format file can name zones of its own. */
export function zoneWords(zone: string): Words {
  const own = capitalised(zone.replaceAll("_", " "));
  return Object.hasOwn(ZONES, zone) ? ZONES[zone]! : { en: own, zh: own };
}

/** A source's label of a round, a cup's stage, or a group. */
export function stageWords(stage: string): Words {
  const en = capitalised(stage.replace(/^Finals, /, "").replace(/^(Quarter|Semi)(?=final)/, "$1-"));
  return { en, zh: STAGES.reduce((text, { label, zh }) => text.replace(label, zh), en) };
}
