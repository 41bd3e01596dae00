import { sort } from "d3-array";
import { cupSeason, type CupMatch, type CupSeason } from "../football/competitions/cup-season.js";
import { drawOf } from "../football/competitions/draws.js";
import { hostsOf } from "../football/competitions/hosts.js";
import { roundOf, tieRulesOf } from "../football/competitions/stages.js";
import { ownTournament, tournamentFormatOf } from "../football/competitions/tournaments.js";
import { isOff } from "../football/matches/called-off.js";
import type { Sql } from "../platform/db/database.js";
import { words, type Words } from "../platform/language.js";
import type { Pairing } from "../football/competitions/remaining.js";
import { strengthSpread } from "../maths/simulation/spread.js";
import { simulateTournament } from "../maths/simulation/tournament.js";
import type { TournamentMatch } from "../maths/simulation/pitch.js";
import type { TeamProspects, TournamentSoFar } from "../maths/simulation/tournament.js";
import { finderAmong } from "../football/teams/directory.js";
import { loadAssumptions, type Assumption } from "./assumptions.js";
import { alongPath, pathOf, type PathRound } from "./cup-path.js";
import { planCup, type CupPlan } from "./cup-plan.js";
import type { SimulationOptions } from "./projection.js";
import { WINNER, type CupProjection } from "../forecasts/schemas.js";
import { loadCupMatches, seasonView, type StoredSeason } from "./stored-season.js";
import { stageWords } from "../presentation/names.js";
import type { Forecaster } from "../maths/ratings/forecaster.js";

interface Prepared {
  stored: StoredSeason;
  season: CupSeason;
  plan: CupPlan;
  path: PathRound[];
  teams: number[];
  hosts: number[];
}

function tournamentOf(
  { stored: { moment }, season, plan, path, teams, hosts }: Prepared,
  assumptions: Assumption[],
): Pick<TournamentSoFar, "groups" | "rounds"> {
  const numberOf = (id: number): number => teams.indexOf(id);
  const results = new Map<Pairing, Assumption["result"]>(
    assumptions.map(({ match, result }) => [match, result]),
  );
  const numbered = (match: CupMatch): TournamentMatch => ({
    home: numberOf(match.home),
    away: numberOf(match.away),
    neutral: match.neutral,
    result: match.score ? countedAs(match) : results.get(match),
  });
  const { format } = plan;
  const quarterFinals = plan.rounds.indexOf(roundOf(8));
  return {
    groups: format && {
      ...{ tieBreaks: format.tieBreaks, bracket: format.bracket },
      members: season.groups.map((each) => each.teams.map(numberOf)),
      matches: plan.groupMatches.map(numbered),
    },
    rounds: plan.rounds.map((name, index) => ({
      rules: tieRulesOf(moment.league, moment.season, name),
      drawn: index > 0 && (format?.drawn ?? !format) && !path.some((round) => round.name === name),
      field: name === path[0]?.name ? path[0].places.map((team) => numberOf(team!)) : undefined,
      // The last rounds are in the main host's country.
      hosts:
        moment.kind === "international"
          ? hosts.slice(0, index < quarterFinals ? undefined : 1).map(numberOf)
          : undefined,
      ties: (season.rounds.find((round) => round.name === name)?.ties ?? []).map(
        ({ legs, winner }) => ({
          legs: legs.map(numbered),
          winner: winner === undefined ? undefined : numberOf(winner),
        }),
      ),
    })),
  };
}

/** A simulated group knows only goals, so there a walkover is a win by one. */
function countedAs({ score, walkover }: CupMatch): NonNullable<CupMatch["score"]> {
  return walkover ? { home: 0, away: 0, [walkover]: 1 } : score!;
}

function itemsOf(
  { stored, season, plan, teams }: Prepared,
  after: TeamProspects[],
  before?: TeamProspects[],
): CupProjection["items"] {
  const chancesOf = ({
    rounds,
  }: TeamProspects): NonNullable<CupProjection["items"][number]["before"]> => ({
    rounds: Object.fromEntries(
      [...plan.rounds, WINNER].map((name, index) => [name, rounds[index]!]),
    ),
    title: rounds.at(-1)!,
  });
  const depth = (index: number): number =>
    after[index]!.rounds.reduce((sum, chance, round) => sum + chance * 10 ** round, 0);
  return teams
    .map((id, index) => ({ id, index }))
    .sort(
      (a, b) =>
        after[b.index]!.rounds.at(-1)! - after[a.index]!.rounds.at(-1)! ||
        depth(b.index) - depth(a.index),
    )
    .map(({ id, index }) => ({
      team: stored.teamOf(id),
      group: season.groups.find((each) => each.teams.includes(id))?.letter ?? null,
      ...chancesOf(after[index]!),
      positions: after[index]!.places,
      before: before ? chancesOf(before[index]!) : null,
    }));
}

