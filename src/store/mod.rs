//! All SQL, and the stored formats.
//!
//! Functions take a connection, so that their caller decides what commits together. Every statement
//! about one match names it by id, which lets Citus send it to one shard.
//!
//! - `events` is the truth until a match is folded, and `folds` afterwards. A command's last event carries the hashes
//!   of its idempotency key and request. No reply is saved, since replay gives it. `empty_commands` has the keys of
//!   requests that added no event, and `request_keys` those of all that are no command.
//! - `matches` has what events cannot give (players, dice secret, invite code) and a snapshot, so a command costs the
//!   same however long the match. `checkpoints` has the state at every 1,000th event, from which reads of the past
//!   start.
//! - `seats` has each player's filter columns and counters, and is written only at creation, joining and the end. An
//!   import with no date has times there from before the year 1000, so every index sorts it last.
//! - `analyses` has a match's verdicts in one row, and `analysed_seats` each player's sums, also by phase and score,
//!   with fifteen bytes of *marks* for each decision. A position's key is a hash, so `analyses` also indexes its keys,
//!   to find a board to draw.
//! - `mistakes` has each person's mistakes, and `cards` each distinct one with its schedule, so that those which are
//!   due are counted from one index.
//! - `rollouts` has each question with the sums of its trials so far.
//! - `rating_changes` is a ledger. Voiding a match adds entries, and changes none.
//! - Messages and moderation's reasons must be erasable, so they are in tables of their own and never in events.
//!   Messages are counted in the match's row, so a move reads nothing more.
//! - `outages` has the stretches in which no command could be saved, and `holdups` those in which one match's could
//!   not, until its clock has had them back.
//! - `changes` has the times of renames and voids, which `sync` cannot tell from the versions that an app lists.
//! - A player's row of `quotas` counts what they have used, and is also the lock on their account.
//!
//! Read histories only through `store/events.rs`, which sees `events` and `folds` in one statement. A fold stores a
//! play as its steps, and gets the board by applying them with code of its own, never with the rules.
//!
//! An ordinary move changes no indexed column, so PostgreSQL updates the row in place (a HOT update). That shapes the
//! reads:
//!
//! - The indexed `check_at` is only a lower bound on a match's next timer. A write can pull it earlier; the timer
//!   pushes it on.
//! - The lists' indexes hold each status, variant and `rated` as a group in order of one time. A statement reads group
//!   after group up to one limit, since Citus refuses a limit for each, and is repeated for what could still enter the
//!   page (`store/listing`). By `updated`, a person's live matches are sorted on the spot, and public ones are indexed
//!   by their time rounded to ten minutes.
//! - A seat's other filters follow the time in the index, so they pass over that player's entries and read no rows. A
//!   search by name does so only once the seats are vacuumed.
//! - Statistics sum the seats' counters from a covering index, and never read events.
//! - A search of decisions scans the player's marks, and then reads only the page's decisions out of their analyses. A
//!   row and three index entries for each decision would take several times the space.

pub(crate) mod analyses;
pub(crate) mod bars;
pub(crate) mod blocks;
pub(crate) mod cards;
pub(crate) mod changes;
pub(crate) mod checkpoints;
pub(crate) mod citus;
pub(crate) mod codec;
pub(crate) mod codes;
mod columns;
pub(crate) mod commits;
pub(crate) mod contacts;
mod database;
pub(crate) mod devices;
pub(crate) mod duplicates;
mod error;
pub(crate) mod events;
pub(crate) mod evidence;
pub(crate) mod folds;
pub(crate) mod heartbeat;
pub(crate) mod holdups;
pub(crate) mod hosts;
pub(crate) mod identities;
pub(crate) mod imports;
pub(crate) mod installation;
pub(crate) mod jobs;
pub(crate) mod keys;
pub(crate) mod listing;
pub(crate) mod lobby;
mod looks;
pub(crate) mod matches;
pub(crate) mod messages;
mod names;
pub(crate) mod operator_log;
pub(crate) mod players;
pub(crate) mod quotas;
pub(crate) mod ratings;
pub(crate) mod rations;
pub(crate) mod receipts;
pub(crate) mod reports;
pub(crate) mod rollouts;
mod rows;
pub(crate) mod sanctions;
pub(crate) mod schema;
pub(crate) mod seats;
pub(crate) mod snapshot;
pub(crate) mod statistics;
pub(crate) mod tokens;
pub(crate) mod tournaments;
pub(crate) mod vacations;

pub(crate) use database::{Connection, Database, transaction};
pub(crate) use error::{Error, Result};
