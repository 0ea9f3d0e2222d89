//! New matches: challenges, matches that start at once, and rematches.

use uuid::Uuid;

use super::change::{Change, MOST_ATTEMPTS};
use super::identity::{BAD_TOKEN, random_text};
use super::{App, Caller, Client, CommandRequest, Error, Limit, Match, Occupant, RequestKey, Result, View, players};
use crate::matchplay::{Automation, Command, DiceSource, Rejection, Secret, Settings, State, Status};
use crate::rules::{Layout, Side};
use crate::store::matches::{self, key_for};
use crate::store::{self, Connection, blocks, installation, seats, transaction};

const MOST_LIVE_MATCHES: i64 = 500;
const MOST_CHALLENGES_RECEIVED: i64 = 500;
const MOST_REMATCH_OFFERS: u8 = 20;

/// What the creator of a match asks for. `O` is how the opponent is named.
#[derive(Clone)]
pub(crate) struct Offer<O = String> {
    pub settings: Settings,
    pub side: Side,
    pub automation: Automation,
    pub opponent: Option<O>,
    pub public: bool,
    pub rated: bool,
}

impl Offer<Occupant> {
    fn starts_at_once(&self, creator: Uuid) -> bool {
        self.opponent.as_ref().is_some_and(|opponent| opponent.bot || opponent.id == creator)
    }

    fn check_rated(&self, creator: Uuid) -> Result<()> {
        let settings = &self.settings;
        let needs = [
            (!self.starts_at_once(creator), "two different people"),
            (self.public, "to be public"),
            (settings.clock.is_some(), "a clock"),
            (settings.dice_source == DiceSource::Server, "server dice"),
            (settings.start.is_none(), "the usual start"),
            (settings.layout != Some(Layout::Facing), "the even `diagonal` layout"),
        ];
        match needs.into_iter().find(|(met, _)| self.rated && !met) {
            Some((_, need)) => Err(Error::invalid("rated", format!("a rated match needs {need}"))),
            None => Ok(()),
        }
    }
}

/// Locks both players, so that no deletion or vacation can miss the match, and checks that `player`
/// may start one with `other`. Returns both as they now are; `other` is `None` if deleted.
pub(super) async fn admit(
    connection: &mut Connection,
    player: Uuid,
    other: Option<Occupant>,
) -> Result<(Occupant, Option<Occupant>)> {
    let ids: Vec<Uuid> = other.iter().map(|other| other.id).chain([player]).collect();
    let locked = store::players::lock(connection, &ids).await?;
    let find = |id| locked.iter().find(|found| found.id == id).map(Occupant::from);
    if seats::count_live(connection, player, false).await? >= MOST_LIVE_MATCHES {
        return Err(Error::limit_reached("you may have 500 open and live matches at once"));
    }
    if let Some(other) = &other
        && blocks::exists(connection, other.id, player).await?
    {
        return Err(Error::Forbidden("that player does not accept matches with you"));
    }
    Ok((find(player).ok_or(BAD_TOKEN)?, other.and_then(|other| if other.bot { Some(other) } else { find(other.id) })))
}

impl App {
    pub async fn create(&self, caller: &Caller, offer: Offer, key: Option<RequestKey>) -> Result<View> {
        let id = self.id_for_new_match(caller, key);
        self.database
            .with(async |connection| {
                if let Some(view) = self.replay_creation(connection, id, caller, key).await? {
                    return Ok(view);
                }
                let opponent = match &offer.opponent {
                    Some(reference) => {
                        let found = players::find(connection, reference, Some(caller)).await?;
                        Some(Occupant::from(&found.ok_or_else(no_opponent)?))
                    }
                    None => None,
                };
                let Offer { settings, side, automation, public, rated, .. } = offer;
                let offer = Offer { settings, side, automation, opponent, public, rated };
                match self.open(connection, id, caller.id(), offer, key, None).await? {
                    Some(view) => Ok(view),
                    None => self.replay_creation(connection, id, caller, key).await?.ok_or(Error::Busy),
                }
            })
            .await
    }

    pub(super) fn id_for_new_match(&self, caller: &Caller, key: Option<RequestKey>) -> Uuid {
        let derived = |key: RequestKey| self.derive_id("match", &[caller.id().as_bytes(), &key.key_hash.to_be_bytes()]);
        key.map_or_else(Uuid::new_v4, derived)
    }

    /// The first answer to the request with `key`, if it has created its match.
    pub(super) async fn replay_creation(
        &self,
        connection: &mut Connection,
        id: Uuid,
        caller: &Caller,
        key: Option<RequestKey>,
    ) -> Result<Option<View>> {
        let loaded = if key.is_some() { self.load(connection, id, Some(caller.bearer), key).await? } else { None };
        let Some(loaded) = loaded else { return Ok(None) };
        let view = View::new(loaded.game, Some(caller.id()), loaded.now);
        view.replay(connection, loaded.receipt.ok_or(Error::KeyReused)?, key).await.map(Some)
    }

