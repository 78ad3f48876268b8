-- One year of results that ends now. The table size says how many runs there are, and boards has a row for each game.
-- Of every 100 runs, 30 are played in ten contests, 6 in a duel and 4 in the daily challenge, and 30 are paid wins.
-- There is a player for every 100 runs. A tenth of them are active at a time, and player 0 is in one contest in 100.
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -2000000;
PRAGMA temp_store = MEMORY;
BEGIN;
CREATE TEMP TABLE games (number INTEGER PRIMARY KEY, board TEXT, game TEXT);
INSERT INTO games SELECT ROW_NUMBER() OVER () - 1, board, game FROM boards;
CREATE TEMP VIEW year AS
SELECT runs, runs / 100 AS players, now, now - 365 * 86400000 AS start, now / 86400000 AS today,
  (SELECT count(*) FROM games) AS games FROM size;

WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n, size WHERE i + 1 < runs / 100)
INSERT INTO players (id, name, name_key, partner, balance, contests_entered, contests_won, first_seen, graded_run)
SELECT printf('%08x-0000-4000-8000-000000000001', i), 'Player' || i, 'player' || i, 'fox', i * 7919 % 5000, 30,
  i % 11, start, runs
FROM n, year;

WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n, size WHERE i + 1 < runs),
  draw AS (SELECT i, start + (i + 1) * (now - start) / runs AS finished,
    CASE WHEN i % 1000 = 0 THEN 0 ELSE i * 9 / 1000 + i * 7919 % 1000003 % (players / 10) END AS who,
    i / 3 * 104729 % 1000003 % games AS game, i * 15485863 % 1000003 AS luck FROM year CROSS JOIN n)
INSERT INTO runs (seq, id, player, name, game, board, kind, score, points, duration_ms, won, refused, hash, finished)
SELECT i + 1, printf('%014x', i + 1), printf('%08x-0000-4000-8000-000000000001', who), 'Player' || who, g.game,
  CASE WHEN i % 100 BETWEEN 36 AND 39 THEN 'daily/' || (finished / 86400000) || '/0' ELSE g.board END,
  CASE WHEN i % 100 < 30 THEN 'contest' WHEN i % 100 BETWEEN 36 AND 39 THEN 'daily' ELSE 'free' END,
  (1 + luck % 1000) / 1000.0, luck, 60000, i % 100 >= 70, '', hex(zeroblob(32)), finished
FROM draw CROSS JOIN games g ON g.number = draw.game;

INSERT INTO replays (run_seq, material, data) SELECT seq, '', zeroblob(150) FROM runs;
INSERT INTO receipts (id, change_id, fingerprint, outcome)
SELECT 'run:' || id, id, 4000000000, '{"credits":[{"player":{"uuid":"' || player || '","name":"' || name ||
  '"},"points":20,"multiplier":1,"balance":2000,"paid_wins":1}]}'
FROM runs;
INSERT INTO ledger (player, type, source, points, balance, note, author, at)
SELECT player, iif(won, 'game', 'contest'), id, 20, 2000, game, '', finished FROM runs WHERE won OR kind = 'contest';

INSERT INTO contests (seq, id, hall, category, rank, game, weight, finished)
SELECT seq, id, 'main', 'cool', 'normal', game, 0.2, finished FROM runs WHERE kind = 'contest' AND seq % 100 % 3 = 1;
INSERT INTO standings (contest_seq, line, player, name, place, partner, appeal, votes, minigame, game_points, total,
  skipped, run, points, ribbon)
SELECT c.seq, r.seq - c.seq, r.player, r.name, r.seq - c.seq + 1, 'fox', 300, 1, r.score, 50, 350, 0, r.id, 20,
  r.seq = c.seq
FROM contests c CROSS JOIN runs r ON r.seq BETWEEN c.seq AND c.seq + 2;

