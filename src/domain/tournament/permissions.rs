//! Who may see and do what. One `permit` is behind both `actions` and refusals.

use uuid::Uuid;

use super::commands::{Actor, Engagements, TournamentAction};
use super::model::{Pairing, Presence, Tournament, TournamentStatus};
use crate::domain::Denial;
use crate::domain::words::Named;

const NOT_THEIRS: Denial = Denial::Forbidden("only the organiser and the two players of a pairing may report it");

impl Tournament {
    /// A private tournament is for its members and holders of its code.
    pub fn is_visible_to(&self, actor: Option<Actor>, invite_code: Option<&str>) -> bool {
        let is_member =
            |actor: Actor| actor.player().is_none_or(|player| self.members().any(|member| member == player));
        self.settings.public || actor.is_some_and(is_member) || self.invite_code.as_deref() == invite_code
    }

    /// The kinds of command from `actor` that would now change something.
    pub fn actions(&self, actor: Actor, engagements: &Engagements) -> Vec<TournamentAction> {
        let may_decide = |pairing: &Pairing| {
            let is_due = self.is_run_by(actor) || (pairing.decided.is_none() && is_in(pairing, actor));
            is_due && pairing.player_ids().count() == 2
        };
        let has_object = |action| match action {
            TournamentAction::Remove => self.players().any(|entrant| !entrant.has_left()),
            TournamentAction::Report => self.pairings.iter().any(may_decide),
            // Those that are listed are each a POST under the tournament.
            TournamentAction::Clear | TournamentAction::Edit => false,
            _ => !self.is_done(actor, action),
        };
        let is_possible =
            |&action: &TournamentAction| self.permit(actor, action, engagements).is_ok() && has_object(action);
        TournamentAction::VALUES.iter().copied().filter(is_possible).collect()
    }

    /// Refuses somebody who has no say, which can be known without the facts.
    pub fn check_sender(&self, actor: Actor, action: TournamentAction) -> Result<(), Denial> {
        use TournamentAction::*;
        let Some(player) = actor.player() else {
            let is_entering = matches!(action, Join | Withdraw);
            return if is_entering { Err(Denial::Forbidden("only a player can enter a tournament")) } else { Ok(()) };
        };
        match (action, self.presence_of(player)) {
            (Report, Some(Presence::Present)) if self.settings.players_report => Ok(()),
            (Report, _) if self.settings.players_report && !self.is_run_by(actor) => Err(NOT_THEIRS),
            (Start | Cancel | Remove | Report | Enter | Clear | Edit, _) if !self.is_run_by(actor) => {
                Err(Denial::Forbidden("only the tournament's organiser may do that"))
            }
            (Join | Withdraw, Some(Presence::Barred | Presence::Removed)) => {
                Err(Denial::Forbidden("the organiser has removed you from this tournament"))
            }
            (Join, None) if !self.takes_entries() => Err(Denial::TournamentNotOpen),
            (Join, Some(Presence::Withdrawn)) => Err(Denial::TournamentNotOpen),
            (Withdraw, None) => Err(Denial::Forbidden("you are not in this tournament")),
            _ => Ok(()),
        }
    }

    /// Refuses a player who reports what is not theirs to report.
    pub(super) fn check_reporter(&self, actor: Actor, pairing: &Pairing) -> Result<(), Denial> {
        if self.is_run_by(actor) || is_in(pairing, actor) { Ok(()) } else { Err(NOT_THEIRS) }
    }

    pub(super) fn is_run_by(&self, actor: Actor) -> bool {
        actor.player().is_none_or(|player| player == self.organiser)
    }

    /// Whether a command is a repeat that finds its work done.
    pub(super) fn is_done(&self, actor: Actor, action: TournamentAction) -> bool {
        matches!(
            (action, actor.player().and_then(|player| self.presence_of(player))),
            (TournamentAction::Join, Some(Presence::Present)) | (TournamentAction::Withdraw, Some(Presence::Withdrawn))
        )
    }

    pub(super) fn permit(
        &self,
        actor: Actor,
        action: TournamentAction,
        engagements: &Engagements,
    ) -> Result<(), Denial> {
        use TournamentAction::*;
        self.check_sender(actor, action)?;
        let is_open = self.status == TournamentStatus::Open;
        match action {
            Start if !is_open => Err(Denial::TournamentNotOpen),
            Withdraw | Cancel | Remove if self.is_over() => Err(Denial::wrong_phase("the tournament is over")),
            Join if !is_open && self.is_run_by(actor) && !self.settings.over_the_board => {
                Err(Denial::Forbidden("an organiser who could overrule its matches cannot join a tournament late"))
            }
            Join => self.check_room().and_then(|()| engagements.check_may_enter(self.settings.over_the_board)),
            Enter if !self.settings.over_the_board => {
                Err(Denial::Forbidden("only a tournament over the board takes somebody who has no account"))
            }
            Enter => self.check_room(),
            Start => self.check_may_start(),
            Remove if self.is_judge_in_own_cause(actor) => {
                Err(Denial::Forbidden("an organiser who plays here can remove nobody after the start"))
            }
            Report | Clear if is_open => {
                Err(Denial::wrong_phase("the tournament has not started, so no pairing is ready"))
            }
            Report | Clear if self.status == TournamentStatus::Cancelled => {
                Err(Denial::wrong_phase("the tournament was cancelled"))
            }
            Report | Clear if self.is_judge_in_own_cause(actor) => {
                Err(Denial::Forbidden("an organiser who plays cannot overrule a match made here"))
            }
            Withdraw | Cancel | Remove | Report | Clear | Edit => Ok(()),
        }
    }

    /// Whether `actor` is among the players of matches that are made here. Over the board, everybody can watch them.
    fn is_judge_in_own_cause(&self, actor: Actor) -> bool {
        let plays = actor.player().is_some_and(|player| self.presence_of(player).is_some());
        plays && self.started_at.is_some() && !self.settings.over_the_board
    }

    fn check_room(&self) -> Result<(), Denial> {
        let is_too_late = || self.settings.rules().pairings_for_latecomer(self, Uuid::nil()).is_none();
        if !self.takes_entries() || (self.status == TournamentStatus::Running && is_too_late()) {
            Err(Denial::TournamentNotOpen)
        } else if self.players().count() >= self.settings.capacity() {
            Err(Denial::limit_reached("the tournament is full"))
        } else {
            Ok(())
        }
    }

    fn check_may_start(&self) -> Result<(), Denial> {
        let players = self.players().count();
        if self.settings.starts_only_on_time() {
            Err(Denial::wrong_phase("a rated live tournament starts only at its `starts_at`"))
        } else if players < 2 {
            Err(Denial::wrong_phase("a tournament needs at least two players"))
        } else if self.settings.late_entry {
            Ok(())
        } else {
            self.settings.check_rounds_for(players)
        }
    }
}

fn is_in(pairing: &Pairing, actor: Actor) -> bool {
    actor.player().is_some_and(|player| pairing.side_of(player).is_some())
}
