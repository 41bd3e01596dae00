import { groups } from "d3-array";
import { counted, words, type Language } from "../../platform/language.js";
import { chance, shortOfSure } from "../../presentation/figures.js";
import { labelsIn } from "../../presentation/labels.js";
import { stageWords, teamWords, withChineseNames, zoneWords } from "../../presentation/names.js";
import type { Article } from "../article.js";
import type { RoundPreview } from "../preview.js";
import { resultLine } from "../review-words.js";
import type { RoundReview } from "../review.js";
import type { Content, MatchView, RaceView } from "./content.js";
import { markup, type Html } from "./html.js";
import { club, outcomeBar, raceChart, standingsTable, table } from "./parts.js";
import { RECORD } from "./record.js";

/** Paths are from the site's root. `body` is given the way back there, so any sub-path will do. */
export interface Page {
  path: string;
  title: string;
  description: string;
  card?: string;
  /** The competition whose tabs and credits it has, and which tab it is under. */
  of?: Content;
  tab?: Tab;
  body(root: string): Html;
}

export const TABS = ["preview", "review", "table", "races"] as const;
export type Tab = (typeof TABS)[number];

const slug = (text: string): string => encodeURIComponent(text).replace(/[^\w.]/g, "-");
export const tabPath = ({ league }: Content, name: string): string =>
  `leagues/${league.code}/${slug(name)}.html`;
export const matchPath = (id: number, ending = "html"): string => `matches/${id}.${ending}`;
export const racePage = (of: Content, { zone }: RaceView, ending = "html"): string =>
  tabPath(of, `race-${zone}`).replace(/html$/, ending);

export function hasTab(of: Content, tab: Tab): boolean {
  return Boolean(
    { preview: of.preview, review: of.review, table: of.table.items[0], races: of.races[0] }[tab],
  );
}

function opening({ title, headline, standfirst, missing, language }: Article): Html {
  const lacking =
    missing &&
    words(
      `${counted(missing.count, "earlier result is", "earlier results are")} missing from our data, so this may be out of date.`,
      `我们的数据缺少${missing.count}场此前的赛果，以下内容可能已过时。`,
    );
  return markup`<p class="eyebrow">${title}</p><h1>${headline}</h1><p class="standfirst">${standfirst}</p>${lacking && markup`<p class="warning">${lacking[language]}</p>`}`;
}

function fixture(match: RoundPreview["matches"][number], root: string, language: Language): Html {
  return markup`<a class="sides" href="${root}${matchPath(match.match_id)}">${club(match.home, language)} ${club(match.away, language)}</a>${outcomeBar(match.probabilities, language)}`;
}

function articleHead(of: Content, tab: Tab, article: Article): Omit<Page, "body"> {
  const { headline, standfirst, title } = article;
  return { path: tabPath(of, tab), title: headline, description: standfirst || title, of, tab };
}

export function previewPage(of: Content, preview: RoundPreview): Page {
  const { language, matches } = preview;
  return {
    ...articleHead(of, "preview", preview),
    card: matchPath(matches[0]!.match_id, "png"),
    body: (root) =>
      markup`${opening(preview)}${matches.map(
        (match) =>
          markup`<section class="panel"><p class="note">${match.dateline}</p>${fixture(match, root, language)}<p>${match.text}</p></section>`,
      )}<p class="note">${preview.note}</p>`,
  };
}

export function reviewPage(of: Content, review: RoundReview): Page {
  const { language, sections, results } = review;
  return {
    ...articleHead(of, "review", review),
    card: of.races[0] && racePage(of, of.races[0], "png"),
    body: (root) =>
      markup`${opening(review)}${sections.map(
        (section) =>
          markup`<section class="panel"><h2>${section.title}</h2><p>${section.text}</p>${section.table && table(section.table)}</section>`,
      )}<ul class="links">${results.map(
        ({ match_id, home, away }) =>
          markup`<li><a href="${root}${matchPath(match_id)}">${teamWords(home.name)[language]} ${labelsIn(language).versus} ${teamWords(away.name)[language]}</a></li>`,
      )}</ul>`,
  };
}

export function tablePage(of: Content, language: Language): Page {
  const [labels, { items, season }] = [labelsIn(language), of.table];
  const title = `${of.name} ${season} · ${labels.table}`;
  const zones = [...new Set(items.flatMap(({ zone }) => zone ?? []))];
  return {
    ...{ path: tabPath(of, "table"), title, description: title, of, tab: "table" },
    body: () =>
      markup`<h1>${title}</h1>${groups(items, ({ group }) => group).map(
        ([group, rows]) =>
          markup`<section class="panel">${group && markup`<h2>${stageWords(group)[language]}</h2>`}${standingsTable(rows, language)}</section>`,
      )}<ul class="links note">${zones.map((zone) => markup`<li data-zone="${zone}">${zoneWords(zone)[language]}</li>`)}</ul>${
        items.some((row) => row.expected_points) &&
        markup`<p class="note">${labels.expectedPointsAre}</p>`
      }`,
  };
}

/** One page with every race, and one for each, so that a link to it shows its own card. */
export function racePages(of: Content, language: Language): Page[] {
  const labels = labelsIn(language);
  const page = (path: string, name: string, races: RaceView[]): Page => ({
    path,
    title: `${races[0]!.heading} · ${name}`,
    of,
    tab: "races",
    card: racePage(of, races[0]!, "png"),
    description: races[0]!.lines.map(({ team, now }) => `${team} ${now}`).join(", "),
    body: (root) =>
      markup`<h1>${races[0]!.heading} · ${name}</h1><p class="standfirst">${labels.racesIntro}</p>${races.map(
        (race) =>
          markup`<section class="panel"><h2><a href="${root}${racePage(of, race)}">${race.name}</a></h2>${raceChart(race)}</section>`,
      )}`,
  });
  if (of.races.length === 0) return [];
  return [
    page(tabPath(of, "races"), labels.races, of.races),
    ...of.races.map((race) => page(racePage(of, race), race.name, [race])),
  ];
}

