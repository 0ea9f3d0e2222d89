//! The dice and the doubling cube. Each side throws in the half on its own right.

use super::canvas::{BODY, Canvas, EDGE, GOLD, INK, PAPER, Type};
use super::geometry::{CENTRE, HALF_OFFSET, Spot, TRAY_OFFSET, downward, has_left_tray};
use super::last_play::LastPlay;
use crate::matchplay::{Phase, State};
use crate::rules::{Dice, Side, Variant};

const DIE: f32 = 46.0;
const CUBE: f32 = 48.0;

pub(super) fn draw(canvas: &mut Canvas, state: &State, last: Option<LastPlay>) {
    let is_offered = state.game.is_some_and(|game| game.phase == Phase::Double);
    match (state.game.and_then(|game| Some((game.turn, game.dice?))), last) {
        (Some((side, rolled)), _) => dice(canvas, side, rolled, 1.0),
        // Dice that have been played stay on the board, smaller, until the next roll or a double.
        (None, Some(last)) if !is_offered => dice(canvas, last.side, last.dice, 0.75),
        _ => {}
    }
    if state.settings.terms.use_cube && !state.game.is_some_and(|game| game.crawford) {
        let (value, owner) = state.game.map_or((1, None), |game| (game.cube_value, game.cube_owner));
        match state.game.filter(|_| is_offered) {
            Some(game) => cube(canvas, throwing_place(!game.turn), value.saturating_mul(2), GOLD),
            None => cube(canvas, resting_place(state.variant(), owner), value, PAPER),
        }
    }
}

fn throwing_place(side: Side) -> Spot {
    CENTRE.moved(downward(side) * HALF_OFFSET, 0.0)
}

/// The left tray, unless Black bears off into it, as in long nardy. There the bar is free for the cube.
fn resting_place(variant: Variant, owner: Option<Side>) -> Spot {
    let across = if has_left_tray(variant, Side::Black) { 0.0 } else { -TRAY_OFFSET };
    CENTRE.moved(across, owner.map_or(0.0, downward) * 248.0)
}

fn cube(canvas: &mut Canvas, spot: Spot, value: u32, colour: &str) {
    canvas.rect(spot.moved(1.5, 2.5), (CUBE, CUBE), 8.0, r#"opacity="0.3""#);
    canvas.rect(spot, (CUBE, CUBE), 8.0, format_args!(r#"fill="{colour}" stroke="{}""#, EDGE.white));
    // A cube that has not been turned has no face for 1, and shows 64.
    let face = if value == 1 { 64 } else { value }.to_string();
    let ink = if value == 1 { "#8a7f6a" } else { INK.white };
    canvas.text(spot, Type::label((70.0 / face.len() as f32).min(26.0), ink), face);
}

fn dice(canvas: &mut Canvas, side: Side, dice: Dice, scale: f32) {
    let (size, place) = (DIE * scale, throwing_place(side));
    for (face, across) in [(dice.high(), -30.0), (dice.low(), 30.0)] {
        let spot = place.moved(across * scale, 0.0);
        canvas.rect(spot.moved(1.5, 2.5), (size, size), 9.0 * scale, r#"opacity="0.3""#);
        let paint = format_args!(r#"fill="{}" stroke="{}" stroke-width="1.5""#, BODY[side], EDGE[side]);
        canvas.rect(spot, (size, size), 9.0 * scale, paint);
        for (right, down) in pips(face) {
            let pip = spot.moved(right * 12.0 * scale, down * 12.0 * scale);
            canvas.circle(pip, 4.5 * scale, format_args!(r#"fill="{}""#, INK[side]));
        }
    }
}

/// Pips come in pairs about the centre, with one on it for an odd face.
fn pips(face: u8) -> impl Iterator<Item = (f32, f32)> {
    let pairs = [(1.0, -1.0), (1.0, 1.0), (1.0, 0.0)].into_iter().take(usize::from(face / 2));
    pairs.flat_map(|(x, y)| [(x, y), (-x, -y)]).chain((face % 2 == 1).then_some((0.0, 0.0)))
}
