//! The sets of puzzles that solvers are cross-validated on.

use cupful::{Goal, Least, Puzzle};
use fastrand::Rng;

use crate::textbook::Reach;

/// Puzzles, grouped so that one reference search serves all with the same cups and start.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    pub(crate) setups: Vec<Setup>,
}

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub puzzle: Puzzle,
    pub least: Least,
    goals: Goals,
}

#[derive(Clone, Copy, Debug)]
enum Goals {
    /// The puzzle's own.
    Own,
    /// Every level for three cups that fits and has the right total.
    Fitting,
    /// Every pattern of levels, every set of amounts, split and total, possible or not.
    Every,
    /// A score of each kind, from this seed.
    Random(u64),
}

impl Sweep {
    /// The 4,950 inputs that the cola judge allows.
    pub fn cola() -> Self {
        let bottles = (2..=100).flat_map(|bottle| (1..bottle).map(move |cup| [bottle, cup, bottle - cup]));
        Self::of(bottles.map(|capacities| build(&capacities, false, Goal::Split(2))))
    }

    /// Every input that the cups judge allows with capacities below `limit`, which it sets at 100,
    /// and whose goal fits the cups and has the right total.
    pub fn judge_cups(limit: u64) -> Self {
        let triples = (1..limit).flat_map(|a| (1..a).flat_map(move |b| (1..b).map(move |c| [a, b, c])));
        let setups = triples.map(|triple| Setup {
            puzzle: build(&triple, false, Goal::any([0])),
            least: Least::Pours,
            goals: Goals::Fitting,
        });
        Self { setups: setups.collect() }
    }

    /// One to three cups, and one or two with a tap, with every capacity up to `largest`, every start and every goal.
    pub fn exhaustive(largest: u64) -> Self {
        let mut setups = Vec::new();
        for (cups, tap) in [(1, false), (2, false), (3, false), (1, true), (2, true)] {
            for capacities in lists_up_to(&vec![largest; cups]) {
                for start in lists_up_to(&capacities) {
                    let puzzle = build(&capacities, tap, Goal::any([0])).starting_from(&start);
                    setups.extend(puzzle.map(|puzzle| Setup { puzzle, least: Least::Pours, goals: Goals::Every }));
                }
            }
        }
        Self { setups }
    }

    /// Seeded random cups and starts, of 1 to 8 cups with and without a tap, each with goals of every kind.
    pub fn random(seed: u64, setups: usize) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let setups = (0..setups).map(|_| Setup {
            puzzle: random_cups(rng),
            least: Least::Pours,
            goals: Goals::Random(rng.u64(..)),
        });
        Self { setups: setups.collect() }
    }

    /// Just these puzzles. The reference must be able to list all their states.
    pub fn of(puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        Self {
            setups: puzzles
                .into_iter()
                .map(|puzzle| Setup { puzzle, least: Least::Pours, goals: Goals::Own })
                .collect(),
        }
    }

    /// The same puzzles, asked for the least water.
    #[must_use]
    pub fn for_least_water(mut self) -> Self {
        self.setups.iter_mut().for_each(|setup| setup.least = Least::Water);
        self
    }

    /// Both sweeps.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.setups.extend(other.setups);
        self
    }

    /// The number of reference searches, which is what progress counts.
    pub fn setups(&self) -> usize {
        self.setups.len()
    }
}

impl Setup {
    pub fn puzzles(&self, reach: &Reach) -> impl Iterator<Item = Puzzle> {
        let goals = match self.goals {
            Goals::Own => vec![self.puzzle.goal().clone()],
            Goals::Fitting => fitting_goals(&self.puzzle),
            Goals::Every => every_goal(&self.puzzle),
            Goals::Random(seed) => {
                let rng = &mut Rng::with_seed(seed);
                (0..20).map(|_| random_goal(&self.puzzle, reach, rng)).collect()
            }
        };
        // A split with a tap is no puzzle.
        goals.into_iter().filter_map(|goal| self.puzzle.with_goal(goal).ok())
    }
}

pub(crate) fn build(capacities: &[u64], tap: bool, goal: Goal) -> Puzzle {
    let puzzle = if tap { Puzzle::with_tap(capacities, goal) } else { Puzzle::new(capacities, goal) };
    puzzle.expect("generated puzzles are within the limits")
}

