-- Each row has a copy of its item, which the player keeps if the config drops it.
CREATE TABLE purchases (
  player TEXT NOT NULL,
  type TEXT NOT NULL,
  item TEXT NOT NULL,
  number BIGINT NOT NULL, -- counts the player's purchases of this item, refunded ones too
  id TEXT NOT NULL UNIQUE, -- the source of its ledger entries
  name TEXT NOT NULL,
  icon TEXT NOT NULL,
  look TEXT NOT NULL,
  price BIGINT NOT NULL,
  worn BIGINT NOT NULL DEFAULT 0,
  refunded BIGINT NOT NULL DEFAULT 0,
  at BIGINT NOT NULL,
  PRIMARY KEY (player, type, item, number)
) KEYED;

ALTER TABLE outbox ADD COLUMN purchase TEXT NOT NULL DEFAULT '';
CREATE INDEX outbox_by_purchase ON outbox (purchase) WHERE purchase <> '';

ALTER TABLE players ADD COLUMN spent BIGINT NOT NULL DEFAULT 0;
-- The part of void_shortfall that had been spent on rewards. The next purchase pays it.
ALTER TABLE players ADD COLUMN owed BIGINT NOT NULL DEFAULT 0;
DROP INDEX players_by_balance;
CREATE INDEX players_by_earnings ON players ((balance + spent - owed) DESC, id);
