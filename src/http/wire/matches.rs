//! The Match: all that an app needs to draw a match and to know what can be done next.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::new_match::Visibility;
use super::{Board, ClockSettings, MatchEvent, Play, PlayerRef, Start, TreeNode};
use crate::domain::View;
use crate::domain::words::{Named, phase_name};
use crate::formats::ids;
use crate::matchplay::{self, Action, Phase, State, Status, Terms};
use crate::rules::{Dice, Position, Side};

/// What `?include=` asks for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Include {
    pub plays: bool,
    pub tree: bool,
}

impl Include {
    /// Whether rendering `view` may take long: a double in a race game can have thousands of plays.
    pub fn is_costly_for(self, view: &View) -> bool {
        let many_plays = |(position, dice): (Position, Dice)| position.variant().is_race() && dice.is_double();
        let many_events = view.events.as_ref().is_some_and(|events| events.len() > 1000);
        many_events || ((self.plays || self.tree) && roll_to_play(view).is_some_and(many_plays))
    }
}

/// A match, as the caller may see it.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Match {
    id: Uuid,
    /// The `seq` of the last event, and the `ETag`.
    version: u32,
    /// `icelandic`, `icelandic_traditional`, `backgammon` or `long_nardy`; more may come.
    variant: &'static str,
    /// `open`, `playing`, `finished` or `cancelled`; more may come.
    status: &'static str,
    /// Points to win; 0 in an imported money session.
    length: u32,
    /// In the Icelandic games, `facing` or `diagonal`. In backgammon, `standard` or `nackgammon`.
    layout: Option<&'static str>,
    use_cube: bool,
    /// Of an import: whether it is a money session in which gammons count only once a double has been taken.
    jacoby: Option<bool>,
    /// Of an import: whether it is a money session in which a double may be beavered.
    beavers: Option<bool>,
    /// Of an import: the value past which its cube could not be turned, if that is below 1,024.
    max_cube: Option<u32>,
    rated: bool,
    /// `private` or `public`. A public import is in no list but its importer's.
    visibility: &'static str,
    /// `server` or `manual`.
    dice_source: &'static str,
    /// `played` or `imported`; more may come.
    source: &'static str,
    clock: Option<ClockSettings>,
    start: Option<Start>,
    /// The side that offered the match.
    creator: &'static str,
    /// The player who was challenged, until they join.
    invited: Option<PlayerRef>,
    /// What a friend needs to join an open match that is private or `invite_only`. Only the creator is shown it.
    invite_code: Option<String>,
    /// True if anyone may watch, but the free seat needs the `invite_code`.
    invite_only: Option<bool>,
    /// The lowest rating with which the offer may be joined.
    min_rating: Option<f64>,
    /// The highest.
    max_rating: Option<f64>,
    /// When an open match lapses.
    expires_at: Option<DateTime<Utc>>,
    /// For how long `renew` keeps an open match open.
    expires_in_seconds: Option<u32>,
    white: Seat,
    black: Seat,
    game: Option<Game>,
    /// The side that must act.
    waiting_for: Option<&'static str>,
    /// When the side awaited starts to spend its reserve.
    delay_ends_at: Option<DateTime<Utc>>,
    /// When the side awaited loses on time.
    deadline: Option<DateTime<Utc>>,
    /// The time now, against which to draw the clock.
    server_time: DateTime<Utc>,
    /// The caller's side. Holding both seats, it is `waiting_for`.
    you: Option<&'static str>,
    /// The commands from the caller that would succeed now, by their routes' names; more may come.
    actions: Vec<&'static str>,
    /// With the action `resign`: the levels that may be offered.
    resignation_levels: Option<Vec<ResignationLevel>>,
    result: Option<MatchResult>,
    /// True if the operator has struck the match out, so that it counts in no statistics or rating.
    voided: Option<bool>,
    fairness: Option<Fairness>,
    /// The rematch that a player has offered.
    rematch_id: Option<Uuid>,
    /// Of an offer that was withdrawn because its player was paired with another: the match that they are in.
    replaced_by: Option<Uuid>,
    /// How many of the opponent's messages the caller has yet to mark as read, if any.
    unread_messages: Option<u32>,
    /// The tournament that made the match.
    tournament_id: Option<Uuid>,
    /// Its round there, from 1.
    round: Option<u32>,
    /// What was odd about an imported file.
    warnings: Option<Vec<ImportWarning>>,
    /// Of an import: the event at which it was played.
    event_name: Option<String>,
    event_round: Option<String>,
    site: Option<String>,
    /// When it was imported. An import's other times are its file's, where that has a date.
    imported_at: Option<DateTime<Utc>>,
    /// True if the caller is its importer, who alone may change or remove it.
    imported_by_you: Option<bool>,
    /// True for an import that has no date. It is older than all others in a list, and in no month, streak or span of time.
    undated: Option<bool>,
    /// Of an import that is a download of the importer's own match here: that match, which alone counts in statistics.
    duplicate_of: Option<Uuid>,
    created_at: DateTime<Utc>,
    updated_at: DateTime<Utc>,
    finished_at: Option<DateTime<Utc>>,
    /// The events that the command added, or that `after` asked for.
    events: Option<Vec<MatchEvent>>,
    /// With `include=plays`, in phase `move`: one play for each distinct resulting board.
    plays: Option<Vec<Play>>,
    /// With `include=tree`, in phase `move`: every legal order of every play.
    tree: Option<Vec<TreeNode>>,
}

