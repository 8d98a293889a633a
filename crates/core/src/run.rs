use std::time::{Duration, Instant};

use crate::Limit;

/// What a solver may spend on one puzzle.
///
/// ```
/// # use {cupful_core::Budget, std::time::Duration};
/// let small = Budget { memory: 64 << 20, time: Some(Duration::from_secs(1)), ..Budget::default() };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Bytes; 2 GiB by default.
    pub memory: usize,
    /// No limit by default.
    pub time: Option<Duration>,
    /// The most threads of the current rayon pool to use; all by default.
    pub threads: usize,
}

impl Default for Budget {
    #[inline]
    fn default() -> Self {
        Self { memory: 2 << 30, time: None, threads: usize::MAX }
    }
}

/// The end that a search grows from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// From the start.
    Forward,
    /// From the goal.
    Backward,
}

/// How many new states a search found at each depth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    /// Layers from the start outwards.
    pub forward: Vec<u64>,
    /// Layers from the goal outwards.
    pub backward: Vec<u64>,
    /// Layers past the first [`KEPT`](Self::KEPT) of a side.
    pub omitted: u64,
}

impl Layers {
    /// Three cups can have billions of layers, all alike.
    pub const KEPT: usize = 100_000;

    /// All kept layers in order from the start to the goal.
    pub fn start_to_goal(&self) -> impl Iterator<Item = u64> {
        self.forward.iter().chain(self.backward.iter().rev()).copied()
    }

    fn push(&mut self, side: Side, size: u64) {
        let layers = match side {
            Side::Forward => &mut self.forward,
            Side::Backward => &mut self.backward,
        };
        if layers.len() < Self::KEPT {
            layers.push(size);
        } else {
            self.omitted += 1;
        }
    }
}

/// One attempt at a puzzle: the budget goes in, statistics come out. The clock starts when it is made.
///
/// ```
/// # use cupful_core::{Budget, Layers, Run};
/// let mut layers = Layers::default();
/// let show = |states| eprintln!("{states} states so far");
/// let run = Run::new(Budget::default()).recording(&mut layers).reporting(&show);
/// assert_eq!(run.states(), 0);
/// ```
pub struct Run<'a> {
    budget: Budget,
    deadline: Option<Instant>,
    states: u64,
    most_states: u64,
    ran_short: bool,
    delegate: Option<&'static str>,
    layers: Option<&'a mut Layers>,
    progress: Option<&'a (dyn Fn(u64) + Sync)>,
}

impl<'a> Run<'a> {
    /// Starts the clock.
    #[inline]
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            states: 0,
            most_states: u64::MAX,
            ran_short: false,
            delegate: None,
            layers: None,
            progress: None,
        }
    }

    /// Has a search note the size of each layer.
    #[must_use]
    pub fn recording(self, layers: &'a mut Layers) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Has a search report the states visited so far, many times a second.
    #[must_use]
    pub fn reporting(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The states visited; 0 for solvers that do not search.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// Whether some step was denied memory, so that a larger budget might give another outcome.
    #[inline]
    pub fn ran_short(&self) -> bool {
        self.ran_short
    }

    /// The solver that answered, if the one that was asked passed the puzzle on.
    #[inline]
    pub fn delegate(&self) -> Option<&'static str> {
        self.delegate
    }

    /// Notes which solver the puzzle is passed on to.
    #[inline]
    pub fn delegate_to(&mut self, solver: &'static str) {
        self.delegate = Some(solver);
    }

    /// Runs a search that gives up as if out of memory once it has visited about this many states.
    pub fn trying<T>(&mut self, states: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.most_states, self.states.saturating_add(states));
        let result = search(self);
        self.most_states = before;
        result
    }

    /// Begins a search, which has all of the memory budget.
    #[inline]
    pub fn meter(&mut self) -> Meter<'_, 'a> {
        if let Some(layers) = &mut self.layers {
            **layers = Layers::default();
        }
        Meter { free: self.budget.memory, unchecked_work: 0, run: self }
    }
}

/// A search's account of its memory, time and layers.
pub struct Meter<'r, 'a> {
    run: &'r mut Run<'a>,
    free: usize,
    unchecked_work: usize,
}

impl Meter<'_, '_> {
    /// About a tenth of a millisecond's work, so that reading the clock costs nothing.
    const WORK_BETWEEN_CHECKS: usize = 4096;

    /// The bytes not yet claimed.
    #[inline]
    pub fn free_memory(&self) -> usize {
        self.free
    }

    /// The most threads to use.
    pub fn threads(&self) -> usize {
        self.run.budget.threads.max(1)
    }

    /// Accounts for memory about to be allocated.
    ///
    /// # Errors
    /// If the budget does not have it.
    #[inline]
    pub fn claim(&mut self, bytes: usize) -> Result<(), Limit> {
        self.run.ran_short |= bytes > self.free;
        self.free = self.free.checked_sub(bytes).ok_or(Limit::Memory)?;
        Ok(())
    }

    /// Gives back claimed memory.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.free = self.free.saturating_add(bytes);
    }

    /// Makes room for `more` items in a vector whose whole capacity was claimed here.
    ///
    /// # Errors
    /// If the budget or the system does not have the memory.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if items.capacity() - items.len() >= more {
            return Ok(());
        }
        self.enlarge(items, more)
    }

    #[inline(never)]
    fn enlarge<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        // Small vectors grow fast, since copying is their cost. Near the limit, others need room too.
        let eager = items.capacity() * if items.capacity() < 4096 { 3 } else { 1 };
        let extra = eager.min(self.free / 4 / size_of::<T>().max(1)).max(more);
        self.claim(extra.saturating_mul(size_of::<T>()))?;
        (items.try_reserve_exact(items.capacity() - items.len() + extra)).map_err(|_| Limit::SystemMemory)
    }

    /// Accounts for handling about this many states, and now and then looks at the clock.
    ///
    /// # Errors
    /// If the time has run out, or the states that the search was [trying](Run::trying).
    #[inline]
    pub fn work(&mut self, states: usize) -> Result<(), Limit> {
        self.unchecked_work = self.unchecked_work.saturating_add(states);
        if self.unchecked_work < Self::WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        self.check_in()
    }

    #[cold]
    fn check_in(&mut self) -> Result<(), Limit> {
        self.unchecked_work = 0;
        if let Some(progress) = self.run.progress {
            progress(self.run.states);
        }
        if self.run.states > self.run.most_states {
            return Err(Limit::Memory);
        }
        if self.timer()() { Err(Limit::Time) } else { Ok(()) }
    }

    /// Tells any thread whether the time has run out.
    pub fn timer(&self) -> impl Fn() -> bool + Sync + use<> {
        let deadline = self.run.deadline;
        move || deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Notes a layer of newly visited states.
    #[inline]
    pub fn layer(&mut self, side: Side, states: usize) {
        self.run.states = self.run.states.saturating_add(states as u64);
        if let Some(layers) = &mut self.run.layers
            && states > 0
        {
            layers.push(side, states as u64);
        }
    }
}
