//! The picture of a board: what it shows, and that nothing in it but text comes from a user.

use kotra::formats::{notation, svg};
use kotra::matchplay::{
    Automation, Command, DiceSource, Event, EventKind, Length, Secret, Settings, Start, State, Time,
};
use kotra::rules::{BySide, Dice, Leg, Play, Side, Variant};

const NOW: Time = Time::UNIX_EPOCH;
const ELEMENTS: [&str; 10] =
    ["svg", "title", "desc", "defs", "linearGradient", "stop", "rect", "circle", "path", "text"];

struct Table {
    state: State,
    last_move: Option<Event>,
    secret: Secret,
}

impl Table {
    fn open(settings: Settings) -> Table {
        let secret = Secret::new([3; 32]);
        let (state, _) = State::open(settings, Side::White, Automation::default(), &secret, NOW).unwrap();
        Table { state, last_move: None, secret }
    }

    fn joined(settings: Settings) -> Table {
        let mut table = Table::open(settings);
        table.send(Side::Black, Command::Join { automation: Automation::default(), entropy: None });
        table
    }

    /// A backgammon match to 7 with manual dice, and White to roll at `score`.
    fn manual(score: BySide<u32>, crawford: bool) -> Table {
        let mut settings = Settings::new(Variant::Backgammon);
        (settings.terms.length, settings.dice_source) = (Length::Match(7), DiceSource::Manual);
        settings.start = Some(Start {
            board: settings.terms.variant.start_board(None),
            turn: Side::White,
            score,
            crawford,
            cube: None,
        });
        Table::joined(settings)
    }

    fn send(&mut self, side: Side, command: Command) {
        for event in self.state.decide(side, &command, &self.secret, NOW).unwrap() {
            self.state.evolve(&event);
            match event.kind {
                EventKind::Moved { .. } => self.last_move = Some(event),
                EventKind::GameStarted { .. } => self.last_move = None,
                _ => {}
            }
        }
    }

    fn play(&mut self, side: Side, [first, second]: [u8; 2], play: &str) {
        self.send(side, Command::Roll(Dice::new(first, second)));
        self.send(side, Command::Move(notation::parse(Variant::Backgammon, side, play).unwrap()));
    }

    fn picture(&self) -> String {
        self.picture_of("Ása", "Борис")
    }

    fn picture_of(&self, white: &str, black: &str) -> String {
        let picture = svg::board(&self.state, self.last_move.as_ref(), BySide::new(white, black));
        assert_plain_svg(&picture);
        picture
    }
}

/// Checks that tags nest, that each only draws, and that every number in them is one.
fn assert_plain_svg(picture: &str) {
    let mut open = Vec::new();
    for piece in picture.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap();
        let name = tag.split([' ', '\n']).next().unwrap();
        match name.strip_prefix('/') {
            Some(name) => assert_eq!(open.pop(), Some(name)),
            None => {
                assert!(ELEMENTS.contains(&name), "{tag}");
                open.extend((!tag.ends_with('/')).then_some(name));
            }
        }
        assert!(["style", "href", " on", "NaN", "inf"].iter().all(|word| !tag.contains(word)), "{tag}");
        let is_entity = |rest: &str| ["amp;", "lt;", "gt;", "quot;"].iter().any(|entity| rest.starts_with(entity));
        assert!(text.split('&').skip(1).all(is_entity) && !text.contains('>'), "{text}");
    }
    assert!(open.is_empty());
    assert!(!picture.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{ffff}'));
}

fn texts(picture: &str) -> Vec<&str> {
    picture.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>')).map(|(_, text)| text).collect()
}

/// The texts other than the 24 point numbers, which are drawn first.
fn captions(picture: &str) -> Vec<&str> {
    texts(picture).split_off(24)
}

