//! Makes a history of a record's events.

use chrono::{SubsecRound, TimeDelta};

use crate::domain::given::{automation, read_dice};
use crate::domain::json::{Board, MatchEvent, Step};
use crate::domain::words::{Named, Word};
use crate::matchplay::{Event, EventKind, GameResult, MatchResult, Settings, State, Status, Time};
use crate::rules::{self, BAR, BySide, Displacement, OFF, Play, Side, Variant};

/// Far beyond any real score or cube, and far from overflow.
const LARGEST_NUMBER: u32 = 1 << 28;

/// A value, or what is wrong with the record.
pub(super) type Reading<T> = Result<T, String>;

pub(super) fn read_history(
    written: &[MatchEvent],
    settings: Settings,
    commitment: Option<[u8; 32]>,
    now: Time,
) -> Reading<Vec<Event>> {
    let Some((first, creator)) = written.first().and_then(|first| Some((first, creator_in(first)?))) else {
        return Err("the first event must be `created`, with `seq` 1 and a `side`".to_owned());
    };
    let time = |event: &MatchEvent, earliest: Time| read_time(event.at, earliest, now);
    let first_automation = automation(first.auto_roll, first.auto_forced, None);
    let (mut state, created) =
        State::created(settings, creator, first_automation, commitment, time(first, Time::UNIX_EPOCH));
    let mut history = vec![created];
    for event in &written[1..] {
        let seq = state.version + 1;
        let kind = read_kind(event, settings.terms.variant).map_err(|cause| format!("event {seq}: {cause}"))?;
        if event.seq != seq || !can_follow(&state, &kind) {
            return Err(format!("event {seq} is missing or out of place"));
        }
        history.push(state.record(kind, event.automatic.unwrap_or_default(), time(event, state.updated_at)));
    }
    Ok(history)
}

fn creator_in(first: &MatchEvent) -> Option<Side> {
    let Word(side) = first.side?;
    (first.seq == 1 && first.kind == "created").then_some(side)
}

/// A warning, if any play or pass is not of the roll that its side had just thrown.
pub(super) fn other_dice(history: &[Event]) -> Option<String> {
    let mut state = State::replay(history.first())?;
    let mut at_fault = history[1..].iter().filter(|event| {
        let thrown = state.game.and_then(|game| Some((game.turn, game.dice?)));
        state.evolve(event);
        let (EventKind::Moved { side, dice, .. } | EventKind::Passed { side, dice }) = event.kind else { return false };
        thrown.is_none_or(|(thrower, roll)| (thrower, roll.high(), roll.low()) != (side, dice.high(), dice.low()))
    });
    let (first, others) = (at_fault.next()?.seq, at_fault.count());
    let others = if others == 0 { String::new() } else { format!(", as do {others} more") };
    Some(format!("event {first} plays other dice than were rolled{others}; the record has been altered"))
}

pub(super) fn read_time(time: Time, earliest: Time, now: Time) -> Time {
    as_stored(time).clamp(earliest, now)
}

/// Times are kept in whole milliseconds, with no leap second.
fn as_stored(time: Time) -> Time {
    Time::from_timestamp_millis(time.timestamp_millis()).unwrap_or(Time::MAX_UTC.trunc_subsecs(3))
}

fn can_follow(state: &State, kind: &EventKind) -> bool {
    use EventKind::*;
    match kind {
        Voided => state.is_over() && !state.voided,
        _ if state.is_over() => false,
        Cancelled { .. } | MatchEnded(_) | EntropyAdded { .. } | AutomationChanged { .. } => true,
        Joined { .. } | Renewed { .. } => state.status == Status::Open,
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
    let score = || -> Reading<_> {
        Ok(BySide::new(number("white_score", event.white_score)?, number("black_score", event.black_score)?))
    };
    let board = || need("board", event.board.as_ref().and_then(|board| read_board(board, variant)));
    let draw = event.draw.map(|draw| number("draw", Some(draw))).transpose()?;
    let automation = automation(event.auto_roll, event.auto_forced, None);
    Ok(match event.kind.as_str() {
        "joined" => Joined { side: side()?, automation },
        "automation_changed" => AutomationChanged {
            side: side()?,
            roll: automation.roll,
            forced: automation.forced,
            bearoff: event.auto_bearoff,
        },
        "voided" => Voided,
        "renewed" => Renewed { side: side()? },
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
        "clock_paused" => ClockPaused { side: side()?, until: as_stored(need("until", event.until)?) },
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
        "cube_set" => CubeSet { cube_value: cube_value()?, cube_owner: event.cube_owner.map(|word| word.0) },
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

fn read_board(board: &Board, variant: Variant) -> Option<rules::Board> {
    let board = board.read("board").ok()?;
    let total = |side| (0..=BAR).map(|point| u32::from(board.count(side, point))).sum::<u32>();
    Side::BOTH.into_iter().all(|side| total(side) == u32::from(variant.checkers())).then_some(board)
}

fn read_step(step: &Step) -> Option<rules::Step> {
    let Step { from, to, die, hit, displaced_from, displaced_to, .. } = *step;
    // Only a hit displaces a checker, and only one that is on the board.
    let jump = displaced_from.zip(displaced_to).filter(|&(from, _)| hit && from != OFF);
    let displaced = jump.map(|(from, to)| Displacement { from, to });
    let on_board = [from, to].into_iter().chain(displaced_from).chain(displaced_to).all(|point| point <= BAR);
    (on_board && (1..=6).contains(&die)).then_some(rules::Step { from, to, die, hit, displaced })
}
