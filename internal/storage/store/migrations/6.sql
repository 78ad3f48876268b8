-- In percent; 0 until the player sets it.
ALTER TABLE players ADD COLUMN scroll_speed BIGINT NOT NULL DEFAULT 0;
