//! The empty board: its frame, felt, points, trays and numbers.

use super::canvas::{Canvas, GOLD, Type};
use super::geometry::{
    self, CENTRE, FIELD_HEIGHT, FRAME, HALF_OFFSET, HEIGHT, POINT_WIDTH, Spot, TRAY_OFFSET, TRAY_WIDTH, WIDTH,
};
use crate::rules::Variant;

const POINT_LENGTH: f32 = 228.0;
const WOOD: &str = concat!(
    r#"<defs><linearGradient id="wood" x2="0.3" y2="1">"#,
    r##"<stop stop-color="#7a5034"/><stop offset="0.5" stop-color="#633e27"/><stop offset="1" stop-color="#54331f"/>"##,
    "</linearGradient></defs>",
);

/// The felt, the odd points and the even points. Each game has its own, so that it is known at a glance.
fn colours(variant: Variant) -> [&'static str; 3] {
    match variant {
        Variant::Backgammon => ["#24594a", "#c9b083", "#a8503c"],
        Variant::LongNardy => ["#6b2a30", "#c9a46c", "#96603f"],
        Variant::Icelandic | Variant::IcelandicTraditional => ["#27496b", "#a9bccb", "#b1564a"],
    }
}

pub(super) fn draw(canvas: &mut Canvas, variant: Variant) {
    let [felt, odd, even] = colours(variant);
    canvas.add(WOOD);
    canvas.rect(Spot { x: WIDTH / 2.0, y: HEIGHT / 2.0 }, (WIDTH, HEIGHT), 0.0, r##"fill="#171b1e""##);
    canvas.rect(CENTRE, FRAME, 14.0, r##"fill="url(#wood)" stroke="#916545" stroke-width="1.5""##);
    for across in [-1.0, 1.0] {
        let half = (6.0 * POINT_WIDTH, FIELD_HEIGHT);
        canvas.rect(CENTRE.moved(across * HALF_OFFSET, 0.0), (half.0 + 5.0, half.1 + 5.0), 3.0, r##"fill="#38210f""##);
        canvas.rect(CENTRE.moved(across * HALF_OFFSET, 0.0), half, 0.0, format_args!(r#"fill="{felt}""#));
        let tray = CENTRE.moved(across * TRAY_OFFSET, 0.0);
        canvas.rect(tray, (TRAY_WIDTH, FIELD_HEIGHT + 5.0), 5.0, r##"fill="#452d1f""##);
    }
    for point in 1..=24 {
        let (base, tip) = (geometry::on_point(point, 0.0), geometry::on_point(point, POINT_LENGTH));
        let (left, right) = (base.x - POINT_WIDTH / 2.0 + 2.0, base.x + POINT_WIDTH / 2.0 - 2.0);
        let colour = if point % 2 == 1 { odd } else { even };
        canvas.add(format_args!(r#"<path d="M{left} {}H{right}L{} {}z" fill="{colour}"/>"#, base.y, tip.x, tip.y));
        let is_corner = variant.corners().contains(&point);
        canvas.text(
            geometry::on_point(point, -15.0),
            Type::label(13.0, if is_corner { GOLD } else { "#dcc7a8" }),
            point,
        );
        if is_corner {
            canvas.circle(geometry::on_point(point, POINT_LENGTH + 9.0), 3.5, format_args!(r#"fill="{GOLD}""#));
        }
    }
}
