-- Whoever changes a tournament, its entrants or its pairings first locks its row here.
CREATE TABLE tournaments (
    id uuid PRIMARY KEY,
    organiser_id uuid NOT NULL,
    -- Erased with the organiser's account.
    name text,
    format text NOT NULL,
    variant text NOT NULL,
    length integer NOT NULL,
    use_cube boolean NOT NULL,
    layout text,
    delay_seconds integer,
    reserve_seconds integer,
    vacations boolean,
    rated boolean NOT NULL,
    -- Only a private tournament has one.
    invite_code text,
    max_players integer,
    starts_at timestamptz,
    over_the_board boolean NOT NULL,
    created_at timestamptz NOT NULL,
    status text NOT NULL,
    started_at timestamptz,
    ended_at timestamptz,
    matches_play_on boolean NOT NULL DEFAULT false
);
CREATE INDEX tournaments_in_public ON tournaments (status, variant, created_at, id) WHERE invite_code IS NULL;
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_id, created_at, id);

-- `place` is the order of joining and, from the start of a knockout, the seed. `is_live` is derived, for the limit.
CREATE TABLE tournament_entrants (
    tournament_id uuid NOT NULL,
    player_id uuid NOT NULL,
    place integer NOT NULL,
    presence text NOT NULL,
    is_live boolean NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX tournament_entrants_by_player ON tournament_entrants (player_id, is_live);

-- `match_id` is chosen here before its match is made, so that servers which race to make it make the same one.
CREATE TABLE tournament_pairings (
    tournament_id uuid NOT NULL,
    number integer NOT NULL,
    round integer NOT NULL,
    white_id uuid,
    black_id uuid,
    attempts integer NOT NULL,
    match_id uuid,
    is_match_made boolean NOT NULL,
    outcome text,
    winner text,
    white_score integer,
    black_score integer,
    PRIMARY KEY (tournament_id, number)
);

-- The keys of a player's latest requests to tournaments.
CREATE TABLE tournament_receipts (
    player_id uuid NOT NULL,
    key_hash bigint NOT NULL,
    request_hash integer NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (player_id, key_hash)
);

ALTER TABLE matches ADD COLUMN tournament_id uuid, ADD COLUMN round integer;
CREATE INDEX matches_by_tournament ON matches (tournament_id) WHERE tournament_id IS NOT NULL;
