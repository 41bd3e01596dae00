-- What `ask` keeps. Its read-only login can reach none of these tables: see 009_football.sql.

CREATE TABLE ask_login (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  password text NOT NULL
);

CREATE TABLE ask_catalog (
  database text PRIMARY KEY,
  source text NOT NULL,
  version text NOT NULL,
  catalog jsonb NOT NULL,
  refreshed_at timestamptz NOT NULL
);

-- Workflow history holds only ids, so everything that a run reads or writes is here.
CREATE TABLE ask_questions (
  -- Also the id of its run.
  id text PRIMARY KEY,
  position bigint GENERATED ALWAYS AS IDENTITY,
  conversation_id text NOT NULL,
  user_name text NOT NULL,
  role text NOT NULL,
  attributes jsonb NOT NULL,
  question text NOT NULL,
  -- Set when the question is a person's own SQL.
  own_sql jsonb,
  reason text,
  refresh boolean NOT NULL,
  status text NOT NULL DEFAULT 'running',
  answer text,
  warnings jsonb NOT NULL DEFAULT '[]',
  -- The messages that open the exchange with the model.
  prompt jsonb,
  model text,
  cache_key text,
  policy_version text,
  cached boolean NOT NULL DEFAULT false,
  -- Why an activity last failed, which may quote the question.
  fault text,
  created_at timestamptz NOT NULL,
  finished_at timestamptz
);

CREATE INDEX ask_questions_by_conversation ON ask_questions (conversation_id, position);
CREATE INDEX ask_questions_by_user ON ask_questions (user_name, position);

CREATE TABLE ask_turns (
  question_id text NOT NULL REFERENCES ask_questions ON DELETE CASCADE,
  turn integer NOT NULL,
  message jsonb NOT NULL,
  tokens integer NOT NULL,
  -- One for each tool call so far, or one that says why a reply without calls was sent back.
  outputs jsonb NOT NULL DEFAULT '[]',
  PRIMARY KEY (question_id, turn)
);

CREATE TABLE ask_results (
  id text PRIMARY KEY,
  question_id text NOT NULL REFERENCES ask_questions ON DELETE CASCADE,
  -- The model knows a result by this number.
  number integer NOT NULL,
  -- The one with the highest is the answer's main result.
  prominence integer NOT NULL,
  shown jsonb NOT NULL,
  all_rows json NOT NULL,
  sensitive boolean NOT NULL,
  -- Sensitive rows given without approval, which add up over a question's queries.
  unapproved_rows integer NOT NULL,
  time_relative boolean NOT NULL,
  UNIQUE (question_id, number)
);

CREATE TABLE ask_cache (
  key text PRIMARY KEY,
  question_id text NOT NULL REFERENCES ask_questions ON DELETE CASCADE,
  policy_version text NOT NULL,
  expires_at timestamptz NOT NULL
);

CREATE TABLE ask_approvals (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  question_id text NOT NULL REFERENCES ask_questions ON DELETE CASCADE,
  -- Which tool call waits, as "turn.position".
  call text NOT NULL,
  kind text NOT NULL CHECK (kind IN ('sensitive', 'review_sql', 'review_plan')),
  -- A hash of the user, the rewritten SQL and the policy's version.
  binding text NOT NULL,
  database text,
  content text NOT NULL,
  sensitive_columns text[] NOT NULL,
  sensitive_rows bigint,
  status text NOT NULL DEFAULT 'pending'
    CHECK (status IN ('pending', 'approved', 'rejected', 'expired')),
  created_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  decided_by text,
  decided_at timestamptz,
  note text,
  UNIQUE (question_id, call, kind)
);

CREATE TABLE ask_examples (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  question text NOT NULL,
  sql text NOT NULL,
  database text NOT NULL,
  added_by text NOT NULL,
  added_at timestamptz NOT NULL
);

CREATE UNIQUE INDEX ask_examples_by_question ON ask_examples (md5(question));

-- Outlives the questions that it describes.
CREATE TABLE ask_audit (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  at timestamptz NOT NULL,
  user_name text NOT NULL,
  role text NOT NULL,
  question_id text,
  question text,
  database text,
  generated_sql text,
  executed_sql text,
  status text NOT NULL,
  reason text,
  rows integer,
  duration_ms integer NOT NULL
);

CREATE INDEX ask_audit_by_user ON ask_audit (user_name, id);
