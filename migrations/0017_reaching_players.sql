-- Set for good once a player has given a device or an address. A move reads it, and adds no job for anybody else.
ALTER TABLE players ADD COLUMN is_reachable boolean NOT NULL DEFAULT false;

-- Whether a token for recovery was got with a code, and not made by the operator.
ALTER TABLE tokens ADD COLUMN by_code boolean NOT NULL DEFAULT false;

-- Each `_key` is a keyed hash of the address beside it. A list of notices is null until the player has chosen.
CREATE TABLE contacts (
    player_id uuid PRIMARY KEY,
    email text,
    email_key uuid,
    unconfirmed_email text,
    unconfirmed_key uuid,
    language text NOT NULL,
    mail_notices text[],
    push_notices text[],
    turn_letter_at timestamptz,
    -- While that letter has yet to be accepted: the match whose job is sending it.
    turn_letter_match_id uuid
);
CREATE INDEX contacts_by_email ON contacts (email_key) WHERE email_key IS NOT NULL;
CREATE INDEX contacts_by_unconfirmed ON contacts (unconfirmed_key) WHERE unconfirmed_key IS NOT NULL;

-- The hashes of the codes in links. One that was mailed is good only while its address is still the player's.
CREATE TABLE codes (
    hash bytea PRIMARY KEY,
    player_id uuid NOT NULL,
    purpose text NOT NULL,
    address_key uuid,
    expires_at timestamptz NOT NULL
);
CREATE INDEX codes_by_player ON codes (player_id);

-- What has been used of the rations of letters that others can cause. A ration is whole again at `whole_at`.
CREATE TABLE rations (
    id uuid PRIMARY KEY,
    whole_at timestamptz NOT NULL
);

-- `id` is a keyed hash of `address`, which is a Web Push endpoint or an FCM token. Only the former has keys.
CREATE TABLE devices (
    id uuid PRIMARY KEY,
    player_id uuid NOT NULL,
    token_id uuid NOT NULL,
    address text NOT NULL,
    p256dh bytea,
    auth bytea,
    rests_until timestamptz,
    created_at timestamptz NOT NULL
);
CREATE INDEX devices_by_player ON devices (player_id);

-- Logins by OpenID Connect. `id` is a keyed hash of the issuer and the subject.
CREATE TABLE identities (
    id uuid PRIMARY KEY,
    player_id uuid NOT NULL,
    issuer text NOT NULL,
    subject text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT date_trunc('milliseconds', now())
);
CREATE INDEX identities_by_player ON identities (player_id);
