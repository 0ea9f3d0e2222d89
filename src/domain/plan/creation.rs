//! New matches: offers, challenges, matches that start at once, and imports.

use uuid::Uuid;

use super::change::{Change, Policy};
use super::command::Applicant;
use crate::domain::library::{Fingerprinted, Import};
use crate::domain::lobby::{Pace, RatingRange};
use crate::domain::tournament::Fixture;
use crate::domain::{Commit, Denial, Entry, Library, Match, Occupant, RequestKey, Write, rating};
use crate::matchplay::{Automation, DiceSource, Secret, Settings, State, Time};
use crate::rules::Side;

/// Unless it says otherwise. Its player must be there when it is taken.
const LIVE_OFFER_SECONDS: u32 = 600;

/// What the creator of a match asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub settings: Settings,
    pub side: Side,
    pub automation: Automation,
    pub public: bool,
    pub rated: bool,
    /// Whether the free seat needs the invite code even if the match is public.
    pub invite_only: bool,
    pub rating_range: RatingRange,
    pub fixture: Option<Fixture>,
}

impl Offer {
    /// Private, unrated, and with nothing automatic.
    pub fn new(settings: Settings, side: Side) -> Offer {
        Offer {
            settings,
            side,
            automation: Automation::default(),
            public: false,
            rated: false,
            invite_only: false,
            rating_range: RatingRange::default(),
            fixture: None,
        }
    }
}

/// What a new match needs that no pure function can make.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    pub id: Uuid,
    pub secret: Secret,
    pub invite_code: String,
    pub now: Time,
}

/// Who has the seat that the creator does not.
pub(super) enum Opponent {
    Anyone,
    Invited(Occupant),
    /// The match starts at once.
    Seated(Occupant, Automation),
}

/// A match that a player asks for. A person must join it; against a bot or oneself it starts at once.
pub(crate) fn create(
    draw: Draw,
    offer: Offer,
    Applicant { player: creator, standing }: Applicant,
    opponent: Option<Occupant>,
    key: Option<RequestKey>,
    policy: Policy,
) -> Result<Commit, Denial> {
    let entry = Entry::by_creating(creator.id, opponent.as_ref());
    let opponent = match opponent {
        None => Opponent::Anyone,
        Some(bot) if bot.bot => Opponent::Seated(bot, Automation::default()),
        Some(same) if same.id == creator.id => Opponent::Seated(creator.clone(), offer.automation),
        Some(person) => Opponent::Invited(person),
    };
    let commit = open(draw, offer, creator, opponent, policy)?;
    entry.check(standing)?;
    let write = Write::Create { entry: Some(entry), rematch_of: None };
    Ok(Commit { write, key: key.map(|key| key.owned_by(entry.player)), ..commit })
}

/// A match between given players. It needs no caller, and no limit or block applies.
pub(super) fn open(
    draw: Draw,
    offer: Offer,
    creator: Occupant,
    opponent: Opponent,
    policy: Policy,
) -> Result<Commit, Denial> {
    let (mut settings, seated_with) = (offer.settings, Automation { bearoff: false, ..offer.automation });
    if Pace::of(&settings) == Pace::Live && !matches!(opponent, Opponent::Seated(..)) {
        settings.expires_in_seconds.get_or_insert(LIVE_OFFER_SECONDS);
    }
    let (state, created) = State::open(settings, offer.side, seated_with, &draw.secret, draw.now)?;
    // A tournament's terms were judged when it was made, perhaps by an earlier release.
    if offer.rated && offer.fixture.is_none() {
        check_rated(&offer, &creator, &opponent)?;
    }
    let mut change = Change::creating(Match::new(draw.id, state, Some(draw.secret)), vec![created], draw.now);
    (change.match_.public, change.match_.rated) = (offer.public, offer.rated);
    (change.match_.rating_range, change.match_.fixture) = (offer.rating_range, offer.fixture);
    change.match_.occupants[offer.side] = Some(creator);
    change.start_bearoff(offer.side, offer.automation)?;
    match opponent {
        Opponent::Anyone => {
            change.match_.invite_code = (!offer.public || offer.invite_only).then_some(draw.invite_code)
        }
        Opponent::Invited(player) => change.match_.invited = Some(player),
        Opponent::Seated(player, automation) => {
            change.match_.occupants[!offer.side] = Some(player);
            change.join(!offer.side, automation, None)?;
            change.follow_accounts()?;
        }
    }
    Ok(change.commit_as(Write::Create { entry: None, rematch_of: None }, None, policy))
}

fn check_rated(offer: &Offer, creator: &Occupant, opponent: &Opponent) -> Result<(), Denial> {
    let settings = &offer.settings;
    let is_alone =
        matches!(opponent, Opponent::Seated(player, _) if player.bot || creator.bot || player.id == creator.id);
    let needs = [
        (!is_alone, "two different people"),
        (offer.public, "to be public"),
        (settings.dice_source == DiceSource::Server, "server dice"),
        (settings.start.is_none(), "the usual start"),
    ];
    let unmet = needs.into_iter().find(|(is_met, _)| !is_met).map(|(_, need)| need);
    match unmet.or(rating::unmet_need(&settings.terms)) {
        Some(need) => Err(Denial::invalid("rated", format!("a rated match needs {need}"))),
        None => Ok(()),
    }
}

/// Somebody who is importing a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Importer {
    pub id: Uuid,
    /// The seat that they claim.
    pub side: Option<Side>,
    pub library: Library,
    /// Whether the import is not to be saved if they have one of the same match.
    pub skips_duplicate: bool,
    /// The same match as they played it here, if that is counted.
    pub counted_original: Option<Uuid>,
}

/// A match played elsewhere: private to its importer, never rated, and over even if the file stops early.
pub(crate) fn import(
    Draw { id, now, .. }: Draw,
    read: Fingerprinted,
    importer: Importer,
    key: Option<RequestKey>,
    policy: Policy,
) -> Result<Commit, Denial> {
    let import =
        Import { duplicate_of: importer.counted_original, ..Import::new(importer.id, &read, importer.side, now) };
    let secret = read.file.secret;
    let (events, state) = read.file.into_finished_history();
    importer.library.check_room_for(events.len())?;
    let mut match_ = Match::new(id, state, secret);
    match_.import = Some(import);
    let write = Write::Import { importer: importer.id, skips_duplicate: importer.skips_duplicate };
    Ok(Change::creating(match_, events, now).commit_as(write, key.map(|key| key.owned_by(importer.id)), policy))
}
