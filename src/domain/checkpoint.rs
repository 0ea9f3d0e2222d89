//! Shortcuts through a long history, so that no read need replay more than a thousand events.

use super::games::GameOutline;
use crate::matchplay::{Event, State};

/// Where a match stood at a multiple of [`EVERY`](Self::EVERY) events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Checkpoint {
    pub state: State,
    /// The last game of the checkpoint before, brought up to date, and those begun since. Holding all the games
    /// so far would take space by the square of their number.
    pub games: Vec<GameOutline>,
}

impl Checkpoint {
    /// Stored checkpoints depend on it.
    pub const EVERY: u32 = 1000;

    /// Whether going from one version to another passes a checkpoint.
    pub fn lies_between(after: u32, version: u32) -> bool {
        after / Checkpoint::EVERY < version / Checkpoint::EVERY
    }

    /// The checkpoint that `events` lead to from `previous`; `None` if they should begin a history and do not.
    pub fn after(previous: Option<&Checkpoint>, events: &[Event]) -> Option<Checkpoint> {
        let state = replay_from(previous.map(|previous| previous.state.clone()), events)?;
        let mut games = Vec::from_iter(previous.and_then(|previous| previous.games.last().cloned()));
        GameOutline::extend(&mut games, events);
        Some(Checkpoint { state, games })
    }

    pub fn all_in(history: &[Event]) -> Vec<Checkpoint> {
        let mut checkpoints = Vec::new();
        for events in history.chunks_exact(Checkpoint::EVERY as usize) {
            let Some(next) = Checkpoint::after(checkpoints.last(), events) else { break };
            checkpoints.push(next);
        }
        checkpoints
    }

    /// Adds the next checkpoint's games to those of the checkpoints before it.
    pub fn add_games(games: &mut Vec<GameOutline>, next: Vec<GameOutline>) {
        games.pop();
        games.extend(next);
    }
}

/// The state that `events` lead to from `start`, or from nothing.
pub(crate) fn replay_from(start: Option<State>, events: &[Event]) -> Option<State> {
    let Some(mut state) = start else { return State::replay(events) };
    events.iter().for_each(|event| state.evolve(event));
    Some(state)
}
