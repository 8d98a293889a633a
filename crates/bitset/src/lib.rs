//! Breadth-first search in which a set of states is a row of bits.
//!
//! A *state* is the level of every cup, and a *layer* is all the states that need the same number of pours.
//! After a pour some cup is empty or full, and such states are few enough to give each a number, its
//! *index* (`faces.rs`). For cups of 4, 3 and 1, the first one full:
//!
//! ```text
//! state     0,3,1  4,0,0  3,0,1  1,3,0  3,1,0  2,2,0  2,1,1  1,2,1
//! visited     0      1      1      1      0      0      0      0     after one pour
//! frontier    1      1      0      0      1      0      0      1     where one more pour leads
//! layer 2     1      0      0      0      1      0      0      1     frontier AND NOT visited
//! ```
//!
//! One machine word sifts 64 states, nothing is hashed, and threads can share a layer. No state remembers
//! its parent, only its layer's number: the way back goes to any predecessor whose number is one less.

mod faces;
mod frontier;
mod lanes;
mod visited;
mod worker;

use cupful_core::{Limit, Meter, Outcome, Pour, Puzzle, Run, Side, Solver, Stop, threads};
use cupful_space::{Algorithm, Cups, Found, Goals, Key, Search};

use crate::faces::Faces;
use crate::frontier::{MOST_THREADS, Packed};
use crate::visited::Visited;
use crate::worker::{Job, Worker};

/// Breadth-first search over bitsets. It declines a puzzle whose bitsets exceed the memory budget.
///
/// ```
/// # use {cupful_bitset::Bitset, cupful_core::*};
/// let puzzle = Puzzle::new(&[24, 13, 11, 5], Goal::Split(3))?;
/// assert_eq!(Bitset.solve(&puzzle).pours(), Some(6));
/// # Ok::<(), PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bitset;

/// A smaller layer is done before a second thread has woken up.
const LEAST_SHARED_LAYER: usize = 4000;
/// A pass over this many words, to see which are empty, takes as long as noting that for one state.
const WORDS_PER_STATE: usize = 32;

/// The layers found so far.
pub struct Flood<const N: usize> {
    faces: Faces<N>,
    start: [u64; N],
    visited: Visited,
    /// The successors of the last layer, visited ones among them. Each worker has found a part.
    frontier: Vec<Packed>,
    workers: Vec<Worker<N>>,
    /// The last layer's number, and its size.
    depth: u32,
    width: usize,
}

impl<const N: usize> Flood<N> {
    /// Layer 0.
    ///
    /// # Errors
    /// It declines if the bitsets are too large.
    pub fn new(cups: Cups<N>, start: [u64; N], meter: &mut Meter<'_, '_>) -> Result<Self, Stop> {
        let faces = Faces::new(cups, start.iter().sum()).ok_or(Stop::Declined("its bitsets would pass 2^32 bits"))?;
        // Each index has a visited bit, a byte for its depth, and a bit in the marks and in two frontiers.
        let least_memory = faces.words().saturating_mul(8 * 12);
        meter.claim(least_memory).map_err(|_| Stop::Declined("its bitsets exceed the memory budget"))?;
        meter.release(least_memory);

        let (visited, mut frontier) = (Visited::new(faces.words(), meter)?, vec![Packed::new(faces.words(), meter)?]);
        let mut worker = Worker::new(0, faces.words(), meter)?;
        if cups.extremes(&start) != 0 {
            visited.add_start(faces.index(&start));
        }
        worker::mark_successors(start, &faces, &visited, &mut worker.marks);
        worker.marks.pack(&mut frontier[0]);
        meter.layer(Side::Forward, 1);
        Ok(Self { faces, start, visited, frontier, workers: vec![worker], depth: 0, width: 1 })
    }

