//! Legal judge inputs, small ones first.

use std::fmt::Write;

use cupful::Puzzle;
use fastrand::Rng;

use crate::judge::Format;

/// Every `cups` case with a first cup up to this is tried.
const EXHAUSTIVE_CAPACITY: u64 = 12;
const RANDOM_CUPS_CASES: usize = 24_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    format: Format,
    /// Capacities, and for `cups` the goal.
    numbers: [u64; 6],
}

impl Case {
    pub fn new(format: Format, numbers: &[u64]) -> Self {
        Self { format, numbers: std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0)) }
    }

    fn cola(n: u64, m: u64) -> Self {
        Self::new(Format::Cola, &[n + m, n, m])
    }

    fn cups(capacities: [u64; 3], goal: [u64; 3]) -> Self {
        Self::new(Format::Cups, [capacities, goal].as_flattened())
    }

    pub fn puzzle(&self) -> Puzzle {
        self.format.puzzle(&self.numbers)
    }

    /// The judge's line of output.
    pub fn answer(&self) -> String {
        let mut line = Vec::new();
        self.format.write_answer(&mut line, cupful::solve(&self.puzzle()).pours());
        String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
    }

    fn size(&self) -> (u64, u64, u64) {
        (self.numbers[0], self.numbers[1], self.numbers[2])
    }

    /// Cases like this one with smaller cups that keep the judge's rules, smallest first.
    pub fn smaller(&self) -> Vec<Self> {
        let [a, b, c, goal @ ..] = self.numbers;
        let mut cases = Vec::new();
        for cut in (0..=a.max(1).ilog2()).map(|power| 1 << power) {
            let less = |number: u64| number.saturating_sub(cut);
            for [a, b, c] in
                [[less(a), b, c], [a, less(b), c], [a, b, less(c)], [less(a), less(b), c], [less(a), less(b), less(c)]]
            {
                match self.format {
                    Format::Cola if b > 0 && c > 0 => cases.push(Self::cola(b, c)),
                    Format::Cups if a > b && b > c && c > 0 => {
                        // The first cup takes up the difference, and the total stays as wrong as it was.
                        let total = (a + goal.iter().sum::<u64>()).saturating_sub(self.numbers[0]);
                        let rest = [goal[1].min(b), goal[2].min(c)];
                        let first = total.checked_sub(rest[0] + rest[1]).filter(|&first| first <= a);
                        cases.extend(first.map(|first| Self::cups([a, b, c], [first, rest[0], rest[1]])));
                    }
                    _ => {}
                }
            }
        }
        cases.retain(|case| case.size() < self.size());
        cases.sort_by_key(Self::size);
        cases.dedup();
        cases
    }
}

/// The judge's input for these cases.
pub fn input(format: Format, cases: &[Case]) -> String {
    let mut text = if format == Format::Cups { format!("{}\n", cases.len()) } else { String::new() };
    for [a, b, c] in cases.iter().flat_map(|case| case.numbers[..format.width()].as_chunks().0) {
        _ = writeln!(text, "{a} {b} {c}");
    }
    if format == Format::Cola { text + "0 0 0\n" } else { text }
}

/// Cases in order of size, and then some of them shuffled, for faults that a larger case leaves behind.
pub fn generate(format: Format, seed: u64) -> Vec<Case> {
    let rng = &mut Rng::with_seed(seed);
    let mut cases: Vec<Case> = match format {
        Format::Cola => (2..=100).flat_map(|s| (1..s).map(move |n| Case::cola(n, s - n))).collect(),
        Format::Cups => small_cups(rng).into_iter().chain((0..RANDOM_CUPS_CASES).map(|_| random_cups(rng))).collect(),
    };
    cases.sort_by_key(Case::size);
    let shuffled: Vec<Case> = (0..4000).map(|_| cases[rng.usize(..cases.len())]).collect();
    [cases, shuffled].concat()
}

/// Every goal with the right total, and a few with a wrong one.
fn small_cups(rng: &mut Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for (a, b, c) in (3..=EXHAUSTIVE_CAPACITY).flat_map(|a| (2..a).flat_map(move |b| (1..b).map(move |c| (a, b, c)))) {
        for (y, z) in (0..=b).flat_map(|y| (0..=c.min(a - y)).map(move |z| (y, z))) {
            cases.push(Case::cups([a, b, c], [a - y - z, y, z]));
            if a <= 4 || rng.u8(..6) == 0 {
                cases.push(Case::cups([a, b, c], [(a - y - z + rng.u64(1..=a)) % (a + 1), y, z]));
            }
        }
    }
    cases
}

/// Mostly goals that can be reached, since programs seldom go wrong on the others.
fn random_cups(rng: &mut Rng) -> Case {
    let a = rng.u64(EXHAUSTIVE_CAPACITY + 1..100);
    let b = rng.u64(2..a);
    let (c, kind) = (rng.u64(1..b), rng.u8(..10));
    loop {
        let mut goal =
            [a, b, c].map(|capacity| [0, capacity, rng.u64(..=capacity), rng.u64(..=capacity)][rng.usize(..4)]);
        if kind == 0 {
            return Case::cups([a, b, c], goal);
        }
        let cup = rng.usize(..3);
        goal[cup] = 0;
        goal[cup] = a.wrapping_sub(goal.iter().sum());
        if goal[cup] <= [a, b, c][cup] {
            let case = Case::cups([a, b, c], goal);
            // Near goals are soon all tried, so most are passed over.
            let pours = cupful::solve(&case.puzzle()).pours();
            if kind < 3 || pours > Some(2) || (pours.is_some() && rng.u8(..20) == 0) {
                return case;
            }
        }
    }
}
