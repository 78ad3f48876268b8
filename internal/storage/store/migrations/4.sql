ALTER TABLE runs ADD COLUMN tie_break_ms BIGINT;
ALTER TABLE runs ADD COLUMN review TEXT NOT NULL DEFAULT ''; -- or 'held' or 'approved'
ALTER TABLE runs ADD COLUMN sign TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN sign_figure BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN held_claim TEXT NOT NULL DEFAULT ''; -- JSON, to be paid on approval
ALTER TABLE runs ADD COLUMN voided TEXT NOT NULL DEFAULT ''; -- or 'run' if alone, or 'all' if with all its player's
CREATE INDEX runs_held ON runs (seq) WHERE review = 'held' AND voided = '';

ALTER TABLE standings ADD COLUMN voided TEXT NOT NULL DEFAULT '';
ALTER TABLE standings ADD COLUMN left_early BIGINT NOT NULL DEFAULT 0;

CREATE INDEX contests_by_time ON contests (finished);
CREATE INDEX ledger_by_time ON ledger (at);

-- Void points that the balance was too low to give up, and that restoring therefore does not pay.
ALTER TABLE players ADD COLUMN void_shortfall BIGINT NOT NULL DEFAULT 0;
