//! The puzzle, its solutions, and the trait that every solver implements.
//!
//! Programs depend on the `cupful` crate, which re-exports this one.

mod error;
mod goal;
mod outcome;
mod puzzle;
mod run;
mod solution;
mod solver;
mod tight;

pub use error::PuzzleError;
pub use goal::{Amounts, Goal};
pub use outcome::{Limit, Outcome, Proof};
pub use puzzle::Puzzle;
pub use run::{Budget, Layers, Meter, Run, Side};
pub use solution::{Action, Pour, Solution, Step, Steps};
pub use solver::Solver;
pub use tight::Tight;

/// The most cups in a puzzle, not counting the tap.
pub const MAX_CUPS: usize = 8;

/// The largest capacity, level or amount: 10^18.
pub const MAX_AMOUNT: u64 = 1_000_000_000_000_000_000;

/// The most cups that a solver sees: the tap is one more.
const MAX_CLOSED_CUPS: usize = MAX_CUPS + 1;
