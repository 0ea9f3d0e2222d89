//! Format 2 of an analysis: format 1, with each decision followed by its rules and by the figures behind its verdict.

use serde::{Deserialize, Serialize};

use super::analysis1::{self, Entry, TenThousandths};
use super::envelope::Unpacked;
use crate::domain::analysis::Judged;
use crate::engine::{CubeEvaluation, Odds, Situation};
use crate::matchplay::MoneyRules;
use crate::rules::Variant;

pub const NUMBER: u8 = 2;

#[derive(Serialize, Deserialize)]
pub struct Decision {
    verdict: analysis1::Decision,
    rules: CubeRules,
    /// Winning a gammon and a backgammon, then losing them.
    gammons: Option<[TenThousandths; 4]>,
    /// No double, a take and a drop, and then a beaver.
    cube: Option<([TenThousandths; 3], Option<TenThousandths>)>,
}

#[derive(Serialize, Deserialize)]
pub struct CubeRules {
    jacoby: bool,
    beavers: bool,
    max_cube: Option<u32>,
}

impl CubeRules {
    pub fn pack(situation: &Situation) -> CubeRules {
        let MoneyRules { jacoby, beavers } = situation.length.money_rules();
        CubeRules { jacoby, beavers, max_cube: situation.max_cube }
    }

    pub fn apply_to(self, situation: Situation) -> Situation {
        let CubeRules { jacoby, beavers, max_cube } = self;
        Situation { length: situation.length.with_rules(MoneyRules { jacoby, beavers }), max_cube, ..situation }
    }
}

impl Entry for Decision {
    const FORMAT: u8 = NUMBER;

    fn pack(decision: &Judged) -> Decision {
        let gammons = |Odds { win: _, win_gammon, win_backgammon, lose_gammon, lose_backgammon }| {
            [win_gammon, win_backgammon, lose_gammon, lose_backgammon].map(TenThousandths::pack)
        };
        let cube = |CubeEvaluation { no_double, double_take, double_drop, double_beaver }| {
            ([no_double, double_take, double_drop].map(TenThousandths::pack), double_beaver.map(TenThousandths::pack))
        };
        Decision {
            verdict: analysis1::Decision::pack(decision),
            rules: CubeRules::pack(&decision.situation),
            gammons: decision.odds.map(gammons),
            cube: decision.cube.map(cube),
        }
    }

    fn unpack(self, variant: Variant) -> Unpacked<Judged> {
        let verdict = self.verdict.unpack(variant)?;
        let odds = self.gammons.map(|gammons| {
            let [win_gammon, win_backgammon, lose_gammon, lose_backgammon] = gammons.map(TenThousandths::unpack);
            Odds { win: verdict.win_probability, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
        });
        let cube = self.cube.map(|(equities, beaver)| {
            let [no_double, double_take, double_drop] = equities.map(TenThousandths::unpack);
            CubeEvaluation { no_double, double_take, double_drop, double_beaver: beaver.map(TenThousandths::unpack) }
        });
        Ok(Judged { situation: self.rules.apply_to(verdict.situation), odds, cube, ..verdict })
    }
}
