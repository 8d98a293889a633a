use std::ops::Range;

use cupful_core::{Limit, Meter};

use crate::{Cups, Key, Node, Trail};

/// Lists the successors of a few states at a time, leaving out most of those that it has listed before.
///
/// Most pours end in one of the few ridge states, again and again. A small table remembers the last state
/// with each short hash, and asking it takes no branch, so it is far cheaper than asking [`Seen`](crate::Seen).
pub struct Successors<const N: usize, K> {
    cups: Cups<N>,
    recent: Vec<K>,
    batch: Vec<Node<K>>,
}

impl<const N: usize, K: Key<N>> Successors<N, K> {
    /// Parents per batch: enough for the cache misses of their successors to overlap.
    const MOST_PARENTS: usize = 32;
    /// As many as a second-level cache holds with ease.
    const MOST_RECENT: usize = 1 << 15;

    /// For these cups. It allocates nothing yet.
    pub fn new(cups: Cups<N>) -> Self {
        Self { cups, recent: Vec::new(), batch: Vec::new() }
    }

    /// Takes some parents off the front of `queue`, which indexes the trail, and lists their successors.
    ///
    /// # Errors
    /// If the budget runs out.
    #[inline(always)]
    pub fn take(
        &mut self,
        queue: &mut Range<usize>,
        trail: &Trail<N, K>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<&[Node<K>], Limit> {
        // Batches and the table grow with the search, so that a small one pays for neither.
        let parents = queue.len().min(1 + queue.start / 8).min(Self::MOST_PARENTS);
        let recent = (queue.end * (N - 2) * 2).clamp(16 * N, Self::MOST_RECENT);
        if self.batch.len() < parents * Cups::<N>::POURS || self.recent.len() < recent {
            self.grow(parents, recent, trail[0].state, meter)?;
        }
        meter.work(parents * N)?;
        let (batch, recent, mut length) = (self.batch.as_mut_slice(), self.recent.as_mut_slice(), 0);
        let mask = recent.len() - 1;
        for parent in queue.take(parents) {
            let (mut all, mut count, mut are_new) = ([[trail[parent].state; N]; N], 0, 0_u128);
            let all = all.as_flattened_mut();
            self.cups.for_each_successor(
                trail[parent].state,
                #[inline(always)]
                |state, _| {
                    let last = &mut recent[(state.rough_hash() >> 48) as usize & mask];
                    are_new |= u128::from(*last != state) << count;
                    (all[count], *last) = (state, state);
                    count += 1;
                },
            );
            while are_new != 0 {
                batch[length] = Node { state: all[are_new.trailing_zeros() as usize], parent };
                (length, are_new) = (length + 1, are_new & (are_new - 1));
            }
        }
        Ok(&batch[..length])
    }

    #[inline(never)]
    fn grow(&mut self, parents: usize, recent: usize, root: K, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        if self.batch.len() < parents * Cups::<N>::POURS {
            let more = 4 * parents * Cups::<N>::POURS - self.batch.len();
            meter.reserve(&mut self.batch, more)?;
            self.batch.resize(self.batch.len() + more, Node::root(root));
        }
        if self.recent.len() < recent {
            let length = (2 * recent).next_power_of_two().min(Self::MOST_RECENT);
            let more = length - self.recent.len();
            meter.reserve(&mut self.recent, more)?;
            self.recent.resize(length, root);
        }
        Ok(())
    }
}
