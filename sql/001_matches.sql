-- Leagues, clubs and matches: one row each, whichever sources describe them.

CREATE TABLE leagues (
  code text PRIMARY KEY,
  name text NOT NULL,
  -- Leagues of one country share their clubs and are rated together.
  country text NOT NULL,
  tier smallint NOT NULL,
  time_zone text NOT NULL,
  simulated boolean NOT NULL DEFAULT false
);

CREATE TABLE teams (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  country text NOT NULL,
  name text NOT NULL,
  UNIQUE (country, name)
);

CREATE TABLE matches (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  league text NOT NULL REFERENCES leagues,
  season text NOT NULL,
  -- The calendar day in the league's time zone.
  match_day date NOT NULL,
  -- Local noon where no source gives the time.
  kickoff timestamptz NOT NULL,
  kickoff_known boolean NOT NULL DEFAULT true,
  -- `unresolved` is never stored: see match_status().
  status text NOT NULL CHECK (
    status IN ('scheduled', 'live', 'finished', 'postponed', 'cancelled', 'abandoned')
  ),
  home_id integer NOT NULL REFERENCES teams,
  away_id integer NOT NULL REFERENCES teams,
  neutral boolean NOT NULL DEFAULT false,
  awarded boolean NOT NULL DEFAULT false,
  -- The official score.
  home_goals smallint,
  away_goals smallint,
  -- The score on the pitch of an awarded match, where known.
  home_played_goals smallint,
  away_played_goals smallint,
  home_ht_goals smallint,
  away_ht_goals smallint,
  home_shots smallint,
  away_shots smallint,
  home_shots_on_target smallint,
  away_shots_on_target smallint,
  home_corners smallint,
  away_corners smallint,
  home_yellow_cards smallint,
  away_yellow_cards smallint,
  home_red_cards smallint,
  away_red_cards smallint,
  home_xg double precision,
  away_xg double precision,
  -- Decimal prices, margin included. Over and under are for 2.5 goals.
  pre_home double precision,
  pre_draw double precision,
  pre_away double precision,
  pre_over double precision,
  pre_under double precision,
  close_home double precision,
  close_draw double precision,
  close_away double precision,
  close_over double precision,
  close_under double precision,
  -- Which source gave each group of fields, as in {"score": "football-data", "xg": "understat"}.
  sources jsonb NOT NULL DEFAULT '{}',
  CHECK (home_id <> away_id),
  CHECK ((status = 'finished') = (home_goals IS NOT NULL AND away_goals IS NOT NULL)),
  UNIQUE (league, home_id, away_id, match_day) DEFERRABLE
);

CREATE INDEX matches_by_kickoff ON matches (kickoff, id);
CREATE INDEX matches_by_league ON matches (league, kickoff, id);
CREATE INDEX matches_by_season ON matches (league, season, kickoff, id);
CREATE INDEX matches_by_home ON matches (home_id, match_day);
CREATE INDEX matches_by_away ON matches (away_id, match_day);
CREATE INDEX matches_awaiting_result ON matches (league, kickoff) WHERE status IN ('scheduled', 'live');

CREATE FUNCTION match_status(status text, kickoff timestamptz, at timestamptz) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE
  WHEN status IN ('scheduled', 'live') AND kickoff < at - interval '24 hours' THEN 'unresolved'
  ELSE status
END;

CREATE TABLE point_deductions (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  league text NOT NULL REFERENCES leagues,
  season text NOT NULL,
  team_id integer NOT NULL REFERENCES teams,
  points smallint NOT NULL CHECK (points > 0),
  effective_on date NOT NULL,
  reason text NOT NULL DEFAULT ''
);

-- Who a source said was out, and when. An empty list means that nobody is; no row means unknown.
CREATE TABLE absence_snapshots (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  match_id integer NOT NULL REFERENCES matches ON DELETE CASCADE,
  side text NOT NULL CHECK (side IN ('home', 'away')),
  source text NOT NULL,
  taken_at timestamptz NOT NULL,
  players jsonb NOT NULL
);

CREATE INDEX absence_snapshots_by_match ON absence_snapshots (match_id, side, taken_at);
