//! The bodies of commands.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::domain::Denial;
use crate::domain::given::{automation, read_dice};
use crate::domain::plan::{GivenPlay, Intent, Joining};
use crate::matchplay::Command;
use crate::rules::{BAR, Leg};

/// The body of a command that needs none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoFields {}

/// Takes the free seat.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct JoinRequest {
    /// Needed for a private match that names no opponent, and for one that is `invite_only`.
    invite_code: Option<String>,
    /// 1-64 of `A-Za-z0-9_-`, added to the dice formula before the first throw.
    entropy: Option<String>,
    auto_roll: Option<bool>,
    auto_forced: Option<bool>,
    auto_bearoff: Option<bool>,
}

impl JoinRequest {
    pub fn read(self) -> Result<Intent, Denial> {
        let automation = automation(self.auto_roll, self.auto_forced, self.auto_bearoff);
        let joining = Joining { automation, entropy: self.entropy };
        Ok(Intent::Join { invite_code: self.invite_code, joining })
    }
}

/// A roll.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RollRequest {
    /// With manual dice only: what was thrown. In an opening throw, White's die comes first.
    #[schema(max_items = 2)]
    dice: Option<Vec<u8>>,
}

impl RollRequest {
    pub fn read(self) -> Result<Intent, Denial> {
        Ok(Intent::Command(Command::Roll(self.dice.as_deref().map(read_dice).transpose()?)))
    }
}

/// A whole play, as `steps` or as `notation`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveRequest {
    /// In order, one for each die.
    steps: Option<Vec<StepRequest>>,
    /// As players write it, such as `24/18 13/11` or `bar/22*`.
    notation: Option<String>,
    /// Give up the next chance to double, and have the dice rolled as soon as the turn comes back. The opponent cannot
    /// tell beforehand, and a double by them cancels it. It does nothing with manual dice.
    roll_next: Option<bool>,
}

/// One step, in board numbers. A step from `plays` or `tree` may be sent as it came.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "the fields that describe a step's effects are accepted and ignored")]
pub(super) struct StepRequest {
    #[schema(maximum = 25)]
    from: u8,
    #[schema(maximum = 25)]
    to: u8,
    /// Without it, any legal reading of the step is taken.
    #[schema(minimum = 1, maximum = 6)]
    die: Option<u8>,
    hit: Option<bool>,
    hit_to: Option<u8>,
    displaced_from: Option<u8>,
    displaced_to: Option<u8>,
    next: Option<u32>,
}

impl MoveRequest {
    pub fn read(self) -> Result<Intent, Denial> {
        Ok(Intent::Move { play: read_play(self.steps, self.notation)?, roll_next: self.roll_next.unwrap_or_default() })
    }
}

pub(super) fn read_play(steps: Option<Vec<StepRequest>>, notation: Option<String>) -> Result<GivenPlay, Denial> {
    let leg = |&StepRequest { from, to, die, .. }| {
        let possible = from <= BAR && to <= BAR && die.is_none_or(|die| (1..=6).contains(&die));
        let cause = "points are from 0 (off) to 25 (the bar), and a die from 1 to 6";
        possible.then_some(Leg::step(from, to, die)).ok_or_else(|| Denial::invalid("steps", cause))
    };
    match (steps, notation) {
        (Some(steps), None) => Ok(GivenPlay::Steps(steps.iter().map(leg).collect::<Result<_, _>>()?)),
        (None, Some(text)) => Ok(GivenPlay::Notation(text)),
        _ => Err(Denial::invalid("steps", "give either `steps` or `notation`")),
    }
}

/// An offer to lose the game.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ResignRequest {
    /// One of the Match's `resignation_levels`; by default the lowest.
    #[schema(minimum = 1, maximum = 3)]
    pub level: Option<u8>,
}

/// A text for the dice formula.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EntropyRequest {
    #[schema(pattern = "^[A-Za-z0-9_-]{1,64}$")]
    pub value: String,
}

/// What to do for the caller without asking. A field left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AutomationRequest {
    /// Roll whenever the caller could not double.
    auto_roll: Option<bool>,
    /// Play whenever the caller has exactly one play.
    auto_forced: Option<bool>,
    /// Once the sides can no longer meet, play for the caller any roll that bears off a checker with every die.
    auto_bearoff: Option<bool>,
}

impl AutomationRequest {
    pub fn read(self) -> Result<Intent, Denial> {
        Ok(Intent::Automation { roll: self.auto_roll, forced: self.auto_forced, bearoff: self.auto_bearoff })
    }
}

/// Time for the opponent's reserve.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GiveTimeRequest {
    #[schema(minimum = 1)]
    pub seconds: u32,
}

/// Offers a rematch, or accepts one.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RematchRequest {
    /// An offer lapses after this long, unless its maker sends `renew`. By default it stays open for 10 minutes with
    /// a live clock, and otherwise for 14 days.
    #[schema(minimum = 10, maximum = 1_209_600)]
    pub expires_in_seconds: Option<u32>,
}
