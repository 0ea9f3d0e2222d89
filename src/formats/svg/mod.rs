//! A picture of a match's board, as a self-contained SVG document.
//!
//! It has no script, style sheet or outside reference, so it is safe under any content security
//! policy, and names are only ever text. White sits at the bottom, and points bear board numbers.
//!
//! ```
//! use chrono::DateTime;
//! use kotra::formats::svg;
//! use kotra::matchplay::{Automation, Secret, Settings, State};
//! use kotra::rules::{BySide, Side, Variant};
//!
//! let (settings, secret) = (Settings::new(Variant::Icelandic), Secret::new([7; 32]));
//! let (state, _) = State::open(settings, Side::White, Automation::default(), &secret, DateTime::UNIX_EPOCH)?;
//! assert!(svg::board(&state, None, BySide::new("Ása & Co", "")).contains("Ása &amp; Co"));
//! # Ok::<(), kotra::matchplay::Rejection>(())
//! ```

mod canvas;
mod captions;
mod checkers;
mod geometry;
mod last_play;
mod table;
mod tokens;

use canvas::Canvas;

use crate::matchplay::{Event, EventKind, State};
use crate::rules::BySide;

/// Draws `state`, with the play of `last_move`, the current game's latest [`EventKind::Moved`], marked.
///
/// A match that has not begun shows the board it will begin on. An empty name shows as the side's colour.
pub fn board(state: &State, last_move: Option<&Event>, names: BySide<&str>) -> String {
    let (variant, settings) = (state.variant(), &state.settings);
    let board = match (state.game, settings.start) {
        (Some(game), _) => game.board,
        (None, Some(start)) => start.board,
        (None, None) => variant.start_board(settings.terms.layout),
    };
    let last = last_move.and_then(|event| match event.kind {
        EventKind::Moved { side, dice, ref play } => Some(last_play::LastPlay { side, dice, steps: play.steps() }),
        _ => None,
    });
    let captions = captions::Captions::new(state, &board, last, names);

    let mut canvas = Canvas::new(&captions.title(), &captions.description());
    table::draw(&mut canvas, variant);
    checkers::draw(&mut canvas, &board, variant);
    if let Some(last) = last {
        last.draw(&mut canvas, &board, variant);
    }
    tokens::draw(&mut canvas, state, last);
    captions.draw(&mut canvas);
    canvas.finish()
}
