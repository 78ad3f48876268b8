-- Which server has claimed each time of a schedule, and when the last step that it finished was due.
CREATE TABLE occurrences (
  schedule TEXT NOT NULL,
  at BIGINT NOT NULL,
  server TEXT NOT NULL,
  claimed BIGINT NOT NULL,
  finished BIGINT NOT NULL,
  PRIMARY KEY (schedule, at)
) KEYED;
