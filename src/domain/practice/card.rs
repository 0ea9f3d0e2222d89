//! Which decisions are cards, and which are the same card.

use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::Schedule;
use crate::domain::analysis::{Grade, Judged, Kind};
use crate::domain::idempotency::id_from_hash;
use crate::domain::words::Named;
use crate::engine::Situation;
use crate::engine::analysis::{GamePhase, Judgement};
use crate::matchplay::MoneyRules;
use crate::rules::Variant;

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub id: Uuid,
    /// The costliest of the player's mistakes at this question, and its match.
    pub mistake: Judged,
    pub match_id: Uuid,
    pub schedule: Schedule,
}

/// What orders cards, which are listed greatest first.
pub(crate) type CardKey = (Grade, Uuid);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CardFilter {
    pub player: Uuid,
    pub only_due: bool,
    pub variant: Option<Variant>,
    pub kind: Option<Kind>,
    pub phase: Option<GamePhase>,
}

/// The id of `player`'s card for a decision, if it was a mistake or a blunder. It is the same whichever colour they had,
/// and at any length with the same points to go. Ids are stored with schedules, so what goes into one must not change.
pub(crate) fn card_id(player: Uuid, decision: &Judged) -> Option<Uuid> {
    if Judgement::of(decision.loss?)? == Judgement::Inaccuracy {
        return None;
    }
    let Situation { position: _, score: _, length, crawford, use_cube, cube_value, cube_owner, max_cube } =
        decision.situation;
    let MoneyRules { jacoby, beavers } = length.money_rules();
    let [own_away, other_away] = decision.points_away();
    let dice = decision.dice.map(|dice| u32::from(dice.high() * 10 + dice.low()));
    let owners = [decision.side, !decision.side].map(|side| cube_owner == Some(side));

    let mut hash = Sha256::new().chain_update(player).chain_update(decision.position_key().whole().to_be_bytes());
    for number in [own_away, other_away, dice, Some(cube_value), max_cube] {
        hash.update(number.unwrap_or(0).to_be_bytes());
    }
    hash.update([crawford, use_cube, jacoby, beavers, owners[0], owners[1]].map(u8::from));
    Some(id_from_hash(&hash.chain_update(decision.kind().name()).finalize()))
}
