-- New columns. They come first, since SQLite reads its whole schema again after each.

ALTER TABLE players ADD COLUMN prefers_board BIGINT NOT NULL DEFAULT 0;
-- Void points that the balance was too low to give up, and that restoring therefore does not pay.
ALTER TABLE players ADD COLUMN void_shortfall BIGINT NOT NULL DEFAULT 0;
-- In percent; 0 until the player sets it.
ALTER TABLE players ADD COLUMN scroll_speed BIGINT NOT NULL DEFAULT 0;
-- What other servers call a Bedrock player, for rewards that are sent while they are away.
ALTER TABLE players ADD COLUMN network_name TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN spent BIGINT NOT NULL DEFAULT 0;
-- The part of void_shortfall that had been spent on rewards. The next purchase pays it.
ALTER TABLE players ADD COLUMN owed BIGINT NOT NULL DEFAULT 0;
-- The seq of the player's last run that has been graded for medals.
ALTER TABLE players ADD COLUMN graded_run BIGINT NOT NULL DEFAULT 0;

-- The default is noTieBreak in boards.go.
ALTER TABLE bests ADD COLUMN tie_break_ms BIGINT NOT NULL DEFAULT 2147483647;

ALTER TABLE runs ADD COLUMN tie_break_ms BIGINT;
ALTER TABLE runs ADD COLUMN review TEXT NOT NULL DEFAULT ''; -- or 'held' or 'approved'
ALTER TABLE runs ADD COLUMN sign TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN sign_figure BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN held_claim TEXT NOT NULL DEFAULT ''; -- JSON, to be paid on approval
ALTER TABLE runs ADD COLUMN voided TEXT NOT NULL DEFAULT ''; -- or 'run' if alone, or 'all' if with all its player's

ALTER TABLE standings ADD COLUMN voided TEXT NOT NULL DEFAULT '';
ALTER TABLE standings ADD COLUMN left_early BIGINT NOT NULL DEFAULT 0;
-- A JSON list of what each round gave. It is empty in the contests of schema 1.
ALTER TABLE standings ADD COLUMN turns TEXT NOT NULL DEFAULT '';

ALTER TABLE outbox ADD COLUMN purchase TEXT NOT NULL DEFAULT '';

-- Tie-breaks

DROP INDEX bests_in_order;
CREATE INDEX bests_in_order ON bests (board, period, score DESC, points DESC, tie_break_ms, duration_ms, run_seq);

-- Moderation

CREATE TABLE sanctions (
  seq SERIAL_KEY,
  id TEXT NOT NULL UNIQUE,
  subject TEXT NOT NULL, -- as in marks
  name TEXT NOT NULL,
  kind TEXT NOT NULL,
  reason TEXT NOT NULL,
  author TEXT NOT NULL,
  starts BIGINT, -- null for a ban from schema 1, which kept no time
  ends BIGINT, -- null for ever
  lifted BIGINT,
  lifted_by TEXT NOT NULL DEFAULT '',
  revision BIGINT NOT NULL -- raised above all others at each change, so that other servers notice
);
CREATE INDEX sanctions_by_subject ON sanctions (subject, seq);
CREATE INDEX sanctions_by_revision ON sanctions (revision);

INSERT INTO sanctions (id, subject, name, kind, reason, author, revision)
SELECT 'mark:' || subject, subject, name, 'ban', reason, author, 1 FROM marks WHERE flag = 'ban';
DELETE FROM marks WHERE flag = 'ban';

CREATE TABLE reports (
  seq SERIAL_KEY,
  id TEXT NOT NULL UNIQUE,
  reporter TEXT NOT NULL,
  reporter_name TEXT NOT NULL,
  subject TEXT NOT NULL,
  name TEXT NOT NULL,
  words TEXT NOT NULL,
  filed BIGINT NOT NULL,
  closed BIGINT,
  closed_by TEXT NOT NULL DEFAULT ''
);
CREATE INDEX reports_open ON reports (seq) WHERE closed IS NULL;
CREATE INDEX reports_by_subject ON reports (subject, seq);

CREATE TABLE ignores (player TEXT NOT NULL, ignored TEXT NOT NULL, PRIMARY KEY (player, ignored)) KEYED;

