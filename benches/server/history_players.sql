-- The three played matches that the others are copied from, and 20,000 rated players.
CREATE TABLE originals AS SELECT * FROM matches;
CREATE TABLE original_events AS SELECT * FROM events;

INSERT INTO players (id, name, name_key)
SELECT md5('player' || n)::uuid, 'player-' || n, 'player-' || n FROM generate_series(0, 19999) n;

INSERT INTO ratings
SELECT md5('player' || n)::uuid, 'backgammon', 1300 + (n * 7919 % 40000) / 100.0, 50 FROM generate_series(0, 19999) n;
