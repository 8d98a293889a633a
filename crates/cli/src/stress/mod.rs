//! `cupful stress`: finds a judge input that the user's program gets wrong.

mod cases;
mod process;
mod shrink;
mod trial;

use std::io::Write;

use cupful::Outcome;
use indicatif::HumanCount;

use crate::args::Stress;
use crate::blocks::Blocks;
use crate::failure::{Failure, tell};
use crate::judge::{READ_SIZE, Reader};
use crate::progress::Progress;
use crate::steps::{Look, write_table};
use cases::Case;
use trial::{Failed, Flaw, Trial};

/// Batches double up to this, so that a program that always fails does so on a small one.
const LARGEST_BATCH: usize = 500;

pub fn run(args: &Stress, out: &mut impl Write) -> Result<(), Failure> {
    let cases = match &args.input {
        Some(path) => read(args, path)?,
        None => cases::generate(args.format, args.seed),
    };
    let trial = Trial::new(args)?;
    let Some(failed) = first_failure(&trial, &cases)? else {
        let seen = if cases.len() == 1 {
            "the 1 case".to_owned()
        } else {
            format!("all {} cases", HumanCount(cases.len() as u64))
        };
        return Ok(writeln!(out, "Passed: the program was right on {seen}.")?);
    };
    if matches!(failed.flaw, Flaw::Hang(_)) && failed.cases.len() > 1 {
        tell("the program timed out; looking for the case takes a few more timeouts");
    }
    report(out, args, &shrink::shrink(&trial, failed)?)?;
    Err(Failure::Wrong("the program failed".to_owned()))
}

fn read(args: &Stress, path: &std::path::Path) -> Result<Vec<Case>, Failure> {
    let mut cases = Vec::new();
    Reader::new(args.format, false, &tell).read(Blocks::open(Some(path), READ_SIZE)?, |parts| {
        let numbers = parts.iter().flat_map(|part| part.numbers.chunks(args.format.width()));
        cases.extend(numbers.map(|numbers| Case::new(args.format, numbers)));
        Ok(())
    })?;
    if cases.is_empty() {
        return Err(Failure::BadInput(format!("{} holds no cases", path.display())));
    }
    Ok(cases)
}

fn first_failure(trial: &Trial<'_>, cases: &[Case]) -> Result<Option<Failed>, Failure> {
    let progress = Progress::towards(cases.len(), "testing");
    let mut done = 0;
    while done < cases.len() {
        // Each batch repeats the case before it, so that every two neighbours run together.
        let end = cases.len().min(done + done.clamp(1, LARGEST_BATCH - 1));
        if let Some(failed) = trial.run(&cases[done.saturating_sub(1)..end])? {
            return Ok(Some(failed));
        }
        done = end;
        progress.set(done as u64);
    }
    Ok(None)
}

fn report(out: &mut impl Write, args: &Stress, Failed { cases, flaw, output, errors }: &Failed) -> std::io::Result<()> {
    writeln!(out, "{flaw}")?;
    if cases.len() > 1 {
        let hint = match flaw {
            Flaw::Hang(_) => "The program may only be slow: try a longer --timeout.",
            Flaw::MissingLines { .. } | Flaw::ExtraLines { .. } => "Does every answer have one line of its own?",
            _ => "Is something left over from one case to the next, such as a table that is not cleared?",
        };
        writeln!(out, "It takes {} cases together to show this. {hint}", cases.len())?;
    }
    writeln!(out, "\nInput:\n{}", cases::input(args.format, cases))?;
    match flaw {
        Flaw::WrongAnswer { given, .. } => writeln!(out, "Program's answer: {given}")?,
        _ => writeln!(out, "Program's output: {output}")?,
    }
    let index = flaw.case().unwrap_or(cases.len() - 1);
    let (culprit, which) =
        (&cases[index], if cases.len() > 1 { format!(" to case {}", index + 1) } else { String::new() });
    writeln!(out, "Right answer{which}: {}", culprit.answer())?;
    let puzzle = culprit.puzzle();
    match cupful::solve(&puzzle) {
        Outcome::Solved(solution) => {
            writeln!(out)?;
            write_table(out, &solution, 100, Look::of_standard_output())?;
        }
        impossible => writeln!(out, "It is {impossible}")?,
    }
    if !errors.is_empty() {
        writeln!(out, "\nThe program's standard error ends:\n{errors}")?;
    }
    Ok(())
}