-- It has no seq, so that a backup can be restored into a database whose log has begun.
CREATE TABLE staff_log (
  id TEXT PRIMARY KEY,
  at BIGINT NOT NULL,
  turn BIGINT NOT NULL, -- the order within one millisecond
  author TEXT NOT NULL, -- the nil UUID for the console
  name TEXT NOT NULL,
  command TEXT NOT NULL
) KEYED;
CREATE INDEX staff_log_in_order ON staff_log (at, turn);
CREATE INDEX staff_log_by_author ON staff_log (author, at, turn);

-- Held and void results

CREATE INDEX runs_held ON runs (seq) WHERE review = 'held' AND voided = '';
CREATE INDEX runs_void ON runs (id) WHERE voided <> '';

CREATE INDEX contests_by_time ON contests (finished);
CREATE INDEX ledger_by_time ON ledger (at);

-- For erasing a player. The condition is isOtherReceipt.
CREATE INDEX receipts_other ON receipts (id) WHERE id NOT LIKE 'run:%' AND id NOT LIKE 'contest:%';

-- Days

-- The time zone whose days paid_wins and bests are filed under. With no row, it is UTC.
CREATE TABLE time_zone (name TEXT PRIMARY KEY) KEYED;

-- Tournaments

CREATE TABLE tournaments (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  rules TEXT NOT NULL, -- JSON
  seed BIGINT NOT NULL,
  state TEXT NOT NULL,
  paused BIGINT NOT NULL,
  starts BIGINT NOT NULL,
  ended BIGINT,
  process TEXT NOT NULL, -- of the server that runs it
  server TEXT NOT NULL,
  beat BIGINT NOT NULL DEFAULT 0
) KEYED;
CREATE INDEX tournaments_unended ON tournaments (starts) WHERE ended IS NULL;

CREATE TABLE entrants (
  tournament TEXT NOT NULL,
  line BIGINT NOT NULL,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  network_name TEXT NOT NULL,
  seed BIGINT NOT NULL,
  place BIGINT NOT NULL,
  points BIGINT NOT NULL,
  PRIMARY KEY (tournament, line)
) KEYED;
CREATE INDEX entrants_by_player ON entrants (player);

-- Results, withdrawals and corrections, in order. They name entrants by seed and runs by id, so erasing a player
-- leaves nothing in them that leads to one.
CREATE TABLE tournament_facts (
  tournament TEXT NOT NULL,
  line BIGINT NOT NULL,
  fact TEXT NOT NULL, -- JSON
  PRIMARY KEY (tournament, line)
) KEYED;

-- Duels and cups

-- Finished duels and cups.
CREATE TABLE series (
  seq SERIAL_KEY,
  id TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  rated BIGINT NOT NULL,
  finished BIGINT NOT NULL
);

CREATE TABLE series_standings (
  series_seq BIGINT NOT NULL,
  line BIGINT NOT NULL,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  place BIGINT NOT NULL,
  points BIGINT NOT NULL,
  left_early BIGINT NOT NULL,
  rating_change BIGINT NOT NULL,
  PRIMARY KEY (series_seq, line)
) KEYED;
CREATE INDEX series_standings_by_player ON series_standings (player, series_seq);

CREATE TABLE series_games (
  series_seq BIGINT NOT NULL,
  line BIGINT NOT NULL,
  number BIGINT NOT NULL,
  player TEXT NOT NULL,
  game TEXT NOT NULL,
  place BIGINT NOT NULL,
  score DOUBLE PRECISION NOT NULL,
  run TEXT NOT NULL,
  PRIMARY KEY (series_seq, line, number)
) KEYED;
CREATE INDEX series_games_by_player ON series_games (player);

-- What rated duels have added to a player's first rating.
CREATE TABLE ratings (
  player TEXT PRIMARY KEY,
  gained BIGINT NOT NULL
) KEYED;
CREATE INDEX ratings_in_order ON ratings (gained DESC, player);

-- Schedules

-- Which server has claimed each time of a schedule, and when the last step that it finished was due.
CREATE TABLE occurrences (
  schedule TEXT NOT NULL,
  at BIGINT NOT NULL,
  server TEXT NOT NULL,
  claimed BIGINT NOT NULL,
  finished BIGINT NOT NULL,
  PRIMARY KEY (schedule, at)
) KEYED;

