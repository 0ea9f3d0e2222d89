//! Writes `.xg` files, by the offsets of the published layout. Real ones are other people's, and are not kept here.
#![allow(dead_code, reason = "each program that includes it uses its own share")]

use std::io::Write;

use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};
use kotra::matchplay::{Event, EventKind, GameEnd, Phase, State};
use kotra::rules::{BAR, Board, Dice, Layout, Side, Variant};

pub const RECORD_BYTES: usize = 2560;
pub const MATCH_HEADER: u8 = 0;
pub const GAME_HEADER: u8 = 1;
pub const CUBE: u8 = 2;
pub const MOVE: u8 = 3;
pub const GAME_FOOTER: u8 = 4;
pub const MATCH_FOOTER: u8 = 5;

#[derive(Clone)]
pub struct Record(pub Vec<u8>);

impl Record {
    pub fn new(kind: u8) -> Record {
        let mut record = Record(vec![0; RECORD_BYTES]);
        record.bytes(8, &[kind]);
        record
    }

    pub fn bytes(&mut self, at: usize, bytes: &[u8]) -> &mut Record {
        self.0[at..at + bytes.len()].copy_from_slice(bytes);
        self
    }

    pub fn integers(&mut self, at: usize, numbers: &[i32]) -> &mut Record {
        self.bytes(at, &numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
    }

    pub fn unicode(&mut self, at: usize, text: &str) -> &mut Record {
        self.bytes(at, &text.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect::<Vec<_>>())
    }

    pub fn board(&mut self, at: usize, board: &Board, viewer: Side) -> &mut Record {
        let count = |side, own| board.count(side, Variant::Backgammon.own_number(viewer, own));
        let points = (1..=24).map(|own| count(viewer, own).wrapping_sub(count(!viewer, own)));
        let counts = [count(!viewer, BAR).wrapping_neg()].into_iter().chain(points).chain([count(viewer, BAR)]);
        self.bytes(at, &counts.collect::<Vec<_>>())
    }
}

#[derive(Clone)]
pub struct Xg(pub Vec<Record>);

fn sign(side: Side) -> i32 {
    if side == Side::White { 1 } else { -1 }
}

impl Xg {
    /// A history as eXtreme Gammon 2 would hold it, dated 14 March 2019 at 19:30.
    pub fn of(names: [&str; 2], events: &[Event]) -> Xg {
        let mut state = State::replay(events.first()).unwrap();
        let terms = state.settings.terms;
        let (length, rules) = (terms.length.number() as i32, terms.length.money_rules());
        let mut header = Record::new(MATCH_HEADER);
        header.integers(
            92,
            &[if length == 0 { 99_999 } else { length }, (terms.layout == Some(Layout::Nackgammon)).into()],
        );
        header.bytes(100, &[1, rules.jacoby.into(), rules.beavers.into()]).bytes(128, &43_538.812_5_f64.to_le_bytes());
        header.integers(548, &[1, 30, 0x494c_4d44]).integers(612, &[10]).unicode(880, names[0]).unicode(1138, names[1]);
        let mut xg = Xg(vec![header]);
        for event in &events[1..] {
            xg.add(&state, &event.kind);
            state.evolve(event);
        }
        xg
    }

    fn add(&mut self, before: &State, event: &EventKind) {
        let length = before.settings.terms.length.number();
        let capped = |points: u32| if length == 0 { points } else { points.min(length) } as i32;
        let is_doubled = before.game.is_some_and(|game| game.phase == Phase::Double);
        match *event {
            EventKind::GameStarted { board, score, crawford, .. } => {
                let header = self.push(GAME_HEADER).integers(12, &[score.white as i32, score.black as i32]);
                header.bytes(20, &[crawford.into()]).board(21, &board, Side::White);
            }
            EventKind::OpeningRolled { dice, starter: Some(side), .. } | EventKind::Rolled { side, dice, .. } => {
                self.roll(before, side, dice);
            }
            EventKind::Moved { side, ref play, .. } => {
                self.last().board(35, play.board(), side).bytes(2308, &[1]);
            }
            EventKind::Passed { side, .. } => {
                self.last().board(35, &before.game.unwrap().board, side).bytes(2308, &[1]);
            }
            EventKind::Doubled { side, .. } if !is_doubled => self.cube(before, side, 1),
            EventKind::Doubled { .. } => self.answer(2),
            EventKind::Took { .. } => self.answer(1),
            EventKind::Dropped { .. } => self.answer(0),
            EventKind::GameEnded(result) => {
                let ending = match result.reason {
                    GameEnd::Dropped => 0,
                    GameEnd::Resigned => 100 + i32::from(result.level),
                    _ => result.level.into(),
                };
                let footer =
                    self.push(GAME_FOOTER).integers(12, &[capped(result.score.white), capped(result.score.black)]);
                footer.integers(24, &[sign(result.winner), result.points as i32, ending]);
            }
            EventKind::MatchEnded(Some(result)) => {
                let mut score = before.score;
                score[result.winner] = length;
                self.push(MATCH_FOOTER).integers(12, &[capped(score.white), capped(score.black), sign(result.winner)]);
            }
            _ => {}
        }
    }

