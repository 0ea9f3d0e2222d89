//! What players, organisers and the operator may do to a tournament. One `permit` is behind both `actions` and refusals.

use uuid::Uuid;

use super::facts::Facts;
use super::model::{Decided, Entrant, Outcome, Presence, Tournament, TournamentStatus};
use crate::domain::words::{Named, named};
use crate::domain::{Denial, Standing};
use crate::matchplay::Rejection;
use crate::rules::{BySide, Side};

const MOST_ENTERED: u32 = 20;
const MOST_ORGANISED: u32 = 20;
const MOST_CREATED_A_DAY: u32 = 100;
/// Beyond this many, one who is removed from an open tournament is not remembered.
const MOST_BARRED: usize = 512;
const HIGHEST_SCORE: u32 = 9999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    Player(Uuid),
    Operator,
}

impl Actor {
    pub fn player(self) -> Option<Uuid> {
        if let Actor::Player(id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TournamentAction {
    Join,
    Withdraw,
    Start,
    Cancel,
    Remove,
    Report,
    Edit,
}
named!(TournamentAction {
    Join = "join",
    Withdraw = "withdraw",
    Start = "start",
    Cancel = "cancel",
    Remove = "remove",
    Report = "result",
    Edit = "edit",
});

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Join { invite_code: Option<String> },
    Withdraw,
    Start,
    Cancel,
    Remove { player: Uuid },
    Report { number: u32, result: Reported },
    Edit { name: Option<String> },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reported {
    pub winner: Side,
    pub score: BySide<Option<u32>>,
}

/// What a player is already in, by which joining or creating a tournament is judged.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Engagements {
    pub standing: Standing,
    pub entered: u32,
    pub organised: u32,
    pub created_lately: u32,
}

impl Engagements {
    pub fn check_may_organise(&self) -> Result<(), Denial> {
        if self.organised >= MOST_ORGANISED {
            Err(Denial::limit_reached("you may organise 20 open and running tournaments at once"))
        } else if self.created_lately >= MOST_CREATED_A_DAY {
            Err(Denial::limit_reached("you may create 100 tournaments in 24 hours"))
        } else {
            Ok(())
        }
    }
}

fn wrong_phase(cause: &'static str) -> Denial {
    Rejection::WrongPhase(cause).into()
}

impl Command {
    pub fn action(&self) -> TournamentAction {
        match self {
            Command::Join { .. } => TournamentAction::Join,
            Command::Withdraw => TournamentAction::Withdraw,
            Command::Start => TournamentAction::Start,
            Command::Cancel => TournamentAction::Cancel,
            Command::Remove { .. } => TournamentAction::Remove,
            Command::Report { .. } => TournamentAction::Report,
            Command::Edit { .. } => TournamentAction::Edit,
        }
    }

    pub fn invite_code(&self) -> Option<&str> {
        if let Command::Join { invite_code } = self { invite_code.as_deref() } else { None }
    }
}

impl Tournament {
    /// A private tournament is for its members and holders of its code.
    pub fn is_visible_to(&self, actor: Option<Actor>, invite_code: Option<&str>) -> bool {
        let is_member =
            |actor: Actor| actor.player().is_none_or(|player| self.members().any(|member| member == player));
        self.settings.public || actor.is_some_and(is_member) || self.invite_code.as_deref() == invite_code
    }

    /// The kinds of command from `actor` that would now change something.
    pub fn actions(&self, actor: Actor, engagements: &Engagements) -> Vec<TournamentAction> {
        let has_object = |action| match action {
            TournamentAction::Remove => self.players().any(|entrant| entrant.presence == Presence::Present),
            TournamentAction::Report => (0..self.pairings.len()).any(|index| self.check_may_decide(index).is_ok()),
            // It is no route under the tournament, as those that are listed are.
            TournamentAction::Edit => false,
            _ => !self.is_done(actor, action),
        };
        let is_possible =
            |&action: &TournamentAction| self.permit(actor, action, engagements).is_ok() && has_object(action);
        TournamentAction::VALUES.iter().copied().filter(is_possible).collect()
    }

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
            Command::Join { .. } => {
                self.entrants.extend(actor.player().map(|player| Entrant { player, presence: Presence::Present }));
            }
            Command::Withdraw => actor.player().into_iter().for_each(|player| self.withdraw(player)),
            Command::Start => self.start(facts),
            Command::Cancel => self.end(TournamentStatus::Cancelled, facts.now),
            Command::Remove { player } => self.remove(player)?,
            Command::Report { number, result } => self.report(number, result)?,
            Command::Edit { ref name } => self.name = name.clone().or(self.name.take()),
        }
        if actor == Actor::Operator {
            self.annul_pairings_of(command);
        }
        Ok(())
    }

    fn annul_pairings_of(&mut self, command: &Command) {
        for (number, pairing) in (1..).zip(&mut self.pairings) {
            pairing.is_annulled |= match *command {
                Command::Cancel => true,
                Command::Remove { player } => pairing.player_ids().any(|id| id == player),
                Command::Report { number: reported, .. } => number == reported,
                Command::Join { .. } | Command::Withdraw | Command::Start | Command::Edit { .. } => false,
            };
        }
    }

