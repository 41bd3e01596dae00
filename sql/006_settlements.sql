-- How each prediction turned out. A prediction has no row while its match is undecided.
CREATE TABLE settlements (
  prediction_id integer PRIMARY KEY REFERENCES predictions ON DELETE CASCADE,
  -- `void` for a cancelled, abandoned or awarded match; the columns below are then null.
  status text NOT NULL CHECK (status IN ('scored', 'void')),
  settled_at timestamptz NOT NULL,
  home_goals smallint,
  away_goals smallint,
  outcome_hit boolean,
  score_hit boolean,
  rps double precision,
  log_loss double precision,
  brier double precision
);
