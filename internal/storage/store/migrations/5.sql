-- The time zone whose days paid_wins and bests are filed under. With no row, it is UTC.
CREATE TABLE time_zone (name TEXT PRIMARY KEY) KEYED;
