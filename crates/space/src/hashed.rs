use cupful_core::{Limit, Meter, Side};
use hashbrown::hash_table::{Entry, HashTable};

use crate::{Cups, Key, Node, Seen};

/// The visited states, in a hash table that stays small.
///
/// A pour between faces that does not end on a ridge can be poured back. So a forward search meets
/// such a state again only within two layers, and the table drops older ones whenever it is full.
pub struct Hashed<const N: usize, K> {
    table: HashTable<K>,
    claimed: usize,
    /// The most states to hold before a rebuild.
    limit: usize,
    side: Side,
    /// The ridge states among the first `retired` nodes.
    ridges: Vec<K>,
    retired: usize,
}

impl<const N: usize, K: Key<N>> Hashed<N, K> {
    /// An empty set for a search from this side.
    #[inline]
    pub fn new(side: Side) -> Self {
        Self { table: HashTable::new(), claimed: 0, limit: 0, side, ridges: Vec::new(), retired: 0 }
    }

    /// Whether the state is visited. Certain for a forward search's last layer and all of a backward one.
    #[inline(always)]
    pub fn contains(&self, state: K) -> bool {
        self.table.find(state.hash(), |&held| held == state).is_some()
    }

    #[inline(never)]
    fn rebuild(
        &mut self,
        more: usize,
        nodes: &[Node<K>],
        old: usize,
        cups: &Cups<N>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<(), Limit> {
        // Sorting out the ridges pays once the table would outgrow the cache, or if hardly any states are on one.
        if self.side == Side::Forward && (N <= 3 || nodes.len() > 1 << 13) {
            for nodes in nodes[self.retired..old].chunks(1024) {
                meter.work(nodes.len())?;
                for node in nodes.iter().filter(|node| cups.on_ridge(&node.state.unpack())) {
                    meter.reserve(&mut self.ridges, 8)?;
                    self.ridges.push(node.state);
                }
            }
            self.retired = old;
        }
        let kept = &nodes[self.retired..];
        let states = self.ridges.len() + kept.len() + more;
        self.clear_for(states, meter)?;
        // A half-empty table has half the false matches, each a mispredicted branch. That pays while it is in cache.
        let capacity = self.table.capacity();
        self.limit = if capacity < 1 << 17 { (capacity * 4 / 7).max(states * 3 / 2).min(capacity) } else { capacity };
        for state in self.ridges.iter().copied().chain(kept.iter().map(|node| node.state)) {
            meter.work(1)?;
            self.table.insert_unique(state.hash(), state, |held| held.hash());
        }
        Ok(())
    }

    /// Empties the table, and sizes it so that `states` leave most of it free.
    fn clear_for(&mut self, states: usize, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        let bytes = |buckets: usize| buckets.saturating_mul(size_of::<K>() + 1);
        let growth = match states {
            ..0x1000 => 8,
            0x1000..0x1_0000 => 4,
            _ => 2,
        };
        let amortised = (self.table.capacity() * 8).clamp(64, 1024);
        let mut buckets = (states * growth).max(amortised).next_power_of_two();
        while bytes(buckets) > meter.free_memory() / 2 + self.claimed && buckets / 2 > states * 3 / 2 + 8 {
            buckets /= 2;
        }
        if bytes(buckets) <= self.claimed {
            self.table.clear();
            return Ok(());
        }
        // The old table goes first, so the two never exist together.
        self.table = HashTable::new();
        meter.release(std::mem::take(&mut self.claimed));
        meter.claim(bytes(buckets))?;
        self.claimed = bytes(buckets);
        self.table.try_reserve(buckets / 8 * 7, |held| held.hash()).map_err(|_| Limit::SystemMemory)
    }
}

impl<const N: usize, K: Key<N>> Seen<N, K> for Hashed<N, K> {
    #[inline(always)]
    fn make_room(
        &mut self,
        more: usize,
        nodes: &[Node<K>],
        old: usize,
        cups: &Cups<N>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<(), Limit> {
        if self.table.len() + more <= self.limit {
            return Ok(());
        }
        self.rebuild(more, nodes, old, cups, meter)
    }

    #[inline(always)]
    fn insert(&mut self, state: K) -> bool {
        match self.table.entry(state.hash(), |&held| held == state, |held| held.hash()) {
            Entry::Occupied(_) => false,
            Entry::Vacant(slot) => {
                slot.insert(state);
                true
            }
        }
    }
}
