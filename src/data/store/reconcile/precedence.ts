import { group } from "d3-array";
import type { LeagueInfo } from "../../../football/competitions/listed.js";
import { DAY_MS, daysBetween, instantAt } from "../../../platform/time/local-time.js";
import { ENTERED } from "../../constants.js";
import {
  isSameScore,
  type NormalizedMatch,
  type Pair,
  type Statistic,
} from "../../normalized-match.js";
import { findSource, SOURCES } from "../../providers/registry.js";
import { WEEKEND_DAYS } from "./pairing.js";
import { afterEntries, isEntry, isSameResult } from "./entries.js";
import { byRecency, isByHand, type Report } from "./report.js";
import { isOff } from "../../../football/matches/called-off.js";

type Detail =
  Statistic | "half_time" | "extra_time" | "shootout" | `${"pre" | "close"}_${"odds" | "totals"}`;

/** One real match, as its sources together describe it. What none of them gives is undefined. */
export interface Facts extends Pick<
  NormalizedMatch,
  Detail | "round" | "season" | "day" | "status" | "walkover"
> {
  /** Local noon unless `kickoff_known`. */
  kickoff: string;
  kickoff_known: boolean;
  neutral: boolean;
  awarded: boolean;
  struck_out: boolean;
  game: number;
  /** The official score. A match has one if, and only if, it is finished. */
  score?: Pair;
  /** The score on the pitch of an awarded match, where known. */
  played_score?: Pair;
  /** Which source gave each group of fields. */
  sources: Record<string, string | undefined>;
}

/** Copies this close in age are equally fresh, and precedence decides between them. */
const EQUALLY_FRESH_MS = 3 * DAY_MS;
const RANKS = new Map(SOURCES.map(({ name }, index) => [name, index]));

/** What a person typed comes first, and their files after the first source. */
function rank(said: NormalizedMatch): number {
  if (isByHand(said)) return said.source === ENTERED ? -1 : 0.5;
  return RANKS.get(said.source) ?? RANKS.size;
}

/** By source, and within a source newest first. */
function byPrecedence(reports: Report[]): Report[] {
  return reports.toReversed().sort((a, b) => rank(a.said) - rank(b.said) || byRecency(b, a));
}

function lacksStatus({ source }: NormalizedMatch): boolean {
  return findSource(source)?.lacksStatus ?? false;
}

/** The results that can be believed: not a bare score of a match last seen unfinished that day. */
function believedResults(all: NormalizedMatch[]): NormalizedMatch[] {
  // A source that counts extra time into its scores gives way to one that tells it apart.
  const hidesExtraTime = ({ score, extra_time }: NormalizedMatch): boolean =>
    !extra_time &&
    all.some((other) => isSameScore(other.extra_time, score) && !isSameScore(other.score, score));
  const results = all.filter((said) => said.score && !hidesExtraTime(said));
  if (!results.every(lacksStatus)) return results;
  const unfinished = all.filter(({ status }) =>
    ["live", "abandoned", "cancelled"].includes(status),
  );
  return results.filter(({ day }) => !unfinished.some((seen) => seen.day === day));
}

/** For a match without a result: a call-off stands until some source has a new date. */
function standingFixture(reports: Report[]): NormalizedMatch {
  const unplayed = reports.filter(({ said }) => !said.score);
  const current = [...group(unplayed, ({ said }) => said.source).values()].map((own) => own[0]!);
  const off = current.filter(({ said }) => isOff(said));
  const open = current.filter(
    ({ said }) =>
      !isOff(said) && off.every((call) => daysBetween(call.said.day, said.day) > WEEKEND_DAYS),
  );
  const candidates = open.length > 0 ? open : off;
  const newest = Math.max(...candidates.map(({ as_of }) => as_of));
  const fresh = candidates.filter(({ as_of }) => newest - as_of <= EQUALLY_FRESH_MS);
  return (fresh.find(({ said }) => said.status === "live") ?? fresh[0]!).said;
}

