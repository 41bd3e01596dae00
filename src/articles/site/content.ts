import { RESULTS_FILE } from "../../data/constants.js";
import { findSource } from "../../data/providers/registry.js";
import type { League } from "../../football/competitions/leagues.js";
import type { StoredMatch } from "../../football/matches/matches.js";
import {
  isAhead,
  isOn,
  lastFinished,
  loadRounds,
  mainRoundOf,
  nextOf,
} from "../../football/matches/rounds.js";
import { getFullStandings, type Standings } from "../../football/tables/standings.js";
import { currentForecasts, type CurrentForecast } from "../../forecasts/current.js";
import { makeForecast, type Forecast, type FullForecast } from "../../forecasts/forecast.js";
import type { Probabilities } from "../../maths/markets/grid.js";
import { words, type Language } from "../../platform/language.js";
import { DAY_MS } from "../../platform/time/local-time.js";
import { chance, shortOfSure } from "../../presentation/figures.js";
import { LABELS } from "../../presentation/labels.js";
import { leagueWords, teamWords, zoneWords } from "../../presentation/names.js";
import { raceLines } from "../../presentation/races.js";
import type { ScoreboardRow } from "../../scoreboard/schemas.js";
import type { Scoreboards } from "../../scoreboard/leaderboard.js";
import { dateWords, type Writer } from "../article.js";
import { kickoffWords } from "../preview-words.js";
import { previewRound, type RoundPreview } from "../preview.js";
import { reviewRound, type RoundReview } from "../review.js";
import { judge, tallyOf, type Tally } from "../said.js";
import type { PublishedRecord } from "./record.js";
import { helped, isFoundation, textIn } from "../../forecasts/words/explanation.js";
import { NEGLIGIBLE_POINTS } from "../../maths/markets/attribution.js";
import { bySide } from "../../presentation/sides.js";

export type Publisher = Writer & { scoreboards: Scoreboards };

/** Those whose terms allow figures drawn from their xG to be published. See docs/sources.md. */
const XG_SOURCES = [RESULTS_FILE, "bzzoiro", "demo"];
/** For this long, a published match's page is written again, so that it gets its result. */
const REVISITED_MS = 21 * DAY_MS;

export interface MatchView {
  match: StoredMatch;
  /** The competition and the kick-off. */
  heading: string;
  /** The score, or "v". */
  middle: string;
  probabilities: Probabilities;
  /** Whose chances these are, and when they were given. */
  status: string;
  /** Absent where the chances are those of the record, whose reasons are not kept. */
  forecast?: FullForecast;
  /** The factors that matter, the largest first. */
  why: { side: string; points: number; text: string }[];
}

export interface RaceView {
  zone: string;
  name: string;
  heading: string;
  span: [string, string];
  lines: { team: string; chances: number[]; now: string }[];
}

/** All that the site shows of one competition. */
export interface Content {
  league: League;
  name: string;
  preview?: RoundPreview;
  review?: RoundReview;
  table: Standings;
  races: RaceView[];
  matches: MatchView[];
  /** The matches whose chances go into the record. */
  ahead: MatchView[];
  record: Tally | null;
  scoreboard: ScoreboardRow[];
  credits: string[];
}

/** Without people's notes, and without players, whose sources do not allow them to be passed on. */
function publishable({ basis }: Forecast): Forecast {
  const situation = bySide((side) => ({ ...basis.baseline.situation[side], team_news: null }));
  const caveats = { missing_results: basis.caveats?.missing_results };
  return makeForecast({ ...basis, baseline: { ...basis.baseline, situation }, caveats });
}

