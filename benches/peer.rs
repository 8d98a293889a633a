//! What a Rust user would write instead: the `pathfinding` crate's searches, and the cola formula on
//! `num_integer::gcd`. Each gets the narrowest array that holds a state, and its input ready made.

use std::cell::Cell;
use std::hash::Hash;
use std::hint::black_box;
use std::ops::{Add, Range, Sub};

use arrayvec::ArrayVec;
use cupful::{Gcd, Goal, Outcome, Puzzle, Solver};
use cupful_space::{Cups, Goals};
use fastrand::Rng;
use pathfinding::NodeRefs;
use pathfinding::prelude::{bfs, bfs_bidirectional};

use crate::contender::{Absence, Contender, MOST_STATES, Prepared, Probe, Runner};

pub const BFS: &str = "pathfinding-bfs";
pub const BIDIR: &str = "pathfinding-bidir";
pub const FORMULA: &str = "num-integer";

pub fn all() -> [Contender; 3] {
    [
        Contender { name: BFS, most_states: MOST_STATES, prepare: Box::new(searches::<false>) },
        Contender { name: BIDIR, most_states: MOST_STATES, prepare: Box::new(searches::<true>) },
        Contender { name: FORMULA, most_states: 0, prepare: Box::new(formula) },
    ]
}

fn formula(puzzles: &[Puzzle]) -> Prepared {
    let input = |puzzle: &Puzzle| match (Gcd.solve(puzzle), puzzle.capacities()) {
        (Outcome::Solved(_) | Outcome::Impossible(_), &[bottle, n, m]) => Ok([bottle, n, m]),
        _ => Err(Absence::NotCovered("the formula is for the cola split only")),
    };
    Ok(Box::new(Formula(puzzles.iter().map(input).collect::<Result<_, _>>()?)))
}

struct Formula(Vec<[u64; 3]>);

fn cola([bottle, n, m]: [u64; 3]) -> Option<u64> {
    let parts = bottle / num_integer::gcd(n, m);
    parts.is_multiple_of(2).then(|| parts - 1)
}

impl Runner for Formula {
    fn solve(&self, puzzles: Range<usize>) {
        for &input in &self.0[puzzles] {
            black_box(cola(input));
        }
    }

    fn shuffle(&mut self, puzzles: Range<usize>, rng: &mut Rng) {
        rng.shuffle(&mut self.0[puzzles]);
    }

    fn probe(&self, puzzle: usize) -> Result<Probe, Absence> {
        Ok(Probe { pours: cola(self.0[puzzle]), states: 0, fault: None })
    }
}

trait Level:
    Copy + Default + Send + Hash + Ord + Add<Output = Self> + Sub<Output = Self> + From<u8> + TryFrom<u64> + 'static
{
}
impl Level for u8 {}
impl Level for u16 {}
impl Level for u32 {}
impl Level for u64 {}

fn searches<const TWO_WAY: bool>(puzzles: &[Puzzle]) -> Prepared {
    fn narrowest<const N: usize, const POURS: usize, const TWO_WAY: bool>(
        puzzles: &[Puzzle],
    ) -> Option<Box<dyn Runner>> {
        (Searches::<u8, N, POURS, TWO_WAY>::prepare(puzzles))
            .or_else(|| Searches::<u16, N, POURS, TWO_WAY>::prepare(puzzles))
            .or_else(|| Searches::<u32, N, POURS, TWO_WAY>::prepare(puzzles))
            .or_else(|| Searches::<u64, N, POURS, TWO_WAY>::prepare(puzzles))
    }
    let runner = match puzzles[0].closed_capacities().len() {
        3 => narrowest::<3, 6, TWO_WAY>(puzzles),
        4 => narrowest::<4, 12, TWO_WAY>(puzzles),
        5 => narrowest::<5, 20, TWO_WAY>(puzzles),
        6 => narrowest::<6, 30, TWO_WAY>(puzzles),
        _ => None,
    };
    runner.ok_or(Absence::NotCovered("the benchmark calls it for 3 to 6 cups"))
}

struct Searches<L, const N: usize, const POURS: usize, const TWO_WAY: bool>(Vec<Problem<L, N>>);

struct Problem<L, const N: usize> {
    capacities: [L; N],
    start: [L; N],
    /// The goal states that a pour can end in. For an exact goal, that goal.
    ends: Vec<[L; N]>,
}

impl<L: Level, const N: usize, const POURS: usize, const TWO_WAY: bool> Searches<L, N, POURS, TWO_WAY> {
    fn prepare(puzzles: &[Puzzle]) -> Option<Box<dyn Runner>> {
        Some(Box::new(Self(puzzles.iter().map(Problem::new).collect::<Option<_>>()?)))
    }

