import { DateTime } from "luxon";
import { fold } from "../../football/teams/spelling.js";
import { oneLine } from "../../forecasts/words/naming.js";
import { daysBetween } from "../../platform/time/local-time.js";
import { SIDES, type Side } from "../../presentation/sides.js";

/** What a search returned. Nothing in it is trusted. */
export interface Hit {
  url: string;
  title: string;
  text: string;
  /** The day on which it was published, if that is known. */
  day: string | undefined;
}

/** A story, as it was read. */
export interface Story extends Hit {
  day: string;
  /** The side that it is told of, if only one. */
  about: Side | null;
  /** It is of a kind that could move a forecast, so it is worth predicting again. */
  matters: boolean;
}

/** How to tell that a story is about a match's two teams. */
export interface Subject extends Record<Side, string[]> {
  /** Other teams whose names hold one of those. */
  namesakes: string[];
  women: boolean;
}

export const OLDEST_DAYS = 7;
const LONGEST = { url: 600, title: 160, text: 400 };

const anyOf = (words: string): RegExp =>
  new RegExp(`\\b(${words.trim().replace(/\s*,\s*/g, "|")})\\b`);
const WOMEN = anyOf(
  "women|womens|ladies|lionesses|wsl|nwsl|uwcl|frauen|femenin[oa]|femeni|femminile|feminines?|vrouwen",
);
const YOUTH = anyOf(
  "u ?(1[5-9]|2[013])s?|under (1[5-9]|2[013])s?|youth (team|cup|league|side)|academy (side|team)|primavera|premier league 2",
);
const OTHER_SPORTS = anyOf(
  "rugby|nfl|nba|nhl|basketball|baseball|cricket|handball|futsal|ice hockey|esports",
);
const MATTERS = anyOf(`
  sack\\w*, dismiss\\w*, fire[ds], resign\\w*, quits?, leaves?, left, depart\\w*, exit, appoint\\w*, interim, caretaker,
  steps? down, stepped down, part(s|ed)? (ways|company), new (manager|boss|coach|head coach), replac\\w*,
  rotat\\w*, rest(s|ed|ing)?, changes, second string, weakened, reserves, dropped, ruled out, miss(es|ing)?, doubt\\w*, injur\\w*, suspen\\w*, bann?(ed)?,
  ill(ness)?, sick\\w*, virus, flu, bug, outbreak, poisoning, covid,
  dispute, row, bust up, rift, feud, strike, boycott, protest\\w*, unpaid, wages, revolt, mutiny, refus\\w*, crisis,
  travel\\w*, flights?, delay\\w*, stranded, visas?, pitch, waterlogged, frozen, snow\\w*, storm, closed doors, postpon\\w*,
  entlass\\w*, rucktritt, destitu\\w*, despid\\w*, esoner\\w*, dimiss\\w*, limog\\w*`);

/** A link that a page can safely offer: http or https, with no login and no tracking. */
function linkOf(given: string): string | undefined {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  for (const name of [...url.searchParams.keys()])
    if (name.startsWith("utm_")) url.searchParams.delete(name);
  return url.href.length <= LONGEST.url ? url.href : undefined;
}

const DAYS: [RegExp, string[]][] = [
  [/(?<!\d)\d{4}[-/]\d\d[-/]\d\d(?!\d)/g, ["yyyy-MM-dd", "yyyy/MM/dd"]],
  [/\b\d\d?(?:st|nd|rd|th)? [A-Z][a-z]{2,8}\.?,? \d{4}\b/g, ["d MMMM yyyy", "d MMM yyyy"]],
  [/\b[A-Z][a-z]{2,8}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}\b/g, ["MMMM d yyyy", "MMM d yyyy"]],
];

/** The first day that a text names and that has come. A later one is a match's, and not the story's. */
export function dayIn(text: string, today: string): string | undefined {
  const days = DAYS.flatMap(([pattern, formats]) =>
    [...text.slice(0, 5000).matchAll(pattern)].flatMap(({ 0: written, index }) => {
      const bare = written.replace(/(?<=\d)(st|nd|rd|th)|[.,]/g, "");
      return formats.flatMap((format) => {
        const day = DateTime.fromFormat(bare, format, { locale: "en-US", zone: "utc" }).toISODate();
        return day && daysBetween(today, day) <= 1 ? { day, index } : [];
      });
    }),
  );
  return days.sort((a, b) => a.index - b.index)[0]?.day;
}

/** The story in a hit, unless it is old, undated, badly linked or about another team. */
export function storyIn(hit: Hit, subject: Subject, today: string): Story | undefined {
  const url = linkOf(hit.url);
  const age = hit.day ? daysBetween(hit.day, today) : Infinity;
  // A publisher east of Greenwich is a day ahead.
  if (!url || !(age >= -1 && age <= OLDEST_DAYS)) return undefined;

  const [title, text] = [oneLine(hit.title, LONGEST.title), oneLine(hit.text, LONGEST.text)];
  const heading = ` ${fold(`${title} ${new URL(url).pathname}`)} `;
  // "Arsenal's" folds to "arsenals", so the ending goes first.
  const said = ` ${fold(`${title} ${text}`.replace(/['’]s\b/g, ""))} `;
  const whole = heading + said;
  if (YOUTH.test(whole) || OTHER_SPORTS.test(heading) || (WOMEN.test(whole) && !subject.women))
    return undefined;

  const namesakes = subject.namesakes
    .map((name) => ` ${fold(name)} `)
    .filter((name) => said.includes(name));
  const rest = namesakes.reduce((left, name) => left.replaceAll(name, " "), said);
  const sides = SIDES.filter((side) =>
    subject[side].some((name) => rest.includes(` ${fold(name)} `)),
  );
  // After "Arsenal Tula", a plain "Arsenal" is still that club.
  const isShadowed = (side: Side): boolean =>
    namesakes.some((name) => subject[side].some((own) => name.includes(` ${fold(own)} `)));
  if (sides.every(isShadowed)) return undefined;
  if (subject.women && !WOMEN.test(whole) && sides.length < 2) return undefined;
  return {
    url,
    title,
    text,
    day: hit.day!,
    about: sides.length === 1 ? sides[0]! : null,
    matters: MATTERS.test(said),
  };
}

export const isOfWomen = (competition: string): boolean => WOMEN.test(fold(competition));