    fn cube(&mut self, before: &State, side: Side, doubles: i32) {
        let game = before.game.unwrap();
        let cube = game.cube_owner.map_or(0, |owner| sign(owner) * game.cube_value.ilog2() as i32);
        self.push(CUBE).integers(12, &[sign(side), doubles, -1, -1, -1, cube]).board(36, &game.board, Side::White);
    }

    fn roll(&mut self, before: &State, side: Side, dice: Dice) {
        if self.last().0[8] != CUBE {
            self.cube(before, side, 0);
        }
        let record = self.push(MOVE).board(9, &before.game.unwrap().board, Side::White);
        record.integers(64, &[sign(side)]).integers(100, &dice.faces().map(i32::from));
    }

    /// Fills in the first answer that the last record lacks.
    fn answer(&mut self, answer: i32) {
        let at = [20, 24, 28].into_iter().find(|&at| self.last().0[at] == 0xff).unwrap();
        self.last().integers(at, &[answer]);
    }

    pub fn push(&mut self, kind: u8) -> &mut Record {
        self.0.push(Record::new(kind));
        self.last()
    }

    pub fn last(&mut self) -> &mut Record {
        self.0.last_mut().unwrap()
    }

    /// Counted from 0.
    pub fn nth(&mut self, kind: u8, index: usize) -> &mut Record {
        self.0.iter_mut().filter(|record| record.0[8] == kind).nth(index).unwrap()
    }

    pub fn file(&self) -> Vec<u8> {
        self.file_with(true, b"{\\rtf1 a comment}")
    }

    /// With an entry of `comments` before the records.
    pub fn file_with(&self, packs: bool, comments: &[u8]) -> Vec<u8> {
        let records: Vec<u8> = self.0.iter().map(|record| &record.0[..]).collect::<Vec<_>>().concat();
        let pack = |bytes: &[u8]| if packs { zlib(bytes) } else { bytes.to_vec() };
        file_of(packs, &[("temp.xgc", comments.len(), pack(comments)), ("temp.xg", records.len(), pack(&records))])
    }
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A header, a picture and an archive of entries, each a name, a declared size and the bytes to store.
pub fn file_of(are_packed: bool, entries: &[(&str, usize, Vec<u8>)]) -> Vec<u8> {
    let (mut archive, mut list) = (Vec::new(), Vec::new());
    for (name, size, stored) in entries {
        let mut entry = Record(vec![0; 532]);
        entry.bytes(0, &[name.len() as u8]).bytes(1, name.as_bytes()).bytes(528, &[(!are_packed).into()]);
        entry.integers(512, &[*size as i32, stored.len() as i32, archive.len() as i32]);
        archive.extend(stored);
        list.extend(entry.0);
    }
    let (list_start, list) = (archive.len(), if are_packed { zlib(&list) } else { list });
    archive.extend(&list);
    let mut trailer = Record(vec![0; 36]);
    trailer.integers(4, &[entries.len() as i32, 1, list.len() as i32, list_start as i32, are_packed.into()]);
    sealed(&[archive, trailer.0].concat())
}

/// An archive and its trailer as a file, with the right checksum.
pub fn sealed(archive: &[u8]) -> Vec<u8> {
    const HEADER_BYTES: usize = 8232;
    const PICTURE_BYTES: usize = 100;
    let mut file = Record([&[0; HEADER_BYTES + PICTURE_BYTES][..], archive].concat());
    file.bytes(0, b"RGMH").integers(4, &[1, HEADER_BYTES as i32, 0, 0, PICTURE_BYTES as i32]);
    if let Some(end) = archive.len().checked_sub(36) {
        let mut checksum = Crc::new();
        checksum.update(&archive[..end]);
        file.bytes(HEADER_BYTES + PICTURE_BYTES + end, &checksum.sum().to_le_bytes());
    }
    file.0
}
