-- Stretches of time in which a command to one match could not be saved, as when its row was locked. Its clock gets
-- them back. One has no `ended_at` until the match could be written again, and goes once the match has moved on.
CREATE TABLE holdups (
    match_id uuid NOT NULL,
    started_at timestamptz NOT NULL,
    ended_at timestamptz,
    PRIMARY KEY (match_id, started_at)
);

-- A bar now keeps a mute too. `player_id` is the deleted account, or the one with which its owner has come back.
ALTER TABLE barred_logins RENAME until TO suspended_until;
ALTER TABLE barred_logins ALTER suspended_until DROP NOT NULL;
ALTER TABLE barred_logins
    ADD COLUMN muted_until timestamptz,
    ADD COLUMN player_id uuid,
    ADD COLUMN created_at timestamptz NOT NULL DEFAULT now();
CREATE INDEX barred_logins_by_time ON barred_logins (created_at, hash);
CREATE INDEX barred_logins_by_player ON barred_logins (player_id);

-- While a report holds its evidence, deleting the player reported erases neither its text nor its copy of messages.
ALTER TABLE reports
    ADD COLUMN holds_evidence boolean NOT NULL DEFAULT false,
    ADD COLUMN is_player_deleted boolean NOT NULL DEFAULT false;
UPDATE reports SET holds_evidence = true WHERE resolved_at IS NULL AND text IS NOT NULL;
CREATE INDEX reports_with_evidence ON reports (created_at) WHERE holds_evidence;
CREATE TABLE report_messages (
    report_id uuid NOT NULL,
    id uuid NOT NULL,
    match_id uuid NOT NULL,
    sender_id uuid NOT NULL,
    at timestamptz NOT NULL,
    number integer NOT NULL,
    side text NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (report_id, id)
);
CREATE INDEX report_messages_by_sender ON report_messages (sender_id);

-- Once a token has been revoked, repeating the sign-up gives no other.
ALTER TABLE quotas ADD COLUMN has_revoked boolean NOT NULL DEFAULT false;
DELETE FROM quotas WHERE player_id IN (SELECT id FROM players WHERE name IS NULL);

-- Only so much can be won from newcomers.
ALTER TABLE rating_changes ADD COLUMN against_newcomer boolean NOT NULL DEFAULT false;
CREATE INDEX rating_changes_against_newcomers ON rating_changes (player_id, variant) WHERE against_newcomer;

ALTER TABLE matches
    -- Whether it was forfeited or lost on time by one who never played. The state no longer says so once it is over.
    ADD COLUMN is_walkover boolean NOT NULL DEFAULT false,
    -- The match that an offer was withdrawn for, when its player was paired with another offer.
    ADD COLUMN replaced_by uuid;

-- The player's latest live match, and when it started. No other live offer of theirs from before can be joined.
ALTER TABLE quotas ADD COLUMN live_match_id uuid, ADD COLUMN live_since timestamptz;

-- A rated match now plays on, whoever ends its pairing, unless that is the operator.
ALTER TABLE tournaments DROP COLUMN matches_play_on;
ALTER TABLE tournament_pairings ADD COLUMN is_annulled boolean NOT NULL DEFAULT false;

-- Nobody has won a voided match. An import with a result is left uncounted only if it is void.
UPDATE seats SET won = NULL WHERE imported AND NOT counted AND won IS NOT NULL;
UPDATE seats SET won = NULL WHERE match_id IN (SELECT match_id FROM operator_log WHERE action = 'void_match');

-- What `sync` must tell that no version of a listed match shows. The subject is a player whose name has changed or gone,
-- with a row for each of their opponents and one for the nil id, or a voided match, with a row for each of its players.
CREATE TABLE changes (
    subject_id uuid NOT NULL,
    reader_id uuid NOT NULL,
    at timestamptz NOT NULL,
    PRIMARY KEY (subject_id, reader_id)
);
CREATE INDEX changes_by_reader ON changes (reader_id, at);
CREATE INDEX matches_unread_by_white ON matches (white_id) WHERE white_unread > 0;
CREATE INDEX matches_unread_by_black ON matches (black_id) WHERE black_unread > 0;

-- No app has been told of the deletions and voids so far.
INSERT INTO changes (subject_id, reader_id, at)
SELECT DISTINCT s.opponent_id, s.player_id, now() FROM seats s
    JOIN players gone ON gone.id = s.opponent_id JOIN players reader ON reader.id = s.player_id
WHERE gone.name IS NULL AND reader.name IS NOT NULL AND NOT reader.bot;
INSERT INTO changes (subject_id, reader_id, at)
SELECT id, '00000000-0000-0000-0000-000000000000', now() FROM players WHERE name IS NULL;
INSERT INTO changes (subject_id, reader_id, at)
SELECT DISTINCT s.match_id, s.player_id, now() FROM seats s JOIN players reader ON reader.id = s.player_id
WHERE s.match_id IN (SELECT match_id FROM operator_log WHERE action = 'void_match') AND reader.name IS NOT NULL;
