use std::ops::{ControlFlow, Range};

use cupful_core::{Limit, Meter, Pour, Side};

use crate::{Cups, Key};

/// A set of visited states.
pub trait Seen<const N: usize, K> {
    /// Prepares for `more` insertions. `nodes` are all states so far; the first `old` of them lie
    /// two or more layers before the one being expanded.
    ///
    /// # Errors
    /// If the budget runs out.
    fn make_room(
        &mut self,
        more: usize,
        nodes: &[Node<K>],
        old: usize,
        cups: &Cups<N>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<(), Limit>;

    /// Adds a state, and tells whether it is new.
    fn insert(&mut self, state: K) -> bool;
}

/// A visited state, and the pour between it and the node that it was found from.
#[derive(Clone, Copy, Debug)]
pub struct Node<K> {
    /// The levels.
    pub state: K,
    /// The parent's index, above a byte each for the source and the receiver.
    link: u64,
}

impl<K> Node<K> {
    const ROOT: u64 = u64::MAX;

    #[inline(always)]
    fn child(state: K, parent: usize, pour: Pour) -> Self {
        Self { state, link: (parent as u64) << 16 | u64::from(pour.to) << 8 | u64::from(pour.from) }
    }

    #[inline(always)]
    fn pour(&self) -> Pour {
        Pour { from: self.link as u8, to: (self.link >> 8) as u8 }
    }
}

/// A breadth-first search in progress: its nodes in the order found, which is also its queue.
///
/// New states are appended unchecked and then sifted through the visited set in batches, which lets
/// their cache misses overlap.
pub struct Tree<const N: usize, K, S> {
    /// The visited states.
    pub seen: S,
    cups: Cups<N>,
    nodes: Vec<Node<K>>,
    /// Nodes from here on have not been sifted.
    sifted: usize,
    /// Where the last three layers begin, the newest first.
    layer_starts: [usize; 3],
    /// The last successor with each short hash. Most pours repeat one, and stop here.
    recent: Vec<K>,
}

/// The index of the first new node that is a target, if any.
type Found = Result<Option<usize>, Limit>;

impl<const N: usize, K: Key<N>, S: Seen<N, K>> Tree<N, K, S> {
    const BATCH: usize = 256;
    const MOST_RECENT: usize = 1 << 15;
    const MOST_PREDICTABLE: usize = 1500;

    /// A tree with no nodes.
    #[inline]
    pub fn new(cups: &Cups<N>, seen: S) -> Self {
        Self { seen, cups: *cups, nodes: Vec::new(), sifted: 0, layer_starts: [0; 3], recent: Vec::new() }
    }

    /// The indexes of the last layer's nodes.
    #[inline]
    pub fn frontier(&self) -> Range<usize> {
        self.layer_starts[0]..self.nodes.len()
    }

    /// The states of these nodes.
    #[inline]
    pub fn states(&self, nodes: Range<usize>) -> impl Iterator<Item = K> {
        self.nodes[nodes].iter().map(|node| node.state)
    }

    /// The index of a state among these nodes.
    pub fn position(&self, nodes: Range<usize>, state: K) -> Option<usize> {
        nodes.into_iter().find(|&node| self.nodes[node].state == state)
    }

    /// The state of a node.
    pub fn state(&self, node: usize) -> K {
        self.nodes[node].state
    }

    /// Appends the pours between a node and its root, beginning at the node, and returns the root.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn trace(&self, mut node: usize, pours: &mut Vec<Pour>, meter: &mut Meter<'_, '_>) -> Result<K, Limit> {
        while self.nodes[node].link != Node::<K>::ROOT {
            let room = if pours.is_empty() { 64 } else { 1 };
            meter.reserve(pours, room)?;
            pours.push(self.nodes[node].pour());
            node = (self.nodes[node].link >> 16) as usize;
        }
        Ok(self.nodes[node].state)
    }

    /// Begins a layer, and returns the one before it.
    #[inline(always)]
    pub fn open_layer(&mut self) -> Range<usize> {
        let frontier = self.frontier();
        self.layer_starts = [self.nodes.len(), self.layer_starts[0], self.layer_starts[1]];
        frontier
    }

