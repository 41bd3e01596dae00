import { greatest, sum } from "d3-array";
import { DateTime } from "luxon";
import { z } from "zod";
import { stakePlaces } from "../football/competitions/zones.js";
import type { StoredMatch } from "../football/matches/matches.js";
import { lastFinished, nextOf } from "../football/matches/rounds.js";
import { streakOf } from "../football/matches/streaks.js";
import { getStandings, type Standings } from "../football/tables/standings.js";
import { team } from "../football/teams/team.js";
import { currentForecasts } from "../forecasts/current.js";
import { fullForecast, type Forecast } from "../forecasts/forecast.js";
import type { Projection } from "../forecasts/schemas.js";
import { newVoice } from "../forecasts/words/voice.js";
import { STAKES, type Stake } from "../maths/simulation/stakes.js";
import { day, instant, timeZone } from "../platform/fields.js";
import { passage, possessive, words, type Words } from "../platform/language.js";
import { USUAL_SIMULATION } from "../seasons/stored-season.js";
import {
  article,
  articleInput,
  dateWords,
  headOf,
  nameOf,
  percentWords,
  subjectOf,
  type Subject,
  type Writer,
} from "./article.js";
import {
  datelineOf,
  headlineOf,
  paragraphOf,
  stakeWays,
  type AtStake,
  type Story,
} from "./preview-words.js";
import { judge, judgedMatch, tally, tallyOf } from "./said.js";
import { leadersOf } from "./table-words.js";
import { bySide, SIDES } from "../presentation/sides.js";

export const previewInput = articleInput.extend({
  time_zone: timeZone.optional().describe("For kick-offs. By default, the competition's"),
});

export const roundPreview = article
  .extend({
    note: z.string().describe("How to read the times and the chances"),
    matches: z
      .array(
        z.object({
          ...{ match_id: z.int(), home: team, away: team, day, kickoff: instant.nullable() },
          stage: z.string().nullable(),
          ...fullForecast.pick({
            probabilities: true,
            expected_goals: true,
            likely_scores: true,
            through: true,
          }).shape,
          dateline: z.string().describe("The local kick-off, and the sides' places and points"),
          text: z.string().describe("Its paragraph, which repeats no phrase of another's"),
          reasons: z.string().describe("The forecast's own summary"),
          importance: z.number().nullable().describe("As in a projection. Null in a cup"),
          at_stake: z.string().nullable(),
        }),
      )
      .describe("The lead match, then the rest by importance"),
    last_round: tally
      .extend({ round: z.string().nullable(), matches: z.array(judgedMatch) })
      .nullable()
      .describe("Only the forecasts that were stored before kick-off"),
  })
  .meta({ id: "RoundPreview" });
export type RoundPreview = z.output<typeof roundPreview>;

/** A smaller swing is not worth a sentence. */
const LEAST_SWING = 0.05;
/** How much readers care for each stake, point for point. */
const INTEREST: Record<Stake, number> = { title: 2.5, qualification: 0.6, relegation: 1 };

const SPELT = "zero one two three four five six seven eight nine ten".split(" ");

const interestOf = ({ stake, win, loss }: AtStake): number =>
  INTEREST[stake] * Math.abs(win - loss);

function aimsOf({ zones }: Projection): Record<Stake, Words> {
  const named = Object.fromEntries(zones.map(({ zone, places }) => [zone, places]));
  const top = Math.max(...stakePlaces(named).qualification);
  return {
    title: named.title ? words("the title", "夺冠") : words("first place", "排名第一"),
    qualification: words(`a top-${SPELT[top] ?? top} finish`, `进入前${top}名`),
    relegation: words("relegation", "降级"),
  };
}

function stakesOf(match: StoredMatch, projection?: Projection): AtStake[] {
  const fixture = projection?.fixtures.find(({ match_id }) => match_id === match.id);
  return SIDES.flatMap((side) => {
    const { win, loss } = fixture?.chances[side] ?? {};
    if (!win || !loss) return [];
    const all = STAKES.map((stake) => ({
      ...{ club: match[side].name, stake, aim: aimsOf(projection!)[stake] },
      ...{ win: win[stake], loss: loss[stake] },
    }));
    return (
      greatest(
        all.filter((each) => Math.abs(each.win - each.loss) >= LEAST_SWING),
        interestOf,
      ) ?? []
    );
  }).sort((a, b) => interestOf(b) - interestOf(a));
}

/** What hangs on a match, and how good its weaker side is. */
function appealOf({ stakes, forecast }: Story): number {
  const { ratings } = forecast.basis.baseline;
  const quality = SIDES.map((side) => Math.log(ratings[side].attack / ratings[side].defence));
  const through = forecast.chances.through?.home ?? 0.5;
  return (
    sum(stakes, interestOf) +
    0.6 * Math.min(...quality) +
    0.2 * Math.max(...quality) -
    Math.abs(through - 0.5)
  );
}

/** The season as it stands before the round. */
interface Scene {
  /** The round's first day, once any of its matches has begun. */
  before?: string;
  table: Standings;
  projection?: Projection;
}

async function sceneOf(
  writer: Writer,
  { league, season, rounds, matches, round }: Subject,
): Promise<Scene> {
  const isNext = matches.every((match) => nextOf(rounds, writer.clock()).includes(match));
  const before = isNext ? undefined : round[0]!.match_day;
  const which = { league: league.code, season };
  const [table, projection] = await Promise.all([
    getStandings(writer.db, { ...which, before }, writer.clock()),
    league.kind === "league" &&
      writer.leagueViews.projection({
        ...which,
        as_of: before,
        ...USUAL_SIMULATION,
        fixtures: 1000,
      }),
  ]);
  return { before, table, projection: (projection as Projection | false) || undefined };
}

