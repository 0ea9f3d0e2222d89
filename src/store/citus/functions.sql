-- What a group of moves runs on Citus. Each statement on a sharded table names one match by a plain parameter, so
-- it takes Citus's fast path, and on the node that holds the match it runs from a cached plan, if plans.rs allows.

CREATE OR REPLACE FUNCTION match_by_id(wanted uuid) RETURNS SETOF matches LANGUAGE plpgsql STRICT ROWS 1 AS $$
BEGIN
    RETURN QUERY SELECT * FROM matches WHERE id = wanted;
END $$;

CREATE OR REPLACE FUNCTION event_by_key(of_match uuid, wanted bigint) RETURNS SETOF events
LANGUAGE plpgsql STRICT ROWS 1 AS $$
BEGIN
    RETURN QUERY SELECT * FROM events WHERE match_id = of_match AND key_hash = wanted;
END $$;

-- Citus plans each read of a copied table afresh, so these two are called once for a whole group.
CREATE OR REPLACE FUNCTION players_by_ids(wanted uuid[]) RETURNS SETOF players LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY SELECT * FROM players WHERE id = ANY(wanted);
END $$;

CREATE OR REPLACE FUNCTION tokens_by_hashes(wanted bytea[]) RETURNS SETOF tokens LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY SELECT * FROM tokens WHERE hash = ANY(wanted);
END $$;

-- The values come from records, not by subscripts: `UPDATE … SET column = array[i]` crashes Citus 13.2.
CREATE OR REPLACE FUNCTION append_group(
    ids uuid[], seen_versions integer[], versions integer[], states bytea[], updated_ats timestamptz[],
    updated_abouts timestamptz[], check_ats timestamptz[],
    match_ids uuid[], seqs integer[], times timestamptz[], bodies bytea[], key_hashes bigint[], request_hashes integer[],
    spans smallint[],
    subject_ids uuid[] = '{}', kinds text[] = '{}', keys uuid[] = '{}', owner_ids uuid[] = '{}', payloads text[] = '{}',
    delays interval[] = '{}'
) RETURNS SETOF uuid LANGUAGE plpgsql AS $$
DECLARE
    saved uuid[] = '{}';
    moved record;
    event record;
    job record;
BEGIN
    FOR moved IN
        SELECT * FROM unnest(ids, seen_versions, versions, states, updated_ats, updated_abouts, check_ats)
            AS given (id, seen_version, version, state, updated_at, updated_about, check_at)
    LOOP
        PERFORM FROM matches WHERE id = moved.id AND version = moved.seen_version FOR NO KEY UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT found;
        UPDATE matches SET version = moved.version, state = moved.state, updated_at = moved.updated_at,
            updated_about = moved.updated_about, check_at = least(check_at, moved.check_at)
        WHERE id = moved.id;
        saved = saved || moved.id;
        RETURN NEXT moved.id;
    END LOOP;

    FOR event IN
        SELECT * FROM unnest(match_ids, seqs, times, bodies, key_hashes, request_hashes, spans)
            AS given (match_id, seq, at, body, key_hash, request_hash, span)
        WHERE match_id = ANY(saved)
    LOOP
        INSERT INTO events (match_id, seq, at, body, key_hash, request_hash, span)
        VALUES (event.match_id, event.seq, event.at, event.body, event.key_hash, event.request_hash, event.span);
    END LOOP;

    FOR job IN
        SELECT subject_id, kind, key, owner_id, payload, now() + delay AS due_at
        FROM unnest(subject_ids, kinds, keys, owner_ids, payloads, delays)
            AS given (subject_id, kind, key, owner_id, payload, delay)
        WHERE subject_id = ANY(saved)
    LOOP
        INSERT INTO jobs (subject_id, kind, key, owner_id, payload, due_at)
        VALUES (job.subject_id, job.kind, job.key, job.owner_id, job.payload, job.due_at)
        ON CONFLICT (subject_id, kind, key) DO UPDATE SET due_at = excluded.due_at, lease = NULL, attempts = 0;
    END LOOP;
END $$;
