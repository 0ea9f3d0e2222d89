//! Coming into a tournament, and leaving it.

use itertools::Itertools;
use uuid::Uuid;

use super::commands::Somebody;
use super::facts::Facts;
use super::model::{Entrant, Presence, Tournament, TournamentStatus};
use crate::domain::{Denial, player_name};

/// Beyond this many, one who is removed from an open tournament is not remembered.
const MOST_BARRED: usize = 512;

impl Tournament {
    pub(super) fn admit(&mut self, entrant: Entrant) {
        if self.status == TournamentStatus::Running {
            let pairings = self.settings.rules().pairings_for_latecomer(self, entrant.player);
            self.pairings.extend(pairings.into_iter().flatten());
        }
        self.entrants.push(entrant);
    }

    pub(super) fn enter_by_name(&mut self, player: Uuid, name: &str, facts: &Facts) -> Result<(), Denial> {
        let accounts = self.players().filter_map(|entrant| facts.people.get(&entrant.player));
        let of_accounts = accounts.flat_map(|person| [&person.name, &person.display_name]);
        let taken = of_accounts.chain(self.entrants.iter().map(|entrant| &entrant.name)).flatten();
        if taken.map(|other| key(other)).contains(&key(name)) {
            return Err(Denial::EnteredTwice);
        }
        self.admit(Entrant { name: Some(name.to_owned()), ..Entrant::new(player) });
        Ok(())
    }

    pub(super) fn withdraw(&mut self, player: Uuid) {
        match self.status {
            TournamentStatus::Open => self.entrants.retain(|entrant| entrant.player != player),
            _ => self.set_presence(player, Presence::Withdrawn),
        }
    }

    pub(super) fn remove(&mut self, somebody: &Somebody) -> Result<(), Denial> {
        let entrant = self.find(somebody).ok_or_else(|| Denial::invalid("player", "is not in this tournament"))?;
        let (player, could_join_again) = (entrant.player, entrant.name.is_none() && entrant.player != self.organiser);
        let may_be_barred = could_join_again && self.entrants.len() - self.players().count() < MOST_BARRED;
        match self.status {
            _ if entrant.has_left() => {}
            TournamentStatus::Open if may_be_barred => self.set_presence(player, Presence::Barred),
            TournamentStatus::Open => self.withdraw(player),
            _ => self.set_presence(player, Presence::Removed),
        }
        Ok(())
    }

    /// One who has an account goes before one who was entered by the same name.
    pub(super) fn find(&self, Somebody { text, id }: &Somebody) -> Option<&Entrant> {
        let has_the_name = |entrant: &&Entrant| entrant.name.as_deref().is_some_and(|name| key(name) == key(text));
        id.and_then(|id| self.entrant(id)).or_else(|| self.entrants.iter().find(has_the_name))
    }

    fn set_presence(&mut self, player: Uuid, presence: Presence) {
        if let Some(entrant) = self.entrants.iter_mut().find(|entrant| entrant.player == player) {
            entrant.presence = presence;
        }
    }
}

/// The same for names that differ only in case or spacing.
fn key(name: &str) -> String {
    player_name::key(&name.split_whitespace().join(" "))
}