function viewOf(
  match: StoredMatch,
  current: CurrentForecast,
  league: League,
  language: Language,
  said: Probabilities | undefined,
  isComing: boolean,
): MatchView {
  const shown = said && !isComing ? undefined : publishable(current);
  const forecast = shown?.inFull(language);
  const why = (shown?.explained().reasons ?? [])
    .filter((reason) => !isFoundation(reason) && helped(reason).points >= NEGLIGIBLE_POINTS)
    .map((reason) => {
      const cause =
        reason.factor === "team_news" ? words("Team news.", "阵容消息。") : reason.cause;
      return { ...helped(reason), text: textIn(language, cause, current.basis.clubs) };
    })
    .sort((a, b) => b.points - a.points);
  const status = isComing
    ? words("Our chances for 90 minutes.", "我们对90分钟赛果的估计。")
    : said
      ? words(
          "The chances that we published before kick-off, for 90 minutes.",
          "这是我们在开球前发布的90分钟赛果概率。",
        )
      : current.origin.source === "prediction"
        ? words(
            "The chances that we stored before kick-off, for 90 minutes.",
            "这是我们在开球前存档的90分钟赛果概率。",
          )
        : LABELS.unsaid;
  const score = match.extra_time ?? match.score;
  return {
    match,
    forecast,
    why,
    probabilities: forecast?.probabilities ?? said!,
    status: status[language],
    heading: `${leagueWords(league.name)[language]} · ${kickoffWords(match, league.time_zone)[language]}`,
    middle: score && !match.walkover ? `${score.home}–${score.away}` : LABELS.versus[language],
  };
}

function creditsOf(matches: StoredMatch[], asked: string[], language: Language): string[] {
  const names = new Set(matches.flatMap(({ sources }) => [sources.score, sources.kickoff]));
  const sources = [...names].flatMap((name) => findSource(String(name)) ?? []);
  const others = sources.flatMap(({ credit, name }) => (credit ? [] : name)).sort();
  const rest = words(`Match data from ${others.join(", ")}`, `比赛数据来自 ${others.join("、")}`);
  return [
    ...new Set([...asked, ...sources.flatMap(({ credit }) => credit ?? [])]),
    ...(others.length > 0 ? [rest[language]] : []),
  ];
}

export async function contentOf(
  publisher: Publisher,
  league: League,
  language: Language,
  record: PublishedRecord,
): Promise<Content> {
  const { db, leagueViews, scoreboards } = publisher;
  const [now, which] = [publisher.clock(), { league: league.code, season: league.current_season }];
  const rounds = await loadRounds(db, which, now);
  const [all, next, last] = [rounds.flat(), nextOf(rounds, now), lastFinished(rounds)];
  const asked = { code: league.code, season: which.season, language };
  const history = await leagueViews.history(which);
  const recorded = all.filter(record.of);
  const recent = recorded.filter(({ kickoff }) => +now - Date.parse(kickoff) < REVISITED_MS);
  const shown = [
    ...new Set([...last, ...(next[0] ? mainRoundOf(rounds, next) : []), ...recent]),
  ].filter(isOn);
  const [preview, review, table, forecasts, judged, scoreboard] = await Promise.all([
    next[0] && previewRound(publisher, asked, publishable),
    last[0] && reviewRound(publisher, asked, { published: record.of, xgSources: XG_SOURCES }),
    getFullStandings(db, which, now, XG_SOURCES),
    currentForecasts(publisher, shown),
    judge(publisher, recorded, record.of),
    scoreboards.get(which),
  ]);
  const matches = shown.map((match, at) =>
    viewOf(match, forecasts[at]!, league, language, record.of(match), isAhead(match, now)),
  );
  const name = leagueWords(league.name)[language];
  const races = raceLines(history).map(({ zone, days, lines }): RaceView => ({
    zone,
    name: words(`${zoneWords(zone).en} chances`, `${zoneWords(zone).zh}概率`)[language],
    heading: `${name} ${which.season}`,
    span: [dateWords(days[0]!)[language], dateWords(days.at(-1)!)[language]],
    lines: lines.map(({ team, chances }) => ({
      ...{ team: teamWords(team.name)[language], chances },
      now: chance(review?.season_over ? chances.at(-1)! : shortOfSure(chances.at(-1)!)),
    })),
  }));
  return {
    league,
    name,
    preview,
    review,
    table,
    races,
    matches,
    scoreboard,
    record: tallyOf(judged),
    ahead: matches.filter(({ match }) => isAhead(match, now)),
    credits: creditsOf(all, (preview ?? review)?.credits ?? [], language),
  };
}
