//! A match with the source data that stands beside its events.

use uuid::Uuid;

use super::library::Import;
use super::lobby::{self, Pace, RatingRange};
use super::tournament::Fixture;
use super::{Occupant, RollsNext};
use crate::formats::mat::{self, Heading, Occasion, WriteError};
use crate::matchplay::{self, Action, AuditError, Command, Event, Rejection, Secret, State, Status, Time};
use crate::rules::{BySide, Side};

/// Beyond this many events a match takes only what moves it towards its end. A player alone can add
/// the other kinds, and could otherwise use up the events that the play needs.
const ADJUSTMENTS_END_AT: u32 = 20_000;

#[derive(Clone, Debug)]
pub(crate) struct Match {
    pub id: Uuid,
    pub state: State,
    pub occupants: BySide<Option<Occupant>>,
    pub invited: Option<Occupant>,
    pub invite_code: Option<String>,
    pub public: bool,
    pub rated: bool,
    pub import: Option<Import>,
    pub rematch_id: Option<Uuid>,
    pub rolls_next: RollsNext,
    pub rating_range: RatingRange,
    /// Each person's, if it was noted when the match started.
    pub start_ratings: BySide<Option<f64>>,
    pub chat: Chat,
    pub fixture: Option<Fixture>,
    /// Whether it was forfeited or lost on time by one who had sent no play and no cube decision.
    pub is_walkover: bool,
    /// The match that this offer's player was paired into instead.
    pub replaced_by: Option<Uuid>,
    /// Out of reach of bots and wire types, which see only `state` and `revealed_secret`.
    secret: Option<Secret>,
}

/// What a match itself knows of its messages.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chat {
    pub last_number: u32,
    pub unread: BySide<u32>,
}

impl Match {
    /// A private, unrated match with empty seats.
    pub fn new(id: Uuid, state: State, secret: Option<Secret>) -> Match {
        Match {
            id,
            state,
            occupants: BySide::default(),
            invited: None,
            invite_code: None,
            public: false,
            rated: false,
            import: None,
            rematch_id: None,
            rolls_next: RollsNext::default(),
            rating_range: RatingRange::default(),
            start_ratings: BySide::default(),
            chat: Chat::default(),
            fixture: None,
            is_walkover: false,
            replaced_by: None,
            secret,
        }
    }

    /// The kinds of command from `side` that [`decide`](Self::decide) would accept at `now`.
    pub fn actions(&self, side: Side, now: Time) -> Vec<Action> {
        let mut actions = self.state.actions(side, now);
        actions.retain(|&action| self.has_room_for(action) && !self.is_spared_as_no_show(side, action, now));
        actions
    }

    pub fn decide(&self, side: Side, command: &Command, now: Time) -> Result<Vec<Event>, Rejection> {
        if command.action().is_some_and(|action| self.is_spared_as_no_show(side, action, now)) {
            return Err(Rejection::NotOpen(
                "a tournament's match is not cancelled for a no-show: the clock decides it",
            ));
        }
        self.check_gift(side, command)?;
        let events = self.state.decide(side, command, self.secret.as_ref().ok_or(Rejection::MatchOver)?, now)?;
        if events.is_empty() || command.action().is_none_or(|action| self.has_room_for(action)) {
            return Ok(events);
        }
        Err(Rejection::LimitReached("after 20,000 events a match takes no gift of time and no change of automation"))
    }

    /// The roll that the side awaited asked for with its last play, if it did, and all that follows by itself.
    pub(super) fn roll_ahead(&self, now: Time) -> Vec<Event> {
        match (self.state.waiting_for(), &self.secret) {
            (Some(side), Some(secret)) if self.rolls_next.is_asked_by(side) => self.state.roll_ahead(side, secret, now),
            _ => Vec::new(),
        }
    }

