CREATE TABLE _sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE analysed_seats (
    match_id uuid NOT NULL,
    player_id uuid NOT NULL,
    opponent_id uuid,
    ended_at timestamp with time zone NOT NULL,
    play_loss double precision NOT NULL,
    cube_loss double precision NOT NULL,
    luck double precision NOT NULL,
    plays integer NOT NULL,
    cube_decisions integer NOT NULL,
    worst_grade integer NOT NULL,
    counted boolean NOT NULL,
    imported boolean NOT NULL,
    public boolean NOT NULL,
    variant text NOT NULL,
    positions bytea NOT NULL,
    marks bytea NOT NULL,
    sums bytea DEFAULT '\x'::bytea NOT NULL
)
WITH (toast_tuple_target='8160');
CREATE TABLE analyses (
    match_id uuid NOT NULL,
    engine integer NOT NULL,
    body bytea NOT NULL,
    positions bigint[]
);
ALTER TABLE ONLY analyses ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE TABLE analysis_drafts (
    match_id uuid NOT NULL,
    engine integer NOT NULL,
    done integer NOT NULL,
    total integer NOT NULL,
    body bytea
);
CREATE TABLE barred_logins (
    hash uuid NOT NULL,
    suspended_until timestamp with time zone,
    muted_until timestamp with time zone,
    player_id uuid,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE blocks (
    player_id uuid NOT NULL,
    blocked_id uuid NOT NULL
);
CREATE TABLE card_locks (
    player_id uuid NOT NULL
);
CREATE TABLE cards (
    id uuid NOT NULL,
    player_id uuid NOT NULL,
    match_id uuid NOT NULL,
    due_at timestamp with time zone DEFAULT date_trunc('milliseconds'::text, now()) NOT NULL,
    streak integer DEFAULT 0 NOT NULL,
    start integer NOT NULL,
    grade integer NOT NULL,
    variant text NOT NULL,
    kind text NOT NULL,
    phase text NOT NULL
);
CREATE TABLE changes (
    subject_id uuid NOT NULL,
    reader_id uuid NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE checkpoints (
    match_id uuid NOT NULL,
    seq integer NOT NULL,
    state bytea NOT NULL,
    games bytea NOT NULL
);
CREATE TABLE codes (
    hash bytea NOT NULL,
    player_id uuid NOT NULL,
    purpose text NOT NULL,
    address_key uuid,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE contacts (
    player_id uuid NOT NULL,
    email text,
    email_key uuid,
    unconfirmed_email text,
    unconfirmed_key uuid,
    language text NOT NULL,
    mail_notices text[],
    push_notices text[],
    turn_letter_at timestamp with time zone,
    turn_letter_match_id uuid
);
CREATE TABLE devices (
    id uuid NOT NULL,
    player_id uuid NOT NULL,
    token_id uuid NOT NULL,
    address text NOT NULL,
    p256dh bytea,
    auth bytea,
    rests_until timestamp with time zone,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE empty_commands (
    match_id uuid NOT NULL,
    key_hash bigint NOT NULL,
    request_hash integer NOT NULL,
    version integer NOT NULL
);
CREATE TABLE events (
    match_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    key_hash bigint,
    request_hash integer,
    seq integer NOT NULL,
    span smallint,
    body bytea NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.05', autovacuum_vacuum_threshold='10000', autovacuum_vacuum_cost_limit='2000', vacuum_truncate='false', toast.vacuum_truncate='true');
CREATE TABLE folds (
    match_id uuid NOT NULL,
    first_seq integer NOT NULL,
    last_seq integer NOT NULL,
    body bytea NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY folds ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE TABLE holdups (
    match_id uuid NOT NULL,
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone
);
CREATE TABLE identities (
    id uuid NOT NULL,
    player_id uuid NOT NULL,
    issuer text NOT NULL,
    subject text NOT NULL,
    created_at timestamp with time zone DEFAULT date_trunc('milliseconds'::text, now()) NOT NULL
);
CREATE TABLE installation (
    only_row boolean DEFAULT true NOT NULL,
    secret bytea NOT NULL,
    alive_at timestamp with time zone,
    writes_in_doubt boolean DEFAULT false NOT NULL,
    CONSTRAINT installation_only_row_check CHECK (only_row)
);
CREATE TABLE jobs (
    subject_id uuid NOT NULL,
    key uuid NOT NULL,
    owner_id uuid NOT NULL,
    lease uuid,
    due_at timestamp with time zone NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    kind text NOT NULL,
    payload text,
    in_bulk boolean DEFAULT false NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000');
CREATE TABLE matches (
    id uuid NOT NULL,
    secret bytea,
    white_id uuid,
    black_id uuid,
    invited_id uuid,
    invite_code text,
    public boolean NOT NULL,
    rated boolean NOT NULL,
    import json,
    rematch_id uuid,
    check_at timestamp with time zone,
    variant text NOT NULL,
    status text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    updated_about timestamp with time zone,
    updated_at timestamp with time zone NOT NULL,
    version integer NOT NULL,
    state bytea NOT NULL,
    keys_without_events integer DEFAULT 0 NOT NULL,
    min_rating double precision,
    max_rating double precision,
    white_rating double precision,
    black_rating double precision,
    offer_length smallint,
    offer_pace text,
    offer_terms text,
    last_message smallint DEFAULT 0 NOT NULL,
    white_unread smallint DEFAULT 0 NOT NULL,
    black_unread smallint DEFAULT 0 NOT NULL,
    tournament_id uuid,
    round integer,
    is_walkover boolean DEFAULT false NOT NULL,
    replaced_by uuid
)
WITH (fillfactor='80');
CREATE TABLE messages (
    match_id uuid NOT NULL,
    id uuid NOT NULL,
    sender_id uuid NOT NULL,
    recipient_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    number integer NOT NULL,
    side text NOT NULL,
    text text NOT NULL
);
CREATE TABLE mistakes (
    match_id uuid NOT NULL,
    card_id uuid NOT NULL,
    start integer NOT NULL,
    grade integer NOT NULL
);
CREATE TABLE operator_log (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    player_id uuid,
    other_player_id uuid,
    match_id uuid,
    report_id uuid,
    tournament_id uuid,
    suspended_until timestamp with time zone,
    muted_until timestamp with time zone,
    action text NOT NULL,
    reason text,
    name text,
    display_name text
);
CREATE TABLE outages (
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone NOT NULL
);
CREATE TABLE players (
    id uuid NOT NULL,
    name text,
    name_key text COLLATE pg_catalog."C",
    bot boolean DEFAULT false NOT NULL,
    password_hash text,
    external_id text,
    vacation_until timestamp with time zone,
    created_at timestamp with time zone DEFAULT date_trunc('milliseconds'::text, now()) NOT NULL,
    look_as_written text COLLATE pg_catalog."C",
    look_in_small_letters text COLLATE pg_catalog."C",
    look_exemption uuid DEFAULT '00000000-0000-0000-0000-000000000000'::uuid NOT NULL,
    display_name text,
    suspended_until timestamp with time zone,
    muted_until timestamp with time zone,
    is_reachable boolean DEFAULT false NOT NULL
);
CREATE TABLE quotas (
    player_id uuid NOT NULL,
    imported_events bigint DEFAULT 0 NOT NULL,
    imports_removed bigint DEFAULT 0 NOT NULL,
    imports integer DEFAULT 0 NOT NULL,
    matches_created integer DEFAULT 0 NOT NULL,
    day date,
    messages_sent integer DEFAULT 0 NOT NULL,
    messages_day date,
    has_revoked boolean DEFAULT false NOT NULL,
    live_match_id uuid,
    live_since timestamp with time zone
);
CREATE TABLE rating_changes (
    match_id uuid NOT NULL,
    player_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    rating double precision NOT NULL,
    change double precision NOT NULL,
    number integer NOT NULL,
    variant text NOT NULL,
    is_reversal boolean DEFAULT false NOT NULL,
    against_newcomer boolean DEFAULT false NOT NULL
);
CREATE TABLE ratings (
    player_id uuid NOT NULL,
    variant text NOT NULL,
    rating double precision NOT NULL,
    matches integer NOT NULL,
    voided integer DEFAULT 0 NOT NULL
);
CREATE TABLE rations (
    id uuid NOT NULL,
    whole_at timestamp with time zone NOT NULL
);
CREATE TABLE removed_imports (
    player_id uuid NOT NULL,
    match_id uuid NOT NULL,
    number bigint NOT NULL
);
CREATE TABLE report_messages (
    report_id uuid NOT NULL,
    id uuid NOT NULL,
    match_id uuid NOT NULL,
    sender_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    number integer NOT NULL,
    side text NOT NULL,
    text text NOT NULL
);
CREATE TABLE reports (
    id uuid NOT NULL,
    reporter_id uuid NOT NULL,
    player_id uuid NOT NULL,
    match_id uuid,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    resolved_at timestamp with time zone,
    text text,
    holds_evidence boolean DEFAULT false NOT NULL,
    is_player_deleted boolean DEFAULT false NOT NULL
);
CREATE TABLE request_keys (
    id uuid NOT NULL,
    player_id uuid NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    request_hash integer,
    kind text NOT NULL,
    answer jsonb NOT NULL
);
CREATE TABLE rollouts (
    id uuid NOT NULL,
    player_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT date_trunc('milliseconds'::text, clock_timestamp()) NOT NULL,
    is_under_way boolean DEFAULT true NOT NULL,
    body bytea
);
CREATE TABLE seats (
    match_id uuid NOT NULL,
    player_id uuid NOT NULL,
    opponent_id uuid,
    created_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    games_won integer NOT NULL,
    games_lost integer NOT NULL,
    gammons_won integer NOT NULL,
    gammons_lost integer NOT NULL,
    backgammons_won integer NOT NULL,
    backgammons_lost integer NOT NULL,
    ones integer NOT NULL,
    twos integer NOT NULL,
    threes integer NOT NULL,
    fours integer NOT NULL,
    fives integer NOT NULL,
    sixes integer NOT NULL,
    doubles integer NOT NULL,
    won boolean,
    counted boolean NOT NULL,
    invited boolean NOT NULL,
    imported boolean NOT NULL,
    public boolean NOT NULL,
    rated boolean NOT NULL,
    side text,
    variant text NOT NULL,
    status text NOT NULL,
    white_key text COLLATE pg_catalog."C",
    black_key text COLLATE pg_catalog."C",
    event_key text COLLATE pg_catalog."C",
    fingerprint bytea,
    file_day date,
    opponent_name text
);
CREATE TABLE tokens (
    hash bytea NOT NULL,
    id uuid NOT NULL,
    player_id uuid NOT NULL,
    label text,
    created_at timestamp with time zone DEFAULT date_trunc('milliseconds'::text, now()) NOT NULL,
    recovers boolean DEFAULT false NOT NULL,
    key_mask bigint NOT NULL,
    by_code boolean DEFAULT false NOT NULL
);
CREATE TABLE tournament_entrants (
    tournament_id uuid NOT NULL,
    player_id uuid NOT NULL,
    place integer NOT NULL,
    presence text NOT NULL,
    is_live boolean NOT NULL,
    name text
);
CREATE TABLE tournament_pairings (
    tournament_id uuid NOT NULL,
    number integer NOT NULL,
    round integer NOT NULL,
    white_id uuid,
    black_id uuid,
    attempts integer NOT NULL,
    match_id uuid,
    is_match_made boolean NOT NULL,
    outcome text,
    winner text,
    white_score integer,
    black_score integer,
    is_annulled boolean DEFAULT false NOT NULL,
    is_abandoned boolean DEFAULT false NOT NULL,
    ready_since timestamp with time zone
);
CREATE TABLE tournaments (
    id uuid NOT NULL,
    organiser_id uuid NOT NULL,
    name text,
    format text NOT NULL,
    variant text NOT NULL,
    length integer NOT NULL,
    use_cube boolean NOT NULL,
    layout text,
    delay_seconds integer,
    reserve_seconds integer,
    vacations boolean,
    rated boolean NOT NULL,
    invite_code text,
    max_players integer,
    starts_at timestamp with time zone,
    over_the_board boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    status text NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    description text,
    rounds integer,
    late_entry boolean DEFAULT false NOT NULL,
    players_report boolean DEFAULT false NOT NULL,
    ranks_leavers boolean DEFAULT false NOT NULL
);
CREATE TABLE vacation_changes (
    player_id uuid NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE vacations (
    player_id uuid NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL
);
INSERT INTO _sqlx_migrations VALUES
	(1, 'initial', '2026-12-31 08:46:57.144573+00', true, '\xe1d8ab4f2c1388bbacd715ded37d98ef3c1b95c5e356a278409029fff1401b637e18c5c4a0746c270221d6829c7eb737', 32314424),
	(2, 'jobs', '2026-12-31 08:46:57.177523+00', true, '\xe09470e3df5a685a14446e0aee3d0b9f0d6b6b9ed44713ba9d9d491ca09d8470cd07201bbd6ef52a4ebcecc3b61f955d', 5721809),
	(3, 'names', '2026-12-31 08:46:57.183522+00', true, '\x3d0376806d5285d565ccf8e673ef68312fd4656fec087619acd3ff649764c1e348fa2e08744fcd64e97f63897139132f', 4616617),
	(4, 'lists', '2026-12-31 08:46:57.188427+00', true, '\xcf8c776f46add1bd2b6106db797450b1cbf9a8eabb4e30e31bc0d7c677bc0464ff544acab0ed41cb6333b7ca43ae59a9', 9148885),
	(5, 'folding', '2026-12-31 08:46:57.197884+00', true, '\x0e1aa046b0fbe7688e445b2b9173beabcd3765a25c099f3974cf96522509fdc8fcd9344d481bed5dfab69ef5b9ccc617', 4454874),
	(6, 'quotas', '2026-12-31 08:46:57.202624+00', true, '\x4cbe12550023eb0a8986ab03b96b8fe690e17f3db8a086185d93620ed254e8cf37a3d3d42459b913902349045981c704', 6085732),
	(7, 'phones', '2026-12-31 08:46:57.20902+00', true, '\x0a05d337dba527d2c68b15b19215203a4214cdf128316f4f84b267539d0a5262640b741792c71d5017d1f17b8d19ac1b', 9754921),
	(8, 'analyses', '2026-12-31 08:46:57.21907+00', true, '\x6008b130273502413395024b38c9a96f0db922046af1ec0b696b05ce8ce904ef1b16ac16a883246c5230053cbe635aa7', 6802596),
	(9, 'library', '2026-12-31 08:46:57.226154+00', true, '\x474ae05cac89ab366d83a6cf6d0ef183ed340884cfacbd663b8c177eaf12ca6b9675d5f85fcd188073653836ab2a7973', 4133972),
	(10, 'moderation', '2026-12-31 08:46:57.230595+00', true, '\xc3c489bbc00d3bdd4f15f5977d88f247350f7d7a674481718b6b046f10f8ffaba2e3c58f5c563e38f1614ef45b74d97f', 11610502),
	(11, 'tournaments', '2026-12-31 08:46:57.242508+00', true, '\xdbbd16db567ea1ea5f828d728d30064fb48852436a4a5d148613fc3e77cd4c54cbf8ab79105b05d0b138bbaa5292be8b', 9647350),
	(12, 'plain lists', '2026-12-31 08:46:57.252422+00', true, '\x46080865bf9d7562521d60d48b7e632f7f1c58f9cbff6a2fb180986859717c20d1b8209a7a2e9af8f2df8dd99937f0b2', 7153834),
	(13, 'keys and jobs', '2026-12-31 08:46:57.259871+00', true, '\x7d76e7947d59453815e3bdf85edcc3c6b7c9807d208168706c4e28e759a0f5a265da557894ffcf3072155c044f17bdcd', 7759490),
	(14, 'safe defaults', '2026-12-31 08:46:57.267917+00', true, '\xddb63003f9d8f9bc72ddaf782ee75ef8f3beea58ae7ab13788c2401c287d794e46e6b4e29d9ed283908aebc9db8f65a0', 13368468),
	(15, 'rollouts', '2026-12-31 08:46:57.28156+00', true, '\xfc4512edda89400321d1b94ab835ef1af1929ee358921df32ce1aaf2643969bebcdf0acd15a83debf7648bddee1f1265', 3656737),
	(16, 'study', '2026-12-31 08:46:57.285463+00', true, '\x0815d317770fb7e345e12242afc0b18ac4a36b403e008870cb0fb4c6be7cadecbc085d8bf74c8013bd7d4acab3579c30', 7113318),
	(17, 'reaching players', '2026-12-31 08:46:57.292847+00', true, '\x88b8a27541dfb74c6cb02c7613301adb35373e8d5109377dd6374cf9615ea0fe332e6c9981c5872acf6aea70b6e99e17', 17808653),
	(18, 'club nights', '2026-12-31 08:46:57.311031+00', true, '\xf1f1bf00f0c2efe3bf697e8f482c1a534b6ca57a5afecafde0a61cfeb3072b1a6d72453bfaf9b19ed49b4175405a1872', 1970495);
INSERT INTO analysed_seats VALUES
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2019-03-14 00:00:00+00', 0.6394999912008643, 1.0177999883890152, 0.038300007581710815, 5, 3, 8829, true, true, false, 'backgammon', '\x5765a671739c140725e6957f2b69c3699de29f714bd8db8b8abba149984e6438', '\x43000100010000440005055500030aff0000ab000505e10004227d000124000505550002058c000194000504e00004054700020f05050464000200740002ab000404e10003000100031b0004042100040800000393050404', '\x050004040101730000050401008b0b000005050201fe15fc440504040100ff0f00050504000100c60a'),
	('285c452a-729c-4693-807f-b03d922892ab', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '0056-12-30 08:47:03.455+00', 0.39320001006126404, 1.020900011062622, 0.15530000627040863, 1, 1, 10210, true, true, false, 'backgammon', '\x5765a671ee2f3030', '\x3100010f5d000044000000e1000227e20000b3000000', '\x010000000101dc1ee14f');
INSERT INTO analyses VALUES
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', 3, '\x020a6261636b67616d6d6f6e05030000004c7b83e93f000000d844d8f53f000000a0559fe33f01050503000080afc876e43f000000a4e848f03f000000000f9ca33f00050501010101c0cf839f808c83c08f9c1f0500000001010001220102bc18fe1200010001e706e44d00000001dc17a40190159801000701020000c0cf839f808c83c0a39d1f05000000010100013e0102c423f63200010001a2169a54000000019e16b201fa1366000901030101c0cf839f828883c0a3ce8f080500000001010001370104cf1bbd1c811f811f010104cf1bfa1db344b71f01fc2b01a018a24200000001e61364de19fc01000a01040000c0cf839f82888390c7e4c701050000000101000002010301c21a00fe5900000001de19fc01e6136401ea2ca812a09c01000b01040100c0cf839f82888390c7e4c701050000000101000005010401f8890100a24200000001e61364de19fc0101ea2ca812a09c01000f02010000c0cf839f808c83c08f9c1f05010000010100011501029c0f920a010102920af30c01a40901b709fe4b00000001de1266c6146a001102020101c0cf839f808583c08f9c1f0501000001010001370104fd43811fb71fb71f010104fa1dfa1dfd43811f01961601a62ad85200000001961f72d41272001302030000c0cf839f809283c08fe4b1060501000001010001400102cb19f322010102cb19a54801d24e01d02faa4400000001d00f66d42664001402040101c0cf839f818483c08fe4b1060501000001010000020103018c1500f65700000001d42664d00f6601de3ad225a09c01001502040001c0cf839f818483c08fe4b106050100000101000005010401ce7600aa4400000001d00f66d4266401de3ad225a09c01001903010000c0cf839f808c83c08f9c1f0501010001010001340102911c9c0f00010001d706c24e00000001c01474861462001b03020101c0cf879e808983c08f9c1f0501010001010001400102bf24f919010102b823da3e01e60101a713e8480000000180146086179401001c03030000c0cf879e808983c08fcc87030501010001010000020103019a4400b8530000000186179401801460018218972ca09c01001d03030100c0cf879e808983c08fcc870305010100010100000400010000e8480000000180146086179401018218972ca09c01001f03030000c0cf879e808983c08fcc8703050101000102010101420104c4238e239b219b210101048e23ec219b219b2101d42401862ac25700000001c4159c01ec165e002103040101c0ef9e98928083c08fcc8703050101000102010101150102c00dbf09010102970b852e01fe1f01b722923300000001d40b34a018d20100', '{-9070200816036346558,-8642340260587760633,-5662345751147461783,-4642109712366158105,-3516507138505563054,-1781497297330346952,-1653450811358468495,-1611331765057720449,-1300873281561452215,3679307767109295985,4979059311538396043,8514821515748058030,8872192219762038143}'),
	('285c452a-729c-4693-807f-b03d922892ab', 3, '\x020a6261636b67616d6d6f6e010100000060302ad93f000000409b55f03f000000e0dee0c33f000200010000000000000000000000e000deca3f000000000000000000010601010000c0cf839f808c83c08f9c1f00000000010200011f0102ac06c010010102f610ac0601b83d01a218b0470100000196126cb61af001000701020101c8ce839f808c83c08f9c1f000000000102000002010301e62000f05401000001b61af00196126c01c61da103a09c01000801020001c8ce839f808c83c08f9c1f000000000102000005010401c29f0100b0470100000196126cb61af00101c61da103a09c0100', '{-5760111177905524688,-2997718569415485560,-1653450811358468495}');
INSERT INTO blocks VALUES
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'd53fec8f-764c-42e3-8306-874452efbe77');
INSERT INTO card_locks VALUES
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d');
INSERT INTO cards VALUES
	('dccf9958-5d07-4a7c-8b35-280511d23b63', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', '2026-12-31 08:47:03.123+00', 0, 171, 2815, 'backgammon', 'play', 'opening'),
	('a7ab73d7-2113-424c-85e0-dea3beec8061', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', '2026-12-31 08:47:03.123+00', 0, 292, 8829, 'backgammon', 'take', 'opening'),
	('b1e68474-f075-418e-9625-add9d7eaead6', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', '2026-12-31 08:47:03.123+00', 0, 404, 1420, 'backgammon', 'play', 'opening'),
	('6fcc8b25-c902-4a9a-bb9e-82e59b042533', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', '2026-12-31 08:47:03.123+00', 0, 527, 1351, 'backgammon', 'double', 'middle'),
	('00060ed3-651b-4f93-abd4-3aea2a281a2c', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', '2026-12-31 08:47:03.123+00', 0, 915, 2048, 'backgammon', 'play', 'middle'),
	('d5f0a63e-e516-4540-b56c-7639dc2deced', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '285c452a-729c-4693-807f-b03d922892ab', '2026-12-31 08:47:03.897+00', 0, 68, 3933, 'backgammon', 'play', 'opening'),
	('b2c10b4e-f406-4458-9cad-8c6c178f630e', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '285c452a-729c-4693-807f-b03d922892ab', '2027-01-01 08:47:04.25+00', 1, 179, 10210, 'backgammon', 'take', 'opening');
INSERT INTO changes VALUES
	('46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:00.10614+00'),
	('46b25b13-38e7-4665-b553-43a834756581', '00000000-0000-0000-0000-000000000000', '2026-12-31 08:47:00.10614+00'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:03.347221+00'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:03.347221+00'),
	('efd4f85e-15ab-448b-b606-f77ac223ccf3', '00000000-0000-0000-0000-000000000000', '2026-12-31 08:47:04.339009+00');
INSERT INTO codes VALUES
	('\x7f001ae1ad4a8d8830b380f0ae446f1bc7ff4463ae0864fe3e9f138692bed088', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'confirmation', '9513d9bc-51ec-4c8b-81a1-f7e39ee47e13', '2027-01-01 08:47:03.514741+00');
INSERT INTO contacts VALUES
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'asa@club.example', '9513d9bc-51ec-4c8b-81a1-f7e39ee47e13', 'ru', NULL, '{turn.started}', NULL, NULL);
INSERT INTO devices VALUES
	('63e0133b-2d76-4b1f-9282-927a2c6e0a3c', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '29a10858-25fc-4f34-8f2e-81725b7ac92c', 'http://127.0.0.1:1/a', '\x042edb9d01d399dd28d70f470779ec8fd60f63dd630d42514cbb1207a6c803428dd6ed57459ce80dafd0e4738019a01ab0ce0c004bc784e81a08f80b716ef4df28', '\x00000000000000000000000000000000', NULL, '2026-12-31 08:47:03.407+00');
INSERT INTO empty_commands VALUES
	('94ca0ab8-8908-4162-96cf-f10e96520ace', 8632142704577838122, -1352257469, 5);
INSERT INTO events VALUES
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-11-21 08:46:57.625+00', NULL, NULL, 1, NULL, '\x020100d804000500096963656c616e64696301000106666163696e6701d804d80401067365727665720000000144b2acbe9a651968d546623fd015348ee3c8b6bd5e187e609f1ddeb04716c3af'),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-11-21 08:46:57.631+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-11-21 08:46:57.631+00', NULL, NULL, 3, NULL, '\x01020eaa958080808080d42a00000000'),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-11-21 08:46:57.631+00', NULL, NULL, 4, NULL, '\x01020f420100'),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-11-21 08:46:57.631+00', NULL, NULL, 5, NULL, '\x01020f18020101'),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-11-21 08:46:57.631+00', NULL, NULL, 6, NULL, '\x0102040118'),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-12-31 08:46:57.657+00', NULL, NULL, 7, NULL, '\x01010bb480f3df19'),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-12-31 08:46:57.666+00', NULL, NULL, 8, NULL, '\x010202002003'),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-12-31 08:46:57.666+00', NULL, NULL, 9, NULL, '\x0102040020'),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '2026-12-31 08:46:57.672+00', NULL, NULL, 10, NULL, '\x010202014104'),
	('bc6ac3c2-fec1-428b-b78e-07c9d3cb4f40', '2026-12-31 08:46:57.682+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696301000106666163696e67000673657276657200000001ef7f382e1225e32170b4531f34b448d797ff0b60c9655974ba321f1255763e3d'),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '2026-12-31 08:46:57.696+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696303000106666163696e670006736572766572000000012756dd741e6e01d2683d96672d31b6cfbec6cd2169d406be5fb871d06b3c4977'),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '2026-12-31 08:46:57.7+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '2026-12-31 08:46:57.7+00', NULL, NULL, 3, NULL, '\x01020eaa958080808080d42a00000000'),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '2026-12-31 08:46:57.7+00', NULL, NULL, 4, NULL, '\x01020f370100'),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '2026-12-31 08:46:57.7+00', NULL, NULL, 5, NULL, '\x01020f18020101'),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '2026-12-31 08:46:57.7+00', NULL, NULL, 6, NULL, '\x0102040118'),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '2026-12-31 08:46:57.707+00', NULL, NULL, 7, NULL, '\x010202003303'),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '2026-12-31 08:46:57.711+00', NULL, NULL, 8, NULL, '\x010203003301912fd48a8080928080a815'),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '2026-12-31 08:46:57.714+00', NULL, NULL, 9, NULL, '\x010202011004'),
	('94d19e1c-fb86-401e-a380-913cb906b756', '2026-12-31 08:46:57.847+00', NULL, NULL, 1, NULL, '\x01000500156963656c616e6469635f747261646974696f6e616c01000108646961676f6e616c00067365727665720000000187579fbcfa86685875e0659a27197d0a6296cd36849bc16e91c266a760f1ba7c'),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '2026-12-31 08:46:57.86+00', NULL, NULL, 1, NULL, '\x01000500156963656c616e6469635f747261646974696f6e616c03000108646961676f6e616c0006736572766572000000011453994f922edb5099170c0dcb1564863f89e539d1bb2fa19367ed6a140abef1'),
	('cea48c5a-e77f-4963-bc5f-62f130d26c87', '2026-12-31 08:46:58.106+00', NULL, NULL, 1, NULL, '\x010005000a6261636b67616d6d6f6e010100000673657276657200000001de35675efb439145c31bee923247495808d54282e9cabd83d89064e1c6e11d38'),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '2026-12-31 08:46:58.118+00', NULL, NULL, 1, NULL, '\x010005000a6261636b67616d6d6f6e030100000673657276657200000001d4b50fa233d36db4339609493e063f18e7d0695a9fac44f2dd1167c07fccfb48'),
	('e07385e9-3aa5-479d-aba2-9044b79bb077', '2026-12-31 08:46:58.328+00', NULL, NULL, 1, NULL, '\x010005000a6c6f6e675f6e61726479010000000673657276657200000001af8f17e65df31bd88f1f1ff87b92fd3c59e529c749813829c2cc2faccac7abd1'),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', '2026-12-31 08:46:58.34+00', NULL, NULL, 1, NULL, '\x010005000a6c6f6e675f6e61726479030000000673657276657200000001b0d5ba52cf391b7626343817f325147e6c54fef0dff32512f120111bf2e065e4'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.838+00', NULL, NULL, 1, NULL, '\x010005000a6261636b67616d6d6f6e0f01000180a30580f5240106736572766572000000019ed087c45423c8d5f5b8b7abc566108709cda0459412d863db067bdf632fd423'),
	('d251726c-0314-4ea4-83db-8348d0247a71', '2026-12-31 08:46:58.918+00', NULL, NULL, 1, NULL, '\x010005000a6261636b67616d6d6f6e03010000066d616e75616c01c0ffbf80809080e081dbed0600000201000001a25b32a52a2c814f70fb2512e6f9567838150ef1c69a76008dc21eb7257ca2bf'),
	('2a1ff14b-eb19-45ff-bb79-798cbf39817e', '2026-12-31 08:46:58.937+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696301000106666163696e670006736572766572000000019925739820da91f2ee5e9acfb14bad7d2d6f2936ca9c22ac54b7d8ae69a5ec3d'),
	('476a3812-bb54-46b8-bc46-433b3541abdc', '2026-12-31 08:46:58.965+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696301000106666163696e67000673657276657200000001f8994dab2afdb3803cf263bfe284a86eafd7cb03d2593be38e8d74d3316e9ac2'),
	('476a3812-bb54-46b8-bc46-433b3541abdc', '2026-12-31 08:46:58.987+00', NULL, NULL, 5, NULL, '\x010001010107666f7266656974'),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '2026-12-31 08:46:59.002+00', NULL, NULL, 1, NULL, '\x020100d804000500096963656c616e64696301000106666163696e67010100010673657276657200000001c1b25a946d8ed4a51610660750aa983367ac7db36fa09fa3cbb08ae4d2c06f8a'),
	('4b720f5b-a211-4f7f-b99f-f5146e62ab51', '2026-12-31 08:47:00.047+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696301000106666163696e670006736572766572000000017f8e304f0c3e90b615aca508e10f9f419f60d62ace8a2e6dd5406f6781a89edb'),
	('4b720f5b-a211-4f7f-b99f-f5146e62ab51', '2026-12-31 08:47:00.047+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('4b720f5b-a211-4f7f-b99f-f5146e62ab51', '2026-12-31 08:47:00.047+00', NULL, NULL, 3, NULL, '\x01020eaa958080808080d42a00000000'),
	('4b720f5b-a211-4f7f-b99f-f5146e62ab51', '2026-12-31 08:47:00.047+00', NULL, NULL, 4, NULL, '\x01020f1a010101'),
	('4b720f5b-a211-4f7f-b99f-f5146e62ab51', '2026-12-31 08:47:00.052+00', NULL, NULL, 5, NULL, '\x010001010107666f7266656974'),
	('b506a2d0-6558-4f3b-8ffd-fec7b87d9ede', '2026-12-31 08:47:00.072+00', NULL, NULL, 1, NULL, '\x020100c0843d000500096963656c616e64696301000106666163696e67000673657276657200000001daaaf1285e47ab965c95cdca087e68c988ad15daed26b60b82e420b4970c9842'),
	('f2d41b4b-cdff-4ad3-9d3a-1e1c86d471a0', '2026-12-31 08:47:00.082+00', NULL, NULL, 1, NULL, '\x010005000a6261636b67616d6d6f6e050100000673657276657200000001e9f9c58c063cc4dfa9e8ecd685b86edff818964e9e1d169208be759a9f852646'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.286+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696301000108646961676f6e616c0180a30580f5240106736572766572000000013fbd0a3a1c19c867c1288efb95686a982a68f215b326bbfac84643451d4d8f6e'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.337+00', NULL, NULL, 10, NULL, '\x010018'),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', '2026-12-31 08:47:03.416+00', NULL, NULL, 1, NULL, '\x010005000a6261636b67616d6d6f6e0101010a6e61636b67616d6d6f6e0006736572766572000000010110b5fa940c51d9d823d342cc190e69f53fbd4584ec1b9efbf8e810c96a95eb'),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '2026-12-31 08:47:04.3+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696301000108646961676f6e616c0180a30580f524010673657276657200000001ea9361437212799e994e55836d88231301dabb3567b8b5a953dd0bc9b236bfbb'),
	('94ca0ab8-8908-4162-96cf-f10e96520ace', '2026-12-31 08:47:04.366+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696301000106666163696e67000673657276657200000001b747d03256f072b5fbddd47b507333b2ea391dd0301d6a88090b4b51ee4531aa'),
	('94ca0ab8-8908-4162-96cf-f10e96520ace', '2026-12-31 08:47:04.366+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('94ca0ab8-8908-4162-96cf-f10e96520ace', '2026-12-31 08:47:04.366+00', NULL, NULL, 3, NULL, '\x01020eaa958080808080d42a00000000'),
	('94ca0ab8-8908-4162-96cf-f10e96520ace', '2026-12-31 08:47:04.366+00', 3074456462321788431, -374194373, 4, 4, '\x01020f3e010100'),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '2026-12-31 08:46:57.864+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '2026-12-31 08:46:57.864+00', NULL, NULL, 3, NULL, '\x01020eaa9580808080a85500000000'),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '2026-12-31 08:46:57.864+00', NULL, NULL, 4, NULL, '\x01020f2d010100'),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '2026-12-31 08:46:58.122+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '2026-12-31 08:46:58.122+00', NULL, NULL, 3, NULL, '\x01020ec0cf839f808c83c08f9c1f00000000'),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '2026-12-31 08:46:58.122+00', NULL, NULL, 4, NULL, '\x01020f420100'),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '2026-12-31 08:46:58.122+00', NULL, NULL, 5, NULL, '\x01020f420200'),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '2026-12-31 08:46:58.122+00', NULL, NULL, 6, NULL, '\x01020f2a030100'),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', '2026-12-31 08:46:58.344+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', '2026-12-31 08:46:58.344+00', NULL, NULL, 3, NULL, '\x01020e808080f8ff8f80f0ff1f00000000'),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', '2026-12-31 08:46:58.344+00', NULL, NULL, 4, NULL, '\x01020f3f010100'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.858+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.858+00', NULL, NULL, 3, NULL, '\x01020ec0cf839f808c83c08f9c1f00000000'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.858+00', NULL, NULL, 4, NULL, '\x01020f23010101'),
	('d251726c-0314-4ea4-83db-8348d0247a71', '2026-12-31 08:46:58.922+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('d251726c-0314-4ea4-83db-8348d0247a71', '2026-12-31 08:46:58.922+00', NULL, NULL, 3, NULL, '\x01020ec0ffbf80809080e081dbed060100000201'),
	('2a1ff14b-eb19-45ff-bb79-798cbf39817e', '2026-12-31 08:46:58.944+00', NULL, NULL, 2, NULL, '\x0100070101086465636c696e6564'),
	('476a3812-bb54-46b8-bc46-433b3541abdc', '2026-12-31 08:46:58.978+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('476a3812-bb54-46b8-bc46-433b3541abdc', '2026-12-31 08:46:58.978+00', NULL, NULL, 3, NULL, '\x01020eaa958080808080d42a00000000'),
	('476a3812-bb54-46b8-bc46-433b3541abdc', '2026-12-31 08:46:58.978+00', NULL, NULL, 4, NULL, '\x01020f3e010100'),
	('8c9230fa-0c55-4a6f-9365-9a95b594f247', '2026-12-31 08:46:58.992+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696301000106666163696e67000673657276657200000001e9412a532c8cada6111aecc3946b85f65cbdddc3db5eee1e69d6237da0c01bc3'),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '2026-12-31 08:46:59.009+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '2026-12-31 08:46:59.009+00', NULL, NULL, 3, NULL, '\x01020eaa958080808080d42a00000000'),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '2026-12-31 08:46:59.009+00', NULL, NULL, 4, NULL, '\x01020f36010100'),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '2026-12-31 08:46:59.009+00', NULL, NULL, 5, NULL, '\x0102040036'),
	('f2d41b4b-cdff-4ad3-9d3a-1e1c86d471a0', '2026-12-31 08:47:00.086+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('f2d41b4b-cdff-4ad3-9d3a-1e1c86d471a0', '2026-12-31 08:47:00.086+00', NULL, NULL, 3, NULL, '\x01020ec0cf839f808c83c08f9c1f00000000'),
	('f2d41b4b-cdff-4ad3-9d3a-1e1c86d471a0', '2026-12-31 08:47:00.086+00', NULL, NULL, 4, NULL, '\x01020f36010100'),
	('d38cd225-1521-473e-98e4-d436aff71328', '2026-12-31 08:47:03.21+00', NULL, NULL, 1, NULL, '\x01000500096963656c616e64696301000108646961676f6e616c0180a30580f52401067365727665720000000198b8f6dd12e3560a2e4424d719e289bd2f8015591ec4fd9d556e517ca1659fb7'),
	('d38cd225-1521-473e-98e4-d436aff71328', '2026-12-31 08:47:03.21+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('d38cd225-1521-473e-98e4-d436aff71328', '2026-12-31 08:47:03.21+00', NULL, NULL, 3, NULL, '\x01020eaa9580808080a85500000000'),
	('d38cd225-1521-473e-98e4-d436aff71328', '2026-12-31 08:47:03.21+00', NULL, NULL, 4, NULL, '\x01020f2b010100'),
	('d38cd225-1521-473e-98e4-d436aff71328', '2026-12-31 08:47:03.21+00', NULL, NULL, 5, NULL, '\x010204002b'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.29+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.29+00', NULL, NULL, 3, NULL, '\x01020eaa9580808080a85500000000'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.29+00', NULL, NULL, 4, NULL, '\x01020f24010101'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.311+00', NULL, NULL, 9, NULL, '\x010001010007666f7266656974'),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', '2026-12-31 08:47:03.424+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', '2026-12-31 08:47:03.424+00', NULL, NULL, 3, NULL, '\x01020ec0e7c187c08d9b809eb81e00000000'),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', '2026-12-31 08:47:03.424+00', NULL, NULL, 4, NULL, '\x01020f24010101'),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '2026-12-31 08:47:04.307+00', NULL, NULL, 2, NULL, '\x010006010000'),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '2026-12-31 08:47:04.307+00', NULL, NULL, 3, NULL, '\x01020eaa9580808080a85500000000'),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '2026-12-31 08:47:04.307+00', NULL, NULL, 4, NULL, '\x01020f210100'),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '2026-12-31 08:47:04.307+00', NULL, NULL, 5, NULL, '\x01020f23020101'),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '2026-12-31 08:47:04.307+00', NULL, NULL, 6, NULL, '\x0102040123'),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '2026-12-31 08:47:04.34+00', NULL, NULL, 9, NULL, '\x010001010007666f7266656974'),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '2026-12-31 08:46:57.869+00', NULL, NULL, 5, NULL, '\x010202001902'),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '2026-12-31 08:46:57.869+00', NULL, NULL, 6, NULL, '\x0102040019'),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '2026-12-31 08:46:57.878+00', NULL, NULL, 9, NULL, '\x010202000e04'),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '2026-12-31 08:46:58.128+00', NULL, NULL, 7, NULL, '\x010203002a029c0f8016909f839f808983c08f9c1f'),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', '2026-12-31 08:46:58.348+00', NULL, NULL, 5, NULL, '\x010203003f02c4238413808082f0ff8f80f0ff1f'),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '2026-12-31 08:46:57.872+00', NULL, NULL, 7, NULL, '\x010202011703'),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '2026-12-31 08:46:57.872+00', NULL, NULL, 8, NULL, '\x0102040117'),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '2026-12-31 08:46:58.131+00', NULL, NULL, 8, NULL, '\x010202012a04'),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '2026-12-31 08:46:58.133+00', NULL, NULL, 9, NULL, '\x010203012a02c00df919909f839f808983c0a79c8f02'),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '2026-12-31 08:47:00.033+00', NULL, NULL, 6, NULL, '\x01000101000774696d656f7574'),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', '2026-12-31 08:46:58.351+00', NULL, NULL, 6, NULL, '\x010202013602'),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', '2026-12-31 08:46:58.353+00', NULL, NULL, 7, NULL, '\x010203013602f61be515808082f0ff8f84e0ff1f'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.887+00', NULL, NULL, 7, NULL, '\x010009010001'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.889+00', NULL, NULL, 8, NULL, '\x010203012302d510811fc0cf839f808c91c08fcc8f01'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.894+00', NULL, NULL, 10, NULL, '\x0102110102'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.897+00', NULL, NULL, 12, NULL, '\x0102150101'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.901+00', NULL, NULL, 14, NULL, '\x0102140102'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.901+00', NULL, NULL, 15, NULL, '\x01020001020400040872657369676e6564'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.901+00', NULL, NULL, 16, NULL, '\x01040ec0cf839f808c83c08f9c1f00000400'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.901+00', NULL, NULL, 17, NULL, '\x01040f2e020101'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.903+00', NULL, NULL, 18, NULL, '\x010403012e029316b823c0cf839f808ca1c087ae1f'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.907+00', NULL, NULL, 20, NULL, '\x0104120101'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.907+00', NULL, NULL, 21, NULL, '\x01040000010101040764726f70706564'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.907+00', NULL, NULL, 22, NULL, '\x01060ec0cf839f808c83c08f9c1f00010400'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.907+00', NULL, NULL, 23, NULL, '\x01060f17030101'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.91+00', NULL, NULL, 24, NULL, '\x010603011702970bbb14c0cf839f808c89c08f9c8f01'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.913+00', NULL, NULL, 26, NULL, '\x0106110102'),
	('d251726c-0314-4ea4-83db-8348d0247a71', '2026-12-31 08:46:58.93+00', NULL, NULL, 6, NULL, '\x010202013f00'),
	('f2d41b4b-cdff-4ad3-9d3a-1e1c86d471a0', '2026-12-31 08:47:00.096+00', NULL, NULL, 5, NULL, '\x01001601000001'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.297+00', NULL, NULL, 5, NULL, '\x010203012401b621aa95808080a09055'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.303+00', NULL, NULL, 8, NULL, '\x010202013803'),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', '2026-12-31 08:47:03.436+00', NULL, NULL, 5, NULL, '\x010203012402d510b823c0e7c187c08dcd808edc1e'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:47:04.276+00', NULL, NULL, 29, NULL, '\x01000c019cf1bcecdf68'),
	('d38cd225-1521-473e-98e4-d436aff71328', '2026-12-31 08:47:04.279+00', NULL, NULL, 7, NULL, '\x01000c019cf1bcecdf68'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.873+00', NULL, NULL, 5, NULL, '\x010008000473616c74'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.883+00', NULL, NULL, 6, NULL, '\x01000a003c'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.892+00', NULL, NULL, 9, NULL, '\x0102100002'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.896+00', NULL, NULL, 11, NULL, '\x0102130001'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.899+00', NULL, NULL, 13, NULL, '\x0102130002'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.906+00', NULL, NULL, 19, NULL, '\x0104100002'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.912+00', NULL, NULL, 25, NULL, '\x0106100002'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:46:58.915+00', NULL, NULL, 27, NULL, '\x0106130001'),
	('d251726c-0314-4ea4-83db-8348d0247a71', '2026-12-31 08:46:58.927+00', NULL, NULL, 4, NULL, '\x010202003500'),
	('d251726c-0314-4ea4-83db-8348d0247a71', '2026-12-31 08:46:58.927+00', NULL, NULL, 5, NULL, '\x0102040035'),
	('b506a2d0-6558-4f3b-8ffd-fec7b87d9ede', '2026-12-31 08:47:00.079+00', NULL, NULL, 2, NULL, '\x01001700'),
	('f2d41b4b-cdff-4ad3-9d3a-1e1c86d471a0', '2026-12-31 08:47:00.099+00', NULL, NULL, 6, NULL, '\x010203003602911c8717c0cf979c808c83c08f9c1f'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.299+00', NULL, NULL, 6, NULL, '\x010202001f02'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.301+00', NULL, NULL, 7, NULL, '\x010203001f01950ad48a808082a09055'),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', '2026-12-31 08:47:03.449+00', NULL, NULL, 6, NULL, '\x010202002b02'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:47:04.264+00', NULL, NULL, 28, NULL, '\x01000c00faf0bcecdf68'),
	('d38cd225-1521-473e-98e4-d436aff71328', '2026-12-31 08:47:04.266+00', NULL, NULL, 6, NULL, '\x01000c00faf0bcecdf68'),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '2026-12-31 08:47:04.289+00', NULL, NULL, 30, NULL, '\x01000d00'),
	('d38cd225-1521-473e-98e4-d436aff71328', '2026-12-31 08:47:04.292+00', NULL, NULL, 8, NULL, '\x01000d00'),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '2026-12-31 08:47:04.317+00', NULL, NULL, 7, NULL, '\x010202000d03'),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '2026-12-31 08:47:04.322+00', NULL, NULL, 8, NULL, '\x010203000d01950ad48a80808280a855'),
	('94ca0ab8-8908-4162-96cf-f10e96520ace', '2026-12-31 08:47:04.371+00', 5123388761216041040, 538690443, 5, NULL, '\x0100080006706570706572');
