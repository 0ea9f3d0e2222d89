//! `record.json`: a whole match, written and read back with nothing lost.
//!
//! Reading checks that every value is one that can be stored and shown. It does not judge the play.

use chrono::{SubsecRound, TimeDelta};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::new_match::automation;
use super::{ClockSettings, Include, Match, MatchEvent, Start, Step, read_dice};
use crate::app::{Error, ImportedMatch, Record, Result};
use crate::domain::words::{Named, Word};
use crate::formats::mat;
use crate::matchplay::{DiceSource, Event, EventKind, GameResult, MatchResult, Secret, Settings, State, Status, Time};
use crate::rules::{self, BAR, BySide, Displacement, Layout, Play, Side, Variant};

const FORMAT: u32 = 1;
const LONGEST_NAME: usize = 60;
/// Far beyond any real score or cube, and far from overflow.
const LARGEST_NUMBER: u32 = 1 << 28;

/// A whole match.
#[derive(Serialize, ToSchema)]
pub(crate) struct MatchRecord {
    /// 1.
    format: u32,
    #[serde(rename = "match")]
    summary: Match,
    events: Vec<MatchEvent>,
}

impl MatchRecord {
    pub fn new((view, history): &Record) -> MatchRecord {
        // A record is made to be passed on, so it is the same for every viewer and holds no invite code.
        let mut view = view.clone();
        view.viewer = None;
        let events = MatchEvent::all(view.game.state.settings.variant, history);
        MatchRecord { format: FORMAT, summary: Match::new(&view, Include::default()), events }
    }
}

/// What is read of a record: whatever its events do not say. Other fields are ignored.
#[derive(Deserialize)]
struct RecordFile {
    format: u32,
    #[serde(rename = "match")]
    summary: Summary,
    events: Vec<MatchEvent>,
}

#[derive(Deserialize)]
struct Summary {
    variant: Word<Variant>,
    length: u16,
    use_cube: bool,
    layout: Option<Word<Layout>>,
    clock: Option<ClockSettings>,
    dice_source: Word<DiceSource>,
    start: Option<Start>,
    white: SeatName,
    black: SeatName,
    fairness: Option<Fairness>,
    warnings: Option<Vec<Warning>>,
}

#[derive(Deserialize)]
struct SeatName {
    name: Option<String>,
}

#[derive(Deserialize)]
struct Fairness {
    commitment: String,
    secret: Option<String>,
}

#[derive(Deserialize)]
struct Warning {
    line: i32,
    detail: String,
}

pub(crate) fn read_record(json: &str, now: Time) -> Result<ImportedMatch> {
    let unreadable = |line: usize, cause| Error::UnreadableFile { line: line.max(1) as u32, cause };
    let mut parser = serde_json::Deserializer::from_str(json);
    let file: RecordFile = serde_path_to_error::deserialize(&mut parser)
        .map_err(|cause| unreadable(cause.inner().line(), cause.to_string()))?;
    parser.end().map_err(|cause| {
        unreadable(cause.line(), "a file holds one record and no more; import an export line by line".to_owned())
    })?;
    if file.events.len() > mat::MOST_EVENTS {
        return Err(Error::TooLarge("a record may have at most 20,000 events".to_owned()));
    }
    file.read(now).map_err(|cause| unreadable(1, cause))
}

type Reading<T> = Result<T, String>;

