//! Draws the puzzles of the benchmark families. Each function adds some of a given size.

use cupful::{Budget, Goal, Outcome, Pour, Proof, Puzzle, Run, Side, Solution};
use cupful_space::{Cups, Hashed, Key, Tree};
use fastrand::Rng;

use crate::sweep::build;

pub fn cola(size: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let bottle = rng.u64(2..=size);
    let cup = rng.u64(1..bottle);
    puzzles.push(build(&[bottle, cup, bottle - cup], false, Goal::Split(2)));
}

pub fn solvable_cola(size: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    cola(size, rng, puzzles);
    puzzles.pop_if(|puzzle| !is_solvable(puzzle));
}

pub fn three_cups(size: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let total = rng.u64(size / 2..=size);
    let second = rng.u64(1..total);
    let setup = closed(&[total, second, total - second]);
    puzzles.extend(on_a_side(&setup, rng).filter(is_solvable));
}

pub fn three_random(size: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let setup = random_start(size, rng);
    let from = rng.usize(..3);
    let walk = Solution::bouncing(&setup, &[Pour::new(from, (from + rng.usize(1..3)) % 3)], rng.u64(1..=3000));
    let end = walk.steps().last().map(|step| Goal::levels(step.levels().iter().copied()));
    puzzles.extend(end.and_then(|goal| setup.with_goal(goal).ok()).filter(is_solvable));
}

pub fn deep(size: u64, _: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let half = size / 2;
    puzzles.push(build(&[size, half + 1, half - 1], false, Goal::levels([half, half, 0])));
}

pub fn two_jugs(size: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let large = rng.u64(size / 2..=size);
    let puzzle = build(&[rng.u64(1..large), large], true, Goal::any([rng.u64(1..large)]));
    puzzles.extend(Some(puzzle).filter(is_solvable));
}

pub fn impossible(size: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let needs_search = |puzzle: &Puzzle| matches!(cupful::solve(puzzle), Outcome::Impossible(Proof::Unreachable));
    puzzles.extend(on_a_side(&random_start(size, rng), rng).filter(needs_search));
}

pub fn impossible_inside(size: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let capacities = graded::<4>(size, rng);
    let mut levels = capacities.map(|capacity| rng.u64(1..capacity));
    levels[0] = size.saturating_sub(levels[1..].iter().sum());
    if levels[0] > 0 {
        puzzles.push(build(&capacities, false, Goal::levels(levels)));
    }
}

pub fn cups<const N: usize>(size: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    middling_and_deepest::<N>(&closed(&graded::<N>(size, rng)), rng, puzzles);
}

pub fn three_jugs(size: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let jugs = [size, rng.u64(size * 6 / 10..size * 9 / 10), rng.u64(size * 3 / 10..size * 6 / 10)];
    if are_coprime(&jugs) {
        middling_and_deepest::<4>(&build(&jugs, true, Goal::any([0])), rng, puzzles);
    }
}

pub fn at_depth(depth: u64, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let setup = closed(&[120, 61, 47, 29, 17]);
    let layers = layers::<5>(&setup, depth as usize);
    puzzles.extend((0..4).map(|_| towards(&setup, &layers[depth as usize], rng)));
}

fn closed(capacities: &[u64]) -> Puzzle {
    build(capacities, false, Goal::any([0]))
}

/// Whether it can be solved, and not by doing nothing. The benchmarks check this against the other solvers.
fn is_solvable(puzzle: &Puzzle) -> bool {
    cupful::solve(puzzle).pours() > Some(0)
}

fn random_start(size: u64, rng: &mut Rng) -> Puzzle {
    let capacities = [(); 3].map(|()| rng.u64(size / 4..=size));
    let start = capacities.map(|capacity| rng.u64(..=capacity));
    closed(&capacities).starting_from(&start).expect("the start fits")
}

/// A random goal for three cups with one of them empty or full, unless the rest of the water does not fit.
fn on_a_side(setup: &Puzzle, rng: &mut Rng) -> Option<Puzzle> {
    let (capacities, cup) = (setup.capacities(), rng.usize(..3));
    let (second, third) = ((cup + 1) % 3, (cup + 2) % 3);
    let mut levels = [0; 3];
    levels[cup] = if rng.bool() { capacities[cup] } else { 0 };
    levels[second] = rng.u64(..=capacities[second]);
    levels[third] = setup.total().checked_sub(levels[cup] + levels[second])?;
    setup.with_goal(Goal::levels(levels)).ok().filter(|_| levels[third] <= capacities[third])
}

/// One cup of this size, and others near a half, a third and so on of it, with no common factor.
fn graded<const N: usize>(size: u64, rng: &mut Rng) -> [u64; N] {
    const PERCENT: [u64; 6] = [100, 52, 39, 25, 18, 11];
    loop {
        let mut capacities: [u64; N] = std::array::from_fn(|cup| {
            let middle = size * PERCENT[cup] / 100;
            let spread = middle / 12 + 1;
            rng.u64(middle - spread..=middle + spread).max(2)
        });
        capacities[0] = size;
        if are_coprime(&capacities) {
            return capacities;
        }
    }
}

/// A common factor would make a puzzle far smaller than its size says.
fn are_coprime(capacities: &[u64]) -> bool {
    (2..=capacities[0]).all(|factor| capacities.iter().any(|capacity| capacity % factor != 0))
}

/// Adds two goals: one from the layer that holds the median state, and one from the last layer.
fn middling_and_deepest<const N: usize>(setup: &Puzzle, rng: &mut Rng, puzzles: &mut Vec<Puzzle>) {
    let layers = layers::<N>(setup, usize::MAX);
    let mut to_median = layers.iter().map(Vec::len).sum::<usize>() as i64 / 2;
    let middling = layers.iter().find(|layer| {
        to_median -= layer.len() as i64;
        to_median < 0
    });
    puzzles.extend(middling.into_iter().chain(layers.last()).map(|layer| towards(setup, layer, rng)));
}

/// A goal from a sorted layer, so that the choice does not depend on the order of the search.
fn towards<const N: usize>(setup: &Puzzle, layer: &[[u16; N]], rng: &mut Rng) -> Puzzle {
    let levels = layer[rng.u32(..layer.len() as u32) as usize].map(u64::from);
    setup.with_goal(Goal::levels(levels.into_iter().take(setup.cups()))).expect("a state is a goal")
}

/// The reachable states by depth, each layer sorted.
fn layers<const N: usize>(setup: &Puzzle, most_pours: usize) -> Vec<Vec<[u16; N]>> {
    let cups = Cups::<N> { capacities: std::array::from_fn(|cup| setup.closed_capacities()[cup]) };
    let mut run = Run::new(Budget::default());
    let (meter, mut layers) = (&mut run.meter(), Vec::new());
    let mut tree = Tree::new(&cups, Hashed::<N, u128>::new(Side::Forward));
    tree.add_root(Key::<N>::pack(std::array::from_fn(|cup| setup.closed_start()[cup])), meter).expect("workloads fit");
    while layers.len() <= most_pours && !tree.frontier().is_empty() {
        let mut layer: Vec<[u16; N]> =
            tree.states(tree.frontier()).map(|key| key.unpack().map(|level| level as u16)).collect();
        layer.sort_unstable();
        layers.push(layer);
        tree.grow_forward(meter, |_| false).expect("workloads fit");
    }
    layers
}
