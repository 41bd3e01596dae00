-- What each workflow is doing, for callers who cannot or may not look into Temporal.

CREATE TABLE runs (
  -- The workflow id.
  id text PRIMARY KEY,
  kind text NOT NULL,
  status text NOT NULL DEFAULT 'running' CHECK (status IN ('running', 'completed', 'failed')),
  subject jsonb NOT NULL DEFAULT '{}',
  -- A run with an owner is visible to that user and to admins only.
  owner text,
  result jsonb,
  error text,
  created_at timestamptz NOT NULL,
  finished_at timestamptz
);

CREATE INDEX runs_by_kind ON runs (kind, created_at);
CREATE INDEX runs_in_progress ON runs (kind) WHERE status = 'running';
CREATE INDEX runs_failed ON runs USING hash (subject) WHERE status = 'failed';

CREATE TABLE run_steps (
  id bigint GENERATED ALWAYS AS IDENTITY,
  run_id text NOT NULL REFERENCES runs ON DELETE CASCADE,
  name text NOT NULL,
  data jsonb NOT NULL,
  at timestamptz NOT NULL,
  PRIMARY KEY (run_id, name)
);
