-- What each player has used of the limits on storage. `matches_created` counts those of `day`.
CREATE TABLE quotas (
    player_id uuid PRIMARY KEY,
    imported_events bigint NOT NULL DEFAULT 0,
    imports_removed bigint NOT NULL DEFAULT 0,
    imports integer NOT NULL DEFAULT 0,
    matches_created integer NOT NULL DEFAULT 0,
    day date
);
INSERT INTO quotas (player_id, imports, imported_events)
SELECT s.player_id, count(*), sum(m.version) FROM seats s JOIN matches m ON m.id = s.match_id
WHERE s.imported GROUP BY s.player_id;

-- The ids of a player's latest removed imports, so that a late repeat of a request cannot bring one back.
CREATE TABLE removed_imports (
    player_id uuid NOT NULL,
    match_id uuid NOT NULL,
    number bigint NOT NULL,
    PRIMARY KEY (player_id, number)
);
CREATE INDEX removed_imports_by_match ON removed_imports (match_id);

CREATE TABLE vacation_changes (
    player_id uuid NOT NULL,
    at timestamptz NOT NULL
);
CREATE INDEX vacation_changes_by_player ON vacation_changes (player_id);

-- The number of the match's rows in `empty_commands`.
ALTER TABLE matches ADD COLUMN keys_without_events integer NOT NULL DEFAULT 0;
UPDATE matches SET keys_without_events = counted.keys
FROM (SELECT match_id, count(*) AS keys FROM empty_commands GROUP BY match_id) counted
WHERE id = counted.match_id;
ALTER TABLE matches DROP COLUMN has_empty_commands;

-- Set by a server that could not save a command. No heartbeat counts until a trial write has worked.
ALTER TABLE installation ADD COLUMN writes_in_doubt boolean NOT NULL DEFAULT false;
