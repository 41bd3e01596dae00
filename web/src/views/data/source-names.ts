import { defineWords, wordsOf } from "../../language";

const NAMES: Record<string, string> = {
  "api-football": "API-Football",
  bzzoiro: "Bzzoiro",
  "football-data-org": "football-data.org",
  "football-data": "Football-Data.co.uk",
  fpl: "Fantasy Premier League",
  internationals: "International results",
  openligadb: "OpenLigaDB",
  understat: "Understat",
};

/** In English, this and the terms come with the source. */
const GIVES = defineWords<Record<string, string>>({
  en: {},
  zh: {
    "api-football": "伤停和首发阵容",
    bzzoiro: "赛程、赛果、射门、预期进球、赔率、伤停和首发阵容",
    "football-data-org": "赛程，以及一天内的赛果",
    "football-data": "赛果、射门、角球、红黄牌和赔率",
    fpl: "英超赛果、伤停、身价和首发",
    internationals: "国家队比赛的赛果",
    openfootball: "赛程和比分",
    openligadb: "德国的赛程和当天的赛果",
    understat: "预期进球",
  },
});

const TERMS = defineWords<Record<string, string>>({
  en: {},
  zh: {
    "api-football": "需要密钥，免费密钥不含本赛季。",
    bzzoiro: "需要密钥，免费密钥每天限7500次请求。",
    "football-data-org": "需要 football-data.org 的免费密钥，仅限一个应用使用，并须注明来源。",
    "football-data":
      "据报道，个人可免费用于预测比赛；不得用于商业用途，也不得用于借助机器人、爬虫或 AI 的数据训练产品。",
    fpl: "Fantasy Premier League 自用的数据接口，并非公开 API。",
    internationals: "公有领域（CC0），由 Mart Jürisoo 维护。",
    openfootball: "公有领域（CC0）。",
    openligadb: "开放数据库许可（ODbL）：须注明来源，衍生数据库须以相同方式共享。",
    understat: "非官方接口，没有许可；其 robots.txt 禁止自动访问。",
  },
});

export function sourceTerms({ name, terms }: { name: string; terms: string }): string {
  return wordsOf(TERMS)[name] ?? terms;
}

export function sourceName(code: string): string {
  return NAMES[code] ?? code;
}

export function sourceGives({ name, provides }: { name: string; provides: string }): string {
  return wordsOf(GIVES)[name] ?? provides;
}