/** What is drawn by lot in each simulation, and why. */
function drawNotes({ stored: { moment }, season, plan }: Prepared): Words[] {
  const last = season.rounds.at(-1)?.name;
  const next = plan.rounds[plan.rounds.indexOf(last ?? "") + 1];
  const draw = next === undefined ? undefined : drawOf(moment.league, moment.season, next);
  const undated = season.undated && stageWords(season.undated);
  return [
    undated &&
      words(
        `${undated.en}: we do not know the day of the draw, so it is shown only from the day of the first match.`,
        `${undated.zh}的抽签日期不详，因此从首场比赛当天起才显示对阵。`,
      ),
    season.rounds.some(({ name }) => name === draw?.round) &&
      words(
        "The path to the final has been drawn, but no source gives it yet. It is drawn by lot in each simulation.",
        "通往决赛的对阵路线已经抽出，但数据源尚未提供，因此每次模拟随机抽取。",
      ),
    plan.format
      ? plan.format.note
      : words(
          "Each round that is not yet drawn comes from an open draw.",
          "尚未抽签的各轮按完全随机抽签模拟。",
        ),
  ].flatMap((note) => note || []);
}

/** Each team's chance of every round of a cup or a tournament. */
export async function projectCup(
  sql: Sql,
  stored: StoredSeason,
  { simulations, seed, assume = [] }: SimulationOptions,
  forecaster: Forecaster,
): Promise<CupProjection> {
  const { moment, official, teamOf } = stored;
  const season = cupSeason(await loadCupMatches(sql, stored), official);
  const plan = planCup(
    season,
    tournamentFormatOf(moment.league, moment.season) ?? ownTournament(season, official.format),
  );
  const path = "en" in plan ? [] : pathOf(season, plan, stored.table.rows);
  const view = {
    ...seasonView(stored),
    ...{ kind: "cup" as const, simulations, seed },
    path: path.map(({ name, places }) => ({
      round: name,
      places: places.map((team) => (team === null ? null : teamOf(team))),
    })),
    bracket: alongPath(season.rounds, path).map(({ name, ties }) => ({
      round: name,
      ties: ties.map(({ legs, winner }) => ({
        ...{ home: teamOf(legs[0]!.home), away: teamOf(legs[0]!.away) },
        winner: winner === undefined ? null : teamOf(winner),
        legs: legs.map(({ id, day, home, away, score, extra_time, shootout }) => ({
          ...{ match_id: id!, day, home: teamOf(home), away: teamOf(away) },
          ...{ score, extra_time, shootout },
        })),
      })),
    })),
  };
  if ("en" in plan) {
    const note = words(
      `There is too little of this cup to give percentages: ${plan.en}`,
      `这项杯赛的数据太少，无法给出概率：${plan.zh}`,
    );
    return {
      ...view,
      too_little: true,
      remaining_matches: 0,
      rounds: [],
      assumptions: [],
      notes: [note],
      items: [],
    };
  }

  const legs = season.rounds
    .filter(({ name }) => plan.rounds.includes(name))
    .flatMap(({ ties }) => ties.flatMap((tie) => tie.legs));
  const matches = [...plan.groupMatches, ...legs];
  const teams = [...new Set(matches.flatMap(({ home, away }) => [home, away]))];
  const undated = new Set(official.matches.filter(isOff).map(({ id }) => id));
  const remaining = sort(
    matches.filter(({ score }) => !score),
    ({ id }) => undated.has(id),
  );
  const find = await finderAmong(sql, teams);
  const assumptions = await loadAssumptions(sql, stored, assume, remaining);
  const hosts = hostsOf(moment.league, moment.season).flatMap((name) => find(name)?.id ?? []);
  const prepared = { stored, season, plan, path, teams, hosts };
  // A cup runs on for months, and a tournament of national teams for weeks.
  const weeks = moment.kind === "cup" ? 4 * plan.rounds.length : 0;
  const uncertainty = teams.map((team) =>
    strengthSpread(forecaster.rate(team, moment, teams).uncertainty, weeks),
  );
  const play = (given: Assumption[]): TeamProspects[] =>
    simulateTournament(
      {
        ...tournamentOf(prepared, given),
        uncertainty,
        ratesOf: (home, away, neutral) =>
          forecaster.forecast({ ...moment, home: teams[home]!, away: teams[away]!, neutral })
            .expectedGoals,
      },
      { simulations, seed },
    );
  return {
    ...view,
    too_little: false,
    remaining_matches: remaining.length,
    rounds: [...plan.rounds, WINNER],
    assumptions: assumptions.map(({ shown }) => shown),
    notes: path.length > 0 ? [] : drawNotes(prepared),
    items: itemsOf(prepared, play(assumptions), assumptions.length > 0 ? play([]) : undefined),
  };
}
