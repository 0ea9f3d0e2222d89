//! Snowie's text for a position, which `Illegal play (…)` uses to give the board that followed.
//!
//! Its fields, each ended by `;`: the length, Jacoby, two unused, who is on roll, both names,
//! Crawford, both scores, the cube and its owner; then the other side's bar, the 24 points and the
//! bar of the side on roll, whose checkers are positive; then two dice.

use crate::formats::transcript::{VARIANT, board_as_seen_by};
use crate::matchplay::{Game, State};
use crate::rules::{BAR, Board, Side};

/// The boards that `text` can mean, since programs differ on who is on roll after the play. Bad text gives none.
pub(super) fn read(text: &str) -> Vec<Board> {
    let Some(counts) = counts(text) else { return Vec::new() };
    Side::BOTH.into_iter().filter_map(|on_roll| board_as_seen_by(on_roll, &counts)).collect()
}

fn counts(text: &str) -> Option<[i8; 26]> {
    // Names may hold anything, so the fields are counted from the end.
    let fields = text.trim_end_matches([')', ';', ' ']).rsplit(';').skip(2).take(26);
    let mut counts: Vec<i8> = fields.map(|field| field.trim().parse().ok()).collect::<Option<_>>()?;
    counts.reverse();
    counts.try_into().ok()
}

/// The position in `game`. It names no player, since a name could break the row that it stands in.
pub(super) fn write(state: &State, game: &Game) -> String {
    let (on_roll, board) = (game.turn, &game.board);
    let count = |side, point| i16::from(board.count(side, point));
    let points = (1..=24)
        .map(|own| VARIANT.own_number(on_roll, own))
        .map(|point| count(on_roll, point) - count(!on_roll, point));
    let counts = [-count(!on_roll, BAR)].into_iter().chain(points).chain([count(on_roll, BAR)]);
    format!(
        "{length};{jacoby};0;0;{turn};{on_roll};{other};{crawford};{score};{other_score};{cube};{owner};{counts};0;0;",
        length = state.settings.terms.length.number(),
        jacoby = u8::from(state.settings.terms.length.money_rules().jacoby),
        turn = u8::from(on_roll == Side::White),
        other = !on_roll,
        crawford = u8::from(game.crawford),
        score = state.score[on_roll],
        other_score = state.score[!on_roll],
        cube = game.cube_value,
        owner = game.cube_owner.map_or(0, |owner| if owner == on_roll { 1 } else { -1 }),
        counts = counts.map(|count| count.to_string()).collect::<Vec<_>>().join(";"),
    )
}
