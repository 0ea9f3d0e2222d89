//! A history as a match file, in the plain dialect that GNU Backgammon reads without complaint.
//!
//! That program takes any unknown line inside a game for a bad play, so whatever the rows cannot
//! say, such as a forfeit, goes in a tag above them.

use chrono::{Datelike, NaiveTime, Timelike};

use super::header::write_tag;
use super::snowie;
use crate::formats::transcript::{self, LONGEST_GNUBG_NAME, Occasion, VARIANT};
use crate::matchplay::{Event, EventKind, Game, Length, MatchEnd, Phase, State};
use crate::rules::{Board, BySide, Dice, Layout, Leg, Position, Side, Step};

const LEFT_COLUMN: usize = 5;
const RIGHT_COLUMN: usize = 39;

/// Why a match cannot be written as a match file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum WriteError {
    #[error("a .mat file can hold only backgammon")]
    OtherVariant,
    #[error("a .mat file cannot hold a game that starts from a custom board")]
    CustomBoard,
    #[error("the history does not begin with the match's creation")]
    NotAHistory,
    #[error("a .mat file cannot hold a game that starts with the cube turned")]
    CustomCube,
}

/// What a match file says that the events do not. A pair of names converts into one.
#[derive(Clone, Debug)]
pub struct Heading<'a> {
    /// The players' names.
    pub names: BySide<&'a str>,
    /// Where the match was played.
    pub occasion: Occasion,
}

impl<'a> From<BySide<&'a str>> for Heading<'a> {
    fn from(names: BySide<&'a str>) -> Heading<'a> {
        Heading { names, occasion: Occasion::default() }
    }
}

/// Writes a backgammon match as far as it has got, with White on the left.
///
/// Its date is that of its first event, and is left out if that is before the year 1000.
/// An empty name becomes the side's colour, and a colon in a name becomes `_`.
/// A name of more than 31 bytes is whole only in its `Player` tag.
pub fn write<'a>(events: &[Event], heading: impl Into<Heading<'a>>) -> Result<String, WriteError> {
    let Heading { names, occasion } = heading.into();
    let mut state = State::replay(events.first()).ok_or(WriteError::NotAHistory)?;
    if !state.variant().has_match_files() {
        return Err(WriteError::OtherVariant);
    }
    if state.settings.start.is_some_and(|start| start.cube.is_some()) {
        return Err(WriteError::CustomCube);
    }
    let mut page = Page { names: BySide::from_fn(|side| name(names[side], side)), ..Page::default() };
    let usual_board = VARIANT.start_board(state.settings.terms.layout);
    let check_start = |board: &Board| if *board == usual_board { Ok(()) } else { Err(WriteError::CustomBoard) };
    state.settings.terms.length = state.settings.terms.length.as_played(events);
    state.settings.start.map_or(Ok(()), |start| check_start(&start.board))?;
    for event in &events[1..] {
        let before = state.game;
        state.evolve(event);
        match (&event.kind, before) {
            (&EventKind::GameStarted { ref board, score, crawford, .. }, _) => {
                check_start(board)?;
                page.unplayed_roll(before);
                page.heading(state.game.map_or(1, |game| game.number), score);
                if state.settings.terms.length.one_side_is_one_short(score) {
                    page.crawford.get_or_insert(crawford);
                }
            }
            // An automatic double goes unwritten, and shows in the next double or in the points.
            (EventKind::CubeSet { cube_owner: Some(_), .. }, _) => return Err(WriteError::CustomCube),
            (kind, Some(before)) => page.event(kind, &before, &state),
            _ => {}
        }
    }
    page.unplayed_roll(state.game);
    if state.game.is_none() {
        page.heading(1, state.score);
    }
    Ok(page.header(&state, &occasion) + &page.text + "\n")
}

/// Other programs end a name at its first colon, and fail on an empty one.
fn name(text: &str, side: Side) -> String {
    let name = transcript::name(text).replace(':', "_");
    if name.is_empty() { side.to_string() } else { name }
}

/// As much of a name as GNU Backgammon keeps, in whole letters.
fn cut(name: &str) -> &str {
    name[..name.floor_char_boundary(LONGEST_GNUBG_NAME)].trim_end()
}

/// The time that an imported file gave. Files give whole minutes, and midnight stands for none.
fn time_of_day(state: &State) -> Option<String> {
    let time = state.created_at.time();
    let is_from_file = state.commitment.is_none() && (time.second(), time.nanosecond()) == (0, 0);
    (is_from_file && time != NaiveTime::MIN).then(|| time.format("%H.%M").to_string())
}

#[derive(Default)]
struct Page {
    names: BySide<String>,
    /// The games, with no line end after the last row.
    text: String,
    rows: u32,
    /// Whether the last row still has room for Black.
    right_is_free: bool,
    /// Whether the last double answered another.
    beavered: bool,
    /// Whether the first game that could be the Crawford game was.
    crawford: Option<bool>,
}

