-- Matches :first to :last, one every 30 seconds back from now, and half of them public.
-- Of the first 100,000, 1,000 are open and 5,000 live. Every twentieth match is the keen player's:
-- 50 of those are live, and they are played against 50 opponents.
CREATE TEMPORARY TABLE plan AS
SELECT n, md5('match' || n)::uuid AS id, status, n % 20 = 0 AS is_keen, status = 'open' OR n / 20 % 2 = 0 AS public,
    CASE WHEN (n % 20 = 0) = (n / 20 % 2 = 0) THEN first_id ELSE second_id END AS white_id,
    CASE WHEN status = 'open' THEN NULL WHEN (n % 20 = 0) = (n / 20 % 2 = 0) THEN second_id ELSE first_id END AS black_id,
    at - interval '1 hour' AS created_at, at AS updated_at, CASE WHEN status = 'finished' THEN at END AS ended_at
FROM generate_series(:first, :last) n,
LATERAL (SELECT
    CASE
        WHEN n > 100000 THEN 'finished'
        WHEN n % 100 = 1 THEN 'open'
        WHEN n % 20 = 2 OR (n % 20 = 0 AND n <= 1000) THEN 'playing'
        ELSE 'finished'
    END AS status,
    CASE WHEN n % 20 = 0 THEN (SELECT id FROM players WHERE name_key = 'keen')
        ELSE md5('player' || 10000 + n::bigint * 7919 % 10000)::uuid END AS first_id,
    md5('player' || CASE WHEN n % 20 = 0 THEN n % 1000 ELSE n::bigint * 104729 % 9973 END)::uuid AS second_id,
    date_trunc('seconds', now()) - n * interval '30 s' AS at
) derived;

INSERT INTO matches (id, secret, white_id, black_id, public, rated, variant, status, created_at, ended_at,
    updated_about, updated_at, version, state)
SELECT p.id, o.secret, p.white_id, p.black_id, p.public, false, o.variant, p.status, p.created_at, p.ended_at,
    CASE WHEN p.public THEN date_bin('10 minutes', p.updated_at, 'epoch') END, p.updated_at, o.version, o.state
FROM plan p JOIN originals o USING (status);

INSERT INTO seats
SELECT p.id, player_id, opponent_id, p.created_at, p.ended_at, won::int, (NOT won)::int, 0, 0, 0, 0, 3, 4, 3, 4, 3, 3, 2,
    CASE WHEN status = 'finished' THEN won END, status = 'finished', false, false, p.public, false, side, 'backgammon', status
FROM plan p,
LATERAL (VALUES ('white', white_id, black_id, n % 7 < 3), ('black', black_id, white_id, n % 7 >= 3))
    AS seat (side, player_id, opponent_id, won)
WHERE player_id IS NOT NULL;

-- Only an export reads events, so only the keen player's matches get theirs.
INSERT INTO events
SELECT p.id, p.updated_at, NULL, NULL, e.seq, NULL, e.body
FROM plan p JOIN originals o USING (status) JOIN original_events e ON e.match_id = o.id
WHERE p.is_keen ORDER BY p.id, e.seq;
