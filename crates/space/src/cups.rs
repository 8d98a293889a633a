use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use cupful_core::Pour;

use crate::Key;

/// The pours between `N` closed cups, forwards and backwards.
#[derive(Clone, Copy, Debug)]
pub struct Cups<const N: usize> {
    /// Each cup's capacity.
    pub capacities: [u64; N],
}

/// Runs the body for each cup with the cup as a constant, so that shifts and multipliers fold away.
macro_rules! for_each_cup {
    ($cup:ident, $body:block) => {
        for_each_cup!($cup, $body, 0 1 2 3 4 5 6 7 8)
    };
    ($cup:ident, $body:block, $($number:literal)*) => {{
        $(if const { N > $number } {
            let $cup: usize = $number;
            $body
        })*
    }};
}

impl<const N: usize> Cups<N> {
    /// The pours that a state has, counting those that move nothing.
    pub const POURS: usize = N * (N - 1);

    /// A bit for each cup that is empty or full.
    #[inline(always)]
    pub fn extremes(&self, levels: &[u64; N]) -> u32 {
        (0..N).fold(0, |bits, cup| {
            bits | (u32::from(levels[cup] == 0) | u32::from(levels[cup] == self.capacities[cup])) << cup
        })
    }

    /// Whether two or more cups are empty or full.
    #[inline(always)]
    pub fn on_ridge(&self, levels: &[u64; N]) -> bool {
        let extremes = self.extremes(levels);
        extremes & extremes.wrapping_sub(1) != 0
    }

    /// Visits each of the [`POURS`](Self::POURS) pours, with the amount that it moves.
    #[inline(always)]
    pub fn for_each_pour(&self, levels: &[u64; N], mut visit: impl FnMut(Pour, u64)) {
        let room: [u64; N] = std::array::from_fn(|cup| self.capacities[cup] - levels[cup]);
        for_each_cup!(from, {
            for to in 0..N {
                if to != from {
                    visit(Pour::new(from, to), levels[from].min(room[to]));
                }
            }
        });
    }

    /// For a state whose only empty or full cup is `cup`, visits each pour that ends in it, except one
    /// between the cups of `known`, with the one state on a face that the pour can have begun in.
    #[inline(always)]
    pub fn for_each_neighbour<K: Key<N>>(&self, state: K, cup: usize, known: Pour, mut visit: impl FnMut(K, Pour)) {
        let levels = state.unpack();
        let (emptied, capacity) = (levels[cup] == 0, self.capacities[cup]);
        let pair = 1_u32.unbounded_shl(known.from.into()) | 1_u32.unbounded_shl(known.to.into());
        let mut others = ((1 << N) - 1) & !select_unpredictable(pair >> cup & 1 == 1, pair, 1 << cup);
        while others != 0 {
            let other = others.trailing_zeros() as usize;
            others &= others - 1;
            let (pour, amount) = select_unpredictable(
                emptied,
                (Pour::new(cup, other), levels[other]),
                (Pour::new(other, cup), self.capacities[other] - levels[other]),
            );
            visit(state.moved(pour.reversed(), amount.min(capacity)), pour);
        }
    }

    /// Visits each pour that can end in `state`, with the least and the most that it can have moved
    /// from a state on a face. The least is the most unless a third cup is empty or full.
    #[inline(always)]
    pub fn for_each_arrival<B>(
        &self,
        levels: &[u64; N],
        mut visit: impl FnMut(Pour, u64, u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let extremes = self.extremes(levels);
        let mut left = extremes;
        while left != 0 {
            let cup = left.trailing_zeros() as usize;
            left &= left - 1;
            let emptied = levels[cup] == 0;
            for other in 0..N {
                let (from, to) = if emptied { (cup, other) } else { (other, cup) };
                let most = levels[to].min(self.capacities[from] - levels[from]);
                // A pour that both empties and fills is counted at its source.
                if other != cup && most > 0 && (emptied || levels[from] > 0) {
                    let on_face_anyway = extremes & !(1 << from | 1 << to) != 0;
                    visit(Pour::new(from, to), if on_face_anyway { 1 } else { most }, most)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
