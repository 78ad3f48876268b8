ALTER TABLE players ADD COLUMN prefers_board BIGINT NOT NULL DEFAULT 0;

-- The default is noTieBreak in boards.go.
ALTER TABLE bests ADD COLUMN tie_break_ms BIGINT NOT NULL DEFAULT 2147483647;
DROP INDEX bests_in_order;
CREATE INDEX bests_in_order ON bests (board, period, score DESC, points DESC, tie_break_ms, duration_ms, run_seq);
