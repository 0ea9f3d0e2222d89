-- Derived, and only for a claimed import: the name on the other seat, less any rating.
ALTER TABLE seats ADD COLUMN opponent_name text;
-- Kotra labels every import again after migrating: keys lose their accents, a fingerprint gains the winners, one with
-- no date moves before all that have one, and one with no result is counted.
UPDATE seats SET white_key = NULL WHERE imported;

-- Derived: the keys of an analysis's positions, by which a board is found to be drawn. Kotra indexes each analysis
-- that has none after migrating, which also fills in its `sums`, `marks` and cards.
ALTER TABLE analyses ADD COLUMN positions bigint[];
CREATE INDEX analyses_by_position ON analyses USING gin (positions);
CREATE INDEX analyses_without_positions ON analyses (match_id) WHERE positions IS NULL;
-- The seat's decisions, summed by phase and score.
ALTER TABLE analysed_seats ADD COLUMN sums bytea NOT NULL DEFAULT '';

-- Derived: each mistake and blunder of a person's. `start` is where the decision is in its analysis.
CREATE TABLE mistakes (
    match_id uuid NOT NULL,
    card_id uuid NOT NULL,
    start integer NOT NULL,
    grade integer NOT NULL,
    PRIMARY KEY (match_id, start)
);
CREATE INDEX mistakes_by_card ON mistakes (card_id, grade);

-- A row is the lock on one player's cards. An advisory lock would hold on only one of Citus's nodes.
CREATE TABLE card_locks (player_id uuid PRIMARY KEY);

-- A question that a player has got wrong, with its costliest mistake. Only `due_at` and `streak` are not derived.
CREATE TABLE cards (
    id uuid PRIMARY KEY,
    player_id uuid NOT NULL,
    match_id uuid NOT NULL,
    due_at timestamptz NOT NULL DEFAULT date_trunc('milliseconds', now()),
    streak integer NOT NULL DEFAULT 0,
    start integer NOT NULL,
    grade integer NOT NULL,
    variant text NOT NULL,
    kind text NOT NULL,
    phase text NOT NULL
);
-- The cards that are due are counted from this index alone.
CREATE INDEX cards_by_cost ON cards (player_id, grade, id) INCLUDE (due_at, variant, kind, phase);
