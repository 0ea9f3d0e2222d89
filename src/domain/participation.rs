//! One player's part in one match: what lists filter by and what statistics add up. All of it is derived.

use uuid::Uuid;

use super::library::{Import, Labels};
use super::{Match, Tally};
use crate::matchplay::{DiceSource, Event, Status, Time};
use crate::rules::{Side, Variant};

#[derive(Debug, PartialEq)]
pub(crate) struct Participation {
    pub player_id: Uuid,
    pub opponent_id: Option<Uuid>,
    pub created_at: Time,
    pub ended_at: Option<Time>,
    pub won: Option<bool>,
    pub counted: bool,
    pub invited: bool,
    pub imported: bool,
    pub public: bool,
    pub rated: bool,
    pub side: Option<Side>,
    pub variant: Variant,
    pub status: Status,
    pub tally: Tally,
    /// Of an import.
    pub labels: Option<Labels>,
}

impl Participation {
    /// Whether statistics include the match, so that [`all_in`](Self::all_in) needs its history.
    pub fn is_counted(match_: &Match) -> bool {
        if match_.state.voided {
            return false;
        }
        if let Some(import) = &match_.import {
            return import.side.is_some() && import.duplicate_of.is_none();
        }
        let settings = &match_.state.settings;
        let is_ordinary = settings.dice_source == DiceSource::Server && settings.start.is_none();
        match_.state.status == Status::Finished && is_ordinary && !match_.is_pass_and_play()
    }

    /// That of each member of a match, by player id.
    pub fn all_in(match_: &Match, history: &[Event]) -> Vec<Participation> {
        let mut all: Vec<_> = match_.members().map(|member| Participation::of(member, match_, history)).collect();
        all.sort_by_key(|participation| participation.player_id);
        all
    }

    fn of(player_id: Uuid, match_: &Match, history: &[Event]) -> Participation {
        let (state, counted) = (&match_.state, Participation::is_counted(match_));
        let claimant = |side| match_.claimant(side).map(|occupant| occupant.id);
        let claimed = Side::BOTH.into_iter().find(|&side| claimant(side) == Some(player_id));
        let side = claimed.filter(|_| !match_.is_pass_and_play()).or(match_.claimed_side(player_id));
        let (created_at, updated_at) = match_.listed_times();
        Participation {
            player_id,
            opponent_id: claimed.and_then(|side| claimant(!side)),
            created_at,
            ended_at: state.is_over().then_some(updated_at),
            won: state.standing_result().zip(side).map(|(result, side)| result.winner == side),
            counted,
            invited: claimed.is_some_and(|side| match_.occupants[side].is_none()),
            imported: match_.import.is_some(),
            public: match_.public,
            rated: match_.rated,
            side,
            variant: state.variant(),
            status: state.status,
            tally: side.filter(|_| counted).map(|side| Tally::of(side, history)).unwrap_or_default(),
            labels: match_.import.as_ref().map(Import::labels),
        }
    }
}
