//! Offering, joining and calling off a match; openings, manual dice and custom starts.

use chrono::TimeDelta;
use kotra::matchplay::{
    Action, CancelReason, ClockSettings, Command, EventKind, Length, Phase, Rejection, Settings, Status,
};
use kotra::rules::Side::{Black, White};
use kotra::rules::Variant::{Backgammon, Icelandic, IcelandicTraditional, LongNardy};
use kotra::rules::{Board, Layout, Refusal};

use crate::literal::dice;
use crate::table::{JOIN, Table, backgammon, from_position, invalid_field, manual, names};

#[test]
fn impossible_settings_are_refused_by_field() {
    fn clock(delay_seconds: u32, reserve_seconds: u32) -> Option<ClockSettings> {
        Some(ClockSettings { delay_seconds, reserve_seconds, vacations: true })
    }
    let refused = |mut settings: Settings, change: fn(&mut Settings)| {
        change(&mut settings);
        invalid_field(Table::open(settings).err().unwrap())
    };
    let usual = backgammon(5, White, [0, 0]);
    assert_eq!(refused(usual, |it| it.terms.length = Length::MONEY), "length");
    assert_eq!(refused(usual, |it| it.terms.length = Length::Match(0)), "length");
    assert_eq!(refused(usual, |it| it.terms.length = Length::Match(100)), "length");
    assert_eq!(refused(manual(Icelandic, 5), |it| it.terms.use_cube = true), "use_cube");
    assert_eq!(refused(usual, |it| it.terms.layout = Some(Layout::Facing)), "layout");
    assert_eq!(refused(usual, |it| it.terms.clock = clock(0, 60)), "clock.delay_seconds");
    assert_eq!(refused(usual, |it| it.terms.clock = clock(1, u32::MAX)), "clock.reserve_seconds");
    assert_eq!(refused(usual, |it| it.start.as_mut().unwrap().board = Board::default()), "start.board");
    assert_eq!(refused(usual, |it| it.start.as_mut().unwrap().score.black = 5), "start.black_score");
    assert_eq!(refused(usual, |it| it.start.as_mut().unwrap().crawford = true), "start.crawford");
}

#[test]
fn an_open_match_has_one_free_seat() {
    let mut table = Table::open(Settings::new(Icelandic)).unwrap();
    assert_eq!(table.state.actions(White, table.now), [Action::Cancel, Action::Entropy, Action::Automate]);
    assert_eq!(table.state.actions(Black, table.now), [Action::Join, Action::Cancel]);
    assert!(matches!(table.refusal(White, JOIN), Rejection::NotOpen(_)));
    assert!(matches!(table.refusal(White, Command::Roll(None)), Rejection::WrongPhase(_)));

    assert!(names(&table.send(Black, JOIN)).starts_with("Joined GameStarted OpeningRolled"));

    assert_eq!((table.state.status, table.state.expires_at()), (Status::Playing, None));
    assert!(matches!(table.refusal(Black, JOIN), Rejection::NotOpen(_)));
}

#[test]
fn an_offer_is_withdrawn_or_declined() {
    for (side, reason) in [(White, CancelReason::Withdrawn), (Black, CancelReason::Declined)] {
        let mut table = Table::open(Settings::new(Icelandic)).unwrap();
        assert_eq!(table.send(side, Command::Cancel)[0].kind, EventKind::Cancelled { side: Some(side), reason });
        assert_eq!(table.refusal(side, Command::Cancel), Rejection::MatchOver);
    }
}

#[test]
fn an_offer_expires_after_14_days_whether_or_not_that_has_been_noticed() {
    let mut table = Table::open(Settings::new(Icelandic)).unwrap();
    table.wait(TimeDelta::days(14) - TimeDelta::milliseconds(1));
    assert_eq!(table.state.lapse(table.now), None);
    table.wait(TimeDelta::milliseconds(1));
    assert!(matches!(table.refusal(Black, JOIN), Rejection::NotOpen(_)));
    let expired = EventKind::Cancelled { side: None, reason: CancelReason::Expired };
    assert_eq!(table.state.lapse(table.now).unwrap().kind, expired);
}

