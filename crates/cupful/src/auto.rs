use cupful_core::{Goal, Limit, Outcome, Proof, Puzzle, Run, Solution, Solver};
use cupful_gcd::Cola;

use crate::reduce::{Reduced, common_divisor};
use crate::{Bfs, Bidir, Billiard, Bitset, Gcd, proofs};

/// The default solver: cheap proofs of impossibility, then the fastest algorithm for the puzzle's shape.
///
/// ```
/// use cupful::{Auto, Budget, Goal, Puzzle, Run, Solver};
///
/// let puzzle = Puzzle::new(&[10_000, 5001, 4999], Goal::levels([5000, 5000, 0]))?;
/// let mut run = Run::new(Budget::default());
/// assert_eq!(Auto.solve_in(&puzzle, &mut run).pours(), Some(9999));
/// assert_eq!(run.delegate(), Some("billiard"));
/// # Ok::<(), cupful::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Auto;

impl Solver for Auto {
    fn name(&self) -> &'static str {
        "auto"
    }

    #[inline]
    fn solve_in<'p>(&self, puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p> {
        let Some(cola) = Cola::of(puzzle) else {
            return solve_any(puzzle, run);
        };
        // The formula fails exactly when the total or the common divisor rules the halves out.
        let outcome = cola.solve();
        if let Outcome::Solved(_) = outcome {
            run.delegate_to(Gcd.name());
        }
        outcome
    }
}

#[inline(never)]
fn solve_any<'p>(puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p> {
    // The billiard is about as quick as the proofs, so here they only supply the reason.
    if puzzle.closed_capacities().len() == 3 {
        let outcome = Billiard.solve_in(puzzle, run);
        if let Outcome::Impossible(why) = outcome
            // If a pour can end in the goal, only a common divisor can rule it out.
            && (why != Proof::Unreachable || common_divisor(puzzle) > 1)
            && let Some(proof) = proofs::find(puzzle, || common_divisor(puzzle))
        {
            return Outcome::Impossible(proof);
        }
        run.delegate_to(Billiard.name());
        return outcome;
    }
    if puzzle.is_goal(puzzle.start()) {
        return Outcome::Solved(Solution::listed(puzzle, Vec::new()));
    }
    let divisor = common_divisor(puzzle);
    if let Some(proof) = proofs::find(puzzle, || divisor) {
        return Outcome::Impossible(proof);
    }
    match Reduced::of(puzzle, divisor) {
        Some(reduced) => reduced.restore(Auto.solve_in(&reduced.puzzle, run), puzzle),
        None => search(puzzle, run),
    }
}

fn search<'p>(puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p> {
    if puzzle.closed_capacities().len() < 3 {
        return delegate(&Bfs, puzzle, run);
    }
    let is_out_of_room =
        |outcome: &Outcome<'_>| !outcome.is_answer() && !matches!(outcome, Outcome::LimitReached(Limit::Time));
    let trial = bidir_trial(puzzle);
    let two_way = run.trying(trial.unwrap_or(u64::MAX), |run| delegate(&Bidir, puzzle, run));
    if !is_out_of_room(&two_way) {
        return two_way;
    }
    // Bitmaps visit more states, but hold each in a fraction of the memory.
    let bitmaps = delegate(&Bitset, puzzle, run);
    if !is_out_of_room(&bitmaps) {
        return bitmaps;
    }
    run.delegate_to(Bidir.name());
    if trial.is_some() { Bidir.solve_in(puzzle, run) } else { two_way }
}

/// With four large cups of like size and an exact goal that is far, two-way search saves too little to
/// beat bitmaps. The goal counts as far if it is not found within this many states.
fn bidir_trial(puzzle: &Puzzle) -> Option<u64> {
    const LEAST_BITS: u64 = 1 << 18;
    let is_exact = || matches!(puzzle.goal(), Goal::Levels(levels) if levels.iter().flatten().count() >= 3);
    let is_balanced = || puzzle.capacities().iter().all(|&capacity| capacity >= puzzle.total() / 16);
    let bits = (puzzle.total() > 200 && is_exact() && is_balanced()).then(|| Bitset::bits::<4>(puzzle))??;
    (bits >= LEAST_BITS).then_some(bits / 48)
}

fn delegate<'p>(solver: &impl Solver, puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p> {
    run.delegate_to(solver.name());
    solver.solve_in(puzzle, run)
}
