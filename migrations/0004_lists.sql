-- Lists are read from lanes. A lane holds the rows that agree on everything a list can filter by, and each index
-- orders a lane by one time. So a filter is a set of lanes, and no page reads rows that do not fit.
-- A lane is one number, as PostgreSQL before 17 keeps an index's order for `= ANY` only on its first column.
-- Each decimal digit is one filter. src/store/listing/lanes.rs computes the same numbers.

CREATE FUNCTION match_lane(variant text, status text, rated boolean, white_id uuid, black_id uuid, invited_id uuid)
RETURNS bigint LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT 1000::bigint * CASE variant
            WHEN 'icelandic' THEN 1 WHEN 'icelandic_traditional' THEN 2 WHEN 'backgammon' THEN 3 WHEN 'long_nardy' THEN 4
            ELSE 0 END
        + 100 * CASE status WHEN 'open' THEN 1 WHEN 'playing' THEN 2 WHEN 'cancelled' THEN 3 ELSE 4 END
        + 10 * CASE
            WHEN status = 'open' AND invited_id IS NOT NULL THEN 1
            WHEN status <> 'playing' THEN 0
            WHEN white_id = '00000000-0000-4000-8000-000000000001' THEN 2
            WHEN black_id = '00000000-0000-4000-8000-000000000001' THEN 3
            WHEN white_id = '00000000-0000-4000-8000-000000000002' THEN 4
            WHEN black_id = '00000000-0000-4000-8000-000000000002' THEN 5
            WHEN white_id = '00000000-0000-4000-8000-000000000003' THEN 6
            WHEN black_id = '00000000-0000-4000-8000-000000000003' THEN 7
            ELSE 0 END
        + rated::integer
$$;

-- Citus cannot send `CASE won WHEN true` to its workers.
CREATE FUNCTION seat_lane(variant text, status text, won boolean, side text, public boolean, rated boolean, imported boolean)
RETURNS bigint LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT 10000::bigint * CASE variant
            WHEN 'icelandic' THEN 1 WHEN 'icelandic_traditional' THEN 2 WHEN 'backgammon' THEN 3 WHEN 'long_nardy' THEN 4
            ELSE 0 END
        + 1000 * CASE status WHEN 'open' THEN 1 WHEN 'playing' THEN 2 WHEN 'cancelled' THEN 3
            ELSE CASE WHEN won THEN 5 WHEN NOT won THEN 6 ELSE 4 END END
        + 100 * CASE side WHEN 'white' THEN 1 WHEN 'black' THEN 2 ELSE 0 END
        + 10 * public::integer
        + CASE WHEN imported THEN 2 ELSE rated::integer END
$$;

-- The last 48 bits of a player's id, above the 16 of a `seat_lane`. Two players may share them, so queries check the id too.
CREATE FUNCTION lane_owner(id uuid)
RETURNS bigint LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT ('x' || right(id::text, 12))::bit(48)::bigint << 16
$$;

-- Citus drops only one index a statement.
DROP INDEX matches_by_created;
DROP INDEX matches_by_ended;
DROP INDEX matches_by_updated;
DROP INDEX matches_in_lobby;
DROP INDEX seats_by_created;
DROP INDEX seats_by_opponent;

CREATE INDEX match_lanes_by_created ON matches
    (match_lane(variant, status, rated, white_id, black_id, invited_id), created_at) WHERE public;
CREATE INDEX match_lanes_by_ended ON matches
    (match_lane(variant, status, rated, white_id, black_id, invited_id), ended_at) WHERE public AND ended_at IS NOT NULL;
CREATE INDEX match_lanes_by_updated ON matches
    (match_lane(variant, status, rated, white_id, black_id, invited_id), updated_about) WHERE public AND ended_at IS NULL;

CREATE INDEX player_lanes_by_created ON seats
    ((lane_owner(player_id) | seat_lane(variant, status, won, side, public, rated, imported)), created_at);
CREATE INDEX player_lanes_by_ended ON seats
    ((lane_owner(player_id) | seat_lane(variant, status, won, side, public, rated, imported)), ended_at)
    WHERE ended_at IS NOT NULL;

CREATE INDEX pair_lanes_by_created ON seats
    (((lane_owner(player_id) # (lane_owner(opponent_id) << 1)) | seat_lane(variant, status, won, side, public, rated, imported)),
        created_at)
    WHERE opponent_id IS NOT NULL;
CREATE INDEX pair_lanes_by_ended ON seats
    (((lane_owner(player_id) # (lane_owner(opponent_id) << 1)) | seat_lane(variant, status, won, side, public, rated, imported)),
        ended_at)
    WHERE opponent_id IS NOT NULL AND ended_at IS NOT NULL;

CREATE INDEX seats_imported ON seats (player_id) WHERE imported;
