//! Carries out a command.

use super::commands::{Actor, Command, Engagements};
use super::facts::Facts;
use super::model::{Entrant, Tournament, TournamentStatus};
use crate::domain::Denial;

impl Tournament {
    /// The tournament must have followed `facts`, and must follow them again afterwards.
    pub fn obey(
        &mut self,
        actor: Actor,
        command: &Command,
        engagements: &Engagements,
        facts: &Facts,
    ) -> Result<(), Denial> {
        if self.is_done(actor, command.action()) {
            return Ok(());
        }
        self.permit(actor, command.action(), engagements)?;
        match *command {
            Command::Join { .. } => actor.player().into_iter().for_each(|player| self.admit(Entrant::new(player))),
            Command::Enter { player, ref name } => self.enter_by_name(player, name, facts)?,
            Command::Withdraw => actor.player().into_iter().for_each(|player| self.withdraw(player)),
            Command::Start => self.start(facts),
            Command::Cancel => self.end(TournamentStatus::Cancelled, facts.now),
            Command::Remove(ref somebody) => self.remove(somebody)?,
            Command::Report { number, result } => self.report(actor, number, result)?,
            Command::Clear { number } => self.clear(number)?,
            Command::Edit(ref change) => self.edit(change, engagements, facts)?,
        }
        if actor == Actor::Operator {
            self.annul_pairings_of(command);
        }
        Ok(())
    }

    fn annul_pairings_of(&mut self, command: &Command) {
        for (number, pairing) in (1..).zip(&mut self.pairings) {
            pairing.is_annulled |= match command {
                Command::Cancel => true,
                Command::Remove(somebody) => pairing.player_ids().any(|id| Some(id) == somebody.id),
                Command::Report { number: reported, .. } => number == *reported,
                Command::Join { .. }
                | Command::Enter { .. }
                | Command::Withdraw
                | Command::Start
                | Command::Clear { .. }
                | Command::Edit(_) => false,
            };
        }
    }
}
