//! The checkers on the points, on the bar and in the trays.

use super::canvas::{BODY, Canvas, EDGE, INK, Type};
use super::geometry::{self, RADIUS, SLAB_HEIGHT, Spot};
use crate::rules::{BAR, Board, OFF, Side, Variant};

pub(super) fn draw(canvas: &mut Canvas, board: &Board, variant: Variant) {
    for side in Side::BOTH {
        for point in OFF..=BAR {
            let (count, most) = (board.count(side, point), geometry::most_shown(point));
            let spots = (0..count.min(most)).map(|height| geometry::checker(variant, side, point, height));
            if point == OFF {
                let paint = format!(r#"fill="{}" stroke="{}""#, BODY[side], EDGE[side]);
                spots.for_each(|spot| canvas.rect(spot, (2.0 * RADIUS, SLAB_HEIGHT - 3.0), 4.0, &paint));
                continue;
            }
            spots.clone().for_each(|spot| canvas.circle(spot.moved(1.5, 2.5), RADIUS, r#"opacity="0.3""#));
            spots.for_each(|spot| checker(canvas, spot, RADIUS, side));
            if count > most {
                canvas.text(geometry::checker(variant, side, point, most), Type::label(19.0, INK[side]), count);
            }
        }
    }
}

pub(super) fn checker(canvas: &mut Canvas, spot: Spot, radius: f32, side: Side) {
    let (body, edge) = (BODY[side], EDGE[side]);
    canvas.circle(spot, radius - 0.75, format_args!(r#"fill="{body}" stroke="{edge}" stroke-width="1.5""#));
    canvas.circle(spot, radius * 0.6875, format_args!(r#"fill="none" stroke="{edge}" stroke-opacity="0.5""#));
}
