//! Scores a game. The `Wins` line names the winner; the board or the drop, if there is one, gives the points.

use super::game::{Finish, HIGHEST_CUBE, Table};
use super::history::History;
use super::limits::LONGEST_MATCH;
use super::turn::Trust;
use super::{Act, GameSheet, Header, ReadError, VARIANT};
use crate::matchplay::{EventKind, GameEnd, GameResult, Length, MatchEnd, MatchResult};
use crate::rules::{BySide, Side};

/// What the file says of a game's end.
#[derive(Default)]
struct Claim {
    line: u32,
    winner: Option<Side>,
    points: Option<u32>,
    and_match: bool,
    /// A word such as `Losses` says that the loser gave up the match.
    given_up: bool,
}

/// Ends the game if the file does, and gives the match's result if that ends the match.
pub(super) fn settle(
    history: &mut History,
    mut table: Table,
    game: &GameSheet,
    next: Option<&GameSheet>,
    header: &Header,
) -> Result<Option<MatchResult>, ReadError> {
    let mut score = history.state.score;
    let gain = next.and_then(|next| next.score).and_then(|next| gain(score, next));
    let Some(claim) = Claim::read(history, game).or_else(|| Claim::implied(history, &table, gain)) else {
        if table.offer.is_some_and(|offer| offer.is_beaver) {
            table.take(history)?;
        }
        if next.is_some() || table.finish.is_some() {
            history.warn("there is no `Wins` line, so the game has no result");
        }
        return Ok(None);
    };
    history.line = claim.line;
    let winner = match claim.winner(history, &table, gain.map(|(side, _)| side)) {
        Some(winner) => winner,
        None => likely_winner(history, game)?,
    };
    claim.answer_double(history, &mut table, winner)?;
    let board_is_lost = table.trust == Trust::Lost && claim.points.is_some();
    let (cube, finish) = claim.with_lost_doubles(history, &table);
    let (level, points, reason) = match finish {
        Some(finish) if finish.winner != winner => {
            history.warn(format_args!("the play gives the game to {}, but the file gives it to {winner}", !winner));
            claim.as_written(history, winner, cube, GameEnd::Resigned)
        }
        Some(Finish { reason: GameEnd::PlayedOut, .. }) if board_is_lost => {
            claim.as_written(history, winner, cube, GameEnd::PlayedOut)
        }
        Some(finish) => claim.finished(history, finish, header),
        None => claim.as_written(history, winner, cube, GameEnd::Resigned),
    };
    score[winner] += points;
    history.emit(EventKind::GameEnded(GameResult { winner, level, points, score, reason }))?;

    let on_score = history.won_on_score(winner);
    let forfeit = match on_score {
        Some(_) => claim.given_up && reason == GameEnd::Resigned,
        None => claim.and_match && matches!(history.state.settings.terms.length, Length::Match(_)),
    };
    Ok(forfeit.then_some(MatchResult { winner, reason: MatchEnd::Forfeit }).or(on_score))
}

/// The one side whose score is higher when the next game begins, and by how much.
fn gain(score: BySide<u32>, next: BySide<u32>) -> Option<(Side, u32)> {
    let side = Side::BOTH.into_iter().find(|&side| next[side] > score[side] && next[!side] == score[!side])?;
    Some((side, next[side] - score[side]))
}

/// The likely winner of a resigned game, where the `Wins` line has lost its column and nothing else tells.
fn likely_winner(history: &mut History, game: &GameSheet) -> Result<Side, ReadError> {
    const LOST: &str = "only its column says who wins, and the file has lost its spacing";
    let giving_up = game.entries.iter().filter(|entry| matches!(entry.act, Act::GiveUp { .. }));
    let unbeaten = giving_up.filter_map(|entry| entry.side).next_back().map(|side| (!side, "whose opponent gives up"));
    let pips = |side| VARIANT.pips(&history.game().board, side);
    let leader = Side::BOTH.into_iter().find(|&side| pips(side) < pips(!side)).map(|side| (side, "who leads the race"));
    let (winner, why) = unbeaten.or(leader).ok_or_else(|| ReadError::at(history.line, LOST))?;
    history.warn(format_args!("{LOST}; {winner}, {why}, is taken to have won"));
    Ok(winner)
}

impl Claim {
    fn read(history: &mut History, game: &GameSheet) -> Option<Claim> {
        let given_up = game.entries.iter().any(|entry| entry.act == Act::GiveUp { whole_match: true });
        let mut claims = game.entries.iter().filter_map(|entry| match entry.act {
            Act::Win { points, and_match } => {
                Some(Claim { line: entry.line, winner: entry.side, points, and_match, given_up })
            }
            _ => None,
        });
        let mut first = claims.next()?;
        for other in claims {
            if other.winner.zip(first.winner).is_some_and(|(a, b)| a != b)
                || other.points.is_some_and(|points| Some(points) != first.points)
            {
                history.line = other.line;
                history.warn("a second `Wins` line disagrees with the first, and is left out");
            } else {
                first.and_match |= other.and_match;
                first.winner = first.winner.or(other.winner);
            }
        }
        // Backgammon Studio writes a resigned match as a win of some thousands.
        let is_match = matches!(history.state.settings.terms.length, Length::Match(_));
        first.given_up |= is_match && first.points > Some(LONGEST_MATCH);
        Some(first)
    }

