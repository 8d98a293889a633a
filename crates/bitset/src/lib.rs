//! Breadth-first search whose visited set and frontier are bitsets over the faces.
//!
//! A state costs a bit or two, not a hash-table entry. A wide layer is a bitmap, expanded in vector
//! lanes on several threads. A thin one is the list of its set bits, so it touches only their words.

mod bitmap;
mod faces;
mod lanes;
mod visited;
mod wide;

use std::ops::Range;

use cupful_core::{Limit, Meter, Outcome, Pour, Puzzle, Run, Solver};
use cupful_space::{Cups, Goals, Key, Search, Stop, Tree, search};

use crate::faces::Faces;
use crate::visited::Visited;
use crate::wide::Wide;

/// Breadth-first search over bitsets. It declines a puzzle whose bitmaps exceed the memory budget.
///
/// ```
/// # use {cupful_bitset::Bitset, cupful_core::*};
/// let puzzle = Puzzle::new(&[24, 13, 11, 5], Goal::Split(3))?;
/// assert_eq!(Bitset.solve(&puzzle).pours(), Some(6));
/// # Ok::<(), PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bitset;

impl Bitset {
    /// The size of one bitmap for a puzzle of `N` closed cups, unless it is too large to try.
    pub fn bits<const N: usize>(puzzle: &Puzzle) -> Option<u64> {
        let cups = Cups::<N> { capacities: puzzle.closed_capacities().try_into().ok()? };
        Some(Faces::new(&cups, puzzle.total())?.words() as u64 * 64)
    }
}

impl Solver for Bitset {
    fn name(&self) -> &'static str {
        "bitset"
    }

    fn solve_in<'p>(&self, puzzle: &'p Puzzle, run: &mut Run<'_>) -> Outcome<'p> {
        search::<Self>(puzzle, run)
    }
}

/// A run of wide layers between thin ones.
struct Stretch {
    /// The nodes of the thin layer before it.
    entry: Range<usize>,
    /// The wide layers expanded before it began, and when it ended.
    ranks: Range<u32>,
}

impl Search for Bitset {
    fn run<const N: usize, K: Key<N>>(
        puzzle: &Puzzle,
        cups: &Cups<N>,
        start: K,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Option<Vec<Pour>>, Stop> {
        let faces = &Faces::new(cups, puzzle.total()).ok_or(Stop::Declined("its bitmaps would pass 2^32 bits"))?;
        // Visited, frontier, next layer, and one for the depths.
        let least_memory = 4 * faces.words() * size_of::<u64>();
        meter.claim(least_memory).map_err(|_| Stop::Declined("its bitmaps exceed the memory budget"))?;
        meter.release(least_memory);

        let goals = &Goals::new(puzzle, cups);
        let is_goal = goals.test();
        let mut tree = Tree::new(cups, Visited::new(faces, meter)?);
        if cups.extremes(&start.unpack()) == 0 {
            tree.push_root(start, meter)?;
        } else {
            tree.add_root(start, meter)?;
        }
        let mut wide = Wide::new(faces, goals);
        let mut stretches = Vec::new();
        while !tree.frontier().is_empty() {
            let goal = if tree.frontier().len() < wide.least_layer() {
                tree.grow_forward(meter, is_goal)?
            } else {
                grow_wide(&mut tree, &mut wide, &mut stretches, meter)?
            };
            if let Some(goal) = goal {
                return Ok(Some(walk_back(goal, &tree, &wide, &stretches, cups, meter)?));
            }
        }
        Ok(None)
    }
}

/// Goes on in bitmaps while the layers are wide. The tree gets the goal, or else the next thin layer, as roots.
#[inline(never)]
fn grow_wide<const N: usize, K: Key<N>>(
    tree: &mut Tree<N, K, Visited<'_, N>>,
    wide: &mut Wide<'_, N>,
    stretches: &mut Vec<Stretch>,
    meter: &mut Meter<'_, '_>,
) -> Result<Option<usize>, Limit> {
    let (entry, first_rank) = (tree.open_layer(), wide.rank());
    wide.load(tree.states(entry.clone()).map(K::unpack), meter)?;
    let goal = wide.grow(&mut tree.seen.bits, meter)?;
    stretches.push(Stretch { entry, ranks: first_rank..wide.rank() });
    if let Some(goal) = goal {
        tree.push_root(K::pack(goal), meter)?;
        return Ok(Some(tree.frontier().start));
    }
    wide.for_each_state(|levels| tree.push_root(K::pack(levels), meter))?;
    Ok(None)
}

/// The pours to a node: along parents through thin layers, and by rank through wide ones.
fn walk_back<const N: usize, K: Key<N>>(
    mut node: usize,
    tree: &Tree<N, K, Visited<'_, N>>,
    wide: &Wide<'_, N>,
    stretches: &[Stretch],
    cups: &Cups<N>,
    meter: &mut Meter<'_, '_>,
) -> Result<Vec<Pour>, Limit> {
    let mut pours = Vec::new();
    for stretch in stretches.iter().rev() {
        let mut state = tree.trace(node, &mut pours, meter)?;
        for rank in stretch.ranks.clone().rev() {
            let (before, pour) = wide.predecessor(state, rank, cups);
            meter.reserve(&mut pours, 1)?;
            pours.push(pour);
            state = before;
        }
        node = tree.position(stretch.entry.clone(), state).expect("a stretch begins in its entry layer");
    }
    tree.trace(node, &mut pours, meter)?;
    pours.reverse();
    Ok(pours)
}
