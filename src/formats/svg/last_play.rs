//! Marks the last play: a dashed ring where each checker stood, an arrow, and a ring where it stands.

use super::canvas::{Canvas, GOLD};
use super::geometry::{self, CENTRE, RADIUS, SLAB_HEIGHT, Spot};
use crate::rules::{BAR, Board, Dice, OFF, Side, Step, Variant};

const HIT: &str = "#ff7a66";
const ARROWHEAD: f32 = 13.0;

#[derive(Clone, Copy)]
pub(super) struct LastPlay<'a> {
    pub side: Side,
    pub dice: Dice,
    pub steps: &'a [Step],
}

impl LastPlay<'_> {
    /// Draws the marks over `board`, which is the board after the play.
    pub fn draw(&self, canvas: &mut Canvas, board: &Board, variant: Variant) {
        let place = |side, point, height| geometry::checker(variant, side, point, height);
        let index = |point: u8| usize::from(point.min(BAR));
        // Taking the steps back gives each stack's height before the play.
        let after: [u8; 26] = std::array::from_fn(|point| board.count(self.side, point as u8));
        let mut heights = after;
        for step in self.steps.iter().rev() {
            heights[index(step.to)] = heights[index(step.to)].saturating_sub(1);
            heights[index(step.from)] = heights[index(step.from)].saturating_add(1);
        }
        let mut arrows = Vec::new();
        for step in self.steps {
            let (from, to) = (index(step.from), index(step.to));
            heights[from] = heights[from].saturating_sub(1);
            let (start, end) = (place(self.side, step.from, heights[from]), place(self.side, step.to, heights[to]));
            if heights[from] >= after[from] && after[from] < geometry::most_shown(step.from) {
                ring(canvas, start, step.from, GOLD, true);
            }
            if heights[to] < after[to] || step.hit {
                ring(canvas, end, step.to, if step.hit { HIT } else { GOLD }, heights[to] >= after[to]);
            }
            heights[to] = heights[to].saturating_add(1);
            arrows.push((start, end, if step.hit { HIT } else { GOLD }));
            if let Some(jump) = step.displaced {
                ring(canvas, place(!self.side, jump.from, 0), jump.from, HIT, true);
                arrows.push((place(!self.side, jump.from, 0), place(!self.side, jump.to, 0), HIT));
            }
        }
        arrows.dedup();
        arrows.into_iter().for_each(|(start, end, colour)| arrow(canvas, start, end, colour));
    }
}

fn ring(canvas: &mut Canvas, spot: Spot, point: u8, colour: &str, is_vacant: bool) {
    let paint = match is_vacant {
        true => format!(r#"fill-opacity="0.35" stroke="{colour}" stroke-width="2" stroke-dasharray="5 4.6""#),
        false => format!(r#"fill="none" stroke="{colour}" stroke-width="3.5""#),
    };
    match point {
        OFF => canvas.rect(spot, (2.0 * RADIUS, SLAB_HEIGHT - 3.0), 4.0, paint),
        _ => canvas.circle(spot, RADIUS - 1.0, paint),
    }
}

/// A curve from one checker's place to the rim of another's, bowed towards the middle of the board.
fn arrow(canvas: &mut Canvas, start: Spot, end: Spot, colour: &str) {
    if start == end {
        return;
    }
    let middle = Spot { x: (start.x + end.x) / 2.0, y: (start.y + end.y) / 2.0 };
    let crosses = (start.y < CENTRE.y) != (end.y < CENTRE.y);
    let bend = match crosses {
        true => middle.moved(50.0_f32.copysign(CENTRE.x - middle.x), 0.0),
        false => middle.moved(0.0, (55.0 + (start.x - end.x).abs() / 8.0).copysign(CENTRE.y - middle.y)),
    };
    let (tail, tip, neck) =
        (towards(start, bend, RADIUS), towards(end, bend, RADIUS), towards(end, bend, RADIUS + ARROWHEAD));
    let (wing_x, wing_y) = ((tip.y - neck.y) * 0.55, (neck.x - tip.x) * 0.55);
    let pair = |spot: Spot| format!("{:.1} {:.1}", spot.x, spot.y);
    let shaft = format!("M{}Q{} {}", pair(tail), pair(bend), pair(neck));
    let head = format!("M{}L{} {}z", pair(tip), pair(neck.moved(wing_x, wing_y)), pair(neck.moved(-wing_x, -wing_y)));
    let mut path = |shape: &str, fill: &str, stroke: &str, width: f32, finish: &str| {
        canvas.add(format_args!(
            r#"<path d="{shape}" fill="{fill}" stroke="{stroke}" stroke-width="{width}" {finish}/>"#
        ));
    };
    // A dark outline keeps the arrow clear over pale checkers and points.
    path(&format!("{shaft}{head}"), "none", "#000", 6.0, r#"stroke-opacity="0.45" stroke-linejoin="round""#);
    path(&shaft, "none", colour, 3.5, r#"stroke-linecap="round""#);
    path(&head, colour, colour, 2.0, r#"stroke-linejoin="round""#);
}

fn towards(from: Spot, to: Spot, distance: f32) -> Spot {
    let share = distance / (to.x - from.x).hypot(to.y - from.y).max(1.0);
    from.moved((to.x - from.x) * share, (to.y - from.y) * share)
}
