//! A long history of matches, made in SQL, and every way to search it.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chrono::{DateTime, TimeDelta, Utc};
use itertools::iproduct;
use serde_json::json;

use super::{Client, Server, TestDatabase};

/// `archive` says what each generated match is, with an invited player in the seat that they are offered.
const SET_UP: &str = "
    CREATE TABLE archive (n integer, id uuid, variant text, status text, public boolean, rated boolean,
        importer_id uuid, white_id uuid, black_id uuid, creator_id uuid, white_won boolean,
        created_at timestamptz, updated_at timestamptz);
    CREATE TABLE archive_start AS SELECT date_trunc('seconds', now()) AS at;
    CREATE TABLE originals AS SELECT * FROM matches;
    CREATE TABLE original_events AS SELECT * FROM events;
    DELETE FROM seats; DELETE FROM events; DELETE FROM matches;
    INSERT INTO players (id, name, name_key)
        SELECT md5('player' || n)::uuid, 'player-' || n, 'player-' || n FROM generate_series(0, 19999) n
        UNION ALL SELECT md5(name)::uuid, name, name FROM unnest(ARRAY['hermit', 'dabbler']) name;
    INSERT INTO ratings (player_id, variant, rating, matches)
        SELECT md5('player' || n)::uuid, 'backgammon', 1300 + (n * 7919 % 40000) / 100.0, 50
        FROM generate_series(0, 19999) n";

pub struct Archive {
    /// The player who is in a twentieth of the matches.
    pub keen: Client,
    /// When the latest match was updated.
    pub start: DateTime<Utc>,
    pub size: u32,
}

impl Archive {
    /// An archive with no matches yet.
    pub async fn new(database: &TestDatabase, server: &Server) -> Archive {
        let keen = server.player("keen").await;
        play_originals(&keen).await;
        database.execute(SET_UP).await;
        let seconds = database.number("SELECT extract(epoch FROM at)::bigint FROM archive_start").await;
        Archive { keen, start: DateTime::from_timestamp(seconds, 0).unwrap(), size: 0 }
    }

    pub async fn grow_to(&mut self, database: &TestDatabase, size: u32) {
        let sql = include_str!("archive.sql").replace(":first", &(self.size + 1).to_string());
        database.execute(&format!("SET jit = off; {}", sql.replace(":last", &size.to_string()))).await;
        self.size = size;
    }

    /// Only an export reads events, so no match has any until this gives keen's theirs.
    pub async fn add_keens_events(&self, database: &TestDatabase) {
        let sql = "INSERT INTO events (match_id, at, seq, body) SELECT a.id, a.updated_at, e.seq, e.body
            FROM archive a JOIN originals o USING (status) JOIN original_events e ON e.match_id = o.id
            WHERE n % 20 = 0 ORDER BY a.id, e.seq";
        database.execute(sql).await;
    }

    /// When the match in the middle of the archive was updated.
    pub fn middle(&self) -> DateTime<Utc> {
        self.start - TimeDelta::minutes(i64::from(self.size / 4))
    }

    /// Ways to begin a page: at the top, within a stretch of time, and from cursors near each end and between.
    pub fn beginnings(&self) -> Vec<Beginning> {
        let (top, middle) = (Beginning::default(), self.middle());
        let after = |time| Beginning { after: Some((time, "80000000-0000-4000-8000-000000000000")), ..top };
        vec![
            top,
            Beginning { since: Some(middle - TimeDelta::days(1)), until: Some(middle), ..top },
            after(self.start - TimeDelta::hours(2)),
            after(middle),
            after("2020-01-01T00:00:00Z".parse().unwrap()),
        ]
    }
}

