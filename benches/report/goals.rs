//! The speed that the project aims for, and whether this run shows it.

use cupful_harness::{Estimate, Ratio};

use super::is_peer;
use crate::check::Heat;
use crate::contender::BITSET_ONE_THREAD;
use crate::peer;

/// How one goal fared over the workloads that it applies to.
pub struct Verdict {
    pub goal: &'static str,
    /// The smallest ratio, and its workload.
    pub least: (Ratio, String),
    pub geometric_mean: f64,
    pub workloads: usize,
    /// The workloads whose ratio is below the goal.
    pub misses: Vec<String>,
}

type Measure = fn(&Heat<'_>) -> Option<Ratio>;

/// Each goal's words, its least ratio, and the ratio on a workload that it applies to.
const GOALS: [(&str, f64, Measure); 13] = [
    ("bfs over pathfinding-bfs, 2×", 2.0, |heat| speed(heat, "bfs", peer::BFS)),
    ("bidir over pathfinding-bidir, 2×", 2.0, |heat| speed(heat, "bidir", peer::BIDIR)),
    ("bitset on one thread over pathfinding-bfs, 2×", 2.0, |heat| speed(heat, BITSET_ONE_THREAD, peer::BFS)),
    ("bitset on one thread over pathfinding-bfs on large, 10×", 10.0, |heat| {
        speed(large(heat)?, BITSET_ONE_THREAD, peer::BFS)
    }),
    ("pathfinding-bfs's peak memory over bitset's on large, 10×", 10.0, |heat| {
        let bytes = |name| large(heat)?.entry(name).map(|entry| entry.peak_bytes as f64).filter(|&bytes| bytes > 0.0);
        Some(Ratio { value: bytes(peer::BFS)? / bytes(BITSET_ONE_THREAD)?, error: 0.0 })
    }),
    ("bitset on all threads over one on large, 1.6×", 1.6, |heat| speed(large(heat)?, "bitset", BITSET_ONE_THREAD)),
    ("bitset on all threads no slower than on one, to within 10%", 0.9, |heat| {
        speed(heat, "bitset", BITSET_ONE_THREAD)
    }),
    ("gcd over num-integer on random cola, 2×", 2.0, |heat| speed(within(heat, "cola")?, "gcd", peer::FORMULA)),
    ("gcd over num-integer on solvable cola, 1×", 1.0, |heat| {
        speed(within(heat, "cola-solvable")?, "gcd", peer::FORMULA)
    }),
    ("auto over the faster pathfinding search, 2×", 2.0, auto_over_searches),
    ("auto over the faster pathfinding search on large, 5×", 5.0, |heat| auto_over_searches(large(heat)?)),
    ("auto over the faster pathfinding search on deep/1e4, 1000×", 1000.0, |heat| {
        auto_over_searches(heat).filter(|_| heat.workload.name() == "deep/1e4")
    }),
    ("auto over our own best, 0.8× (at most 1.25× its time)", 0.8, |heat| {
        Some(heat.time("auto")?.speed_over(&fastest(heat, |name| name != "auto" && !is_peer(name))?))
    }),
];

pub fn speed(heat: &Heat<'_>, ours: &str, theirs: &str) -> Option<Ratio> {
    Some(heat.time(ours)?.speed_over(&heat.time(theirs)?))
}

pub fn auto_over_searches(heat: &Heat<'_>) -> Option<Ratio> {
    Some(heat.time("auto")?.speed_over(&fastest(heat, |name| name == peer::BFS || name == peer::BIDIR)?))
}

fn fastest(heat: &Heat<'_>, among: impl Fn(&str) -> bool) -> Option<Estimate> {
    heat.ranking().into_iter().find(|(entry, _)| among(entry.name)).map(|(_, time)| time)
}

fn large<'a, 'w>(heat: &'a Heat<'w>) -> Option<&'a Heat<'w>> {
    heat.workload.is_large().then_some(heat)
}

fn within<'a, 'w>(heat: &'a Heat<'w>, family: &str) -> Option<&'a Heat<'w>> {
    (heat.workload.family.name == family).then_some(heat)
}

/// The goals for which something was measured.
pub fn verdicts(heats: &[Heat<'_>]) -> impl Iterator<Item = Verdict> {
    GOALS.into_iter().filter_map(move |(goal, wanted, measure)| {
        let ratios: Vec<_> = heats.iter().filter_map(|heat| Some((measure(heat)?, heat.workload.name()))).collect();
        Some(Verdict {
            goal,
            least: ratios.iter().min_by(|a, b| a.0.value.total_cmp(&b.0.value))?.clone(),
            geometric_mean: (ratios.iter().map(|(ratio, _)| ratio.value.ln()).sum::<f64>() / ratios.len() as f64).exp(),
            workloads: ratios.len(),
            misses: ratios.into_iter().filter(|(ratio, _)| ratio.value < wanted).map(|(_, name)| name).collect(),
        })
    })
}
