import type { Match, MatchForm, Probabilities, Team } from "../../src/schemas";

export type Sides = Pick<Match, "home" | "away">;

export function outcomeOf({ home, away }: { home: number; away: number }): keyof Probabilities {
  return home === away ? "draw" : home > away ? "home" : "away";
}

type Played = Sides & Pick<Match, "score" | "extra_time"> & Partial<Pick<Match, "walkover">>;

/** The score at the last whistle, with any extra time. A shoot-out leaves a match drawn. */
export function finalScore({ score, extra_time }: Played): Match["score"] {
  return extra_time ?? score;
}

export function resultFor(team: Team, played: Played): "W" | "D" | "L" {
  const outcome = played.walkover ?? outcomeOf(finalScore(played)!);
  return outcome === "draw" ? "D" : played[outcome].id === team.id ? "W" : "L";
}

/** Such as "WWDLW", oldest first. */
export function formOf(match: Sides, side: "home" | "away", form: MatchForm | undefined): string {
  return (form?.[side] ?? [])
    .map((played) => resultFor(match[side], played))
    .reverse()
    .join("");
}
