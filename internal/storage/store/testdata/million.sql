-- The rows that a million paid wins leave behind: 10,000 players on 25 boards, over the 100 days to 2026-03-04.
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -500000;
BEGIN;
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 999999),
  draw AS MATERIALIZED (SELECT i, 'player' || (abs(random()) % 10000) AS who FROM n)
INSERT INTO runs (seq, id, player, name, game, board, kind, score, points, duration_ms, won, refused, hash, finished)
SELECT i + 1, lower(hex(randomblob(7))), id, name, 'merge', 'board' || (abs(random()) % 25), 'free', 1, abs(random()) % 100000,
  60000, 1, '', hex(zeroblob(32)), 1772625600000 - (99 - i / 10000) * 86400000
FROM draw CROSS JOIN players ON name_key = who;

INSERT INTO replays (run_seq, material, data) SELECT seq, '', zeroblob(200) FROM runs;
INSERT INTO receipts (id, change_id, fingerprint, outcome)
SELECT 'run:' || id, id, 4000000000, '{"credits":[{"player":{"uuid":"' || player || '","name":"' || name ||
  '"},"points":20,"multiplier":1,"balance":2000,"paid_wins":1}]}'
FROM runs ORDER BY id;
INSERT INTO ledger (seq, player, type, source, points, balance, note, author, at)
SELECT seq, player, 'game', id, 20, 2000, game, '', finished FROM runs;
INSERT INTO paid_wins (player, day, game, wins)
SELECT player, finished / 86400000, game, count(*) FROM runs GROUP BY 1, 2, 3;
INSERT INTO tallies (player, board, plays, wins, recent)
SELECT player, board, count(*), count(*), '[1,1,1,1]' FROM runs GROUP BY 1, 2;
INSERT INTO boards (board, game, label, plays) SELECT board, game, '', count(*) FROM runs GROUP BY 1;
INSERT INTO achievements (player, achievement, earned)
SELECT id, column1, 0 FROM players, (VALUES ('first_win'), ('ten_wins'));
UPDATE players SET balance = 20 * (SELECT count(*) FROM runs WHERE player = players.id);

INSERT INTO bests (board, period, player, score, points, duration_ms, run_seq, run, finished)
SELECT board, 'all', player, score, max(points), duration_ms, seq, id, finished FROM runs GROUP BY 1, 2, 3;
INSERT INTO bests (board, period, player, score, points, duration_ms, run_seq, run, finished)
SELECT board, 'day' || (finished / 86400000), player, score, max(points), duration_ms, seq, id, finished
FROM runs GROUP BY 1, 2, 3;
INSERT INTO bests (board, period, player, score, points, duration_ms, run_seq, run, finished)
SELECT board, 'week' || (finished / 86400000 - (finished / 86400000 + 3) % 7), player, score, max(points),
  duration_ms, seq, id, finished
FROM runs GROUP BY 1, 2, 3;
COMMIT;
PRAGMA journal_mode = WAL;
