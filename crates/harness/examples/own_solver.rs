//! Adds a solver of its own, iterative deepening, and cross-validates it.
//! Run it with `cargo run --release -p cupful-harness --example own_solver`.

use cupful::{Outcome, Pour, Puzzle, Run, Solution, Solver};
use cupful_harness::{Sweep, cross_validate};

struct Deepening;

impl Solver for Deepening {
    fn name(&self) -> &'static str {
        "deepening"
    }

    fn solve_in<'p>(&self, puzzle: &'p Puzzle, _: &mut Run<'_>) -> Outcome<'p> {
        match (0..=4).find_map(|pours| dive(puzzle, puzzle.closed_start(), pours)) {
            Some(pours) => Outcome::Solved(Solution::listed(puzzle, pours)),
            // Finding nothing this near proves nothing, so the answer is not "impossible".
            None => Outcome::NotCovered("it looks only four pours ahead"),
        }
    }
}

/// Exactly this many pours to the goal. A tap is simply one more closed cup.
fn dive(puzzle: &Puzzle, levels: &[u64], pours: u32) -> Option<Vec<Pour>> {
    if pours == 0 {
        return puzzle.is_goal(levels).then(Vec::new);
    }
    let cups = levels.len();
    (0..cups).flat_map(|from| (0..cups).map(move |to| (from, to))).find_map(|(from, to)| {
        let amount = levels[from].min(puzzle.closed_capacities()[to] - levels[to]);
        if from == to || amount == 0 {
            return None;
        }
        let mut next = levels.to_vec();
        next[from] -= amount;
        next[to] += amount;
        Some([vec![Pour::new(from, to)], dive(puzzle, &next, pours - 1)?].concat())
    })
}

fn main() -> Result<(), String> {
    let report = cross_validate(&[&Deepening], &Sweep::exhaustive(3));
    if let Some(disagreement) = report.disagreements.first() {
        return Err(disagreement.to_string());
    }
    let tally = report.tallies[0];
    println!("{}: {} answers right, {} puzzles declined", tally.solver, tally.checked, tally.declined);
    Ok(())
}
