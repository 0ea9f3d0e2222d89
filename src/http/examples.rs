//! The examples in the OpenAPI document. Matches and plays are made by the real code, so they stay true.

use serde_json::{Value, json};
use uuid::Uuid;

use super::csv;
use super::wire::{self, Include};
use crate::domain::{self, GameOutline, Occupant, Page, Results, Skill, Statistics, Totals, View};
use crate::matchplay::{Automation, Command, Event, Secret, Settings, State, Time};
use crate::rules::{Dice, Position, Side, Variant};

const MATCH_ID: &str = "7d0c5f4e-3b1a-4c8e-9f62-1a2b3c4d5e6f";
const PLAYER_ID: &str = "c2a9e1b4-6f3d-4e7a-8b05-9d8c7b6a5f41";
const OPPONENT_ID: &str = "5e4d3c2b-1a09-4f8e-b7d6-c5b4a3928170";
const TIME: &str = "2026-06-17T12:00:00Z";

/// What a path parameter means, and a value for it.
pub(super) fn path_parameter(name: &str) -> (&'static str, Value) {
    let (description, example) = match name {
        "number" => return ("The pairing's `number`", json!(1)),
        "player" => ("A player's id or name, or `me`", "bot-easy"),
        "variant" => ("`icelandic`, `icelandic_traditional`, `backgammon` or `long_nardy`", "icelandic"),
        _ => ("Its id", MATCH_ID),
    };
    (description, json!(example))
}

/// An example for each schema that is a body, and for each operation whose body is not JSON.
pub(super) fn by_name() -> Value {
    let (view, history) = started_match();
    let variant = Variant::Icelandic;
    let position = Position::new(variant, variant.start_board(None), Side::White).expect("it is the usual start");
    let dice = Dice::new(1, 3).expect("both are faces");
    let player = json!({ "id": PLAYER_ID, "name": "Ása", "bot": false, "created_at": TIME });
    let summary = wire::Match::new(&view, Include::default());
    let plays = json!(wire::LegalPlays::new(&position, dice, false));
    let totals = Totals {
        tally: Default::default(),
        results: Results { wins: 2, losses: 1 },
        without_result: 0,
        sequence: vec![true, false, true],
    };
    let games: Vec<_> = GameOutline::all_in(&history).into_iter().map(wire::GameSummary::from).collect();
    let leader = json!({ "rank": 1, "player_id": PLAYER_ID, "name": "Ása", "rating": 1502.0, "matches": 1 });
    let replies = json!({
        "Match": summary,
        "MatchList": { "items": [summary] },
        "EventList": { "items": wire::MatchEvent::all(variant, &history) },
        "GameList": { "items": games },
        "MatchRecord": wire::MatchRecord::new(view, &history),
        "VariantList": wire::VariantList::new(Page::whole(vec![Variant::Backgammon]), wire::VariantInfo::from),
        "LegalPlays": plays,
        "Player": player,
        "PlayerList": { "items": [player] },
        "Session": { "player": player, "token": "kotra_…", "token_id": OPPONENT_ID },
        "TokenList": { "items": [{ "id": OPPONENT_ID, "label": "phone", "created_at": TIME, "current": true }] },
        "Account": {
            "id": PLAYER_ID, "name": "Ása", "bot": false, "created_at": TIME,
            "has_password": true, "vacation_seconds_left": 2_592_000, "email": "asa@example.org", "language": "en",
            "notices": { "mail": ["deadline.approaching"], "push": ["turn.started", "deadline.approaching"] },
        },
        "Stats": wire::Stats::from(Statistics { totals, skill: Skill::default(), months: None, groups: None }),
        "RatingList": { "items": [{ "variant": "icelandic", "rating": 1502.0, "matches": 1, "rank": 1 }] },
        "RatingHistory": { "items": [{ "match_id": MATCH_ID, "at": TIME, "rating": 1502.0, "change": 2.0 }] },
        "Leaderboard": { "items": [leader] },
    });
    let said = json!({ "id": OPPONENT_ID, "match_id": MATCH_ID, "side": "white", "text": "Good luck!", "at": TIME });
    let for_phones = json!({
        "SyncRequest": { "matches": [{ "id": MATCH_ID, "version": 2 }], "since": TIME },
        "SyncResult": { "matches": [summary], "gone": [], "server_time": TIME },
        "NewChatMessage": { "text": "Good luck!" },
        "MarkReadRequest": {},
        "ChatMessage": said,
        "ChatMessageList": { "items": [said] },
        "Webhook": {
            "type": "turn.started", "timestamp": TIME,
            "data": {
                "player_id": PLAYER_ID, "match_id": MATCH_ID, "version": 41, "variant": "backgammon",
                "opponent_name": "Маша", "phase": "move", "last_play": "8/5 6/5",
            },
        },
        "export_account": "{\"type\":\"account\",\"name\":\"Ása\",…}\n",
    });
    [
        replies,
        for_phones,
        requests(&position, dice),
        texts(),
        of_analysis(),
        of_tournaments(),
        of_moderation(),
        of_notices(),
    ]
    .iter()
    .filter_map(Value::as_object)
    .flatten()
    .map(|(name, value)| (name, value.clone()))
    .collect()
}

