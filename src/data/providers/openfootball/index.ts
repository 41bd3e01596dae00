import { BIG_FIVE, type LeagueInfo } from "../../../football/competitions/listed.js";
import { startYear } from "../../../football/competitions/seasons.js";
import { fold } from "../../../football/teams/spelling.js";
import { OPENFOOTBALL } from "../../constants.js";
import type { Document } from "../../files/reading/document.js";
import { warnInto, type Reading } from "../../files/reading/rows.js";
import type { NormalizedMatch } from "../../normalized-match.js";
import { SourceError } from "../http/errors.js";
import type { SeasonRequest, Source } from "../source.js";
import { leagueInJsonPath, readFootballJson } from "./football-json.js";
import { leagueInTxtPath, readFootballTxt } from "./football-txt.js";

const OTHER_JSON = "en.2 en.3 en.4 es.2 de.2 it.2 fr.2 nl.1 pt.1 at.1 be.1".split(" ");
const UEFA = ["cl", "el", "conf", "clq", "elq", "confq"].map((cup) => `uefa.${cup}`);
const ENGLISH_CUPS: Record<string, string> = { "en.fa": "facup", "en.efl": "eflcup" };

/** The folder of each country whose top division is in the `europe` repository. */
// prettier-ignore
const FOLDERS: Record<string, string> = {
  az: "azerbaijan", bg: "bulgaria", ch: "switzerland", cy: "cyprus", cz: "czech-republic",
  dk: "denmark", fi: "finland", gr: "greece", hr: "croatia", hu: "hungary", ie: "ireland",
  md: "moldova", no: "norway", pl: "poland", ro: "romania", rs: "serbia", ru: "russia",
  sco: "scotland", se: "sweden", si: "slovenia", sk: "slovakia", tr: "turkey", ua: "ukraine",
};
const SMALLER = Object.keys(FOLDERS).map((country) => `${country}.1`);
/** The first season of the `europe` repository's files. */
const EUROPE_FROM = 2023;
/** Before then, these leagues are in football.json. */
const ONCE_JSON = "ch.1 cz.1 gr.1 hu.1 ru.1 sco.1 tr.1".split(" ");

/** The repository and file that a league's JSON is made from, which can be further on than it. */
const ORIGINALS: Record<string, [string, string]> = {
  "en.1": ["england", "1-premierleague"],
  "en.2": ["england", "2-championship"],
  "es.1": ["espana", "1-liga"],
  "de.1": ["deutschland", "1-bundesliga"],
  "it.1": ["italy", "1-seriea"],
};

/** The base address is football.json's. The other repositories lie beside it. */
const beside = (repository: string, file: string): string => `../../${repository}/master/${file}`;

function pathOf({ code, country }: LeagueInfo, season: string): string {
  if (UEFA.includes(code)) return beside("champions-league", `${season}/${code.slice(5)}.txt`);
  if (ENGLISH_CUPS[code]) return beside("england", `${season}/${ENGLISH_CUPS[code]}.txt`);
  if (code === "intl.wc") return beside("worldcup.json", `${season}/worldcup.json`);
  const isJson = ONCE_JSON.includes(code) && startYear(season) < EUROPE_FROM;
  return SMALLER.includes(code) && !isJson
    ? beside("europe", `${FOLDERS[country]}/${season}_${country}1.txt`)
    : `${season}/${code}.json`;
}

function read(document: Document): Reading | undefined {
  return readFootballJson(document) ?? readFootballTxt(document);
}

/** A past season's missing results are looked for in the country's own repository. */
async function fetchSeason({ client, league, season, isCurrent }: SeasonRequest): Promise<Reading> {
  const reading = await client.get(pathOf(league, season), read);
  const original = ORIGINALS[league.code];
  const isOpen = ({ status }: NormalizedMatch): boolean => status === "scheduled";
  if (isCurrent || !original || !reading.items.some(isOpen)) return reading;
  const path = beside(original[0], `${season}/${original[1]}.txt`);
  const fuller = await client.get(path, readFootballTxt).catch((error: unknown) => {
    if (!(error instanceof SourceError)) throw error;
    const warn = warnInto(reading.problems, path);
    warn(`the season's missing results were not found: ${error.message}`);
  });
  const pairing = ({ home, away }: NormalizedMatch): string => `${fold(home)}\n${fold(away)}`;
  const results = new Map(
    fuller?.items
      .filter((match) => match.score && match.league === league.code && match.season === season)
      .map((match) => [pairing(match), match]),
  );
  const items = reading.items.map((match) => {
    const result = isOpen(match) && results.get(pairing(match));
    return result ? { ...result, home: match.home, away: match.away } : match;
  });
  return { ...reading, items };
}

export const openfootball: Source = {
  name: OPENFOOTBALL,
  provides: "fixtures and goals",
  terms: "Public domain (CC0).",
  leagues: [
    ...BIG_FIVE,
    ...OTHER_JSON,
    ...UEFA,
    ...Object.keys(ENGLISH_CUPS),
    ...SMALLER,
    "intl.wc",
  ],
  behindCups: ["en.2", "nl.1", "pt.1", "at.1", "be.1", ...SMALLER],
  firstYear: 2010,
  service: {
    defaultUrl: "https://raw.githubusercontent.com/openfootball/football.json/master",
    urlSetting: "OPENFOOTBALL_BASE_URL",
    open: true,
    requestsPerMinute: () => 600,
  },
  leagueInPath: (path) => leagueInJsonPath(path) ?? leagueInTxtPath(path),
  read,
  fetchSeason,
};
