//! Stored forms of the values that events and snapshots are made of.

use chrono::{DateTime, TimeDelta};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::matchplay::{
    Automation, CancelReason, ClockSettings, DiceSource, GameEnd, MatchEnd, MatchResult, Settings, Start, Status, Time,
};
use crate::names::Word;
use crate::rules::{Board, BySide, Dice, Displacement, Layout, Play, Side, Step, Variant};

/// A value with a stored form.
pub(super) trait Storable: Sized {
    type Form: Serialize + DeserializeOwned;

    fn pack(&self) -> Self::Form;

    fn unpack(form: Self::Form) -> Option<Self>;
}

/// A value that is written and read in its stored form.
pub(super) struct Packed<T>(pub T);

impl<T: Storable> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.pack().serialize(serializer)
    }
}

impl<'de, T: Storable> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let invalid = || de::Error::custom(format!("invalid {}", std::any::type_name::<T>()));
        T::unpack(T::Form::deserialize(deserializer)?).map(Packed).ok_or_else(invalid)
    }
}

/// Implements [`Storable`] from the form and the two conversions.
macro_rules! storable {
    ($type:ty as $form:ty, |$value:ident| $pack:expr, |$stored:pat_param| $unpack:expr) => {
        impl Storable for $type {
            type Form = $form;

            fn pack(&self) -> $form {
                let $value = self;
                $pack
            }

            fn unpack($stored: $form) -> Option<Self> {
                $unpack
            }
        }
    };
}
pub(super) use storable;

macro_rules! storable_as_words {
    ($($type:ty),+) => { $(storable!($type as Word<$type>, |value| Word(*value), |word| Some(word.0));)+ };
}
storable_as_words!(Variant, Layout, DiceSource, Status, CancelReason, GameEnd, MatchEnd);

impl<T: Storable> Storable for Option<T> {
    type Form = Option<T::Form>;

    fn pack(&self) -> Self::Form {
        self.as_ref().map(T::pack)
    }

    fn unpack(form: Self::Form) -> Option<Self> {
        form.map_or(Some(None), |form| T::unpack(form).map(Some))
    }
}

impl<T: Storable> Storable for BySide<T> {
    type Form = (T::Form, T::Form);

    fn pack(&self) -> Self::Form {
        (self.white.pack(), self.black.pack())
    }

    fn unpack((white, black): Self::Form) -> Option<Self> {
        Some(BySide::new(T::unpack(white)?, T::unpack(black)?))
    }
}

storable!(u32 as u32, |number| *number, |number| Some(number));
storable!(bool as u8, |flag| u8::from(*flag), |bit| (bit < 2).then_some(bit == 1));
storable!(Side as usize, |side| usize::from(*side == Side::Black), |index| Side::BOTH.get(index).copied());
storable!(Dice as u8, |dice| dice.faces()[0] * 10 + dice.faces()[1], |digits| Dice::new(digits / 10, digits % 10));
storable!(Time as i64, |time| time.timestamp_millis(), |millis| DateTime::from_timestamp_millis(millis));
storable!(TimeDelta as i64, |time| time.num_milliseconds(), |millis| TimeDelta::try_milliseconds(millis));
storable!([u8; 32] as String, |bytes| hex::encode(bytes), |text| hex::FromHex::from_hex(text).ok());
storable!(Automation as (Packed<bool>, Packed<bool>), |it| (Packed(it.roll), Packed(it.forced)), |(roll, forced)| {
    Some(Automation { roll: roll.0, forced: forced.0 })
});
storable!(MatchResult as (Packed<Side>, Word<MatchEnd>), |it| (Packed(it.winner), Word(it.reason)), |(
    winner,
    reason,
)| {
    Some(MatchResult { winner: winner.0, reason: reason.0 })
});
storable!(ClockSettings as (u32, u32, bool), |it| (it.delay_seconds, it.reserve_seconds, it.vacations), |(
    delay_seconds,
    reserve_seconds,
    vacations,
)| Some(
    ClockSettings { delay_seconds, reserve_seconds, vacations }
));
storable!(
    Start as (Packed<Board>, Packed<Side>, Packed<BySide<u32>>, bool),
    |it| (Packed(it.board), Packed(it.turn), Packed(it.score), it.crawford),
    |(board, turn, score, crawford)| Some(Start { board: board.0, turn: turn.0, score: score.0, crawford })
);

#[derive(Serialize, Deserialize)]
pub(super) struct SettingsForm(
    Word<Variant>,
    u32,
    bool,
    Packed<Option<Layout>>,
    Packed<Option<ClockSettings>>,
    Word<DiceSource>,
    Packed<Option<Start>>,
);

storable!(
    Settings as SettingsForm,
    |it| {
        let Settings { variant, length, use_cube, layout, clock, dice_source, start } = *it;
        SettingsForm(Word(variant), length, use_cube, Packed(layout), Packed(clock), Word(dice_source), Packed(start))
    },
    |SettingsForm(Word(variant), length, use_cube, Packed(layout), Packed(clock), Word(dice_source), Packed(start))| {
        Some(Settings { variant, length, use_cube, layout, clock, dice_source, start })
    }
);

/// The letter for each count from -15 to 15.
const COUNTS: &[u8; 31] = b"onmlkjihgfedcba-ABCDEFGHIJKLMNO";

// A letter for each point, then for White's and Black's bar and off.
storable!(
    Board as String,
    |board| {
        let aside = [board.bar.white, board.bar.black, board.off.white, board.off.black].map(u8::cast_signed);
        board.points.iter().chain(&aside).map(|count| char::from(COUNTS[(count + 15) as usize])).collect()
    },
    |letters| {
        let count = |letter| Some(COUNTS.iter().position(|known| *known == letter)? as i8 - 15);
        let counts: Vec<i8> = letters.bytes().map(count).collect::<Option<_>>()?;
        let (points, aside) = counts.split_first_chunk()?;
        let aside = <[i8; 4]>::try_from(aside).ok()?.map(i8::unsigned_abs);
        Some(Board { points: *points, bar: BySide::new(aside[0], aside[1]), off: BySide::new(aside[2], aside[3]) })
    }
);

// From, to and die; then 1 for a hit; then where a displaced checker stood and went.
storable!(
    Step as Vec<u8>,
    |step| {
        let displaced = step.displaced.into_iter().flat_map(|jump| [jump.from, jump.to]);
        [step.from, step.to, step.die].into_iter().chain(step.hit.then_some(1)).chain(displaced).collect()
    },
    |numbers| {
        let (&[from, to, die], rest) = numbers.split_first_chunk()?;
        let displaced = match *rest {
            [] | [1] => None,
            [1, from, to] => Some(Displacement { from, to }),
            _ => return None,
        };
        Some(Step { from, to, die, hit: !rest.is_empty(), displaced })
    }
);

storable!(
    Play as (Vec<Packed<Step>>, Packed<Board>),
    |play| (play.steps().iter().copied().map(Packed).collect(), Packed(*play.board())),
    |(steps, board)| (steps.len() <= 4)
        .then(|| Play { steps: steps.iter().map(|step| step.0).collect(), board: board.0 })
);