    /// In a tournament other players are waiting, so gifts of time can only top a reserve up.
    fn check_gift(&self, giver: Side, command: &Command) -> Result<(), Rejection> {
        let (&Command::GiveTime(seconds), Some(_), Some(allowed), Some(clock)) =
            (command, self.fixture, self.state.settings.terms.clock, self.state.clock)
        else {
            return Ok(());
        };
        let most = 2 * i64::from(allowed.reserve_seconds) + i64::from(allowed.delay_seconds.max(600));
        if clock.reserve[!giver].num_seconds() + i64::from(seconds) > most {
            return Err(Rejection::LimitReached(
                "in a tournament, a reserve may grow to twice its size and one delay, or ten minutes if that is longer",
            ));
        }
        Ok(())
    }

    fn is_spared_as_no_show(&self, side: Side, action: Action, now: Time) -> bool {
        self.fixture.is_some() && action == Action::Cancel && self.state.is_no_show(!side, now)
    }

    /// This is no rule of play, so an audit does not hold earlier releases' matches to it.
    fn has_room_for(&self, action: Action) -> bool {
        self.state.version < ADJUSTMENTS_END_AT || !matches!(action, Action::Automate | Action::GiveTime)
    }

    /// Checks legality and dice. An imported match was not refereed here, and passes.
    pub fn audit(&self, events: &[Event]) -> Result<(), AuditError> {
        match self.import {
            Some(_) => Ok(()),
            None => matchplay::audit(events, &self.secret.unwrap_or(Secret::new([0; 32]))),
        }
    }

    pub fn revealed_secret(&self) -> Option<&Secret> {
        self.secret.as_ref().filter(|_| self.state.is_over())
    }

    /// The secret even of a match in play, which only the store may ask for.
    pub fn secret_to_store(&self) -> Option<&[u8; 32]> {
        self.secret.as_ref().map(Secret::reveal)
    }

    pub fn player_id(&self, side: Side) -> Option<Uuid> {
        self.occupants[side].as_ref().map(|occupant| occupant.id)
    }

    /// The id of the person in a seat, unless their account is deleted.
    pub fn person_id(&self, side: Side) -> Option<Uuid> {
        self.occupants[side].as_ref().filter(|player| !player.bot && !player.is_deleted()).map(|player| player.id)
    }

    /// The name to show for a side, whether a player's or an imported one.
    pub fn name(&self, side: Side) -> Option<&str> {
        match (&self.import, &self.occupants[side]) {
            (Some(import), _) => import.names[side].as_deref(),
            (None, occupant) => occupant.as_ref()?.name.as_deref(),
        }
    }

    /// When the match was created and last updated. Both are an import's own date, if its events have another.
    pub fn times(&self) -> (Time, Time) {
        let played_at = self.import.as_ref().and_then(|import| import.played_at);
        let redated = played_at.filter(|&time| time != self.state.created_at);
        redated.map_or((self.state.created_at, self.state.updated_at), |time| (time, time))
    }

    pub fn is_undated(&self) -> bool {
        self.import.as_ref().and_then(Import::place_if_undated).is_some()
    }

    /// The [`times`](Self::times) by which it is sorted and counted.
    pub fn listed_times(&self) -> (Time, Time) {
        self.import.as_ref().and_then(Import::place_if_undated).map_or(self.times(), |place| (place, place))
    }

    /// The names to show, each perhaps empty.
    pub fn names(&self) -> BySide<&str> {
        BySide::from_fn(|side| self.name(side).unwrap_or_default())
    }

    /// The match as a `.mat` file. `history` is left as it was.
    pub fn to_match_file(&self, history: &mut [Event]) -> Result<String, WriteError> {
        // The file is dated by its first event, which a correction of an import's date does not rewrite.
        let first_time = std::mem::replace(&mut history[0].at, self.listed_times().0);
        let file = mat::write(history, Heading { names: self.names(), occasion: self.occasion() });
        history[0].at = first_time;
        file
    }

    /// Only an import has one.
    pub fn occasion(&self) -> Occasion {
        self.import.as_ref().map(|import| import.occasion.clone()).unwrap_or_default()
    }

