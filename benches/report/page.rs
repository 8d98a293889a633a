//! `results/README.md`.

use std::fmt::{self, Write};

use bytesize::ByteSize;
use cupful_harness::duration;

use super::machine::Machine;
use super::{Place, best_peer, goals, is_peer, places};
use crate::check::Heat;
use crate::contender::{Absence, BITSET_ONE_THREAD, MOST_STATES, MOST_TEXTBOOK_STATES};

pub fn families<'a, 'w>(heats: &'a [Heat<'w>]) -> impl Iterator<Item = &'a [Heat<'w>]> {
    heats.chunk_by(|a, b| a.workload.family.name == b.workload.family.name)
}

pub fn render(heats: &[Heat<'_>], machine: &Machine, seed: u64) -> Result<String, fmt::Error> {
    let mut page = String::from("# Benchmark results\n\n");
    let Machine { cpu, threads, compiler } = machine;
    writeln!(
        page,
        "Written by `cargo bench` on {cpu}, {threads} threads, {compiler}, seed {seed}. All solvers agreed on every \
         puzzle before any was timed. [Method and biases](../docs/benchmarks.md); [all numbers](measurements.csv).\n"
    )?;
    advice(&mut page, heats)?;
    goal_table(&mut page, heats)?;
    threads_table(&mut page, heats)?;
    writeln!(
        page,
        "## Rankings\n\nTimes are per puzzle. Solvers whose intervals overlap share a rank. States are the mean per \
         puzzle (for the peers, those expanded), and memory is the peak over the workload; both are measured outside \
         the timed runs. A search is over the limit if it needs more than {MOST_STATES} states for a whole workload \
         ({MOST_TEXTBOOK_STATES} for `textbook`), or runs out of memory, at that size or a smaller one.\n"
    )?;
    for family in families(heats) {
        ranking(&mut page, family)?;
    }
    Ok(page.trim_end().to_owned() + "\n")
}

fn advice(page: &mut String, heats: &[Heat<'_>]) -> fmt::Result {
    writeln!(
        page,
        "## Which one should I use?\n\n`auto`, unless you want to study one algorithm. It aims to pick these winners:\n"
    )?;
    writeln!(page, "| family | fastest algorithm, by size | `auto`'s speed over the best peer |\n|---|---|---|")?;
    for family in families(heats) {
        let winner = |heat: &Heat<'_>| {
            let is_algorithm = |name| name != "auto" && name != BITSET_ONE_THREAD;
            let mut algorithms = places(heat).filter(|place| is_algorithm(place.entry.name)).peekable();
            let best = algorithms.peek().map(|place| place.rank);
            let tied =
                algorithms.filter(|place| Some(place.rank) == best).map(|place| format!("`{}`", place.entry.name));
            tied.collect::<Vec<_>>().join(" = ")
        };
        let runs = family.chunk_by(|a, b| winner(a) == winner(b)).map(|run| {
            let sizes: Vec<_> = run.iter().map(|heat| heat.workload.size_label()).collect();
            format!("{} at {}", winner(&run[0]), sizes.join(", "))
        });
        let ratios = family.iter().filter_map(|heat| Some(best_peer(heat)?.1.median / heat.time("auto")?.median));
        let (least, most) = ratios.fold((f64::MAX, 0.0), |(least, most), ratio| (ratio.min(least), ratio.max(most)));
        let name = family[0].workload.family.name;
        writeln!(
            page,
            "| [{name}](#{name}) | {} | {least:.1}× to {most:.1$}× |",
            runs.collect::<Vec<_>>().join("; "),
            usize::from(most < 100.0)
        )?;
    }
    writeln!(page, "\n![Speed over the peer](speed.svg)\n")
}

fn goal_table(page: &mut String, heats: &[Heat<'_>]) -> fmt::Result {
    writeln!(page, "## Goals\n\n\"Large\" is 4 to 6 cups with a million reachable states or more.\n")?;
    writeln!(page, "| goal | workloads | geometric mean | least | verdict |\n|---|--:|--:|---|---|")?;
    for goals::Verdict { goal, least: (least, workload), geometric_mean, workloads, misses } in goals::verdicts(heats) {
        let verdict = if misses.is_empty() { "met".to_owned() } else { format!("**missed** on {}", misses.join(", ")) };
        writeln!(page, "| {goal} | {workloads} | {geometric_mean:.2} | {least} on {workload} | {verdict} |")?;
    }
    writeln!(page)
}

fn threads_table(page: &mut String, heats: &[Heat<'_>]) -> fmt::Result {
    writeln!(page, "## One thread against all\n\nOnly `bitset` uses threads, and only for wide layers.\n")?;
    writeln!(page, "| workload | one thread | all threads | speed-up |\n|---|--:|--:|--:|")?;
    for heat in heats.iter().filter(|heat| heat.workload.puzzles[0].closed_capacities().len() > 3) {
        if let (Some(one), Some(all)) = (heat.time(BITSET_ONE_THREAD), heat.time("bitset")) {
            let (name, ratio) = (heat.workload.name(), all.speed_over(&one));
            writeln!(page, "| {name} | {} | {} | {ratio} |", duration(one.median), duration(all.median))?;
        }
    }
    writeln!(page)
}

fn ranking(page: &mut String, heats: &[Heat<'_>]) -> fmt::Result {
    let family = heats[0].workload.family;
    writeln!(
        page,
        "### {0}\n\n{1}.\n\n![Time against {2} for {0}]({0}.svg)\n",
        family.name, family.about, family.axis
    )?;
    writeln!(
        page,
        "| size | rank | solver | time | speed over the best peer | states | peak memory |\n|---|--:|---|--:|--:|--:|--:|"
    )?;
    for heat in heats {
        let mut size = format!("**{}**", heat.workload.size_label());
        for Place { rank, entry, time, over_peer } in places(heat) {
            let unrated = if is_peer(entry.name) { "best peer" } else { "no peer finishes" };
            let ratio = over_peer.map_or(unrated.to_owned(), |ratio| ratio.to_string());
            let (size, time, memory) = (std::mem::take(&mut size), duration(time.median), ByteSize(entry.peak_bytes));
            writeln!(page, "| {size} | {rank} | `{}` | {time} | {ratio} | {} | {memory} |", entry.name, entry.states)?;
        }
    }
    let mut gaps: Vec<(&str, Absence, Vec<String>)> = Vec::new();
    for heat in heats {
        for &(name, absence) in &heat.absent {
            match gaps.iter_mut().find(|gap| (gap.0, gap.1) == (name, absence)) {
                Some(gap) => gap.2.push(heat.workload.size_label()),
                None => gaps.push((name, absence, vec![heat.workload.size_label()])),
            }
        }
    }
    writeln!(page, "\nNot run:\n")?;
    for (name, absence, sizes) in gaps {
        match absence {
            Absence::OverLimit => writeln!(page, "- `{name}` at {}: over the limit", sizes.join(", "))?,
            Absence::NotCovered(reason) => writeln!(page, "- `{name}` at {}: not covered; {reason}", sizes.join(", "))?,
        }
    }
    writeln!(page)
}
