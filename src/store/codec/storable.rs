//! Stored forms of the values that events and snapshots are made of.

use chrono::{DateTime, TimeDelta};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::domain::words::Word;
use crate::matchplay::{
    Automation, CancelReason, Clock, ClockSettings, DiceSource, Game, GameEnd, MatchEnd, MatchResult, Settings, Start,
    Status, Time,
};
use crate::rules::{Board, BySide, Dice, Layout, Side, Variant};

/// A value with a stored form, which is made only of numbers, text, lists and tuples.
pub(super) trait Storable: Sized {
    type Form: Serialize + DeserializeOwned;

    fn pack(&self) -> Self::Form;

    fn unpack(form: Self::Form) -> Option<Self>;
}

pub(super) type Form<T> = <T as Storable>::Form;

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

/// Stores a struct as all its fields, in the order given.
macro_rules! storable_fields {
    ($type:ident { $($field:ident: $field_type:ty),+ $(,)? }) => {
        storable!(
            $type as ($(Form<$field_type>,)+),
            |value| ($(value.$field.pack(),)+),
            |($($field,)+)| Some($type { $($field: Storable::unpack($field)?),+ })
        );
    };
}
pub(super) use storable_fields;

macro_rules! storable_as_they_are {
    ($($type:ty),+) => { $(storable!($type as $type, |value| value.to_owned(), |value| Some(value));)+ };
}
storable_as_they_are!(bool, u8, u32, String, [u8; 32]);

macro_rules! storable_as_words {
    ($($type:ty),+) => { $(storable!($type as Word<$type>, |value| Word(*value), |word| Some(word.0));)+ };
}
storable_as_words!(Variant, Layout, DiceSource, Status, CancelReason, GameEnd, MatchEnd);

macro_rules! storable_when_optional {
    ($($type:ty),+) => {$(
        storable!(
            Option<$type> as Option<Form<$type>>,
            |value| value.as_ref().map(Storable::pack),
            |form| form.map_or(Some(None), |form| Storable::unpack(form).map(Some))
        );
    )+};
}
storable_when_optional!(String, [u8; 32], Side, Dice, Time, Layout, ClockSettings, Start, MatchResult, Game, Clock);

// The number of a draw is in nearly every other event, so it does without an option's extra byte.
storable!(Option<u32> as u32, |draw| draw.map_or(0, |draw| draw + 1), |number| Some(number.checked_sub(1)));

storable!(Side as bool, |side| *side == Side::Black, |is_black| Some(Side::BOTH[usize::from(is_black)]));
storable!(Dice as u8, |dice| dice.faces()[0] * 10 + dice.faces()[1], |digits| Dice::new(digits / 10, digits % 10));
storable!(Time as i64, |time| time.timestamp_millis(), |millis| DateTime::from_timestamp_millis(millis));
storable!(TimeDelta as i64, |time| time.num_milliseconds(), |millis| TimeDelta::try_milliseconds(millis));

storable_fields!(Automation { roll: bool, forced: bool });
storable_fields!(MatchResult { winner: Side, reason: MatchEnd });
storable_fields!(ClockSettings { delay_seconds: u32, reserve_seconds: u32, vacations: bool });
storable_fields!(Start { board: Board, turn: Side, score: BySide<u32>, crawford: bool });
storable_fields!(Settings {
    variant: Variant,
    length: u32,
    use_cube: bool,
    layout: Option<Layout>,
    clock: Option<ClockSettings>,
    dice_source: DiceSource,
    start: Option<Start>,
});

impl<T: Storable> Storable for BySide<T> {
    type Form = (T::Form, T::Form);

    fn pack(&self) -> Self::Form {
        (self.white.pack(), self.black.pack())
    }

    fn unpack((white, black): Self::Form) -> Option<Self> {
        Some(BySide::new(T::unpack(white)?, T::unpack(black)?))
    }
}
