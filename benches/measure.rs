//! Times with criterion, and weighs outside it.

use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode};
use cupful_harness::Estimate;
use fastrand::Rng;

use crate::check::Heat;
use crate::contender::Runner;
use crate::memory;

/// A workload is timed in at most this many equal groups of puzzles.
const GROUPS: usize = 8;
/// Criterion takes no fewer. Fewer calls mean a test, a profile or a quick run.
const LEAST_SAMPLES: usize = 10;

/// Times the entries that criterion's filter selects.
pub fn time(criterion: &mut Criterion, heat: &mut Heat<'_>) {
    let workload = heat.workload;
    for entry in &mut heat.entries {
        let mut calls: Vec<(u64, f64)> = Vec::new();
        let rng = &mut Rng::with_seed(0);
        let mut group = criterion.benchmark_group(workload.family.name);
        group.sampling_mode(SamplingMode::Flat);
        if entry.pass > Duration::from_millis(20) {
            // One pass per sample is all that the run can afford.
            group.measurement_time(entry.pass * LEAST_SAMPLES as u32 / 2);
        }
        group.bench_function(BenchmarkId::new(workload.size_label(), entry.name), |bencher| {
            bencher.iter_custom(|passes| {
                let seconds = seconds_per_puzzle(&mut *entry.runner, workload.puzzles.len(), passes, rng);
                calls.push((passes, seconds * 1e9));
                Duration::from_secs_f64(seconds * passes as f64).max(Duration::from_nanos(1))
            });
        });
        group.finish();
        // The warm-up doubles its passes; flat samples all have the same number.
        let last = calls.chunk_by(|a, b| a.0 == b.0).next_back().filter(|samples| samples.len() >= LEAST_SAMPLES);
        entry.time = last.and_then(|samples| Estimate::of(samples.iter().map(|sample| sample.1).collect()));
    }
}

/// The geometric mean over the groups, of the time per puzzle.
fn seconds_per_puzzle(runner: &mut dyn Runner, puzzles: usize, passes: u64, rng: &mut Rng) -> f64 {
    let groups = puzzles.min(GROUPS);
    let mut spent = vec![Duration::ZERO; groups];
    // A lone puzzle repeats between two readings of the clock, lest the clock be what is timed.
    let (turns, repeats) = if puzzles == 1 { (1, passes) } else { (passes, 1) };
    for _ in 0..turns {
        for (group, spent) in spent.iter_mut().enumerate() {
            let members = puzzles * group / groups..puzzles * (group + 1) / groups;
            // A branch predictor learns thousands of puzzles by heart if they keep their order.
            runner.shuffle(members.clone(), rng);
            let began = Instant::now();
            for _ in 0..repeats {
                runner.solve(members.clone());
            }
            *spent += began.elapsed();
        }
    }
    let mean_log = spent.iter().map(|spent| spent.as_secs_f64().ln()).sum::<f64>() / groups as f64;
    mean_log.exp() * groups as f64 / puzzles as f64 / passes as f64
}

pub fn peak_memory(heat: &mut Heat<'_>) {
    for entry in &mut heat.entries {
        entry.peak_bytes = memory::peak(|| entry.runner.solve(0..heat.workload.puzzles.len()));
    }
}
