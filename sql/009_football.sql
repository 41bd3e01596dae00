-- All that the `ask` login can read. The comments are what the agent searches and is shown.
CREATE SCHEMA football;

CREATE VIEW football.leagues AS
SELECT code, name, country, tier, simulated
FROM leagues l
WHERE NOT simulated OR NOT EXISTS (
  SELECT FROM leagues other
  WHERE NOT other.simulated AND (SELECT true FROM matches WHERE league = other.code LIMIT 1)
);

COMMENT ON VIEW football.leagues IS 'One row per competition.';
COMMENT ON COLUMN football.leagues.code IS 'Country and tier: en.1 Premier League, es.1 La Liga, de.1 Bundesliga, it.1 Serie A, fr.1 Ligue 1';
COMMENT ON COLUMN football.leagues.simulated IS 'The invented demo league, listed only while no real match is stored';

CREATE VIEW football.seasons AS
SELECT m.league, m.season, min(m.match_day) AS first_day, max(m.match_day) AS last_day,
  count(m.home_goals) AS played, count(*) AS fixtures,
  count(*) FILTER (WHERE match_status(m.status, m.kickoff, now()) = 'unresolved') AS missing_results,
  coalesce(left(newest.season, 4)::integer - left(m.season, 4)::integer, 0) AS seasons_ago
FROM matches m
JOIN football.leagues l ON l.code = m.league
-- One count for all leagues, so that "last season" is the same season in each, however stale some
-- are. Calendar-year seasons, whose names are shorter, have a count of their own.
LEFT JOIN (
  SELECT length(season) AS kind, max(season) AS season
  FROM football.leagues l, LATERAL (
    SELECT season FROM matches WHERE league = l.code AND status = 'finished'
    ORDER BY season DESC LIMIT 1
  ) latest
  GROUP BY 1
) newest ON newest.kind = length(m.season)
GROUP BY m.league, m.season, newest.season;

COMMENT ON VIEW football.seasons IS 'One row per league and stored season.';
COMMENT ON COLUMN football.seasons.played IS 'Matches with a result';
COMMENT ON COLUMN football.seasons.missing_results IS 'Overdue results. Unless 0, the season''s table and totals are incomplete';

CREATE VIEW football.matches AS
SELECT m.id AS match_id, m.league, l.name AS league_name, m.season, s.seasons_ago,
  m.match_day, m.kickoff, match_status(m.status, m.kickoff, now()) AS status,
  home.name AS home_team, away.name AS away_team,
  m.home_goals::integer, m.away_goals::integer,
  CASE sign(m.home_goals - m.away_goals) WHEN 1 THEN 'home' WHEN 0 THEN 'draw' WHEN -1 THEN 'away' END
    AS outcome,
  m.home_ht_goals::integer, m.away_ht_goals::integer, m.home_xg::numeric, m.away_xg::numeric,
  coalesce(m.close_home, m.pre_home)::numeric AS home_odds,
  coalesce(m.close_draw, m.pre_draw)::numeric AS draw_odds,
  coalesce(m.close_away, m.pre_away)::numeric AS away_odds,
  m.awarded
FROM matches m
JOIN football.leagues l ON l.code = m.league
JOIN football.seasons s ON (s.league, s.season) = (m.league, m.season)
JOIN teams home ON home.id = m.home_id
JOIN teams away ON away.id = m.away_id;

COMMENT ON VIEW football.matches IS 'One row per match, played or upcoming: fixtures, results and scores. For totals by club, use team_matches.';
COMMENT ON COLUMN football.matches.status IS 'finished, scheduled, live, postponed, cancelled, abandoned, or unresolved (result overdue)';
COMMENT ON COLUMN football.matches.outcome IS 'home, draw or away; null until played';
COMMENT ON COLUMN football.matches.home_ht_goals IS 'At half time';
COMMENT ON COLUMN football.matches.home_xg IS 'Expected goals; null unless a source gives them';
COMMENT ON COLUMN football.matches.home_odds IS 'Decimal betting price; null unless a source gives it';
COMMENT ON COLUMN football.matches.awarded IS 'The score was decided off the pitch';

CREATE VIEW football.team_matches AS
SELECT m.id AS match_id, m.league, l.name AS league_name, m.season, s.seasons_ago, m.match_day,
  own.name AS team, other.name AS opponent, side.venue,
  CASE sign(side.scored - side.conceded) WHEN 1 THEN 'win' WHEN 0 THEN 'draw' ELSE 'loss' END AS result,
  CASE sign(side.scored - side.conceded) WHEN 1 THEN 3 WHEN 0 THEN 1 ELSE 0 END AS points,
  side.scored::integer AS goals_for, side.conceded::integer AS goals_against,
  side.ht_for::integer AS ht_goals_for, side.ht_against::integer AS ht_goals_against,
  side.xg_for::numeric, side.xg_against::numeric,
  side.shots::integer, side.shots_on_target::integer, side.corners::integer,
  side.yellow_cards::integer, side.red_cards::integer, side.win_odds::numeric
