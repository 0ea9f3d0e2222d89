//! What players, organisers and the operator can ask of a tournament.

use uuid::Uuid;

use crate::domain::words::named;
use crate::domain::{Denial, Standing};
use crate::matchplay::Time;
use crate::rules::{BySide, Side};

const MOST_ENTERED: u32 = 20;
const MOST_ORGANISED: u32 = 20;
const MOST_CREATED_A_DAY: u32 = 100;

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
    Enter,
    Clear,
    Edit,
}
named!(TournamentAction {
    Join = "join",
    Withdraw = "withdraw",
    Start = "start",
    Cancel = "cancel",
    Remove = "remove",
    Report = "result",
    Enter = "entrants",
    Clear = "clear",
    Edit = "edit",
});

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Join {
        invite_code: Option<String>,
    },
    /// For somebody who has no account, and is to be known by this id.
    Enter {
        player: Uuid,
        name: String,
    },
    Withdraw,
    Start,
    Cancel,
    Remove(Somebody),
    Report {
        number: u32,
        result: Reported,
    },
    Clear {
        number: u32,
    },
    Edit(Change),
}

/// An entrant as a request names them.
#[derive(Clone, Debug)]
pub(crate) struct Somebody {
    pub text: String,
    /// The id that the text is, or of the account that has it as its name.
    pub id: Option<Uuid>,
}

/// What is left out stays as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Change {
    pub name: Option<String>,
    pub description: Option<Option<String>>,
    pub organiser: Option<Somebody>,
    pub starts_at: Option<Time>,
    pub max_players: Option<u32>,
    pub rounds: Option<u32>,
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
    pub(super) fn check_may_enter(&self, over_the_board: bool) -> Result<(), Denial> {
        if self.entered >= MOST_ENTERED {
            Err(Denial::limit_reached("you may be in 20 open and running tournaments at once"))
        } else if over_the_board {
            Ok(())
        } else {
            self.standing.check_room_for_a_match()
        }
    }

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

impl Command {
    pub fn action(&self) -> TournamentAction {
        match self {
            Command::Join { .. } => TournamentAction::Join,
            Command::Withdraw => TournamentAction::Withdraw,
            Command::Start => TournamentAction::Start,
            Command::Cancel => TournamentAction::Cancel,
            Command::Remove(_) => TournamentAction::Remove,
            Command::Report { .. } => TournamentAction::Report,
            Command::Enter { .. } => TournamentAction::Enter,
            Command::Clear { .. } => TournamentAction::Clear,
            Command::Edit(_) => TournamentAction::Edit,
        }
    }

    pub fn invite_code(&self) -> Option<&str> {
        if let Command::Join { invite_code } = self { invite_code.as_deref() } else { None }
    }
}
