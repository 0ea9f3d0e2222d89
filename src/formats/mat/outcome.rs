//! Scores a game. The `Wins` line names the winner; the board or the drop, if there is one, gives the points.

use super::cell::Act;
use super::game::{Finish, Table};
use super::history::History;
use super::sheet::{GameSheet, Header};
use super::{ReadError, VARIANT};
use crate::matchplay::{EventKind, GameEnd, GameResult, MatchEnd, MatchResult};
use crate::rules::Side;

/// What the file says of a game's end.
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
    let Some(claim) = Claim::read(history, game) else {
        if table.offer.is_some_and(|offer| offer.is_beaver) {
            table.take(history)?;
        }
        if let Some(error) = &game.loose_end {
            history.line = error.line;
            history.warn(format_args!("{}; the line is left out", error.cause));
        }
        if next.is_some() || table.finish.is_some() {
            history.warn("there is no `Wins` line, so the game has no result");
        }
        return Ok(None);
    };
    history.line = claim.line;
    let mut score = history.state.score;
    let gained = |side: &Side| next.and_then(|next| next.score).is_some_and(|next| next[*side] > score[*side]);
    let winner = match claim.winner.or(table.finish.map(|finish| finish.winner)).or(Side::BOTH.into_iter().find(gained))
    {
        Some(winner) => winner,
        None => race_leader(history)?,
    };
    claim.answer_double(history, &mut table, winner)?;
    let (level, points, reason) = match table.finish {
        Some(finish) if finish.winner == winner => claim.finished(history, finish, header),
        Some(_) => {
            history.warn(format_args!("the play gives the game to {}, but the file gives it to {winner}", !winner));
            claim.resigned(history, winner)
        }
        None => claim.resigned(history, winner),
    };
    score[winner] += points;
    history.emit(EventKind::GameEnded(GameResult { winner, level, points, score, reason }))?;

    let on_score = history.won_on_score(winner);
    let forfeit = match on_score {
        Some(_) => claim.given_up && reason == GameEnd::Resigned,
        None => claim.and_match && history.state.settings.length > 0,
    };
    Ok(forfeit.then_some(MatchResult { winner, reason: MatchEnd::Forfeit }).or(on_score))
}

/// The likely winner of a resigned game, where the `Wins` line has lost its column and nothing else tells.
fn race_leader(history: &mut History) -> Result<Side, ReadError> {
    const LOST: &str = "only its column says who wins, and the file has lost its spacing";
    let pips = |side| VARIANT.pips(&history.game().board, side);
    let leader = Side::BOTH.into_iter().find(|&side| pips(side) < pips(!side));
    let leader = leader.ok_or_else(|| ReadError::at(history.line, LOST))?;
    history.warn(format_args!("{LOST}; {leader}, who leads the race, is taken to have won"));
    Ok(leader)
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
            }
        }
        Some(first)
    }

    /// The points won show whether a double with no written answer was taken or dropped.
    fn answer_double(&self, history: &mut History, table: &mut Table, winner: Side) -> Result<(), ReadError> {
        match table.offer {
            Some(offer) if offer.is_beaver || self.points >= Some(offer.value) => table.take(history),
            Some(offer) if offer.by == winner => table.drop(history),
            _ => Ok(()),
        }
    }

    fn finished(&self, history: &mut History, finish: Finish, header: &Header) -> (u8, u32, GameEnd) {
        // Not every program says whether it plays the Jacoby rule; then the points written do.
        let jacoby = match (header.length, header.jacoby) {
            (Some(1..), _) => false,
            (Some(0), Some(jacoby)) => jacoby,
            _ => self.points == Some(1),
        };
        let level = if jacoby && finish.cube_value == 1 { 1 } else { finish.level };
        let points = u32::from(level) * finish.cube_value;
        if let Some(written) = self.points.filter(|&written| written != points) {
            let source = if finish.reason == GameEnd::Dropped { "drop" } else { "board" };
            history.warn(format_args!("the file scores {written}, but the {source} gives {points}, which is used"));
        }
        (level, points, finish.reason)
    }

    fn resigned(&self, history: &mut History, winner: Side) -> (u8, u32, GameEnd) {
        let cube = history.game().cube_value;
        let written = self.points.unwrap_or(cube);
        let level = written.div_ceil(cube).clamp(1, 3);
        let mut points = level * cube;
        let length = history.state.settings.length;
        let needed = length.saturating_sub(history.state.score[winner]);
        if (self.given_up || self.and_match) && points < needed && needed <= written {
            points = written.min(length);
            history.warn(format_args!(
                "no game scores {written} with the cube at {cube}; it is read as a forfeit worth {points}"
            ));
        } else if points != written {
            history.warn(format_args!("no game scores {written} with the cube at {cube}; {points} is used"));
        }
        (level as u8, points, GameEnd::Resigned)
    }
}
