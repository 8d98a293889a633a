//! `cargo bench`: checks that all solvers agree, times them with criterion, and ranks them.
//! `docs/benchmarks.md` describes the method.

mod check;
mod contender;
mod measure;
mod memory;
mod peer;
mod report;

use std::error::Error;
use std::time::Duration;

use criterion::Criterion;
use cupful_harness::{FAMILIES, Workload};
use rayon::prelude::*;

/// The seed of the published report. Tune on another.
const REPORT_SEED: u64 = 2027;

fn main() -> Result<(), Box<dyn Error>> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(40))
        .measurement_time(Duration::from_millis(180))
        .nresamples(2000)
        .configure_from_args();
    let seed = std::env::var("CUPFUL_SEED").map_or(Ok(REPORT_SEED), |seed| seed.parse())?;
    let only = std::env::var("CUPFUL_FAMILIES").ok();
    let is_chosen = |family: &str| only.as_ref().is_none_or(|only| only.split(',').any(|name| name == family));

    eprintln!("Drawing the workloads, and checking every solver's answers");
    let families: Vec<_> = FAMILIES.iter().filter(|family| is_chosen(family.name)).collect();
    let workloads: Vec<Vec<Workload>> = (families.par_iter())
        .map(|family| family.sizes.par_iter().map(|&(size, count)| family.workload(size, count, seed)).collect())
        .collect();
    let contenders = contender::all();
    let heats: Vec<_> =
        workloads.par_iter().map(|sizes| check::family(sizes, &contenders)).collect::<Result<_, _>>()?;
    let mut heats: Vec<_> = heats.into_iter().flatten().collect();
    let puzzles: usize = heats.iter().map(|heat| heat.workload.puzzles.len()).sum();
    eprintln!("All solvers agree on {puzzles} puzzles in {} workloads\n", heats.len());

    for heat in &mut heats {
        measure::time(&mut criterion, heat);
    }
    criterion.final_summary();

    let is_full = heats.iter().flat_map(|heat| &heat.entries).all(|entry| entry.time.is_some());
    if is_full && only.is_none() && seed == REPORT_SEED {
        eprintln!("Measuring peak memory");
        heats.iter_mut().for_each(measure::peak_memory);
        report::write(&heats, seed)?;
        eprintln!("Wrote results/README.md");
    }
    print!("{}", report::terminal(&heats));
    Ok(())
}
