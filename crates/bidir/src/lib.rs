//! Breadth-first search from both ends, which meet in the middle.
//!
//! Pours are not reversible, so the backward side uses real predecessors: those on faces. A ridge
//! state has whole lines of them, and a goal with wildcards is a whole set, so each turn goes to the
//! side whose next layer costs less, and the goal's states are listed only when that is the cheaper move.

use std::ops::ControlFlow;

use cupful_core::{Limit, Meter, Outcome, Pour, Puzzle, Run, Side, Solver};
use cupful_space::{Cups, Goals, Hashed, Key, Search, Stop, Tree, search};

/// Bidirectional breadth-first search. It covers every puzzle.
///
/// ```
/// # use {cupful_bidir::Bidir, cupful_core::*};
/// let puzzle = Puzzle::new(&[8, 5, 3], Goal::levels([4, 4, 0]))?;
/// assert_eq!(Bidir.solve(&puzzle).pours(), Some(7));
/// # Ok::<(), PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bidir;

impl Solver for Bidir {
    fn name(&self) -> &'static str {
        "bidir"
    }

    fn solve_in<'p>(&self, puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p> {
        search::<Self>(puzzle, run)
    }
}

type Half<const N: usize, K> = Tree<N, K, Hashed<N, K>>;

impl Search for Bidir {
    fn run<const N: usize, K: Key<N>>(
        puzzle: &Puzzle,
        cups: &Cups<N>,
        start: K,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Option<Vec<Pour>>, Stop> {
        let goals = Goals::new(puzzle, cups);
        let is_goal = goals.test();
        let listing_cost = goals.most_on_faces();
        if listing_cost == 0 {
            // No pour ends in a goal, so the backward side has run out already.
            return Ok(None);
        }
        let mut forward = Tree::new(cups, Hashed::new(Side::Forward));
        let mut backward = Tree::new(cups, Hashed::new(Side::Backward));
        forward.add_root(start, meter)?;

        // The start goes first, as it may lie on no face, where the backward side would miss it.
        loop {
            if let Some(goal) = forward.grow_forward(meter, is_goal)? {
                return join(&forward, Some(goal), &backward, None, meter);
            }
            if forward.frontier().is_empty() {
                return Ok(None);
            }
            // A search of a few dozen states is over before a second side is set up.
            if listing_cost <= forward_cost(&forward) && forward.frontier().end > 2 * Cups::<N>::POURS {
                break;
            }
        }
        goals.for_each_on_a_face(|levels| backward.add_root(K::pack(levels), meter))?;
        meter.layer(Side::Backward, backward.frontier().len());

        let mut cost_behind = backward_cost(&backward, cups, meter)?;
        while !forward.frontier().is_empty() && !backward.frontier().is_empty() {
            // Sides that have not met before can only meet in each other's last layer.
            if forward_cost(&forward) <= cost_behind {
                if let Some(node) = forward.grow_forward(meter, |state| backward.seen.contains(state))? {
                    let twin = backward.position(backward.frontier(), forward.state(node));
                    return join(&forward, Some(node), &backward, twin, meter);
                }
            } else if let Some(node) = backward.grow_backward(meter, |state| forward.seen.contains(state))? {
                let twin = forward.position(forward.frontier(), backward.state(node));
                return join(&forward, twin, &backward, Some(node), meter);
            } else {
                cost_behind = backward_cost(&backward, cups, meter)?;
            }
        }
        Ok(None)
    }
}

/// The work of the next forward layer, in units of one predecessor. Most pours cost far less than that.
#[inline]
fn forward_cost<const N: usize, K: Key<N>>(forward: &Half<N, K>) -> u64 {
    forward.frontier().len() as u64 * (1 + Cups::<N>::POURS as u64 / 6)
}

/// The predecessors of the last backward layer.
#[inline]
fn backward_cost<const N: usize, K: Key<N>>(
    backward: &Half<N, K>,
    cups: &Cups<N>,
    meter: &mut Meter<'_, '_>,
) -> Result<u64, Limit> {
    let mut cost = 0_u64;
    for levels in backward.states(backward.frontier()).map(K::unpack) {
        meter.work(1)?;
        if cups.on_ridge(&levels) {
            _ = cups.for_each_arrival::<()>(&levels, |_, least, most| {
                cost = cost.saturating_add(most - least + 1);
                ControlFlow::Continue(())
            });
        } else {
            cost = cost.saturating_add(N as u64 - 1);
        }
    }
    Ok(cost)
}

/// The pours from the start to a node, and on from its twin to the goal.
fn join<const N: usize, K: Key<N>>(
    forward: &Half<N, K>,
    node: Option<usize>,
    backward: &Half<N, K>,
    twin: Option<usize>,
    meter: &mut Meter<'_, '_>,
) -> Result<Option<Vec<Pour>>, Stop> {
    let mut pours = Vec::new();
    forward.trace(node.expect("the sides meet in their last layers"), &mut pours, meter)?;
    pours.reverse();
    if let Some(twin) = twin {
        backward.trace(twin, &mut pours, meter)?;
    }
    Ok(Some(pours))
}
