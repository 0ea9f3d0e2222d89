//! A player's command to a match. The key is checked first, then the version, then the rules.

use uuid::Uuid;

use super::change::{Change, MOST_ATTEMPTS};
use super::creating::admit;
use super::identity::BAD_TOKEN;
use super::view::NO_MATCH;
use super::{App, Bearer, Client, Error, Limit, Match, RequestKey, Result, View};
use crate::formats::notation;
use crate::matchplay::{Action, Automation, Command, Rejection, State, Status};
use crate::rules::Side;
use crate::store::matches::key_for;
use crate::store::{Connection, Receipt, events, transaction};

/// A command as a client sends it, before the match is known.
pub(crate) enum Order {
    Command(Command),
    Join { invite_code: Option<String>, command: Command },
    Notation(String),
    Automation { roll: Option<bool>, forced: Option<bool> },
}

impl Order {
    fn invite_code(&self) -> Option<&str> {
        if let Order::Join { invite_code, .. } = self { invite_code.as_deref() } else { None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CommandRequest {
    pub id: Uuid,
    pub bearer: Bearer,
    pub key: Option<RequestKey>,
    /// The version that the client last saw.
    pub version: Option<u32>,
}

impl CommandRequest {
    pub(super) fn check_version(&self, state: &State) -> Result<()> {
        let current = self.version.is_none_or(|seen| (state.last_play.0..=state.version).contains(&seen));
        if current { Ok(()) } else { Err(Error::StaleVersion(state.version)) }
    }
}

impl App {
    pub async fn command(&self, request: CommandRequest, order: &Order) -> Result<View> {
        self.database
            .with(async |connection| {
                for number in 0..MOST_ATTEMPTS {
                    // A key is nearly always new and the append refuses a known one, so it is looked up
                    // only after a failure. Automation may append nothing, and so cannot rely on that.
                    let is_first = number == 0;
                    let hopeful = is_first && request.key.is_some() && !matches!(order, Order::Automation { .. });
                    let lookup = CommandRequest { key: request.key.filter(|_| !hopeful), ..request };
                    let (view, caller, receipt) = self.load_for(connection, lookup, order.invite_code()).await?;
                    if is_first {
                        self.spend(Limit::Player, Client::Player(caller))?;
                    }
                    if let Some(receipt) = receipt {
                        return view.replay(connection, receipt, request.key).await;
                    }
                    if hopeful && view.game.has_empty_commands {
                        continue;
                    }
                    match self.attempt(connection, request, order, view, caller).await {
                        Ok(Some(view)) => return Ok(view),
                        Err(error) if !hopeful => return Err(error),
                        _ => {}
                    }
                }
                Err(Error::Busy)
            })
            .await
    }

    /// Loads the match of a request, and what the request's key did before.
    pub(super) async fn load_for(
        &self,
        connection: &mut Connection,
        request: CommandRequest,
        invite_code: Option<&str>,
    ) -> Result<(View, Uuid, Option<Receipt>)> {
        let loaded = self.load(connection, request.id, Some(request.bearer), request.key).await?.ok_or(NO_MATCH)?;
        let caller = loaded.caller.ok_or(BAD_TOKEN)?;
        let view = View::new(loaded.game, Some(caller), loaded.now);
        view.check_visible(invite_code)?;
        Ok((view, caller, loaded.receipt))
    }

    /// `None` if another writer got there first.
    async fn attempt(
        &self,
        connection: &mut Connection,
        request: CommandRequest,
        order: &Order,
        view: View,
        caller: Uuid,
    ) -> Result<Option<View>> {
        let key = request.key.map(|key| key_for(key, caller));
        let side = acting_side(&view.game, caller, order)?;
        request.check_version(&view.game.state)?;
        let mut change = Change::to(view.game, view.now);
        let saved = if let Order::Join { command, .. } = order {
            self.join(connection, &mut change, caller, command, key).await?
        } else {
            change.apply(side, &command_for(&change, side, order)?)?;
            match key {
                _ if !change.events.is_empty() => self.save(connection, &change, key).await?,
                Some(key) => events::record_empty_command(connection, &change.game, key).await?,
                None => true,
            }
        };
        Ok(saved.then(|| change.into_view(caller)))
    }

    /// Seats `player` in an open match and starts it. False if another writer got there first.
    pub(super) async fn join(
        &self,
        connection: &mut Connection,
        change: &mut Change,
        player: Uuid,
        command: &Command,
        key: Option<RequestKey>,
    ) -> Result<bool> {
        let side = !change.game.state.creator;
        change.apply(side, command)?;
        let creator = change.game.seats[!side].clone().ok_or(NO_MATCH)?;
        let saved = transaction(connection, async |connection| {
            // A creator deleted meanwhile is found when the match is loaded again.
            let (joiner, Some(creator)) = admit(connection, player, Some(creator)).await? else { return Ok(false) };
            (change.game.seats[side], change.game.seats[!side]) = (Some(joiner), Some(creator));
            change.follow_accounts()?;
            self.write(connection, change, key).await
        })
        .await?;
        if saved {
            self.announce(change);
        }
        Ok(saved)
    }
}

fn acting_side(game: &Match, caller: Uuid, order: &Order) -> Result<Side> {
    let free_side = !game.state.creator;
    let invited = game.invited.as_ref().map(|player| player.id);
    match (order, game.side_of(caller)) {
        (Order::Join { .. }, _) if game.state.status != Status::Open => Ok(free_side),
        (Order::Join { .. }, Some(_)) => {
            Err(Error::Forbidden("you created this match; to hold both seats, create one with yourself as `opponent`"))
        }
        (Order::Join { .. }, None) if invited.is_some_and(|invited| invited != caller) => Err(Error::NotInvited),
        (Order::Join { .. }, None) => Ok(free_side),
        (_, Some(side)) => Ok(side),
        (Order::Command(Command::Cancel), None) if invited == Some(caller) => Ok(free_side),
        _ if game.import.is_some() => Err(Rejection::MatchOver.into()),
        _ => Err(Error::NotAPlayer),
    }
}

fn command_for(change: &Change, side: Side, order: &Order) -> Result<Command> {
    let state = &change.game.state;
    Ok(match order {
        Order::Command(command) | Order::Join { command, .. } => command.clone(),
        Order::Notation(text) => {
            state.permit(side, Action::Move, change.now)?;
            let legs = notation::parse(state.settings.variant, side, text);
            Command::Move(legs.map_err(|cause| Error::invalid("notation", cause))?)
        }
        Order::Automation { roll, forced } => {
            let before = state.seats[side].automation;
            Command::Automate(Automation { roll: roll.unwrap_or(before.roll), forced: forced.unwrap_or(before.forced) })
        }
    })
}
