-- A match's data version rises when, and only when, something that its prediction reads changes.
-- Triggers keep the counts, so no writer can forget to. Counts are summed, never compared, so the
-- order in which transactions commit does not matter.

-- Changes to the fixture itself: its date, its venue, its absences.
ALTER TABLE matches ADD COLUMN revision integer NOT NULL DEFAULT 0;

-- Changes to a country's results, calendar and tables, by the day they concern.
CREATE TABLE history_changes (
  country text NOT NULL,
  day date NOT NULL,
  changes integer NOT NULL DEFAULT 1,
  PRIMARY KEY (country, day)
);

CREATE FUNCTION note_history_changes(codes text[], days date[]) RETURNS void
LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO history_changes (country, day)
  SELECT DISTINCT l.country, changed.day
  FROM unnest(codes, days) AS changed (code, day)
  JOIN leagues l USING (code)
  ORDER BY 1, 2
  ON CONFLICT (country, day) DO UPDATE SET changes = history_changes.changes + 1;
END;

CREATE FUNCTION note_matches_added_or_removed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM note_history_changes(array_agg(league), array_agg(match_day))
  -- A fixture counts too, for the days of rest before a later match.
  FROM changed WHERE status NOT IN ('postponed', 'cancelled');
  RETURN NULL;
END $$;

CREATE FUNCTION note_results_updated() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  unread CONSTANT text[] := '{sources,revision,kickoff,kickoff_known}';
BEGIN
  PERFORM note_history_changes(array_agg(side.league), array_agg(side.match_day))
  FROM old_rows o
  JOIN new_rows n USING (id),
  LATERAL (VALUES (o.league, o.match_day, o.status), (n.league, n.match_day, n.status))
    AS side (league, match_day, status)
  WHERE side.status = 'finished' AND to_jsonb(o) - unread <> to_jsonb(n) - unread
    -- A fixture that is called off or moved changes later matches' rest days and missing results.
    OR side.status IN ('scheduled', 'live') AND (
      o.match_day <> n.match_day OR ARRAY[o.status, n.status] && '{postponed,cancelled,abandoned}'
    );
  RETURN NULL;
END $$;

CREATE TRIGGER matches_added AFTER INSERT ON matches
REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION note_matches_added_or_removed();

CREATE TRIGGER matches_removed AFTER DELETE ON matches
REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION note_matches_added_or_removed();

CREATE TRIGGER results_updated AFTER UPDATE ON matches
REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
FOR EACH STATEMENT EXECUTE FUNCTION note_results_updated();

CREATE FUNCTION revise_fixture() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.revision := OLD.revision + 1;
  RETURN NEW;
END $$;

CREATE TRIGGER fixture_moved BEFORE UPDATE ON matches
FOR EACH ROW
WHEN (
  (OLD.match_day, OLD.home_id, OLD.away_id, OLD.neutral)
  IS DISTINCT FROM (NEW.match_day, NEW.home_id, NEW.away_id, NEW.neutral)
  -- A later kick-off admits later absences, and a forecast that was too late can be made in time.
  OR NEW.status = 'scheduled' AND NEW.kickoff > OLD.kickoff
)
EXECUTE FUNCTION revise_fixture();

CREATE FUNCTION note_absences() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE matches SET revision = revision + 1
  WHERE id = NEW.match_id
    AND kickoff > NEW.taken_at
    AND NEW.players IS DISTINCT FROM (
      SELECT players FROM absence_snapshots
      WHERE (match_id, side, source) = (NEW.match_id, NEW.side, NEW.source)
      ORDER BY taken_at DESC LIMIT 1
    );
  RETURN NEW;
END $$;

CREATE TRIGGER absences_changed BEFORE INSERT ON absence_snapshots
FOR EACH ROW EXECUTE FUNCTION note_absences();

CREATE FUNCTION note_deduction() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM note_history_changes(ARRAY[OLD.league, NEW.league], ARRAY[OLD.effective_on, NEW.effective_on]);
  RETURN NULL;
END $$;

CREATE TRIGGER deduction_changed AFTER INSERT OR UPDATE OR DELETE ON point_deductions
FOR EACH ROW EXECUTE FUNCTION note_deduction();

-- Rises with every change to what a country had played before a day.
CREATE FUNCTION history_version(country text, before date) RETURNS bigint
LANGUAGE sql STABLE
RETURN (
  SELECT coalesce(sum(c.changes), 0) FROM history_changes c
  WHERE c.country = history_version.country AND c.day < before
);

-- The earlier matches of a match's league and season whose results are overdue at a given time.
CREATE FUNCTION missing_results(m matches, at timestamptz) RETURNS integer
LANGUAGE sql STABLE
RETURN (
  SELECT count(*) FROM matches earlier
  WHERE earlier.league = m.league
    AND earlier.season = m.season
    AND earlier.status IN ('scheduled', 'live')
    AND earlier.kickoff < at - interval '24 hours'
    AND earlier.match_day < m.match_day
);

-- Three counts in one number, most significant first, so that it rises even when a fixture moves
-- to an earlier day or an overdue result arrives.
CREATE FUNCTION data_version(m matches, at timestamptz) RETURNS bigint
LANGUAGE sql STABLE
RETURN m.revision * 10000000000
  + history_version((SELECT country FROM leagues WHERE code = m.league), m.match_day) * 1000
  + least(missing_results(m, at), 999);