function storyOf(
  match: StoredMatch,
  forecast: Forecast,
  { rounds, round }: Subject,
  scene: Scene,
): Story {
  // The round's table says nothing of a match that was moved to another week.
  if (!round.includes(match)) return { match, forecast, streaks: {}, stakes: [] };
  const { home, away } = bySide((side) =>
    scene.table.items.find(({ team }) => team.id === match[side].id),
  );
  const rows = !match.tie && home?.played && away?.played ? { home, away } : undefined;
  const earlier = rounds.flat().filter(({ match_day }) => match_day < match.match_day);
  const streaks =
    rows && match.kind === "league" ? bySide((side) => streakOf(match[side].id, earlier)) : {};
  return { match, forecast, rows, streaks, stakes: stakesOf(match, scene.projection) };
}

function standfirstOf({ league }: Subject, { table, projection }: Scene): Words {
  const likeliest = projection && greatest(projection.items, ({ title }) => title);
  if (league.kind !== "league" || !likeliest)
    return passage([league.kind === "league" && leadersOf(table)]);
  const [club, chance] = [likeliest.team.name, percentWords(likeliest.title)];
  const aim = aimsOf(projection).title;
  return passage([
    leadersOf(table),
    // A title that is won, or as good as, is no news.
    likeliest.title < 0.995 &&
      words(
        `We put ${possessive(club)} chance of ${aim.en} at ${chance.en}, the best of any side.`,
        `我们认为${club}最有可能${aim.zh}，概率为${chance.zh}。`,
      ),
  ]);
}

function noteOf({ matches }: Subject, { before }: Scene, zone: string, unsaid: number): Words {
  const time = DateTime.fromISO(matches[0]!.kickoff, { zone });
  const name = (locale: string): string =>
    new Intl.DateTimeFormat(locale, { timeZone: zone, timeZoneName: "long" })
      .formatToParts(time.toJSDate())
      .find(({ type }) => type === "timeZoneName")!.value;
  const isPast = matches.some(({ score }) => score);
  const morning = before && dateWords(before, words("d MMMM yyyy", "yyyy年M月d日"));
  return passage([
    isPast && morning
      ? words(
          `A look back at the round that began on ${morning.en}, as it stood beforehand.`,
          `本文回看${morning.zh}开始的这一轮，写的是赛前形势。`,
        )
      : undefined,
    unsaid > 0 &&
      words(
        `The chances of ${unsaid === matches.length ? "these matches" : `${unsaid} of the matches`} were worked out afterwards, from earlier results only.`,
        `${unsaid === matches.length ? "各" : `其中${unsaid}`}场的概率为赛后补算，只依据此前的赛果。`,
      ),
    words(
      "A match's chances are our estimates, for 90 minutes.",
      "比赛的概率是我们对90分钟赛果的估计。",
    ),
    matches.some(({ kickoff_known }) => kickoff_known) &&
      words(`Kick-offs are in ${name("en-GB")}.`, `开球时间为${name("zh-CN")}。`),
  ]);
}

async function lastRoundOf(
  writer: Writer,
  { rounds, round }: Subject,
): Promise<RoundPreview["last_round"]> {
  const played = lastFinished(rounds.slice(0, rounds.indexOf(round)));
  const matches = (await judge(writer, played)).filter(({ stored }) => stored);
  const total = tallyOf(matches);
  return total && { round: nameOf(played), ...total, matches };
}

/** `edited` lets a publisher take out of each forecast what it may not pass on. */
export async function previewRound(
  writer: Writer,
  asked: z.output<typeof previewInput>,
  edited = (forecast: Forecast): Forecast => forecast,
): Promise<RoundPreview> {
  const usual = (rounds: StoredMatch[][]): StoredMatch[] => nextOf(rounds, writer.clock());
  const subject = await subjectOf(
    writer,
    asked,
    usual,
    "no fixture ahead. Name a past round, such as 1",
  );
  const { matches, say, language, league } = subject;
  const [forecasts, scene, last_round] = await Promise.all([
    currentForecasts(writer, matches),
    sceneOf(writer, subject),
    lastRoundOf(writer, subject),
  ]);
  const importanceOf = ({ match }: Story): number | null =>
    scene.projection?.fixtures.find(({ match_id }) => match_id === match.id)?.importance ?? null;
  const [lead, ...rest] = matches
    .map((match, at) => storyOf(match, edited(forecasts[at]!), subject, scene))
    .sort((a, b) => appealOf(b) - appealOf(a));
  rest.sort((a, b) => (importanceOf(b) ?? 0) - (importanceOf(a) ?? 0));
  const [voice, zone] = [newVoice(), asked.time_zone ?? league.time_zone];
  const unsaid = matches.filter(
    ({ score }, at) => score && forecasts[at]!.origin.source !== "prediction",
  );
  return {
    ...headOf(subject),
    headline: say(headlineOf(lead!)),
    standfirst: say(standfirstOf(subject, scene)),
    note: say(noteOf(subject, scene, zone, unsaid.length)),
    matches: [lead!, ...rest].map((story) => {
      const { id, home, away, match_day, kickoff, kickoff_known, stage } = story.match;
      const { probabilities, expected_goals, through, likely_scores, preview } =
        story.forecast.inFull(language);
      return {
        match_id: id,
        home,
        away,
        day: match_day,
        kickoff: kickoff_known ? kickoff : null,
        stage,
        ...{ probabilities, expected_goals, through, likely_scores, reasons: preview },
        dateline: say(datelineOf(story, zone)),
        text: say(paragraphOf(story, voice, story === lead)),
        importance: importanceOf(story),
        at_stake: say(passage(story.stakes.map((stake, at) => stakeWays(stake)[at]))) || null,
      };
    }),
    last_round,
    ...forecasts[0]!.notices,
  };
}