INSERT INTO folds VALUES
	('15af7d17-6a72-4dcd-892f-8659ef84f848', 1, 2, '\x0102e80700b0aabfb4d9684401000500096963656c616e64696301000106666163696e6700067365727665720000000135d552840050d0d8f03723a71b3917b92746f6503da455dc1cad260b463487f900080f01000701000977697468647261776e00'),
	('542b2944-7f99-47d1-b585-728692ecf550', 1, 2, '\x0102e80700f8acbfb4d9685201000500156963656c616e6469635f747261646974696f6e616c01000108646961676f6e616c000673657276657200000001d7c89a067d2abeeb1c4f7b732acb55a7a89d27a54ab7eabf073a39b1643a9cf200080f01000701000977697468647261776e00'),
	('90bb47d2-c899-4768-a8aa-29ace2d382f8', 1, 2, '\x0102e80700bab4bfb4d9683e010005000a6c6f6e675f6e617264790100000006736572766572000000013c19731641312468de1a5d9daff73587031428d4f54b466fd931d05ccd37795100060f01000701000977697468647261776e00'),
	('a15a9e9a-3355-41c8-bf81-407f42c0576b', 1, 95, '\x015fe80700b0b1bfb4d96845010005000a6261636b67616d6d6f6e0101000180a30580f524010673657276657200010001294878930052962a169ca3216280953657b2644c8e7de554e1deeeaec367c70f00080601000601000000001201020ec0cf839f808c83c08f9c1f0000000000000701020f3f010100040808fd101409042b0c060a050cf911002a040406220aca09041f0c0604890a5611001f0404036208400904100c04123f04bf11000b0608032c031102f602db0904360c080c3c0f9c110023040608760d6f0904410c040efa1224110021060a08760840082508250904150c080489079811002b040c08fd0aca0906160e08077d077d07b307b311002e04080b87104a09040c0c0a077d0510110016060e060705d1059b05800904150c0404a407b311003706040e110e110d8a0d8a0904350c0e08550efa11002204060cb00a2609042d0c060c3c0fb7110016060817e105650565056509043e0c04108d07ce11001704040730098409042d0c040ca80f8111000b060602c002c002c002c00906190c04061e0efa110023040409d50e470904290c0603960d14110017040406fa08ac09043f0c04092d123f1100230404094e0d6f0904290c04032a0c3c1100380404109b0d6f09040e0c0403450ca811000b060602a502a502a502a50904380c0211160efa110037060c0d370d360d360d360904190c0407470d4811003404040d36054a0904230c040a3b0d4a11001a04040fda054909042e0c040fee0aa7110016050405490549054900001301020000010101000a706c617965645f6f757400000b01000101000573636f726500'),
	('977efdf3-3e1c-4703-9f83-29bd645a07cf', 1, 135, '\x018701e80700b2adbfb4d9685901000500156963656c616e6469635f747261646974696f6e616c01000108646961676f6e616c0180a30580f524010673657276657200010001044fd26a77cc5b0a60acb3d54afbe4b61f723c2c0079598d5f7efedcb5bb85e100080601000601000000000f01020eaa9580808080a8550000000000000601020f21010000000701020f2302010011002b0200090a380b04109b110024030411c70904360a0011003e030611e209042c0c042fdd0ce90904100c080405109b1100410304372b0904410b040ff9110037040633ab324c110018020009040c0b04043a11002e030436a109040b0c04296829170904220a00110015030405150904160c04068e06580904170a0011002202000904370c040dc034a10904360a0011000c030402f60904240b06110711000b040802db02c011000c03082a0d09080e0b08036511000e030604a60904230a0011000f0304048b090a370a0009042b0a0011001f0304047009042e0b040ff911001802000904360a001100380304110709081a0b0411c711000c030403b309083e0b04113d1100330304039809083d0c04109b03471100330304037d09080f0b0602c411003f0306101409043e0b0411c7110024030411e20912220a00110022020009060f0b04048b11002302000906290b04040811002c04040c440bd811000b040803ce03b311003f030a104a090c0f0b0403e91100100404121804dc09080e0b0403661100160404074b071511000f030804550906420c040ff911c709040c0b04048b11001902000904190a00110042060410ec104a121836bc00001301020000010101000a706c617965645f6f757400000b01000101000573636f726500'),
	('8a407d62-4997-402c-a293-a75887315011', 1, 79, '\x014fe80700f2aabfb4d9684d01000500096963656c616e64696301000108646961676f6e616c0180a30580f52401067365727665720001000100ccb2d52e1e463c2d182c621333effb0183a06d9284d4a146d6b81f31340e54000c0601000601000000000f01020eaa9580808080a8550000000000000701020f330101000314051509040c0b0803e9110021040a0a262ecd11001802000906190a00110042061211fd366b11e2365011002a02000908410b04357811003f030612180904210c042e61084009043e0b0411fd1100410306368609023d0c04366b0404110042060610ec123311a9110711000d0304039809042c0c0430b5307f09043f0b04102f11002c020011000b0306040811000e030403e909040b0c0402db02c00904410b0411c711002e0304108009040f0b0403b311000e030402c40904180a0011002b020009040b0c040398037d0902200a0011002a02000906180a0011003502000904200a0011003502000904330b02036211001802000904400b0434f100001301020001010100010a706c617965645f6f757400000b01000101010573636f726500'),
	('b697b7f9-ed47-4b13-ac70-8ada85d4a40f', 1, 5, '\x0105e80700f4a8ccd4bf684401000500096963656c616e64696301000106666163696e670006736572766572000000019338a1130712c42b025bba6e35889ccf526da82b86972e29478cb18b4c66368300200601000601000000001001020eaa958080808080d42a0000000000000701020f2401010100d080f3df190f0100070100096162616e646f6e656400'),
	('e131092c-8b08-4bd6-9199-19c8290802f9', 1, 2, '\x0102e80700d8a8ccd4bf684401000500096963656c616e64696301000106666163696e67000673657276657200000001d823baa9dfd7dbbf98715237a1dda8d37046f6af8158a935634c1cbd30010c70009087f3df190c01000700076578706972656400'),
	('626c5dde-6f22-425f-a6e0-781fb2d04a57', 1, 189, '\x01bd01e80700e6b4bfb4d96845010005000a6c6f6e675f6e617264790100000180a30580f524010673657276657200010001ab7ea25740a39f42d60c2cf47ca0cf0342a40c08b1b2228c3c7a7e8c13c37f1900080601000601000000001101020e808080f8ff8f80f0ff1f0000000000000701020f2e0101010c0810800aca11003e040411c406fa09040c0c0402c0079f1100220404094e0b8709042a0c0406580c9511000d04040512089109040e0c0403980c2911004004040cb011a909020b0e06037d0362041f0404110022040409690aca09042b0c0408e20ae51100200404073009180904210e0208e208910891084011003604060b510d6f0902200c0605650a291100240404098410d109041a0c040565118e1100150404051206070904170c0405b6094e11004104040f3a11a90908220c08080a0cb311000c040e045505d109040f0c0804c10ece11002a040406c40ba209040f0c0403ce0f3d11002b040c08ac0aaf0906210e1808c7087609ba09691100230408099f0d6f0904150c0c031106a911002004100a26074b0908200c0408e2060711003f0404099f10ec0904210e0a08e20891085b084011004004040cb010ec0904340c040f8e078111003804040ece10d10904370e080f8e0f1f0ee90e9811001a040406070ff909040b0e04043a041f0404040411000b0606039802c002c002c00904400c040b6c11fd11000d0404051208910904220c0408760c5f110042040611c4104a090a200c04059b096911001a040406fa10ec0908150c0403ce063d11002a040e06220aca0904370d040df60f730f04110017040405ec080a09043d0c0403ce102f11002106080a260a0b09d509840902420e061065123311fd11a911003d040c04a610d10906160e0606df06df06a906a911003f0404099f102f0904180c0405d10c5f11003804040f3a10ec0904360c060df60bf311003e04060715104a09060b0e0403ce03b303980404110021060e096909180840080a0904360c0a0b6c0da5110040040411c40c0e0906370e0a0df60f8e0f1f0e9811003504080a260ddb090a0d0c06085b031111003f040a0918106509083f0c06085b12181100200404074b082509043e0c04118e06c411003f0404099f10ec09061a0c04121807661100190404079c0d540908350c0408760ece110037060a0f040e7d0df60d6f0904160b0406a9110024040608ac0ff909041a0c0412180766110042060411c4112210800fde0904190c040ece06a911004206040fdb0fdb0fda0fda0904160b04059b11003f04040fda07ed0904350c040f7309f0110020040407ed05490904210e04099f094e07fa07f911000d040407ed02a509043d0c040fe502b111003804060fd90d350904370e0a0d410d410d410d4111002404040fd907ed00001301020000010101000a706c617965645f6f757400000b01000101000573636f726500'),
	('d438c93e-875b-4d47-86ad-af3e262d8ffa', 1, 2, '\x0102e80700feb0bfb4d9683e010005000a6261636b67616d6d6f6e010100000673657276657200000001651fdb37b02efc020812b9892e3d370a796ed94047694c4d85b79c00a26c581e00080f01000701000977697468647261776e00'),
	('3f6b42e1-7ae7-406b-8e59-b46c8c4e8586', 1, 35, '\x0123e80700c0cfbfb4d9681e010005000a6261636b67616d6d6f6e05010000066d616e75616c0000000000000601000601000000001201020ec0cf839f808c83c08f9c1f0000000000000701020f220001010c000c3c097e01003e040011c419760900370e000dcf0e3d0f810f810000050102100002000005010212010100001001020000010101000764726f7070656400001201040ec0cf839f808c83c08f9c1f0001000000000701040f150001000400079c05120900370e0021fd0f810fb70fb701004004000ccb11730000050104100102000005010412000100001001040001010101010764726f7070656400001201060ec0cf839f808c83c08f9c1f0001010000000701060f3400010004000e11079c0900400c00123f0cf900000501061000020000050106110102010042060011c4118e109b109b0900150c0006c004bf00001101060001020401050872657369676e656400000b01000101010573636f726500'),
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', 1, 35, '\x0123e807009cd0bfb4d9681e010005000a6261636b67616d6d6f6e05010000066d616e75616c0000000000000601000601000000001201020ec0cf839f808c83c08f9c1f0000000000000701020f220001010c000c3c097e01003e040011c419760900370e000dcf0e3d0f810f810000050102100002000005010212010100001001020000010101000764726f7070656400001201040ec0cf839f808c83c08f9c1f0001000000000701040f150001000400079c05120900370e0021fd0f810fb70fb701004004000ccb11730000050104100102000005010412000100001001040001010101010764726f7070656400001201060ec0cf839f808c83c08f9c1f0001010000000701060f3400010004000e11079c0900400c00123f0cf900000501061000020000050106110102010042060011c4118e109b109b0900150c0006c004bf00001101060001020401050872657369676e656400000b01000101010573636f726500'),
	('285c452a-729c-4693-807f-b03d922892ab', 1, 10, '\x010ae80700be84c0b4d9682202010701000005000a6261636b67616d6d6f6e00010000066d616e75616c0000000000000601000601000000001201020ec0cf839f808c83c08f9c1f00000000000005010219020000000701020f1f0001000400032c08400000050102100104000005010212000200001001020001010200020764726f707065640000040100010000');
