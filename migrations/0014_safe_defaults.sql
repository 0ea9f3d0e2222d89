-- Stretches of time in which a command to one match could not be saved, as when its row was locked. Its clock gets
-- them back. One has no `ended_at` until the match could be written again, and goes once the match has moved on.
CREATE TABLE holdups (
    match_id uuid NOT NULL,
    started_at timestamptz NOT NULL,
    ended_at timestamptz,
    PRIMARY KEY (match_id, started_at)
);
