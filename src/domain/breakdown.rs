//! Statistics in groups, which add up to the whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::analysis::Away;
use super::labels::label_key;
use super::words::{Named, named};
use super::{Group, Results, Skill};
use crate::engine::analysis::GamePhase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breakdown {
    Month,
    Phase,
    Score,
    Length,
    Opponent,
}
named!(Breakdown { Month = "month", Phase = "phase", Score = "score", Length = "length", Opponent = "opponent" });

/// What the members of a group share. Groups are listed in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Phase(GamePhase),
    Score(Away),
    Length(u32),
    /// A name's [`label_key`].
    Opponent(String),
}

#[derive(Default)]
pub(crate) struct Groups(BTreeMap<Part, Group>);

impl Groups {
    /// Counts in some decisions of a match.
    pub fn add_decisions(&mut self, part: Part, skill: Skill) -> &mut Group {
        let group = self.0.entry(part).or_insert_with_key(|part| {
            let key = match part {
                Part::Phase(phase) => phase.name().to_owned(),
                Part::Score(away) => away.to_string(),
                Part::Length(points) => points.to_string(),
                Part::Opponent(key) => key.clone(),
            };
            Group { key, skill: Skill::default(), results: None }
        });
        group.skill = group.skill.plus(skill);
        group
    }

    /// Counts in a whole match, which may have no result.
    pub fn add_match(&mut self, part: Part, won: Option<bool>, skill: Skill) -> &mut Group {
        let group = self.add_decisions(part, skill);
        let results = group.results.get_or_insert_default();
        results.wins += i64::from(won == Some(true));
        results.losses += i64::from(won == Some(false));
        group
    }

    /// Names that a search could not tell apart are one opponent, shown as the name was spelled last.
    pub fn add_match_against(&mut self, name: String, won: Option<bool>, skill: Skill) {
        let part = Part::Opponent(label_key(&name));
        self.add_match(part, won, skill).key = name;
    }

    /// The opponents who were met most come first.
    pub fn into_list(self) -> Vec<Group> {
        let mut groups = Vec::from_iter(self.0);
        let meetings = |group: &Group| group.results.map(Results::matches);
        groups.sort_by_key(|(part, group)| Reverse(meetings(group).filter(|_| matches!(part, Part::Opponent(_)))));
        groups.into_iter().map(|(_, group)| group).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_are_one_opponent_and_the_most_met_is_first() {
        let mut groups = Groups::default();
        for (name, won) in [("Ann", Some(true)), ("OLI", Some(true)), ("oli", None), ("Óli", Some(false))] {
            groups.add_match_against(name.to_owned(), won, Skill { plays: 10, ..Skill::default() });
        }
        let outline = |group: Group| (group.key, group.results.map(Results::matches), group.skill.plays);
        let found: Vec<_> = groups.into_list().into_iter().map(outline).collect();
        assert_eq!(found, [("Óli".to_owned(), Some(2), 30), ("Ann".to_owned(), Some(1), 10)]);
    }
}
