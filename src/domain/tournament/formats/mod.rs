//! A file for each format, which implements [`FormatRules`]. Nothing outside this file names a format.

mod knockout;
mod round_robin;
mod rules;
mod swiss;
mod swiss_pairing;

use knockout::Knockout;
use round_robin::RoundRobin;
pub(super) use rules::FormatRules;
use swiss::Swiss;

use crate::domain::words::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    RoundRobin,
    Knockout,
    Swiss,
}
named!(Format { RoundRobin = "round_robin", Knockout = "knockout", Swiss = "swiss" });

impl Format {
    pub(super) fn rules(self) -> &'static dyn FormatRules {
        match self {
            Format::RoundRobin => &RoundRobin,
            Format::Knockout => &Knockout,
            Format::Swiss => &Swiss,
        }
    }
}