    /// Adds a state with no parent to the open layer, unless it is visited.
    ///
    /// # Errors
    /// If the budget runs out.
    #[inline]
    pub fn add_root(&mut self, state: K, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        meter.work(1)?;
        self.seen.make_room(1, &self.nodes, self.layer_starts[2], &self.cups, meter)?;
        if self.seen.insert(state) {
            self.push_root(state, meter)?;
        }
        Ok(())
    }

    /// Adds a state with no parent to the open layer, and leaves the visited set alone.
    ///
    /// # Errors
    /// If the budget runs out.
    #[inline]
    pub fn push_root(&mut self, state: K, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        let first_room = if N <= 3 { 64 } else { 256 };
        let room = if self.nodes.is_empty() { first_room } else { 1 };
        meter.reserve(&mut self.nodes, room)?;
        self.nodes.push(Node { state, link: Node::<K>::ROOT });
        self.sifted = self.nodes.len();
        Ok(())
    }

    /// Adds the layer of states one pour after the last, up to the first target among them.
    ///
    /// # Errors
    /// If the budget runs out.
    #[inline(always)]
    pub fn grow_forward(&mut self, meter: &mut Meter<'_, '_>, is_target: impl Fn(K) -> bool) -> Found {
        let mut parents = self.open_layer();
        let mut found = None;
        while found.is_none() && !parents.is_empty() {
            // Short batches at first, so that little is wasted past a near target.
            let batch = parents.len().min(4 + parents.start / 8).min(Self::BATCH / N);
            self.append_successors(parents.start..parents.start + batch, meter)?;
            parents.start += batch;
            meter.work(batch)?;
            found = self.sift(meter, &is_target)?;
        }
        meter.layer(Side::Forward, self.frontier().len());
        Ok(found)
    }

    #[inline(always)]
    fn append_successors(&mut self, parents: Range<usize>, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        if self.recent.len() < (self.nodes.len() * (N - 2) * 2).clamp(1, Self::MOST_RECENT) {
            self.widen_recent(meter)?;
        }
        meter.reserve(&mut self.nodes, parents.len() * Cups::<N>::POURS)?;
        // Among many states, which pours are new cannot be predicted.
        if N > 3 && self.nodes.len() > Self::MOST_PREDICTABLE {
            self.filter_successors::<false>(parents);
        } else {
            self.filter_successors::<true>(parents);
        }
        Ok(())
    }

    /// Appends the successors that are not recent. Without `BRANCH`, it writes all and steps over those.
    #[inline(always)]
    fn filter_successors<const BRANCH: bool>(&mut self, parents: Range<usize>) {
        let (cups, recent, mut length) = (self.cups, self.recent.as_mut_slice(), self.nodes.len());
        assert!(parents.end <= length && parents.len() * Cups::<N>::POURS <= self.nodes.capacity() - length);
        let (nodes, Some(mask)) = (self.nodes.as_mut_ptr(), recent.len().checked_sub(1)) else {
            return;
        };
        // SAFETY: parents are below the old length, each writes at most `POURS` nodes, for which there
        // is spare capacity, and `length` only steps over nodes that were written.
        #[expect(unsafe_code, reason = "`push` would branch, and keep the length in memory")]
        unsafe {
            for parent in parents {
                let state = (*nodes.add(parent)).state;
                let checksum = state.checksum();
                cups.for_each_pour(
                    &state.unpack(),
                    #[inline(always)]
                    |pour, amount| {
                        let (next, checksum) = (state.moved(pour, amount), K::checksum_after(checksum, pour, amount));
                        let last = &mut recent[(checksum >> 48) as usize & mask];
                        let is_new = *last != next.identity(checksum);
                        if is_new || !BRANCH {
                            *last = next.identity(checksum);
                            nodes.add(length).write(Node::child(next, parent, pour));
                            length += usize::from(is_new);
                        }
                    },
                );
            }
            self.nodes.set_len(length);
        }
    }

