//! The write path's decisions, with no database.

use chrono::TimeDelta;
use uuid::Uuid;

use super::creation::{Opponent, open};
use super::*;
use crate::domain::analysis::AnalysisMode;
use crate::domain::{Commit, Denial, JobKind, Occupant, Receipt, RequestKey, Settlement, Standing, Write};
use crate::matchplay::{Action, Automation, CancelReason, ClockSettings, Command, EventKind, MatchEnd};
use crate::matchplay::{Rejection, Secret, Status, Terms, Time};
use crate::rules::{Side, Variant};

const POLICY: Policy = Policy {
    channels: crate::domain::Channels { webhook: true },
    fold_after: TimeDelta::minutes(10),
    analysis: AnalysisMode::Requested,
};
const ASA: Uuid = Uuid::from_u128(1);
const MASHA: Uuid = Uuid::from_u128(2);

fn minute(minutes: i64) -> Time {
    Time::UNIX_EPOCH + TimeDelta::minutes(minutes)
}

fn person(id: Uuid) -> Occupant {
    Occupant { name: Some(id.to_string()), ..Occupant::unnamed(id) }
}

fn applicant(id: Uuid) -> Applicant {
    Applicant { player: person(id), standing: Standing::default() }
}

fn draw() -> Draw {
    Draw { id: Uuid::from_u128(7), secret: Secret::new([1; 32]), invite_code: "code".to_owned(), now: minute(0) }
}

/// Rated, with 10 minutes for each decision. The creator is White.
fn offer() -> Offer {
    let clock = Some(ClockSettings { delay_seconds: 600, reserve_seconds: 0, vacations: true });
    let settings = Terms { clock, ..Terms::new(Variant::Backgammon) }.into();
    Offer { public: true, rated: true, ..Offer::new(settings, Side::White) }
}

/// What `caller` loads at minute 1, once `commit` is saved.
fn load(commit: &Commit, caller: Uuid) -> Loaded {
    let (match_, check_at) = (commit.match_.clone(), commit.next_timer);
    Loaded { match_, read_at: minute(1), check_at, keys_without_events: 0, caller: Some(caller), receipt: None }
}

fn offered() -> Commit {
    create(draw(), offer(), applicant(ASA), None, None, POLICY).unwrap()
}

fn started() -> Commit {
    open(draw(), offer(), person(ASA), Opponent::Seated(person(MASHA), Automation::default()), POLICY).unwrap()
}

fn key(request: &str) -> Option<RequestKey> {
    Some(RequestKey::new(b"the key", &[request.as_bytes()]))
}

fn keyed(request: &str) -> CommandRequest {
    CommandRequest { key: key(request), versions: None }
}

fn send(loaded: Loaded, request: CommandRequest, what: Command) -> Result<Plan, Denial> {
    command(loaded, &request, &Intent::Command(what), None, POLICY)
}

fn send_join(loaded: Loaded, applicant: Applicant) -> Result<Plan, Denial> {
    let intent = Intent::Join { invite_code: None, joining: Joining::default() };
    command(loaded, &CommandRequest::default(), &intent, Some(applicant), POLICY)
}

#[track_caller]
fn saved(plan: Result<Plan, Denial>) -> Commit {
    match plan {
        Ok(Plan::Save(commit)) => commit,
        other => panic!("nothing is saved: {other:?}"),
    }
}

fn receipt_of(commit: &Commit) -> Option<Receipt> {
    let request_hash = commit.key?.request_hash;
    Some(Receipt { request_hash, after: commit.seen_version(), version: commit.match_.state.version })
}

fn awaited(commit: &Commit) -> Uuid {
    commit.match_.awaited().unwrap().id
}

