ALTER TABLE players ADD COLUMN display_name text;

ALTER TABLE matches
    -- Who may join an offer.
    ADD COLUMN min_rating double precision,
    ADD COLUMN max_rating double precision,
    -- Each person's rating when the match started.
    ADD COLUMN white_rating double precision,
    ADD COLUMN black_rating double precision,
    -- What the lobby filters by, while the match is open. Only an offer that anyone may be paired with has
    -- `offer_terms`. SQL cannot read a snapshot, so Kotra fills in the existing offers after migrating.
    ADD COLUMN offer_length smallint,
    ADD COLUMN offer_pace text,
    ADD COLUMN offer_terms text,
    -- They are here so that a move's reply can show them with no further read.
    ADD COLUMN last_message smallint NOT NULL DEFAULT 0,
    ADD COLUMN white_unread smallint NOT NULL DEFAULT 0,
    ADD COLUMN black_unread smallint NOT NULL DEFAULT 0;
CREATE INDEX matches_to_pair ON matches (offer_terms, created_at, id) WHERE offer_terms IS NOT NULL;
CREATE INDEX matches_without_terms ON matches (id) WHERE status = 'open' AND offer_length IS NULL;

-- The match that a keyed request to be paired led to. `id` is that of the match which the key would create.
CREATE TABLE pair_requests (
    id uuid PRIMARY KEY,
    player_id uuid NOT NULL,
    match_id uuid NOT NULL
);
CREATE INDEX pair_requests_by_player ON pair_requests (player_id);

-- What the two players of a match say to each other. `number` counts from 1, in the order of their commits.
CREATE TABLE messages (
    match_id uuid NOT NULL,
    id uuid NOT NULL,
    sender_id uuid NOT NULL,
    recipient_id uuid NOT NULL,
    at timestamptz NOT NULL,
    key_hash bigint,
    request_hash integer,
    number integer NOT NULL,
    side text NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (match_id, number)
);
CREATE INDEX messages_by_sender ON messages (sender_id, at);
CREATE INDEX messages_by_recipient ON messages (recipient_id, at);

-- `messages_sent` counts those of `messages_day`.
ALTER TABLE quotas ADD COLUMN messages_sent integer NOT NULL DEFAULT 0, ADD COLUMN messages_day date;

-- The keys of a player's latest changes of account. Both hashes cover the token that was sent, so a repeat is known
-- after that token has gone, and the hash of a request gives away no password. The last three columns are the answer
-- to a change of profile.
CREATE TABLE account_receipts (
    key_hash bigint PRIMARY KEY,
    player_id uuid NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    request_hash integer NOT NULL,
    name text,
    display_name text,
    has_password boolean NOT NULL
);
CREATE INDEX account_receipts_by_player ON account_receipts (player_id, at);
