//! The winner is never guessed where the file says who won.

use kotra::matchplay::GameEnd;
use kotra::rules::Side::{self, Black, White};

use crate::support::{export, file, games, import, import_clean, import_warned, with_gaps};

/// White leads the race after the first of these rows, and Black after the second.
const OPENINGS: [(&str, &str); 2] = [("65: 24/13", "21: 13/10"), ("21: 13/10", "65: 24/13")];

/// Checks the winner of a game that ends with `ending`, whoever leads the race.
#[track_caller]
fn assert_winner(ending: &str, winner: Side) {
    for opening in OPENINGS {
        let events = import_clean(file(1, &[opening]) + ending).events;
        assert_eq!(games(&events), [(winner, 1, GameEnd::Resigned)], "{ending}");
    }
}

#[test]
fn a_win_after_the_dice_in_one_cell_goes_to_that_column() {
    for cell in
        ["41:  Wins 1 point", "41: Wins 1 point and the match", "41: ???? Wins 1 point", "41: 13/8 Wins 1 point"]
    {
        assert_winner(&format!("  2) {cell}"), White);
        assert_winner(&format!("  2) {:28}{cell}", "31: 8/5 6/5"), Black);
    }
    let only_row = file(1, &[("", "41:  Wins 1 point")]);
    assert_eq!(games(&import_clean(only_row).events), [(Black, 1, GameEnd::Resigned)]);
}

#[test]
fn a_win_beside_the_losers_dice_stays_in_its_own_column() {
    assert_winner(&format!("  2) {:29}Wins 1 point", "41:"), Black);
    assert_winner("  2) 66: 13/7 13/7 8/2 8/2 ! Wins 1 point", Black);
    assert_winner("  2) 41:\tWins 1 point", Black);
}

#[test]
fn a_result_row_that_runs_on_after_another_keeps_its_columns() {
    let unfinished = format!("  2) {:28}", "31: 8/5 6/5");
    assert_winner(&format!("{unfinished}  2)  {:60}Wins 1 point and the match", "Losses 1 point"), Black);
    assert_winner(&format!("{unfinished}  3)  {:28}Losses 1 point", "Wins 1 point"), White);
    assert_winner(&format!("{unfinished}  3)  Wins 1 point"), White);
}

#[test]
fn a_winner_may_be_named() {
    assert_winner("Bo wins 1 point", Black);
    assert_winner(&format!("{:34}Ann wins 1 point and the match", ""), White);
}

#[test]
fn long_illegal_plays_in_an_export_do_not_move_the_winner() {
    let rows = [("31: 8/4 6/5", "42: 8/4 6/4"), ("52: 13/7 13/11", "31: 8/5 6/5"), ("43: 13/8 13/10", "61: 13/7 8/7")];
    let endings = [(("", "Wins 1 point"), Black), (("Wins 1 point", ""), White), (("41:", "Wins 1 point"), Black)];
    for (ending, winner) in endings {
        let first = import(file(1, &[&rows[..], &[ending]].concat())).events;
        assert_eq!(games(&import(export(&first)).events), [(winner, 1, GameEnd::Resigned)]);
    }
}

#[test]
fn the_next_score_overrules_a_column_that_has_slipped() {
    let slipped = file(3, &OPENINGS[..1]) + " Wins 1 point\n Game 2\n Ann : 0      Bo : 1\n  1) 21: 13/10";
    assert_eq!(games(&import_warned(slipped, 5, "shows that Black won").events), [(Black, 1, GameEnd::Resigned)]);
}

#[test]
fn with_no_column_the_match_goes_to_the_only_side_that_the_points_would_give_it() {
    let squeezed = with_gaps(&file(5, &OPENINGS[..1]), " ").replace("Bo : 0", "Bo : 3") + "Wins 2 points and the match";
    assert_eq!(games(&import_clean(squeezed).events), [(Black, 2, GameEnd::Resigned)]);
}
