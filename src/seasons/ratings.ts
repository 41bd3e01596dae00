import type { Sql } from "../platform/db/database.js";
import { dayAfter } from "../maths/ratings/history.js";
import type { Ratings } from "../forecasts/schemas.js";
import { forecasterFor, seasonView, type StoredSeason } from "./stored-season.js";

/** The season's first morning, the morning after each week with results, and the latest. */
function ratingDays({ matches, moment }: StoredSeason): string[] {
  const played = matches.filter((match) => match.score).map((match) => match.day);
  const tuesdays = played.map((day) => dayAfter(day, 7 - ((new Date(day).getUTCDay() + 5) % 7)));
  const earlier = [...played.slice(0, 1), ...tuesdays].filter((day) => day < moment.day);
  return [...new Set([...earlier, moment.day])];
}

/** Every club of a season against the average of them all, with its history through the season. */
export async function rateSeason(sql: Sql, stored: StoredSeason): Promise<Ratings> {
  const { league, moment, official, table } = stored;
  const days = ratingDays(stored);
  const forecaster = await forecasterFor(sql, stored, days[0]);
  const field =
    league.kind === "league" ? table.rows.map(({ club }) => club) : [...official.names.keys()];
  const weeks = days.map((day) =>
    field.map((id) => forecaster.rate(id, { ...moment, day }, field)),
  );
  const items = field.map((id, club) => {
    const history = weeks.map((week, index) => {
      const { attack, defence } = week[club]!;
      return { day: days[index]!, attack, defence, strength: attack - defence };
    });
    return {
      team: stored.teamOf(id),
      ...weeks.at(-1)![club]!,
      strength: history.at(-1)!.strength,
      history,
    };
  });
  return {
    ...seasonView(stored),
    items: items.sort((a, b) => b.strength - a.strength),
  };
}
