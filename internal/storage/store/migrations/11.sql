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

-- What other servers call a Bedrock player, for rewards that are sent while they are away.
ALTER TABLE players ADD COLUMN network_name TEXT NOT NULL DEFAULT '';
