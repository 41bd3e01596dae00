import { Refusal } from "../../platform/errors.js";
import { EUROPE } from "../../maths/ratings/associations.js";
import type { Kind } from "../../maths/ratings/history.js";

export { KINDS, type Kind } from "../../maths/ratings/history.js";

/** The pools of men's clubs, in every country, and of men's national teams. */
export const MEN = "men";
export const NATIONAL = "national";
export const WOMEN_NATIONAL = "national-women";
/** The country of a competition that has none, or many. */
export const NO_COUNTRY = "";

export interface LeagueInfo {
  code: string;
  name: string;
  kind: Kind;
  /** Whose teams play in it. Teams of different pools never merge or meet. */
  pool: string;
  /** Competitions of one scope are rated together, and share a version of their history. */
  scope: string;
  country: string;
  tier: number;
  time_zone: string;
  simulated: boolean;
  /** Its seasons are calendar years, named like 2025. */
  calendar: boolean;
  /** Each club is at home to each other once a season. */
  roundRobin: boolean;
}

function competition(
  given: Pick<LeagueInfo, "code" | "name" | "kind" | "pool" | "scope"> & Partial<LeagueInfo>,
): LeagueInfo {
  const usual = { country: NO_COUNTRY, tier: 1, time_zone: "UTC" };
  return { ...usual, simulated: false, calendar: false, roundRobin: false, ...given };
}

/** Each tournament's code and name as a competition of national teams. */
function tournaments(prefix: string, pool: string, names: Record<string, string>): LeagueInfo[] {
  const shared = { kind: "international", pool, scope: pool, calendar: true } as const;
  return Object.entries(names).map(([code, name]) =>
    competition({ ...shared, code: `${prefix}.${code}`, name }),
  );
}

type Format = "round-robin" | "split" | "calendar";
type Country = [code: string, names: string, zone: string, format: Format, leagues: string];

