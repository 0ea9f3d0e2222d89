//! A position with its score and cube, as it is put to the engine.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Board, Start};
use crate::domain::Denial;
use crate::domain::analysis::{self, Question};
use crate::domain::given::GivenSituation;
use crate::domain::words::Word;
use crate::rules::{Side, Variant};

/// Declares a request that has a question's fields and then its own. serde's `flatten` would leave errors without their
/// field, and put an `allOf` in the document.
macro_rules! with_a_question {
    ($(#[$doc:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            board: Option<Board>,
            /// A backgammon position from eXtreme Gammon.
            xgid: Option<String>,
            /// A backgammon position from GNU Backgammon, seen from `turn`; or `position:match`, as it copies them.
            gnubg_position_id: Option<String>,
            /// The side on roll: `white` or `black`.
            #[schema(value_type = Option<String>)]
            turn: Option<Word<Side>>,
            /// With dice the plays are ranked. Without, the position and the cube are judged.
            #[schema(max_items = 2)]
            dice: Option<Vec<u8>>,
            /// Points to win. By default 0, a money game.
            #[schema(maximum = 99)]
            length: Option<u32>,
            white_score: Option<u32>,
            black_score: Option<u32>,
            /// By default true when exactly one side is one point short, and the cube is at 1.
            crawford: Option<bool>,
            /// True by default for backgammon; never in the Icelandic games.
            use_cube: Option<bool>,
            /// A power of two; 1 by default.
            cube_value: Option<u32>,
            /// `white` or `black`. By default the cube is centred.
            #[schema(value_type = Option<String>)]
            cube_owner: Option<Word<Side>>,
            /// For money: gammons count only once a double has been taken. False by default.
            jacoby: Option<bool>,
            /// For money: a side that is doubled may redouble at once, and keep the cube. False by default.
            beavers: Option<bool>,
            /// The value past which the cube cannot be turned: a power of two. By default there is none.
            max_cube: Option<u32>,
            /// With dice: a play in notation. It is searched as deep as the best and marked, and loses what it does in an analysis.
            played: Option<String>,
            $($own)*
        }

        impl $name {
            pub fn question(&self, variant: Variant) -> Result<Question, Denial> {
                let start = Start {
                    board: self.board.clone(),
                    xgid: self.xgid.clone(),
                    gnubg_position_id: self.gnubg_position_id.clone(),
                    turn: self.turn,
                    white_score: self.white_score,
                    black_score: self.black_score,
                    crawford: self.crawford,
                    cube_value: self.cube_value,
                    cube_owner: self.cube_owner,
                };
                let Self { length, use_cube, jacoby, beavers, max_cube, .. } = *self;
                let faces = self.dice.as_deref();
                let given = GivenSituation { start, faces, length, use_cube, jacoby, beavers, max_cube };
                let (situation, dice) = given.read(variant)?;
                Question::new(situation, dice, self.played.as_deref())
            }
        }
    };
}

with_a_question! {
    /// Give one of `board`, `xgid` and `gnubg_position_id`. An id's own dice, score, cube and rules count unless a field overrides them.
    EvaluationRequest {}
}

with_a_question! {
    /// An evaluation's request, and what to roll out.
    RolloutRequest {
        /// With dice: the plays to compare, in notation. By default the best three. `played` is added to them.
        #[schema(max_items = 5)]
        plays: Option<Vec<String>>,
        /// How many games to play from each choice; 648 by default.
        #[schema(minimum = 1, maximum = 5184)]
        trials: Option<u32>,
    }
}

impl RolloutRequest {
    pub fn read(&self, variant: Variant) -> Result<analysis::RolloutRequest, Denial> {
        analysis::RolloutRequest::new(self.question(variant)?, self.plays.as_deref().unwrap_or_default(), self.trials)
    }
}
