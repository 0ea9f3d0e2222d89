//! A player's command to a match. The key is checked first, then the version, then the rules.

use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::change::{Change, Policy};
use super::loaded::{Loaded, Plan};
use crate::domain::{Commit, Denial, Entry, Match, Occupant, RequestKey, Standing, Write};
use crate::formats::notation;
use crate::matchplay::{Action, Automation, Command, Rejection, State, Status, Time, is_entropy};
use crate::rules::{Leg, Side};

const MOST_KEYS_WITHOUT_EVENTS: u32 = 1000;

/// What a client asks of a match. It becomes a [`Command`] once the match is known.
#[derive(Clone, Debug)]
pub(crate) enum Intent {
    Command(Command),
    Join { invite_code: Option<String>, joining: Joining },
    Move { play: GivenPlay, roll_next: bool },
    Automation { roll: Option<bool>, forced: Option<bool>, bearoff: Option<bool> },
}

#[derive(Clone, Debug)]
pub(crate) enum GivenPlay {
    Steps(Vec<Leg>),
    Notation(String),
}

impl GivenPlay {
    fn legs(&self, state: &State, side: Side, now: Time) -> Result<Vec<Leg>, Denial> {
        match self {
            GivenPlay::Steps(legs) => Ok(legs.clone()),
            GivenPlay::Notation(text) => {
                // A side that may not move is told so, whatever it wrote.
                state.permit(side, Action::Move, now)?;
                notation::parse(state.variant(), side, text).map_err(|cause| Denial::invalid("notation", cause))
            }
        }
    }
}

/// What a player brings to the free seat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Joining {
    pub automation: Automation,
    pub entropy: Option<String>,
}

impl Intent {
    pub fn invite_code(&self) -> Option<&str> {
        if let Intent::Join { invite_code, .. } = self { invite_code.as_deref() } else { None }
    }

    /// The same, with entropy that says nothing. `None` if it has no entropy.
    pub fn without_words(&self) -> Option<Intent> {
        match self {
            Intent::Command(Command::Entropy(text)) => Some(Intent::Command(Command::Entropy(wordless(text)))),
            Intent::Join { invite_code, joining } => {
                let joining = Joining { entropy: Some(wordless(joining.entropy.as_ref()?)), ..*joining };
                Some(Intent::Join { invite_code: invite_code.clone(), joining })
            }
            _ => None,
        }
    }
}

/// Entropy that sways the dice as much as `text` does. A text that is no entropy is left to be refused.
fn wordless(text: &str) -> String {
    if is_entropy(text) { hex::encode(Sha256::digest(text)) } else { text.to_owned() }
}

/// What any request to change a match comes with.
#[derive(Clone, Debug, Default)]
pub(crate) struct CommandRequest {
    pub key: Option<RequestKey>,
    /// The versions that the client will act on, usually just the one that it last saw.
    pub versions: Option<Vec<u32>>,
}

impl CommandRequest {
    pub(super) fn check_version(&self, state: &State) -> Result<(), Denial> {
        let current = state.last_play.0..=state.version;
        let is_current = self.versions.as_ref().is_none_or(|seen| seen.iter().any(|seen| current.contains(seen)));
        if is_current { Ok(()) } else { Err(Denial::StaleVersion(state.version)) }
    }
}

/// A player who asks to enter a match, with what the asking is judged by.
#[derive(Clone, Debug)]
pub(crate) struct Applicant {
    pub player: Occupant,
    pub standing: Standing,
}