#[test]
fn a_match_can_be_made_and_started_with_no_caller() {
    let commit = started();
    assert_eq!((commit.write, commit.key), (Write::Create { entry: None, rematch_of: None }, None));
    assert_eq!((commit.seen_version(), commit.match_.state.status), (0, Status::Playing));
    let told: Vec<_> = commit.jobs.iter().map(|new| (new.job.kind, new.job.owner_id)).collect();
    assert_eq!(told, [ASA, MASHA, awaited(&commit)].map(|player| (JobKind::Webhook, player)));
}

#[test]
fn the_loser_of_a_race_decides_again_on_the_winners_match() {
    let before = started();
    let (player, seen) = (awaited(&before), before.match_.state.version);
    let request = CommandRequest { key: None, versions: Some(vec![seen]) };
    let winner = saved(send(load(&before, player), request.clone(), Command::Forfeit));
    let loser = saved(send(load(&before, player), request.clone(), Command::Entropy("late".to_owned())));
    // Both are guarded by one version, which only the first to be saved can find.
    assert_eq!((winner.seen_version(), loser.seen_version(), loser.write), (seen, seen, Write::Append));

    let again = |request| send(load(&winner, player), request, Command::Entropy("late".to_owned())).unwrap_err();
    assert_eq!(again(request), Denial::StaleVersion(seen + 1));
    assert_eq!(again(CommandRequest::default()), Rejection::MatchOver.into());
}

#[test]
fn a_known_key_gets_its_first_answer_before_the_version_or_the_rules_are_asked() {
    let first = saved(send(load(&started(), ASA), keyed("forfeit"), Command::Forfeit));
    assert_eq!(first.key, key("forfeit").map(|key| key.owned_by(ASA)));
    let loaded = Loaded { receipt: receipt_of(&first), ..load(&first, ASA) };
    let repeat = send(loaded, CommandRequest { versions: Some(vec![1]), ..keyed("forfeit") }, Command::Forfeit);
    assert!(matches!(repeat, Ok(Plan::Replay(_, receipt)) if Some(receipt) == receipt_of(&first)), "{repeat:?}");
}

#[test]
fn a_key_reused_for_another_request_is_refused() {
    let first = saved(send(load(&started(), ASA), keyed("entropy"), Command::Entropy("salt".to_owned())));
    let loaded = Loaded { receipt: receipt_of(&first), ..load(&first, ASA) };
    assert_eq!(send(loaded, keyed("forfeit"), Command::Forfeit).unwrap_err(), Denial::KeyReused);
}

#[test]
fn a_request_that_changes_nothing_saves_only_its_key_and_not_without_end() {
    let (loaded, nothing) = (load(&started(), ASA), || Command::Automate(Automation::default()));
    assert!(matches!(send(loaded.clone(), CommandRequest::default(), nothing()), Ok(Plan::Answer(_))));
    let commit = saved(send(loaded.clone(), keyed("automation"), nothing()));
    assert_eq!((commit.write, commit.events.len(), commit.jobs.len()), (Write::KeyOnly, 0, 0));
    let full = send(Loaded { keys_without_events: 1000, ..loaded }, keyed("automation"), nothing());
    assert!(matches!(full, Err(Denial::Rejected(Rejection::LimitReached(_)))));
}

#[test]
fn a_join_does_not_hold_once_its_creator_is_deleted_and_the_offer_is_then_withdrawn() {
    let join = saved(send_join(load(&offered(), MASHA), applicant(MASHA)));
    assert!(join.agrees_with_accounts(&[person(ASA), person(MASHA)]));
    assert!(!join.agrees_with_accounts(&[person(MASHA)]));
    assert!(!join.agrees_with_accounts(&[Occupant { vacation_until: Some(minute(9)), ..person(ASA) }, person(MASHA)]));

    let mut reloaded = load(&offered(), MASHA);
    reloaded.match_.occupants.white = Some(Occupant { name: None, ..person(ASA) });
    let withdrawal = upkeep(&reloaded, &[], POLICY).unwrap().unwrap();
    let cancelled = EventKind::Cancelled { side: Some(Side::White), reason: CancelReason::Withdrawn };
    assert_eq!((withdrawal.write, &withdrawal.events[0].kind), (Write::End { settlement: None }, &cancelled));
    let refusal = send_join(load(&withdrawal, MASHA), applicant(MASHA));
    assert!(matches!(refusal, Err(Denial::Rejected(Rejection::NotOpen(_)))));
}