/// Leaves one match of each status, of which all the others are copies. With no clock, the copies stay as they are.
async fn play_originals(player: &Client) {
    for (opponent, ending) in [(None, None), (None, Some("cancel")), (Some("me"), None), (Some("me"), Some("forfeit"))]
    {
        let settings = json!({ "variant": "backgammon", "length": 7, "opponent": opponent });
        let mut seen = player.post("/v1/matches", settings).await.expect(201);
        let path = format!("/v1/matches/{}", seen["id"].as_str().unwrap());
        while opponent.is_some() && seen["version"].as_u64().unwrap() < 45 {
            let plays = player.get(&format!("{path}?include=plays")).await.expect(200);
            let (command, body) = match plays["plays"][0].get("steps") {
                Some(steps) => ("move", json!({ "steps": steps })),
                None => ("roll", json!({})),
            };
            seen = player.post(&format!("{path}/{command}"), body).await.expect(200);
        }
        if let Some(ending) = ending {
            player.post(&format!("{path}/{ending}"), json!({})).await.expect(200);
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Beginning {
    pub since: Option<DateTime<Utc>>,
    pub until: Option<DateTime<Utc>>,
    pub after: Option<(DateTime<Utc>, &'static str)>,
}

/// A request for a list. Parameters that are not given are empty.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    pub signed_in: bool,
    pub player: &'static str,
    pub opponent: &'static str,
    pub side: &'static str,
    pub result: &'static str,
    pub variant: &'static str,
    pub status: &'static str,
    pub rated: &'static str,
    pub source: &'static str,
    pub sort: &'static str,
    pub order: &'static str,
}

impl Search {
    /// Every combination of filters, sort and order, by keen or by nobody, about each kind of player.
    pub fn all() -> Vec<Search> {
        let subjects = [
            (false, "", ""),
            (true, "", ""),
            (true, "keen", ""),
            (true, "keen", "bot-strong"),
            (false, "hermit", ""),
            (false, "dabbler", ""),
            (false, "bot-easy", ""),
            (true, "bot-strong", ""),
            (false, "bot-strong", "keen"),
        ];
        let relative = iproduct!(["", "white", "black"], ["", "won", "lost"]);
        let statuses = ["", "open", "playing", "finished", "cancelled"];
        let plain =
            iproduct!(["", "icelandic_traditional"], statuses, ["", "true", "false"], ["", "played", "imported"]);
        let orders = iproduct!(["updated", "created", "finished"], ["desc", "asc"]);
        let searches = iproduct!(subjects, relative, plain, orders).map(|(subject, relative, plain, (sort, order))| {
            let ((signed_in, player, opponent), (side, result)) = (subject, relative);
            let (variant, status, rated, source) = plain;
            Search { signed_in, player, opponent, side, result, variant, status, rated, source, sort, order }
        });
        searches.filter(|search| !search.player.is_empty() || (search.side, search.result) == ("", "")).collect()
    }

    /// Whether the filters rule each other out, so that no match could ever fit.
    pub fn is_contradictory(&self) -> bool {
        let needs_finished = self.sort == "finished" || !self.result.is_empty();
        let needs_play = !self.side.is_empty() || !self.result.is_empty() || self.rated == "true";
        (needs_finished && !["", "finished"].contains(&self.status)) || (self.source == "imported" && needs_play)
    }

    pub fn path(&self, beginning: Beginning) -> String {
        let Search { player, opponent, side, result, variant, status, rated, source, sort, order, .. } = *self;
        let time = |time: Option<DateTime<Utc>>| time.map(|time| format!("{time:?}")).unwrap_or_default();
        let cursor = beginning.after.map(|key| json!(key).to_string());
        let parameters = [
            ("player", player),
            ("opponent", opponent),
            ("side", side),
            ("result", result),
            ("variant", variant),
            ("status", status),
            ("rated", rated),
            ("source", source),
            ("sort", sort),
            ("order", order),
            ("since", &time(beginning.since)),
            ("until", &time(beginning.until)),
            ("cursor", &BASE64_URL_SAFE_NO_PAD.encode(cursor.unwrap_or_default())),
        ];
        let given: Vec<_> = parameters.into_iter().filter(|(_, value)| !value.is_empty()).collect();
        format!("/v1/matches?{}", serde_urlencoded::to_string(given).unwrap())
    }
}
