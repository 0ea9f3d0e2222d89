//! Who wins each game and the match, and by how much.

use kotra::matchplay::{GameEnd, MatchEnd, Status};
use kotra::rules::{BySide, Side};

use crate::support::{SHORT_MATCH, file, games, gammon, import_clean, import_warned, result, state};

const OPENING: &str = "31: 8/5 6/5";

#[test]
fn the_board_decides_the_points_of_a_game_that_was_played_out() {
    let short = import_warned(gammon(5, "      Wins 1 point"), 14, "the board gives 2");
    assert_eq!(games(&short.events), [(Side::White, 2, GameEnd::PlayedOut)]);
}

#[test]
fn a_last_game_may_be_written_as_any_points_that_win_the_match() {
    for ending in ["      Wins 1 point and the match", "      Wins 1 point", "      Wins 7 points"] {
        assert_eq!(games(&import_clean(gammon(1, ending)).events), [(Side::White, 2, GameEnd::PlayedOut)]);
    }
    let resigned = import_clean(file(3, &[(OPENING, "Doubles => 2"), ("Takes", "Wins 3 points")]));
    assert_eq!(games(&resigned.events), [(Side::Black, 4, GameEnd::Resigned)]);
    import_warned(gammon(3, "      Wins 3 points"), 14, "the board gives 2");
}

#[test]
fn a_win_of_thousands_is_a_resigned_match() {
    for length in [1, 7] {
        let imported = import_clean(file(length, &[(OPENING, "42: 8/4 6/4"), ("21: ????", "Wins 4016 point")]));
        assert_eq!(result(&imported.events), Some((Side::Black, MatchEnd::Forfeit)));
    }
}

#[test]
fn wanting_to_resign_is_ordinary_whatever_the_answer() {
    let plain = import_clean(file(5, &[(OPENING, "42: 8/4 6/4"), ("65: 24/13", "Wins 1 point")]));
    let accepted = [(OPENING, "42: 8/4 6/4"), ("65: 24/13", ""), ("wants to resign", "Accepts"), ("", "Wins 1 point")];
    let refused = [(OPENING, "Wants to resign"), ("Rejects", "42: 8/4 6/4"), ("65: 24/13", "Wins 1 point")];
    let unanswered = [(OPENING, "42: 8/4 6/4"), ("65: 24/13", ""), ("wants to resign", "Wins 1 point")];
    for rows in [&accepted[..], &refused, &unanswered] {
        assert_eq!(import_clean(file(5, rows)).events, plain.events);
    }
}

#[test]
fn a_drop_is_worth_the_cube_before_the_double() {
    let imported = import_warned(file(5, &[(OPENING, "Doubles => 2"), ("Drops", "Wins 2 points")]), 5, "drop gives 1");
    assert_eq!(games(&imported.events), [(Side::Black, 1, GameEnd::Dropped)]);
}

#[test]
fn the_wins_line_names_the_winner_even_against_the_board() {
    let imported = import_warned(gammon(3, &format!("{:34}Wins 1 point", "")), 14, "gives the game to White");
    assert_eq!(games(&imported.events), [(Side::Black, 1, GameEnd::Resigned)]);
}

#[test]
fn impossible_points_for_a_resignation_become_the_next_level_up_or_the_highest() {
    for (written, points) in [("0", 2), ("3", 4), ("7", 6), ("999", 6)] {
        let rows = [(OPENING, "Doubles => 2"), ("Takes", &format!("Wins {written} points"))];
        let imported = import_warned(file(25, &rows), 5, "no game scores");
        assert_eq!(games(&imported.events), [(Side::Black, points, GameEnd::Resigned)]);
    }
}

#[test]
fn a_forfeit_is_worth_the_points_that_the_file_gives_it() {
    let rows = [(OPENING, "Losses 7 point"), ("Wins 7 point and the match", "")];
    let imported = import_clean(file(7, &rows));
    assert_eq!(state(&imported.events).score, BySide::new(7, 0));
    assert_eq!(result(&imported.events), Some((Side::White, MatchEnd::Forfeit)));
}

#[test]
fn a_match_won_short_of_its_length_was_forfeited() {
    let imported = import_clean(file(7, &[(OPENING, "Wins 1 point and the match")]));
    assert_eq!(result(&imported.events), Some((Side::Black, MatchEnd::Forfeit)));
}

#[test]
fn the_column_of_a_resignation_does_not_count() {
    let imported = import_clean(file(1, &[(OPENING, "Resigned Match"), ("", "Wins 1 point and the match")]));
    assert_eq!(result(&imported.events), Some((Side::Black, MatchEnd::Forfeit)));
}

#[test]
fn a_money_session_has_no_winner() {
    let imported = import_clean(file(0, &[(OPENING, "Wins 2 points and the match")]));
    assert_eq!((games(&imported.events).len(), result(&imported.events)), (1, None));
}

#[test]
fn a_second_wins_line_scores_nothing() {
    let twice = |second| file(5, &[(OPENING, "Wins 1 point"), ("", second)]);
    assert_eq!(games(&import_clean(twice("Wins 1 points")).events).len(), 1);
    assert_eq!(games(&import_warned(twice("Wins 2 points"), 5, "second `Wins`").events).len(), 1);
}

#[test]
fn a_record_that_stops_early_is_finished_with_no_result() {
    let (cut, _) = SHORT_MATCH.split_once("  3) 66:").unwrap();
    let state = state(&import_clean(cut).events);
    assert_eq!((state.status, state.result, state.score), (Status::Finished, None, BySide::new(1, 1)));
}

#[test]
fn a_game_with_no_wins_line_has_no_result() {
    assert_eq!(games(&import_warned(gammon(3, ""), 13, "no `Wins` line").events), []);
    import_warned(file(3, &[(OPENING, "")]) + "      Wims 1 point", 5, "`Wims 1 point`");
}

#[test]
fn the_first_score_need_not_be_nil_all() {
    let imported = import_clean(file(5, &[(OPENING, "Wins 2 points")]).replace("Bo : 0", "Bo : 3"));
    assert_eq!(state(&imported.events).score, BySide::new(0, 5));
    assert_eq!(result(&imported.events), Some((Side::Black, MatchEnd::Score)));
}

#[test]
fn a_score_line_that_disagrees_with_the_games_before_is_followed() {
    let imported = import_warned(SHORT_MATCH.replace("Bo : 1", "Bo : 2"), 20, "given as 1-2");
    assert_eq!(state(&imported.events).score, BySide::new(1, 6));
}

#[test]
fn an_empty_game_after_the_match_is_won_is_not_a_game() {
    assert_eq!(import_clean(format!("{SHORT_MATCH}\n Game 4\n Ann : 1     Bo : 5\n")), import_clean(SHORT_MATCH));
}
