-- Rollouts, from when they are asked for until they are 30 days old. One with no `body` has failed.
CREATE TABLE rollouts (
    id uuid PRIMARY KEY,
    player_id uuid NOT NULL,
    created_at timestamptz NOT NULL DEFAULT date_trunc('milliseconds', clock_timestamp()),
    is_under_way boolean NOT NULL DEFAULT true,
    body bytea
);
CREATE INDEX rollouts_by_player ON rollouts (player_id, created_at, id);
CREATE INDEX rollouts_by_age ON rollouts (created_at);
