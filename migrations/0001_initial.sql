-- Every per-match table has the match's id in each key and no foreign key or trigger,
-- so that Citus can shard it by match.

-- One row. `secret` keys the hashes from which ids are derived; `alive_at` is the servers' heartbeat.
CREATE TABLE installation (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    secret bytea NOT NULL,
    alive_at timestamptz
);
INSERT INTO installation (secret) VALUES (uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));

-- Stretches of time in which no server ran. Clocks get them back.
CREATE TABLE outages (
    started_at timestamptz PRIMARY KEY,
    ended_at timestamptz NOT NULL
);

-- A deleted player keeps only an id, with no name.
CREATE TABLE players (
    id uuid PRIMARY KEY,
    name text,
    name_key text COLLATE "C" CONSTRAINT players_name_key UNIQUE,
    bot boolean NOT NULL DEFAULT false,
    password_hash text,
    external_id text UNIQUE,
    vacation_until timestamptz,
    created_at timestamptz NOT NULL DEFAULT date_trunc('milliseconds', now())
);
INSERT INTO players (id, name, name_key, bot) VALUES
    ('00000000-0000-4000-8000-000000000001', 'bot-easy', 'bot-easy', true),
    ('00000000-0000-4000-8000-000000000002', 'bot-medium', 'bot-medium', true),
    ('00000000-0000-4000-8000-000000000003', 'bot-strong', 'bot-strong', true);

CREATE TABLE tokens (
    hash bytea PRIMARY KEY,
    id uuid NOT NULL,
    player_id uuid NOT NULL,
    label text,
    created_at timestamptz NOT NULL DEFAULT date_trunc('milliseconds', now())
);
CREATE INDEX tokens_by_player ON tokens (player_id);

CREATE TABLE blocks (
    player_id uuid NOT NULL,
    blocked_id uuid NOT NULL,
    PRIMARY KEY (player_id, blocked_id)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked_id);

CREATE TABLE vacations (
    player_id uuid NOT NULL,
    starts_at timestamptz NOT NULL,
    ends_at timestamptz NOT NULL
);
CREATE INDEX vacations_by_player ON vacations (player_id);

-- A player who was deleted, or whose vacation changed, and whose matches have yet to be visited.
CREATE TABLE player_jobs (
    id uuid PRIMARY KEY,
    player_id uuid NOT NULL,
    due_at timestamptz NOT NULL
);

