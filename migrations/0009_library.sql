-- Derived, and only for an import: what a search or a duplicate finds it by. A key is a text without its letter case.
-- SQL cannot work these out, so Kotra fills in the existing rows after migrating.
ALTER TABLE seats
    ADD COLUMN white_key text COLLATE "C",
    ADD COLUMN black_key text COLLATE "C",
    ADD COLUMN event_key text COLLATE "C",
    ADD COLUMN fingerprint bytea,
    ADD COLUMN file_day date;
CREATE INDEX imports_without_labels ON seats (match_id) WHERE imported AND white_key IS NULL;

DROP INDEX seats_imported;
CREATE INDEX seats_imported ON seats (player_id, fingerprint) WHERE imported;

-- The keys follow the time, so a lane is still read in order, and what does not fit is passed over within the index.
CREATE INDEX import_lanes_by_created ON seats
    ((lane_owner(player_id) | seat_lane(variant, status, won, side, public, rated, imported)), created_at,
        white_key, black_key, event_key)
    WHERE imported;
CREATE INDEX import_lanes_by_ended ON seats
    ((lane_owner(player_id) | seat_lane(variant, status, won, side, public, rated, imported)), ended_at,
        white_key, black_key, event_key)
    WHERE imported AND ended_at IS NOT NULL;
