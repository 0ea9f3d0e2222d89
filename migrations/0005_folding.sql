-- The truth about a match that is over: runs of up to 1,000 of its events, moved here from `events` together with
-- their times, their keys, and the keys in `empty_commands`.
CREATE TABLE folds (
    match_id uuid NOT NULL,
    first_seq integer NOT NULL,
    last_seq integer NOT NULL,
    body bytea NOT NULL,
    PRIMARY KEY (match_id, last_seq)
) WITH (toast_tuple_target = 8160);
-- A body is mostly hashes, which do not compress. One that fits a page stays in its row, and is read with it.
ALTER TABLE folds ALTER body SET STORAGE EXTERNAL;

-- Derived: a match's state at every thousandth event, and the games played since the checkpoint before.
CREATE TABLE checkpoints (
    match_id uuid NOT NULL,
    seq integer NOT NULL,
    state bytea NOT NULL,
    games bytea NOT NULL,
    PRIMARY KEY (match_id, seq)
);

-- Every event is now deleted in the end. Vacuuming early keeps the table near the size of what is live, and since
-- new events take the freed pages, truncating it would only stall moves. Its TOAST table holds only
-- the heartbeat's trial writes, which must find no room there.
ALTER TABLE events SET (
    autovacuum_vacuum_scale_factor = 0.05, autovacuum_vacuum_threshold = 10000,
    autovacuum_vacuum_cost_limit = 2000, vacuum_truncate = false, toast.vacuum_truncate = true
);

INSERT INTO jobs (subject_id, kind, key, owner_id, due_at)
SELECT id, 'checkpoint', '00000000-0000-0000-0000-000000000000', id, created_at FROM matches WHERE version >= 1000;
