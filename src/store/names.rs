//! The conditions on the names in a seat `f`. An import has its own, and any other match those of its players.

use itertools::Itertools;
use uuid::Uuid;

use super::columns::Sql;
use crate::domain::labels::{ACCENTS, STROKED, SoughtName, bare_name, label_key, without_accents};
use crate::domain::player_name;

/// Either seat's name begins with `start`.
pub(super) fn push_either_begins(sql: &mut Sql, start: &str, player: Uuid) {
    let (in_import, in_account) = (label_key(bare_name(start)), without_accents(&player_name::key(start)));
    let name_key = column_without_accents("name_key");
    sql.push(" AND (starts_with(f.white_key, ").push_bind(&in_import).push(")");
    sql.push(" OR starts_with(f.black_key, ").push_bind(&in_import).push(")");
    sql.push(" OR NOT f.imported AND EXISTS (SELECT FROM players WHERE id = ").push_bind(player);
    sql.push(format_args!(" AND starts_with({name_key}, ")).push_bind(&in_account).push("))");
    sql.push(" OR NOT f.imported AND EXISTS (SELECT FROM players WHERE id = f.opponent_id");
    sql.push(format_args!(" AND starts_with({name_key}, ")).push_bind(&in_account).push(")))");
}

/// The seat facing `f` has the name. In an unclaimed import, either seat will do.
pub(super) fn push_opponents(sql: &mut Sql, SoughtName { text, is_whole }: &SoughtName) {
    let push_has = |sql: &mut Sql, column: &str, key: String| {
        let (before, after) =
            if *is_whole { (format!("{column} = "), "") } else { (format!("strpos({column}, "), ") > 0") };
        sql.push(before).push_bind(key).push(after);
    };
    let pattern = in_any_case(&without_accents(text));
    sql.push(" AND (NOT f.imported AND EXISTS (SELECT FROM players WHERE id = f.opponent_id AND (");
    push_has(sql, &column_without_accents("name_key"), without_accents(&player_name::key(text)));
    sql.push(format_args!(" OR {} ~ ", column_without_accents("display_name")));
    sql.push_bind(if *is_whole { format!("^{pattern}$") } else { pattern }).push("))");
    for side in ["white", "black"] {
        sql.push(format_args!(" OR f.side IS DISTINCT FROM '{side}' AND "));
        push_has(sql, &format!("f.{side}_key"), label_key(bare_name(text)));
    }
    sql.push(")");
}

/// [`without_accents`], in SQL.
fn column_without_accents(column: &str) -> String {
    let ([first, last], [stroked, plain]) = (ACCENTS, STROKED);
    let unaccented = format!("regexp_replace(normalize({column}, NFKD), '[{first}-{last}]', '', 'g')");
    format!("normalize(translate({unaccented}, '{stroked}', '{plain}'), NFC)")
}

/// A regular expression for `text`. PostgreSQL's own idea of letter case depends on the database's locale.
fn in_any_case(text: &str) -> String {
    let any_case = |letter: char| {
        let cases = letter.to_lowercase().chain(letter.to_uppercase()).chain([letter]);
        format!("[{}]", cases.map(|case| format!("\\U{:08x}", u32::from(case))).join(""))
    };
    text.chars().map(any_case).collect()
}
