ALTER TABLE tournaments
    ADD COLUMN description text,
    -- Of a Swiss. From its start it is never null.
    ADD COLUMN rounds integer,
    ADD COLUMN late_entry boolean NOT NULL DEFAULT false,
    ADD COLUMN players_report boolean NOT NULL DEFAULT false,
    -- Those that 0.2.0 ended keep the standings and winners that it announced.
    ADD COLUMN ranks_leavers boolean NOT NULL DEFAULT false;
UPDATE tournaments SET ranks_leavers = true WHERE ended_at IS NOT NULL;

-- Of somebody who has no account. Their `player_id` holds in this tournament only.
ALTER TABLE tournament_entrants ADD COLUMN name text;

ALTER TABLE tournament_pairings
    -- Whether its match was forfeited by leaving the tournament.
    ADD COLUMN is_abandoned boolean NOT NULL DEFAULT false,
    -- Since when its live match could start, but for other matches of its players'.
    ADD COLUMN ready_since timestamptz;

-- Those whose organiser was deleted get a new one.
INSERT INTO jobs (subject_id, kind, key, owner_id, due_at)
SELECT t.id, 'tournament', '00000000-0000-0000-0000-000000000000', t.id, now()
FROM tournaments t WHERE t.status = 'running' AND t.name IS NULL
ON CONFLICT DO NOTHING;
