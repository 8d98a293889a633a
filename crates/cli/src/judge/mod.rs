//! `cupful judge`: the two online judges' formats, streamed through all cores.

mod format;
mod line;
mod plain;
mod reader;
#[cfg(test)]
mod tests;

use std::io::{IsTerminal, Write};

use cupful::{Auto, Solver, cola_pours};
use cupful_harness::arguments;
use multiversion::multiversion;
use rayon::prelude::*;

pub use format::Format;
pub use reader::Reader;

use crate::args::Judge;
use crate::blocks::Blocks;
use crate::bulk::Bulk;
use crate::failure::{Failure, no_answer, tell};

/// Large enough to hide the threads' hand-overs, small enough to stay in their caches.
pub const READ_SIZE: usize = 512 << 10;

pub fn run(args: &Judge, out: &mut (impl Write + Send)) -> Result<(), Failure> {
    let blocks = Blocks::open(args.file.as_deref(), READ_SIZE)?;
    let is_typed = args.file.as_ref().is_none_or(|file| file == "-") && std::io::stdin().is_terminal();
    let bulk = Bulk::new(args.choice.solver, args.limits.budget());
    let reader = Reader::new(args.format, is_typed, &tell);
    // Inside the pool, its threads stay awake between blocks.
    rayon::scope(|_| answer_all(reader, blocks, &bulk, out))
}

fn answer_all(reader: Reader<'_>, blocks: Blocks, bulk: &Bulk, out: &mut (impl Write + Send)) -> Result<(), Failure> {
    let format = reader.format();
    let (mut texts, mut answered) = (Vec::<Vec<u8>>::new(), 0);
    reader.read(blocks, |parts| {
        texts.resize_with(texts.len().max(parts.len()), Vec::new);
        let done: Vec<usize> = parts
            .par_iter()
            .zip(&mut texts)
            .map(|(numbers, text)| answer_quickly(format, numbers, bulk, text))
            .collect();
        for ((numbers, text), done) in parts.iter().zip(&mut texts).zip(done) {
            out.write_all(text)?;
            answered += done as u64;
            for case in numbers.chunks(format.width()).skip(done) {
                let puzzle = format.puzzle(case);
                let outcome = bulk.alone(&puzzle).outcome;
                answered += 1;
                if !outcome.is_answer() {
                    let why = no_answer(bulk.solver.name(), &outcome);
                    return Err(Failure::NoAnswer(format!("case {answered} ({}): {why}", arguments(&puzzle))));
                }
                text.clear();
                format.write_answer(text, outcome.pours());
                out.write_all(text)?;
            }
        }
        Ok(out.flush()?)
    })
}

/// Answers cases into `text` until one needs more than a thread's share of the budget, and counts them.
fn answer_quickly(format: Format, numbers: &[u64], bulk: &Bulk, text: &mut Vec<u8>) -> usize {
    // On this thread's stack, the vector's length shares no cache line with another thread's.
    let mut answers = std::mem::take(text);
    answers.clear();
    let done = if format == Format::Cola && bulk.solver.name() == Auto.name() {
        answer_by_formula(numbers, &mut answers);
        numbers.len() / format.width()
    } else {
        let answer = |case| {
            let puzzle = format.puzzle(case);
            let answer = bulk.beside_others(&puzzle).filter(|answer| answer.outcome.is_answer())?;
            format.write_answer(&mut answers, answer.outcome.pours());
            Some(())
        };
        numbers.chunks(format.width()).map_while(answer).count()
    };
    *text = answers;
    done
}

/// The formula is what `auto` would choose for cola, and it is quicker than building the puzzle.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn answer_by_formula(numbers: &[u64], answers: &mut Vec<u8>) {
    for &[_, n, m] in numbers.as_chunks().0 {
        Format::Cola.write_answer(answers, cola_pours(n, m));
    }
}
