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
