//! Cards, and answers to them.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::commands::{StepRequest, read_play};
use super::{Board, Evaluation, Include, Play, TreeNode, rounded};
use crate::app::analysis::practice::Answered;
use crate::domain::Denial;
use crate::domain::practice::{self, Action, GivenAnswer};
use crate::domain::words::{Named, Word};
use crate::engine::Situation;

/// A position in which you once went wrong. It says nothing of what you did, or should have.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Card {
    id: Uuid,
    variant: &'static str,
    /// What is asked: `play` for the roll, `double` for whether to, or `take` for the answer to a double; more may come.
    kind: &'static str,
    phase: &'static str,
    board: Board,
    /// The side on roll, which for a `take` has doubled.
    turn: &'static str,
    /// Your side.
    side: &'static str,
    dice: Option<Vec<u8>>,
    /// Points to win; 0 for money.
    length: u32,
    white_score: u32,
    black_score: u32,
    crawford: bool,
    use_cube: bool,
    /// For a `take`, before the double.
    cube_value: u32,
    /// Left out while the cube is centred.
    cube_owner: Option<&'static str>,
    /// Each is left out unless it is a rule of this game.
    jacoby: Option<bool>,
    beavers: Option<bool>,
    max_cube: Option<u32>,
    /// In backgammon, all of the above.
    xgid: Option<String>,
    /// With `include=plays`: one play of the dice for each distinct resulting board, in no order of merit.
    plays: Option<Vec<Play>>,
    /// With `include=tree`: every legal order of every play.
    tree: Option<Vec<TreeNode>>,
}

impl Card {
    pub fn new(card: &practice::Card, include: Include) -> Card {
        let (mistake, dice) = (&card.mistake, card.mistake.dice);
        let Situation { position, length, score, crawford, use_cube, cube_value, cube_owner, max_cube } =
            mistake.situation;
        Card {
            id: card.id,
            variant: position.variant().name(),
            kind: mistake.kind().name(),
            phase: mistake.phase().name(),
            board: position.board().into(),
            turn: position.turn().name(),
            side: mistake.side.name(),
            dice: dice.map(|dice| dice.faces().to_vec()),
            length: length.number(),
            white_score: score.white,
            black_score: score.black,
            crawford,
            use_cube,
            cube_value,
            cube_owner: cube_owner.map(Named::name),
            jacoby: length.money_rules().jacoby.then_some(true),
            beavers: length.money_rules().beavers.then_some(true),
            max_cube,
            xgid: mistake.xgid(),
            plays: dice.filter(|_| include.plays).map(|dice| Play::all(&position, dice)),
            tree: dice.filter(|_| include.tree).map(|dice| TreeNode::all(&position, dice)),
        }
    }
}

/// A page of the cards that are due, costliest first.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct CardList {
    pub items: Vec<Card>,
    /// How many fit the filters, on all pages.
    pub due: i64,
    /// Send this as `cursor` to get the next page. The last page has none.
    pub next_cursor: Option<String>,
}

/// A card in its player's own export.
#[derive(Serialize)]
pub(super) struct ExportedCard {
    #[serde(flatten)]
    card: Card,
    match_id: Uuid,
    seq: u32,
    due_at: DateTime<Utc>,
    streak: u16,
}

impl From<&practice::Card> for ExportedCard {
    fn from(card: &practice::Card) -> ExportedCard {
        let practice::Schedule { due_at, streak } = card.schedule;
        let (match_id, seq) = (card.match_id, card.mistake.seq);
        ExportedCard { card: Card::new(card, Include::default()), match_id, seq, due_at, streak }
    }
}

/// Give one of these.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnswerRequest {
    /// A play, in order, one step for each die.
    steps: Option<Vec<StepRequest>>,
    /// A play as players write it, such as `24/18 13/11`.
    notation: Option<String>,
    /// `double` or `no_double`; or `take`, `drop` or, where it is allowed, `beaver`.
    #[schema(value_type = Option<String>)]
    action: Option<Word<Action>>,
}

impl AnswerRequest {
    pub fn read(self) -> Result<GivenAnswer, Denial> {
        match (self.action, self.steps.is_some() || self.notation.is_some()) {
            (Some(Word(action)), false) => Ok(GivenAnswer::Cube(action)),
            (None, true) => Ok(GivenAnswer::Play(read_play(self.steps, self.notation)?)),
            _ => Err(Denial::invalid("action", "give one of `steps`, `notation` and `action`")),
        }
    }
}

/// The verdict on an answer.
#[derive(Serialize, ToSchema)]
pub(crate) struct AnswerResult {
    /// Whether it loses less than 0.02.
    correct: bool,
    /// The best choice's equity less the answer's.
    loss: f64,
    /// A play's notation, or an `action`.
    best: String,
    evaluation: Evaluation,
    /// The match in which you went wrong.
    match_id: Uuid,
    /// The event of that mistake.
    seq: u32,
    /// When the card comes back.
    due_at: DateTime<Utc>,
}

impl From<Answered> for AnswerResult {
    fn from(Answered { card, marked, due_at, .. }: Answered) -> AnswerResult {
        AnswerResult {
            correct: marked.is_correct(),
            loss: rounded(marked.loss.into(), 4),
            evaluation: Evaluation::new(&marked.question, &marked.evaluation),
            best: marked.best,
            match_id: card.match_id,
            seq: card.mistake.seq,
            due_at,
        }
    }
}