INSERT INTO installation VALUES
	(true, '\xa1274f57ee86461ca32531362964bc9d99788ffb2b5e40629e528be0f9be7129', '2026-12-31 08:47:04.591+00', false);
INSERT INTO jobs VALUES
	('b697b7f9-ed47-4b13-ac70-8ada85d4a40f', '00000000-0000-0000-0000-000000000000', 'b697b7f9-ed47-4b13-ac70-8ada85d4a40f', NULL, '2026-12-31 08:56:57.650841+00', 0, 'fold', NULL, false),
	('15af7d17-6a72-4dcd-892f-8659ef84f848', '00000000-0000-0000-0000-000000000000', '15af7d17-6a72-4dcd-892f-8659ef84f848', NULL, '2026-12-31 08:56:57.692952+00', 0, 'fold', NULL, false),
	('8a407d62-4997-402c-a293-a75887315011', '00000000-0000-0000-0000-000000000000', '8a407d62-4997-402c-a293-a75887315011', NULL, '2026-12-31 08:56:57.836928+00', 0, 'fold', NULL, false),
	('542b2944-7f99-47d1-b585-728692ecf550', '00000000-0000-0000-0000-000000000000', '542b2944-7f99-47d1-b585-728692ecf550', NULL, '2026-12-31 08:56:57.85688+00', 0, 'fold', NULL, false),
	('e131092c-8b08-4bd6-9199-19c8290802f9', '00000000-0000-0000-0000-000000000000', 'e131092c-8b08-4bd6-9199-19c8290802f9', NULL, '2026-12-31 08:56:58.037133+00', 0, 'fold', NULL, false),
	('977efdf3-3e1c-4703-9f83-29bd645a07cf', '00000000-0000-0000-0000-000000000000', '977efdf3-3e1c-4703-9f83-29bd645a07cf', NULL, '2026-12-31 08:56:58.096725+00', 0, 'fold', NULL, false),
	('d438c93e-875b-4d47-86ad-af3e262d8ffa', '00000000-0000-0000-0000-000000000000', 'd438c93e-875b-4d47-86ad-af3e262d8ffa', NULL, '2026-12-31 08:56:58.11562+00', 0, 'fold', NULL, false),
	('a15a9e9a-3355-41c8-bf81-407f42c0576b', '00000000-0000-0000-0000-000000000000', 'a15a9e9a-3355-41c8-bf81-407f42c0576b', NULL, '2026-12-31 08:56:58.321659+00', 0, 'fold', NULL, false),
	('90bb47d2-c899-4768-a8aa-29ace2d382f8', '00000000-0000-0000-0000-000000000000', '90bb47d2-c899-4768-a8aa-29ace2d382f8', NULL, '2026-12-31 08:56:58.336816+00', 0, 'fold', NULL, false),
	('626c5dde-6f22-425f-a6e0-781fb2d04a57', '00000000-0000-0000-0000-000000000000', '626c5dde-6f22-425f-a6e0-781fb2d04a57', NULL, '2026-12-31 08:56:58.739422+00', 0, 'fold', NULL, false),
	('2a1ff14b-eb19-45ff-bb79-798cbf39817e', '00000000-0000-0000-0000-000000000000', '2a1ff14b-eb19-45ff-bb79-798cbf39817e', NULL, '2026-12-31 08:56:58.94583+00', 0, 'fold', NULL, false),
	('476a3812-bb54-46b8-bc46-433b3541abdc', '00000000-0000-0000-0000-000000000000', '476a3812-bb54-46b8-bc46-433b3541abdc', NULL, '2026-12-31 08:56:58.988229+00', 0, 'fold', NULL, false),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '00000000-0000-0000-0000-000000000000', 'fc15c04a-1f59-4bb0-bc17-94093f7d18d0', NULL, '2026-12-31 08:57:00.034703+00', 0, 'fold', NULL, false),
	('4b720f5b-a211-4f7f-b99f-f5146e62ab51', '00000000-0000-0000-0000-000000000000', '4b720f5b-a211-4f7f-b99f-f5146e62ab51', NULL, '2026-12-31 08:57:00.053282+00', 0, 'fold', NULL, false),
	('61f0a33f-8a4f-4d36-8db4-3c2bcd86a58e', 'ffffffff-ffff-ffff-ffff-ffffffffffff', '61f0a33f-8a4f-4d36-8db4-3c2bcd86a58e', NULL, '2026-12-31 08:47:08.210345+00', 0, 'tournament', NULL, false),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '00000000-0000-0000-0000-000000000000', '22a8c8e5-c92d-4381-b01a-ff7276cb775f', NULL, '2026-12-31 08:57:03.338238+00', 0, 'fold', NULL, false),
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '572b7caf-e321-4802-98c0-f88d35fd4fcd', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'f5c8342a-4bda-418a-b052-b5fdc69e0c14', '2026-12-31 08:47:05.033002+00', 1, 'mail', '{"confirmation":{"at":"2026-12-31T08:47:03.395Z","address":"asa@club.example"}}', false),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '00000000-0000-0000-0000-000000000000', '02892bb3-6f75-4df6-bc95-b1e76698c587', NULL, '2026-12-31 08:57:04.34107+00', 0, 'fold', NULL, false),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', '479a9daf-e59b-41dd-9400-6d990eda839b', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '6e0dea97-323a-49c5-9d87-e3a312baf8fd', '2026-12-31 08:47:08.007527+00', 1, 'push', '{"device_id":"63e0133b-2d76-4b1f-9282-927a2c6e0a3c","notice":{"at":"2026-12-31T08:47:03.436Z","kind":"turn.started","player_id":"ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d","match_id":"d69c894e-2265-4f02-8d59-9f0fc69e3c48","opponent_id":"46b25b13-38e7-4665-b553-43a834756581","version":5,"variant":"backgammon","phase":"roll","deadline":null,"last_play":"24/21 13/7","result":null,"reason":null,"tournament_id":null}}', false);
INSERT INTO matches VALUES
	('b697b7f9-ed47-4b13-ac70-8ada85d4a40f', '\x096e4236fecd3f074c30f1f544acfc9ba8948281d8a90809ae9e1ec5b3655a4b', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'y0nGmxX_eB34Vs05', false, false, NULL, NULL, NULL, 'icelandic', 'cancelled', '2026-11-21 08:46:57.594+00', '2026-12-31 08:46:57.65+00', NULL, '2026-12-31 08:46:57.65+00', 5, '\x01096963656c616e64696301000106666163696e6700067365727665720000019338a1130712c42b025bba6e35889ccf526da82b86972e29478cb18b4c663683f4a8ccd4bf680963616e63656c6c65640000000000000000000000010100aa958080808080d42a0104000100000005e4a9bfb4d96805e4a9bfb4d96801', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '\x6513814bc96aafbe5dfabb99685cf48a2d731ccbe26018f1c170e97a71b23ad7', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'BfrQR4cs6V2hITjf', false, false, NULL, NULL, NULL, 'icelandic_traditional', 'playing', '2026-12-31 08:46:57.86+00', NULL, NULL, '2026-12-31 08:46:57.878+00', 9, '\x01156963656c616e6469635f747261646974696f6e616c03000108646961676f6e616c00067365727665720000011453994f922edb5099170c0dcb1564863f89e539d1bb2fa19367ed6a140abef188adbfb4d96807706c6179696e670000000000000000000000010100aa9580808080a8550002010e0100000009acadbfb4d96809acadbfb4d96804', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('bc6ac3c2-fec1-428b-b78e-07c9d3cb4f40', '\x7821d06d24a71005e92c95d1eaf0f7fb3624ca301fc40385d7d291267f134f0a', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'WcZ9HE98umuo3CzK', false, false, NULL, NULL, '2027-01-14 08:46:57.682+00', 'icelandic', 'open', '2026-12-31 08:46:57.682+00', NULL, NULL, '2026-12-31 08:46:57.682+00', 1, '\x01096963656c616e64696301000106666163696e670006736572766572000001ef7f382e1225e32170b4531f34b448d797ff0b60c9655974ba321f1255763e3da4aabfb4d968046f70656e0000000000000000000000000001a4aabfb4d96801a4aabfb4d96800', 0, NULL, NULL, NULL, NULL, 1, 'none', NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('15af7d17-6a72-4dcd-892f-8659ef84f848', '\x5855454b414ed6652132da484557447e7a03ff6a538fc00bcdcd6525bcf7311c', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'HiXgcE9OAZ3OZxWr', false, false, NULL, NULL, NULL, 'icelandic', 'cancelled', '2026-12-31 08:46:57.688+00', '2026-12-31 08:46:57.692+00', NULL, '2026-12-31 08:46:57.692+00', 2, '\x01096963656c616e64696301000106666163696e67000673657276657200000135d552840050d0d8f03723a71b3917b92746f6503da455dc1cad260b463487f9b0aabfb4d9680963616e63656c6c65640000000000000000000000000002b8aabfb4d96802b8aabfb4d96800', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '\x5a983e1084c6d9c2c40c2e0e3bdd937350a6bddd11f21db458254d74394aa183', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'DlDCUrcs1yevzdu9', false, false, NULL, NULL, NULL, 'icelandic', 'playing', '2026-12-31 08:46:57.696+00', NULL, NULL, '2026-12-31 08:46:57.714+00', 9, '\x01096963656c616e64696303000106666163696e6700067365727665720000012756dd741e6e01d2683d96672d31b6cfbec6cd2169d406be5fb871d06b3c4977c0aabfb4d96807706c6179696e670000000000000000000000010100d48a8080928080a815010201100100000009e4aabfb4d96809e4aabfb4d96804', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('8a407d62-4997-402c-a293-a75887315011', '\x386f3613476f6f74887fcb9329650caf8b4d7a7575cc9399c4ff060ebadf50f3', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, NULL, true, true, NULL, NULL, NULL, 'icelandic', 'finished', '2026-12-31 08:46:57.721+00', '2026-12-31 08:46:57.836+00', '2026-12-31 08:40:00+00', '2026-12-31 08:46:57.836+00', 79, '\x01096963656c616e64696301000108646961676f6e616c0180a30580f524010673657276657200000100ccb2d52e1e463c2d182c621333effb0183a06d9284d4a146d6b81f31340e54f2aabfb4d9680866696e697368656401010573636f726500010100000000000000010100bf808080f085808001000400010000018090e4c0048090e4c0040000004fd8acbfb4d9684fd8acbfb4d96825', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('94d19e1c-fb86-401e-a380-913cb906b756', '\x5a865874d6b4354a8307266f49c401edeb96aa1a6cd6ffd654b7f91d5991bec7', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'vvHnZk2fTnYF14_i', false, false, NULL, NULL, '2027-01-14 08:46:57.847+00', 'icelandic_traditional', 'open', '2026-12-31 08:46:57.847+00', NULL, NULL, '2026-12-31 08:46:57.847+00', 1, '\x01156963656c616e6469635f747261646974696f6e616c01000108646961676f6e616c000673657276657200000187579fbcfa86685875e0659a27197d0a6296cd36849bc16e91c266a760f1ba7ceeacbfb4d968046f70656e0000000000000000000000000001eeacbfb4d96801eeacbfb4d96800', 0, NULL, NULL, NULL, NULL, 1, 'none', NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('542b2944-7f99-47d1-b585-728692ecf550', '\x5fd8ee339ae2898b2bfee9318e1ef56378f037e84c9832430a18b2af8b8c5750', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'lCZ6FiDA_XCsB-rY', false, false, NULL, NULL, NULL, 'icelandic_traditional', 'cancelled', '2026-12-31 08:46:57.852+00', '2026-12-31 08:46:57.856+00', NULL, '2026-12-31 08:46:57.856+00', 2, '\x01156963656c616e6469635f747261646974696f6e616c01000108646961676f6e616c0006736572766572000001d7c89a067d2abeeb1c4f7b732acb55a7a89d27a54ab7eabf073a39b1643a9cf2f8acbfb4d9680963616e63656c6c6564000000000000000000000000000280adbfb4d9680280adbfb4d96800', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('e131092c-8b08-4bd6-9199-19c8290802f9', '\x68ed622209ab2557355249d6a969e3d737b4e38b9a1b79250763f588f7c836cc', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'U6DRNxqNByzIS98T', false, false, NULL, NULL, NULL, 'icelandic', 'cancelled', '2026-11-21 08:46:57.58+00', '2026-12-31 08:46:58.036+00', NULL, '2026-12-31 08:46:58.036+00', 2, '\x01096963656c616e64696301000106666163696e670006736572766572000001d823baa9dfd7dbbf98715237a1dda8d37046f6af8158a935634c1cbd30010c70d8a8ccd4bf680963616e63656c6c65640000000000000000000000000002e8afbfb4d96802e8afbfb4d96800', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '\xdd61d8889a04bc5d3f576bd98896002b4b78e28d0759d1f8f7b79dca2b336676', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'ykT1YNtooBKx_WGi', false, false, NULL, NULL, '2026-12-31 09:02:57.666+00', 'icelandic', 'playing', '2026-11-21 08:46:57.625+00', NULL, NULL, '2026-12-31 08:46:57.672+00', 10, '\x020300d80403000301096963656c616e64696301000106666163696e6701d804d804010673657276657200000144b2acbe9a651968d546623fd015348ee3c8b6bd5e187e609f1ddeb04716c3afb2a9ccd4bf6807706c6179696e670000000000000000000000010100aa958080808080d42a0102014101000001809f49809f490184c988b5d96800000a90aabfb4d9680a90aabfb4d96804', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('977efdf3-3e1c-4703-9f83-29bd645a07cf', '\xa652b87cd86bdd60b036f3d9dc7534e914bfe6c8732aeb2edb80e2a8e24a8cd5', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, NULL, true, true, NULL, NULL, NULL, 'icelandic_traditional', 'finished', '2026-12-31 08:46:57.881+00', '2026-12-31 08:46:58.096+00', '2026-12-31 08:40:00+00', '2026-12-31 08:46:58.096+00', 135, '\x01156963656c616e6469635f747261646974696f6e616c01000108646961676f6e616c0180a30580f5240106736572766572000001044fd26a77cc5b0a60acb3d54afbe4b61f723c2c0079598d5f7efedcb5bb85e1b2adbfb4d9680866696e697368656401000573636f7265010001000000000000000101008f8080c2f007000400010000018090e4c0048090e4c0040000008701e0b0bfb4d9688701e0b0bfb4d96842', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('cea48c5a-e77f-4963-bc5f-62f130d26c87', '\xb51e99f05d1ffc65a4ff46a398c3f839d557019c75cefd57be7d6ab9926d2ff0', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'jjsL9KL3mAbfJhra', false, false, NULL, NULL, '2027-01-14 08:46:58.106+00', 'backgammon', 'open', '2026-12-31 08:46:58.106+00', NULL, NULL, '2026-12-31 08:46:58.106+00', 1, '\x010a6261636b67616d6d6f6e0101000006736572766572000001de35675efb439145c31bee923247495808d54282e9cabd83d89064e1c6e11d38f4b0bfb4d968046f70656e0000000000000000000000000001f4b0bfb4d96801f4b0bfb4d96800', 0, NULL, NULL, NULL, NULL, 1, 'none', NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('d438c93e-875b-4d47-86ad-af3e262d8ffa', '\x897adfd64dcfff8af86bb9414a820ed20d1c8a001f46b190e19afb93338d8f3d', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'q8AOCJjyYF3u0k6b', false, false, NULL, NULL, NULL, 'backgammon', 'cancelled', '2026-12-31 08:46:58.111+00', '2026-12-31 08:46:58.115+00', NULL, '2026-12-31 08:46:58.115+00', 2, '\x010a6261636b67616d6d6f6e0101000006736572766572000001651fdb37b02efc020812b9892e3d370a796ed94047694c4d85b79c00a26c581efeb0bfb4d9680963616e63656c6c6564000000000000000000000000000286b1bfb4d9680286b1bfb4d96800', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '\x4efda5e8ab51ac2546f6f5b47304b10d880147148ef7977bb62792fe82612be9', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, '78zcRpLFRmb_LjVa', false, false, NULL, NULL, NULL, 'backgammon', 'playing', '2026-12-31 08:46:58.118+00', NULL, NULL, '2026-12-31 08:46:58.133+00', 9, '\x010a6261636b67616d6d6f6e0301000006736572766572000001d4b50fa233d36db4339609493e063f18e7d0695a9fac44f2dd1167c07fccfb488cb1bfb4d96807706c6179696e670000000000000000000000010100909f839f808983c0a79c8f020001000100000009aab1bfb4d96809aab1bfb4d96804', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('a15a9e9a-3355-41c8-bf81-407f42c0576b', '\xf0f761c1f5f8bfb20d49f861f820faba244a176fd130f2cc7fa4d792742b26ff', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, NULL, true, true, NULL, NULL, NULL, 'backgammon', 'finished', '2026-12-31 08:46:58.136+00', '2026-12-31 08:46:58.321+00', '2026-12-31 08:40:00+00', '2026-12-31 08:46:58.321+00', 95, '\x010a6261636b67616d6d6f6e0101000180a30580f5240106736572766572000001294878930052962a169ca3216280953657b2644c8e7de554e1deeeaec367c70fb0b1bfb4d9680866696e697368656401000573636f726501000100000000000000010100ffff818080c0878080e0bf07010400010000018090e4c0048090e4c0040000005fa2b4bfb4d9685fa2b4bfb4d9682d', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('e07385e9-3aa5-479d-aba2-9044b79bb077', '\x4dd01c206becde90dd9ef8b817718b316f0bfad35d4cc30dd9b44155ed2716fa', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'ji4fJxG_3O-8kIQq', false, false, NULL, NULL, '2027-01-14 08:46:58.328+00', 'long_nardy', 'open', '2026-12-31 08:46:58.328+00', NULL, NULL, '2026-12-31 08:46:58.328+00', 1, '\x010a6c6f6e675f6e617264790100000006736572766572000001af8f17e65df31bd88f1f1ff87b92fd3c59e529c749813829c2cc2faccac7abd1b0b4bfb4d968046f70656e0000000000000000000000000001b0b4bfb4d96801b0b4bfb4d96800', 0, NULL, NULL, NULL, NULL, 1, 'none', NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('90bb47d2-c899-4768-a8aa-29ace2d382f8', '\xc217bb74ac3f05b9e903172e96b16efb170234da37c3d19d8788cf88072b866d', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, 'IVqSLsrtw5MEeeMI', false, false, NULL, NULL, NULL, 'long_nardy', 'cancelled', '2026-12-31 08:46:58.333+00', '2026-12-31 08:46:58.336+00', NULL, '2026-12-31 08:46:58.336+00', 2, '\x010a6c6f6e675f6e6172647901000000067365727665720000013c19731641312468de1a5d9daff73587031428d4f54b466fd931d05ccd377951bab4bfb4d9680963616e63656c6c65640000000000000000000000000002c0b4bfb4d96802c0b4bfb4d96800', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', '\xa091d861ce92743a72c79db84e1161a55c1fd15988063387d27f312ebe261be0', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'YvLWlaMFzKYgJDFI', false, false, NULL, NULL, NULL, 'long_nardy', 'playing', '2026-12-31 08:46:58.34+00', NULL, NULL, '2026-12-31 08:46:58.353+00', 7, '\x010a6c6f6e675f6e617264790300000006736572766572000001b0d5ba52cf391b7626343817f325147e6c54fef0dff32512f120111bf2e065e4c8b4bfb4d96807706c6179696e670000000000000000000000010100808082f0ff8f84e0ff1f0001000100000007e2b4bfb4d96807e2b4bfb4d96802', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '\x99515d366d94dce98580749eae762fc82ea9834414c25a71397dafe83d891875', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'ukl1tEyXxnTWZzM1', false, false, NULL, NULL, '2027-01-06 18:22:58.858+00', 'backgammon', 'playing', '2026-12-31 08:46:58.838+00', NULL, NULL, '2026-12-31 08:47:04.289+00', 30, '\x010a6261636b67616d6d6f6e0f01000180a30580f52401067365727665720000019ed087c45423c8d5f5b8b7abc566108709cda0459412d863db067bdf632fd423acbcbfb4d96807706c6179696e670001040000010473616c740000010000010300c0cf839f808c89c08f9c8f01000b0002010100018090e4c004c0b9ebc00401ba8defbee06800019cf1bcecdf681ec291c0b4d9681bc6bdbfb4d96803', 0, NULL, NULL, 1502, 1498, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('626c5dde-6f22-425f-a6e0-781fb2d04a57', '\x82255b428f0df4fd14efaea657139a1d9a27cd5128991872fe93d0acfab5c851', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, NULL, true, true, NULL, NULL, NULL, 'long_nardy', 'finished', '2026-12-31 08:46:58.355+00', '2026-12-31 08:46:58.738+00', '2026-12-31 08:40:00+00', '2026-12-31 08:46:58.738+00', 189, '\x010a6c6f6e675f6e617264790100000180a30580f5240106736572766572000001ab7ea25740a39f42d60c2cf47ca0cf0342a40c08b1b2228c3c7a7e8c13c37f19e6b4bfb4d9680866696e697368656401000573636f726501000100000000000000010100ffff818080c0ff80c03f010400010000018090e4c0048090e4c004000000bd01e4babfb4d968bd01e4babfb4d9685c', 0, NULL, NULL, 1500, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('d251726c-0314-4ea4-83db-8348d0247a71', '\x5e9c73600bc06c05cee413577752421019d15216f7fe96599287216e79a7e1a4', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'wAm3S8dECBF02InB', false, false, NULL, NULL, NULL, 'backgammon', 'playing', '2026-12-31 08:46:58.918+00', NULL, NULL, '2026-12-31 08:46:58.93+00', 6, '\x010a6261636b67616d6d6f6e03010000066d616e75616c01c0ffbf80809080e081dbed06000002010001a25b32a52a2c814f70fb2512e6f9567838150ef1c69a76008dc21eb7257ca2bfccbdbfb4d96807706c6179696e670000020000000000000000010101c0ffbf80809080e081dbed060102013f0100000006e4bdbfb4d96806e4bdbfb4d96800', 0, NULL, NULL, 1502, 1498, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('2a1ff14b-eb19-45ff-bb79-798cbf39817e', '\xff2ab844f72944fddfd70128a3e826c054d4411322fc66318763ebc180704971', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '46b25b13-38e7-4665-b553-43a834756581', NULL, false, false, NULL, NULL, NULL, 'icelandic', 'cancelled', '2026-12-31 08:46:58.937+00', '2026-12-31 08:46:58.944+00', NULL, '2026-12-31 08:46:58.944+00', 2, '\x01096963656c616e64696301000106666163696e6700067365727665720000019925739820da91f2ee5e9acfb14bad7d2d6f2936ca9c22ac54b7d8ae69a5ec3df2bdbfb4d9680963616e63656c6c6564000000000000000000000000000280bebfb4d9680280bebfb4d96800', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('8c9230fa-0c55-4a6f-9365-9a95b594f247', '\xa2a895f922943f0c051d621fbe3ff3161ebaac2e6df7d36f3215eef02f88db5a', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, false, false, NULL, NULL, '2027-01-14 08:46:58.992+00', 'icelandic', 'open', '2026-12-31 08:46:58.992+00', NULL, NULL, '2026-12-31 08:46:58.992+00', 1, '\x01096963656c616e64696301000106666163696e670006736572766572000001e9412a532c8cada6111aecc3946b85f65cbdddc3db5eee1e69d6237da0c01bc3e0bebfb4d968046f70656e0000000000000000000000000001e0bebfb4d96801e0bebfb4d96800', 0, NULL, NULL, NULL, NULL, 1, 'none', NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('476a3812-bb54-46b8-bc46-433b3541abdc', '\x8fccbbab0de1db7b400030aa1dfd12292ffdae9d25722214604c3fa79d459aff', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'nj4JNkANhuWkK5zE', false, false, NULL, '8c9230fa-0c55-4a6f-9365-9a95b594f247', NULL, 'icelandic', 'finished', '2026-12-31 08:46:58.965+00', '2026-12-31 08:46:58.987+00', NULL, '2026-12-31 08:46:58.987+00', 5, '\x01096963656c616e64696301000106666163696e670006736572766572000001f8994dab2afdb3803cf263bfe284a86eafd7cb03d2593be38e8d74d3316e9ac2aabebfb4d9680866696e6973686564010107666f726665697400000000000000000000010100aa958080808080d42a0004000100000005d6bebfb4d96805d6bebfb4d96801', 0, NULL, NULL, 1498, 1502, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '\x84d32a32ba1e865b205058fcc8d4e385fbb280da68cc5991627a770fd65deffb', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'RwMNy6g7PC-9QaDl', false, false, NULL, NULL, NULL, 'icelandic', 'finished', '2026-12-31 08:46:59.002+00', '2026-12-31 08:47:00.033+00', NULL, '2026-12-31 08:47:00.033+00', 6, '\x020100d804096963656c616e64696301000106666163696e670101000106736572766572000001c1b25a946d8ed4a51610660750aa983367ac7db36fa09fa3cbb08ae4d2c06f8af4bebfb4d9680866696e697368656401000774696d656f757400000000000000000000010100aa958080808080d42a0104000100000100000000000682cfbfb4d9680682cfbfb4d96801', 0, NULL, NULL, 1498, 1502, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, true, NULL),
	('4b720f5b-a211-4f7f-b99f-f5146e62ab51', '\x52c35ebbc75a95d5bc017033bd1139b8f29162e1e23c869b0f75f6ac0a24b6f4', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '00000000-0000-4000-8000-000000000001', NULL, NULL, false, false, NULL, NULL, NULL, 'icelandic', 'finished', '2026-12-31 08:47:00.047+00', '2026-12-31 08:47:00.052+00', NULL, '2026-12-31 08:47:00.052+00', 5, '\x01096963656c616e64696301000106666163696e6700067365727665720000017f8e304f0c3e90b615aca508e10f9f419f60d62ace8a2e6dd5406f6781a89edb9ecfbfb4d9680866696e6973686564010107666f726665697400000000000000000000010100aa958080808080d42a0104000100000005a8cfbfb4d96805a8cfbfb4d96801', 0, NULL, NULL, 1498, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('3f6b42e1-7ae7-406b-8e59-b46c8c4e8586', NULL, NULL, NULL, NULL, NULL, false, false, '{"importer":"ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d","names":["Ann","Bo"],"warnings":[],"site":"A kitchen table","imported_at":"2026-12-31T08:47:00.064Z","fingerprint":"de0ba9b2-baa9-d2b1-1fa7-a2f793b057e4"}', NULL, NULL, 'backgammon', 'finished', '2026-12-31 08:47:00.064+00', '2026-12-31 08:47:00.064+00', NULL, '2026-12-31 08:47:00.064+00', 35, '\x010a6261636b67616d6d6f6e05010000066d616e75616c000000c0cfbfb4d9680866696e697368656401010573636f726501050000000000000000010300c0ef9e98928083c0a7cc8b03000400020101000023c0cfbfb4d96823c0cfbfb4d96800', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('b506a2d0-6558-4f3b-8ffd-fec7b87d9ede', '\x13e4530843344ca93c099f971de628375ece85aff358dc68cc93979bb6fc3909', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, NULL, true, false, NULL, NULL, '2027-01-11 22:33:40.072+00', 'icelandic', 'open', '2026-12-31 08:47:00.072+00', NULL, '2026-12-31 08:40:00+00', '2026-12-31 08:47:00.079+00', 2, '\x020200c0843d01decfbfb4d968096963656c616e64696301000106666163696e670006736572766572000001daaaf1285e47ab965c95cdca087e68c988ad15daed26b60b82e420b4970c9842d0cfbfb4d968046f70656e0000000000000000000000000002decfbfb4d96801d0cfbfb4d96800', 0, NULL, 2500, NULL, NULL, 1, 'none', 'icelandic,1,false,facing,,server,false', 0, 0, 0, NULL, NULL, false, NULL),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', '\x0dedd24d146b5bbd1a4a10bf35a2c1d7c54abed9cff4a20e94a1df1b37621069', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'JPYZ3eI8IJCG0Pnw', false, false, NULL, NULL, NULL, 'backgammon', 'playing', '2026-12-31 08:47:03.416+00', NULL, NULL, '2026-12-31 08:47:03.449+00', 6, '\x010a6261636b67616d6d6f6e0101010a6e61636b67616d6d6f6e00067365727665720000010110b5fa940c51d9d823d342cc190e69f53fbd4584ec1b9efbf8e810c96a95ebf083c0b4d96807706c6179696e670000000000000000000000010100c0e7c187c08dcd808edc1e0002012b0100000006b284c0b4d96806b284c0b4d96802', 0, NULL, NULL, 1502, 1498, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('f2d41b4b-cdff-4ad3-9d3a-1e1c86d471a0', '\x549830b04dee5510b340908c415f41c645347577330c48118fe6aeb907199acd', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, 'rZ-2qcaWZb0O_HiT', false, false, NULL, NULL, NULL, 'backgammon', 'playing', '2026-12-31 08:47:00.082+00', NULL, NULL, '2026-12-31 08:47:00.099+00', 6, '\x0202040002010a6261636b67616d6d6f6e0501000006736572766572000001e9f9c58c063cc4dfa9e8ecd685b86edff818964e9e1d169208be759a9f852646e4cfbfb4d96807706c6179696e670000000000000000000000010100c0cf979c808c83c08f9c1f010100010000000686d0bfb4d9680686d0bfb4d96801', 0, NULL, NULL, 1502, 1498, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', NULL, NULL, NULL, NULL, NULL, false, false, '{"importer":"ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d","names":["Ann","Cy"],"warnings":[],"side":"black","event_name":"Íslandsmót","site":"A kitchen table","imported_at":"2026-12-31T08:47:00.110Z","played_at":"2019-03-14T00:00:00Z","fingerprint":"d6ed3771-e9b9-eb9a-10b6-f8ab521791e5"}', NULL, NULL, 'backgammon', 'finished', '2026-12-31 08:47:00.11+00', '2026-12-31 08:47:00.11+00', NULL, '2026-12-31 08:47:00.11+00', 35, '\x010a6261636b67616d6d6f6e05010000066d616e75616c0000009cd0bfb4d9680866696e697368656401010573636f726501050000000000000000010300c0ef9e98928083c0a7cc8b030004000201010000239cd0bfb4d968239cd0bfb4d96800', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('285c452a-729c-4693-807f-b03d922892ab', NULL, NULL, NULL, NULL, NULL, false, false, '{"importer":"ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d","names":["Ann","Di"],"warnings":[],"side":"white","imported_at":"2026-12-31T08:47:03.455Z","fingerprint":"4242fa7a-1b67-ae12-dad7-ae8ebd62d13d","is_public":true}', NULL, NULL, 'backgammon', 'finished', '2026-12-31 08:47:03.455+00', '2026-12-31 08:47:03.455+00', NULL, '2026-12-31 08:47:03.455+00', 10, '\x02010701000a6261636b67616d6d6f6e00010000066d616e75616c000000be84c0b4d9680866696e69736865640000020000000000000000010100c8ce839f808c83c08f9c1f010400020000000abe84c0b4d9680abe84c0b4d96800', 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '\xb01a41502e51bcb530ce507650ae460a439a49c58622586c50a6bf8f397b3dd6', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, NULL, true, true, NULL, NULL, NULL, 'icelandic', 'finished', '2026-12-31 08:47:03.286+00', '2026-12-31 08:47:03.311+00', '2026-12-31 08:40:00+00', '2026-12-31 08:47:03.311+00', 10, '\x020106096963656c616e64696301000108646961676f6e616c0180a30580f52401067365727665720000013fbd0a3a1c19c867c1288efb95686a982a68f215b326bbfac84643451d4d8f6eec81c0b4d9680866696e6973686564010007666f726665697400000000000000000000010100d48a808082a09055010400010000018090e4c0048090e4c0040000000a9e82c0b4d968099e82c0b4d96803', 0, NULL, NULL, 1498, 1502, NULL, NULL, NULL, 1, 1, 0, NULL, NULL, false, NULL),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', '\x882d1eff06d814d21890677d77272c501a716d8933e9f82734c0dcdb11858db4', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'efd4f85e-15ab-448b-b606-f77ac223ccf3', NULL, NULL, true, true, NULL, NULL, NULL, 'icelandic', 'finished', '2026-12-31 08:47:04.3+00', '2026-12-31 08:47:04.34+00', '2026-12-31 08:40:00+00', '2026-12-31 08:47:04.34+00', 9, '\x01096963656c616e64696301000108646961676f6e616c0180a30580f5240106736572766572000001ea9361437212799e994e55836d88231301dabb3567b8b5a953dd0bc9b236bfbbd891c0b4d9680866696e6973686564010007666f726665697400000000000000000000010100d48a80808280a855010400010000018090e4c0048090e4c00400000009a892c0b4d96809a892c0b4d96803', 0, NULL, NULL, 1498, 1500, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, true, NULL),
	('94ca0ab8-8908-4162-96cf-f10e96520ace', '\x2538bb615a946bfad6da50101552511f81ef19fe6e0768b150f88712acb98390', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, NULL, false, false, NULL, NULL, NULL, 'icelandic', 'playing', '2026-12-31 08:47:04.366+00', NULL, NULL, '2026-12-31 08:47:04.371+00', 5, '\x01096963656c616e64696301000106666163696e670006736572766572000001b747d03256f072b5fbddd47b507333b2ea391dd0301d6a88090b4b51ee4531aadc92c0b4d96807706c6179696e67000000000001067065707065720000000000010100aa958080808080d42a0002013e0100000005e692c0b4d96804dc92c0b4d96801', 1, NULL, NULL, 1498, 1498, NULL, NULL, NULL, 0, 0, 0, NULL, NULL, false, NULL),
	('d38cd225-1521-473e-98e4-d436aff71328', '\x14fdbbd184dabfb3c480fdffdbd76c3f4d7c2f66d51980ff6fbd01ef905f9178', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', NULL, NULL, true, false, NULL, NULL, '2027-01-06 18:23:03.21+00', 'icelandic', 'playing', '2026-12-31 08:47:03.21+00', NULL, '2026-12-31 08:40:00+00', '2026-12-31 08:47:04.292+00', 8, '\x020203000301096963656c616e64696301000108646961676f6e616c0180a30580f524010673657276657200000198b8f6dd12e3560a2e4424d719e289bd2f8015591ec4fd9d556e517ca1659fb7d480c0b4d96807706c6179696e670000000000000000000000010100aa9580808080a855010100010000018090e4c0048090e4c00401c2d0efbee06800019cf1bcecdf6808c891c0b4d96805d480c0b4d96801', 0, NULL, NULL, 1498, 1502, NULL, NULL, NULL, 0, 0, 0, '61f0a33f-8a4f-4d36-8db4-3c2bcd86a58e', 1, false, NULL);
INSERT INTO messages VALUES
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', 'e34d9185-f80d-4fed-b956-7a2e141b71c1', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:03.309+00', 1, 'black', 'Опять шестёрка?!');
INSERT INTO mistakes VALUES
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', 'dccf9958-5d07-4a7c-8b35-280511d23b63', 171, 2815),
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', 'a7ab73d7-2113-424c-85e0-dea3beec8061', 292, 8829),
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', 'b1e68474-f075-418e-9625-add9d7eaead6', 404, 1420),
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', '6fcc8b25-c902-4a9a-bb9e-82e59b042533', 527, 1351),
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', '00060ed3-651b-4f93-abd4-3aea2a281a2c', 915, 2048),
	('285c452a-729c-4693-807f-b03d922892ab', 'd5f0a63e-e516-4540-b56c-7639dc2deced', 68, 3933),
	('285c452a-729c-4693-807f-b03d922892ab', 'b2c10b4e-f406-4458-9cad-8c6c178f630e', 179, 10210);
INSERT INTO operator_log VALUES
	('e3167115-75a1-41f5-bfc8-4af23f600487', '2026-12-31 08:47:03.328603+00', '46b25b13-38e7-4665-b553-43a834756581', NULL, NULL, NULL, NULL, NULL, '2099-01-01 00:00:00+00', 'change_player', 'Rude messages', NULL, NULL),
	('bfe33e10-4543-4be1-88d3-ff86093f31e2', '2026-12-31 08:47:03.346251+00', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '22a8c8e5-c92d-4381-b01a-ff7276cb775f', NULL, NULL, NULL, NULL, 'void_match', 'Given up in anger', NULL, NULL);
INSERT INTO outages VALUES
	('2026-11-21 08:46:57.509+00', '2026-12-31 08:46:57.657+00');
INSERT INTO players VALUES
	('00000000-0000-4000-8000-000000000001', 'bot-easy', 'bot-easy', true, NULL, NULL, NULL, '2026-12-31 08:46:57.144+00', 'bot-easy', 'bot-easy', '00000000-0000-4000-8000-000000000001', NULL, NULL, NULL, false),
	('00000000-0000-4000-8000-000000000002', 'bot-medium', 'bot-medium', true, NULL, NULL, NULL, '2026-12-31 08:46:57.144+00', 'bot-rnediurn', 'bot-rnediurn', '00000000-0000-4000-8000-000000000002', NULL, NULL, NULL, false),
	('00000000-0000-4000-8000-000000000003', 'bot-strong', 'bot-strong', true, NULL, NULL, NULL, '2026-12-31 08:46:57.144+00', 'bot-strong', 'bot-strong', '00000000-0000-4000-8000-000000000003', NULL, NULL, NULL, false),
	('46b25b13-38e7-4665-b553-43a834756581', 'Маша', 'маша', false, NULL, NULL, '2027-01-10 08:47:04.27+00', '2026-12-31 08:46:57.567+00', 'rnawa', 'ʍawa', '00000000-0000-0000-0000-000000000000', 'Мария Т.', NULL, '2099-01-01 00:00:00+00', false),
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'Ása', 'ása', false, '$argon2id$v=19$m=19456,t=2,p=1$FIOQBpRivKBV+Bfr6VfcvQ$/IuH2jOFZmk3fvfdB2Wk24aI5nShSbKp49/RCJMEL54', NULL, NULL, '2026-12-31 08:46:57.553+00', 'ása', 'ása', '00000000-0000-0000-0000-000000000000', NULL, NULL, NULL, true),
	('efd4f85e-15ab-448b-b606-f77ac223ccf3', NULL, NULL, false, NULL, NULL, NULL, '2026-12-31 08:47:04.295+00', NULL, NULL, '00000000-0000-0000-0000-000000000000', NULL, NULL, NULL, false),
	('d53fec8f-764c-42e3-8306-874452efbe77', 'Nuisance', 'nuisance', false, NULL, NULL, NULL, '2026-12-31 08:47:04.355+00', 'nuisance', 'nuisance', '00000000-0000-0000-0000-000000000000', NULL, NULL, NULL, false);
INSERT INTO quotas VALUES
	('46b25b13-38e7-4665-b553-43a834756581', 0, 0, 0, 1, '2026-12-31', 1, '2026-12-31', false, 'fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '2026-12-31 08:46:59.009+00'),
	('d53fec8f-764c-42e3-8306-874452efbe77', 0, 0, 0, 0, NULL, 0, NULL, false, NULL, NULL),
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 80, 0, 3, 28, '2026-12-31', 0, NULL, false, 'fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '2026-12-31 08:46:59.009+00');
INSERT INTO rating_changes VALUES
	('8a407d62-4997-402c-a293-a75887315011', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:57.836+00', 1502, 2, 1, 'icelandic', false, true),
	('8a407d62-4997-402c-a293-a75887315011', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:57.836+00', 1498, -2, 1, 'icelandic', false, true),
	('977efdf3-3e1c-4703-9f83-29bd645a07cf', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.096+00', 1502, 2, 1, 'icelandic_traditional', false, true),
	('977efdf3-3e1c-4703-9f83-29bd645a07cf', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.096+00', 1498, -2, 1, 'icelandic_traditional', false, true),
	('a15a9e9a-3355-41c8-bf81-407f42c0576b', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.321+00', 1502, 2, 1, 'backgammon', false, true),
	('a15a9e9a-3355-41c8-bf81-407f42c0576b', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.321+00', 1498, -2, 1, 'backgammon', false, true),
	('626c5dde-6f22-425f-a6e0-781fb2d04a57', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.738+00', 1502, 2, 1, 'long_nardy', false, true),
	('626c5dde-6f22-425f-a6e0-781fb2d04a57', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.738+00', 1498, -2, 1, 'long_nardy', false, true),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:03.311+00', 1500.0046051620473, 2.004605162047291, 2, 'icelandic', false, true),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:03.311+00', 1499.9953948379527, -2.004605162047291, 2, 'icelandic', false, true),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:03.337+00', 1502, 2.004605162047291, 3, 'icelandic', true, true),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:03.337+00', 1498, -2.004605162047291, 3, 'icelandic', true, true);
INSERT INTO ratings VALUES
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'icelandic_traditional', 1502, 1, 0),
	('46b25b13-38e7-4665-b553-43a834756581', 'icelandic_traditional', 1498, 1, 0),
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'backgammon', 1502, 1, 0),
	('46b25b13-38e7-4665-b553-43a834756581', 'backgammon', 1498, 1, 0),
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'long_nardy', 1502, 1, 0),
	('46b25b13-38e7-4665-b553-43a834756581', 'long_nardy', 1498, 1, 0),
	('46b25b13-38e7-4665-b553-43a834756581', 'icelandic', 1502, 1, 1),
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'icelandic', 1498, 1, 1);
INSERT INTO rations VALUES
	('7f63b3fa-c79b-43d5-a93c-ef1e202f5192', '2026-12-31 14:47:03.395+00');
INSERT INTO report_messages VALUES
	('c1c3d197-6aa2-4a7c-af77-0182666ead71', 'e34d9185-f80d-4fed-b956-7a2e141b71c1', '22a8c8e5-c92d-4381-b01a-ff7276cb775f', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:03.309+00', 1, 'black', 'Опять шестёрка?!');
INSERT INTO reports VALUES
	('c1c3d197-6aa2-4a7c-af77-0182666ead71', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '22a8c8e5-c92d-4381-b01a-ff7276cb775f', '2026-12-31 08:47:03.319+00', NULL, 'Rude', true, false);
INSERT INTO request_keys VALUES
	('545268c1-eeaf-4c71-4467-e88d365c786f', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:03.22219+00', 35549542, 'tournament', 'null'),
	('6b60f4df-9a4b-3608-fd5c-0ba751ff2cd6', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:04.251183+00', 217249615, 'answer', '"2027-01-01T08:47:04.250Z"');
INSERT INTO rollouts VALUES
	('2c1bb483-8c9d-4dff-be5b-e8ddb89dc193', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:04.004+00', false, '\x01030a6261636b67616d6d6f6e00ffef868080c0ff878080e00605000000010100000000011502ffbf858080c0ff878080e006ffdf838080c0ff878080e0060002020200000080711cf73f00923270fcb0f03f00000000398efb3f00000000000000000000000000000000000000401cc7d13f0000000000000000000000000000000000000000000000c0000000000000004000000080d15ed23f00000000000000000000000000000000000000a04b68fb3f00000000000000000000000000000000');
INSERT INTO seats VALUES
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-11-21 08:46:57.625+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'icelandic', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('461a5eae-8e23-4cb6-b91d-6edf26a1cbee', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-11-21 08:46:57.625+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('b697b7f9-ed47-4b13-ac70-8ada85d4a40f', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-11-21 08:46:57.594+00', '2026-12-31 08:46:57.65+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'icelandic', 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL),
	('b697b7f9-ed47-4b13-ac70-8ada85d4a40f', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-11-21 08:46:57.594+00', '2026-12-31 08:46:57.65+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic', 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL),
	('bc6ac3c2-fec1-428b-b78e-07c9d3cb4f40', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:46:57.682+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic', 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('15af7d17-6a72-4dcd-892f-8659ef84f848', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:46:57.688+00', '2026-12-31 08:46:57.692+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic', 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL),
	('b963643b-25f3-46c0-852f-b967d127fd1e', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:57.696+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'icelandic', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('b963643b-25f3-46c0-852f-b967d127fd1e', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:57.696+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('8a407d62-4997-402c-a293-a75887315011', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:57.721+00', '2026-12-31 08:46:57.836+00', 1, 0, 0, 0, 0, 0, 8, 7, 5, 5, 5, 6, 4, true, true, false, false, true, true, 'black', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('8a407d62-4997-402c-a293-a75887315011', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:57.721+00', '2026-12-31 08:46:57.836+00', 0, 1, 0, 0, 0, 0, 5, 4, 7, 10, 3, 7, 5, false, true, false, false, true, true, 'white', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('94d19e1c-fb86-401e-a380-913cb906b756', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:46:57.847+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic_traditional', 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('542b2944-7f99-47d1-b585-728692ecf550', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:46:57.852+00', '2026-12-31 08:46:57.856+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic_traditional', 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:57.86+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'icelandic_traditional', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('9260d010-3c4f-4e02-94fa-a8af35314aee', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:57.86+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic_traditional', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('e131092c-8b08-4bd6-9199-19c8290802f9', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-11-21 08:46:57.58+00', '2026-12-31 08:46:58.036+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic', 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL),
	('977efdf3-3e1c-4703-9f83-29bd645a07cf', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:57.881+00', '2026-12-31 08:46:58.096+00', 0, 1, 0, 0, 0, 0, 12, 9, 6, 12, 14, 11, 6, false, true, false, false, true, true, 'black', 'icelandic_traditional', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('977efdf3-3e1c-4703-9f83-29bd645a07cf', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:57.881+00', '2026-12-31 08:46:58.096+00', 1, 0, 0, 0, 0, 0, 15, 10, 9, 9, 10, 11, 6, true, true, false, false, true, true, 'white', 'icelandic_traditional', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('cea48c5a-e77f-4963-bc5f-62f130d26c87', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:46:58.106+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'backgammon', 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('d438c93e-875b-4d47-86ad-af3e262d8ffa', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:46:58.111+00', '2026-12-31 08:46:58.115+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'backgammon', 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.118+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('113b46cb-a639-45d5-ae96-6eb9f8c9d72a', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.118+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('a15a9e9a-3355-41c8-bf81-407f42c0576b', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.136+00', '2026-12-31 08:46:58.321+00', 0, 1, 0, 0, 0, 0, 8, 8, 5, 8, 9, 6, 1, false, true, false, false, true, true, 'black', 'backgammon', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('a15a9e9a-3355-41c8-bf81-407f42c0576b', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.136+00', '2026-12-31 08:46:58.321+00', 1, 0, 0, 0, 0, 0, 7, 11, 10, 4, 9, 3, 9, true, true, false, false, true, true, 'white', 'backgammon', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('e07385e9-3aa5-479d-aba2-9044b79bb077', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:46:58.328+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'long_nardy', 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('90bb47d2-c899-4768-a8aa-29ace2d382f8', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:46:58.333+00', '2026-12-31 08:46:58.336+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'long_nardy', 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.34+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'long_nardy', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('a2d419d9-b282-48bd-97aa-85ddf4ed4750', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.34+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'long_nardy', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('626c5dde-6f22-425f-a6e0-781fb2d04a57', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.355+00', '2026-12-31 08:46:58.738+00', 0, 1, 0, 0, 0, 0, 15, 21, 19, 9, 16, 10, 15, false, true, false, false, true, true, 'black', 'long_nardy', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('626c5dde-6f22-425f-a6e0-781fb2d04a57', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.355+00', '2026-12-31 08:46:58.738+00', 1, 0, 0, 0, 0, 0, 8, 14, 25, 9, 10, 26, 7, true, true, false, false, true, true, 'white', 'long_nardy', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.838+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('3035d276-f66a-4e36-aa53-a5ceb691e82d', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.838+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('d251726c-0314-4ea4-83db-8348d0247a71', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.918+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('d251726c-0314-4ea4-83db-8348d0247a71', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.918+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('2a1ff14b-eb19-45ff-bb79-798cbf39817e', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.937+00', '2026-12-31 08:46:58.944+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, true, false, false, false, 'black', 'icelandic', 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL),
	('2a1ff14b-eb19-45ff-bb79-798cbf39817e', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.937+00', '2026-12-31 08:46:58.944+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic', 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL),
	('476a3812-bb54-46b8-bc46-433b3541abdc', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.965+00', '2026-12-31 08:46:58.987+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, true, true, false, false, false, false, 'black', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('476a3812-bb54-46b8-bc46-433b3541abdc', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.965+00', '2026-12-31 08:46:58.987+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, true, false, false, false, false, 'white', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('8c9230fa-0c55-4a6f-9365-9a95b594f247', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:58.992+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'icelandic', 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('8c9230fa-0c55-4a6f-9365-9a95b594f247', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:58.992+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, true, false, false, false, 'black', 'icelandic', 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:46:59.002+00', '2026-12-31 08:47:00.033+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, true, false, false, false, false, 'black', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('fc15c04a-1f59-4bb0-bc17-94093f7d18d0', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:46:59.002+00', '2026-12-31 08:47:00.033+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, true, true, false, false, false, false, 'white', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('4b720f5b-a211-4f7f-b99f-f5146e62ab51', '00000000-0000-4000-8000-000000000001', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:00.047+00', '2026-12-31 08:47:00.052+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, true, true, false, false, false, false, 'black', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('f2d41b4b-cdff-4ad3-9d3a-1e1c86d471a0', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:00.082+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('f2d41b4b-cdff-4ad3-9d3a-1e1c86d471a0', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:00.082+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('4b720f5b-a211-4f7f-b99f-f5146e62ab51', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '00000000-0000-4000-8000-000000000001', '2026-12-31 08:47:00.047+00', '2026-12-31 08:47:00.052+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, true, false, false, false, false, 'white', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('3f6b42e1-7ae7-406b-8e59-b46c8c4e8586', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '0056-12-30 08:47:00.064+00', '0056-12-30 08:47:00.064+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, true, false, false, NULL, 'backgammon', 'finished', 'ann', 'bo', NULL, '\xde0ba9b2baa9d2b11fa7a2f793b057e4', NULL, NULL),
	('b506a2d0-6558-4f3b-8ffd-fec7b87d9ede', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:47:00.072+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, true, false, 'white', 'icelandic', 'open', NULL, NULL, NULL, NULL, NULL, NULL),
	('3df5b1c0-f3e3-4ab8-ad1c-96f097cb792f', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2019-03-14 00:00:00+00', '2019-03-14 00:00:00+00', 2, 1, 1, 0, 0, 0, 1, 1, 0, 1, 4, 1, 2, true, true, false, true, false, false, 'black', 'backgammon', 'finished', 'ann', 'cy', 'islandsmot', '\xd6ed3771e9b9eb9a10b6f8ab521791e5', NULL, 'Ann'),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:03.286+00', '2026-12-31 08:47:03.311+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, true, true, 'black', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('22a8c8e5-c92d-4381-b01a-ff7276cb775f', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:03.286+00', '2026-12-31 08:47:03.311+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, true, true, 'white', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('285c452a-729c-4693-807f-b03d922892ab', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '0056-12-30 08:47:03.455+00', '0056-12-30 08:47:03.455+00', 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, true, false, true, false, false, 'white', 'backgammon', 'finished', 'ann', 'di', NULL, '\x4242fa7a1b67ae12dad7ae8ebd62d13d', NULL, 'Di'),
	('94ca0ab8-8908-4162-96cf-f10e96520ace', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:04.366+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, NULL, 'icelandic', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('d38cd225-1521-473e-98e4-d436aff71328', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:03.21+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, true, false, 'black', 'icelandic', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('d38cd225-1521-473e-98e4-d436aff71328', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:03.21+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, true, false, 'white', 'icelandic', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', '46b25b13-38e7-4665-b553-43a834756581', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:03.416+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'black', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('d69c894e-2265-4f02-8d59-9f0fc69e3c48', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:03.416+00', NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, false, false, false, false, false, 'white', 'backgammon', 'playing', NULL, NULL, NULL, NULL, NULL, NULL),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'efd4f85e-15ab-448b-b606-f77ac223ccf3', '2026-12-31 08:47:04.3+00', '2026-12-31 08:47:04.34+00', 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, true, true, false, false, true, true, 'white', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL),
	('02892bb3-6f75-4df6-bc95-b1e76698c587', 'efd4f85e-15ab-448b-b606-f77ac223ccf3', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:04.3+00', '2026-12-31 08:47:04.34+00', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, true, false, false, true, true, 'black', 'icelandic', 'finished', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tokens VALUES
	('\xc33b092f5621152eead8ff18856a7e1ca77f03d920646116160b9008b87ee220', '29a10858-25fc-4f34-8f2e-81725b7ac92c', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:46:57.554+00', false, -5436376302553199587, false),
	('\x3d7a53eca8899cd483c46b96a6f10a66e1f1f2dd9999e6a113aef32933cd147a', '887285d3-078a-48fc-9b38-c69b3cfdf68c', '46b25b13-38e7-4665-b553-43a834756581', NULL, '2026-12-31 08:46:57.568+00', false, -5380882740063935103, false),
	('\x14dd677da3c69bd79d3cda6519d37beab4bb79bd1b07e06b0164de939776560f', '87c0f9e3-957d-4bb3-927e-fedcd6ea6247', 'd53fec8f-764c-42e3-8306-874452efbe77', NULL, '2026-12-31 08:47:04.356+00', false, -9005361677361758601, false),
	('\xf8428901a7912db98d42096901a81834cf3ff4e141b9042600516f323c8e4b70', 'da0af44f-4b6d-461f-a9e8-322ce51245b9', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, '2026-12-31 08:47:04.699+00', false, -5436376302553199587, false);
INSERT INTO tournament_entrants VALUES
	('4e854148-5415-4feb-af66-9ba3daaf6c5c', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 1, 'present', false, NULL),
	('4e854148-5415-4feb-af66-9ba3daaf6c5c', '46b25b13-38e7-4665-b553-43a834756581', 2, 'present', false, NULL),
	('61f0a33f-8a4f-4d36-8db4-3c2bcd86a58e', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 1, 'present', true, NULL),
	('61f0a33f-8a4f-4d36-8db4-3c2bcd86a58e', '46b25b13-38e7-4665-b553-43a834756581', 2, 'present', true, NULL),
	('0e1ae8e9-e93b-45e6-8fef-488083b49a4e', '8631a664-abeb-4651-b501-1b63db268b93', 1, 'present', true, 'Jón Jónsson'),
	('0e1ae8e9-e93b-45e6-8fef-488083b49a4e', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 3, 'present', true, NULL),
	('0e1ae8e9-e93b-45e6-8fef-488083b49a4e', 'c0ca07c4-819d-49dd-9e68-1fffdfb4ef07', 4, 'present', true, 'Sigga'),
	('0e1ae8e9-e93b-45e6-8fef-488083b49a4e', 'ea70c028-c2e6-418d-8bcc-aab035642b51', 2, 'removed', false, 'Björk');
INSERT INTO tournament_pairings VALUES
	('4e854148-5415-4feb-af66-9ba3daaf6c5c', 1, 1, 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', 0, NULL, false, 'reported', 'white', 5, 3, false, false, NULL),
	('61f0a33f-8a4f-4d36-8db4-3c2bcd86a58e', 1, 1, 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '46b25b13-38e7-4665-b553-43a834756581', 1, 'd38cd225-1521-473e-98e4-d436aff71328', true, NULL, NULL, NULL, NULL, false, false, NULL),
	('0e1ae8e9-e93b-45e6-8fef-488083b49a4e', 2, 1, 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', NULL, 0, NULL, false, 'bye', 'white', NULL, NULL, false, false, NULL),
	('0e1ae8e9-e93b-45e6-8fef-488083b49a4e', 1, 1, '8631a664-abeb-4651-b501-1b63db268b93', 'ea70c028-c2e6-418d-8bcc-aab035642b51', 0, NULL, false, 'reported', 'white', NULL, NULL, false, false, NULL),
	('0e1ae8e9-e93b-45e6-8fef-488083b49a4e', 3, 2, 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '8631a664-abeb-4651-b501-1b63db268b93', 0, NULL, false, NULL, NULL, NULL, NULL, false, false, NULL),
	('0e1ae8e9-e93b-45e6-8fef-488083b49a4e', 4, 2, 'ea70c028-c2e6-418d-8bcc-aab035642b51', 'c0ca07c4-819d-49dd-9e68-1fffdfb4ef07', 0, NULL, false, 'walkover', 'black', NULL, NULL, false, false, NULL);
INSERT INTO tournaments VALUES
	('4e854148-5415-4feb-af66-9ba3daaf6c5c', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'Cup', 'knockout', 'backgammon', 5, true, 'standard', NULL, NULL, NULL, false, NULL, 2, NULL, true, '2026-12-31 08:47:03.145+00', 'finished', '2026-12-31 08:47:03.168+00', '2026-12-31 08:47:03.181+00', NULL, NULL, false, false, false),
	('61f0a33f-8a4f-4d36-8db4-3c2bcd86a58e', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'League', 'round_robin', 'icelandic', 1, false, 'diagonal', 86400, 604800, true, false, NULL, 2, NULL, false, '2026-12-31 08:47:03.19+00', 'running', '2026-12-31 08:47:03.204+00', NULL, NULL, NULL, false, false, false),
	('0e1ae8e9-e93b-45e6-8fef-488083b49a4e', 'ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', 'Friday', 'swiss', 'icelandic', 1, false, 'diagonal', NULL, NULL, NULL, false, 'rdvGd_Fky_VRvNAw', NULL, NULL, true, '2026-12-31 08:47:03.223+00', 'running', '2026-12-31 08:47:03.246+00', NULL, 'Doors at 7', 3, true, true, false);
INSERT INTO vacation_changes VALUES
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:04.255+00'),
	('46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:04.271+00'),
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:04.284+00');
INSERT INTO vacations VALUES
	('46b25b13-38e7-4665-b553-43a834756581', '2026-12-31 08:47:04.271+00', '2027-01-10 08:47:04.27+00'),
	('ee6d5a83-e46d-4f6b-b48e-1c8e54f70c1d', '2026-12-31 08:47:04.255+00', '2026-12-31 08:47:04.284+00');
ALTER TABLE ONLY _sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY analysed_seats
    ADD CONSTRAINT analysed_seats_pkey PRIMARY KEY (match_id, player_id);
ALTER TABLE ONLY analyses
    ADD CONSTRAINT analyses_pkey PRIMARY KEY (match_id);
ALTER TABLE ONLY analysis_drafts
    ADD CONSTRAINT analysis_drafts_pkey PRIMARY KEY (match_id);
ALTER TABLE ONLY barred_logins
    ADD CONSTRAINT barred_logins_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (player_id, blocked_id);
ALTER TABLE ONLY card_locks
    ADD CONSTRAINT card_locks_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (id);
ALTER TABLE ONLY changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (subject_id, reader_id);
ALTER TABLE ONLY checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (match_id, seq);
ALTER TABLE ONLY codes
    ADD CONSTRAINT codes_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY contacts
    ADD CONSTRAINT contacts_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY empty_commands
    ADD CONSTRAINT empty_commands_pkey PRIMARY KEY (match_id, key_hash);
ALTER TABLE ONLY events
    ADD CONSTRAINT events_pkey PRIMARY KEY (match_id, seq);
ALTER TABLE ONLY folds
    ADD CONSTRAINT folds_pkey PRIMARY KEY (match_id, last_seq);
ALTER TABLE ONLY holdups
    ADD CONSTRAINT holdups_pkey PRIMARY KEY (match_id, started_at);
ALTER TABLE ONLY identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (id);
ALTER TABLE ONLY installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (subject_id, kind, key);
ALTER TABLE ONLY matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (match_id, number);
ALTER TABLE ONLY mistakes
    ADD CONSTRAINT mistakes_pkey PRIMARY KEY (match_id, start);
ALTER TABLE ONLY operator_log
    ADD CONSTRAINT operator_log_pkey PRIMARY KEY (at, id);
ALTER TABLE ONLY outages
    ADD CONSTRAINT outages_pkey PRIMARY KEY (started_at);
ALTER TABLE ONLY players
    ADD CONSTRAINT players_external_id_key UNIQUE (external_id);
ALTER TABLE ONLY players
    ADD CONSTRAINT players_name_key UNIQUE (name_key);
ALTER TABLE ONLY players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY quotas
    ADD CONSTRAINT quotas_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY rating_changes
    ADD CONSTRAINT rating_changes_pkey PRIMARY KEY (match_id, player_id, is_reversal);
ALTER TABLE ONLY ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player_id, variant);
ALTER TABLE ONLY rations
    ADD CONSTRAINT rations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY removed_imports
    ADD CONSTRAINT removed_imports_pkey PRIMARY KEY (player_id, number);
ALTER TABLE ONLY report_messages
    ADD CONSTRAINT report_messages_pkey PRIMARY KEY (report_id, id);
ALTER TABLE ONLY reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY request_keys
    ADD CONSTRAINT request_keys_pkey PRIMARY KEY (kind, id);
ALTER TABLE ONLY rollouts
    ADD CONSTRAINT rollouts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (match_id, player_id);
ALTER TABLE ONLY tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY tournament_entrants
    ADD CONSTRAINT tournament_entrants_pkey PRIMARY KEY (tournament_id, player_id);
ALTER TABLE ONLY tournament_pairings
    ADD CONSTRAINT tournament_pairings_pkey PRIMARY KEY (tournament_id, number);
ALTER TABLE ONLY tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (id);
CREATE INDEX analysed_seats_by_ended ON analysed_seats USING btree (player_id, ended_at, match_id);
CREATE INDEX analysed_seats_by_worst ON analysed_seats USING btree (player_id, worst_grade, ended_at, match_id);
CREATE INDEX analyses_by_position ON analyses USING gin (positions);
CREATE INDEX analyses_without_positions ON analyses USING btree (match_id) WHERE (positions IS NULL);
CREATE INDEX barred_logins_by_player ON barred_logins USING btree (player_id);
CREATE INDEX barred_logins_by_time ON barred_logins USING btree (created_at, hash);
CREATE INDEX blocks_by_blocked ON blocks USING btree (blocked_id);
CREATE INDEX cards_by_cost ON cards USING btree (player_id, grade, id) INCLUDE (due_at, variant, kind, phase);
CREATE INDEX changes_by_reader ON changes USING btree (reader_id, at);
CREATE INDEX codes_by_player ON codes USING btree (player_id);
CREATE INDEX contacts_by_email ON contacts USING btree (email_key) WHERE (email_key IS NOT NULL);
CREATE INDEX contacts_by_unconfirmed ON contacts USING btree (unconfirmed_key) WHERE (unconfirmed_key IS NOT NULL);
CREATE INDEX devices_by_player ON devices USING btree (player_id);
CREATE UNIQUE INDEX events_by_key ON events USING btree (match_id, key_hash) WHERE (key_hash IS NOT NULL);
CREATE INDEX identities_by_player ON identities USING btree (player_id);
CREATE INDEX imports_without_labels ON seats USING btree (match_id) WHERE (imported AND (white_key IS NULL));
CREATE INDEX jobs_by_owner ON jobs USING btree (kind, owner_id, in_bulk, due_at);
CREATE INDEX matches_by_tournament ON matches USING btree (tournament_id) WHERE (tournament_id IS NOT NULL);
CREATE INDEX matches_due ON matches USING btree (check_at) WHERE (check_at IS NOT NULL);
CREATE INDEX matches_listed_by_created ON matches USING btree (status, variant, rated, created_at) WHERE public;
CREATE INDEX matches_listed_by_ended ON matches USING btree (status, variant, rated, ended_at) WHERE (public AND (ended_at IS NOT NULL));
CREATE INDEX matches_listed_by_updated ON matches USING btree (status, variant, rated, updated_about, white_id, black_id) WHERE (public AND (ended_at IS NULL));
CREATE INDEX matches_to_pair ON matches USING btree (offer_terms, created_at, id) WHERE (offer_terms IS NOT NULL);
CREATE INDEX matches_unread_by_black ON matches USING btree (black_id) WHERE (black_unread > 0);
CREATE INDEX matches_unread_by_white ON matches USING btree (white_id) WHERE (white_unread > 0);
CREATE INDEX matches_without_terms ON matches USING btree (id) WHERE ((status = 'open'::text) AND (offer_length IS NULL));
CREATE INDEX messages_by_recipient ON messages USING btree (recipient_id, at);
CREATE INDEX messages_by_sender ON messages USING btree (sender_id, at);
CREATE INDEX mistakes_by_card ON mistakes USING btree (card_id, grade);
CREATE INDEX operator_log_by_other_player ON operator_log USING btree (other_player_id, at, id) WHERE (other_player_id IS NOT NULL);
CREATE INDEX operator_log_by_player ON operator_log USING btree (player_id, at, id);
CREATE UNIQUE INDEX players_by_look_as_written ON players USING btree (look_as_written, look_exemption);
CREATE UNIQUE INDEX players_by_look_in_small_letters ON players USING btree (look_in_small_letters, look_exemption);
CREATE INDEX players_suspended ON players USING btree (suspended_until, id) WHERE (suspended_until IS NOT NULL);
CREATE INDEX players_without_looks ON players USING btree (id) WHERE ((name IS NOT NULL) AND (look_as_written IS NULL));
CREATE INDEX rating_changes_against_newcomers ON rating_changes USING btree (player_id, variant) WHERE against_newcomer;
CREATE INDEX rating_changes_by_player ON rating_changes USING btree (player_id, variant, number);
CREATE INDEX ratings_by_rank ON ratings USING btree (variant, rating, player_id);
CREATE INDEX removed_imports_by_match ON removed_imports USING btree (match_id);
CREATE INDEX report_messages_by_sender ON report_messages USING btree (sender_id);
CREATE INDEX reports_by_player ON reports USING btree (player_id);
CREATE INDEX reports_by_reporter ON reports USING btree (reporter_id, created_at, id);
CREATE INDEX reports_by_status ON reports USING btree (((resolved_at IS NULL)), created_at, id);
CREATE INDEX reports_by_time ON reports USING btree (created_at, id);
CREATE INDEX reports_with_evidence ON reports USING btree (created_at) WHERE holds_evidence;
CREATE INDEX request_keys_by_player ON request_keys USING btree (player_id, kind, at);
CREATE INDEX rollouts_by_age ON rollouts USING btree (created_at);
CREATE INDEX rollouts_by_player ON rollouts USING btree (player_id, created_at, id);
CREATE INDEX seats_by_ended ON seats USING btree (player_id, ended_at, match_id) INCLUDE (games_won, games_lost, gammons_won, gammons_lost, backgammons_won, backgammons_lost, ones, twos, threes, fours, fives, sixes, doubles, won, counted, public, opponent_id, variant) WHERE (ended_at IS NOT NULL);
CREATE INDEX seats_imported ON seats USING btree (player_id, fingerprint) WHERE imported;
CREATE INDEX seats_listed_by_created ON seats USING btree (public, player_id, status, variant, rated, created_at, match_id, opponent_id, side, won, imported, white_key, black_key, event_key);
CREATE INDEX seats_listed_by_ended ON seats USING btree (public, player_id, status, variant, rated, ended_at, match_id, opponent_id, side, won, imported, white_key, black_key, event_key) WHERE (ended_at IS NOT NULL);
CREATE INDEX seats_live ON seats USING btree (player_id) WHERE (ended_at IS NULL);
CREATE INDEX tokens_by_player ON tokens USING btree (player_id);
CREATE INDEX tournament_entrants_by_player ON tournament_entrants USING btree (player_id, is_live);
CREATE INDEX tournaments_by_organiser ON tournaments USING btree (organiser_id, created_at, id);
CREATE INDEX tournaments_in_public ON tournaments USING btree (status, variant, created_at, id) WHERE (invite_code IS NULL);
CREATE INDEX vacation_changes_by_player ON vacation_changes USING btree (player_id);
CREATE INDEX vacations_by_player ON vacations USING btree (player_id);
