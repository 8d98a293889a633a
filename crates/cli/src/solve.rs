//! `cupful solve`.

use std::io::{self, Write};

use cupful::{Outcome, Run};

use crate::args::Solve;
use crate::bulk::Answer;
use crate::failure::{Failure, no_answer};
use crate::progress::Progress;
use crate::steps::{Look, write_table};
use crate::{json, picture};

const STEPS_IN_TEXT: u64 = 100;
const STEPS_IN_JSON: u64 = 1000;

pub fn run(args: &Solve, out: &mut impl Write) -> Result<(), Failure> {
    let (puzzle, asked) = (args.puzzle.puzzle()?, args.choice.solver);
    let Answer { solver, outcome } = {
        let progress = Progress::searching();
        Answer::of(asked, &puzzle, &mut Run::new(args.limits.budget()).reporting(&|states| progress.set(states)))
    };
    if let Some(path) = args.svg.as_ref().filter(|_| outcome.is_answer()) {
        std::fs::write(path, picture::draw(&puzzle, &outcome))
            .map_err(|error| Failure::BadInput(format!("cannot write {}: {error}", path.display())))?;
    }
    if args.json {
        out.write_all(b"{")?;
        json::answer(out, solver, &outcome, Some(args.steps.unwrap_or(STEPS_IN_JSON)))?;
        out.write_all(b"}\n")?;
    }
    match outcome.pours() {
        _ if !outcome.is_answer() => return Err(Failure::NoAnswer(no_answer(asked.name(), &outcome))),
        _ if args.json => {}
        Some(pours) if args.count => writeln!(out, "{pours}")?,
        None if args.count => writeln!(out, "impossible")?,
        _ => write_text(out, &outcome, args.steps.unwrap_or(STEPS_IN_TEXT))?,
    }
    Ok(())
}

fn write_text(out: &mut impl Write, outcome: &Outcome<'_>, most_steps: u64) -> io::Result<()> {
    writeln!(out, "{outcome}")?;
    let Outcome::Solved(solution) = outcome else {
        return Ok(());
    };
    if most_steps > 0 {
        writeln!(out)?;
        write_table(out, solution, most_steps, Look::of_standard_output())?;
    }
    match solution.pours().saturating_sub(most_steps) {
        0 => Ok(()),
        _ if most_steps == 0 => Ok(()),
        rest => writeln!(out, "… and {rest} more; --steps all lists every step"),
    }
}
