//! Many puzzles at once within one memory budget.
//!
//! Each thread first tries with its share. A puzzle that finds that too little waits, and is then
//! solved alone with the whole budget. So answers do not depend on the number of threads.

use cupful::{Budget, Outcome, Puzzle, Run, Solver};

/// An outcome, and the solver that it came from.
pub struct Answer<'p> {
    pub solver: &'static str,
    pub outcome: Outcome<'p>,
}

impl<'p> Answer<'p> {
    #[inline]
    pub fn of(solver: &dyn Solver, puzzle: &'p Puzzle, run: &mut Run<'_>) -> Self {
        let outcome = solver.solve_in(puzzle, run);
        Self { solver: run.delegate().unwrap_or_else(|| solver.name()), outcome }
    }
}

pub struct Bulk {
    pub solver: &'static dyn Solver,
    whole: Budget,
    share: Budget,
}

impl Bulk {
    pub fn new(solver: &'static dyn Solver, whole: Budget) -> Self {
        // The allocator keeps what threads have freed, so their shares leave room for the search that follows.
        let memory = whole.memory / 2 / rayon::current_num_threads();
        Self { solver, whole, share: Budget { memory, threads: 1, ..whole } }
    }

    /// `None` if the puzzle must be solved [`alone`](Self::alone).
    #[inline]
    pub fn beside_others<'p>(&self, puzzle: &'p Puzzle) -> Option<Answer<'p>> {
        let run = &mut Run::new(self.share);
        let answer = Answer::of(self.solver, puzzle, run);
        (!run.ran_short()).then_some(answer)
    }

    pub fn alone<'p>(&self, puzzle: &'p Puzzle) -> Answer<'p> {
        Answer::of(self.solver, puzzle, &mut Run::new(self.whole))
    }
}