FROM matches m
JOIN football.leagues l ON l.code = m.league
JOIN football.seasons s ON (s.league, s.season) = (m.league, m.season)
CROSS JOIN LATERAL (VALUES
  ('home', m.home_id, m.away_id, m.home_goals, m.away_goals, m.home_ht_goals, m.away_ht_goals,
    m.home_xg, m.away_xg, m.home_shots, m.home_shots_on_target, m.home_corners,
    m.home_yellow_cards, m.home_red_cards, coalesce(m.close_home, m.pre_home)),
  ('away', m.away_id, m.home_id, m.away_goals, m.home_goals, m.away_ht_goals, m.home_ht_goals,
    m.away_xg, m.home_xg, m.away_shots, m.away_shots_on_target, m.away_corners,
    m.away_yellow_cards, m.away_red_cards, coalesce(m.close_away, m.pre_away))
) AS side (venue, team_id, opponent_id, scored, conceded, ht_for, ht_against, xg_for, xg_against,
  shots, shots_on_target, corners, yellow_cards, red_cards, win_odds)
JOIN teams own ON own.id = side.team_id
JOIN teams other ON other.id = side.opponent_id
WHERE m.status = 'finished';

COMMENT ON VIEW football.team_matches IS 'Two rows per played match, one for each club. Best for wins, form, comebacks and totals by team.';
COMMENT ON COLUMN football.team_matches.venue IS 'home or away';
COMMENT ON COLUMN football.team_matches.result IS 'win, draw or loss';
COMMENT ON COLUMN football.team_matches.ht_goals_for IS 'At half time';
COMMENT ON COLUMN football.team_matches.xg_for IS 'Expected goals. This and the columns after it are null unless a source gives them';
COMMENT ON COLUMN football.team_matches.win_odds IS 'Decimal betting price of this team winning';

-- The tie-breaks are those of src/forecast/league-rules.ts, and a test holds the two together.
CREATE VIEW football.standings AS
WITH totals AS (
  SELECT league, league_name, season, seasons_ago, team, count(*) AS played,
    count(*) FILTER (WHERE result = 'win') AS won,
    count(*) FILTER (WHERE result = 'draw') AS drawn,
    count(*) FILTER (WHERE result = 'loss') AS lost,
    sum(goals_for) AS goals_for, sum(goals_against) AS goals_against,
    sum(goals_for - goals_against) AS goal_difference, sum(points) AS earned,
    (SELECT coalesce(sum(d.points), 0)
     FROM point_deductions d JOIN teams t ON t.id = d.team_id
     WHERE (d.league, d.season, t.name) = (played.league, played.season, played.team)) AS deducted
  FROM football.team_matches played
  GROUP BY league, league_name, season, seasons_ago, team
), clubs AS (
  SELECT totals.*, country, before_meetings,
    array_agg(team) OVER (PARTITION BY league, league_name, season, seasons_ago, before_meetings) AS level
  FROM totals, split_part(league, '.', 1) AS country, LATERAL (
    SELECT earned - deducted || CASE
      WHEN country IN ('es', 'it', 'pt', 'gr', 'tr') THEN '{}'
      WHEN country = 'fr' AND season >= '2023' THEN ARRAY[goal_difference]
      WHEN country IN ('be', 'br') THEN ARRAY[won, goal_difference, goals_for]
      ELSE ARRAY[goal_difference, goals_for]
    END AS before_meetings
  ) rule
)
SELECT league, league_name, season, seasons_ago,
  rank() OVER (
    PARTITION BY league, league_name, season, seasons_ago
    ORDER BY before_meetings DESC, meetings.record DESC, goal_difference DESC, goals_for DESC
  ) AS position,
  team, played, won, drawn, lost, goals_for, goals_against, goal_difference,
  earned - deducted AS points, deducted AS points_deducted
FROM clubs LEFT JOIN LATERAL (
  SELECT ARRAY[
    sum(CASE sign(scored - conceded) WHEN 1 THEN 3 WHEN 0 THEN 1 ELSE 0 END) FILTER (WHERE own),
    sum(scored - conceded) FILTER (WHERE own),
    sum(scored) FILTER (WHERE own AND clubs.country = 'tr')
  ] AS record
  FROM teams home
  JOIN matches m ON m.home_id = home.id
  JOIN teams away ON away.id = m.away_id,
  LATERAL (VALUES
    (home.name = team, m.home_goals, m.away_goals), (away.name = team, m.away_goals, m.home_goals)
  ) AS side (own, scored, conceded)
  WHERE cardinality(level) > 1 AND home.name = ANY (level) AND away.name = ANY (level)
    AND (m.league, m.season, m.status) = (clubs.league, clubs.season, 'finished')
  HAVING count(*) >= 2 * cardinality(level) * (cardinality(level) - 1)
) meetings ON true;

COMMENT ON VIEW football.standings IS 'League tables: one row per club, league and season. Position 1 of a finished season is the champion.';
COMMENT ON COLUMN football.standings.position IS 'By points, then the league''s own tie-breaks';
COMMENT ON COLUMN football.standings.points IS 'After deductions';