    #[inline(never)]
    fn widen_recent(&mut self, meter: &mut Meter<'_, '_>) -> Result<(), Limit> {
        let old = self.recent.len();
        let wider = (old * 4).clamp(if N <= 3 { 128 } else { 512 }, Self::MOST_RECENT);
        meter.reserve(&mut self.recent, wider - old)?;
        if old == 0 {
            let root = self.nodes[0].state;
            self.recent.resize(wider, root.identity(root.checksum()));
        }
        // Copies keep every state where the wider mask looks for it.
        while self.recent.len() < wider {
            self.recent.extend_from_within(..);
        }
        Ok(())
    }

    /// Adds the layer of states on faces one pour before the last, up to the first target among them.
    ///
    /// # Errors
    /// If the budget runs out.
    #[inline]
    pub fn grow_backward(&mut self, meter: &mut Meter<'_, '_>, is_target: impl Fn(K) -> bool) -> Found {
        let mut found = None;
        for parent in self.open_layer() {
            let node = self.nodes[parent];
            // The line of states that this node was found on has been listed already.
            let listed = node.pour().reversed();
            let extremes = self.cups.extremes(&node.state.unpack());
            if extremes.is_power_of_two() {
                meter.reserve(&mut self.nodes, N)?;
                self.cups.for_each_neighbour(node.state, extremes.trailing_zeros() as usize, listed, |before, pour| {
                    self.nodes.push(Node::child(before, parent, pour));
                });
                found = self.sift_if_due(meter, &is_target)?;
            } else {
                found = self.append_lines(parent, listed, meter, &is_target)?;
            }
            if found.is_some() {
                break;
            }
        }
        if found.is_none() {
            meter.work(self.nodes.len() - self.sifted)?;
            found = self.sift(meter, &is_target)?;
        }
        meter.layer(Side::Backward, self.frontier().len());
        Ok(found)
    }

    /// Appends a ridge state's predecessors a batch at a time, since there can be 10^18.
    #[inline(never)]
    fn append_lines(
        &mut self,
        parent: usize,
        listed: Pour,
        meter: &mut Meter<'_, '_>,
        is_target: &impl Fn(K) -> bool,
    ) -> Found {
        let (cups, state) = (self.cups, self.nodes[parent].state);
        let flow = cups.for_each_arrival(&state.unpack(), |pour, mut least, most| {
            while least <= most && pour != listed {
                let end = (most + 1).min(least + Self::BATCH as u64);
                stop_at(meter.reserve(&mut self.nodes, (end - least) as usize).map(|()| None))?;
                self.nodes
                    .extend((least..end).map(|amount| Node::child(state.moved(pour.reversed(), amount), parent, pour)));
                least = end;
                stop_at(self.sift_if_due(meter, is_target))?;
            }
            ControlFlow::Continue(())
        });
        flow.break_value().unwrap_or(Ok(None))
    }

    #[inline(always)]
    fn sift_if_due(&mut self, meter: &mut Meter<'_, '_>, is_target: &impl Fn(K) -> bool) -> Found {
        let waiting = self.nodes.len() - self.sifted;
        if waiting < Self::BATCH.min(16 + self.sifted / 4) {
            return Ok(None);
        }
        meter.work(waiting)?;
        self.sift(meter, is_target)
    }

    /// Keeps the appended nodes that are new, up to the first target.
    #[inline(always)]
    fn sift(&mut self, meter: &mut Meter<'_, '_>, is_target: &impl Fn(K) -> bool) -> Found {
        let (kept, offered) = self.nodes.split_at_mut(self.sifted);
        self.seen.make_room(offered.len(), kept, self.layer_starts[2], &self.cups, meter)?;
        let (mut fresh, mut found) = (0, None);
        for index in 0..offered.len() {
            let node = offered[index];
            if self.seen.insert(node.state) {
                offered[fresh] = node;
                fresh += 1;
                if is_target(node.state) {
                    found = Some(self.sifted + fresh - 1);
                    break;
                }
            }
        }
        self.sifted += fresh;
        self.nodes.truncate(self.sifted);
        Ok(found)
    }
}

#[inline(always)]
fn stop_at(found: Found) -> ControlFlow<Found> {
    match found {
        Ok(None) => ControlFlow::Continue(()),
        end => ControlFlow::Break(end),
    }
}