/// `loaded` must have had its [`upkeep`](super::upkeep). Joining needs the caller as an `applicant`.
pub(crate) fn command(
    loaded: Loaded,
    request: &CommandRequest,
    intent: &Intent,
    applicant: Option<Applicant>,
    policy: Policy,
) -> Result<Plan, Denial> {
    let caller = loaded.admitted_caller(intent.invite_code())?;
    if let Some(receipt) = loaded.receipt {
        return Ok(Plan::Replay(loaded.into_view(Some(caller)), receipt.check_repeat(request.key)?));
    }
    loaded.check_not_suspended(caller)?;
    let side = acting_side(&loaded.match_, caller, intent)?;
    request.check_version(&loaded.match_.state)?;
    let (state, now) = (&loaded.match_.state, loaded.now());
    let command = match intent {
        Intent::Join { joining, .. } => {
            return join(loaded, joining, applicant.ok_or(Denial::BAD_TOKEN)?, request.key, policy).map(Plan::Save);
        }
        Intent::Command(command) => command.clone(),
        Intent::Move { play, .. } => Command::Move(play.legs(state, side, now)?),
        Intent::Automation { roll, forced, bearoff } => {
            let before = state.seats[side].automation;
            Command::Automate(Automation {
                roll: roll.unwrap_or(before.roll),
                forced: forced.unwrap_or(before.forced),
                bearoff: bearoff.unwrap_or(before.bearoff),
            })
        }
    };
    let events = loaded.match_.decide(side, &command, now)?;
    if events.is_empty() {
        return change_nothing(loaded, caller, request.key, policy);
    }
    let mut change = Change::to(loaded.match_, now);
    if let Intent::Move { roll_next: true, .. } = intent {
        change.match_.rolls_next.ask(side);
    }
    change.add(events);
    Ok(Plan::Save(change.commit(request.key.map(|key| key.owned_by(caller)), policy)))
}

/// Seats a player in an open match, and starts it.
pub(super) fn join(
    loaded: Loaded,
    joining: &Joining,
    Applicant { player, standing }: Applicant,
    key: Option<RequestKey>,
    policy: Policy,
) -> Result<Commit, Denial> {
    let (side, now) = (!loaded.match_.state.creator, loaded.now());
    let entry = Entry::by_joining(player.id, &loaded.match_);
    let mut change = Change::to(loaded.match_, now);
    change.join(side, joining.automation, joining.entropy.clone())?;
    entry.check(standing)?;
    change.match_.occupants[side] = Some(player);
    change.follow_accounts()?;
    Ok(change.commit_as(Write::Join { entry }, key.map(|key| key.owned_by(entry.player)), policy))
}

/// Even a request that changes nothing keeps its key, or its repeat might change something.
pub(super) fn change_nothing(
    loaded: Loaded,
    caller: Uuid,
    key: Option<RequestKey>,
    policy: Policy,
) -> Result<Plan, Denial> {
    let Some(key) = key else { return Ok(Plan::Answer(loaded.into_view(Some(caller)).with_events(Vec::new()))) };
    if loaded.keys_without_events >= MOST_KEYS_WITHOUT_EVENTS {
        return Err(Denial::limit_reached(
            "a match keeps the keys of 1,000 requests that changed nothing, as this would",
        ));
    }
    let now = loaded.now();
    Ok(Plan::Save(Change::to(loaded.match_, now).commit_as(Write::KeyOnly, Some(key.owned_by(caller)), policy)))
}

fn acting_side(match_: &Match, caller: Uuid, intent: &Intent) -> Result<Side, Denial> {
    let free_side = !match_.state.creator;
    let invited = match_.invited.as_ref().map(|player| player.id);
    match (intent, match_.side_of(caller)) {
        (Intent::Join { .. }, _) if match_.state.status != Status::Open => Ok(free_side),
        (Intent::Join { .. }, Some(_)) => {
            Err(Denial::Forbidden("you created this match; to hold both seats, create one with yourself as `opponent`"))
        }
        (Intent::Join { .. }, None) if invited.is_some_and(|invited| invited != caller) => {
            Err(Denial::NotInvited("this challenge is for another player"))
        }
        (Intent::Join { .. }, None) if match_.is_invite_only() && !match_.has_code(intent.invite_code()) => {
            Err(Denial::NotInvited("this seat needs the offer's `invite_code`"))
        }
        (Intent::Join { .. }, None) => Ok(free_side),
        (_, Some(side)) => Ok(side),
        (Intent::Command(Command::Cancel), None) if invited == Some(caller) => Ok(free_side),
        _ if match_.import.is_some() => Err(Rejection::MatchOver.into()),
        _ => Err(Denial::NotAPlayer),
    }
}
