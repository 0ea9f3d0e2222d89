//! Tells when two histories are of the same match.
//!
//! Hashes are stored, so a change to what goes into one needs a migration that has every import labelled again.

use sha2::{Digest, Sha256};

use crate::domain::player_name;
use crate::domain::words::Named;
use crate::formats::transcript::{self, LONGEST_GNUBG_NAME};
use crate::matchplay::{Event, EventKind, Terms};
use crate::rules::{BAR, Board, BySide, Dice, Position, Side, Variant};

/// It leaves out the date, and all that programs write differently: points, resignations, and how a game trails off.
#[derive(Clone, Copy)]
pub(crate) struct Fingerprint {
    /// The same for the same players, length, plays and winners, in any format and whichever column each player has.
    pub hash: [u8; 16],
    /// In any two histories with one hash, this is the same player's side.
    first: Side,
}

impl Fingerprint {
    pub fn of(names: &BySide<Option<String>>, events: &[Event]) -> Fingerprint {
        let terms = match events.first().map(|event| &event.kind) {
            Some(EventKind::Created { settings, .. }) => settings.terms,
            _ => Terms::new(Variant::Backgammon),
        };
        let (games, winners) = (games(terms.variant, events), winners(events));
        let seen_by = |first: Side| {
            let mut hash = Sha256::new();
            hash.update(format!("{}\n{}\n", terms.variant.name(), terms.length.number()));
            for side in [first, !first] {
                hash.update(common_form(names[side].as_deref().unwrap_or_default()) + "\n");
            }
            for game in games.iter().filter(|game| !game.is_empty()) {
                hash.update(b"g");
                game.iter().for_each(|turn| turn.add_to(&mut hash, terms.variant, first));
            }
            winners.iter().for_each(|&winner| hash.update([b'w', u8::from(winner == first)]));
            let hash = hash.finalize();
            Fingerprint { hash: std::array::from_fn(|index| hash[index]), first }
        };
        std::cmp::min_by_key(seen_by(Side::White), seen_by(Side::Black), |fingerprint| fingerprint.hash)
    }

    /// The side that the player of `side` has in a `duplicate`, whose columns may be swapped.
    pub fn side_in(self, duplicate: Fingerprint, side: Side) -> Side {
        if self.first == duplicate.first { side } else { !side }
    }
}

/// Of each game, and of the match if its last game does not tell.
fn winners(events: &[Event]) -> Vec<Side> {
    let (mut winners, mut of_last_game) = (Vec::new(), None);
    for event in events {
        match event.kind {
            EventKind::GameStarted { .. } => of_last_game = None,
            EventKind::GameEnded(result) => winners.push(*of_last_game.insert(result.winner)),
            EventKind::MatchEnded(Some(result)) if of_last_game != Some(result.winner) => winners.push(result.winner),
            _ => {}
        }
    }
    winners
}

/// What is left of a name once it has been through a `.mat` file and GNU Backgammon, which takes a number
/// after a comma for a rating.
fn common_form(name: &str) -> String {
    let name = transcript::name(name).replace(':', "_");
    let cut = &name[..name.floor_char_boundary(LONGEST_GNUBG_NAME)];
    let is_rating = |&comma: &usize| cut[comma + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit());
    let kept = &cut[..cut.match_indices(',').map(|(comma, _)| comma).find(is_rating).unwrap_or(cut.len())];
    let key = player_name::key(kept.trim());
    // A file gives these to a seat with no name.
    if matches!(key.as_str(), "white" | "black") { String::new() } else { key }
}

enum Turn {
    /// `after` is `None` for a pass, or for a roll that was never played.
    Roll {
        side: Side,
        dice: Dice,
        before: Board,
        after: Option<Board>,
    },
    Double(Side),
}

/// Each game's plays and doubles. A game that has neither is told by its first roll.
fn games(variant: Variant, events: &[Event]) -> Vec<Vec<Turn>> {
    let mut games: Vec<Vec<Turn>> = Vec::new();
    let mut before = Board::default();
    for event in events {
        match (&event.kind, games.last_mut()) {
            (&EventKind::GameStarted { board, .. }, _) => {
                before = board;
                games.push(Vec::new());
            }
            (
                &(EventKind::OpeningRolled { dice, starter: Some(side), .. } | EventKind::Rolled { side, dice, .. }),
                Some(game),
            ) if game.is_empty() => {
                game.push(Turn::Roll { side, dice, before, after: None });
            }
            (&EventKind::Moved { side, dice, ref play }, Some(game)) => {
                game.push(Turn::Roll { side, dice, before, after: Some(*play.board()) });
                before = *play.board();
            }
            (&EventKind::Doubled { side, .. }, Some(game)) => game.push(Turn::Double(side)),
            _ => {}
        }
    }
    for game in &mut games {
        while game.len() > 1 && game.pop_if(|turn| turn.may_go_unwritten(variant)).is_some() {}
    }
    games
}

impl Turn {
    /// At the end of a game, one program drops a double with no answer, or makes a forced play that another left.
    fn may_go_unwritten(&self, variant: Variant) -> bool {
        match *self {
            Turn::Roll { side, dice, before, .. } => {
                Position::new(variant, before, side).is_ok_and(|position| position.plays(dice).len() == 1)
            }
            Turn::Double(_) => true,
        }
    }

    /// Adds the turn as `first` sees it.
    fn add_to(&self, hash: &mut Sha256, variant: Variant, first: Side) {
        match *self {
            Turn::Double(side) => hash.update([b'd', u8::from(side == first)]),
            Turn::Roll { side, dice, before, after } => {
                let board = after.unwrap_or(before);
                hash.update([b'r', u8::from(side == first), dice.high(), dice.low()]);
                for side in [first, !first] {
                    let count = |own: usize| board.count(side, variant.own_number(side, own as u8));
                    hash.update(std::array::from_fn::<u8, { BAR as usize + 1 }, _>(count));
                }
            }
        }
    }
}
