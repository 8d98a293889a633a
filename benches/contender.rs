//! The rows of the benchmark: our solvers and the peers, behind one interface.

use std::hint::black_box;
use std::ops::Range;

use cupful::{Bitset, Budget, Outcome, Puzzle, Run, Solver};
use cupful_harness::{Textbook, audit, solvers_and_reference};
use fastrand::Rng;

use crate::peer;

pub const BITSET_ONE_THREAD: &str = "bitset-1-thread";

/// A search may visit this many states over all the puzzles of one workload.
pub const MOST_STATES: u64 = 8_000_000;
/// The reference is some twenty times slower per state.
pub const MOST_TEXTBOOK_STATES: u64 = 200_000;

pub struct Contender {
    pub name: &'static str,
    pub most_states: u64,
    /// Converts the puzzles to the contender's own input, outside the timing.
    pub prepare: Box<Prepare>,
}

pub type Prepared = Result<Box<dyn Runner>, Absence>;
type Prepare = dyn Fn(&[Puzzle]) -> Prepared + Sync;

/// Why a contender sits out a workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    NotCovered(&'static str),
    OverLimit,
}

/// A checked attempt at one puzzle.
pub struct Probe {
    pub pours: Option<u64>,
    pub states: u64,
    /// What the replay of the steps found.
    pub fault: Option<String>,
}

pub trait Runner: Send {
    /// The timed call: solves these puzzles, keeping all that is needed to list the steps.
    fn solve(&self, puzzles: Range<usize>);

    /// Puts these puzzles in a new order.
    fn shuffle(&mut self, puzzles: Range<usize>, rng: &mut Rng);

    fn probe(&self, puzzle: usize) -> Result<Probe, Absence>;
}

pub fn all() -> Vec<Contender> {
    // Room for the most states, at their widest in these workloads.
    let budget = Budget { memory: 384 << 20, ..Budget::default() };
    let mut contenders = Vec::new();
    for solver in solvers_and_reference() {
        if solver.name() == Textbook.name() {
            contenders.push(ours(solver.name(), solver, Budget { memory: 64 << 20, ..budget }, MOST_TEXTBOOK_STATES));
        } else {
            contenders.push(ours(solver.name(), solver, budget, MOST_STATES));
        }
        if solver.name() == Bitset.name() {
            contenders.push(ours(BITSET_ONE_THREAD, solver, Budget { threads: 1, ..budget }, MOST_STATES));
        }
    }
    // The peers go before the slow reference, to be timed close to our solvers.
    let reference = contenders.pop();
    contenders.extend(peer::all().into_iter().chain(reference));
    contenders
}

fn ours(name: &'static str, solver: &'static dyn Solver, budget: Budget, most_states: u64) -> Contender {
    Contender {
        name,
        most_states,
        prepare: Box::new(move |puzzles| Ok(Box::new(Ours { solver, budget, puzzles: puzzles.to_vec() }))),
    }
}

struct Ours {
    solver: &'static dyn Solver,
    budget: Budget,
    puzzles: Vec<Puzzle>,
}

impl Runner for Ours {
    fn solve(&self, puzzles: Range<usize>) {
        let run = &mut Run::new(self.budget);
        for puzzle in &self.puzzles[puzzles] {
            black_box(&self.solver.solve_in(puzzle, run));
        }
    }

    fn shuffle(&mut self, puzzles: Range<usize>, rng: &mut Rng) {
        rng.shuffle(&mut self.puzzles[puzzles]);
    }

    fn probe(&self, puzzle: usize) -> Result<Probe, Absence> {
        let (puzzle, mut run) = (&self.puzzles[puzzle], Run::new(self.budget));
        match self.solver.solve_in(puzzle, &mut run) {
            Outcome::NotCovered(reason) => Err(Absence::NotCovered(reason)),
            Outcome::LimitReached(_) => Err(Absence::OverLimit),
            outcome => {
                let fault = audit(puzzle, &outcome, outcome.pours()).err().map(|fault| fault.to_string());
                Ok(Probe { pours: outcome.pours(), states: run.states(), fault })
            }
        }
    }
}