#[test]
fn a_clockless_match_can_be_abandoned_after_30_days_without_play() {
    let mut table = Table::start(backgammon(5, White, [0, 0]));
    table.wait(TimeDelta::days(29));
    assert!(matches!(table.refusal(Black, Command::Cancel), Rejection::NotOpen(_)));
    table.send(White, Command::Entropy("stalling".into()));
    table.wait(TimeDelta::days(1));
    let abandoned = EventKind::Cancelled { side: Some(Black), reason: CancelReason::Abandoned };
    assert_eq!(table.send(Black, Command::Cancel)[0].kind, abandoned);
}

#[test]
fn the_higher_opening_die_starts_and_plays_both_after_any_ties() {
    for variant in [Icelandic, Backgammon, LongNardy] {
        let mut table = Table::start(manual(variant, 1));
        assert_eq!(table.refusal(Black, Command::Roll(Some(dice(16)))), Rejection::NotYourTurn);
        table.roll(White, 44);
        assert_eq!(table.game().phase, Phase::Opening);
        assert_eq!(names(&table.roll(White, 16)), "OpeningRolled");
        assert_eq!((table.game().turn, table.game().dice), (Black, Some(dice(16))));
    }
}

#[test]
fn under_the_traditional_rules_the_lower_die_starts_and_rolls_afresh() {
    let mut table = Table::start(manual(IcelandicTraditional, 1));
    table.roll(White, 16);
    assert_eq!((table.game().turn, table.game().phase), (White, Phase::Roll));
}

#[test]
fn a_roll_with_no_play_passes_and_an_icelandic_double_rolls_again_even_so() {
    let mut table = Table::start(from_position(manual(Icelandic, 1), White, "12", "20 21", [0, 0]));
    assert_eq!(names(&table.roll(White, 33)), "Rolled Passed");
    assert_eq!(table.state.waiting_for(), Some(White));
    assert_eq!(names(&table.roll(White, 52)), "Rolled Passed");
    assert_eq!(table.state.waiting_for(), Some(Black));
}

#[test]
fn dice_are_sent_exactly_when_they_are_manual() {
    let mut settings = backgammon(5, White, [0, 0]);
    assert_eq!(invalid_field(Table::start(settings).refusal(White, Command::Roll(None))), "dice");
    let rolled = EventKind::Rolled { side: White, dice: dice(25), draw: None };
    assert_eq!(Table::start(settings).roll(White, 25)[0].kind, rolled);

    settings.dice_source = Settings::new(Backgammon).dice_source;
    assert_eq!(invalid_field(Table::start(settings).refusal(White, Command::Roll(Some(dice(66))))), "dice");
}

#[test]
fn commands_out_of_turn_or_phase_are_refused() {
    let mut table = Table::start(backgammon(5, Black, [0, 0]));
    assert_eq!(table.refusal(White, Command::Roll(Some(dice(21)))), Rejection::NotYourTurn);
    assert!(matches!(table.refusal(Black, Command::Move(Vec::new())), Rejection::WrongPhase(_)));
    table.roll(Black, 21);
    assert!(matches!(table.refusal(Black, Command::Roll(Some(dice(66)))), Rejection::WrongPhase(_)));
    assert_eq!(table.refusal(Black, Command::Move(Vec::new())), Rejection::Play(Refusal::DiceUnused.into()));
}

#[test]
fn a_custom_start_applies_to_the_first_game_only() {
    let mut settings = from_position(manual(Icelandic, 3), Black, "8 20", "7", [1, 0]);
    settings.terms.layout = Some(Layout::Diagonal);
    let mut table = Table::start(settings);
    assert_eq!((table.game().turn, table.game().phase, table.state.score.black), (Black, Phase::Roll, 1));

    table.roll(Black, 14);
    let events = table.play(Black, "8/7*");

    assert_eq!(names(&events), "Moved GameEnded GameStarted");
    assert_eq!(events.iter().map(|event| event.game).collect::<Vec<_>>(), [Some(1), Some(1), Some(2)]);
    assert_eq!((table.game().phase, table.state.score.black), (Phase::Opening, 2));
    assert_eq!(table.game().board, Icelandic.start_board(Some(Layout::Diagonal)));
}

#[test]
fn a_match_of_100_000_events_can_only_be_forfeited_or_cancelled() {
    let mut table = Table::start(backgammon(5, White, [0, 0]));
    table.state.version = 100_000;
    assert_eq!(table.state.actions(White, table.now), [Action::Forfeit, Action::Cancel]);
    assert!(matches!(table.refusal(White, Command::Double), Rejection::LimitReached(_)));
}