    /// `expand` is asked before each state is expanded, and can starve the search.
    #[inline(always)]
    fn search(problem: &Problem<L, N>, expand: impl Fn() -> bool) -> Option<Vec<[L; N]>> {
        if TWO_WAY {
            let successors = |state: &[L; N]| {
                let mut next = Vec::with_capacity(POURS);
                if expand() {
                    problem.for_each_successor(state, |state| next.push(state));
                }
                next
            };
            let predecessors = |state: &[L; N]| {
                let mut before = Vec::with_capacity(POURS);
                problem.for_each_predecessor(state, |state| before.push(state));
                if expand() { before } else { Vec::new() }
            };
            bfs_bidirectional(&problem.start, NodeRefs::from_iter(&problem.ends), successors, predecessors)
        } else {
            let successors = |state: &[L; N]| {
                let mut next = ArrayVec::<_, POURS>::new();
                if expand() {
                    problem.for_each_successor(state, |state| next.push(state));
                }
                next
            };
            match problem.ends.as_slice() {
                &[end] => bfs(&problem.start, successors, |state| *state == end),
                ends => bfs(&problem.start, successors, |state| ends.contains(state)),
            }
        }
    }
}

impl<L: Level, const N: usize, const POURS: usize, const TWO_WAY: bool> Runner for Searches<L, N, POURS, TWO_WAY> {
    fn solve(&self, puzzles: Range<usize>) {
        for problem in &self.0[puzzles] {
            black_box(&Self::search(problem, || true));
        }
    }

    fn shuffle(&mut self, puzzles: Range<usize>, rng: &mut Rng) {
        rng.shuffle(&mut self.0[puzzles]);
    }

    fn probe(&self, puzzle: usize) -> Result<Probe, Absence> {
        let expanded = Cell::new(0);
        let path = Self::search(&self.0[puzzle], || expanded.replace(expanded.get() + 1) < MOST_STATES / 2);
        if expanded.get() > MOST_STATES / 2 {
            return Err(Absence::OverLimit);
        }
        Ok(Probe { pours: path.map(|path| path.len() as u64 - 1), states: expanded.get(), fault: None })
    }
}

impl<L: Level, const N: usize> Problem<L, N> {
    fn new(puzzle: &Puzzle) -> Option<Self> {
        let narrow = |levels: &[u64]| -> Option<[L; N]> {
            levels.iter().map(|&level| L::try_from(level).ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let cups = Cups::<N> { capacities: puzzle.closed_capacities().try_into().ok()? };
        let mut ends = Vec::new();
        match puzzle.goal() {
            Goal::Levels(levels) if levels.len() == N => {
                ends.push(narrow(&levels.iter().copied().collect::<Option<Vec<_>>>()?)?);
            }
            _ => Goals::new(puzzle, &cups)
                .for_each_on_a_face(|levels| narrow(&levels).map(|end| ends.push(end)).ok_or(()))
                .ok()?,
        }
        ends.sort_unstable();
        ends.dedup();
        Some(Self { capacities: narrow(&cups.capacities)?, start: narrow(puzzle.closed_start())?, ends })
    }

    #[inline(always)]
    fn moved(state: &[L; N], from: usize, to: usize, amount: L) -> [L; N] {
        let mut next = *state;
        (next[from], next[to]) = (state[from] - amount, state[to] + amount);
        next
    }

    #[inline(always)]
    fn for_each_successor(&self, state: &[L; N], mut visit: impl FnMut([L; N])) {
        for from in 0..N {
            for to in 0..N {
                let amount = state[from].min(self.capacities[to] - state[to]);
                if from != to && amount > L::default() {
                    visit(Self::moved(state, from, to, amount));
                }
            }
        }
    }

    /// The predecessors on faces. The start needs no mention, since the forward side moves first.
    #[inline(always)]
    fn for_each_predecessor(&self, state: &[L; N], mut visit: impl FnMut([L; N])) {
        let is_extreme = |cup: usize| state[cup] == L::default() || state[cup] == self.capacities[cup];
        for from in 0..N {
            for to in 0..N {
                if from == to || (state[from] != L::default() && state[to] != self.capacities[to]) {
                    continue;
                }
                let mut amount = state[to].min(self.capacities[from] - state[from]);
                let whole_line = (0..N).any(|cup| cup != from && cup != to && is_extreme(cup));
                while amount > L::default() {
                    visit(Self::moved(state, to, from, amount));
                    amount = if whole_line { amount - L::from(1) } else { L::default() };
                }
            }
        }
    }
}