impl Page {
    fn header(&self, state: &State, occasion: &Occasion) -> String {
        let switch = |on| if on { "On" } else { "Off" };
        let players = BySide::new("Player 1", "Player 2");
        let date = state.created_at.format("%Y.%m.%d").to_string();
        let time_of_day = time_of_day(state);
        let [site, event, round] = [&occasion.site, &occasion.event_name, &occasion.event_round]
            .map(|text| text.as_deref().and_then(Occasion::text));
        let mut tags = vec![("Site", site.as_deref().unwrap_or("Kotra"))];
        tags.extend(event.as_deref().map(|event| ("Event", event)));
        tags.extend(round.as_deref().map(|round| ("Round", round)));
        tags.extend(Side::BOTH.map(|side| (players[side], self.names[side].as_str())));
        if state.created_at.year() >= 1000 {
            tags.push(("EventDate", &date));
            tags.extend(time_of_day.as_deref().map(|time| ("EventTime", time)));
        }
        let is_nackgammon = state.settings.terms.layout == Some(Layout::Nackgammon);
        tags.push(("Variation", if is_nackgammon { "NackGammon" } else { "Backgammon" }));
        match state.settings.terms.length {
            Length::Money(rules) => tags.extend([("Jacoby", switch(rules.jacoby)), ("Beaver", switch(rules.beavers))]),
            Length::Match(_) => tags.push(("Crawford", switch(self.crawford != Some(false)))),
        }
        let limit = if state.settings.terms.use_cube { state.settings.max_cube } else { Some(1) };
        let limit = limit.map(|limit| limit.to_string());
        tags.extend(limit.as_deref().map(|limit| ("CubeLimit", limit)));
        tags.extend(state.result.and_then(|result| match result.reason {
            MatchEnd::Score => None,
            MatchEnd::Forfeit => Some(("Forfeit", players[!result.winner])),
            MatchEnd::Timeout => Some(("Timeout", players[!result.winner])),
        }));
        tags.extend(state.voided.then_some(("Voided", "Yes")));
        let lines: Vec<_> = tags.iter().map(|(tag, value)| write_tag(tag, value)).collect();
        format!("{}\n\n {} point match", lines.join("\n"), state.settings.terms.length.number())
    }

    fn heading(&mut self, number: u32, score: BySide<u32>) {
        let BySide { white, black } = BySide::from_fn(|side| format!("{} : {}", cut(&self.names[side]), score[side]));
        self.text += &format!("\n\n Game {number}\n {white}");
        self.append(RIGHT_COLUMN - 1, &black);
        (self.rows, self.right_is_free) = (0, false);
    }

    /// Writes an event that took the game from `before` to `state`.
    fn event(&mut self, kind: &EventKind, before: &Game, state: &State) {
        match *kind {
            EventKind::Moved { side, dice, ref play } => self.turn(side, dice, play.steps(), before, state),
            EventKind::Passed { side, dice } => self.turn(side, dice, &[], before, state),
            EventKind::Doubled { side, cube_value } => {
                self.beavered = before.phase == Phase::Double;
                self.cell(side, &format!(" {} => {cube_value}", if self.beavered { "Beavers" } else { "Doubles" }));
            }
            EventKind::Took { side, .. } if !self.beavered => self.cell(side, " Takes"),
            EventKind::Dropped { side, .. } => self.cell(side, " Drops"),
            EventKind::GameEnded(result) => {
                self.unplayed_roll(Some(*before));
                let plural = if result.points == 1 { "" } else { "s" };
                let wins_match = state.settings.terms.length.is_reached_by(result.score[result.winner]);
                let and_match = if wins_match { " and the match" } else { "" };
                // GNU Backgammon can misread a drop whose result is not beside it.
                if result.winner == Side::White || !self.right_is_free {
                    self.text.push('\n');
                }
                self.append(column(result.winner), &format!(" Wins {} point{plural}{and_match}", result.points));
            }
            EventKind::MatchEnded(_) | EventKind::Cancelled { .. } => self.unplayed_roll(Some(*before)),
            _ => {}
        }
    }

    fn turn(&mut self, side: Side, dice: Dice, steps: &[Step], before: &Game, state: &State) {
        let Some(after) = &state.game else { return };
        let position = Position { variant: VARIANT, board: before.board, turn: side };
        let legs: Vec<Leg> = steps.iter().map(Leg::from).collect();
        let play = match position.resolve(dice, &legs).ok().filter(|play| play.board == after.board) {
            None if after.board == before.board && position.plays(dice).is_empty() => String::new(),
            None => format!(" Illegal play ({})", snowie::write(state, after)),
            Some(play) => single_steps(side, play.steps()),
        };
        self.cell(side, &format!("{}{}:{play}", dice.high(), dice.low()));
    }

    /// Writes the roll that is on the board as `game` stops, if there is one.
    fn unplayed_roll(&mut self, game: Option<Game>) {
        let Some((game, dice)) = game.and_then(|game| Some((game, game.dice?))) else { return };
        // GNU Backgammon makes a forced play by itself, and would give this game to the side that left it.
        let plays = Position { variant: VARIANT, board: game.board, turn: game.turn }.plays(dice);
        if !matches!(plays.as_slice(), [only] if VARIANT.outcome(&only.board).is_some()) {
            self.cell(game.turn, &format!("{}{}:", dice.high(), dice.low()));
        }
    }

    fn cell(&mut self, side: Side, text: &str) {
        if side == Side::White || !self.right_is_free {
            self.rows += 1;
            self.text += &format!("\n{:3})", self.rows);
        }
        self.right_is_free = side == Side::White;
        self.append(column(side), text);
    }

    /// Adds `text` to the last line at `column`, or after a clear gap if the line is already longer.
    fn append(&mut self, column: usize, text: &str) {
        let used = self.text.chars().rev().take_while(|&c| c != '\n').count();
        let least_gap = if column == LEFT_COLUMN { 1 } else { 2 };
        self.text += &" ".repeat(column.saturating_sub(used).max(least_gap));
        self.text += text;
    }
}

fn column(side: Side) -> usize {
    BySide::new(LEFT_COLUMN, RIGHT_COLUMN)[side]
}

/// One part for each die, with 25 and 0 for the bar and off: the form that every program reads.
fn single_steps(side: Side, steps: &[Step]) -> String {
    let own = |point| VARIANT.own_number(side, point);
    let parts =
        steps.iter().map(|step| format!(" {}/{}{}", own(step.from), own(step.to), if step.hit { "*" } else { "" }));
    parts.collect::<Vec<_>>().concat()
}
