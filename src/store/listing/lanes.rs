//! Which lanes a filter needs. A lane holds the rows that agree on everything that a list can filter by.
//!
//! The numbers are those of the SQL functions in `migrations/0004_lists.sql`, which the indexes are built on.

use itertools::iproduct;
use uuid::Uuid;

use crate::domain::search::{Filter, Sort};
use crate::domain::words::Named;
use crate::matchplay::Status;
use crate::rules::{Side, Variant};

pub(super) type Lane = i64;

/// The lane of a row `f`, spelt as in the indexes.
pub(super) const MATCH_LANE: &str = "match_lane(f.variant, f.status, f.rated, f.white_id, f.black_id, f.invited_id)";
pub(super) const SEAT_LANE: &str = "seat_lane(f.variant, f.status, f.won, f.side, f.public, f.rated, f.imported)";
pub(super) const PLAYER_LANE: &str =
    "(lane_owner(f.player_id) | seat_lane(f.variant, f.status, f.won, f.side, f.public, f.rated, f.imported))";
pub(in crate::store) const PAIR_LANE: &str = "((lane_owner(f.player_id) # (lane_owner(f.opponent_id) << 1))
    | seat_lane(f.variant, f.status, f.won, f.side, f.public, f.rated, f.imported))";

/// The bots' ids, in the order in which `match_lane` numbers them.
const BOTS: [Uuid; 3] = [
    uuid::uuid!("00000000-0000-4000-8000-000000000001"),
    uuid::uuid!("00000000-0000-4000-8000-000000000002"),
    uuid::uuid!("00000000-0000-4000-8000-000000000003"),
];

pub(super) fn is_bot(player: Uuid) -> bool {
    BOTS.contains(&player)
}

/// Which matches a search is about: those that can still change, those that cannot, or both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Live,
    Ended,
    Any,
}

/// Who is in a public match, as far as a list can ask.
#[derive(Clone, Copy)]
enum Company {
    Anybody,
    Invited,
    Bot(Uuid, Side),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Casual = 0,
    Rated = 1,
    Imported = 2,
}

/// The lanes of public matches that fit. A `player` in the filter must be a bot, and only its live matches are found.
pub(super) fn of_matches(filter: &Filter, stage: Stage) -> Vec<Lane> {
    let mut lanes = Vec::new();
    for (variant, status, rated) in iproduct!(variants(filter), statuses(filter, stage), [false, true]) {
        if fits(filter.rated, rated) && filter.imported != Some(true) && filter.won.is_none() {
            let lane = |company| 1000 * variant + 100 * status_digit(status) + 10 * company + Lane::from(rated);
            lanes.extend(company_digits(filter, status).map(lane));
        }
    }
    lanes
}

fn company_digits(filter: &Filter, status: Status) -> impl Iterator<Item = Lane> {
    let bots = iproduct!(BOTS, [Side::White, Side::Black]).map(|(bot, side)| Company::Bot(bot, side));
    let companies = [Company::Anybody, Company::Invited].into_iter().chain(bots);
    let is_wanted = move |company| match company {
        Company::Anybody => filter.player.is_none(),
        // The lobby leaves out challenges that only somebody else may accept.
        Company::Invited => status == Status::Open && filter.player.is_none() && filter.status.is_none(),
        Company::Bot(bot, side) => status == Status::Playing && fits(filter.player, bot) && fits(filter.side, side),
    };
    (0..).zip(companies).filter(move |&(_, company)| is_wanted(company)).map(|(digit, _)| digit)
}

/// The lanes that fit among a player's seats, or among those against one opponent.
pub(super) fn of_seats(filter: &Filter, stage: Stage, owner: Lane, public: Option<bool>) -> Vec<Lane> {
    let sides = [None, Some(Side::White), Some(Side::Black)];
    let kinds = [Kind::Casual, Kind::Rated, Kind::Imported];
    let all = iproduct!(statuses(filter, stage), [None, Some(true), Some(false)], sides, [false, true], kinds);
    let seats = all.map(|(status, won, side, public, kind)| Traits { status, won, side, public, kind });
    let wanted = seats.filter(|seat| seat.can_exist() && seat.fits(filter) && fits(public, seat.public));
    iproduct!(wanted, variants(filter)).map(|(seat, variant)| owner | (10_000 * variant + seat.digits())).collect()
}

/// The high bits of the lanes of a player, or of a player against one opponent.
pub(super) fn owner(player: Uuid, opponent: Option<Uuid>) -> Lane {
    let bits = |id: Uuid| id.as_u64_pair().1.cast_signed() << 16;
    bits(player) ^ opponent.map_or(0, |opponent| bits(opponent) << 1)
}

/// The first and the last lane that a player's seats against one opponent can be in.
pub(in crate::store) fn of_pair(player: Uuid, opponent: Uuid) -> (i64, i64) {
    let owner = owner(player, Some(opponent));
    (owner, owner | Lane::from(u16::MAX))
}

/// What the seats of one lane have in common, their owner and variant aside.
#[derive(Clone, Copy)]
struct Traits {
    status: Status,
    won: Option<bool>,
    /// Somebody who plays both has no side, and nor has an importer who has claimed none.
    side: Option<Side>,
    public: bool,
    kind: Kind,
}

impl Traits {
    /// Each lane that is searched costs a descent of the index, even if it is empty.
    fn can_exist(self) -> bool {
        let has_result = self.status == Status::Finished && self.side.is_some();
        match self.kind {
            Kind::Casual => self.won.is_some() == has_result,
            Kind::Rated => self.won.is_some() == has_result && self.side.is_some(),
            // A file may stop before anybody has won.
            Kind::Imported => (has_result || self.won.is_none()) && !self.public && !is_live(self.status),
        }
    }

    fn fits(self, filter: &Filter) -> bool {
        fits(filter.won.map(Some), self.won)
            && fits(filter.side.map(Some), self.side)
            && fits(filter.rated, self.kind == Kind::Rated)
            && fits(filter.imported, self.kind == Kind::Imported)
    }

    fn digits(self) -> Lane {
        let standing = match self.won {
            None => status_digit(self.status),
            Some(true) => 5,
            Some(false) => 6,
        };
        let side = match self.side {
            None => 0,
            Some(Side::White) => 1,
            Some(Side::Black) => 2,
        };
        1000 * standing + 100 * side + 10 * Lane::from(self.public) + self.kind as Lane
    }
}

fn fits<T: PartialEq>(wanted: Option<T>, value: T) -> bool {
    wanted.is_none_or(|wanted| wanted == value)
}

fn is_live(status: Status) -> bool {
    matches!(status, Status::Open | Status::Playing)
}

fn statuses(filter: &Filter, stage: Stage) -> impl Iterator<Item = Status> + Clone {
    Status::VALUES.iter().copied().filter(move |&status| {
        let is_at_stage = stage == Stage::Any || is_live(status) == (stage == Stage::Live);
        is_at_stage && fits(filter.status, status) && (filter.sort != Sort::Finished || status == Status::Finished)
    })
}

fn status_digit(status: Status) -> Lane {
    match status {
        Status::Open => 1,
        Status::Playing => 2,
        Status::Cancelled => 3,
        Status::Finished => 4,
    }
}

/// A variant that the indexes do not know by name has the digit 0.
fn variants(filter: &Filter) -> impl Iterator<Item = Lane> + Clone {
    Variant::VALUES.iter().filter(|&&variant| fits(filter.variant, variant)).map(|variant| match variant {
        Variant::Icelandic => 1,
        Variant::IcelandicTraditional => 2,
        Variant::Backgammon => 3,
        Variant::LongNardy => 4,
    })
}
