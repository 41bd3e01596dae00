import { groupBy } from "../group-by.js";
import type { LeagueInfo } from "../leagues.js";
import { DAY_MS, daysBetween, instantAt } from "../local-time.js";
import { isSameScore, STATISTICS, type NormalizedMatch, type Pair } from "../normalized-match.js";
import { findSource, SOURCES } from "../registry.js";
import { WEEKEND_DAYS } from "./pairing.js";
import { isOff, type Report } from "./report.js";

const PRICES = ["pre_odds", "pre_totals", "close_odds", "close_totals"] as const;
type Detail = (typeof STATISTICS)[number] | (typeof PRICES)[number] | "half_time";

/** One real match, as its sources together describe it. What none of them gives is undefined. */
export interface Facts extends Pick<NormalizedMatch, Detail | "season" | "day" | "status"> {
  /** Local noon unless `kickoff_known`. */
  kickoff: string;
  kickoff_known: boolean;
  neutral: boolean;
  awarded: boolean;
  /** The official score. A match has one if, and only if, it is finished. */
  score?: Pair;
  /** The score on the pitch of an awarded match, where known. */
  played_score?: Pair;
  /** Which source gave each field. */
  sources: Record<string, string>;
}

/** Copies this close in age are equally fresh, and precedence decides between them. */
const EQUALLY_FRESH_MS = 3 * DAY_MS;
const RANKS = new Map(SOURCES.map(({ name }, index) => [name, index]));

function rank({ source }: NormalizedMatch): number {
  return RANKS.get(source) ?? RANKS.size;
}

/** By source, and within a source newest first. */
function byPrecedence(reports: Report[]): Report[] {
  return reports.toReversed().sort((a, b) => rank(a.said) - rank(b.said) || b.as_of - a.as_of);
}

function lacksStatus({ source }: NormalizedMatch): boolean {
  return findSource(source)?.lacksStatus ?? false;
}

/** The results that can be believed: not a bare score of a match last seen unfinished that day. */
function believedResults(all: NormalizedMatch[]): NormalizedMatch[] {
  const results = all.filter(({ score }) => score);
  if (!results.every(lacksStatus)) return results;
  const unfinished = all.filter(({ status }) =>
    ["live", "abandoned", "cancelled"].includes(status),
  );
  return results.filter(({ day }) => !unfinished.some((seen) => seen.day === day));
}

/** For a match without a result: a call-off stands until some source has a new date. */
function standingFixture(reports: Report[]): NormalizedMatch {
  const unplayed = reports.filter(({ said }) => !said.score);
  const current = [...groupBy(unplayed, ({ said }) => said.source).values()].map((own) => own[0]!);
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

function copyDetail<Name extends Detail>(
  facts: Facts,
  name: Name,
  candidates: NormalizedMatch[],
): void {
  const giver = candidates.find((said) => said[name]);
  if (!giver) return;
  const details: Pick<NormalizedMatch, Detail> = facts;
  details[name] = giver[name];
  facts.sources[name] = giver.source;
}

function addResult(facts: Facts, results: NormalizedMatch[]): void {
  const official = facts.awarded ? officialResult(results) : results[0]!;
  const other = results.find(({ score }) => !isSameScore(score, official.score));
  facts.score = official.score;
  facts.sources.score = official.source;
  if (facts.awarded && other) facts.played_score = other.score;
  const played = facts.played_score ?? facts.score;
  const agreeing = other ? results.filter(({ score }) => isSameScore(score, played)) : results;
  copyDetail(facts, "half_time", agreeing);
  for (const name of STATISTICS) {
    // Understat has one xG model over all its seasons, so ratings built on it stay comparable.
    const preferred =
      name === "xg" && results.find((said) => said.xg && findSource(said.source)?.bestXg);
    copyDetail(facts, name, preferred ? [preferred] : results);
  }
}

/** Prices read live before kick-off are the latest. Any read after it saw part of the match. */
function addPrices(facts: Facts, all: NormalizedMatch[]): void {
  const undated = all.filter(({ priced_at }) => !priced_at);
  const inTime = all.filter(({ priced_at }) => priced_at && priced_at < facts.kickoff);
  const candidates = inTime.length > 0 ? [...inTime, ...undated] : undated;
  for (const name of PRICES) copyDetail(facts, name, candidates);
}

/** Decides each field of one match from its reports. docs/sources.md states these rules. */
export function decide(unordered: Report[], league: LeagueInfo): Facts {
  const reports = unordered.length > 1 ? byPrecedence(unordered) : unordered;
  const all = reports.map(({ said }) => said);
  const results = believedResults(all);
  const lead = results[0] ?? standingFixture(reports);
  const timed = lead.kickoff ? lead : all.find(({ day, kickoff }) => kickoff && day === lead.day);
  const facts: Facts = {
    season: lead.season,
    day: lead.day,
    kickoff: timed?.kickoff ?? instantAt(league.time_zone, lead.day, 12 * 60),
    kickoff_known: timed !== undefined,
    status: lead.status,
    neutral: all.some(({ neutral }) => neutral),
    awarded: results.length > 0 && all.some(({ awarded }) => awarded),
    sources: { kickoff: (timed ?? lead).source },
  };
  if (results.length > 0) addResult(facts, results);
  addPrices(facts, all);
  return facts;
}
