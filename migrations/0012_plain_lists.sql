-- Citus can drop a function only in a transaction that has reached each node over one connection.
-- PostgreSQL accepts the setting without Citus too.
SET LOCAL citus.multi_shard_modify_mode = 'sequential';

-- Citus drops only one index a statement.
DROP INDEX match_lanes_by_created;
DROP INDEX match_lanes_by_ended;
DROP INDEX match_lanes_by_updated;
DROP INDEX player_lanes_by_created;
DROP INDEX player_lanes_by_ended;
DROP INDEX pair_lanes_by_created;
DROP INDEX pair_lanes_by_ended;
DROP INDEX import_lanes_by_created;
DROP INDEX import_lanes_by_ended;
DROP FUNCTION match_lane(text, text, boolean, uuid, uuid, uuid);
DROP FUNCTION seat_lane(text, text, boolean, text, boolean, boolean, boolean);
DROP FUNCTION lane_owner(uuid);

-- A list reads each status, variant and `rated` by itself in order of time, so a filter on them reads only what fits.
-- A filter on a column after the time passes over entries of the index, without reading their rows.
CREATE INDEX matches_listed_by_created ON matches (status, variant, rated, created_at) WHERE public;
CREATE INDEX matches_listed_by_ended ON matches (status, variant, rated, ended_at)
    WHERE public AND ended_at IS NOT NULL;
CREATE INDEX matches_listed_by_updated ON matches (status, variant, rated, updated_about, white_id, black_id)
    WHERE public AND ended_at IS NULL;

CREATE INDEX seats_listed_by_created ON seats (
    public, player_id, status, variant, rated, created_at, match_id,
    opponent_id, side, won, imported, white_key, black_key, event_key
);
CREATE INDEX seats_listed_by_ended ON seats (
    public, player_id, status, variant, rated, ended_at, match_id,
    opponent_id, side, won, imported, white_key, black_key, event_key
) WHERE ended_at IS NOT NULL;

-- What makes an idempotency key the player's own: the last 64 bits of their id. With it, the statement that finds a
-- request's token finds its key too. The default is for the rows that Citus left behind when it copied the table,
-- which no UPDATE reaches.
ALTER TABLE tokens ADD COLUMN key_mask bigint NOT NULL DEFAULT 0;
UPDATE tokens SET key_mask = ('x' || encode(substr(uuid_send(player_id), 9), 'hex'))::bit(64)::bigint;
ALTER TABLE tokens ALTER key_mask DROP DEFAULT;