    /// Adds layers until one holds a goal, and returns that layer's goal with the lowest index.
    /// `is_goal` sees every state but the start, with its layer's number, and `note_width` each layer's size.
    ///
    /// # Errors
    /// If the budget runs out, or it must pause for another search that it races.
    pub fn spread(
        &mut self,
        is_goal: &(impl Fn([u64; N], u32) -> bool + Sync),
        note_width: &mut (impl FnMut(usize, &mut Meter<'_, '_>) -> Result<(), Limit> + Send),
        meter: &mut Meter<'_, '_>,
    ) -> Result<Option<[u64; N]>, Stop> {
        while self.frontier.iter().any(|part| !part.is_empty()) {
            if self.width >= LEAST_SHARED_LAYER && self.workers.len() == 1 && self.hire(meter)? {
                return threads::inside(|| self.spread(is_goal, note_width, meter));
            }
            meter.afford(self.width as u64 * (12 + 3 * Cups::<N>::POURS as u64 / 2))?;
            self.depth += 1;
            self.visited.prepare_for(self.depth, meter)?;

            // The workers take the frontier's new states, test them, and mark their successors.
            let (faces, visited, frontier, depth) = (&self.faces, &self.visited, &self.frontier, self.depth);
            let is_wide = self.width > 16 + faces.words() / WORDS_PER_STATE;
            let (out_of_time, busy) =
                (meter.timer(), if self.width < LEAST_SHARED_LAYER { 1 } else { self.workers.len() });
            let job = Job { faces, visited, frontier, depth, is_wide, workers: busy as u32, found: false.into() };
            threads::for_each(&mut self.workers[..busy], |worker| worker::work(worker, &job, is_goal, &out_of_time));

            self.width = self.workers[..busy].iter().map(|worker| worker.states).sum();
            meter.layer(Side::Forward, self.width);
            note_width(self.width, meter)?;
            meter.work(self.width)?;
            if self.workers[..busy].iter().any(|worker| worker.gave_up) {
                return Err(Limit::Time.into());
            }
            if let Some(goal) = self.workers.iter().filter_map(|worker| worker.goal).min() {
                return Ok(Some(self.faces.levels(goal)));
            }
            for (part, worker) in self.frontier.iter_mut().zip(&mut self.workers) {
                std::mem::swap(part, &mut worker.packed);
                worker.packed.clear();
            }
        }
        Ok(None)
    }

    /// The states of one layer after layer 0. This looks at every index.
    pub fn layer(&self, depth: u32) -> impl Iterator<Item = [u64; N]> {
        self.visited.layer(depth).map(|index| self.faces.levels(index))
    }

    /// Adds a worker for each further thread, and tells whether there is any.
    fn hire(&mut self, meter: &mut Meter<'_, '_>) -> Result<bool, Limit> {
        // They get only memory that the search can never need, so that they cannot change its outcome.
        let spare = meter.free_memory().saturating_sub(self.visited.most_further_memory());
        let affordable = meter.threads().min(MOST_THREADS).min(1 + spare / 4 / (8 * self.faces.words()));
        while affordable > self.workers.len() && threads::count() > self.workers.len() {
            self.frontier.push(Packed::new(self.faces.words(), meter)?);
            self.workers.push(Worker::new(self.workers.len(), self.faces.words(), meter)?);
        }
        Ok(self.workers.len() > 1)
    }

    /// The pours to a state of the last layer.
    fn walk_back(&self, mut state: [u64; N], meter: &mut Meter<'_, '_>) -> Result<Vec<Pour>, Limit> {
        let mut pours = Vec::new();
        meter.reserve(&mut pours, self.depth as usize)?;
        for depth in (1..self.depth).rev() {
            let stop_in_layer =
                |before| if self.visited.depth(self.faces.index(&before)) == depth { Err(before) } else { Ok(()) };
            let before =
                self.faces.cups.try_for_each_predecessor(state, stop_in_layer).expect_err("some state marked it");
            pours.push(Cups::pour_between(before, state));
            state = before;
        }
        pours.push(Cups::pour_between(self.start, state));
        pours.reverse();
        Ok(pours)
    }
}

struct ToGoal<'p, const N: usize> {
    flood: Flood<N>,
    goals: Goals<'p, N>,
}

impl<const N: usize> Search for ToGoal<'_, N> {
    fn run(&mut self, meter: &mut Meter<'_, '_>) -> Found {
        let Self { flood, goals } = self;
        let goal = flood.spread(&|levels, _| goals.contains(levels), &mut |_, _| Ok(()), meter)?;
        Ok(goal.map(|goal| flood.walk_back(goal, meter)).transpose()?)
    }
}

impl Algorithm for Bitset {
    fn begin<'p, const N: usize, K: Key<N>>(
        puzzle: &'p Puzzle,
        cups: Cups<N>,
        start: K,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Box<dyn Search + 'p>, Stop> {
        Ok(Box::new(ToGoal { flood: Flood::new(cups, start.unpack(), meter)?, goals: Goals::new(puzzle, &cups) }))
    }
}

impl Solver for Bitset {
    fn name(&self) -> &'static str {
        "bitset"
    }

    fn solve_in<'p>(&self, puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p> {
        cupful_space::solve::<Self>(puzzle, run)
    }
}

impl Bitset {
    /// The number of indexes for a puzzle of `N` closed cups, unless there are too many.
    pub fn bits<const N: usize>(puzzle: &Puzzle) -> Option<u64> {
        let cups = Cups::<N> { capacities: puzzle.closed_capacities().try_into().ok()? };
        Some(Faces::new(cups, puzzle.total())?.words() as u64 * 64)
    }
}
