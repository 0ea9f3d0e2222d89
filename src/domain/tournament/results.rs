//! Reporting, correcting and clearing results.

use super::commands::{Actor, Reported};
use super::model::{Decided, Outcome, Tournament};
use crate::domain::Denial;
use crate::rules::BySide;

const HIGHEST_SCORE: u32 = 9999;

impl Tournament {
    pub(super) fn report(&mut self, actor: Actor, number: u32, result: Reported) -> Result<(), Denial> {
        let index = self.index_of(number)?;
        let pairing = self.pairings[index];
        self.check_reporter(actor, &pairing)?;
        let score = result.read_score(self.settings.terms.length.number())?;
        let decided = Some(Decided { outcome: Outcome::Reported, winner: Some(result.winner), score });
        let winner = pairing.players[result.winner];
        let keeps_its_winner = pairing.decided.is_some() && pairing.winner_id() == winner;
        let won_before_leaving = keeps_its_winner && pairing.outcome() != Some(Outcome::Walkover);
        let is_by_a_player = !self.is_run_by(actor);
        // Both players may well report, and only one of them give the score.
        let agrees = is_by_a_player && keeps_its_winner && pairing.outcome() == Some(Outcome::Reported);
        let adds_the_score = agrees && pairing.decided.is_some_and(|first| first.score.is_none());
        if pairing.decided == decided || (agrees && score.is_none()) {
            Ok(())
        } else if pairing.player_ids().count() < 2 {
            Err(Denial::wrong_phase("that pairing is not ready: it does not have two players"))
        } else if pairing.decided.is_some() && is_by_a_player && !adds_the_score {
            Err(Denial::Forbidden("that pairing has a result, which only the organiser may correct"))
        } else if !self.is_present(winner) && !won_before_leaving {
            Err(Denial::invalid("winner", "has left the tournament"))
        } else if adds_the_score || (keeps_its_winner && self.ranks_leavers) {
            // Neither a player's word nor a mere score draws a round again, or ranks an old tournament anew.
            self.pairings[index].decided = decided;
            Ok(())
        } else {
            self.change_result(index, decided, keeps_its_winner)
        }
    }

    pub(super) fn clear(&mut self, number: u32) -> Result<(), Denial> {
        let index = self.index_of(number)?;
        match self.pairings[index].outcome() {
            None => Ok(()),
            Some(Outcome::Reported) => self.change_result(index, None, false),
            Some(_) => Err(Denial::wrong_phase("only a result that was reported can be cleared")),
        }
    }

    fn index_of(&self, number: u32) -> Result<usize, Denial> {
        let index = (number as usize).checked_sub(1).filter(|&index| index < self.pairings.len());
        index.ok_or(Denial::NotFound("pairing"))
    }

    /// Takes back what followed from the old result, so that it follows from the new one instead.
    fn change_result(&mut self, index: usize, decided: Option<Decided>, keeps_its_winner: bool) -> Result<(), Denial> {
        let rules = self.settings.rules();
        match rules.resting_on(&self.pairings, index) {
            None => rules.undo_after(&mut self.pairings, index),
            Some(_) if keeps_its_winner => {}
            Some(later) => return Err(Denial::RestsOnIt(later + 1)),
        }
        (self.pairings[index].decided, self.pairings[index].is_abandoned) = (decided, false);
        self.ranks_leavers = false;
        Ok(())
    }
}

impl Reported {
    /// Of a score that is half given, the winner has the match's length or the loser nothing.
    fn read_score(self, length: u32) -> Result<Option<BySide<u32>>, Denial> {
        if self.score == BySide::default() {
            return Ok(None);
        }
        let (winner, field) = (self.winner, BySide::new("white_score", "black_score"));
        let score = BySide::from_fn(|side| self.score[side].unwrap_or(if side == winner { length } else { 0 }));
        if score[!winner] >= length || score[!winner] >= score[winner] {
            Err(Denial::invalid(
                field[!winner],
                "contradicts the winner: it must be below the winner's and the match's length",
            ))
        } else if score[winner] > HIGHEST_SCORE {
            Err(Denial::invalid(field[winner], "must be at most 9999"))
        } else {
            Ok(Some(score))
        }
    }
}
