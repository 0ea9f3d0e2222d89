//! The conditions on the names in a seat `f`. An import has its own, and any other match those of its players.

use itertools::Itertools;
use uuid::Uuid;

use crate::domain::library::label_key;
use crate::domain::player_name;
use crate::store::columns::Sql;

/// Either seat's name begins with `start`.
pub(super) fn push_either_begins(sql: &mut Sql, start: &str, player: Uuid) {
    let (in_import, in_account) = (label_key(start), player_name::key(start));
    sql.push(" AND (starts_with(f.white_key, ").push_bind(&in_import).push(")");
    sql.push(" OR starts_with(f.black_key, ").push_bind(&in_import).push(")");
    sql.push(" OR NOT f.imported AND EXISTS (SELECT FROM players WHERE id = ").push_bind(player);
    sql.push(" AND starts_with(name_key, ").push_bind(&in_account).push("))");
    sql.push(" OR NOT f.imported AND EXISTS (SELECT FROM players WHERE id = f.opponent_id");
    sql.push(" AND starts_with(name_key, ").push_bind(&in_account).push(")))");
}

/// The seat facing `f` has `part` in a name. In an unclaimed import, either seat will do.
pub(super) fn push_opponents_contains(sql: &mut Sql, part: &str) {
    sql.push(" AND (NOT f.imported AND EXISTS (SELECT FROM players WHERE id = f.opponent_id");
    sql.push(" AND (strpos(name_key, ").push_bind(player_name::key(part.trim())).push(") > 0");
    sql.push(" OR display_name ~ ").push_bind(in_any_case(part.trim())).push("))");
    for side in ["white", "black"] {
        sql.push(format_args!(" OR f.side IS DISTINCT FROM '{side}' AND strpos(f.{side}_key, "));
        sql.push_bind(label_key(part)).push(") > 0");
    }
    sql.push(")");
}

/// A regular expression for `text`. PostgreSQL's own idea of letter case depends on the database's locale.
fn in_any_case(text: &str) -> String {
    const LONGER_THAN_ANY_NAME: usize = 100;
    let any_case = |letter: char| {
        let cases = letter.to_lowercase().chain(letter.to_uppercase()).chain([letter]);
        format!("[{}]", cases.map(|case| format!("\\U{:08x}", u32::from(case))).join(""))
    };
    text.chars().take(LONGER_THAN_ANY_NAME).map(any_case).collect()
}
