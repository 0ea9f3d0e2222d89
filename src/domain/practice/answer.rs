//! An answer to a card: whether it may be given, and what it loses.

use crate::domain::Denial;
use crate::domain::analysis::{Act, Answer, Judged, Kind, Question};
use crate::domain::plan::GivenPlay;
use crate::domain::words::named;
use crate::engine::analysis::{self, Choice, Decision, Judgement};
use crate::formats::notation;
use crate::matchplay::Rejection;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Double,
    NoDouble,
    Take,
    Beaver,
    Drop,
}
named!(Action { Double = "double", NoDouble = "no_double", Take = "take", Beaver = "beaver", Drop = "drop" });

pub(crate) enum GivenAnswer {
    Play(GivenPlay),
    Cube(Action),
}

/// A legal answer.
pub(crate) struct Attempt {
    pub question: Question,
    mistake: Judged,
    choice: Choice,
}

/// An answer, with the engine's own.
pub(crate) struct Marked {
    pub loss: f32,
    /// As a decision gives it.
    pub best: String,
    pub question: Question,
    pub evaluation: Answer,
}

impl Marked {
    pub fn is_correct(&self) -> bool {
        Judgement::of(self.loss).is_none()
    }
}

impl Attempt {
    pub fn new(mistake: &Judged, given: GivenAnswer) -> Result<Attempt, Denial> {
        let choice = choose(mistake, given)?;
        let played = if let Choice::Play(play) = &choice { Some(play.clone()) } else { None };
        let question = Question { situation: mistake.situation, dice: mistake.dice, played };
        Ok(Attempt { question, mistake: mistake.clone(), choice })
    }

    /// Judges it as today's engine would in an analysis. It takes a core for up to a second.
    pub fn mark(self) -> Marked {
        let evaluation = self.question.answer();
        let (best, loss) = match (&evaluation, &self.choice) {
            (Answer::Plays(plays), Choice::Play(played)) => {
                let given = plays.iter().find(|ranked| ranked.play.board() == played.board()).expect("it is legal");
                (Choice::Play(plays[0].play.clone()), analysis::rounded(plays[0].equity - given.equity))
            }
            _ => self.judge_cube(),
        };
        Marked { loss, best: self.mistake.describe(&Act::from(&best)), question: self.question, evaluation }
    }

    fn judge_cube(&self) -> (Choice, f32) {
        let Judged { seq, game, turn_number, side, situation, .. } = self.mistake;
        let played = Some(self.choice.clone());
        let decision = Decision { seq, game, turn_number, side, situation, dice: None, played, opening: false };
        // There is no verdict on not doubling where that is clearly right.
        let verdict = analysis::judge(&decision).and_then(|verdict| verdict.best.zip(verdict.loss));
        verdict.unwrap_or((self.choice.clone(), 0.0))
    }
}

fn choose(mistake: &Judged, given: GivenAnswer) -> Result<Choice, Denial> {
    let position = &mistake.situation.position;
    let may_beaver = mistake.situation.length.money_rules().beavers;
    match (mistake.kind(), given, mistake.dice) {
        (Kind::Play, GivenAnswer::Play(play), Some(dice)) => {
            let legs = match play {
                GivenPlay::Steps(legs) => legs,
                GivenPlay::Notation(text) => notation::parse(position.variant(), position.turn(), &text)
                    .map_err(|cause| Denial::invalid("notation", cause))?,
            };
            Ok(Choice::Play(position.resolve(dice, &legs).map_err(Rejection::from)?))
        }
        (Kind::Double, GivenAnswer::Cube(Action::Double), _) => Ok(Choice::Double),
        (Kind::Double, GivenAnswer::Cube(Action::NoDouble), _) => Ok(Choice::NoDouble),
        (Kind::Take, GivenAnswer::Cube(Action::Take), _) => Ok(Choice::Take),
        (Kind::Take, GivenAnswer::Cube(Action::Drop), _) => Ok(Choice::Drop),
        (Kind::Take, GivenAnswer::Cube(Action::Beaver), _) if may_beaver => Ok(Choice::Beaver),
        (Kind::Play, ..) => Err(Denial::IllegalAnswer("this card asks for a play, as `notation` or `steps`")),
        (Kind::Double, ..) => Err(Denial::IllegalAnswer("this card asks for the `action` `double` or `no_double`")),
        (Kind::Take, ..) if may_beaver => {
            Err(Denial::IllegalAnswer("this card asks for the `action` `take`, `beaver` or `drop`"))
        }
        (Kind::Take, ..) => Err(Denial::IllegalAnswer("this card asks for the `action` `take` or `drop`")),
    }
}