/// One side of a match.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Seat {
    /// Left out of an empty seat, and of an imported one that has not been claimed.
    player_id: Option<Uuid>,
    name: Option<String>,
    /// Free text to show beside `name`. It need not be unique, so never show it alone.
    display_name: Option<String>,
    /// A person's rating in the variant when the match started, or now while it is open.
    rating: Option<f64>,
    /// What a finished rated match did to it, unless it was a walkover or has been voided.
    rating_change: Option<f64>,
    /// True for a computer player.
    bot: Option<bool>,
    /// True if the player has deleted their account.
    deleted: Option<bool>,
    score: u32,
    /// In the Icelandic games, `attacker` or `runner`.
    role: Option<&'static str>,
    /// The reserve; for the side awaited, as of `delay_ends_at`.
    reserve_ms: Option<i64>,
    /// When the player's vacation ends, while it stops their clock.
    paused_until: Option<DateTime<Utc>>,
    auto_roll: bool,
    auto_forced: bool,
    auto_bearoff: bool,
    /// The text that this side added to the dice formula.
    entropy: Option<String>,
}

/// The current game, or the last.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Game {
    number: u32,
    crawford: bool,
    /// `opening`, `roll`, `move`, `double`, `resignation` or `over`; more may come.
    phase: &'static str,
    /// Whose turn it is, which is not always the side awaited.
    turn: &'static str,
    /// The roll that has yet to be played.
    dice: Option<Vec<u8>>,
    /// In phase `resignation`, the level offered.
    resignation_level: Option<u8>,
    cube_value: u32,
    /// Left out while the cube is centred.
    cube_owner: Option<&'static str>,
    board: Board,
    white_pips: Option<u32>,
    black_pips: Option<u32>,
    gnubg_position_id: Option<String>,
    gnubg_match_id: Option<String>,
    xgid: Option<String>,
}

/// A level at which one may resign, and what it would cost.
#[derive(Serialize, ToSchema)]
struct ResignationLevel {
    level: u8,
    points: u32,
}

/// Who won a match.
#[derive(Serialize, ToSchema)]
struct MatchResult {
    winner: &'static str,
    /// `score`, `forfeit` or `timeout`; more may come.
    reason: &'static str,
}

/// What is needed to check the dice.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Fairness {
    /// The SHA-256 of the secret, in hex.
    commitment: String,
    /// The secret, in hex, once the match is over.
    secret: Option<String>,
}

/// Something odd in an imported file that did not stop the import.
#[derive(Serialize, ToSchema)]
struct ImportWarning {
    /// In an `.xg` file, a record's number.
    line: u32,
    detail: String,
}

impl Match {
    pub fn new(view: &View, include: Include) -> Match {
        let (match_, state, settings) = (&view.match_, &view.match_.state, &view.match_.state.settings);
        let Terms { variant, length, use_cube, layout, clock } = settings.terms;
        let money_rules = match_.import.as_ref().map(|_| length.money_rules());
        let actions = view.actions();
        let action_names = actions.iter().map(|action| action.name());
        let to_play = roll_to_play(view);
        let unanswered = match_.invited.as_ref().filter(|_| match_.occupants[!state.creator].is_none());
        let warning = |(line, detail): &(u32, String)| ImportWarning { line: *line, detail: detail.clone() };
        let (occasion, (created_at, updated_at)) = (match_.occasion(), match_.times());
        Match {
            id: match_.id,
            version: state.version,
            variant: variant.name(),
            status: state.status.name(),
            length: length.number(),
            layout: layout.map(Named::name),
            use_cube,
            jacoby: money_rules.map(|rules| rules.jacoby),
            beavers: money_rules.map(|rules| rules.beavers),
            max_cube: settings.max_cube,
            rated: match_.rated,
            visibility: Visibility::of(match_.is_visible_to_all()).name(),
            dice_source: settings.dice_source.name(),
            source: if match_.import.is_some() { "imported" } else { "played" },
            clock: clock.map(ClockSettings::new),
            start: settings.start.map(Start::new),
            creator: state.creator.name(),
            invited: unanswered.map(PlayerRef::from),
            invite_code: view.invite_code().map(str::to_owned),
            invite_only: match_.is_invite_only().then_some(true),
            min_rating: match_.rating_range.min,
            max_rating: match_.rating_range.max,
            expires_at: state.expires_at(),
            expires_in_seconds: settings.expires_in_seconds.filter(|_| state.status == Status::Open),
            white: Seat::new(view, Side::White),
            black: Seat::new(view, Side::Black),
            game: state.game.as_ref().map(|game| Game::new(state, game)),
            waiting_for: state.waiting_for().map(Named::name),
            delay_ends_at: state.clock.and_then(|clock| clock.delay_ends_at),
            deadline: state.deadline(),
            server_time: view.now,
            you: view.you().map(Named::name),
            resignation_levels: actions.contains(&Action::Resign).then(|| resignation_levels(state)),
            actions: action_names.chain(view.may_ask_for_rematch().then_some("rematch")).collect(),
            result: state
                .result
                .map(|result| MatchResult { winner: result.winner.name(), reason: result.reason.name() }),
            voided: state.voided.then_some(true),
            fairness: state.commitment.map(|commitment| Fairness {
                commitment: hex::encode(commitment),
                secret: match_.revealed_secret().map(|secret| hex::encode(secret.reveal())),
            }),
            rematch_id: match_.rematch_id,
            replaced_by: match_.replaced_by.filter(|_| state.status == Status::Cancelled),
            unread_messages: Some(view.unread_messages()).filter(|&count| count > 0),
            tournament_id: match_.fixture.map(|fixture| fixture.tournament_id),
            round: match_.fixture.map(|fixture| fixture.round),
            warnings: match_.import.as_ref().map(|import| import.warnings.iter().map(warning).collect()),
            event_name: occasion.event_name,
            event_round: occasion.event_round,
            site: occasion.site,
            imported_at: match_.import.as_ref().and_then(|import| import.imported_at),
            imported_by_you: match_
                .import
                .as_ref()
                .is_some_and(|it| Some(it.importer_id) == view.viewer)
                .then_some(true),
            undated: match_.is_undated().then_some(true),
            duplicate_of: match_.import.as_ref().and_then(|import| import.duplicate_of),
            created_at,
            updated_at,
            finished_at: (state.status == Status::Finished).then_some(updated_at),
            events: view.events.as_deref().map(|events| MatchEvent::all(variant, events)),
            plays: to_play.filter(|_| include.plays).map(|(position, dice)| Play::all(&position, dice)),
            tree: to_play.filter(|_| include.tree).map(|(position, dice)| TreeNode::all(&position, dice)),
        }
    }

