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
