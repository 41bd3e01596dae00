import { isOrHolds } from "../../maths/scoring/backtest.js";
import { refreshDemo } from "../providers/demo/index.js";
import { SourceError, unlessAbsent } from "../providers/http/errors.js";
import { addCounts, addProblems, countErrors, markAbsent } from "./runs.js";
import { DEMO_LEAGUE } from "../../football/competitions/listed.js";
import { DAY_MS } from "../../platform/time/local-time.js";
import type { NormalizedMatch } from "../normalized-match.js";
import { describeProblem, type DataProblem } from "../problems.js";
import { warnInto, type Reading } from "../files/reading/rows.js";
import { reportsOf, type Report } from "../store/reconcile/report.js";
import { SOURCES } from "../providers/registry.js";
import type { Source } from "../providers/source.js";
import { storeAbsences } from "../store/absences.js";
import type { Changes } from "../store/rewrite.js";
import { reviseMatches } from "../store/store.js";
import { ingestLineups } from "./lineups.js";
import type { IngestJob } from "./plan.js";
import { matchesFor, prepare } from "./requests.js";
import type { Install } from "../../platform/services.js";

/** A job, and the row of ingest_runs in which its steps record what they did. */
export interface Step extends IngestJob {
  run: number;
}

/** The steps that a job needs after its season is stored. */
export interface FurtherSteps {
  details: boolean;
  absences: boolean;
}

/** Prices and absences are fetched for matches this near. */
const LOOK_AHEAD_MS = 7 * DAY_MS;
/** Statistics can come late, so they are asked for again until this long after kick-off. */
const LATE_STATISTICS_MS = 3 * DAY_MS;
const DETAILS_PER_STEP = 20;

/** One odd row is that row's fault. When no row can be read, the reply's shape has changed. */
function checkReadable(source: Source, { items, problems }: Reading<unknown>): void {
  if (items.length > 0 || countErrors(problems) === 0) return;
  const first = describeProblem(problems.find(({ severity }) => severity === "error")!);
  throw new SourceError("unreadable", `${source.name}: no row can be read. ${first}`);
}

function storeCounted({ db, clock }: Install, { run }: Step, incoming: Report[]): Promise<Changes> {
  return reviseMatches(
    db,
    { incoming, alongside: (sql, changes) => addCounts(sql, run, changes) },
    clock(),
  );
}

export async function ingestSeason(
  services: Install,
  step: Step,
  signal: AbortSignal,
): Promise<FurtherSteps> {
  const { db, clock } = services;
  if (step.source === DEMO_LEAGUE.code) {
    await addCounts(db, step.run, await refreshDemo(db, clock()));
    return { details: false, absences: false };
  }
  const [source, request] = await prepare(services, step, signal);
  if (source.fetchSeason) {
    const reading = await source.fetchSeason(request).catch(async (error: unknown) => {
      const isAbsent = error instanceof SourceError && error.fault === "absent";
      if (isAbsent && !source.currentOnly) await markAbsent(db, step.run);
      throw error;
    });
    checkReadable(source, reading);
    const stray = reading.items.find(({ league }) => !isOrHolds(step.league, league));
    if (stray) throw new SourceError("unreadable", `${source.name} answered for ${stray.league}`);
    const changes = await storeCounted(services, step, reportsOf(reading.items, clock()));
    await addProblems(db, step.run, "season", [...reading.problems, ...changes.problems]);
  }
  return {
    details: source.fetchDetails !== undefined,
    absences: source.fetchAbsences !== undefined && request.isCurrent,
  };
}

function needsDetails({ status, kickoff, detailed_at, xg }: NormalizedMatch, now: number): boolean {
  const start = Date.parse(kickoff ?? "");
  if (status === "scheduled") return start > now && start <= now + LOOK_AHEAD_MS;
  if (status !== "finished") return false;
  return !detailed_at || (!xg && Date.parse(detailed_at) < start + LATE_STATISTICS_MS);
}

/**
 * Fetches the statistics or prices of the next few matches that need them, by id from `after`.
 * Returns the id to go on from, or null at the end. Whatever arrived before a failure is kept.
 */
export async function ingestDetails(
  services: Install,
  step: Step,
  after: number,
  signal: AbortSignal,
): Promise<number | null> {
  const { db, clock } = services;
  const [source, { client }] = await prepare(services, step, signal);
  const stored = await db.query<{ id: number; reports: Report[] }>(
    `SELECT m.id, r.reports FROM matches m JOIN match_reports r ON r.match_id = m.id
     WHERE m.league = $1 AND m.season = $2 AND m.id > $3 ORDER BY m.id`,
    [step.league, step.season, after],
  );
  const due = stored.flatMap(({ id, reports }) => {
    const report = reports.findLast(({ said }) => said.source === source.name);
    return report && needsDetails(report.said, clock().getTime()) ? [{ id, report }] : [];
  });
  const batch = due.slice(0, DETAILS_PER_STEP);
  const detailed: Report[] = [];
  const problems: DataProblem[] = [];
  try {
    for (const { report } of batch) {
      const warn = warnInto(problems, `${report.said.home} v ${report.said.away}`);
      const said = await unlessAbsent(source.fetchDetails!(client, report.said, warn), warn);
      const now = clock().toISOString();
      const stamp = report.said.score ? { detailed_at: now } : { priced_at: now };
      // Prices that came after kick-off must not replace those that came before it.
      const isLate = !report.said.score && now >= report.said.kickoff!;
      if (!isLate) detailed.push({ ...report, said: { ...(said ?? report.said), ...stamp } });
    }
  } finally {
    await storeCounted(services, step, detailed);
    await addProblems(db, step.run, `details-${batch[0]?.id}`, problems);
  }
  return due.length > batch.length ? batch.at(-1)!.id : null;
}

/** Sources whose lists stand when both have one. */
function betterThan(source: Source): string[] {
  const ranked = SOURCES.toSorted((a, b) => Number(!a.weighsPlayers) - Number(!b.weighsPlayers));
  return ranked.slice(0, ranked.indexOf(source)).map(({ name }) => name);
}

/** Who is out of the coming matches, and who plays. One reply can tell of both. */
export async function ingestAbsences(
  services: Install,
  step: Step,
  signal: AbortSignal,
): Promise<void> {
  const { db, clock } = services;
  const [source, request] = await prepare(services, step, signal);
  const matches = await matchesFor(
    db,
    source,
    "m.league = $2 AND m.status = 'scheduled' AND m.kickoff > $3 AND m.kickoff <= $4",
    [step.league, clock(), new Date(clock().getTime() + LOOK_AHEAD_MS)],
  );
  if (matches.length === 0) return;
  const coming = { ...request, matches };
  const reading = await source.fetchAbsences!(coming);
  checkReadable(source, reading);
  const lists = reading.items.map((list) => ({ ...list, taken_at: clock() }));
  await db.transaction(async (sql) => {
    const absence_lists = await storeAbsences(sql, source.name, lists, betterThan(source));
    await addCounts(sql, step.run, { absence_lists });
    await addProblems(sql, step.run, "absences", reading.problems);
  });
  if (source.lineups) await ingestLineups(services, step.run, source, coming);
}
