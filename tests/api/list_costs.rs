//! Lists of a long history: each page holds what a naive filter finds, and costs about the same.

use sqlx::AssertSqlSafe;

use crate::kit::*;
use crate::support::archive::{Archive, Beginning, Search};
use crate::support::meter::Meter;
use crate::support::raw::long_match_file;

const MATCHES: u32 = 30_000;
const SEARCHES: usize = 500;
const LIMIT: usize = 10;
/// Reading every match of one bot, or every public match, takes several times this.
const MOST_BUFFERS: u64 = 4_000;
const MOST_STATEMENTS: u64 = 20;

#[tokio::test]
async fn any_page_holds_what_a_naive_filter_finds_and_reads_few_buffers() {
    let world = World::new().await;
    let mut archive = Archive::new(&world.database, &world.server).await;
    // A vacuum during the one long insert would find many pages and no row, and have the planner expect none.
    for table in ["matches", "seats"] {
        world.database.execute(&format!("ALTER TABLE {table} SET (autovacuum_enabled = false)")).await;
    }
    archive.grow_to(&world.database, MATCHES).await;
    // Citus reads its buffers on other nodes, where they cannot be counted.
    let mut meter = (!world.database.is_citus().await).then(|| Meter::start(&world.database));
    let server = meter.as_ref().map_or(&world.server, |meter| &meter.server);
    let (keen, nobody) = (archive.keen.via(server), server.anonymous());
    let mut connection = world.database.connect().await;

    let mut full_pages = 0;
    for (number, (search, beginning)) in sample(&archive).into_iter().enumerate() {
        // The plans must be right both without statistics and with them.
        if number == SEARCHES / 2 {
            world.database.execute("ANALYZE matches; ANALYZE seats").await;
        }
        let path = format!("{}&limit={LIMIT}", search.path(beginning));
        let page = if search.signed_in { &keen } else { &nobody }.read(&path).await;
        let naive = sqlx::query_scalar(AssertSqlSafe(naive_search(&search, beginning))).persistent(false);
        let expected: Vec<String> = naive.fetch_all(&mut connection).await.unwrap();
        assert_eq!(each(list(&page["items"]), "id"), expected[..expected.len().min(LIMIT)], "{search:?} {beginning:?}");
        assert_eq!(page["next_cursor"].is_string(), expected.len() > LIMIT, "{search:?} {beginning:?}");
        full_pages += usize::from(expected.len() > LIMIT);
        if let Some(cost) = meter.as_mut().map(Meter::take).filter(|_| number > 0) {
            let is_cheap = cost.buffers <= MOST_BUFFERS && cost.statements <= MOST_STATEMENTS;
            assert!(is_cheap && (cost.buffers > 0 || expected.is_empty()), "{cost:?} {search:?} {beginning:?}");
        }
    }
    assert!(full_pages > SEARCHES / 5, "only {full_pages} pages were full");

    // A person's live matches are found without passing over the rest of their history.
    if let Some(meter) = &mut meter {
        keen.read("/v1/matches?player=me&side=black&sort=updated&limit=1").await;
        let (cost, own_matches) = (meter.take(), u64::from(MATCHES / 20));
        assert!(cost.buffers < own_matches * 2 / 3, "{cost:?}");
    }
}

/// Searches with few filters find the most, and so are drawn more often.
fn sample(archive: &Archive) -> Vec<(Search, Beginning)> {
    let (mut rng, searches, beginnings) = (Rng::seed_from_u64(12), Search::all(), archive.beginnings());
    let weight = |search: &Search| {
        let filters = [search.side, search.result, search.variant, search.status, search.rated, search.source];
        0.2_f64.powi(filters.iter().filter(|filter| !filter.is_empty()).count() as i32)
    };
    let drawn: Vec<Search> = searches.sample_weighted(&mut rng, SEARCHES, weight).unwrap().copied().collect();
    drawn.into_iter().map(|search| (search, *beginnings.choose(&mut rng).unwrap())).collect()
}