    /// With nothing included, as in a list.
    pub fn plain(view: View) -> Match {
        Match::new(&view, Include::default())
    }
}

fn roll_to_play(view: &View) -> Option<(Position, Dice)> {
    let state = &view.match_.state;
    let (position, game) = state.position().zip(state.game).filter(|(_, game)| game.phase == Phase::Move)?;
    // An imported board was never refereed, and may be one that the rules cannot work on.
    let playable = view.match_.import.is_none() || Position::new(position.variant(), game.board, game.turn).is_ok();
    playable.then_some(position).zip(game.dice)
}

fn resignation_levels(state: &State) -> Vec<ResignationLevel> {
    let cube_value = state.game.map_or(1, |game| game.cube_value);
    state.resignation_levels().map(|level| ResignationLevel { level, points: u32::from(level) * cube_value }).collect()
}

impl Seat {
    fn new(view: &View, side: Side) -> Seat {
        let (state, occupant) = (&view.match_.state, view.match_.occupants[side].as_ref());
        let paused_until = state.clock.and_then(|clock| clock.paused_until[side]);
        let claimant = view.match_.import.as_ref().filter(|import| import.side == Some(side)).map(|it| it.importer_id);
        Seat {
            player_id: occupant.filter(|player| player.name.is_some()).map(|player| player.id).or(claimant),
            name: view.match_.name(side).map(str::to_owned),
            display_name: occupant.and_then(|player| player.display_name.clone()),
            rating: view.match_.person_id(side).and(view.ratings[side]),
            rating_change: view.match_.person_id(side).and(view.rating_changes[side]),
            bot: occupant.is_some_and(|player| player.bot).then_some(true),
            deleted: occupant.is_some_and(|player| player.name.is_none()).then_some(true),
            score: state.score[side],
            role: state.variant().role(side),
            reserve_ms: state.clock.map(|clock| clock.reserve[side].num_milliseconds()),
            paused_until: paused_until.filter(|&until| until > view.now && !state.is_over()),
            auto_roll: state.seats[side].automation.roll,
            auto_forced: state.seats[side].automation.forced,
            auto_bearoff: state.seats[side].automation.bearoff,
            entropy: state.seats[side].entropy.clone(),
        }
    }
}

impl Game {
    fn new(state: &State, game: &matchplay::Game) -> Game {
        let variant = state.variant();
        Game {
            number: game.number,
            crawford: game.crawford,
            phase: phase_name(game.phase),
            turn: game.turn.name(),
            dice: game.dice.map(|dice| dice.faces().to_vec()),
            resignation_level: if let Phase::Resignation(level) = game.phase { Some(level) } else { None },
            cube_value: game.cube_value,
            cube_owner: game.cube_owner.map(Named::name),
            board: (&game.board).into(),
            white_pips: variant.pips(&game.board, Side::White),
            black_pips: variant.pips(&game.board, Side::Black),
            gnubg_position_id: variant.has_position_ids().then(|| ids::gnubg_position_id(&game.board, game.turn)),
            gnubg_match_id: ids::gnubg_match_id(state),
            xgid: ids::xgid(state),
        }
    }
}
