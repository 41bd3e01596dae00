-- A revoked key keeps its row: the API needs a key for as long as this table has any.
CREATE TABLE api_keys (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  -- SHA-256 of the key.
  hash bytea NOT NULL UNIQUE,
  prefix text NOT NULL,
  user_name text NOT NULL,
  role text NOT NULL,
  attributes jsonb NOT NULL,
  created_at timestamptz NOT NULL,
  revoked_at timestamptz
);
