//! `cupful compare`: every solver on one puzzle.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use comfy_table::CellAlignment;
use cupful::{Budget, Layers, Outcome, Puzzle, Run, Solver};
use cupful_harness::{Estimate, Textbook, audit, duration, ranks, solvers_and_reference};

use crate::args::Compare;
use crate::failure::Failure;
use crate::progress::Progress;
use crate::{json, output};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
/// Time spent on sampling a quick solver.
const SAMPLING: Duration = Duration::from_millis(150);
const SPARKLINE_WIDTH: usize = 32;

struct Entry<'p> {
    name: &'static str,
    delegate: Option<&'static str>,
    outcome: Outcome<'p>,
    states: u64,
    layers: Layers,
    /// `None` without an answer.
    time: Option<Estimate>,
    samples: usize,
}

pub fn run(args: &Compare, out: &mut impl Write) -> Result<(), Failure> {
    let (puzzle, budget) = (args.puzzle.puzzle()?, args.limits.budget());
    let budget = Budget { time: budget.time.or(Some(DEFAULT_TIMEOUT)), ..budget };
    compare(solvers_and_reference(), &puzzle, budget, args.json, out)
}

fn compare<'s>(
    solvers: impl Iterator<Item = &'s dyn Solver>,
    puzzle: &Puzzle,
    budget: Budget,
    as_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let progress = Progress::searching();
    let mut entries: Vec<_> = solvers.map(|solver| measure(solver, puzzle, budget, &progress)).collect();
    drop(progress);
    let median = |entry: &Entry<'_>| entry.time.map_or(f64::INFINITY, |time| time.median);
    entries.sort_by(|a, b| median(a).total_cmp(&median(b)));
    if as_json { write_json(out, &entries) } else { write_text(out, &entries) }?;

    let answered = entries.iter().filter(|entry| entry.outcome.is_answer());
    let reference = answered.max_by_key(|entry| entry.name == Textbook.name()).ok_or_else(|| {
        Failure::NoAnswer(
            "no solver answered within the limits; try a longer --timeout or a larger --memory".to_owned(),
        )
    })?;
    let faults = entries.iter().filter_map(|entry| {
        audit(puzzle, &entry.outcome, reference.outcome.pours()).err().map(|fault| format!("{} {fault}", entry.name))
    });
    match faults.collect::<Vec<_>>().join("; ") {
        faults if faults.is_empty() => Ok(()),
        faults => Err(Failure::Wrong(format!("the solvers disagree with {}: {faults}", reference.name))),
    }
}

fn measure<'p>(solver: &dyn Solver, puzzle: &'p Puzzle, budget: Budget, progress: &Progress) -> Entry<'p> {
    let mut layers = Layers::default();
    let report = |states| progress.set(states);
    let mut run = Run::new(budget).recording(&mut layers).reporting(&report);
    let began = Instant::now();
    let outcome = solver.solve_in(puzzle, &mut run);
    let (first, states, delegate) = (began.elapsed(), run.states(), run.delegate());
    let samples = if outcome.is_answer() { sample(solver, puzzle, budget, first) } else { Vec::new() };
    Entry {
        name: solver.name(),
        delegate,
        outcome,
        states,
        layers,
        samples: samples.len(),
        time: Estimate::of(samples),
    }
}

/// Nanoseconds per solve. The first run counts only if more would take long.
fn sample(solver: &dyn Solver, puzzle: &Puzzle, budget: Budget, first: Duration) -> Vec<f64> {
    let mut samples = Vec::new();
    if first > SAMPLING {
        samples.push(first.as_secs_f64() * 1e9);
    }
    // The solver is known to finish, so no clock disturbs it.
    let (budget, began, mut repeats) = (Budget { time: None, ..budget }, Instant::now(), 1);
    while first < 4 * SAMPLING && (samples.len() < 3 || began.elapsed() < SAMPLING) {
        let (mut run, sample_began) = (Run::new(budget), Instant::now());
        for _ in 0..repeats {
            black_box(&solver.solve_in(black_box(puzzle), &mut run));
        }
        match sample_began.elapsed() {
            short if short < SAMPLING / 50 => repeats *= 2,
            spent => samples.push(spent.as_secs_f64() * 1e9 / f64::from(repeats)),
        }
    }
    samples
}

