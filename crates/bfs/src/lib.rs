//! Breadth-first search from the start, with packed states in a hashbrown table.
//!
//! It visits every state nearer than the goal, whatever the goal's kind and the size of the levels.

use cupful_core::{Meter, Outcome, Pour, Puzzle, Run, Side, Solver};
use cupful_space::{Cups, Goals, Hashed, Key, Search, Stop, Tree, search};

/// Plain breadth-first search. It covers every puzzle.
///
/// ```
/// # use {cupful_bfs::Bfs, cupful_core::*};
/// let puzzle = Puzzle::new(&[24, 13, 11, 5], Goal::Split(3))?;
/// assert_eq!(Bfs.solve(&puzzle).pours(), Some(6));
/// # Ok::<(), PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bfs;

impl Solver for Bfs {
    fn name(&self) -> &'static str {
        "bfs"
    }

    fn solve_in<'p>(&self, puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p> {
        search::<Self>(puzzle, run)
    }
}

impl Search for Bfs {
    fn run<const N: usize, K: Key<N>>(
        puzzle: &Puzzle,
        cups: &Cups<N>,
        start: K,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Option<Vec<Pour>>, Stop> {
        let goals = Goals::new(puzzle, cups);
        let is_goal = goals.test();
        let mut tree = Tree::new(cups, Hashed::new(Side::Forward));
        tree.add_root(start, meter)?;
        while !tree.frontier().is_empty() {
            if let Some(goal) = tree.grow_forward(meter, is_goal)? {
                let mut pours = Vec::new();
                tree.trace(goal, &mut pours, meter)?;
                pours.reverse();
                return Ok(Some(pours));
            }
        }
        Ok(None)
    }
}
