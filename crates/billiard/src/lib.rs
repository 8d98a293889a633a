//! The fewest pours for three cups, or two and a tap, without a search.
//!
//! The states form a polygon, and a shortest solution is a billiard path in it that begins at the
//! start or at a corner. A Euclid-like induction finds the path through the goal in O(log V) rounds,
//! and constant memory. `docs/three-cups.md` teaches the idea.

mod exchange;
mod orbit;
mod plan;
mod polygon;
mod row;
mod walk;

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use cupful_core::{Outcome, Proof, Puzzle, Run, Solution, Solver, Tight};

use crate::plan::{Plan, Shortest};
use crate::polygon::{Line, Point, Polygon};

/// Up to this much water, walking a whole path beats the induction.
const SMALL_TOTAL: u64 = 150;
/// With more, a short walk still comes first: it costs little, and finds near goals far sooner.
const SHORT_WALK: i64 = 24;

/// The goal's points on the polygon's sides, other than corners: at most two for each cup.
type Targets = ArrayVec<Point, 6>;

/// The billiard method. It covers every puzzle of three cups, or of two cups and a tap.
///
/// ```
/// # use {cupful_billiard::Billiard, cupful_core::*};
/// let puzzle = Puzzle::with_tap(&[903_367_537, 110_015_286], Goal::any([442_313_400]))?;
/// assert_eq!(Billiard.solve(&puzzle).pours(), Some(660_832_124));
/// # Ok::<(), PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Billiard;

impl Solver for Billiard {
    fn name(&self) -> &'static str {
        "billiard"
    }

    #[inline]
    fn solve_in<'p>(&self, puzzle: &'p Puzzle, _: &mut Run<'_>) -> Outcome<'p> {
        solve(puzzle, if puzzle.total() <= SMALL_TOTAL { i64::MAX } else { SHORT_WALK }).0
    }
}

/// The rounds of induction that a puzzle takes; 0 if it needs none.
///
/// ```
/// # use cupful_core::*;
/// let puzzle = Puzzle::with_tap(&[903_367_537, 110_015_286], Goal::any([442_313_400]))?;
/// assert!((1..100).contains(&cupful_billiard::rounds(&puzzle)));
/// # Ok::<(), PuzzleError>(())
/// ```
pub fn rounds(puzzle: &Puzzle) -> u32 {
    solve(puzzle, 0).1
}

fn solve(puzzle: &Puzzle, longest_walk: i64) -> (Outcome<'_>, u32) {
    let (Ok(capacities), Ok(start)) = (puzzle.closed_capacities().try_into(), puzzle.closed_start().try_into()) else {
        return (Outcome::NotCovered("it takes three cups, or two cups and a tap"), 0);
    };
    let tight = Tight::new(capacities, puzzle.total());
    let polygon = &Polygon::new(&tight);
    let start = tight.above_floors(start).map(|level| level as i64);

    let (mut shortest, mut targets) = (Shortest::default(), Targets::new());
    _ = puzzle.for_each_goal_pattern::<3, ()>(|pattern| {
        let pattern = std::array::from_fn(|cup| pattern[cup].map(|level| level as i64 - tight.floors[cup] as i64));
        aim(polygon, start, pattern, &mut shortest, &mut targets);
        ControlFlow::Continue(())
    });

    let settled = walk::find_paths(polygon, start, &targets, longest_walk, &mut shortest);
    let rounds = if settled { 0 } else { orbit::find_paths(polygon, start, &targets, &mut shortest) };
    let outcome = match shortest.plan() {
        Some(plan) => Outcome::Solved(Solution::bouncing(puzzle, &plan.lead(polygon, start), plan.pours as u64)),
        None => Outcome::Impossible(Proof::Unreachable),
    };
    (outcome, rounds)
}

/// Reduces a pattern of levels to the few points where a shortest solution can first meet it.
#[inline]
fn aim(polygon: &Polygon, start: Point, pattern: [Option<i64>; 3], shortest: &mut Shortest, targets: &mut Targets) {
    let mut aim_at = |point: Point, shortest: &mut Shortest| {
        if point == start || polygon.is_corner(point) {
            shortest.offer(Plan::direct(start, point));
        } else if polygon.side_of(point).is_some() {
            targets.push(point);
        }
    };
    let total = polygon.total;
    let point = match pattern {
        [None, None, None] => start,
        [Some(a), Some(b), Some(c)] => [a, b, c],
        [Some(a), Some(b), None] => [a, b, total - a - b],
        [Some(a), None, Some(c)] => [a, total - a - c, c],
        [None, Some(b), Some(c)] => [total - b - c, b, c],
        _ => {
            let fixed = (0..3).find_map(|idle| Some(Line { idle, level: pattern[idle]? }));
            let Some(line) = fixed.filter(|line| (0..=polygon.capacities[line.idle]).contains(&line.level)) else {
                return;
            };
            // A pour can end in the middle of the line only if the line is a side, and then the first pour can.
            let near = (0..3).flat_map(|idle| polygon.ends(Line::through(start, idle)));
            for point in near.chain([start]).filter(|point| point[line.idle] == line.level) {
                shortest.offer(Plan::direct(start, point));
            }
            for end in polygon.ends(line) {
                aim_at(end, shortest);
            }
            return;
        }
    };
    if polygon.contains(point) {
        aim_at(point, shortest);
    }
}

#[cfg(test)]
mod tests {
    use cupful_core::Goal;

    use super::*;

    /// Small puzzles normally walk, so sweeps against the searches would never reach the induction.
    #[test]
    fn the_induction_agrees_with_the_walk_on_all_small_puzzles() {
        let triples =
            |[a, b, c]: [u64; 3]| (0..=a).flat_map(move |x| (0..=b).flat_map(move |y| (0..=c).map(move |z| [x, y, z])));
        let mut inductions = 0;
        for capacities in triples([9, 8, 7]) {
            for start in triples(capacities) {
                let setup = Puzzle::new(&capacities, Goal::Split(1)).unwrap().starting_from(&start).unwrap();
                for goal in triples(capacities).filter(|goal| goal.iter().sum::<u64>() == setup.total()) {
                    let puzzle = setup.with_goal(Goal::levels(goal)).unwrap();
                    let (outcome, rounds) = solve(&puzzle, 0);
                    assert_eq!(outcome.pours(), solve(&puzzle, i64::MAX).0.pours(), "{puzzle:?}");
                    if let Some(last) = outcome.solution().and_then(|solution| solution.steps().last()) {
                        assert_eq!(last.levels(), goal, "{puzzle:?}");
                    }
                    inductions += u32::from(rounds > 0);
                }
            }
        }
        assert!(inductions > 100_000);
    }
}
