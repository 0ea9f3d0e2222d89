ALTER TABLE players ADD COLUMN suspended_until timestamptz, ADD COLUMN muted_until timestamptz;
CREATE INDEX players_suspended ON players (suspended_until, id) WHERE suspended_until IS NOT NULL;

-- A token from the operator, with which a lost password can be replaced once.
ALTER TABLE tokens ADD COLUMN recovers boolean NOT NULL DEFAULT false;

-- Keyed hashes of the external ids of players who deleted their account while it was suspended.
CREATE TABLE barred_logins (
    hash uuid PRIMARY KEY,
    until timestamptz NOT NULL
);

-- Voiding a match adds a second entry for each player, which reverses the first. So an entry's `number` is now its
-- place in the player's ledger: `matches` plus twice `voided`.
ALTER TABLE rating_changes ADD COLUMN is_reversal boolean NOT NULL DEFAULT false;
ALTER TABLE rating_changes DROP CONSTRAINT rating_changes_pkey;
ALTER TABLE rating_changes ADD CONSTRAINT rating_changes_pkey PRIMARY KEY (match_id, player_id, is_reversal);
ALTER TABLE ratings ADD COLUMN voided integer NOT NULL DEFAULT 0;

-- Deleting either player's account erases `text`.
CREATE TABLE reports (
    id uuid PRIMARY KEY,
    reporter_id uuid NOT NULL,
    player_id uuid NOT NULL,
    match_id uuid,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    resolved_at timestamptz,
    request_hash integer,
    text text
);
CREATE INDEX reports_by_status ON reports ((resolved_at IS NULL), created_at, id);
CREATE INDEX reports_by_time ON reports (created_at, id);
CREATE INDEX reports_by_reporter ON reports (reporter_id, created_at, id);
CREATE INDEX reports_by_player ON reports (player_id);

-- Every change made with the operator's key. Deleting either player's account erases the last three columns.
CREATE TABLE operator_log (
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    player_id uuid,
    other_player_id uuid,
    match_id uuid,
    report_id uuid,
    tournament_id uuid,
    suspended_until timestamptz,
    muted_until timestamptz,
    action text NOT NULL,
    reason text,
    name text,
    display_name text,
    PRIMARY KEY (at, id)
);
CREATE INDEX operator_log_by_player ON operator_log (player_id, at, id);
CREATE INDEX operator_log_by_other_player ON operator_log (other_player_id, at, id) WHERE other_player_id IS NOT NULL;
