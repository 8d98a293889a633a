use cupful_core::{Limit, Meter};
use hashbrown::hash_table::{Entry, HashTable};

use crate::{Cups, Key, Trail};

/// The set of a [`Trail`]'s states. When its table is full it makes a new one from the trail, so two
/// tables never take memory at once.
pub struct Seen<const N: usize, K> {
    table: HashTable<K>,
    buckets: usize,
    /// The states that can be added before the next rebuild.
    room: usize,
    archive: Option<Archive<N, K>>,
}

/// What a forgetful set keeps of the old layers.
struct Archive<const N: usize, K> {
    cups: Cups<N>,
    /// The ridge states among the trail's first `length` nodes.
    ridges: Vec<K>,
    length: usize,
}

impl<const N: usize, K> Default for Seen<N, K> {
    fn default() -> Self {
        Self { table: HashTable::default(), buckets: 0, room: 0, archive: None }
    }
}

impl<const N: usize, K: Key<N>> Seen<N, K> {
    const BYTES_PER_BUCKET: usize = size_of::<K>() + 1;

    /// A set for a breadth-first search from the start, which stays small enough for the cache.
    ///
    /// A pour that ends off the ridges can be poured back, so the state that it leads to is at most one
    /// layer older than the state that it left. Of older layers, only ridge states can turn up again.
    pub fn forgetful(cups: Cups<N>) -> Self {
        Self { archive: Some(Archive { cups, ridges: Vec::new(), length: 0 }), ..Self::default() }
    }

    /// Whether it holds the state. A forgetful set is sure to hold the last three layers.
    #[inline(always)]
    pub fn contains(&self, state: K) -> bool {
        self.table.find(state.hash(), |&held| held == state).is_some()
    }

    /// Adds a state, and tells whether it is new. If so, it must be pushed on the trail.
    ///
    /// # Errors
    /// If the budget runs out.
    #[inline(always)]
    pub fn insert(&mut self, state: K, trail: &Trail<N, K>, meter: &mut Meter<'_, '_>) -> Result<bool, Limit> {
        if self.room == 0 {
            self.rebuild(trail, meter)?;
        }
        let Entry::Vacant(slot) = self.table.entry(state.hash(), |&held| held == state, |held| held.hash()) else {
            return Ok(false);
        };
        slot.insert(state);
        self.room -= 1;
        Ok(true)
    }

    #[inline(never)]
    fn rebuild(&mut self, trail: &Trail<N, K>, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        let (mut archive, mut kept) = (self.archive.take(), 0..trail.recent().end);
        if let Some(archive) = &mut archive {
            kept = trail.recent();
            archive.extend_to(kept.start, trail, meter)?;
        }
        let ridges = archive.as_ref().map_or(&[][..], |archive| &archive.ridges);
        let states = ridges.len() + kept.len();
        self.room = self.clear_for(states.max(trail.recent().end.min(128)), meter)? - states;
        for state in ridges.iter().copied().chain(trail.states(kept)) {
            meter.work(1)?;
            self.table.insert_unique(state.hash(), state, |held| held.hash());
        }
        self.archive = archive;
        Ok(())
    }

    /// Empties the table, sizes it for these states and more, and returns how many it should take in all.
    fn clear_for(&mut self, states: usize, meter: &mut Meter<'_, '_>) -> Result<usize, Limit> {
        let affordable = meter.free_memory() / Self::BYTES_PER_BUCKET / 2 + self.buckets;
        let (roomy, tight) = ((2 * states + 64).next_power_of_two(), (states * 3 / 2 + 16).next_power_of_two());
        let buckets = if roomy <= affordable { roomy } else { tight };
        if buckets > self.buckets {
            self.table = HashTable::default();
            meter.release(std::mem::take(&mut self.buckets) * Self::BYTES_PER_BUCKET);
            meter.claim(buckets.saturating_mul(Self::BYTES_PER_BUCKET))?;
            self.buckets = buckets;
        }
        self.table.clear();
        self.table.try_reserve(self.buckets / 8 * 7, |held| held.hash()).map_err(|_| Limit::SystemMemory)?;
        Ok(self.buckets / 8 * 7)
    }
}

impl<const N: usize, K: Key<N>> Archive<N, K> {
    fn extend_to(&mut self, length: usize, trail: &Trail<N, K>, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        for state in trail.states(self.length..length) {
            meter.work(1)?;
            if self.cups.on_ridge(&state.unpack()) {
                meter.reserve(&mut self.ridges, 8)?;
                self.ridges.push(state);
            }
        }
        self.length = length;
        Ok(())
    }
}
