use crate::{Budget, Outcome, Puzzle, Run};

/// An algorithm that finds the fewest pours. The same puzzle always gives the same steps.
///
/// ```
/// # use cupful_core::*;
/// struct AlreadyThere;
///
/// impl Solver for AlreadyThere {
///     fn name(&self) -> &'static str {
///         "already-there"
///     }
///
///     fn solve_in<'p>(&self, puzzle: &'p Puzzle, _: &mut Run<'_>) -> Outcome<'p> {
///         if puzzle.is_goal(puzzle.start()) {
///             Outcome::Solved(Solution::listed(puzzle, Vec::new()))
///         } else {
///             Outcome::NotCovered("it takes only puzzles that need no pour")
///         }
///     }
/// }
///
/// let puzzle = Puzzle::new(&[8, 5, 3], Goal::any([8]))?;
/// assert_eq!(AlreadyThere.solve(&puzzle).pours(), Some(0));
/// # Ok::<(), PuzzleError>(())
/// ```
pub trait Solver: Sync {
    /// The name on the command line and in reports.
    fn name(&self) -> &'static str;

    /// Solves within the run's budget, and leaves its statistics there.
    fn solve_in<'p>(&self, puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p>;

    /// Solves within the default budget: 2 GiB, and no time limit.
    fn solve<'p>(&self, puzzle: &'p Puzzle) -> Outcome<'p> {
        self.solve_in(puzzle, &mut Run::new(Budget::default()))
    }
}
