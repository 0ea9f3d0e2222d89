-- The keys of requests that are no command to a match. `id` stands for a key and for whatever it is unique within,
-- as src/domain/idempotency.rs works it out. `answer` is what a repeat needs to know.
CREATE TABLE request_keys (
    id uuid NOT NULL,
    player_id uuid NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    request_hash integer,
    kind text NOT NULL,
    answer jsonb NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE INDEX request_keys_by_player ON request_keys (player_id, kind, at);

INSERT INTO request_keys (kind, id, player_id, at, request_hash, answer)
SELECT 'account', left(encode(sha256(int8send(key_hash)), 'hex'), 32)::uuid, player_id, at, request_hash,
    jsonb_build_object('name', name, 'display_name', display_name, 'has_password', has_password)
FROM account_receipts;

INSERT INTO request_keys (kind, id, player_id, at, request_hash, answer)
SELECT 'tournament', left(encode(sha256(uuid_send(player_id) || int8send(key_hash)), 'hex'), 32)::uuid,
    player_id, at, request_hash, 'null'::jsonb
FROM tournament_receipts;

INSERT INTO request_keys (kind, id, player_id, at, request_hash, answer)
SELECT 'message', left(encode(sha256(uuid_send(match_id) || uuid_send(sender_id) || int8send(key_hash)), 'hex'), 32)::uuid,
    sender_id, at, request_hash, to_jsonb(number)
FROM messages WHERE key_hash IS NOT NULL AND sender_id IN (SELECT id FROM players WHERE name IS NOT NULL);

INSERT INTO request_keys (kind, id, player_id, answer)
SELECT 'pairing', id, player_id, to_jsonb(match_id) FROM pair_requests;

-- A report whose text was erased has lost its request's hash, but may still have come with a key.
INSERT INTO request_keys (kind, id, player_id, at, request_hash, answer)
SELECT 'report', id, reporter_id, created_at, request_hash, 'null'::jsonb
FROM reports WHERE reporter_id IN (SELECT id FROM players WHERE name IS NOT NULL);

DROP TABLE account_receipts;
DROP TABLE tournament_receipts;
DROP TABLE pair_requests;
ALTER TABLE messages DROP COLUMN key_hash, DROP COLUMN request_hash;
ALTER TABLE reports DROP COLUMN request_hash;

-- A job that was asked for in bulk waits for its owner's others. Those were marked by a due time ten years back.
ALTER TABLE jobs ADD COLUMN in_bulk boolean NOT NULL DEFAULT false;
UPDATE jobs SET in_bulk = true WHERE kind = 'analysis' AND due_at > now() - interval '5 years';
DROP INDEX jobs_by_owner;
CREATE INDEX jobs_by_owner ON jobs (kind, owner_id, in_bulk, due_at);
