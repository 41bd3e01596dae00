-- Where matches come from: clubs' spellings, what each source said, and how fetching went.

-- Someone has checked that this club is not another one under a second name.
ALTER TABLE teams ADD COLUMN confirmed boolean NOT NULL DEFAULT false;

CREATE TABLE team_aliases (
  country text NOT NULL,
  -- The spelling without its case, accents and punctuation.
  key text NOT NULL,
  spelling text NOT NULL,
  team_id integer NOT NULL REFERENCES teams,
  PRIMARY KEY (country, key)
);

CREATE INDEX team_aliases_by_team ON team_aliases (team_id);

-- A match's row is decided from these alone, so that the order of imports cannot matter and a
-- club's matches can be decided again after a merge.
CREATE TABLE match_reports (
  match_id integer PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
  reports jsonb NOT NULL
);

CREATE TABLE ingest_runs (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  -- The workflow's id. An import of files has none.
  run_id text UNIQUE,
  source text NOT NULL,
  league text,
  season text,
  status text NOT NULL CHECK (status IN ('running', 'completed', 'failed')),
  added integer NOT NULL DEFAULT 0,
  changed integer NOT NULL DEFAULT 0,
  rejected integer NOT NULL DEFAULT 0,
  absence_lists integer NOT NULL DEFAULT 0,
  problems jsonb NOT NULL DEFAULT '[]',
  -- The steps whose problems are counted, so that a repeated step does not count them again.
  steps text[] NOT NULL DEFAULT '{}',
  error text,
  started_at timestamptz NOT NULL,
  finished_at timestamptz
);

CREATE INDEX ingest_runs_by_source ON ingest_runs (source, league, season, id);

-- A workflow that is terminated cannot close its ingest run, so that follows its row in runs.
CREATE FUNCTION fail_ingest_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE ingest_runs SET status = 'failed', error = NEW.error, finished_at = NEW.finished_at
  WHERE run_id = NEW.id AND status = 'running';
  RETURN NULL;
END $$;

CREATE TRIGGER ingest_failed AFTER UPDATE ON runs
FOR EACH ROW WHEN (NEW.kind = 'ingest' AND NEW.status = 'failed')
EXECUTE FUNCTION fail_ingest_run();

-- Shared by all workers: when each service may next be asked. These are the database's own times.
CREATE TABLE source_limits (
  source text PRIMARY KEY,
  next_request_at timestamptz NOT NULL,
  -- Set when the service says that the quota is spent.
  closed_until timestamptz
);

-- Replies that several runs need, such as a file of every league's fixtures.
CREATE TABLE source_cache (
  source text NOT NULL,
  address text NOT NULL,
  body bytea NOT NULL,
  expires_at timestamptz NOT NULL,
  PRIMARY KEY (source, address)
);