#[test]
fn a_block_or_a_limit_refuses_a_join() {
    let refusal = |standing| send_join(load(&offered(), MASHA), Applicant { standing, ..applicant(MASHA) }).err();
    assert!(matches!(refusal(Standing { is_blocked: true, ..Standing::default() }), Some(Denial::Forbidden(_))));
    assert!(matches!(refusal(Standing { live_matches: 500, ..Standing::default() }), Some(Denial::Rejected(_))));
    assert_eq!(refusal(Standing { live_matches: 499, created_today: 20_000, ..Standing::default() }), None);
}

#[test]
fn a_passed_deadline_ends_the_match_and_settles_its_ratings_before_any_command() {
    let before = started();
    let (late, at) =
        (awaited(&before), |minutes| Loaded { read_at: minute(minutes), ..load(&before, awaited(&before)) });
    assert!(upkeep(&at(9), &[], POLICY).unwrap().is_none());

    let timeout = upkeep(&at(10), &[], POLICY).unwrap().unwrap();
    assert_eq!((timeout.write, timeout.match_.is_walkover), (Write::End { settlement: None }, true));
    let (mut had_played, winner) = (at(10), if late == ASA { MASHA } else { ASA });
    had_played.match_.state.seats[before.match_.side_of(late).unwrap()].is_yet_to_play = false;
    let settlement = Some(Settlement { winner, loser: late });
    assert_eq!(upkeep(&had_played, &[], POLICY).unwrap().unwrap().write, Write::End { settlement });
    assert_eq!((timeout.match_.state.result.unwrap().reason, timeout.next_timer), (MatchEnd::Timeout, None));
    assert_eq!(
        send(at(10), CommandRequest::default(), Command::Resign(None)).unwrap_err(),
        Rejection::MatchOver.into()
    );
}

#[test]
fn an_outage_is_given_back_before_the_deadline_is_judged() {
    let loaded = Loaded { read_at: minute(30), ..load(&started(), ASA) };
    let refund = upkeep(&loaded, &[Outage { started_at: minute(5), ended_at: minute(29) }], POLICY).unwrap().unwrap();
    assert_eq!((refund.write, refund.match_.state.deadline()), (Write::Append, Some(minute(34))));
}

#[test]
fn a_timer_warns_once_and_moves_on_to_the_deadline() {
    let before = started();
    assert!(timer(load(&before, ASA), POLICY).is_none());
    let warning = timer(Loaded { read_at: minute(9), ..load(&before, ASA) }, POLICY).unwrap();
    assert_eq!((warning.write, warning.next_timer), (Write::Reschedule { from: minute(8) }, Some(minute(10))));
    assert!(matches!(&warning.jobs[..], [only] if only.job.owner_id == awaited(&before)));
    assert!(timer(Loaded { read_at: minute(9), ..load(&warning, ASA) }, POLICY).is_none());
}

#[test]
fn a_bots_turn_is_queued_on_its_opponents_account_and_dropped_if_play_has_moved_on() {
    let bot = Occupant { bot: true, ..person(MASHA) };
    let against_bot = |side| {
        let terms = Offer { side, rated: false, ..offer() };
        create(
            draw(),
            terms,
            applicant(ASA),
            Some(bot.clone()),
            None,
            Policy { channels: crate::domain::Channels::NONE, ..POLICY },
        )
        .unwrap()
    };
    let (bots_turn, own_turn): (Vec<_>, Vec<_>) =
        Side::BOTH.map(against_bot).into_iter().partition(|commit| awaited(commit) == MASHA);
    assert_eq!(own_turn[0].jobs, []);
    assert!(matches!(&bots_turn[0].jobs[..], [only] if (only.job.kind, only.job.owner_id) == (JobKind::BotTurn, ASA)));

    let (loaded, (last_play, _)) = (load(&bots_turn[0], ASA), bots_turn[0].match_.state.last_play);
    assert!(bot_turn(loaded.clone(), last_play, &Command::Forfeit, POLICY).unwrap().is_some());
    assert!(bot_turn(loaded, last_play - 1, &Command::Forfeit, POLICY).unwrap().is_none());
}

