//! A match can start from any id of a possible position, and the ids that it then shows say the same.
#![no_main]

use kotra::formats::ids::{self, Pasted};
use kotra::matchplay::{Automation, Command, DiceSource, Length, Secret, Settings, Start, State, Time};
use kotra::rules::{Position, Side, Variant};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    let readings = [ids::read_xgid(text), ids::read_gnubg_position_id(text, Side::Black)];
    readings.into_iter().flatten().for_each(check);
});

fn check(pasted: Pasted) {
    let (board, turn) = (pasted.board, pasted.turn.expect("every id gives the turn"));
    if Position::new(Variant::Backgammon, board, turn).is_err() {
        return;
    }
    let position_id = ids::gnubg_position_id(&board, turn);
    assert_eq!(ids::read_gnubg_position_id(&position_id, turn).map(|read| read.board), Ok(board));

    let (score, crawford) = (pasted.score.unwrap_or_default(), pasted.crawford == Some(true));
    let start = Start { board, turn, score, crawford, cube: None };
    let mut settings = Settings::new(Variant::Backgammon);
    (settings.terms.length, settings.start) = (pasted.length.unwrap_or(Length::Match(1)), Some(start));
    let Some(state) = start_match(settings) else { return };

    let both_ids = format!("{position_id}:{}", ids::gnubg_match_id(&state).unwrap());
    let from_gnubg = ids::read_gnubg_position_id(&both_ids, !turn).unwrap();
    assert_eq!(ids::read_xgid(&ids::xgid(&state).unwrap()), Ok(from_gnubg));
    assert_eq!((from_gnubg.board, from_gnubg.turn), (board, Some(turn)));
    assert_eq!((from_gnubg.score, from_gnubg.length), (Some(start.score), Some(settings.terms.length)));
    assert_eq!(from_gnubg.crawford, Some(start.crawford));
}

/// `None` if no match may have these settings.
fn start_match(mut settings: Settings) -> Option<State> {
    // With manual dice nothing is played unasked.
    settings.dice_source = DiceSource::Manual;
    let (secret, now) = (Secret::new([7; 32]), Time::UNIX_EPOCH);
    let (mut state, _) = State::open(settings, Side::White, Automation::default(), &secret, now).ok()?;
    let join = Command::Join { automation: Automation::default(), entropy: None };
    for event in state.decide(Side::Black, &join, &secret, now).unwrap() {
        state.evolve(&event);
    }
    Some(state)
}