    /// The side of an import that `player` has claimed.
    pub fn claimed_side(&self, player: Uuid) -> Option<Side> {
        self.import.as_ref().filter(|import| import.importer_id == player)?.side
    }

    pub fn is_pass_and_play(&self) -> bool {
        self.player_id(Side::White).is_some() && self.player_id(Side::White) == self.player_id(Side::Black)
    }

    /// The side that `player` acts for: holding both seats, the one awaited.
    pub fn side_of(&self, player: Uuid) -> Option<Side> {
        let first = self.state.waiting_for().unwrap_or(self.state.creator);
        [first, !first].into_iter().find(|&side| self.player_id(side) == Some(player))
    }

    /// Whether it is one person's pastime, which waits for them at no cost or while they look on.
    pub fn is_casual(&self) -> bool {
        let has_bot = Side::BOTH.into_iter().any(|side| self.claimant(side).is_some_and(|player| player.bot));
        self.is_pass_and_play() || (has_bot && Pace::of(&self.state.settings) != Pace::Post)
    }

    /// Those of its players who have ever given a device or an address.
    pub fn reachable(&self) -> Vec<Uuid> {
        let claimants = Side::BOTH.into_iter().filter_map(|side| self.claimant(side));
        claimants.filter(|player| player.is_reachable).map(|player| player.id).collect()
    }

    /// The player in a seat, or invited to it.
    pub fn claimant(&self, side: Side) -> Option<&Occupant> {
        self.occupants[side].as_ref().or(self.invited.as_ref())
    }

    /// Everyone whose match this is, each once: its players, the invited one, or its importer.
    pub fn members(&self) -> impl Iterator<Item = Uuid> + use<> {
        let [white, black] = Side::BOTH.map(|side| self.claimant(side).map(|occupant| occupant.id));
        let importer = self.import.as_ref().map(|import| import.importer_id);
        [white, black.filter(|_| black != white), importer].into_iter().flatten()
    }

    /// Whether anyone with its id may read it. Only one that is `public` is also in everybody's lists.
    pub fn is_visible_to_all(&self) -> bool {
        self.public || self.import.as_ref().is_some_and(|import| import.is_public)
    }

    /// Whether `viewer` may see the match: a private one is for its members and, while it is open, holders of its code.
    pub fn is_visible_to(&self, viewer: Option<Uuid>, invite_code: Option<&str>) -> bool {
        let is_open = self.state.status == Status::Open;
        self.is_visible_to_all()
            || (is_open && self.has_code(invite_code))
            || self.members().any(|member| Some(member) == viewer)
    }

    pub fn has_code(&self, invite_code: Option<&str>) -> bool {
        invite_code.is_some() && self.invite_code.as_deref() == invite_code
    }

    /// Whether anyone may watch, but the free seat needs the code.
    pub fn is_invite_only(&self) -> bool {
        self.public && self.invite_code.is_some()
    }

    /// What a request to be paired must ask for to get this match, if anyone may take it.
    pub fn terms_to_pair(&self) -> Option<String> {
        let is_for_anyone = self.public && self.invited.is_none() && self.invite_code.is_none();
        lobby::terms(&self.state.settings, self.rated).filter(|_| is_for_anyone && self.state.status == Status::Open)
    }

    /// When the suspension of one of the match's players, or of the one invited, ends.
    pub fn suspension_of(&self, player: Uuid, now: Time) -> Option<Time> {
        let claimant =
            Side::BOTH.into_iter().filter_map(|side| self.claimant(side)).find(|claimant| claimant.id == player);
        claimant?.suspended_until.filter(|&until| until > now)
    }

    /// The player whose command the game needs next.
    pub fn awaited(&self) -> Option<&Occupant> {
        self.occupants[self.state.waiting_for()?].as_ref()
    }

    /// Whether the match belongs in `player`'s inbox, as their turn or a challenge to them.
    pub fn waits_for(&self, player: Uuid) -> bool {
        let awaited = if self.state.status == Status::Open { self.invited.as_ref() } else { self.awaited() };
        awaited.is_some_and(|awaited| awaited.id == player)
    }
}
