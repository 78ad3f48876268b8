-- A player's entries can go only after the player has been erased.
DROP TRIGGER ledger_no_delete;
CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger
WHEN EXISTS (SELECT 1 FROM players WHERE id = OLD.player)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
