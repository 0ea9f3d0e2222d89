-- Matches :first to :last, two a minute back from `archive_start`, as copies of those in `originals`.
-- Most filters have a value that hardly any match fits. Of each twenty matches:
--   0      is `keen`'s, against one of 50 people or `bot-strong`, or now and then an import;
--   1-5    are `bot-strong`'s, nearly all private, with the bot nearly always black;
--   6      is `hermit`'s, nearly always private;
--   7-10   are `bot-easy`'s, in public;
--   11     is `dabbler`'s, whose matches are spread evenly over all that a list can filter by;
--   12-19  are between two of 20,000 others.
-- Only the first 100,000 include live matches: most of the bots', 50 of keen's, 400 of hermit's and 6,000 more.
INSERT INTO archive
SELECT n, md5('match' || n)::uuid, variant, status, public, public AND NOT against_bot AND NOT alone AND luck[6] % rated_one_in = 0,
    CASE WHEN imported THEN first_id END,
    CASE WHEN imported THEN NULL WHEN first_is_white THEN first_id ELSE second_id END,
    CASE WHEN imported THEN NULL WHEN first_is_white THEN second_id ELSE first_id END,
    first_id,
    CASE WHEN status = 'finished' AND NOT imported AND NOT alone THEN luck[7] % 7 < 3 END,
    updated_at - luck[8] % 4000 * interval '1 minute', updated_at
FROM generate_series(:first, :last) n,
LATERAL (SELECT n % 20 AS slot, ARRAY(SELECT hashint4extended(n, seed) & 1073741823 FROM generate_series(1, 8) seed) AS luck,
    (SELECT at FROM archive_start) - n / 2 * interval '1 minute' AS updated_at OFFSET 0) drawn,
LATERAL (SELECT
    n % 2000 = 1500 AS imported,
    slot = 11 AND luck[1] % 10 = 0 AS alone,
    slot BETWEEN 1 AND 5 OR slot BETWEEN 7 AND 10 OR n % 100 = 20 AS against_bot,
    CASE WHEN slot = 11 THEN 2 ELSE 100 END AS rated_one_in,
    CASE WHEN slot BETWEEN 1 AND 5 THEN luck[2] % 300 > 0 ELSE luck[2] % 2 = 0 END AS first_is_white,
    CASE slot WHEN 0 THEN (SELECT id FROM players WHERE name_key = 'keen')
        WHEN 6 THEN md5('hermit')::uuid WHEN 11 THEN md5('dabbler')::uuid
        ELSE md5('player' || 10000 + n::bigint * 7919 % 9973)::uuid END AS first_id
) cast_of,
LATERAL (SELECT
    CASE
        WHEN imported THEN 'finished'
        WHEN luck[3] % CASE WHEN slot = 11 THEN 4 ELSE 500 END = 0 THEN 'cancelled'
        WHEN n > 100000 THEN 'finished'
        WHEN slot = 0 THEN CASE WHEN n <= 1000 THEN 'playing' ELSE 'finished' END
        WHEN slot IN (6, 11) THEN CASE WHEN n <= 8000 THEN 'playing' ELSE 'finished' END
        WHEN against_bot THEN CASE WHEN luck[3] % 10 < 9 THEN 'playing' ELSE 'finished' END
        WHEN n % 100 = 12 THEN 'open'
        WHEN slot = 13 THEN 'playing'
        ELSE 'finished'
    END AS status,
    CASE
        WHEN slot = 11 THEN (ARRAY['backgammon', 'icelandic', 'long_nardy', 'icelandic_traditional'])[1 + luck[4] % 4]
        WHEN luck[4] % 1000 = 0 THEN 'icelandic_traditional'
        WHEN luck[4] % 20 = 1 THEN 'long_nardy'
        WHEN luck[4] % 4 = 2 THEN 'icelandic'
        ELSE 'backgammon'
    END AS variant,
    NOT imported AND CASE WHEN slot BETWEEN 1 AND 6 THEN luck[5] % 300 = 0 WHEN slot BETWEEN 7 AND 10 THEN true
        ELSE n % 100 = 12 OR luck[5] % 2 = 0 END AS public
) kind,
LATERAL (SELECT CASE
    WHEN alone THEN first_id
    WHEN slot BETWEEN 7 AND 10 THEN '00000000-0000-4000-8000-000000000001'::uuid
    WHEN against_bot THEN '00000000-0000-4000-8000-000000000003'::uuid
    WHEN status = 'open' AND luck[1] % 4 = 0 THEN NULL
    ELSE md5('player' || CASE WHEN slot = 0 THEN n % 1000 ELSE n::bigint * 104729 % 9973 END)::uuid
END AS second_id) other;

INSERT INTO matches (id, secret, white_id, black_id, invited_id, public, rated, import, variant, status, created_at, ended_at,
    updated_about, updated_at, version, state)
SELECT a.id, o.secret,
    CASE WHEN status <> 'open' OR a.white_id = creator_id THEN a.white_id END,
    CASE WHEN status <> 'open' OR a.black_id = creator_id THEN a.black_id END,
    CASE WHEN status = 'open' THEN CASE WHEN a.white_id = creator_id THEN a.black_id ELSE a.white_id END END,
    a.public, a.rated,
    CASE WHEN importer_id IS NOT NULL
        THEN json_build_object('importer', importer_id, 'names', '["A", "B"]'::json, 'warnings', '[]'::json) END,
    a.variant, status, a.created_at, CASE WHEN status IN ('finished', 'cancelled') THEN a.updated_at END,
    CASE WHEN a.public THEN date_bin('10 minutes', a.updated_at, 'epoch') END, a.updated_at, o.version, o.state
FROM archive a JOIN originals o USING (status) WHERE n >= :first;

INSERT INTO seats (match_id, player_id, opponent_id, created_at, ended_at, games_won, games_lost, gammons_won, gammons_lost,
    backgammons_won, backgammons_lost, ones, twos, threes, fours, fives, sixes, doubles, won, counted, invited, imported,
    public, rated, side, variant, status, white_key, black_key)
SELECT id, player_id, opponent_id, created_at, CASE WHEN status IN ('finished', 'cancelled') THEN updated_at END,
    (won IS TRUE)::int, (won IS FALSE)::int, 0, 0, 0, 0, 3, 4, 3, 4, 3, 3, 2, won, won IS NOT NULL,
    status = 'open' AND player_id <> creator_id, importer_id IS NOT NULL, public, rated,
    CASE WHEN player_id IS DISTINCT FROM opponent_id THEN side END, variant, status,
    -- A server that starts would label an import that has none, and date its seat from its events.
    CASE WHEN importer_id IS NOT NULL THEN 'a' END, CASE WHEN importer_id IS NOT NULL THEN 'b' END
FROM archive,
LATERAL (VALUES ('white', white_id, black_id, white_won), ('black', nullif(black_id, white_id), white_id, NOT white_won),
    (NULL, importer_id, NULL, NULL)) AS seat (side, player_id, opponent_id, won)
WHERE n >= :first AND player_id IS NOT NULL;
