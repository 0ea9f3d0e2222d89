//! A position by itself, in the form in which matches are drawn.

use super::Judged;
use crate::engine::Situation;
use crate::matchplay::{Automation, EventKind, Settings, State, Terms, Time};
use crate::rules::{BAR, Board, BySide, Dice, Position, Side};

/// A match that stands at `situation`, in a game with no number.
pub(crate) fn standing_at(situation: &Situation, dice: Option<Dice>) -> State {
    let Situation { position, length, score, crawford, use_cube, cube_value, cube_owner, max_cube } = *situation;
    let (side, automation) = (position.turn(), Automation::default());
    let settings = Settings { max_cube, ..Terms { length, use_cube, ..Terms::new(position.variant()) }.into() };
    let (mut state, _) = State::created(settings, side, automation, None, Time::UNIX_EPOCH);
    let setting_up = [
        EventKind::Joined { side: !side, automation },
        EventKind::GameStarted { board: *position.board(), turn: Some(side), score, crawford },
        EventKind::CubeSet { cube_value, cube_owner },
    ];
    for kind in setting_up.into_iter().chain(dice.map(|dice| EventKind::Rolled { side, dice, draw: None })) {
        state.record(kind, false, Time::UNIX_EPOCH);
    }
    state.game.iter_mut().for_each(|game| game.number = 0);
    state
}

/// All that a decision's key stands for: its board, with the decider on roll and, if asked, in another colour.
pub(crate) fn board_alone(decision: &Judged, colour: Option<Side>) -> Situation {
    let (variant, played, turn) =
        (decision.variant(), decision.situation.position.board(), colour.unwrap_or(decision.side));
    let as_played = |side| if side == turn { decision.side } else { !decision.side };
    let mut board = Board { off: BySide::from_fn(|side| played.off[as_played(side)]), ..Board::default() };
    for own in 1..=BAR {
        for side in Side::BOTH {
            let checkers = played.count(as_played(side), variant.own_number(decision.side, own));
            board.put(side, variant.own_number(turn, own), checkers.cast_signed());
        }
    }
    Situation::cubeless(Position { variant, board, turn })
}