#[test]
fn asking_again_for_a_rematch_keeps_the_key_and_its_repeat_outlives_the_opponent() {
    let mut parent = load(&saved(send(load(&started(), ASA), CommandRequest::default(), Command::Forfeit)), ASA);
    let ask = |parent: &Loaded, offer, command| {
        rematch(parent, offer, draw(), &RematchWish { command, ..RematchWish::default() }, applicant(ASA), POLICY)
    };
    let offer = saved(ask(&parent, None, CommandRequest::default()));
    assert_eq!(offer.match_.side_of(ASA), Some(Side::Black));
    let again = saved(ask(&parent, Some(load(&offer, ASA)), keyed("rematch")));
    assert_eq!(again.write, Write::KeyOnly);

    parent.match_.occupants.black = Some(Occupant { name: None, ..person(MASHA) });
    let known = Loaded { receipt: receipt_of(&again), ..load(&offer, ASA) };
    assert!(matches!(ask(&parent, Some(known), keyed("rematch")), Ok(Plan::Replay(..))));
    assert!(matches!(ask(&parent, None, keyed("rematch")), Err(Denial::Forbidden(_))));
}

#[test]
fn no_player_alone_can_use_up_a_matchs_events_and_a_full_match_can_be_cancelled() {
    let at_version = |version| {
        let mut loaded = load(&started(), ASA);
        loaded.match_.state.version = version;
        loaded
    };
    for (action, what) in [
        (Action::GiveTime, Command::GiveTime(1)),
        (Action::Automate, Command::Automate(Automation { roll: true, ..Automation::default() })),
    ] {
        for (version, is_allowed) in [(19_999, true), (20_000, false)] {
            assert_eq!(at_version(version).into_view(Some(ASA)).actions().contains(&action), is_allowed);
            assert_eq!(send(at_version(version), CommandRequest::default(), what.clone()).is_ok(), is_allowed);
        }
    }
    assert!(send(at_version(99_999), CommandRequest::default(), Command::Cancel).is_err());
    let cancelled = saved(send(at_version(100_000), CommandRequest::default(), Command::Cancel));
    assert_eq!(cancelled.write, Write::End { settlement: None });
}

#[test]
fn passing_a_thousandth_event_asks_for_a_checkpoint_and_ending_for_a_fold() {
    let jobs_of = |version, what| {
        let mut loaded = load(&started(), ASA);
        loaded.match_.state.version = version;
        let jobs = saved(send(loaded, CommandRequest::default(), what)).jobs.into_iter();
        jobs.map(|new| (new.job.kind, new.delay)).filter(|(kind, _)| *kind != JobKind::Webhook).collect::<Vec<_>>()
    };
    let (checkpoint, fold) = ((JobKind::Checkpoint, TimeDelta::zero()), (JobKind::Fold, POLICY.fold_after));
    assert_eq!(jobs_of(998, Command::GiveTime(1)), []);
    assert_eq!(jobs_of(999, Command::GiveTime(1)), [checkpoint]);
    assert_eq!(jobs_of(1000, Command::GiveTime(1)), []);
    assert_eq!(jobs_of(1000, Command::Forfeit), [fold]);
    assert_eq!(jobs_of(1999, Command::Forfeit), [checkpoint, fold]);
}