impl RecordFile {
    fn read(self, now: Time) -> Reading<ImportedMatch> {
        let RecordFile { format: FORMAT, summary, events } = self else {
            return Err(format!("this server reads records of format {FORMAT} only"));
        };
        let bytes = |text: &String| hex::FromHex::from_hex(text).map_err(|_| "`fairness` must hold 64 hex digits");
        let commitment = summary.fairness.as_ref().map(|fairness| bytes(&fairness.commitment)).transpose()?;
        let secret = summary.fairness.as_ref().and_then(|fairness| fairness.secret.as_ref()).map(bytes).transpose()?;
        let name = |seat: &SeatName| {
            seat.name.as_deref().map(|name| printable(name, LONGEST_NAME)).filter(|name| !name.is_empty())
        };
        let warning = |warning: &Warning| (warning.line.max(1).cast_unsigned(), printable(&warning.detail, 500));
        Ok(ImportedMatch {
            events: read_history(&events, summary.settings().map_err(|cause| cause.to_string())?, commitment, now)?,
            names: BySide::new(name(&summary.white), name(&summary.black)),
            warnings: summary.warnings.iter().flatten().map(warning).collect(),
            secret: secret.map(Secret::new),
        })
    }
}

/// `text` on one line, with no control characters.
fn printable(text: &str, longest: usize) -> String {
    let spaced: String = text.chars().take(longest).map(|c| if c.is_control() { ' ' } else { c }).collect();
    spaced.trim().to_owned()
}

impl Summary {
    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::new(self.variant.0);
        settings.length = self.length.into();
        settings.use_cube = self.use_cube;
        settings.layout = self.layout.map(|word| word.0);
        settings.clock = self.clock.map(ClockSettings::read);
        settings.dice_source = self.dice_source.0;
        settings.start = self.start.as_ref().map(|start| start.read(&settings)).transpose()?;
        Ok(settings)
    }
}

fn read_history(
    written: &[MatchEvent],
    settings: Settings,
    commitment: Option<[u8; 32]>,
    now: Time,
) -> Reading<Vec<Event>> {
    let Some((first @ MatchEvent { seq: 1, side: Some(Word(creator)), .. }, rest)) =
        written.split_first().filter(|(first, _)| first.kind == "created")
    else {
        return Err("the first event must be `created`, with `seq` 1 and a `side`".to_owned());
    };
    let time = |event: &MatchEvent, earliest: Time| event.at.trunc_subsecs(3).clamp(earliest, now);
    let first_automation = automation(first.auto_roll, first.auto_forced);
    let (mut state, created) =
        State::created(settings, *creator, first_automation, commitment, time(first, Time::UNIX_EPOCH));
    let mut history = vec![created];
    for event in rest {
        let seq = state.version + 1;
        let kind = read_kind(event, settings.variant).map_err(|cause| format!("event {seq}: {cause}"))?;
        if event.seq != seq || !can_follow(&state, &kind) {
            return Err(format!("event {seq} is missing or out of place"));
        }
        history.push(state.record(kind, event.automatic.unwrap_or_default(), time(event, state.updated_at)));
    }
    Ok(history)
}

fn can_follow(state: &State, kind: &EventKind) -> bool {
    use EventKind::*;
    match kind {
        _ if state.is_over() => false,
        Cancelled { .. } | MatchEnded(_) | EntropyAdded { .. } | AutomationChanged { .. } => true,
        Joined { .. } => state.status == Status::Open,
        GameStarted { .. } => state.status == Status::Playing,
        _ => state.game.is_some(),
    }
}

fn need<T>(field: &str, value: Option<T>) -> Reading<T> {
    value.ok_or_else(|| format!("`{field}` is missing or impossible"))
}

