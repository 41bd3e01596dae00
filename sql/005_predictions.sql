-- A variant is one way of predicting. The cache and the scoreboard both key on it.
CREATE TABLE variants (
  -- A hash of every column but `prompts`.
  id text PRIMARY KEY,
  mode text NOT NULL CHECK (mode IN ('multi', 'single', 'baseline')),
  model text NOT NULL,
  specialist_model text,
  prompt_version text,
  prompt_hash text,
  baseline_version text NOT NULL,
  -- Names and dates are hidden from the model.
  anonymous boolean NOT NULL,
  -- How far the model may move a goal rate from the baseline's.
  max_rate_factor double precision,
  -- The text of each prompt, so that a worker needs no files and an old variant stays readable.
  prompts jsonb NOT NULL
);

CREATE TABLE predictions (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  workflow_id text NOT NULL UNIQUE,
  match_id integer NOT NULL REFERENCES matches,
  variant_id text NOT NULL REFERENCES variants,
  data_version bigint NOT NULL,
  created_at timestamptz NOT NULL,
  retrospective boolean NOT NULL,
  degraded boolean NOT NULL,
  home_rate double precision NOT NULL,
  away_rate double precision NOT NULL,
  p_home double precision NOT NULL,
  p_draw double precision NOT NULL,
  p_away double precision NOT NULL,
  -- The likeliest score.
  home_goals smallint NOT NULL,
  away_goals smallint NOT NULL,
  baseline_p_home double precision NOT NULL,
  baseline_p_draw double precision NOT NULL,
  baseline_p_away double precision NOT NULL,
  tokens integer NOT NULL,
  cost double precision,
  latency_ms integer NOT NULL,
  agent_outputs jsonb NOT NULL,
  facts jsonb NOT NULL,
  -- The rest of the prediction as the API gives it: baseline, weights, reasoning, usage, warnings.
  details jsonb NOT NULL
);

CREATE INDEX predictions_by_match ON predictions (match_id, variant_id, data_version);

-- Caps on paid model calls: one a day for the schedule, and one for each experiment.
CREATE TABLE call_budgets (
  id text PRIMARY KEY,
  allowed integer NOT NULL,
  spent integer NOT NULL DEFAULT 0
);

-- Each worker touches its row every few seconds, which is how health knows that one is alive.
CREATE TABLE workers (
  id text PRIMARY KEY,
  task_queue text NOT NULL,
  seen_at timestamptz NOT NULL
);

CREATE INDEX matches_not_played ON matches (status, kickoff, id) WHERE status <> 'finished';