    /// The result that the rest of the file gives to a game whose `Wins` line is missing or damaged.
    fn implied(history: &mut History, table: &Table, gain: Option<(Side, u32)>) -> Option<Claim> {
        let (winner, points, source) = match (gain, table.finish) {
            (Some((winner, points)), _) => (winner, Some(points), "the next score line"),
            (None, Some(finish)) if table.trust != Trust::Whole => (finish.winner, None, "the play"),
            _ => return None,
        };
        history.warn(format_args!("there is no `Wins` line, so the result is taken from {source}"));
        Some(Claim { line: history.line, winner: Some(winner), points, ..Claim::default() })
    }

    /// The winner, if anything in the file names one. `gainer` is the side that the next score line credits.
    fn winner(&self, history: &mut History, table: &Table, gainer: Option<Side>) -> Option<Side> {
        let finisher = table.finish.map(|finish| finish.winner);
        match (self.winner, gainer) {
            // A few lost or added spaces move the line to the other column, but change no score.
            (Some(column), Some(gainer)) if column != gainer && finisher != Some(column) => {
                history
                    .warn(format_args!("`Wins` is in {column}'s column, but the next score shows that {gainer} won"));
                Some(gainer)
            }
            _ => self.winner.or(finisher).or(gainer).or_else(|| self.match_winner(history)),
        }
    }

    /// The only side for which these points would be `and the match`.
    fn match_winner(&self, history: &History) -> Option<Side> {
        let (points, state) = (self.points.filter(|_| self.and_match)?, &history.state);
        let would_win = |side| state.settings.terms.length.is_reached_by(state.score[side].saturating_add(points));
        Side::BOTH.into_iter().find(|&side| would_win(side) && !would_win(!side))
    }

    /// The points won show whether a double with no written answer was taken or dropped.
    fn answer_double(&self, history: &mut History, table: &mut Table, winner: Side) -> Result<(), ReadError> {
        match table.offer {
            Some(offer) if offer.is_beaver || self.points >= Some(offer.value) => table.take(history),
            Some(offer) if offer.by == winner => table.drop(history),
            _ => Ok(()),
        }
    }

    /// The cube and the finish. Where text was unreadable, more points than they can give show that it held a double.
    fn with_lost_doubles(&self, history: &History, table: &Table) -> (u32, Option<Finish>) {
        let cube = table.finish.map_or(history.game().cube_value, |finish| finish.cube_value);
        let most_level =
            table.finish.filter(|_| table.trust != Trust::Lost).map_or(3, |finish| u32::from(finish.level));
        let written = self.points.filter(|_| table.may_lack_double && !self.given_up).unwrap_or(0);
        let needed = written.div_ceil(most_level).checked_next_power_of_two().filter(|&needed| needed <= HIGHEST_CUBE);
        let cube_value = cube.max(needed.unwrap_or(0));
        (cube_value, table.finish.map(|finish| Finish { cube_value, ..finish }))
    }

    fn finished(&self, history: &mut History, finish: Finish, header: &Header) -> (u8, u32, GameEnd) {
        // Not every program says whether it plays the Jacoby rule; then the points written do.
        let jacoby = match (header.length, header.jacoby) {
            (Some(Length::Match(_)), _) => false,
            (Some(Length::Money(_)), Some(jacoby)) => jacoby,
            _ => self.points == Some(1),
        };
        // An automatic double leaves the cube centred, and the rule in force.
        let is_unturned = history.game().cube_owner.is_none() && finish.cube_value == history.game().cube_value;
        let level = if jacoby && is_unturned { 1 } else { finish.level };
        let points = u32::from(level) * finish.cube_value;
        if let Some(written) = self.points.filter(|&written| differ(history, finish.winner, written, points)) {
            let source = if finish.reason == GameEnd::Dropped { "drop" } else { "board" };
            history.warn(format_args!("the file scores {written}, but the {source} gives {points}, which is used"));
        }
        (level, points, finish.reason)
    }

    fn as_written(&self, history: &mut History, winner: Side, cube: u32, reason: GameEnd) -> (u8, u32, GameEnd) {
        let written = self.points.unwrap_or(cube);
        let level = written.div_ceil(cube).clamp(1, 3);
        let mut points = level * cube;
        let length = history.state.settings.terms.length;
        let needed = length.away(history.state.score[winner]);
        let wins_only_as_written = needed.is_some_and(|needed| points < needed && needed <= written);
        if (self.given_up || self.and_match) && wins_only_as_written {
            points = written.min(length.number());
        }
        if differ(history, winner, written, points) {
            history.warn(format_args!("no game scores {written} with the cube at {cube}; {points} is used"));
        }
        (level as u8, points, reason)
    }
}

/// Any two numbers of points that win the match are the same: programs write a last game's as they please.
fn differ(history: &History, winner: Side, written: u32, points: u32) -> bool {
    let state = &history.state;
    let both_win = state.settings.terms.length.is_reached_by(state.score[winner].saturating_add(written.min(points)));
    written != points && !both_win
}