/// The same search, straight from what the archive was generated from.
fn naive_search(search: &Search, beginning: Beginning) -> String {
    let id = |name: &str| format!("(SELECT id FROM players WHERE name_key = '{name}')");
    let is_in = |name: &str| format!("{} IN (white_id, black_id, importer_id)", id(name));
    let is_viewers = if search.signed_in { is_in("keen") } else { "false".to_owned() };
    let (player, opponent, Search { side, result, variant, status, rated, source, order, .. }) =
        (id(search.player), id(search.opponent), *search);
    let time = if search.sort == "created" { "created_at" } else { "updated_at" };

    let mut conditions = vec![format!("public OR {is_viewers}")];
    let filters = [
        (search.player, is_in(search.player)),
        (search.opponent, format!("(white_id, black_id) IN (({player}, {opponent}), ({opponent}, {player}))")),
        (side, format!("{side}_id = {player} AND white_id IS DISTINCT FROM black_id")),
        (result, format!("(white_won = (white_id = {player})) = ('{result}' = 'won')")),
        (variant, format!("variant = '{variant}'")),
        (status, format!("status = '{status}'")),
        (rated, format!("rated = {rated}")),
        (source, format!("(importer_id IS NULL) = ('{source}' = 'played')")),
    ];
    conditions.extend(filters.into_iter().filter(|(value, _)| !value.is_empty()).map(|(_, condition)| condition));
    if status == "open" && search.player.is_empty() {
        conditions.push(format!("white_id IS NULL OR black_id IS NULL OR {is_viewers}"));
    }
    if search.sort == "finished" {
        conditions.push("status = 'finished'".to_owned());
    }
    let bounds = [(">=", beginning.since), ("<", beginning.until)];
    conditions.extend(bounds.into_iter().filter_map(|(comparison, at)| Some(format!("{time} {comparison} '{}'", at?))));
    let beyond = if order == "asc" { ">" } else { "<" };
    conditions.extend(beginning.after.map(|(at, id)| format!("({time}, id) {beyond} ('{at}', '{id}')")));
    let (conditions, limit) = (conditions.join(") AND ("), LIMIT + 1);
    format!(
        "SELECT id::text FROM archive WHERE ({conditions}) ORDER BY {time} {order}, archive.id {order} LIMIT {limit}"
    )
}

#[tokio::test]
async fn an_export_misses_and_repeats_nothing_however_much_changes_while_it_is_read() {
    let world = World::new().await;
    let [asa] = world.players(["Ása"]).await;
    let mut paths = Vec::new();
    for _ in 0..260 {
        paths.push(path_of(&asa.create(json!({ "variant": "backgammon", "opponent": "me" })).await));
    }
    // The newest come first, and are more than the sockets can hold, so the export stalls in them.
    for _ in 0..4 {
        let import = asa.import(long_match_file()).await.expect(201);
        asa.amend(&import, json!({ "played_at": import["imported_at"] })).await.expect(200);
    }
    let mut exports = Vec::new();
    for sort in ["created", "updated"] {
        let listed = asa.all(&format!("/v1/matches?sort={sort}&limit=200")).await;
        let export = asa.request(Method::GET, &format!("/v1/matches/export?sort={sort}")).send().await.unwrap();
        exports.push((listed, export));
    }

    for (number, path) in paths.iter().enumerate() {
        let (command, body) =
            if number % 10 == 0 { ("automation", json!({ "auto_roll": true })) } else { ("forfeit", json!({})) };
        asa.post(&format!("{path}/{command}"), body).await.expect(200);
    }
    for (listed, export) in exports {
        let reply = export.text().await.unwrap();
        let ids: Vec<&str> = reply.split("\"match\":{\"id\":\"").skip(1).map(|rest| &rest[..36]).collect();
        assert_eq!(ids, each(&listed, "id"));
        assert!(reply.contains("forfeit"), "the export had ended before anything changed");
    }
}