CREATE VIEW football.absences AS
SELECT m.id AS match_id, m.league, m.match_day, t.name AS team,
  player.name AS player, player.status, player.reason, player.position
FROM (
  SELECT DISTINCT ON (a.match_id, a.side) a.match_id, a.side, a.players
  FROM absence_snapshots a JOIN matches m ON m.id = a.match_id
  WHERE a.taken_at < m.kickoff
  ORDER BY a.match_id, a.side, a.taken_at DESC
) latest
JOIN matches m ON m.id = latest.match_id
JOIN football.leagues l ON l.code = m.league
JOIN teams t ON t.id = CASE latest.side WHEN 'home' THEN m.home_id ELSE m.away_id END
CROSS JOIN jsonb_to_recordset(latest.players)
  AS player (name text, status text, reason text, position text);

COMMENT ON VIEW football.absences IS 'Players missing from each match, as last reported before kick-off: injuries and suspensions.';
COMMENT ON COLUMN football.absences.status IS 'injured, suspended, doubtful or unavailable';

CREATE VIEW football.predictions AS
SELECT p.id AS prediction_id, m.match_id, m.league, m.season, m.match_day, m.home_team, m.away_team,
  v.mode, v.model, v.prompt_version, p.variant_id AS variant, p.created_at,
  p.retrospective, p.degraded,
  p.id = max(p.id) OVER (PARTITION BY p.match_id, p.variant_id, p.retrospective, p.degraded) AS latest,
  p.p_home::numeric, p.p_draw::numeric, p.p_away::numeric,
  p.home_rate::numeric AS expected_home_goals, p.away_rate::numeric AS expected_away_goals,
  m.home_goals, m.away_goals, s.outcome_hit, s.rps::numeric, s.log_loss::numeric, s.brier::numeric
FROM predictions p
JOIN variants v ON v.id = p.variant_id
JOIN football.matches m ON m.match_id = p.match_id
LEFT JOIN settlements s ON s.prediction_id = p.id;

COMMENT ON VIEW football.predictions IS 'Touchline''s stored forecasts and, once settled, their accuracy.';
COMMENT ON COLUMN football.predictions.mode IS 'multi (the panel), single or baseline';
COMMENT ON COLUMN football.predictions.variant IS 'One way of predicting; compare scores by it';
COMMENT ON COLUMN football.predictions.retrospective IS 'Made after kick-off';
COMMENT ON COLUMN football.predictions.degraded IS 'The model failed and the baseline stood in';
COMMENT ON COLUMN football.predictions.latest IS 'The last of its variant for the match';
COMMENT ON COLUMN football.predictions.p_home IS 'Probability of a home win, 0 to 1';
COMMENT ON COLUMN football.predictions.outcome_hit IS 'The favoured outcome happened; null until settled';
COMMENT ON COLUMN football.predictions.rps IS 'Ranked probability score; lower is better';

DO $$
DECLARE
  name text;
BEGIN
  FOREACH name IN ARRAY '{seasons,matches,team_matches,standings}'::text[] LOOP
    EXECUTE format('COMMENT ON COLUMN football.%I.league IS %L', name, 'A code, like en.1');
    EXECUTE format('COMMENT ON COLUMN football.%I.season IS %L', name, 'Like 2024-25');
    EXECUTE format('COMMENT ON COLUMN football.%I.seasons_ago IS %L', name,
      '0 is this season (the latest with a result in any league), 1 is last season');
  END LOOP;
END $$;

-- Invented people, on whom row filters, hidden columns and approval can be tried.
CREATE TABLE football.members (
  member_id integer PRIMARY KEY,
  name text NOT NULL,
  region text NOT NULL,
  plan text NOT NULL,
  joined_on date NOT NULL,
  matches_attended integer NOT NULL,
  email text NOT NULL,
  phone text NOT NULL,
  birth_date date NOT NULL,
  card_number text NOT NULL
);

INSERT INTO football.members
SELECT n, 'Member ' || digits,
  ('{north,south,east,west}'::text[])[1 + get_byte(dice, 0) % 4],
  ('{basic,basic,silver,silver,gold}'::text[])[1 + get_byte(dice, 1) % 5],
  date '2015-01-01' + get_byte(dice, 2) * 14 + get_byte(dice, 3) % 14,
  get_byte(dice, 4) % 39,
  'member' || digits || '@example.invalid',
  '000-555-' || digits,
  date '1955-01-01' + get_byte(dice, 5) * 60 + get_byte(dice, 6) % 60,
  'SIMULATED-' || digits
FROM generate_series(1, 6000) AS n,
  lpad(n::text, 4, '0') AS digits,
  sha256(convert_to('member ' || n, 'UTF8')) AS dice;

CREATE INDEX members_by_region ON football.members (region);

COMMENT ON TABLE football.members IS 'Simulated: invented members of a supporters'' club, for trying access rules.';
COMMENT ON COLUMN football.members.region IS 'north, south, east or west';
COMMENT ON COLUMN football.members.plan IS 'basic, silver or gold';
