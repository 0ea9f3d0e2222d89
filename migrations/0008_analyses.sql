-- Derived by the engine: every decision of a finished match, judged.
CREATE TABLE analyses (
    match_id uuid PRIMARY KEY,
    engine integer NOT NULL,
    body bytea NOT NULL
);
-- Left uncompressed, so that a search can read single decisions out of it.
ALTER TABLE analyses ALTER body SET STORAGE EXTERNAL;

-- An analysis that has got through `done` of `total` decisions. With no `body`, one that failed.
CREATE TABLE analysis_drafts (
    match_id uuid PRIMARY KEY,
    engine integer NOT NULL,
    done integer NOT NULL,
    total integer NOT NULL,
    body bytea
);

-- Derived from `analyses` and `seats`: what a player's statistics add up, and what their search scans.
-- `positions` and `marks` hold a few bytes for each of the player's decisions, far less than an index would.
CREATE TABLE analysed_seats (
    match_id uuid NOT NULL,
    player_id uuid NOT NULL,
    opponent_id uuid,
    ended_at timestamptz NOT NULL,
    play_loss double precision NOT NULL,
    cube_loss double precision NOT NULL,
    luck double precision NOT NULL,
    plays integer NOT NULL,
    cube_decisions integer NOT NULL,
    worst_grade integer NOT NULL,
    counted boolean NOT NULL,
    imported boolean NOT NULL,
    public boolean NOT NULL,
    variant text NOT NULL,
    positions bytea NOT NULL,
    marks bytea NOT NULL,
    PRIMARY KEY (match_id, player_id)
) WITH (toast_tuple_target = 8160);
CREATE INDEX analysed_seats_by_ended ON analysed_seats (player_id, ended_at, match_id);
CREATE INDEX analysed_seats_by_worst ON analysed_seats (player_id, worst_grade, ended_at, match_id);