-- The daily challenge

-- A day's challenges, in the order of turn. It has several only if someone could not play the first.
CREATE TABLE dailies (
  day BIGINT NOT NULL,
  turn BIGINT NOT NULL,
  game TEXT NOT NULL,
  song TEXT NOT NULL,
  ends BIGINT NOT NULL,
  setup TEXT NOT NULL, -- with the seed
  PRIMARY KEY (day, turn)
) KEYED;

-- Each time that a player was shown a daily challenge. The run is stored under its id only if the try ends.
CREATE TABLE daily_tries (
  run TEXT PRIMARY KEY,
  player TEXT NOT NULL,
  day BIGINT NOT NULL,
  number BIGINT NOT NULL,
  started BIGINT NOT NULL,
  UNIQUE (player, day, number)
) KEYED;
CREATE INDEX daily_tries_by_day ON daily_tries (day);

-- Seasons

CREATE TABLE seasons (
  number BIGINT PRIMARY KEY,
  starts BIGINT NOT NULL,
  ends BIGINT NOT NULL,
  closed BIGINT -- when its standings were frozen and its prizes paid
) KEYED;

CREATE TABLE season_standings (
  season BIGINT NOT NULL,
  line BIGINT NOT NULL,
  player TEXT NOT NULL,
  name TEXT NOT NULL,
  place BIGINT NOT NULL,
  games BIGINT NOT NULL,
  contests BIGINT NOT NULL,
  prize BIGINT NOT NULL,
  told BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (season, line)
) KEYED;
CREATE INDEX season_standings_by_player ON season_standings (player, season);

CREATE INDEX runs_by_time ON runs (finished);
CREATE INDEX boards_by_game ON boards (game);

-- The shop

-- Each row has a copy of its item, which the player keeps if the config drops it.
CREATE TABLE purchases (
  player TEXT NOT NULL,
  type TEXT NOT NULL,
  item TEXT NOT NULL,
  number BIGINT NOT NULL, -- counts the player's purchases of this item, refunded ones too
  id TEXT NOT NULL UNIQUE, -- the source of its ledger entries
  name TEXT NOT NULL,
  icon TEXT NOT NULL,
  look TEXT NOT NULL,
  price BIGINT NOT NULL,
  worn BIGINT NOT NULL DEFAULT 0,
  refunded BIGINT NOT NULL DEFAULT 0,
  at BIGINT NOT NULL,
  PRIMARY KEY (player, type, item, number)
) KEYED;

CREATE INDEX outbox_by_purchase ON outbox (purchase) WHERE purchase <> '';

DROP INDEX players_by_balance;
CREATE INDEX players_by_earnings ON players ((balance + spent - owed) DESC, id);

-- Partners

CREATE TABLE partners (
  player TEXT NOT NULL,
  species TEXT NOT NULL,
  name TEXT NOT NULL DEFAULT '',
  moves TEXT NOT NULL DEFAULT '', -- the learnt moves in use, with spaces between
  PRIMARY KEY (player, species)
) KEYED;

-- What each run added to a partner. It counts while its run does.
CREATE TABLE training (
  player TEXT NOT NULL,
  species TEXT NOT NULL,
  run_seq BIGINT NOT NULL,
  category TEXT NOT NULL,
  points BIGINT NOT NULL,
  PRIMARY KEY (player, species, run_seq)
) KEYED;

-- Medals

-- Each medal that a player has been paid for. Its run is empty while a void has taken it away.
CREATE TABLE medals (
  player TEXT NOT NULL,
  game TEXT NOT NULL,
  medal BIGINT NOT NULL,
  run TEXT NOT NULL,
  points BIGINT NOT NULL,
  PRIMARY KEY (player, game, medal)
) KEYED;

-- The web page

CREATE INDEX series_by_kind ON series (kind, seq);

-- Noticing a lost database

-- One row, which a server compares with the stamp in its data folder.
CREATE TABLE stamp (
  singleton BIGINT PRIMARY KEY,
  id TEXT NOT NULL,
  commits BIGINT NOT NULL,
  restored BIGINT NOT NULL
) KEYED;
