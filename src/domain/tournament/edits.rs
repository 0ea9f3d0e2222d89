//! Changing what was decided when a tournament was made.

use super::commands::{Change, Engagements, Somebody};
use super::facts::Facts;
use super::model::{Tournament, TournamentStatus};
use super::settings::TournamentSettings;
use crate::domain::Denial;

impl Tournament {
    /// `of_heir` are the engagements of whoever is to take over.
    pub(super) fn edit(&mut self, change: &Change, of_heir: &Engagements, facts: &Facts) -> Result<(), Denial> {
        let Change { name, description, organiser, starts_at, max_players, rounds } = change.clone();
        let old = self.settings;
        let settings = TournamentSettings {
            starts_at: starts_at.or(old.starts_at),
            max_players: max_players.or(old.max_players),
            rounds: rounds.or(old.rounds),
            ..old
        };
        if settings != old {
            self.check_new_settings(&settings, facts)?;
        }
        if let Some(somebody) = organiser {
            self.hand_over(&somebody, of_heir, facts)?;
        }
        self.settings = settings;
        self.name = name.or(self.name.take());
        self.description = description.unwrap_or(self.description.take());
        Ok(())
    }

    fn check_new_settings(&self, settings: &TournamentSettings, facts: &Facts) -> Result<(), Denial> {
        if self.status != TournamentStatus::Open {
            return Err(Denial::TournamentNotOpen);
        }
        settings.check_size()?;
        let players = self.players().count();
        if settings.capacity() < players {
            return Err(Denial::invalid("max_players", format!("must be at least the {players} who have joined")));
        }
        let could_surprise = settings.starts_only_on_time() && self.players().any(|it| it.player != self.organiser);
        if could_surprise && settings.starts_at < self.settings.starts_at {
            return Err(Denial::invalid(
                "starts_at",
                "cannot be brought forward once others have joined a rated live tournament",
            ));
        }
        settings.check_start(facts.now)
    }

    fn hand_over(&mut self, somebody: &Somebody, of_heir: &Engagements, facts: &Facts) -> Result<(), Denial> {
        if somebody.id == Some(self.organiser) {
            return Ok(());
        }
        let heir = self.find(somebody).filter(|entrant| !entrant.has_left() && facts.may_take_part(entrant.player));
        let heir = heir.ok_or_else(|| Denial::invalid("organiser", "must be one of its players who has an account"))?;
        of_heir.check_may_organise().or(Err(Denial::limit_reached("that player organises too many tournaments")))?;
        self.organiser = heir.player;
        Ok(())
    }
}
