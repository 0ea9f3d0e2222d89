//! How Kotra itself reaches a player: their address and devices, and what is said to them.

pub(crate) mod address;
mod code;
mod contact;
mod device;
mod errand;
mod letter;
mod links;
mod news;
mod origins;
mod phrases;
mod push;
mod ration;
mod turn_letters;

pub(crate) use code::{Code, Purpose};
pub(crate) use contact::{Contact, check_notice_types};
pub(crate) use device::{Device, PushTarget};
pub(crate) use errand::{Errand, PushErrand};
pub(crate) use letter::Letter;
pub(crate) use links::Links;
pub(crate) use news::News;
pub(crate) use origins::PushOrigin;
pub(crate) use phrases::Language;
pub(crate) use push::Push;
pub(crate) use ration::Ration;
pub(crate) use turn_letters::{TurnLetters, Verdict};
