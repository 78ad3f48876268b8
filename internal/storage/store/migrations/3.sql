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
