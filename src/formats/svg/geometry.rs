//! Where everything stands. From the left: the cube's tray, a half, the bar, a half, the checkers' tray.

use crate::rules::{BAR, OFF, Side, Variant};

pub(super) const WIDTH: f32 = 960.0;
pub(super) const HEIGHT: f32 = 800.0;
pub(super) const CENTRE: Spot = Spot { x: WIDTH / 2.0, y: 420.0 };

pub(super) const FRAME: (f32, f32) = (920.0, 612.0);
pub(super) const FIELD_HEIGHT: f32 = 556.0;
pub(super) const POINT_WIDTH: f32 = 58.0;
pub(super) const BAR_WIDTH: f32 = 56.0;
pub(super) const TRAY_WIDTH: f32 = 58.0;
pub(super) const RADIUS: f32 = 24.0;
/// From the centre to the middle of a half, and to the middle of a tray.
pub(super) const HALF_OFFSET: f32 = BAR_WIDTH / 2.0 + 3.0 * POINT_WIDTH;
pub(super) const TRAY_OFFSET: f32 = 418.0;
/// A borne-off checker, seen from its edge.
pub(super) const SLAB_HEIGHT: f32 = 16.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub x: f32,
    pub y: f32,
}

impl Spot {
    pub fn moved(self, right: f32, down: f32) -> Spot {
        Spot { x: self.x + right, y: self.y + down }
    }
}

/// 1 for the side that sits at the bottom, -1 for the one at the top.
pub(super) fn downward(side: Side) -> f32 {
    if side == Side::White { 1.0 } else { -1.0 }
}

/// The spot on a point's centre line that is `depth` in from the frame.
pub(super) fn on_point(point: u8, depth: f32) -> Spot {
    let (from_left, down) = if point > 12 { (point - 13, -1.0) } else { (12 - point, 1.0) };
    let across = (f32::from(from_left) - 5.5) * POINT_WIDTH;
    CENTRE.moved(across + across.signum() * BAR_WIDTH / 2.0, down * (FIELD_HEIGHT / 2.0 - depth))
}

/// How many checkers are drawn in one place. The last of them shows the number, if there are more.
pub(super) fn most_shown(point: u8) -> u8 {
    match point {
        OFF => 15,
        BAR => 3,
        _ => 5,
    }
}

/// Whether `side`'s checkers go to the left tray, because that is where its route ends.
pub(super) fn has_left_tray(variant: Variant, side: Side) -> bool {
    on_point(variant.own_number(side, 1), 0.0).x < CENTRE.x
}

/// The centre of `side`'s checker at `height`, from 0, on a point, the bar or the tray.
pub(super) fn checker(variant: Variant, side: Side, point: u8, height: u8) -> Spot {
    let height = f32::from(height.min(most_shown(point) - 1));
    match point {
        OFF => {
            let across = if has_left_tray(variant, side) { -TRAY_OFFSET } else { TRAY_OFFSET };
            CENTRE.moved(across, downward(side) * (FIELD_HEIGHT / 2.0 - 3.0 - (height + 0.5) * SLAB_HEIGHT))
        }
        // A hit checker waits beside the home that it must enter.
        BAR.. => CENTRE.moved(0.0, -downward(side) * (80.0 + height * 2.0 * RADIUS)),
        _ => on_point(point, 2.0 + (2.0 * height + 1.0) * RADIUS),
    }
}
