//! What a list of tournaments is narrowed by.

use uuid::Uuid;

use super::commands::Actor;
use super::model::TournamentStatus;
use crate::rules::Variant;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TournamentFilter {
    pub viewer: Option<Actor>,
    /// An organiser or a player.
    pub player: Option<Uuid>,
    pub status: Option<TournamentStatus>,
    pub variant: Option<Variant>,
}
