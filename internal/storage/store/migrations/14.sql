-- Each medal that a player has been paid for. Its run is empty while a void has taken it away.
CREATE TABLE medals (
  player TEXT NOT NULL,
  game TEXT NOT NULL,
  medal BIGINT NOT NULL,
  run TEXT NOT NULL,
  points BIGINT NOT NULL,
  PRIMARY KEY (player, game, medal)
) KEYED;

-- The seq of the player's last run that has been graded for medals.
ALTER TABLE players ADD COLUMN graded_run BIGINT NOT NULL DEFAULT 0;
