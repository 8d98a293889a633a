use cupful_core::{Limit, Meter, Outcome, Pour, Proof, Puzzle, Run, Side, Solution};

use crate::key::Unpacked;
use crate::{Cups, Key};

/// Why a search ends without an answer.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// The budget ran out.
    Limit(Limit),
    /// The search does not take this puzzle, for the reason given.
    Declined(&'static str),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// A search, written once for every number of cups and width of key.
pub trait Search {
    /// The fewest pours from a start that is not itself a goal, or `None` if there is no way.
    ///
    /// # Errors
    /// If the budget runs out, or the search declines.
    fn run<const N: usize, K: Key<N>>(
        puzzle: &Puzzle,
        cups: &Cups<N>,
        start: K,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Option<Vec<Pour>>, Stop>;
}

/// Runs a search with the puzzle's number of cups and the narrowest key that holds its levels.
pub fn search<'p, S: Search>(puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p> {
    let meter = &mut run.meter();
    meter.layer(Side::Forward, 1);
    if puzzle.is_goal(puzzle.start()) {
        return Outcome::Solved(Solution::listed(puzzle, Vec::new()));
    }
    let found = match puzzle.closed_capacities().len() {
        1 => Ok(None),
        2 => with_cups::<S, 2>(puzzle, meter),
        3 => with_cups::<S, 3>(puzzle, meter),
        4 => with_cups::<S, 4>(puzzle, meter),
        5 => with_cups::<S, 5>(puzzle, meter),
        6 => with_cups::<S, 6>(puzzle, meter),
        7 => with_cups::<S, 7>(puzzle, meter),
        8 => with_cups::<S, 8>(puzzle, meter),
        _ => with_cups::<S, 9>(puzzle, meter),
    };
    match found {
        Ok(Some(pours)) => Outcome::Solved(Solution::listed(puzzle, pours)),
        Ok(None) => Outcome::Impossible(Proof::Unreachable),
        Err(Stop::Limit(limit)) => Outcome::LimitReached(limit),
        Err(Stop::Declined(reason)) => Outcome::NotCovered(reason),
    }
}

#[inline(never)]
fn with_cups<S: Search, const N: usize>(puzzle: &Puzzle, meter: &mut Meter<'_, '_>) -> Result<Option<Vec<Pour>>, Stop> {
    let capacities: [u64; N] = std::array::from_fn(|cup| puzzle.closed_capacities()[cup]);
    let start: [u64; N] = std::array::from_fn(|cup| puzzle.closed_start()[cup]);
    let highest = capacities.into_iter().fold(0, u64::max).min(puzzle.total());
    let cups = &Cups { capacities };
    if highest <= <u64 as Key<N>>::MAX_LEVEL {
        S::run(puzzle, cups, u64::pack(start), meter)
    } else if highest <= <u128 as Key<N>>::MAX_LEVEL {
        S::run(puzzle, cups, u128::pack(start), meter)
    } else {
        S::run(puzzle, cups, Unpacked::pack(start), meter)
    }
}
