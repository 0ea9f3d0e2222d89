//! The filters by text, which no lane stands for. They are tried on each row of the lanes that are read.

use itertools::Itertools;
use sqlx::{Postgres, QueryBuilder};
use uuid::Uuid;

use crate::domain::library::label_key;
use crate::domain::player_name;
use crate::domain::search::Filter;

/// A condition on a row `f` of `seats`.
#[derive(Clone)]
pub(super) enum Label {
    /// An import, one of whose keys begins with `name`. An index can try only one column, so each has its own label.
    OfImport { name: Option<(&'static str, String)>, event: Option<String> },
    /// A match played here, in which the name of `player` or of the opponent begins so.
    OfPlayers { player: Uuid, name: String },
}

impl Label {
    /// A match fits the filter's texts if it has any of these. `None` if the filter has no text.
    pub fn all(filter: &Filter) -> Option<Vec<Label>> {
        let event = filter.event_name.as_deref().map(label_key);
        let Some((name, player)) = filter.name.as_deref().zip(filter.player) else {
            return event.is_some().then(|| vec![Label::OfImport { name: None, event }]);
        };
        let of_import = |column| Label::OfImport { name: Some((column, label_key(name))), event: event.clone() };
        let of_players = event.is_none().then(|| Label::OfPlayers { player, name: player_name::key(name) });
        Some(["f.white_key", "f.black_key"].map(of_import).into_iter().chain(of_players).collect())
    }

    pub fn is_of_import(&self) -> bool {
        matches!(self, Label::OfImport { .. })
    }

    pub fn push(&self, sql: &mut QueryBuilder<Postgres>) {
        match self {
            Label::OfImport { name, event } => {
                sql.push(" AND f.imported");
                if let Some((column, prefix)) = name {
                    push_prefix(sql, column, prefix);
                }
                if let Some(event) = event {
                    sql.push(" AND f.event_key = ").push_bind(event);
                }
            }
            Label::OfPlayers { player, name } => {
                sql.push(" AND (EXISTS (SELECT FROM players WHERE id = ").push_bind(player);
                push_prefix(sql, "name_key", name);
                sql.push(") OR EXISTS (SELECT FROM players WHERE id = f.opponent_id");
                push_prefix(sql, "name_key", name);
                sql.push("))");
            }
        }
    }
}

fn push_prefix(sql: &mut QueryBuilder<Postgres>, column: &str, prefix: &str) {
    sql.push(format!(" AND {column} >= ")).push_bind(prefix);
    sql.push(format!(" AND {column} < ")).push_bind(format!("{prefix}{}", char::MAX));
}

/// The condition that the seat facing `f` has `part` in a name. In an unclaimed import, either seat will do.
pub(super) fn push_opponent_name(sql: &mut QueryBuilder<Postgres>, part: &str) {
    sql.push(" AND (EXISTS (SELECT FROM players WHERE id = f.opponent_id AND NOT f.imported AND (strpos(name_key, ");
    sql.push_bind(player_name::key(part.trim())).push(") > 0 OR display_name ~ ").push_bind(in_any_case(part.trim()));
    sql.push("))");
    for side in ["white", "black"] {
        sql.push(format!(" OR f.side IS DISTINCT FROM '{side}' AND strpos(f.{side}_key, "));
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
