//! What the tests share, and a prelude for them.

mod endings;
mod event;
mod json;
mod receiver;
mod stream;
mod table;
mod world;

pub use chrono::TimeDelta;
pub use futures_util::future::join_all;
use rand::rngs::Xoshiro256PlusPlus;
pub use rand::seq::IndexedRandom;
pub use rand::{RngExt, SeedableRng};
pub use reqwest::Method;
pub use serde_json::{Value, json};

pub use self::endings::*;
pub use self::event::Event;
pub use self::json::*;
pub use self::receiver::{Answer, Receiver};
pub use self::stream::Stream;
pub use self::table::{Table, choose, win_rated};
pub use self::world::World;
pub use crate::support::files::{SHORT_MATCH, gzip, match_file, zip_of};
pub use crate::support::{Client, Reply, Server, eventually};

pub type Rng = Xoshiro256PlusPlus;

pub const VARIANTS: [&str; 4] = ["icelandic", "icelandic_traditional", "backgammon", "long_nardy"];
pub const OPERATOR_KEY: &str = "the-operator-key-of-these-tests";