export function matchPage(of: Content, view: MatchView, language: Language): Page {
  const { match, heading, middle, probabilities, status, forecast, why } = view;
  const labels = labelsIn(language);
  const [home, away] = [match.home, match.away].map(({ name }) => teamWords(name)[language]);
  const told = of.preview?.matches.find(({ match_id }) => match_id === match.id);
  const result = match.score && resultLine(match)[language];
  const through = forecast?.through;
  return {
    path: matchPath(match.id),
    title: `${home} ${middle} ${away}`,
    of,
    card: matchPath(match.id, "png"),
    description: (told && forecast?.preview) ?? status,
    body: (root) =>
      markup`<p class="eyebrow">${heading}</p><h1 class="sides">${club(match.home, language)} <span>${middle}</span> ${club(match.away, language)}</h1><section class="panel">${outcomeBar(probabilities, language)}<p class="note">${status}</p>${
        result &&
        (match.extra_time ?? match.shootout ?? match.awarded) &&
        markup`<p>${language === "zh" ? withChineseNames(result, [match.home.name, match.away.name]) : result}</p>`
      }${told && markup`<p>${told.reasons}</p><p>${told.at_stake}</p>`}${
        forecast &&
        markup`<p><b>${labels.scores}</b> ${forecast.likely_scores.map((score) => `${score.home}–${score.away} (${chance(score.probability)})`).join(", ")}</p>`
      }${through && markup`<p><b>${labels.withExtraTime}</b> ${home} ${chance(shortOfSure(through.home))}, ${away} ${chance(shortOfSure(through.away))}</p>`}</section>${
        why[0] &&
        markup`<section class="panel"><h2>${labels.why}</h2><p class="note">${labels.whyIntro}</p><ul class="why">${why.map(
          (term) =>
            markup`<li><b class="${term.side}">+${Math.round(term.points)}</b><span>${term.text}</span></li>`,
        )}</ul></section>`
      }<p><a href="${root}${matchPath(match.id, "png")}">${words("A card to share", "分享图")[language]}</a></p>`,
  };
}

export function scoreboardPage(all: Content[], language: Language): Page {
  const say = (en: string, zh: string): string => words(en, zh)[language];
  const title = labelsIn(language).scoreboard;
  const description = say(
    "How our forecasts have done this season. Only those given before kick-off count. The error is the ranked probability score (RPS), and lower is better.",
    "本赛季的预测成绩。只计开球前给出的预测。误差指排序概率评分（RPS），越低越好。",
  );
  const head = [
    say("Forecasts", "预测"),
    say("Matches", "场次"),
    say("Called", "命中"),
    say("Error", "误差"),
  ];
  const boards = all.flatMap(({ name, record, scoreboard }) => {
    const forecaster = say("As published here", "本站发布");
    const own = record ? [{ ...record, forecaster, accuracy: record.right / record.count }] : [];
    const rows = [...own, ...scoreboard].map((each) => [
      each.forecaster,
      String(each.count),
      `${Math.round(100 * each.accuracy)}%`,
      each.rps.toFixed(3),
    ]);
    return rows.length > 0 ? { name, rows } : [];
  });
  const replayed =
    all.some(({ scoreboard }) => scoreboard.some(({ mode }) => mode === "outside")) &&
    say(
      "For comparison with outsiders, the baseline is replayed wherever none of its own forecasts was stored.",
      "为了与外部预测者比较，统计模型（baseline）没有保存预测的场次以重演补足。",
    );
  return {
    ...{ path: "scoreboard.html", title, description },
    body: (root) =>
      markup`<h1>${title}</h1><p class="standfirst">${description}</p>${boards.map(
        ({ name, rows }) =>
          markup`<section class="panel"><h2>${name}</h2>${table({ head, rows })}</section>`,
      )}${replayed && markup`<p>${replayed}</p>`}${boards.length === 0 && markup`<p>${say("No match that we forecast has a result yet.", "我们预测过的比赛还没有赛果。")}</p>`}<p><a href="${root}${RECORD}">${say("Every forecast, as it was published (CSV)", "每条预测发布时的原样记录（CSV）")}</a></p>`,
  };
}

export function frontPage(all: Content[], language: Language): Page {
  const labels = labelsIn(language);
  const first = all.find(({ preview }) => preview)?.preview?.matches[0];
  const title = words("Football forecasts", "足球预测")[language];
  return {
    ...{ path: "index.html", title, card: first && matchPath(first.match_id, "png") },
    description: all.map(({ name }) => name).join(", "),
    body: (root) =>
      markup`<h1>${title}</h1>${all.map((of) => {
        const [tab, lead] = of.preview
          ? (["preview", of.preview] as const)
          : (["review", of.review] as const);
        return markup`<section class="panel"><p class="eyebrow">${lead?.title ?? of.name}</p>${lead && markup`<h2><a href="${root}${tabPath(of, tab)}">${lead.headline}</a></h2><p>${lead.standfirst}</p>`}${of.preview?.matches
          .slice(0, 3)
          .map((match) => fixture(match, root, language))}<ul class="links">${TABS.filter((each) =>
          hasTab(of, each),
        ).map(
          (each) => markup`<li><a href="${root}${tabPath(of, each)}">${labels[each]}</a></li>`,
        )}</ul></section>`;
      })}`,
  };
}
