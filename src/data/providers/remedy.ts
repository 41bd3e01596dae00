import { LEAGUES } from "../../football/competitions/listed.js";
import { startYear } from "../../football/competitions/seasons.js";
import { listed, words, type Words } from "../../platform/language.js";
import { DAY_MS } from "../../platform/time/local-time.js";
import type { Install } from "../../platform/services.js";
import { cupsOf, currentSeason, seasonsOffered, type IngestJob } from "../ingest/plan.js";
import { footballData } from "./football-data.js";
import { footballDataOrg } from "./football-data-org.js";
import { SOURCES } from "./registry.js";
import type { Source } from "./source.js";
import { decided, obstaclesTo, readSwitches, type Obstacle, type Switches } from "./switches.js";

type Season = Omit<IngestJob, "source">;

/** The one step that would bring in a season's missing results. */
export interface Remedy {
  setting: string | null;
  text: Words;
}

/** The sources that have a season, the prompt ones first and, of those, the least trouble first. */
export function sourcesOfResults({ league: code, season }: Season, now: Date): Source[] {
  const league = LEAGUES.get(code);
  if (!league) return [];
  const age = startYear(currentSeason(league, now)) - startYear(season);
  const trouble = (source: Source): number =>
    [
      source.fresh && source.service.open,
      source === footballData,
      source === footballDataOrg,
      source.fresh,
      true,
    ].findIndex(Boolean);
  return SOURCES.filter(
    (source) =>
      source.fetchSeason &&
      (source.fresh ?? source.service.open) &&
      source.leagues.includes(code) &&
      age < seasonsOffered(source) &&
      startYear(season) >= (source.firstYear ?? 0),
  ).sort((a, b) => trouble(a) - trouble(b));
}

function advice(en: string, zh: string): Remedy {
  return { setting: null, text: words(en, zh) };
}

export function stepsPast(obstacles: Obstacle[]): Words {
  const fixes = obstacles.map(({ fix }) => fix);
  return words(listed(fixes.map(({ en }) => en)).en, fixes.map(({ zh }) => zh).join("，并"));
}

/** All that keeps the schedule from fetching a league from a source. */
export function obstaclesToLeague(source: Source, league: string, switches: Switches): Obstacle[] {
  const { config } = switches;
  const unlisted: Obstacle = {
    setting: "TOUCHLINE_LEAGUES",
    fix: words(`add ${league} to TOUCHLINE_LEAGUES`, `把 ${league} 加入 TOUCHLINE_LEAGUES`),
  };
  const isListed = [...config.TOUCHLINE_LEAGUES, ...cupsOf(source, config)].includes(league);
  return [...obstaclesTo(source, switches), ...(isListed ? [] : [unlisted])];
}

function turnOn(obstacles: Obstacle[]): Remedy {
  const { en, zh } = stepsPast(obstacles);
  return {
    setting: obstacles[0]!.setting,
    text: words(`To fetch them, ${en}.`, `要获取这些赛果，请${zh}。`),
  };
}

interface LastRun {
  source: string;
  status: "running" | "completed" | "failed";
  absent: boolean;
  started_at: string;
}

/** What to do about a source that is on, unless it has shown that it lacks the results. */
function fetchAgain(job: IngestJob, last: LastRun | undefined, now: Date): Remedy | undefined {
  const { source, league, season } = job;
  const isRecent = last && now.getTime() - Date.parse(last.started_at) < DAY_MS;
  if (last?.absent || (isRecent && last.status === "completed")) return undefined;
  if (isRecent && last.status === "running") {
    return advice(`They are being fetched from ${source}.`, `正在从 ${source} 获取。`);
  }
  if (isRecent) {
    return advice(
      `The last fetch from ${source} failed: "touchline sources" says why.`,
      `上次从 ${source} 获取失败，运行“touchline sources”可查看原因。`,
    );
  }
  const command = `touchline ingest ${source} --league ${league} --season ${season}`;
  return advice(`To fetch them, run "${command}".`, `要获取这些赛果，请运行“${command}”。`);
}

export async function remedyFor({ db, config, clock }: Install, wanted: Season): Promise<Remedy> {
  const { league, season } = wanted;
  if (LEAGUES.get(league)?.simulated) {
    return advice('To play them, run "touchline ingest demo".', "请运行“touchline ingest demo”。");
  }
  const sources = sourcesOfResults(wanted, clock());
  const runs = await db.query<LastRun>(
    `SELECT last.* FROM unnest($1::text[]) AS name, LATERAL (
       SELECT source, status, absent, started_at FROM ingest_runs
       WHERE source = name AND league = $2 AND season = $3 ORDER BY id DESC LIMIT 1
     ) last`,
    [sources.map(({ name }) => name), league, season],
  );
  const switches = await readSwitches({ db, config });
  const options = sources.flatMap((source) => {
    const obstacles = obstaclesToLeague(source, league, switches);
    const isRefused = decided(source, switches) === false;
    // A prompt source that is on comes first, and one that someone turned off comes last.
    const prompt = source.fresh ? Math.sign(obstaclesTo(source, switches).length) : 2;
    const rank = isRefused ? 3 : prompt;
    const last = runs.find((run) => run.source === source.name);
    const remedy =
      obstacles.length > 0
        ? turnOn(obstacles)
        : fetchAgain({ ...wanted, source: source.name }, last, clock());
    return remedy ? { rank, remedy } : [];
  });
  return (
    options.sort((a, b) => a.rank - b.rank)[0]?.remedy ??
    advice(
      'No source has them: add them from a file with "touchline import".',
      "没有数据源提供这些赛果，请用“touchline import”从文件导入。",
    )
  );
}