/** A country's names are the words by which files refer to it. Leagues are listed by tier. */
// prettier-ignore
const COUNTRIES: Country[] = [
  ["en", "england english", "Europe/London", "round-robin", "Premier League|Championship|League One|League Two|National League"],
  ["es", "spain spanish espana", "Europe/Madrid", "round-robin", "La Liga|Segunda División"],
  ["de", "germany german deutsche", "Europe/Berlin", "round-robin", "Bundesliga|2. Bundesliga|3. Liga"],
  ["it", "italy italian", "Europe/Rome", "round-robin", "Serie A|Serie B"],
  ["fr", "france french", "Europe/Paris", "round-robin", "Ligue 1|Ligue 2"],
  ["sco", "scotland scottish", "Europe/London", "split", "Scottish Premiership|Scottish Championship|Scottish League One|Scottish League Two"],
  ["nl", "netherlands dutch", "Europe/Amsterdam", "round-robin", "Eredivisie"],
  ["be", "belgium belgian", "Europe/Brussels", "split", "Belgian Pro League"],
  ["pt", "portugal portuguese", "Europe/Lisbon", "round-robin", "Primeira Liga"],
  ["tr", "turkey turkish", "Europe/Istanbul", "round-robin", "Süper Lig"],
  ["gr", "greece greek", "Europe/Athens", "split", "Super League Greece"],
  ["at", "austria austrian osterr", "Europe/Vienna", "split", "Austrian Bundesliga|Austrian 2. Liga"],
  ["ch", "switzerland swiss", "Europe/Zurich", "split", "Swiss Super League|Swiss Challenge League"],
  ["dk", "denmark danish", "Europe/Copenhagen", "split", "Danish Superliga"],
  ["pl", "poland polish", "Europe/Warsaw", "split", "Ekstraklasa"],
  ["ro", "romania romanian", "Europe/Bucharest", "split", "Romanian Superliga"],
  ["ru", "russia russian", "Europe/Moscow", "split", "Russian Premier League"],
  ["cz", "czech czechia", "Europe/Prague", "split", "Czech First League"],
  ["hr", "croatia croatian", "Europe/Zagreb", "split", "Croatian HNL"],
  ["rs", "serbia serbian", "Europe/Belgrade", "split", "Serbian SuperLiga"],
  ["ua", "ukraine ukrainian", "Europe/Kyiv", "round-robin", "Ukrainian Premier League"],
  ["hu", "hungary hungarian", "Europe/Budapest", "split", "Nemzeti Bajnokság I"],
  ["bg", "bulgaria bulgarian", "Europe/Sofia", "split", "Bulgarian First League"],
  ["sk", "slovakia slovak", "Europe/Bratislava", "split", "Slovak First League"],
  ["si", "slovenia slovenian", "Europe/Ljubljana", "split", "Slovenian PrvaLiga"],
  ["cy", "cyprus cypriot", "Asia/Nicosia", "split", "Cypriot First Division"],
  ["az", "azerbaijan azerbaijani", "Asia/Baku", "split", "Azerbaijan Premier League"],
  ["md", "moldova moldovan", "Europe/Chisinau", "split", "Moldovan Super Liga"],
  ["mx", "mexico mexican", "America/Mexico_City", "split", "Liga MX"],
  ["fi", "finland finnish", "Europe/Helsinki", "calendar", "Veikkausliiga"],
  ["no", "norway norwegian", "Europe/Oslo", "calendar", "Eliteserien"],
  ["se", "sweden swedish", "Europe/Stockholm", "calendar", "Allsvenskan"],
  ["ie", "ireland irish", "Europe/Dublin", "calendar", "League of Ireland"],
  ["ar", "argentina argentine", "America/Argentina/Buenos_Aires", "calendar", "Liga Profesional"],
  ["br", "brazil brazilian brasileiro", "America/Sao_Paulo", "calendar", "Brasileirão"],
  ["us", "usa", "America/Chicago", "calendar", "Major League Soccer"],
  ["jp", "japan japanese", "Asia/Tokyo", "calendar", "J1 League"],
  ["cn", "china chinese", "Asia/Shanghai", "calendar", "Chinese Super League"],
];

export const COUNTRY_CODES = COUNTRIES.map(([code]) => code);

/** As a league's code, it means every tournament of national teams. */
export const INTERNATIONALS_CODE = "intl";

/** Each tournament's code, and its name as results files write it. */
// prettier-ignore
const TOURNAMENTS = {
  wc: "FIFA World Cup", wcq: "FIFA World Cup qualification",
  euro: "UEFA Euro", euroq: "UEFA Euro qualification", nations: "UEFA Nations League",
  copa: "Copa América", copaq: "Copa América qualification",
  afcon: "African Cup of Nations", afconq: "African Cup of Nations qualification",
  asian: "AFC Asian Cup", asianq: "AFC Asian Cup qualification",
  gold: "Gold Cup", goldq: "Gold Cup qualification", cnl: "CONCACAF Nations League",
  ofc: "Oceania Nations Cup", confed: "Confederations Cup",
  friendly: "Friendly", other: "Other international tournaments",
};

export const INTERNATIONALS = tournaments(INTERNATIONALS_CODE, NATIONAL, TOURNAMENTS);

// prettier-ignore
const WOMENS_TOURNAMENTS = {
  wc: "FIFA Women's World Cup", wcq: "FIFA Women's World Cup qualification",
  euro: "UEFA Women's Euro", euroq: "UEFA Women's Euro qualification",
  nations: "UEFA Women's Nations League", olympics: "Women's Olympic tournament",
  friendly: "Women's friendly", other: "Other women's tournaments",
};

const WOMENS_INTERNATIONALS = tournaments("wintl", WOMEN_NATIONAL, WOMENS_TOURNAMENTS);

