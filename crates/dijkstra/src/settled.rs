use cupful_core::{Limit, Meter};
use cupful_space::{Cups, Key};

/// Lists a state's successors, leaving out most of those that are settled already.
///
/// Most pours end in one of a few such states. A small table remembers the last with each short hash, and
/// asking it takes no branch, so it is far cheaper than looking a state's cost up.
pub struct Settled<const N: usize, K> {
    cups: Cups<N>,
    recent: Vec<K>,
    successors: [[(K, u64); N]; N],
}

impl<const N: usize, K: Key<N>> Settled<N, K> {
    /// As many as a second-level cache holds with ease.
    const MOST_RECENT: usize = 1 << 15;

    pub fn new(cups: Cups<N>, start: K) -> Self {
        Self { cups, recent: Vec::new(), successors: [[(start, 0); N]; N] }
    }

    /// Notes that a state, which has this index, is settled. Returns its successors and the amounts that move.
    #[inline(always)]
    pub fn settle<'s>(
        &'s mut self,
        state: K,
        index: usize,
        meter: &mut Meter<'_, '_>,
    ) -> Result<impl Iterator<Item = (K, u64)> + use<'s, N, K>, Limit> {
        if self.recent.len() <= (2 * index * (N - 2)).min(Self::MOST_RECENT - 1) {
            let more = (3 * self.recent.len()).max(128);
            meter.reserve(&mut self.recent, more)?;
            self.recent.resize(self.recent.len() + more, state);
        }
        let (recent, all) = (self.recent.as_mut_slice(), self.successors.as_flattened_mut());
        let (mut count, mut are_new, mask) = (0, 0_u128, recent.len() - 1);
        let slot = |state: K| (state.rough_hash() >> 48) as usize & mask;
        recent[slot(state)] = state;
        self.cups.for_each_successor(
            state,
            #[inline(always)]
            |next, amount| {
                are_new |= u128::from(recent[slot(next)] != next) << count;
                all[count] = (next, amount);
                count += 1;
            },
        );
        Ok(std::iter::from_fn(move || {
            let place = are_new.trailing_zeros() as usize;
            are_new &= are_new.wrapping_sub(1);
            all.get(place).copied()
        }))
    }
}
