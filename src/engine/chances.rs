//! How a game may end, as seen by one side. The six probabilities sum to 1.

/// What each outcome is worth, in the order of [`Chances`].
pub(super) type Payoffs = [f32; 6];

/// Each outcome at its face value.
pub(super) const POINTS: Payoffs = [1.0, 2.0, 3.0, -1.0, -2.0, -3.0];

/// The chances of winning by 1, 2 and 3, then of losing by 1, 2 and 3, if no one doubles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances(pub [f32; 6]);

impl Chances {
    /// A certain win by `level`.
    pub fn won(level: u8) -> Chances {
        let mut chances = Chances::default();
        chances.0[usize::from(level) - 1] = 1.0;
        chances
    }

    /// A game that can be won or lost only by 1.
    pub fn plain(win: f32) -> Chances {
        Chances([win, 0.0, 0.0, 1.0 - win, 0.0, 0.0])
    }

    /// The chance of any win.
    pub fn win(self) -> f32 {
        (self.0[0] + self.0[1] + self.0[2]).min(1.0)
    }

    /// The points expected.
    pub fn equity(self) -> f32 {
        self.worth(&POINTS)
    }

    /// The mean of `payoffs`, which has what each outcome is worth.
    pub(super) fn worth(self, payoffs: &Payoffs) -> f32 {
        let [win, win_2, win_3, loss, loss_2, loss_3] = self.0;
        (win * payoffs[0] + loss * payoffs[3])
            + (win_2 * payoffs[1] + loss_2 * payoffs[4])
            + (win_3 * payoffs[2] + loss_3 * payoffs[5])
    }

    /// The same chances as the opponent sees them.
    pub fn reversed(self) -> Chances {
        let [win, win_2, win_3, loss, loss_2, loss_3] = self.0;
        Chances([loss, loss_2, loss_3, win, win_2, win_3])
    }

    /// Scaled to sum to 1. A certain result comes out exactly certain, whatever rounding went before.
    pub fn normalised(self) -> Chances {
        let total: f32 = self.0.iter().sum();
        Chances(self.0.map(|chance| chance / total))
    }

    /// An estimate that noise may have put out of range, brought back into it.
    pub fn clamped(self) -> Chances {
        Chances(self.0.map(|chance| chance.max(0.0))).normalised()
    }

    /// These chances plus a `share` of `other`, for building up an average.
    pub fn plus(self, share: f32, other: Chances) -> Chances {
        Chances(std::array::from_fn(|outcome| self.0[outcome] + share * other.0[outcome]))
    }
}

/// Chances as players quote them, each including the rarer ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Odds {
    pub win: f32,
    pub win_gammon: f32,
    pub win_backgammon: f32,
    pub lose_gammon: f32,
    pub lose_backgammon: f32,
}

impl Odds {
    /// Each figure changed alike.
    pub fn map(self, change: impl Fn(f32) -> f32) -> Odds {
        Odds {
            win: change(self.win),
            win_gammon: change(self.win_gammon),
            win_backgammon: change(self.win_backgammon),
            lose_gammon: change(self.lose_gammon),
            lose_backgammon: change(self.lose_backgammon),
        }
    }
}

impl From<Chances> for Odds {
    fn from(chances: Chances) -> Odds {
        let [_, gammon, backgammon, _, lost_gammon, lost_backgammon] = chances.0;
        Odds {
            win: chances.win(),
            win_gammon: (gammon + backgammon).min(1.0),
            win_backgammon: backgammon,
            lose_gammon: (lost_gammon + lost_backgammon).min(1.0),
            lose_backgammon: lost_backgammon,
        }
    }
}