INSERT INTO series (seq, id, kind, name, rated, finished)
SELECT seq, id, iif(seq % 1000 = 31, 'cup', 'duel'), game, 1, finished FROM runs WHERE seq % 100 = 31;
INSERT INTO series_standings (series_seq, line, player, name, place, points, left_early, rating_change)
SELECT s.seq, r.seq - s.seq, r.player, r.name, r.seq - s.seq + 1, 2, 0, iif(r.seq = s.seq, 16, -16)
FROM series s CROSS JOIN runs r ON r.seq BETWEEN s.seq AND s.seq + 1;
INSERT INTO series_games (series_seq, line, number, player, game, place, score, run)
SELECT series_seq, line, column1, player, 'timing', place, 0.5, printf('%014x', series_seq + 2 * column1 - 2 + line)
FROM series_standings CROSS JOIN (VALUES (1), (2), (3));
INSERT INTO ratings (player, gained) SELECT player, sum(rating_change) FROM series_standings GROUP BY 1;

INSERT OR IGNORE INTO daily_tries (run, player, day, number, started)
SELECT id, player, finished / 86400000, 1, finished FROM runs WHERE kind = 'daily';
INSERT INTO dailies (day, turn, game, song, ends, setup)
SELECT DISTINCT day, 0, 'timing', '', (day + 1) * 86400000, '{}' FROM daily_tries;

-- Bests of past days, weeks and months are left out, as pruning leaves them.
CREATE TEMP TABLE periods AS
SELECT 'all' AS period, 0 AS starts FROM year
UNION ALL SELECT 'day' || today, today * 86400000 FROM year
UNION ALL SELECT 'week' || (today - (today + 3) % 7), (today - (today + 3) % 7) * 86400000 FROM year
UNION ALL SELECT 'month' || (first / 86400), first * 1000
  FROM (SELECT unixepoch(now / 1000, 'unixepoch', 'start of month') AS first FROM year)
UNION ALL SELECT 'season-13', now - 28 * 86400000 FROM year;
INSERT INTO bests (board, period, player, score, points, duration_ms, run_seq, run, finished)
SELECT board, period, player, max(score), points, duration_ms, seq, id, finished
FROM periods CROSS JOIN runs ON finished >= starts WHERE kind <> 'daily' GROUP BY 1, 2, 3;
INSERT INTO tallies (player, board, plays, wins, recent)
SELECT player, board, 4, 1, '[0.5,0.6,0.7,0.8]' FROM bests WHERE period = 'all' ORDER BY 1, 2;
UPDATE boards SET plays = (SELECT runs / games FROM year);

-- The thirteenth season has an hour left.
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 13)
INSERT INTO seasons (number, starts, ends, closed)
SELECT i, now - (14 - i) * 28 * 86400000, now - (13 - i) * 28 * 86400000 + (i = 13) * 3600000, iif(i < 13, now, NULL)
FROM n, year;
INSERT INTO season_standings (season, line, player, name, place, games, contests, prize, told)
SELECT number, p.line, p.id, p.name, p.line + 1, 1000, 100, 0, 1
FROM seasons CROSS JOIN (SELECT id, name, ROW_NUMBER() OVER () - 1 AS line FROM players
  LIMIT (SELECT players / 6 FROM year)) p
WHERE closed IS NOT NULL;

-- One player in a hundred is banned, and has been reported.
INSERT INTO sanctions (id, subject, name, kind, reason, author, starts, revision)
SELECT id, id, name, 'ban', 'cheating', 'Console', first_seen, 1 FROM players WHERE name LIKE '%37';
INSERT INTO reports (id, reporter, reporter_name, subject, name, words, filed)
SELECT id, subject, name, subject, name, 'cheating', starts FROM sanctions;
INSERT INTO staff_log (id, at, turn, author, name, command)
SELECT id, starts, seq, '00000000-0000-0000-0000-000000000000', 'Console', 'ban ' || name FROM sanctions;
DROP TABLE size;
COMMIT;
PRAGMA journal_mode = WAL;