    /// Refuses somebody who has no say, which can be known without the facts.
    pub fn check_sender(&self, actor: Actor, action: TournamentAction) -> Result<(), Denial> {
        use TournamentAction::*;
        let Some(player) = actor.player() else {
            let is_entering = matches!(action, Join | Withdraw);
            return if is_entering { Err(Denial::Forbidden("only a player can enter a tournament")) } else { Ok(()) };
        };
        match (action, self.presence_of(player)) {
            (Start | Cancel | Remove | Report | Edit, _) if player != self.organiser => {
                Err(Denial::Forbidden("only the tournament's organiser may do that"))
            }
            (Join, None) if self.status != TournamentStatus::Open => Err(Denial::TournamentNotOpen),
            (Join | Withdraw, Some(Presence::Barred | Presence::Removed)) => {
                Err(Denial::Forbidden("the organiser has removed you from this tournament"))
            }
            (Withdraw, None) => Err(Denial::Forbidden("you are not in this tournament")),
            _ => Ok(()),
        }
    }

    /// Whether a command is a repeat that finds its work done.
    fn is_done(&self, actor: Actor, action: TournamentAction) -> bool {
        matches!(
            (action, actor.player().and_then(|player| self.presence_of(player))),
            (TournamentAction::Join, Some(Presence::Present)) | (TournamentAction::Withdraw, Some(Presence::Withdrawn))
        )
    }

    fn permit(&self, actor: Actor, action: TournamentAction, engagements: &Engagements) -> Result<(), Denial> {
        use TournamentAction::*;
        self.check_sender(actor, action)?;
        let is_open = self.status == TournamentStatus::Open;
        match action {
            Join | Start if !is_open => Err(Denial::TournamentNotOpen),
            Withdraw | Cancel | Remove if self.is_over() => Err(wrong_phase("the tournament is over")),
            Join => self.check_room(engagements),
            Start if self.settings.starts_only_on_time() => {
                Err(wrong_phase("a rated live tournament starts only at its `starts_at`"))
            }
            Start if self.players().count() < 2 => Err(wrong_phase("a tournament needs at least two players")),
            Remove if self.is_judge_in_own_cause(actor) => {
                Err(Denial::Forbidden("an organiser who plays can remove nobody after the start"))
            }
            Report if is_open => Err(wrong_phase("the tournament has not started, so no pairing is ready")),
            Report if self.status == TournamentStatus::Cancelled => Err(wrong_phase("the tournament was cancelled")),
            Report if self.is_judge_in_own_cause(actor) && !self.settings.over_the_board => {
                Err(Denial::Forbidden("an organiser who plays cannot overrule a match made here"))
            }
            Withdraw | Start | Cancel | Remove | Report | Edit => Ok(()),
        }
    }

    /// Whether `actor` has been a player since the start.
    fn is_judge_in_own_cause(&self, actor: Actor) -> bool {
        self.started_at.is_some() && actor.player().is_some_and(|player| self.presence_of(player).is_some())
    }

    fn check_room(&self, engagements: &Engagements) -> Result<(), Denial> {
        if self.players().count() >= self.settings.capacity() {
            Err(Denial::limit_reached("the tournament is full"))
        } else if engagements.entered >= MOST_ENTERED {
            Err(Denial::limit_reached("you may be in 20 open and running tournaments at once"))
        } else if self.settings.over_the_board {
            Ok(())
        } else {
            engagements.standing.check_room_for_a_match()
        }
    }

    fn withdraw(&mut self, player: Uuid) {
        match self.status {
            TournamentStatus::Open => self.entrants.retain(|entrant| entrant.player != player),
            _ => self.set_presence(player, Presence::Withdrawn),
        }
    }

    fn remove(&mut self, player: Uuid) -> Result<(), Denial> {
        let presence =
            self.presence_of(player).ok_or_else(|| Denial::invalid("player", "is not in this tournament"))?;
        let may_be_barred = player != self.organiser && self.entrants.len() - self.players().count() < MOST_BARRED;
        match self.status {
            _ if presence != Presence::Present => {}
            TournamentStatus::Open if may_be_barred => self.set_presence(player, Presence::Barred),
            TournamentStatus::Open => self.withdraw(player),
            _ => self.set_presence(player, Presence::Removed),
        }
        Ok(())
    }

    fn set_presence(&mut self, player: Uuid, presence: Presence) {
        if let Some(entrant) = self.entrants.iter_mut().find(|entrant| entrant.player == player) {
            entrant.presence = presence;
        }
    }

    fn report(&mut self, number: u32, result: Reported) -> Result<(), Denial> {
        let index = (number as usize).checked_sub(1).filter(|&index| index < self.pairings.len());
        let index = index.ok_or(Denial::NotFound("pairing"))?;
        let score = result.read_score(self.settings.terms.length.number())?;
        let decided = Some(Decided { outcome: Outcome::Reported, winner: Some(result.winner), score });
        if self.pairings[index].decided != decided {
            self.check_may_decide(index)?;
            self.pairings[index].decided = decided;
        }
        Ok(())
    }

    fn check_may_decide(&self, index: usize) -> Result<(), Denial> {
        if self.pairings[index].player_ids().count() < 2 {
            Err(wrong_phase("that pairing is not ready: it does not have two players"))
        } else if self.settings.rules().is_built_upon(&self.pairings, index) {
            Err(wrong_phase("a later pairing depends on that result"))
        } else {
            Ok(())
        }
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
