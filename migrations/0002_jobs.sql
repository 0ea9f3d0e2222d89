-- One queue for all work that must survive a crash. `subject_id` is the match or the player concerned, so that
-- Citus keeps a match's jobs beside it. A job that is running has a `lease`, and is due again when that runs out.
CREATE TABLE jobs (
    subject_id uuid NOT NULL,
    key uuid NOT NULL,
    owner_id uuid NOT NULL,
    lease uuid,
    due_at timestamptz NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    kind text NOT NULL,
    payload text,
    PRIMARY KEY (subject_id, kind, key)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX jobs_by_owner ON jobs (kind, owner_id, due_at);

INSERT INTO jobs (subject_id, kind, key, owner_id, due_at)
SELECT player_id, 'follow_account', '00000000-0000-0000-0000-000000000000', player_id, min(due_at)
FROM player_jobs GROUP BY player_id;

INSERT INTO jobs (subject_id, kind, key, owner_id, due_at, attempts, payload)
SELECT coalesce(match_id, player_id), 'webhook', id, player_id, due_at, attempts,
    json_build_object(
        'kind', kind, 'at', at, 'player_id', player_id, 'match_id', match_id, 'opponent_id', opponent_id,
        'version', version, 'phase', phase, 'deadline', deadline, 'deleted_external_id', deleted_external_id
    )::text
FROM (
    SELECT nullif(match_id, '00000000-0000-0000-0000-000000000000') AS match_id, id, kind, at, player_id, opponent_id,
        version, phase, deadline, deleted_external_id, attempts, due_at
    FROM outbox
) waiting;

-- Only a snapshot says whose turn it is, so each live match with a bot gets a job, which may find nothing to do.
INSERT INTO jobs (subject_id, kind, key, owner_id, due_at)
SELECT match_id, 'bot_turn', '00000000-0000-0000-0000-000000000000', opponent_id, created_at
FROM seats
WHERE ended_at IS NULL AND player_id IN (
    '00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000002', '00000000-0000-4000-8000-000000000003'
);

DROP TABLE player_jobs;
DROP TABLE outbox;