fn read_kind(event: &MatchEvent, variant: Variant) -> Reading<EventKind> {
    use EventKind::*;
    let any_side = event.side.map(|word| word.0);
    let side = || need("side", any_side);
    let dice = || need("dice", event.dice.as_deref().and_then(|faces| read_dice(faces).ok()));
    let number = |field, value: Option<u32>| need(field, value.filter(|&value| value <= LARGEST_NUMBER));
    let cube_value = || number("cube_value", event.cube_value.filter(|&value| value > 0));
    let level = || need("level", event.level.filter(|level| (1..=3).contains(level)));
    let score = || {
        Ok::<_, String>(BySide::new(
            number("white_score", event.white_score)?,
            number("black_score", event.black_score)?,
        ))
    };
    let board = || need("board", event.board.as_ref().and_then(|board| read_board(board, variant)));
    let draw = event.draw.map(|draw| number("draw", Some(draw))).transpose()?;
    let automation = automation(event.auto_roll, event.auto_forced);
    Ok(match event.kind.as_str() {
        "joined" => Joined { side: side()?, automation },
        "automation_changed" => AutomationChanged { side: side()?, automation },
        "cancelled" => Cancelled { side: any_side, reason: reason(event)? },
        "entropy_added" => {
            let is_plain = |value: &String| value.len() <= 64 && value.bytes().all(|byte| byte.is_ascii_graphic());
            EntropyAdded { side: side()?, value: need("value", event.value.clone().filter(is_plain))? }
        }
        "time_given" => match event.refund_ms.map(TimeDelta::try_milliseconds) {
            Some(time) => {
                TimeRefunded { time: need("refund_ms", time.filter(|time| (0..36_500).contains(&time.num_days())))? }
            }
            None => TimeGiven { side: side()?, seconds: number("seconds", event.seconds)? },
        },
        "clock_paused" => ClockPaused { side: side()?, until: need("until", event.until)?.trunc_subsecs(3) },
        "clock_resumed" => ClockResumed { side: side()? },
        "game_started" => GameStarted {
            board: board()?,
            turn: event.turn.map(|word| word.0),
            score: score()?,
            crawford: event.crawford.unwrap_or_default(),
        },
        "opening_rolled" => OpeningRolled { dice: dice()?, draw, starter: any_side },
        "rolled" => Rolled { side: side()?, dice: dice()?, draw },
        "moved" => {
            let steps = event.steps.as_ref().filter(|steps| steps.len() <= 4);
            let steps = need("steps", steps.and_then(|steps| steps.iter().map(read_step).collect()))?;
            Moved { side: side()?, dice: dice()?, play: Play { steps, board: board()? } }
        }
        "passed" => Passed { side: side()?, dice: dice()? },
        "doubled" => Doubled { side: side()?, cube_value: cube_value()? },
        "took" => Took { side: side()?, cube_value: cube_value()? },
        "dropped" => Dropped { side: side()?, cube_value: cube_value()? },
        "resignation_offered" => ResignationOffered { side: side()?, level: level()? },
        "resignation_accepted" => ResignationAccepted { side: side()?, level: level()? },
        "resignation_declined" => ResignationDeclined { side: side()?, level: level()? },
        "game_ended" => GameEnded(GameResult {
            winner: need("winner", event.winner)?.0,
            level: level()?,
            points: number("points_won", event.points_won)?,
            score: score()?,
            reason: reason(event)?,
        }),
        "match_ended" => match event.winner {
            Some(Word(winner)) => MatchEnded(Some(MatchResult { winner, reason: reason(event)? })),
            None => MatchEnded(None),
        },
        _ => return Err("its `type` is unknown, or cannot come here".to_owned()),
    })
}

fn reason<T: Named>(event: &MatchEvent) -> Reading<T> {
    T::from_name(need("reason", event.reason.as_deref())?).map_err(|cause| format!("`reason` {cause}"))
}

fn read_board(board: &super::Board, variant: Variant) -> Option<rules::Board> {
    let board = board.read("board").ok()?;
    let total = |side| (0..=BAR).map(|point| u32::from(board.count(side, point))).sum::<u32>();
    Side::BOTH.into_iter().all(|side| total(side) == u32::from(variant.checkers())).then_some(board)
}

fn read_step(step: &Step) -> Option<rules::Step> {
    let Step { from, to, die, hit, displaced_from, displaced_to, .. } = *step;
    let displaced = displaced_from.zip(displaced_to).filter(|_| hit).map(|(from, to)| Displacement { from, to });
    let on_board = [from, to].into_iter().chain(displaced_from).chain(displaced_to).all(|point| point <= BAR);
    (on_board && (1..=6).contains(&die)).then_some(rules::Step { from, to, die, hit, displaced })
}
