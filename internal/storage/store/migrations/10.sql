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