/// Every list whose entries are at most these.
fn lists_up_to(highest: &[u64]) -> Vec<Vec<u64>> {
    highest.iter().fold(vec![vec![]], |lists, &highest| {
        lists.iter().flat_map(|list| (0..=highest).map(move |entry| [list.as_slice(), &[entry]].concat())).collect()
    })
}

fn fitting_goals(puzzle: &Puzzle) -> Vec<Goal> {
    let (capacities, total) = (puzzle.capacities(), puzzle.total());
    let pairs = (0..=capacities[1]).flat_map(|b| (0..=capacities[2].min(total - b)).map(move |c| (b, c)));
    pairs.map(|(b, c)| Goal::levels([total - b - c, b, c])).collect()
}

fn every_goal(puzzle: &Puzzle) -> Vec<Goal> {
    let beyond: Vec<u64> = puzzle.capacities().iter().map(|capacity| capacity + 1).collect();
    let mut goals: Vec<Goal> = lists_up_to(&beyond)
        .into_iter()
        .map(|levels| Goal::levels(levels.iter().map(|level| level.checked_sub(1))))
        .collect();
    let highest = beyond.into_iter().fold(0, u64::max);
    for length in 1..=puzzle.cups() {
        let amounts = lists_up_to(&vec![highest; length]).into_iter().filter(|amounts| amounts.is_sorted());
        goals.extend(amounts.map(Goal::Any));
    }
    goals.extend((1..=4).map(Goal::Split));
    goals.extend((0..=puzzle.capacities().iter().sum::<u64>() + 1).map(Goal::Total));
    goals
}

fn random_cups(rng: &mut Rng) -> Puzzle {
    let (cups, tap) = (rng.usize(1..=8), rng.u8(..4) == 0);
    // Mostly some hundred states. Now and then thousands.
    let (usual, large) = [(9, 9), (40, 400), (300, 20_000), (20, 120), (8, 25), (5, 11), (3, 7), (3, 5), (2, 4)]
        [cups + usize::from(tap) - 1];
    let largest = if rng.u8(..25) == 0 { large } else { usual };
    let capacities: Vec<u64> = (0..cups).map(|_| if rng.u8(..20) == 0 { 0 } else { rng.u64(1..=largest) }).collect();
    let start: Vec<u64> = match rng.u8(..3) {
        0 => build(&capacities, tap, Goal::any([0])).start().to_vec(),
        1 => capacities.iter().map(|&capacity| if rng.bool() { capacity } else { 0 }).collect(),
        _ => capacities.iter().map(|&capacity| rng.u64(..=capacity)).collect(),
    };
    // A common factor brings in the wider keys without adding states.
    let factor = if rng.u8(..6) == 0 { 10_u64.pow(rng.u32(..=13)) + 1 } else { 1 };
    let scaled = |levels: &[u64]| levels.iter().map(|level| level * factor).collect::<Vec<_>>();
    let puzzle = build(&scaled(&capacities), tap, Goal::any([0]));
    puzzle.starting_from(&scaled(&start)).expect("the start fits")
}

/// A goal made from a reachable state, or from one nudged a little so that it may not be.
fn random_goal(puzzle: &Puzzle, reach: &Reach, rng: &mut Rng) -> Goal {
    let (cups, states) = (puzzle.cups(), reach.states());
    let nearest = if rng.bool() { 0 } else { states.len() * 9 / 10 };
    let mut levels = states[rng.usize(nearest..states.len())][..cups].to_vec();
    if rng.u8(..3) == 0 {
        let (from, to, amount) = (rng.usize(..cups), rng.usize(..cups), rng.u64(1..=2));
        levels[from] = levels[from].saturating_sub(amount);
        levels[to] += amount;
    }
    match rng.u8(..12) {
        0..4 => Goal::levels(levels),
        4..6 => Goal::levels(levels.into_iter().map(|level| rng.bool().then_some(level))),
        6..9 => {
            rng.shuffle(&mut levels);
            Goal::any(levels.into_iter().cycle().take(rng.usize(1..=cups + 1)))
        }
        9 => Goal::Total(levels.iter().sum()),
        // One amount, with the other cups open, empty or full.
        10 => {
            let holder = rng.usize(..cups);
            let level = |cup: usize| [None, Some(0), Some(puzzle.capacities()[cup])][rng.usize(..3)];
            let mut pattern: Vec<_> = (0..cups).map(level).collect();
            pattern[holder] = Some(levels[holder]);
            Goal::Levels(pattern)
        }
        _ => Goal::Split(rng.u64(1..=cups as u64 + 1)),
    }
}
