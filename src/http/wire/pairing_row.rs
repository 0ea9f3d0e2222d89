//! A tournament's pairing as a row of a table.

use serde::Serialize;
use uuid::Uuid;

use crate::app::tournaments::reading::TournamentView;
use crate::domain::tournament::Pairing;
use crate::domain::words::Named;
use crate::http::csv::{Row, Text};
use crate::rules::Side;

#[derive(Default, Serialize)]
pub(crate) struct PairingRow {
    number: u32,
    round: u32,
    white: Text,
    black: Text,
    white_score: Option<u32>,
    black_score: Option<u32>,
    winner: Option<&'static str>,
    winner_name: Text,
    outcome: Option<&'static str>,
    white_display_name: Text,
    black_display_name: Text,
    white_id: Option<Uuid>,
    black_id: Option<Uuid>,
    match_id: Option<Uuid>,
}

impl Row for PairingRow {}

impl PairingRow {
    pub fn all_of(view: &TournamentView) -> impl Iterator<Item = PairingRow> {
        (1..).zip(&view.tournament.pairings).map(|(number, pairing)| PairingRow::new(view, number, pairing))
    }

    fn new(view: &TournamentView, number: u32, pairing: &Pairing) -> PairingRow {
        let name = |id: Option<Uuid>| Text::new(id.and_then(|id| view.person(id).name).as_deref());
        let display_name = |id: Option<Uuid>| Text::new(id.and_then(|id| view.person(id).display_name).as_deref());
        let (players, score) = (pairing.players, pairing.decided.and_then(|decided| decided.score));
        PairingRow {
            number,
            round: pairing.round,
            white: name(players.white),
            black: name(players.black),
            white_score: score.map(|score| score.white),
            black_score: score.map(|score| score.black),
            winner: pairing.decided.and_then(|decided| decided.winner).map(Side::name),
            winner_name: name(pairing.winner_id()),
            outcome: pairing.decided.map(|decided| decided.outcome.name()),
            white_display_name: display_name(players.white),
            black_display_name: display_name(players.black),
            white_id: players.white,
            black_id: players.black,
            match_id: pairing.match_id.filter(|_| pairing.is_match_made),
        }
    }
}
