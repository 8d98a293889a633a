//! The benchmarks' named families of puzzles.

use cupful::Puzzle;
use fastrand::Rng;

use crate::generate;

/// Puzzles of one kind, at several sizes.
#[derive(Debug)]
pub struct Family {
    /// The first part of its benchmarks' names.
    pub name: &'static str,
    /// What its puzzles are.
    pub about: &'static str,
    /// What its sizes measure.
    pub axis: &'static str,
    /// Each size, with its number of puzzles. Quick puzzles come in numbers that a branch predictor cannot learn.
    pub sizes: &'static [(u64, usize)],
    /// The size at which each puzzle has a million reachable states or more, if there is one.
    pub large: Option<u64>,
    /// Adds some puzzles of this size.
    draw: fn(u64, &mut Rng, &mut Vec<Puzzle>),
}

/// One family at one size.
#[derive(Debug)]
pub struct Workload {
    /// The family.
    pub family: &'static Family,
    /// The size.
    pub size: u64,
    /// The puzzles.
    pub puzzles: Vec<Puzzle>,
}

impl Family {
    /// The same puzzles for the same seed, on every machine.
    pub fn workload(&'static self, size: u64, count: usize, seed: u64) -> Workload {
        let rng = &mut Rng::with_seed(
            self.name.bytes().fold(seed ^ size, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)),
        );
        let mut puzzles = Vec::new();
        while puzzles.len() < count {
            (self.draw)(size, rng, &mut puzzles);
        }
        puzzles.truncate(count);
        Workload { family: self, size, puzzles }
    }
}

impl Workload {
    /// The size, with powers of ten from 10,000 up as `1e4`.
    pub fn size_label(&self) -> String {
        if self.size >= 10_000 { format!("{:e}", self.size) } else { self.size.to_string() }
    }

    /// `family/size`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.family.name, self.size_label())
    }

    /// Whether its puzzles have 4 to 6 cups and a million reachable states or more.
    pub fn is_large(&self) -> bool {
        self.family.large == Some(self.size)
    }
}

const CAPACITY: &str = "largest capacity";
const E9: u64 = 1_000_000_000;
const E18: u64 = E9 * E9;
const COLA_SIZES: &[(u64, usize)] = &[(100, 4096), (1000, 1024), (E9, 4096), (E18, 4096)];
const THREE_CUP_SIZES: &[(u64, usize)] = &[(10, 1024), (100, 1024), (10_000, 64), (E9, 1024), (E18, 1024)];

const fn family(
    name: &'static str,
    about: &'static str,
    sizes: &'static [(u64, usize)],
    draw: fn(u64, &mut Rng, &mut Vec<Puzzle>),
) -> Family {
    Family { name, about, axis: CAPACITY, sizes, large: None, draw }
}

/// Every family, in the order of the report.
pub static FAMILIES: &[Family] = &[
    family("cola", "Uniformly random cola inputs; a third can be split", COLA_SIZES, generate::cola),
    family("cola-solvable", "Cola inputs that can be split", COLA_SIZES, generate::solvable_cola),
    family("three-cups", "V1 = V2 + V3, to a random reachable state", THREE_CUP_SIZES, generate::three_cups),
    family(
        "three-random",
        "Random capacities and starts, to a state up to 3,000 bounces away",
        &[(10, 1024), (10_000, 256), (E18, 256)],
        generate::three_random,
    ),
    family(
        "deep",
        "V, V/2 + 1 and V/2 − 1 to two halves: V − 1 pours",
        &[(100, 1), (10_000, 1), (100_000, 1)],
        generate::deep,
    ),
    family("two-jugs", "Two jugs and a tap, to a reachable amount in either", THREE_CUP_SIZES, generate::two_jugs),
    family(
        "impossible",
        "Three cups, with goals that are impossible although no cheap proof says so",
        &[(20, 1024), (1000, 512), (1_000_000, 128)],
        generate::impossible,
    ),
    family(
        "impossible-inside",
        "Four cups, with goals that have no empty or full cup",
        &[(20, 256), (200, 8)],
        generate::impossible_inside,
    ),
    Family {
        large: Some(1500),
        ..family(
            "four-cups",
            "Four cups, to middling and deepest states",
            &[(12, 512), (50, 64), (200, 16), (1500, 4)],
            generate::cups::<4>,
        )
    },
    Family {
        large: Some(190),
        ..family(
            "five-cups",
            "Five cups, to middling and deepest states",
            &[(15, 128), (50, 16), (190, 4)],
            generate::cups::<5>,
        )
    },
    Family {
        large: Some(80),
        ..family(
            "six-cups",
            "Six cups, to middling and deepest states",
            &[(15, 64), (35, 16), (80, 4)],
            generate::cups::<6>,
        )
    },
    family(
        "three-jugs",
        "Three jugs and a tap, to middling and deepest states",
        &[(10, 256), (60, 16), (400, 4)],
        generate::three_jugs,
    ),
    Family {
        axis: "pours to the goal",
        ..family(
            "depth",
            "120,61,47,29,17, to states at a given depth",
            &[(3, 64), (6, 32), (10, 8), (14, 4), (20, 4)],
            generate::at_depth,
        )
    },
];
