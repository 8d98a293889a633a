use cupful_core::{Limit, Meter};
use cupful_space::{Cups, Key};

use crate::Cost;

/// Lists a state's successors, leaving out most of those that have been offered as cheaply before.
///
/// Most pours end in one of a few states, again and again. A small table remembers the last state with each
/// short hash and its cost, and asking it takes no branch, so it is far cheaper than looking the state up.
pub struct Offers<const N: usize, K> {
    cups: Cups<N>,
    /// A cost that does not fit 64 bits is kept as the highest, and rules nothing out.
    recent: Vec<(K, u64)>,
    successors: [[(K, u64); N]; N],
}

impl<const N: usize, K: Key<N>> Offers<N, K> {
    /// As many as a second-level cache holds with ease.
    const MOST_RECENT: usize = 1 << 14;

    pub fn new(cups: Cups<N>, start: K) -> Self {
        Self { cups, recent: Vec::new(), successors: [[(start, 0); N]; N] }
    }

    /// The successors of a state that has this cost and index, each with its cost.
    #[inline(always)]
    pub fn after<'s>(
        &'s mut self,
        state: K,
        cost: Cost,
        index: usize,
        meter: &mut Meter<'_, '_>,
    ) -> Result<impl Iterator<Item = (K, Cost)> + use<'s, N, K>, Limit> {
        if self.recent.len() <= (2 * index * (N - 2)).min(Self::MOST_RECENT - 1) {
            let more = (3 * self.recent.len()).max(64);
            meter.reserve(&mut self.recent, more)?;
            self.recent.resize(self.recent.len() + more, (state, u64::MAX));
        }
        let (recent, all) = (self.recent.as_mut_slice(), self.successors.as_flattened_mut());
        let (mut count, mut are_new, mask) = (0, 0_u128, recent.len() - 1);
        self.cups.for_each_successor(
            state,
            #[inline(always)]
            |next, amount| {
                let price = u64::try_from(cost.after_pouring(amount).0).unwrap_or(u64::MAX);
                let last = &mut recent[(next.rough_hash() >> 48) as usize & mask];
                let is_dearer = (last.0 == next) & (last.1 <= price) & (last.1 < u64::MAX);
                *last = (next, std::hint::select_unpredictable(is_dearer, last.1, price));
                are_new |= u128::from(!is_dearer & (amount > 0)) << count;
                all[count] = (next, amount);
                count += 1;
            },
        );
        Ok(std::iter::from_fn(move || {
            let &(next, amount) = all.get(are_new.trailing_zeros() as usize)?;
            are_new &= are_new - 1;
            Some((next, cost.after_pouring(amount)))
        }))
    }
}
