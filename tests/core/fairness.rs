//! The dice formula. The expected values were computed with Python's `hmac` and `hashlib`.

use kotra::matchplay::{Automation, Command, Event, EventKind, Length, Rejection, Settings};
use kotra::rules::Side::{Black, White};
use kotra::rules::{BySide, Dice, Variant};

use crate::literal::dice;
use crate::table::{SECRET, Table, invalid_field};

const NO_ENTROPY: BySide<&str> = BySide::new("", "");

fn draws(events: &[Event]) -> Vec<(Option<u32>, Dice)> {
    let draw = |event: &Event| match event.kind {
        EventKind::OpeningRolled { dice, draw, .. } | EventKind::Rolled { dice, draw, .. } => Some((draw, dice)),
        _ => None,
    };
    events.iter().filter_map(draw).collect()
}

#[test]
fn the_commitment_is_the_secrets_hash_and_the_secret_never_prints() {
    let commitment = Table::open(Settings::new(Variant::Icelandic)).unwrap().state.commitment.unwrap();
    assert_eq!(hex::encode(commitment), "544e62cee8033709e389e5b2755343d0d0fa8c4850215cfb6331717e80d1aea3");
    assert_eq!(format!("{SECRET:?}"), "Secret(..)");
}

#[test]
fn dice_follow_from_the_draw_and_each_sides_entropy() {
    let cases = [
        ("", "", [22, 24, 34, 61, 61, 22, 13, 23]),
        ("Asa", "", [66, 21, 21, 56, 33, 64, 35, 16]),
        ("", "Asa", [25, 44, 13, 42, 24, 42, 33, 11]),
        ("Asa", "m_7-X", [16, 21, 45, 13, 13, 21, 12, 12]),
    ];
    for (white, black, expected) in cases {
        let found: Vec<_> = (0..8).map(|draw| SECRET.dice(draw, BySide::new(white, black))).collect();
        assert_eq!(found, expected.map(dice));
    }
}

#[test]
fn bytes_from_252_up_are_skipped() {
    // These blocks begin 251 37; 252 159 178; 94 254 57; and 255 14 210.
    for (draw, expected) in [(14, 62), (177, 45), (90, 54), (101, 31)] {
        assert_eq!(SECRET.dice(draw, NO_ENTROPY), dice(expected));
    }
}

#[test]
fn draws_are_counted_through_ties_and_games_and_use_entropy_from_when_it_is_added() {
    let mut settings = Settings::new(Variant::Backgammon);
    settings.terms.length = Length::Match(5);
    let mut table = Table::start(settings);
    table.play_first();
    table.send(White, Command::Roll(None));
    table.send(White, Command::Entropy("Asa".into()));
    table.send(White, Command::Resign(Some(3)));
    assert_eq!(
        draws(&table.events),
        [(0, 22), (1, 24), (2, 34), (3, 56)].map(|(draw, faces)| (Some(draw), dice(faces)))
    );
}

#[test]
fn entropy_sent_with_join_counts_from_the_first_draw() {
    let mut table = Table::open(Settings::new(Variant::Backgammon)).unwrap();
    table.send(Black, Command::Join { automation: Automation::default(), entropy: Some("Asa".into()) });
    assert_eq!(draws(&table.events), [(Some(0), dice(25))]);
}

#[test]
fn entropy_is_one_short_plain_text_a_side() {
    let mut table = Table::start(Settings::new(Variant::Backgammon));
    for text in ["", "a:b", "a b", "þ", &"x".repeat(65)] {
        assert_eq!(invalid_field(table.refusal(White, Command::Entropy(text.into()))), "value");
    }
    table.send(White, Command::Entropy("x".repeat(64)));
    assert!(matches!(table.refusal(White, Command::Entropy("y".into())), Rejection::LimitReached(_)));
}
