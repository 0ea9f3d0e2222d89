//! The networks of the Icelandic games: one for each number of checkers against each, beyond the endgame tables.
//!
//! Steps are the same however the board is turned, so every checker looks round the board with the same first layer.
//! What a side's checkers see is added up, and the later layers weigh the two sums.
//!
//! The committed weights depend on the meaning and order of the inputs: change one, and train again.

use pulp::Simd;

use super::Chances;
use super::endgame::MOST_CHECKERS;
use super::network::{BLOCK, Layer, Network, Row, SECOND, UpperLayers};
use super::points::{advance, members};

/// The size of the first layer.
pub const BLOCKS: usize = 2;
const CHECKERS: u32 = 6;

// Where each group of a checker's inputs starts: the distances to its friends and to its enemies, and its place between corners.
const FRIENDS: u32 = 0;
const ENEMIES: u32 = FRIENDS + 24;
const PLACE_IN_QUARTER: u32 = ENEMIES + 24;
/// The roller's checkers have the first so many inputs, and the opponent's the rest.
const INPUTS_A_SIDE: u32 = PLACE_IN_QUARTER + 6;

/// How many checkers the side to roll and its opponent have, for each network in the order of their file.
pub fn shapes() -> impl Iterator<Item = [u32; 2]> {
    let all = (1..=CHECKERS).flat_map(|mine| (1..=CHECKERS).map(move |theirs| [mine, theirs]));
    all.filter(|&[mine, theirs]| mine.max(theirs) > MOST_CHECKERS.into())
}

/// A network whose weights are all 0.
pub fn zeroed() -> Network {
    let first = Layer::zeroed(2 * INPUTS_A_SIDE as usize, BLOCKS);
    Network { first, second: Layer::zeroed(2 * BLOCKS * BLOCK, 1), output: Layer::zeroed(SECOND, 1) }
}

/// The networks of one variant.
pub(super) struct ChaseNetworks([[Option<Network>; CHECKERS as usize]; CHECKERS as usize]);

impl ChaseNetworks {
    pub fn from_bytes(bytes: &[u8]) -> ChaseNetworks {
        let mut networks = ChaseNetworks(Default::default());
        for ([mine, theirs], bytes) in shapes().zip(bytes.chunks(bytes.len() / shapes().count())) {
            networks.0[mine as usize - 1][theirs as usize - 1] = Some(zeroed().with_weights(bytes));
        }
        networks
    }

    /// The network for the roller's and the opponent's points.
    #[inline(always)]
    pub fn of(&self, points: [u32; 2]) -> &Network {
        let [mine, theirs] = points.map(|side| side.count_ones() as usize - 1);
        self.0[mine][theirs].as_ref().expect("the endgames are looked up first")
    }
}

/// What one checker sees.
#[derive(Clone)]
pub struct View {
    /// 0 for a checker of the side to roll, and 1 for the opponent's.
    pub side: usize,
    /// The inputs that are 1, as bits.
    seen: u64,
    /// The first layer's sums, before rectifying.
    pub sums: [Row<BLOCK>; BLOCKS],
}

impl View {
    /// The rows of the first layer's weights that add to one block of `sums`.
    #[inline(always)]
    pub fn rows(&self, block: usize) -> impl Iterator<Item = usize> + use<> {
        let (first_input, mut rest) = (self.side * INPUTS_A_SIDE as usize, self.seen);
        std::iter::from_fn(move || {
            let input = (rest != 0).then_some(first_input + rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(input * BLOCKS + block)
        })
    }
}

/// What a network made of the position that it saw last.
pub struct Activations {
    /// One for each checker, and then some that are stale.
    pub views: Vec<View>,
    /// Their inputs are the roller's sums, then the opponent's.
    pub upper: UpperLayers,
}

impl Default for Activations {
    fn default() -> Activations {
        let blank = View { side: 0, seen: 0, sums: [Row([0.0; BLOCK]); BLOCKS] };
        Activations { views: vec![blank; 2 * CHECKERS as usize], upper: UpperLayers::new(2 * BLOCKS) }
    }
}

impl Activations {
    /// The roller's chances, from its points and the opponent's.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, network: &Network, points: [u32; 2]) -> Chances {
        let mut pooled = [[Row([0.0; BLOCK]); BLOCKS]; 2];
        let checkers = members(points[0]).map(|point| (0, point)).chain(members(points[1]).map(|point| (1, point)));
        for (view, (side, point)) in self.views.iter_mut().zip(checkers) {
            view.side = side;
            view.seen = seen_from(point, points[side], points[1 - side]);
            for (block, pool) in pooled[side].iter_mut().enumerate() {
                let mut sums = network.first.bias[block];
                for row in view.rows(block) {
                    sums.add(simd, &network.first.weights[row]);
                }
                pool.add_rectified(simd, &sums);
                view.sums[block] = sums;
            }
        }
        let only_single_games = [true, false, false, true, false, false, false, false];
        self.upper.conclude(simd, network, pooled.as_flattened(), only_single_games)
    }
}

/// The inputs of the checker on `point`.
#[inline(always)]
fn seen_from(point: u32, own: u32, enemy: u32) -> u64 {
    let (friends, enemies) = (u64::from(advance(own, point) & !1), u64::from(advance(enemy, point)));
    friends << FRIENDS | enemies << ENEMIES | 1 << (PLACE_IN_QUARTER + point % 6)
}
