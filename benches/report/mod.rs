//! The ranked table for the terminal, and the files in `results/`.

mod charts;
mod goals;
mod machine;
mod page;

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use cupful_harness::{Estimate, Ratio, duration, ranks};

use crate::check::{Entry, Heat};
use crate::contender::Absence;
use crate::peer;
use machine::Machine;

/// The fastest peer that was timed on this workload.
fn best_peer(heat: &Heat<'_>) -> Option<(&'static str, Estimate)> {
    let mut ranking = heat.ranking().into_iter().map(|(entry, time)| (entry.name, time));
    ranking.find(|(name, _)| is_peer(name))
}

fn is_peer(name: &str) -> bool {
    [peer::BFS, peer::BIDIR, peer::FORMULA].contains(&name)
}

/// A line of a workload's ranking.
struct Place<'h> {
    rank: usize,
    entry: &'h Entry,
    time: Estimate,
    over_peer: Option<Ratio>,
}

fn places<'h>(heat: &'h Heat<'h>) -> impl Iterator<Item = Place<'h>> {
    let (ranking, peer) = (heat.ranking(), best_peer(heat));
    ranks(ranking.iter().map(|&(_, time)| time)).into_iter().zip(ranking).map(move |(rank, (entry, time))| {
        let over_peer = peer.filter(|&(name, _)| name != entry.name).map(|(_, peer)| time.speed_over(&peer));
        Place { rank, entry, time, over_peer }
    })
}

/// Ranks whatever was timed; empty if nothing was.
pub fn terminal(heats: &[Heat<'_>]) -> String {
    let mut text = String::new();
    for heat in heats.iter().filter(|heat| !heat.ranking().is_empty()) {
        let peer = best_peer(heat).map_or(String::new(), |(name, _)| format!("speed over {name}"));
        _ = writeln!(text, "\n{:<24}{:>10}   {peer}", heat.workload.name(), "time");
        for Place { rank, entry, time, over_peer } in places(heat) {
            let ratio = over_peer.map_or(String::new(), |ratio| ratio.to_string());
            _ = writeln!(text, "{rank:>4}  {:<18}{:>10}   {ratio}", entry.name, duration(time.median));
        }
        let dropped = heat.absent.iter().filter(|(_, absence)| *absence == Absence::OverLimit);
        let dropped: Vec<_> = dropped.map(|&(name, _)| name).collect();
        if !dropped.is_empty() {
            _ = writeln!(text, "      over the limit: {}", dropped.join(", "));
        }
    }
    for verdict in goals::verdicts(heats) {
        let (mark, goal) = (if verdict.misses.is_empty() { "met   " } else { "MISSED" }, verdict.goal);
        _ = write!(text, "\n{mark} {goal}: least {} on {}", verdict.least.0, verdict.least.1);
        if verdict.misses.len() > 1 {
            _ = write!(text, " (short on {})", verdict.misses.join(", "));
        }
    }
    if text.is_empty() { text } else { text + "\n" }
}

/// Renders every file first and then renames each into place, so that a failure leaves the old report whole.
pub fn write(heats: &[Heat<'_>], seed: u64) -> Result<(), Box<dyn Error>> {
    let machine = Machine::detect();
    let mut files = charts::all(heats)?;
    files.push(("measurements.csv".to_owned(), measurements(heats, &machine)?));
    files.push(("README.md".to_owned(), page::render(heats, &machine, seed)?));

    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (staging, results) = (tempfile::Builder::new().prefix(".results-").tempdir_in(&root)?, root.join("results"));
    for (name, text) in &files {
        fs::write(staging.path().join(name), text)?;
    }
    fs::create_dir_all(&results)?;
    for (name, _) in &files {
        fs::rename(staging.path().join(name), results.join(name))?;
    }
    Ok(())
}

fn measurements(heats: &[Heat<'_>], machine: &Machine) -> Result<String, Box<dyn Error>> {
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    csv.write_record([
        "family",
        "size",
        "solver",
        "median_ns",
        "low_ns",
        "high_ns",
        "rank",
        "puzzles",
        "states",
        "peak_bytes",
        "cpu",
        "threads",
        "compiler",
    ])?;
    for heat in heats {
        let workload = heat.workload;
        for Place { rank, entry, time, .. } in places(heat) {
            let times = [time.median, time.low, time.high].map(|nanoseconds| format!("{nanoseconds:.2}"));
            let counts = (rank, workload.puzzles.len(), entry.states, entry.peak_bytes);
            let machine = (&machine.cpu, machine.threads, &machine.compiler);
            csv.serialize((workload.family.name, workload.size, entry.name, times, counts, machine))?;
        }
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}