    /// Creates a match; `None` if one with this id exists.
    async fn open(
        &self,
        connection: &mut Connection,
        id: Uuid,
        creator: Uuid,
        offer: Offer<Occupant>,
        key: Option<RequestKey>,
        rematch_of: Option<Uuid>,
    ) -> Result<Option<View>> {
        let (secret, now) = (Secret::new(rand::random()), installation::now(connection).await?);
        let (state, created) = State::open(offer.settings, offer.side, offer.automation, &secret, now)?;
        offer.check_rated(creator)?;
        let mut change = Change::creating(Match::new(id, state, Some(secret)), vec![created], now);
        (change.game.public, change.game.rated) = (offer.public, offer.rated);
        let saved = transaction(connection, async |connection| {
            let (player, opponent) = admit(connection, creator, offer.opponent.clone()).await?;
            change.game.seats[offer.side] = Some(player);
            match opponent {
                None if offer.opponent.is_some() => return Err(no_opponent()),
                None => change.game.invite_code = (!offer.public).then(random_text::<12>),
                Some(opponent) if offer.starts_at_once(creator) => {
                    let automation = if opponent.bot { Automation::default() } else { offer.automation };
                    change.game.seats[!offer.side] = Some(opponent);
                    change.apply(!offer.side, &Command::Join { automation, entropy: None })?;
                    change.follow_accounts()?;
                }
                Some(opponent)
                    if seats::count_live(connection, opponent.id, true).await? >= MOST_CHALLENGES_RECEIVED =>
                {
                    return Err(Error::limit_reached("that player already has 500 unanswered challenges"));
                }
                Some(opponent) => change.game.invited = Some(opponent),
            }
            let saved = self.write(connection, &change, key.map(|key| key_for(key, creator))).await?;
            if let Some(parent) = rematch_of.filter(|_| saved) {
                matches::link_rematch(connection, parent, id).await?;
            }
            Ok(saved)
        })
        .await?;
        if !saved {
            return Ok(None);
        }
        self.announce(&change);
        Ok(Some(change.into_view(creator)))
    }

    /// Offers a finished match again with the sides swapped, or accepts the opponent's offer of it.
    pub async fn rematch(&self, request: CommandRequest) -> Result<View> {
        self.database
            .with(async |connection| {
                let (parent, caller, receipt) = self.load_for(connection, request, None).await?;
                self.spend(Limit::Player, Client::Player(caller))?;
                let side = parent.game.side_of(caller).ok_or(Error::NotAPlayer)?;
                if receipt.is_some() {
                    return Err(Error::KeyReused);
                }
                request.check_version(&parent.game.state)?;
                match parent.game.state.status {
                    Status::Finished if parent.game.name(!side).is_none() => {
                        Err(Error::Forbidden("your opponent has deleted their account"))
                    }
                    Status::Finished => self.offer_or_accept(connection, request, &parent.game, caller, side).await,
                    Status::Cancelled => Err(Rejection::MatchOver.into()),
                    _ => Err(Rejection::WrongPhase("the match is not over yet").into()),
                }
            })
            .await
    }

    async fn offer_or_accept(
        &self,
        connection: &mut Connection,
        request: CommandRequest,
        parent: &Match,
        caller: Uuid,
        side: Side,
    ) -> Result<View> {
        let (automation, key) = (parent.state.seats[side].automation, request.key);
        // An offer that was cancelled is followed by one with the next id.
        let mut cancelled = 0;
        for _ in 0..MOST_ATTEMPTS {
            if cancelled == MOST_REMATCH_OFFERS {
                return Err(Error::limit_reached("a rematch may be offered 20 times"));
            }
            let id = self.derive_id("rematch", &[parent.id.as_bytes(), &[cancelled]]);
            let Some(loaded) = self.load(connection, id, Some(request.bearer), key).await? else {
                let Match { public, rated, state: State { settings, .. }, .. } = *parent;
                let offer =
                    Offer { settings, side: !side, automation, opponent: parent.seats[!side].clone(), public, rated };
                match self.open(connection, id, caller, offer, key, Some(parent.id)).await? {
                    Some(view) => return Ok(view),
                    None => continue,
                }
            };
            let view = View::new(loaded.game, Some(caller), loaded.now);
            match (loaded.receipt, view.game.state.status) {
                (Some(receipt), _) => return view.replay(connection, receipt, key).await,
                (None, Status::Cancelled) => cancelled += 1,
                (None, Status::Open) if view.game.side_of(caller).is_none() => {
                    let mut change = Change::to(view.game, view.now);
                    let join = Command::Join { automation, entropy: None };
                    if self.join(connection, &mut change, caller, &join, key.map(|key| key_for(key, caller))).await? {
                        return Ok(change.into_view(caller));
                    }
                }
                _ => return Ok(view.with_events(Vec::new())),
            }
        }
        Err(Error::Busy)
    }
}

fn no_opponent() -> Error {
    Error::invalid("opponent", "there is no such player")
}