fn write_json(out: &mut impl Write, entries: &[Entry<'_>]) -> io::Result<()> {
    out.write_all(b"{\"solvers\": [")?;
    for (index, entry) in entries.iter().enumerate() {
        out.write_all(if index == 0 { b"{" } else { b", {" })?;
        json::answer(out, entry.name, &entry.outcome, None)?;
        if let Some(delegate) = entry.delegate {
            json::text_member(out, "passed_to", delegate)?;
        }
        let median = entry.time.map_or("null".to_owned(), |time| format!("{:.1}", time.median));
        write!(out, ", \"median_ns\": {median}, \"states\": {}, \"layers\": ", entry.states)?;
        json::list(out, entry.layers.start_to_goal())?;
        write!(out, ", \"layers_omitted\": {}}}", entry.layers.omitted)?;
    }
    out.write_all(b"]}\n")
}

fn write_text(out: &mut impl Write, entries: &[Entry<'_>]) -> io::Result<()> {
    let timed: Vec<_> = entries.iter().filter_map(|entry| Some((entry, entry.time?))).collect();
    let widest = timed.iter().flat_map(|(entry, _)| entry.layers.start_to_goal()).max().unwrap_or(1);
    let longest = timed.iter().map(|(entry, _)| entry.layers.start_to_goal().count()).max().unwrap_or(0);
    let mut table = output::table(&["rank", "solver", "answer", "time", "states", "layer sizes"]);
    for (rank, (entry, time)) in ranks(timed.iter().map(|&(_, time)| time)).into_iter().zip(&timed) {
        let name = entry.delegate.map_or(entry.name.to_owned(), |delegate| format!("{} ({delegate})", entry.name));
        let answer = entry.outcome.pours().map_or("impossible".to_owned(), |_| entry.outcome.to_string());
        let layers = sparkline(&entry.layers, widest, longest.div_ceil(SPARKLINE_WIDTH).max(1));
        table.add_row([rank.to_string(), name, answer, duration(time.median), entry.states.to_string(), layers]);
    }
    for column in table.column_iter_mut().skip(3).take(2) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    if !timed.is_empty() {
        writeln!(out, "{}\n", table.trim_fmt())?;
    }
    for entry in entries.iter().filter(|entry| entry.time.is_none()) {
        writeln!(out, "{}: {}", entry.name, entry.outcome)?;
    }
    let Some(((fastest, best), rest)) = timed.split_first() else {
        return Ok(());
    };
    if timed.len() < entries.len() && !rest.is_empty() {
        writeln!(out)?;
    }
    for (entry, time) in rest {
        let doubt = match entry.samples {
            1 => ", which ran only once",
            _ if time.low <= best.high => ": a tie",
            _ => "",
        };
        writeln!(out, "{} ran {} times faster than {}{doubt}", fastest.name, best.speed_over(time), entry.name)?;
    }
    Ok(())
}

/// A mark for every `stride` layers, with a bar where two sides meet. All solvers share one scale, in
/// square roots, so that a small search shows as small and yet has a shape.
fn sparkline(layers: &Layers, widest: u64, stride: usize) -> String {
    let marks = |sizes: &[u64]| -> Vec<char> {
        let height = |chunk: &[u64]| (chunk.iter().copied().fold(0, u64::max) as f64 / widest as f64).sqrt();
        sizes
            .chunks(stride)
            .map(|chunk| ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(height(chunk) * 7.0).round() as usize])
            .collect()
    };
    let meeting = (!layers.backward.is_empty()).then_some('|');
    let cut = (layers.omitted > 0).then_some('…');
    marks(&layers.forward)
        .into_iter()
        .chain(cut)
        .chain(meeting)
        .chain(marks(&layers.backward).into_iter().rev())
        .collect()
}

#[cfg(test)]
mod tests {
    use cupful::{Goal, Proof};

    use super::*;

    struct Pessimist;

    impl Solver for Pessimist {
        fn name(&self) -> &'static str {
            "pessimist"
        }

        fn solve_in<'p>(&self, _: &'p Puzzle, _: &mut Run<'_>) -> Outcome<'p> {
            Outcome::Impossible(Proof::Unreachable)
        }
    }

    #[test]
    fn a_disagreement_fails() {
        let puzzle = Puzzle::new(&[8, 5, 3], Goal::Split(2)).unwrap();
        let solvers: [&dyn Solver; 2] = [&Pessimist, &Textbook];
        let result = compare(solvers.into_iter(), &puzzle, Budget::default(), false, &mut Vec::new());
        assert!(matches!(result, Err(Failure::Wrong(why)) if why.ends_with("pessimist answers impossible, not 7")));
    }

    #[test]
    fn a_sparkline_shows_both_sides() {
        let layers = Layers { forward: vec![1, 16, 49], backward: vec![1, 9], omitted: 0 };
        assert_eq!(sparkline(&layers, 49, 1), "▂▅█|▄▂");
    }
}
