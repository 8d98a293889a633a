use std::ops::Range;

use cupful_core::{Limit, Meter, Pour};

use crate::{Cups, Key, Node, Trail};

/// Lists the predecessors of a few states at a time, for a search that goes backwards.
pub struct Predecessors<const N: usize, K> {
    cups: Cups<N>,
    batch: Vec<Node<K>>,
}

impl<const N: usize, K: Key<N>> Predecessors<N, K> {
    /// Enough for their cache misses to overlap.
    const BATCH: usize = 64;

    /// For these cups. It allocates nothing yet.
    pub fn new(cups: Cups<N>) -> Self {
        Self { cups, batch: Vec::new() }
    }

    /// Takes some nodes off the front of `queue`, which indexes the trail, and lists their predecessors.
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
        self.batch.clear();
        while self.batch.len() < Self::BATCH
            && let Some(parent) = queue.next()
        {
            let state = trail[parent].state;
            // Undoing the pour that it was found by, the other way, leads only to states listed with it.
            let listed = trail.pour_to_parent(parent).map(Pour::reversed);
            self.cups.try_for_each_arrival(
                &state.unpack(),
                #[inline(always)]
                |pour, amounts| {
                    if Some(pour) == listed {
                        return Ok(());
                    }
                    let count = usize::try_from(amounts.end - amounts.start).unwrap_or(usize::MAX);
                    meter.reserve(&mut self.batch, count.max(Self::BATCH))?;
                    let undo = |amount| Node { state: state.moved(pour.reversed(), amount), parent };
                    if count == 1 {
                        self.batch.push(undo(amounts.start));
                    } else {
                        self.batch.extend(amounts.map(undo));
                    }
                    Ok(())
                },
            )?;
        }
        Ok(&self.batch)
    }
}