fn requests(position: &Position, dice: Dice) -> Value {
    json!({
        "SignUpRequest": { "name": "Ása", "password": "correct horse" },
        "SignInRequest": { "name": "Ása", "password": "correct horse", "label": "phone" },
        "AccountChange": { "name": "Ásdís" },
        "VacationRequest": { "until": TIME },
        "OperatorTokenRequest": { "external_id": "user-1042", "name": "Маша" },
        "NewMatch": { "variant": "icelandic", "side": "attacker", "opponent": "bot-easy", "auto_roll": true },
        "ImportChange": { "side": "white", "event_name": "Club championship", "played_at": TIME },
        "JoinRequest": { "entropy": "any-random-text" },
        "RollRequest": {},
        "MoveRequest": { "steps": [{ "from": 1, "to": 24 }] },
        "ResignRequest": { "level": 1 },
        "EntropyRequest": { "value": "any-random-text" },
        "AutomationRequest": { "auto_roll": true, "auto_forced": true },
        "GiveTimeRequest": { "seconds": 60 },
        "RematchRequest": { "expires_in_seconds": 60 },
        "PositionRequest": { "board": wire::Board::from(position.board()), "turn": "white", "dice": dice.faces() },
    })
}

/// The bodies that are not JSON, by their operations.
fn texts() -> Value {
    let match_file = concat!(
        " 1 point match\n\n",
        " Game 1\n",
        " Ása : 0                Маша : 0\n",
        "  1) 31: 8/5 6/5         64: 24/14\n",
        "      Wins 1 point\n",
    );
    let message = "event: match\ndata: {\"id\":\"…\",\"version\":5}\n\n";
    let batch_line = format!(r#"{{"file":"final.mat","outcome":"imported","match_id":"{MATCH_ID}","warnings":0}}"#);
    json!({
        "stream_match": format!("id: 5\nevent: event\ndata: {{\"seq\":5,\"type\":\"rolled\"}}\n\n{message}"),
        "stream_my_matches": message,
        "export_matches": "{\"format\":1,\"match\":{…},\"events\":[…]}\n",
        "get_board_picture": "<svg xmlns=\"http://www.w3.org/2000/svg\">…</svg>",
        "get_tournament_qr_code": "<svg xmlns=\"http://www.w3.org/2000/svg\">…</svg>",
        "get_position_picture": "<svg xmlns=\"http://www.w3.org/2000/svg\">…</svg>",
        "export_matches as application/zip": "PK…",
        "get_match_file": match_file,
        "import_match": match_file,
        "import_batch": batch_line + "\n",
        "export_matches as text/csv": String::from_utf8_lossy(&csv::heading::<wire::MatchRow>()),
        "get_tournament_results as text/csv": String::from_utf8_lossy(&csv::heading::<wire::PairingRow>()),
        "health": "ok\n",
        "readiness": "ok\n",
    })
}

fn of_analysis() -> Value {
    let chances = json!({
        "win": 0.48, "win_gammon": 0.13, "win_backgammon": 0.006, "lose_gammon": 0.14, "lose_backgammon": 0.007,
    });
    let decision = json!({
        "seq": 9, "game": 1, "turn_number": 2, "side": "black", "kind": "play", "dice": [6, 3], "played": "24/15",
        "best": "24/18 13/10", "loss": 0.031, "judgement": "inaccuracy", "luck": -0.04, "win_probability": 0.48,
        "position": "p5f0c2a7d9e413b68", "phase": "opening", "chances": chances, "length": 5, "white_score": 0,
        "black_score": 0, "crawford": false, "use_cube": true, "cube_value": 1,
    });
    let side = json!({
        "plays": 78, "cube_decisions": 8, "play_loss": 0.257, "cube_loss": 0.002, "pr": 1.506, "luck": 2.34,
        "mistakes": 2, "blunders": 0,
    });
    let cube = json!({
        "no_double": 0.71, "double_take": 0.82, "double_drop": 1.0, "should_double": true, "should_take": true,
    });
    let card = json!({
        "id": PLAYER_ID, "variant": "backgammon", "kind": "play", "phase": "opening", "turn": "white", "side": "white",
        "board": wire::Board::from(&Variant::Backgammon.start_board(None)), "dice": [3, 1], "length": 5,
        "white_score": 0, "black_score": 0, "crawford": false, "use_cube": true, "cube_value": 1,
    });
    json!({
        "CardList": { "items": [card], "due": 1 },
        "AnswerRequest": { "notation": "8/5 6/5" },
        "AnswerResult": {
            "correct": true, "loss": 0.0, "best": "8/5 6/5", "evaluation": { "plays": [] }, "match_id": MATCH_ID,
            "seq": 5, "due_at": TIME,
        },
        "Analysis": { "status": "done", "engine": "kotra-3", "white": side, "black": side, "decisions": [decision] },
        "AnalysisCounts": { "queued": 12 },
        "DecisionList": { "items": [decision] },
        "search_decisions as text/csv": String::from_utf8_lossy(&csv::heading::<wire::DecisionRow>()),
        "EvaluationRequest": { "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:0:0:5:10" },
        "Evaluation": { "win_probability": 0.72, "equity": 0.82, "cube": cube },
        "RolloutRequest": { "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:63:0:0:0:5:10", "plays": ["24/15", "24/18 13/10"] },
        "Rollout": {
            "id": OPPONENT_ID, "status": "done", "created_at": TIME, "engine": "kotra-3", "trials": 648,
            "win_probability": 0.48, "chances": chances, "equity": -0.07, "standard_error": 0.008,
        },
    })
}

fn of_tournaments() -> Value {
    let terms = json!({
        "variant": "backgammon", "length": 5, "use_cube": true, "rated": false,
        "clock": { "delay_seconds": 86_400, "reserve_seconds": 172_800 },
    });
    let (asa, masha) = (json!({ "id": PLAYER_ID, "name": "Ása" }), json!({ "id": OPPONENT_ID, "name": "Маша" }));
    let standing = |player: &Value| {
        json!({
            "rank": 1, "player_id": player["id"], "name": player["name"],
            "withdrawn": false, "wins": 0, "losses": 0, "opponents_wins": 0, "points_for": 0, "points_against": 0,
        })
    };
    let tournament = json!({
        "id": "0b8f6a52-91c3-4d7e-a4f0-3c2b1a09e8d7", "name": "Winter league", "format": "round_robin", "status": "running",
        "organiser": asa, "terms": terms, "visibility": "public", "over_the_board": false, "players": [asa, masha],
        "actions": ["withdraw", "cancel"], "standings": [standing(&asa), standing(&masha)],
        "pairings": [{ "number": 1, "round": 1, "white_id": PLAYER_ID, "black_id": OPPONENT_ID, "match_id": MATCH_ID }],
        "late_entry": false, "players_report": false, "created_at": TIME, "started_at": TIME,
    });
    json!({
        "Tournament": tournament,
        "TournamentList": { "items": [tournament] },
        "NewTournament": {
            "name": "Winter league", "format": "round_robin", "visibility": "public", "max_players": 12, "terms": terms,
        },
        "TournamentChange": { "name": "Spring league" },
        "TournamentEntry": {},
        "NewEntrant": { "name": "Jón Jónsson" },
        "TournamentRemoval": { "player": "Маша" },
        "PairingResult": { "winner": "white", "white_score": 5, "black_score": 3 },
    })
}

fn of_notices() -> Value {
    let device = json!({ "id": MATCH_ID, "kind": "fcm", "token_id": OPPONENT_ID, "created_at": TIME });
    let identity =
        json!({ "id": MATCH_ID, "issuer": "https://appleid.apple.com", "subject": "001234.5f", "created_at": TIME });
    json!({
        "ServerInfo": {
            "version": "1.0.0", "signup": true, "mail": true, "fcm": false, "web_push_key": "BK3f…",
            "oidc_issuers": ["https://appleid.apple.com"],
        },
        "NewDevice": { "kind": "fcm", "token": "dQw4…" },
        "Device": device,
        "DeviceList": { "items": [device] },
        "EmailConfirmation": { "code": "t0Zk…" },
        "NewRecovery": { "email": "asa@example.org" },
        "NewIdentity": { "id_token": "eyJh…", "nonce": "n-0S6_WzA2Mj" },
        "Identity": identity,
        "IdentityList": { "items": [identity] },
    })
}

fn of_moderation() -> Value {
    let player = json!({
        "id": PLAYER_ID, "name": "Ása", "bot": false, "created_at": TIME, "has_password": false,
        "external_id": "user-1042", "muted_until": TIME,
    });
    let report = json!({
        "id": MATCH_ID, "status": "open", "reporter_id": OPPONENT_ID, "player_id": PLAYER_ID, "text": "Rude messages",
        "created_at": TIME,
    });
    json!({
        "NewReport": { "player": "Ása", "match_id": MATCH_ID, "text": "Rude messages" },
        "Report": report,
        "ReportList": { "items": [report] },
        "ResolveRequest": { "reason": "Muted for a week" },
        "OperatorPlayer": player,
        "OperatorPlayerList": { "items": [player] },
        "OperatorPlayerChange": { "muted_until": TIME, "reason": "Rude messages" },
        "RecoveryRequest": { "label": "recovery" },
        "ArrangedMatch": { "white": "Ása", "black": "Маша", "variant": "backgammon", "length": 5 },
        "VoidRequest": { "reason": "Played by a program" },
        "VoidWinsRequest": { "reason": "Played by a program", "since": TIME },
        "VoidedWins": { "voided": 12 },
        "BarList": { "items": [{ "id": MATCH_ID, "player_id": PLAYER_ID, "created_at": TIME, "muted_until": TIME }] },
        "OperatorLog": { "items": [{ "id": MATCH_ID, "at": TIME, "action": "create_token", "player_id": PLAYER_ID }] },
        "export_player": "{\"type\":\"account\",\"name\":\"Ása\",…}\n",
    })
}

fn started_match() -> (View, Vec<Event>) {
    let id = |text: &str| text.parse::<Uuid>().expect("it is an id");
    let (secret, now) = (Secret::new([3; 32]), TIME.parse::<Time>().expect("it is a time"));
    let automation = Automation::default();
    let (state, created) =
        State::created(Settings::new(Variant::Icelandic), Side::White, automation, Some(secret.commitment()), now);
    let mut match_ = domain::Match::new(id(MATCH_ID), state, Some(secret));
    let events =
        match_.decide(Side::Black, &Command::Join { automation, entropy: None }, now).expect("the seat is free");
    events.iter().for_each(|event| match_.state.evolve(event));
    for (side, player, name) in [(Side::White, PLAYER_ID, "Ása"), (Side::Black, OPPONENT_ID, "Маша")] {
        match_.occupants[side] = Some(Occupant { name: Some(name.to_owned()), ..Occupant::unnamed(id(player)) });
    }
    (View::new(match_, Some(id(PLAYER_ID)), now), [vec![created], events].concat())
}