/** The women's tournament that answers to one of men's national teams. */
export function womensCounterpart(code: string): LeagueInfo {
  return LEAGUES.get(`w${code}`) ?? WOMENS_INTERNATIONALS.at(-1)!;
}

export function isOfNations(pool: string): boolean {
  return pool === NATIONAL || pool === WOMEN_NATIONAL;
}

/** Each cup's code, country and name. UEFA's have clubs of every country, rated on one scale. */
// prettier-ignore
const CUPS = ([
  ["uefa.cl", NO_COUNTRY, "Champions League"],
  ["uefa.el", NO_COUNTRY, "Europa League"],
  ["uefa.conf", NO_COUNTRY, "Conference League"],
  ["uefa.clq", NO_COUNTRY, "Champions League qualifying"],
  ["uefa.elq", NO_COUNTRY, "Europa League qualifying"],
  ["uefa.confq", NO_COUNTRY, "Conference League qualifying"],
  ["en.fa", "en", "FA Cup"],
  ["en.efl", "en", "EFL Cup"],
] as const).map(([code, country, name]) => {
  const time_zone = country ? "Europe/London" : "Europe/Zurich";
  return competition({ code, name, kind: "cup", pool: MEN, scope: country || EUROPE, country, time_zone });
});

export const DEMO_LEAGUE = competition({
  code: "demo",
  name: "Demo League (simulated)",
  kind: "league",
  pool: "demo",
  scope: "demo",
  country: "demo",
  simulated: true,
  roundRobin: true,
});

export const DEMO_CUP: LeagueInfo = {
  ...DEMO_LEAGUE,
  code: "demo.cup",
  name: "Demo Cup (simulated)",
  kind: "cup",
  roundRobin: false,
};

export const BIG_FIVE = ["en.1", "es.1", "de.1", "it.1", "fr.1"];

export const LEAGUES: ReadonlyMap<string, LeagueInfo> = new Map(
  COUNTRIES.flatMap(([country, , time_zone, format, leagues]) =>
    leagues.split("|").map((name, index): LeagueInfo => ({
      code: `${country}.${index + 1}`,
      name,
      kind: "league",
      pool: MEN,
      scope: country,
      country,
      tier: index + 1,
      time_zone,
      simulated: false,
      calendar: format === "calendar",
      roundRobin: format === "round-robin",
    })),
  )
    .concat(CUPS, INTERNATIONALS, WOMENS_INTERNATIONALS, DEMO_LEAGUE, DEMO_CUP)
    .map((league) => [league.code, league]),
);

/** A listed competition or, for `intl`, what all the tournaments of national teams share. */
export function leagueOrGroup(code: string): LeagueInfo {
  if (code !== INTERNATIONALS_CODE) return leagueInfo(code);
  return { ...INTERNATIONALS[0]!, code, name: "Internationals" };
}

/** The codes that were asked for, with `intl` spelled out as every tournament. */
export function expandCodes(codes: readonly string[]): string[] {
  return codes.flatMap((code) =>
    code === INTERNATIONALS_CODE ? INTERNATIONALS.map((each) => each.code) : code,
  );
}

export function noSuchLeague(code: string, own: readonly LeagueInfo[] = []): Refusal {
  const known = [...own.map((league) => league.code), ...LEAGUES.keys()].join(", ");
  const fix = `Add your own with "touchline leagues add ${code} --name NAME".`;
  return new Refusal("invalid", `There is no league ${code}. ${fix} The leagues are ${known}.`);
}

/** A listed competition. `findLeague` also finds a user's own. */
export function leagueInfo(code: string): LeagueInfo {
  const league = LEAGUES.get(code);
  if (!league) throw noSuchLeague(code);
  return league;
}

/** The code of the country that one of `words`, in lower case and without accents, names. */
export function countryNamed(words: string[]): string | undefined {
  return COUNTRIES.find(([, names]) => names.split(" ").some((name) => words.includes(name)))?.[0];
}