/** Of an awarded match some sources give the ruling and some the play. A ruling is a win to nil. */
function officialResult(results: NormalizedMatch[]): NormalizedMatch {
  const isRuling = ({ score }: NormalizedMatch): boolean =>
    Math.min(score!.home, score!.away) === 0 && Math.max(score!.home, score!.away) >= 2;
  const flagged = results.filter(({ awarded }) => awarded);
  return [...flagged, ...results].find(isRuling) ?? flagged[0] ?? results[0]!;
}

/** Prices read live before kick-off are the latest. Any read after it saw part of the match. */
function pricesInTime(all: NormalizedMatch[], kickoff: string): NormalizedMatch[] {
  if (!all.some(({ priced_at }) => priced_at)) return all;
  const inTime = all.filter(({ priced_at }) => priced_at && priced_at < kickoff);
  return [...inTime, ...all.filter(({ priced_at }) => !priced_at)];
}

/** Decides each field of one match from its reports. docs/sources.md states these rules. */
export function decide(unordered: Report[], league: LeagueInfo): Facts {
  const reports = unordered.length > 1 ? byPrecedence(afterEntries(unordered)) : unordered;
  const all = reports.map(({ said }) => said);
  const results = believedResults(all);
  const entry = isEntry(reports[0]!) ? all[0] : undefined;
  const lead = entry ?? results[0] ?? standingFixture(reports);
  const disputed =
    entry?.score &&
    unordered.find(({ said }) => said.score && !isByHand(said) && !isSameResult(said, entry))?.said;
  const timed = lead.kickoff ? lead : all.find(({ day, kickoff }) => kickoff && day === lead.day);
  const kickoff = timed?.kickoff ?? instantAt(league.time_zone, lead.day, 12 * 60);

  // A person's last word on a result is the whole of it.
  const isFinal = results.length > 0 && (entry !== undefined || all.every(isByHand));
  const awarded = isFinal
    ? Boolean(results[0]!.awarded)
    : results.length > 0 && all.some((said) => said.awarded);
  const official = awarded && !isFinal ? officialResult(results) : results[0];
  const played = awarded
    ? results.find(({ score }) => !isSameScore(score, official!.score))
    : undefined;
  const onPitch = (played ?? official)?.score;
  const halfTime = results.find((said) => said.half_time && isSameScore(said.score, onPitch));
  const shots = results.find((said) => said.shots ?? said.shots_on_target);
  const corners = results.find((said) => said.corners);
  const cards = results.find((said) => said.yellow_cards ?? said.red_cards);
  // One model over all seasons keeps the ratings that are built on xG comparable.
  const xg =
    results.find((said) => said.xg && findSource(said.source)?.bestXg) ??
    results.find((said) => said.xg);
  const priced = pricesInTime(all, kickoff);
  const pre = priced.find((said) => said.pre_odds ?? said.pre_totals);
  const close = priced.find((said) => said.close_odds ?? said.close_totals);

  return {
    season: lead.season,
    day: lead.day,
    kickoff,
    kickoff_known: timed !== undefined,
    status: lead.status,
    round: all.find(({ round }) => round)?.round,
    neutral: all.some(({ neutral }) => neutral),
    awarded,
    walkover: official?.walkover,
    struck_out: entry?.struck_out ?? false,
    game: lead.game ?? 1,
    score: official?.score,
    played_score: played?.score,
    half_time: halfTime?.half_time,
    extra_time: results.find((said) => said.extra_time)?.extra_time,
    shootout: results.find((said) => said.shootout)?.shootout,
    shots: shots?.shots,
    shots_on_target: shots?.shots_on_target,
    corners: corners?.corners,
    yellow_cards: cards?.yellow_cards,
    red_cards: cards?.red_cards,
    xg: xg?.xg,
    pre_odds: pre?.pre_odds,
    pre_totals: pre?.pre_totals,
    close_odds: close?.close_odds,
    close_totals: close?.close_totals,
    sources: {
      kickoff: (timed ?? lead).source,
      score: official?.source,
      disputed: disputed && `${disputed.source}: ${disputed.score!.home}-${disputed.score!.away}`,
      half_time: halfTime?.source,
      shots: shots?.source,
      corners: corners?.source,
      cards: cards?.source,
      xg: xg?.source,
      pre_odds: pre?.source,
      close_odds: close?.source,
    },
  };
}
