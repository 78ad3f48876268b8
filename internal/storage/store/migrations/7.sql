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

-- Results, withdrawals and corrections, in order. They name entrants by seed, so they hold no personal data.
CREATE TABLE tournament_facts (
  tournament TEXT NOT NULL,
  line BIGINT NOT NULL,
  fact TEXT NOT NULL, -- JSON
  PRIMARY KEY (tournament, line)
) KEYED;
