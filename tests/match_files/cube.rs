//! Doubles, beavers, and the Crawford and Jacoby rules.

use kotra::matchplay::{Event, EventKind, GameEnd};
use kotra::rules::Side;

use crate::support::{SHORT_MATCH, export, file, games, gammon, import, import_clean, import_warned, state, story};

const OPENING: (&str, &str) = ("31: 8/5 6/5", "Doubles => 2");

fn cube(events: &[Event]) -> (u32, Option<Side>) {
    state(events).game.map(|game| (game.cube_value, game.cube_owner)).unwrap()
}

fn crawford_games(file: &str) -> Vec<bool> {
    let crawford = |event: Event| match event.kind {
        EventKind::GameStarted { crawford, .. } => Some(crawford),
        _ => None,
    };
    import(file).events.into_iter().filter_map(crawford).collect()
}

#[test]
fn a_beaver_doubles_again_and_keeps_the_cube() {
    for rows in [&[OPENING, ("Beavers => 4", "21: 13/10")][..], &[OPENING, ("Beavers => 4", "Takes")]] {
        let events = import_clean(file(0, rows)).events;
        assert_eq!(events[6].kind, EventKind::Doubled { side: Side::White, cube_value: 4 });
        assert_eq!(events[7].kind, EventKind::Took { side: Side::Black, cube_value: 4 });
        assert_eq!(cube(&events), (4, Some(Side::White)));
        assert_eq!(story(&import_clean(export(&events)).events), story(&events));
    }
}

#[test]
fn a_raccoon_doubles_a_third_time() {
    for raccoon in ["Raccoons => 8", "Beavers => 8"] {
        let events = import_clean(file(0, &[OPENING, ("Beavers => 4", raccoon), ("", "21: 13/10")])).events;
        assert_eq!(cube(&events), (8, Some(Side::White)));
    }
}

#[test]
fn a_double_with_no_answer_is_settled_by_what_follows() {
    let played_on = import_warned(file(5, &[OPENING, ("", "21: 13/10")]), 5, "counts as taken");
    assert_eq!(cube(&played_on.events), (2, Some(Side::White)));
    let dropped = import_clean(file(5, &[OPENING, ("", "Wins 1 point")]));
    assert_eq!(games(&dropped.events), [(Side::Black, 1, GameEnd::Dropped)]);
    let taken = import_clean(file(5, &[OPENING, ("", "Wins 2 points")]));
    assert_eq!(games(&taken.events), [(Side::Black, 2, GameEnd::Resigned)]);
}

#[test]
fn a_higher_value_than_is_due_is_believed_only_if_a_cube_can_show_it() {
    for (double, value) in [("Doubles => 4", 4), ("Doubles => 3", 2), ("Doubles => 1", 2)] {
        let imported = import_warned(file(0, &[(OPENING.0, double), ("Takes", "")]), 4, "is doubled to");
        assert_eq!(cube(&imported.events).0, value);
    }
}

#[test]
fn cube_actions_against_the_rules_are_warned_of() {
    import_warned(file(5, &[(OPENING.0, "Takes")]), 4, "was not offered");
    import_warned(file(5, &[(OPENING.0, ""), ("Doubles => 2", "Takes")]), 5, "out of turn");
    let again = [OPENING, ("Takes", "21: 13/10"), ("21: 13/10", "Doubles => 4"), ("Takes", "")];
    assert_eq!(cube(&import_warned(file(9, &again), 6, "without owning the cube").events).0, 4);
}

#[test]
fn the_crawford_game_is_the_first_with_one_side_one_short() {
    let game = |number, white, black| format!(" Game {number}\n A : {white}     B : {black}\n  1) 31: 8/5 6/5\n");
    let file = format!("3 point match\n{}{}{}", game(1, 1, 0), game(2, 2, 0), game(3, 2, 1));
    assert_eq!(crawford_games(&file), [false, true, false]);
    assert_eq!(crawford_games(&format!("; [Crawford \"Off\"]\n{file}")), [false; 3]);
}

#[test]
fn a_game_with_a_double_is_not_the_crawford_game() {
    let (to_two, _) = SHORT_MATCH.split_once(" Game 3").unwrap();
    let to_two = to_two.replace("5 point", "2 point");
    import_warned(&to_two, 14, "should be the Crawford game");
    assert_eq!(crawford_games(&to_two), [false, false]);
}

#[test]
fn the_jacoby_rule_follows_the_tag_or_else_the_points_written() {
    let points = |tag: &str, length, written| {
        let imported = import(format!("{tag}\n{}", gammon(length, &format!("      Wins {written} points"))));
        assert_eq!(story(&import(export(&imported.events)).events), story(&imported.events));
        (games(&imported.events)[0].1, imported.warnings.len())
    };
    let (on, off) = ("; [Jacoby \"On\"]", "; [Jacoby \"Off\"]");
    assert_eq!([points(on, 0, 1), points(on, 0, 2)], [(1, 0), (1, 1)]);
    assert_eq!([points(off, 0, 1), points(off, 0, 2)], [(2, 1), (2, 0)]);
    assert_eq!([points("", 0, 1), points("", 0, 2)], [(1, 0), (2, 0)]);
    assert_eq!(points(on, 7, 2), (2, 0));
}
