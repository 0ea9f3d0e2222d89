//! Positions that can be read at a glance: `"bar 24 6x13"` is one checker on the bar, one on 24 and
//! 13 on 6. Both sides' points are in the mover's own numbers, and checkers not listed are off.

use kotra::formats::notation;
use kotra::rules::{BAR, Board, Dice, Leg, Play, PlayError, Position, Refusal, Side, Variant};

/// `dice(61)` is 6-1.
pub fn dice(faces: u8) -> Dice {
    Dice::new(faces / 10, faces % 10).unwrap()
}

pub fn board(variant: Variant, turn: Side, mover: &str, opponent: &str) -> Board {
    let mut board = Board::default();
    for (side, text) in [(turn, mover), (!turn, opponent)] {
        board.off[side] = variant.checkers();
        for word in text.split_whitespace() {
            let (point, count) = word.split_once('x').unwrap_or((word, "1"));
            let count: u8 = count.parse().unwrap();
            match point {
                "bar" => add(&mut board, side, BAR, count),
                own => add(&mut board, side, variant.own_number(turn, own.parse().unwrap()), count),
            }
            board.off[side] -= count;
        }
    }
    board
}

/// Adds checkers to a board number, or to the bar.
pub fn add(board: &mut Board, side: Side, point: u8, count: u8) {
    match (point, side) {
        (BAR, _) => board.bar[side] += count,
        (_, Side::White) => board.points[usize::from(point - 1)] += count.cast_signed(),
        (_, Side::Black) => board.points[usize::from(point - 1)] -= count.cast_signed(),
    }
}

/// A roll to be played. Every check is made with White as the mover, and again with Black.
pub struct Roll {
    positions: [Position; 2],
    dice: Dice,
}

pub fn given(variant: Variant, mover: &str, opponent: &str, faces: u8) -> Roll {
    let position = |turn| Position::new(variant, board(variant, turn, mover, opponent), turn).unwrap();
    Roll { positions: Side::BOTH.map(position), dice: dice(faces) }
}

pub fn read(position: &Position, dice: Dice, text: &str) -> Result<Play, PlayError> {
    position.resolve(dice, &notation::parse(position.variant(), position.turn(), text).unwrap())
}

pub fn written(position: &Position, play: &Play) -> String {
    notation::write(position.variant(), position.turn(), play.steps())
}

impl Roll {
    /// The legal plays are exactly these, in any spelling.
    #[track_caller]
    pub fn has_plays(&self, texts: &[&str]) -> &Roll {
        for position in &self.positions {
            let plays = position.plays(self.dice);
            let listed: Vec<_> = plays.iter().map(|play| written(position, play)).collect();
            let boards: Vec<_> =
                texts.iter().map(|text| *read(position, self.dice, text).expect(text).board()).collect();
            assert_eq!(plays.len(), texts.len(), "{listed:?}");
            assert!(plays.iter().all(|play| boards.contains(play.board())), "{listed:?}");
        }
        self
    }

    #[track_caller]
    pub fn leaves(&self, text: &str, mover: &str, opponent: &str) -> &Roll {
        for position in &self.positions {
            let expected = board(position.variant(), position.turn(), mover, opponent);
            assert_eq!(read(position, self.dice, text).map(|play| *play.board()), Ok(expected), "{text}");
        }
        self
    }

    /// `text` is accepted, and then written as `output`.
    #[track_caller]
    pub fn writes(&self, text: &str, output: &str) -> &Roll {
        for position in &self.positions {
            let play = read(position, self.dice, text).expect(text);
            assert_eq!(written(position, &play), output, "{text}");
        }
        self
    }

    #[track_caller]
    pub fn refuses(&self, text: &str, reason: Refusal) -> &Roll {
        self.fails(text, reason.into())
    }

    #[track_caller]
    pub fn fails(&self, text: &str, error: PlayError) -> &Roll {
        for position in &self.positions {
            assert_eq!(read(position, self.dice, text), Err(error), "{text}");
        }
        self
    }

    /// Steps of `(from, to, die)` are written as `expected`, or refused.
    #[track_caller]
    pub fn takes_steps(&self, steps: &[(u8, u8, Option<u8>)], expected: Result<&str, Refusal>) -> &Roll {
        for position in &self.positions {
            let point = |own| position.variant().own_number(position.turn(), own);
            let legs: Vec<_> = steps.iter().map(|&(from, to, die)| Leg::step(point(from), point(to), die)).collect();
            let found = position.resolve(self.dice, &legs).map(|play| written(position, &play));
            assert_eq!(found, expected.map(str::to_owned).map_err(PlayError::from), "{steps:?}");
        }
        self
    }
}
