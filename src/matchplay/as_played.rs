//! The rules of a money session that its play shows, where a file or an early import does not state them.

use super::{Event, EventKind, GameEnd, Length, Phase, State};

impl Length {
    /// The length of a history, with the Jacoby rule if a gammon counted as a single game, and beavers if one was made.
    pub(crate) fn as_played(self, history: &[Event]) -> Length {
        let (Length::Money(mut rules), Some(mut state)) = (self, State::replay(history.first())) else { return self };
        for event in &history[1..] {
            match (&event.kind, state.game) {
                (EventKind::Doubled { .. }, Some(game)) => rules.beavers |= game.phase == Phase::Double,
                (EventKind::GameEnded(result), Some(game)) if result.reason == GameEnd::PlayedOut => {
                    let on_board = state.variant().outcome(&game.board);
                    rules.jacoby |=
                        game.cube_owner.is_none() && on_board.is_some_and(|(_, level)| level > result.level);
                }
                _ => {}
            }
            state.evolve(event);
        }
        Length::Money(rules)
    }
}