-- An ordinary move changes only the last three columns. None is indexed, so its update is HOT.
CREATE TABLE matches (
    id uuid PRIMARY KEY,
    -- Source data: it cannot be rebuilt from events.
    secret bytea,
    white_id uuid,
    black_id uuid,
    invited_id uuid,
    invite_code text,
    public boolean NOT NULL,
    rated boolean NOT NULL,
    import json,
    rematch_id uuid,
    has_empty_commands boolean NOT NULL DEFAULT false,
    -- No timer of the match is due before this.
    check_at timestamptz,
    -- Derived from events.
    variant text NOT NULL,
    status text NOT NULL,
    created_at timestamptz NOT NULL,
    ended_at timestamptz,
    -- For a public match, `updated_at` rounded down to ten minutes.
    updated_about timestamptz,
    updated_at timestamptz NOT NULL,
    version integer NOT NULL,
    state bytea NOT NULL
) WITH (fillfactor = 80);
CREATE INDEX matches_due ON matches (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX matches_by_created ON matches (created_at, id) WHERE public;
CREATE INDEX matches_by_ended ON matches (ended_at, id) WHERE public AND status = 'finished';
CREATE INDEX matches_by_updated ON matches (updated_about) WHERE public;
CREATE INDEX matches_in_lobby ON matches (updated_about) WHERE public AND status = 'open';

-- The truth, append-only. The last event of a command with an idempotency key holds the hashes
-- of the key and the request and, in `span`, how many events the command added if more than one.
CREATE TABLE events (
    match_id uuid NOT NULL,
    at timestamptz NOT NULL,
    key_hash bigint,
    request_hash integer,
    seq integer NOT NULL,
    span smallint,
    body bytea NOT NULL,
    PRIMARY KEY (match_id, seq)
);
CREATE UNIQUE INDEX events_by_key ON events (match_id, key_hash) WHERE key_hash IS NOT NULL;

-- The keys of commands that succeeded without adding an event to hold them.
CREATE TABLE empty_commands (
    match_id uuid NOT NULL,
    key_hash bigint NOT NULL,
    request_hash integer NOT NULL,
    version integer NOT NULL,
    PRIMARY KEY (match_id, key_hash)
);

-- Derived: a row for each player who sits in, is invited to or imported a match.
-- Written when the match is created, joined and ended, and never by a move.
CREATE TABLE seats (
    match_id uuid NOT NULL,
    player_id uuid NOT NULL,
    opponent_id uuid,
    created_at timestamptz NOT NULL,
    ended_at timestamptz,
    games_won integer NOT NULL,
    games_lost integer NOT NULL,
    gammons_won integer NOT NULL,
    gammons_lost integer NOT NULL,
    backgammons_won integer NOT NULL,
    backgammons_lost integer NOT NULL,
    ones integer NOT NULL,
    twos integer NOT NULL,
    threes integer NOT NULL,
    fours integer NOT NULL,
    fives integer NOT NULL,
    sixes integer NOT NULL,
    doubles integer NOT NULL,
    won boolean,
    -- Whether statistics include the match.
    counted boolean NOT NULL,
    invited boolean NOT NULL,
    imported boolean NOT NULL,
    public boolean NOT NULL,
    rated boolean NOT NULL,
    side text,
    variant text NOT NULL,
    status text NOT NULL,
    PRIMARY KEY (match_id, player_id)
);
CREATE INDEX seats_live ON seats (player_id) WHERE ended_at IS NULL;
CREATE INDEX seats_by_created ON seats (player_id, created_at, match_id);
CREATE INDEX seats_by_opponent ON seats (player_id, opponent_id, ended_at, match_id);
-- Statistics are summed from this index alone: a player's rows lie all over the table.
CREATE INDEX seats_by_ended ON seats (player_id, ended_at, match_id) INCLUDE (
    games_won, games_lost, gammons_won, gammons_lost, backgammons_won, backgammons_lost,
    ones, twos, threes, fours, fives, sixes, doubles, won, counted, public, opponent_id, variant
) WHERE ended_at IS NOT NULL;

-- The ledger of rating changes. `number` counts a player's rated matches in the variant.
CREATE TABLE rating_changes (
    match_id uuid NOT NULL,
    player_id uuid NOT NULL,
    at timestamptz NOT NULL,
    rating double precision NOT NULL,
    change double precision NOT NULL,
    number integer NOT NULL,
    variant text NOT NULL,
    PRIMARY KEY (match_id, player_id)
);
CREATE INDEX rating_changes_by_player ON rating_changes (player_id, variant, number);

-- Derived: the latest entry of the ledger for each player and variant.
CREATE TABLE ratings (
    player_id uuid NOT NULL,
    variant text NOT NULL,
    rating double precision NOT NULL,
    matches integer NOT NULL,
    PRIMARY KEY (player_id, variant)
);
CREATE INDEX ratings_by_rank ON ratings (variant, rating, player_id);

-- Webhooks yet to be delivered. Names are looked up on delivery, so none outlives its account.
-- `player.deleted` belongs to no match, and has the nil UUID.
CREATE TABLE outbox (
    match_id uuid NOT NULL,
    id uuid NOT NULL,
    kind text NOT NULL,
    at timestamptz NOT NULL,
    player_id uuid NOT NULL,
    opponent_id uuid,
    version integer,
    phase text,
    deadline timestamptz,
    deleted_external_id text,
    attempts integer NOT NULL DEFAULT 0,
    due_at timestamptz NOT NULL,
    PRIMARY KEY (match_id, id)
);
CREATE INDEX outbox_due ON outbox (due_at);
