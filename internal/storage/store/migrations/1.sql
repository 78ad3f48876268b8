-- SERIAL_KEY, BIGINT_KEY, BYTES and KEYED are spelled out for each database in migrate.go.
-- Times are Unix milliseconds; a *_seq or seq column gives the true order, whatever the clock did.

CREATE TABLE players (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL, -- lower case; empty once someone else has logged in with the name
  partner TEXT NOT NULL DEFAULT '',
  offset_ms BIGINT,
  music_muted BIGINT NOT NULL DEFAULT 0,
  balance BIGINT NOT NULL DEFAULT 0,
  contests_entered BIGINT NOT NULL DEFAULT 0,
  contests_won BIGINT NOT NULL DEFAULT 0,
  last_run TEXT NOT NULL DEFAULT '',
  first_seen BIGINT NOT NULL
) KEYED;
CREATE INDEX players_by_name ON players (name_key);
CREATE INDEX players_by_balance ON players (balance DESC, id);
CREATE INDEX players_by_wins ON players (contests_won DESC, id);

-- The first account that logged in under each name. Offline UUIDs, which follow from the name, are left out.
CREATE TABLE first_names (
  name_key TEXT PRIMARY KEY,
  player TEXT NOT NULL
) KEYED;

CREATE TABLE marks (
  subject TEXT NOT NULL, -- a UUID, or 'name:' and a lower-case name not seen yet
  flag TEXT NOT NULL,
  name TEXT NOT NULL,
  reason TEXT NOT NULL,
  author TEXT NOT NULL,
  PRIMARY KEY (subject, flag)
) KEYED;

CREATE TABLE boosters (
  player TEXT PRIMARY KEY, -- the nil UUID for everyone
  factor DOUBLE PRECISION NOT NULL,
  starts BIGINT NOT NULL,
  ends BIGINT NOT NULL,
  author TEXT NOT NULL
) KEYED;

CREATE TABLE positions (hall TEXT PRIMARY KEY, next BIGINT NOT NULL) KEYED;

CREATE TABLE receipts (
  id TEXT PRIMARY KEY,
  change_id TEXT NOT NULL,
  fingerprint BIGINT NOT NULL,
  outcome TEXT NOT NULL
) KEYED;

CREATE TABLE ledger (
  seq SERIAL_KEY,
  player TEXT NOT NULL,
  type TEXT NOT NULL,
  source TEXT NOT NULL,
  points BIGINT NOT NULL,
  balance BIGINT NOT NULL,
  note TEXT NOT NULL,
  author TEXT NOT NULL,
  at BIGINT NOT NULL,
  UNIQUE (source, type, player)
);
CREATE INDEX ledger_by_player ON ledger (player, seq);

CREATE TABLE paid_wins (
  player TEXT NOT NULL,
  day BIGINT NOT NULL,
  game TEXT NOT NULL,
  wins BIGINT NOT NULL,
  PRIMARY KEY (player, day, game)
) KEYED;

CREATE TABLE achievements (
  player TEXT NOT NULL,
  achievement TEXT NOT NULL,
  earned BIGINT NOT NULL,
  PRIMARY KEY (player, achievement)
) KEYED;

CREATE TABLE ribbons (
  player TEXT NOT NULL,
  category TEXT NOT NULL,
  rank TEXT NOT NULL,
  wins BIGINT NOT NULL,
  earned BIGINT NOT NULL,
  PRIMARY KEY (player, category, rank)
) KEYED;

CREATE TABLE runs (
  seq SERIAL_KEY,
  id TEXT NOT NULL UNIQUE,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  game TEXT NOT NULL,
  board TEXT NOT NULL,
  kind TEXT NOT NULL,
  score DOUBLE PRECISION NOT NULL,
  points BIGINT NOT NULL,
  duration_ms BIGINT NOT NULL,
  won BIGINT NOT NULL,
  refused TEXT NOT NULL,
  hash TEXT NOT NULL,
  finished BIGINT NOT NULL
);
CREATE INDEX runs_by_player ON runs (player, seq);

CREATE TABLE replays (
  run_seq BIGINT_KEY,
  material TEXT NOT NULL,
  data BYTES NOT NULL
);
CREATE INDEX replays_by_material ON replays (material) WHERE material <> '';

CREATE TABLE materials (hash TEXT PRIMARY KEY, data BYTES NOT NULL);

CREATE TABLE boards (
  board TEXT PRIMARY KEY,
  game TEXT NOT NULL,
  label TEXT NOT NULL,
  plays BIGINT NOT NULL
) KEYED;

CREATE TABLE tallies (
  player TEXT NOT NULL,
  board TEXT NOT NULL,
  plays BIGINT NOT NULL,
  wins BIGINT NOT NULL,
  recent TEXT NOT NULL,
  PRIMARY KEY (player, board)
) KEYED;

CREATE TABLE bests (
  board TEXT NOT NULL,
  period TEXT NOT NULL, -- 'all', or 'day' or 'week' and the number of its first day
  player TEXT NOT NULL,
  score DOUBLE PRECISION NOT NULL,
  points BIGINT NOT NULL,
  duration_ms BIGINT NOT NULL,
  run_seq BIGINT NOT NULL,
  run TEXT NOT NULL,
  finished BIGINT NOT NULL,
  PRIMARY KEY (board, period, player)
) KEYED;
CREATE INDEX bests_in_order ON bests (board, period, score DESC, points DESC, duration_ms, run_seq);
CREATE INDEX bests_by_run ON bests (run_seq);

CREATE TABLE contests (
  seq SERIAL_KEY,
  id TEXT NOT NULL UNIQUE,
  hall TEXT NOT NULL,
  category TEXT NOT NULL,
  rank TEXT NOT NULL,
  game TEXT NOT NULL,
  weight DOUBLE PRECISION NOT NULL,
  finished BIGINT NOT NULL
);

CREATE TABLE standings (
  contest_seq BIGINT NOT NULL,
  line BIGINT NOT NULL,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  place BIGINT NOT NULL,
  partner TEXT NOT NULL,
  appeal DOUBLE PRECISION NOT NULL,
  votes BIGINT NOT NULL,
  minigame DOUBLE PRECISION NOT NULL,
  game_points DOUBLE PRECISION NOT NULL,
  total DOUBLE PRECISION NOT NULL,
  skipped BIGINT NOT NULL,
  run TEXT NOT NULL,
  points BIGINT NOT NULL,
  ribbon BIGINT NOT NULL,
  PRIMARY KEY (contest_seq, line)
) KEYED;
CREATE INDEX standings_by_player ON standings (player, contest_seq);

CREATE TABLE outbox (
  seq SERIAL_KEY,
  id TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  target TEXT NOT NULL,
  player TEXT NOT NULL,
  body TEXT NOT NULL,
  repeatable BIGINT NOT NULL,
  points BIGINT NOT NULL,
  state TEXT NOT NULL,
  attempts BIGINT NOT NULL DEFAULT 0,
  claim TEXT NOT NULL DEFAULT '',
  due BIGINT NOT NULL DEFAULT 0,
  problem TEXT NOT NULL DEFAULT '',
  created BIGINT NOT NULL
);
CREATE INDEX outbox_queue ON outbox (kind, target, seq) WHERE state IN ('waiting', 'sending');
CREATE INDEX outbox_troubled ON outbox (seq) WHERE state <> 'sent';