fn checkers_drawn(picture: &str) -> usize {
    picture.matches(r#" r="23.25""#).count()
}

fn arrows(picture: &str) -> usize {
    picture.matches(r#"stroke-linecap="round""#).count()
}

#[test]
fn an_open_match_shows_the_start_of_its_variant() {
    let expected = [
        (Variant::Backgammon, 30, "167 pips"),
        (Variant::LongNardy, 10, "15"),
        (Variant::Icelandic, 12, "Attacker · 6 checkers left"),
        (Variant::IcelandicTraditional, 12, "Runner · 6 checkers left"),
    ];
    for (variant, checkers, caption) in expected {
        let picture = Table::open(Settings::new(variant)).picture();
        assert_eq!(checkers_drawn(&picture), checkers);
        assert!(captions(&picture).contains(&caption) && picture.contains("Waiting for an opponent"), "{picture}");
    }
}

#[test]
fn the_score_the_roll_and_the_last_play_are_shown() {
    let mut table = Table::manual(BySide::new(2, 5), false);
    assert_eq!(arrows(&table.picture()), 0);
    table.play(Side::White, [1, 3], "8/5 6/5");
    table.send(Side::Black, Command::Roll(Dice::new(5, 6)));
    let picture = table.picture();
    assert!(picture.contains("<title>Ása 2–5 Борис</title>"));
    assert!(["2", "5", "Played 3-1: 8/5 6/5", "To play 6-5"].iter().all(|text| captions(&picture).contains(text)));
    assert_eq!(picture.matches(r#" r="4.5""#).count(), 6 + 5, "the dice's pips");
    assert_eq!((arrows(&picture), picture.matches("stroke-dasharray").count()), (2, 2));
}

#[test]
fn a_hit_is_marked_in_its_own_colour() {
    let mut table = Table::manual(BySide::default(), false);
    table.play(Side::White, [2, 1], "24/22 24/23");
    assert!(!table.picture().contains("#ff7a66"));
    table.play(Side::Black, [4, 3], "6/2* 13/10");
    let picture = table.picture();
    assert!(picture.contains("#ff7a66"));
    assert_eq!(checkers_drawn(&picture), 30, "the hit checker is on the bar");
}

#[test]
fn the_cube_is_centred_offered_or_owned_and_absent_from_the_crawford_game() {
    let cube_height = |table: &Table, face: &str| {
        let picture = table.picture();
        let line = picture.lines().rfind(|line| line.ends_with(&format!(">{face}</text>")) && line.contains("26.0"))?;
        line.split('"').nth(3)?.parse::<f32>().ok()
    };
    let mut table = Table::manual(BySide::default(), false);
    let centre = cube_height(&table, "64").unwrap();
    table.send(Side::White, Command::Double);
    assert_eq!(cube_height(&table, "2"), Some(centre));
    assert!(captions(&table.picture()).contains(&"To take or drop"));
    table.send(Side::Black, Command::Take);
    assert!(cube_height(&table, "2").unwrap() < centre, "Black sits at the top");

    let crawford = Table::manual(BySide::new(6, 0), true);
    assert_eq!(cube_height(&crawford, "64"), None);
    assert!(crawford.picture().contains("(Crawford)"));
}

#[test]
fn a_finished_match_says_who_won() {
    let mut table = Table::manual(BySide::default(), false);
    table.send(Side::White, Command::Forfeit);
    assert!(table.picture().contains("Black: Wins the match by forfeit."));
}

#[test]
fn names_stay_text() {
    let table = Table::open(Settings::new(Variant::Backgammon));
    let picture = table.picture_of("</text><script>a()</script>", "\"&amp;\0\u{b}\u{ffff}\u{202e}]]>");
    assert!(captions(&picture).contains(&"&lt;/text&gt;&lt;script&gt;a()&lt;/script&gt;"));
    assert!(captions(&picture).contains(&"&quot;&amp;amp;]]&gt;"));
}

#[test]
fn an_empty_name_shows_the_colour_and_a_long_one_is_cut() {
    let picture = Table::open(Settings::new(Variant::Backgammon)).picture_of(" \n", &"Ж".repeat(60));
    assert!(captions(&picture).contains(&"White"));
    assert!(captions(&picture).contains(&format!("{}…", "Ж".repeat(32)).as_str()));
}

#[test]
fn every_moment_of_a_game_in_every_variant_is_plain_svg() {
    for &variant in Variant::ALL {
        let mut table = Table::joined(Settings::new(variant));
        while let Some((side, position)) = table.state.waiting_for().zip(table.state.position()) {
            let command = table.state.game.and_then(|game| game.dice).map_or(Command::Roll(None), |dice| {
                let hits = |play: &Play| play.steps().iter().filter(|step| step.hit).count();
                let play = position.plays(dice).into_iter().max_by_key(hits).unwrap();
                Command::Move(play.steps().iter().map(Leg::from).collect())
            });
            table.send(side, command);
            assert!(checkers_drawn(&table.picture()) > 0);
        }
        assert!(captions(&table.picture()).contains(&"Wins the match"));
    }
}
