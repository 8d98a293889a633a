//! `cupful judge`: the two online judges' formats, streamed through all cores.

mod format;
mod line;
mod plain;
mod reader;
#[cfg(test)]
mod tests;

use std::io::{IsTerminal, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use cupful::{Auto, Outcome, Solver, for_each_cola_pours};
use cupful_harness::arguments;
use multiversion::multiversion;
use rayon::prelude::*;

pub use format::Format;
use reader::Part;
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

fn answer_all(reader: Reader<'_>, blocks: Blocks, bulk: &Bulk, out: &mut impl Write) -> Result<(), Failure> {
    let format = reader.format();
    let mut answered = 0;
    reader.with_shortcut((bulk.solver.name() == Auto.name()).then_some(answer_by_formula)).read(blocks, |parts| {
        let crew = Crew { format, bulk, first_stuck: AtomicUsize::new(usize::MAX) };
        let answer = |(index, part): (usize, &mut Part)| crew.answer(index, &part.numbers, &mut part.answers);
        let progress: Vec<_> = if parts.iter().all(|part| part.numbers.is_empty()) {
            vec![(0, None); parts.len()]
        } else {
            parts.par_iter_mut().enumerate().map(answer).collect()
        };
        for (Part { numbers, answers: text }, (done, mut refusal)) in parts.iter_mut().zip(progress) {
            out.write_all(text)?;
            answered += done as u64;
            for case in numbers.chunks(format.width()).skip(done) {
                let puzzle = format.puzzle(case);
                answered += 1;
                let pours = refusal.take().map_or_else(|| verdict(bulk, &bulk.alone(&puzzle).outcome), Err);
                let pours = pours
                    .map_err(|why| Failure::NoAnswer(format!("case {answered} ({}): {why}", arguments(&puzzle))))?;
                text.clear();
                format.write_answer(text, pours);
                out.write_all(text)?;
            }
        }
        Ok(out.flush()?)
    })
}

/// The answer, or why there is none.
#[inline]
fn verdict(bulk: &Bulk, outcome: &Outcome<'_>) -> Result<Option<u64>, String> {
    if outcome.is_answer() { Ok(outcome.pours()) } else { Err(no_answer(bulk.solver.name(), outcome)) }
}

/// The threads that answer the parts of one block.
struct Crew<'b> {
    format: Format,
    bulk: &'b Bulk,
    /// The first part with a case that got no answer. Later parts stop, as the run may end there.
    first_stuck: AtomicUsize,
}

impl Crew<'_> {
    /// Answers cases into `text` until one is stuck, and counts them. Tells why if more memory would not help.
    fn answer(&self, part: usize, numbers: &[u64], text: &mut Vec<u8>) -> (usize, Option<String>) {
        let Self { format, bulk, first_stuck } = self;
        // On this thread's stack, the vector's length shares no cache line with another thread's.
        let mut answers = std::mem::take(text);
        let (mut done, mut refusal) = (0, None);
        for case in numbers.chunks(format.width()).take_while(|_| part < first_stuck.load(Relaxed)) {
            let puzzle = format.puzzle(case);
            match bulk.beside_others(&puzzle).map(|answer| verdict(bulk, &answer.outcome)) {
                Some(Ok(pours)) => {
                    format.write_answer(&mut answers, pours);
                    done += 1;
                }
                stuck => {
                    refusal = stuck.and_then(Result::err);
                    first_stuck.fetch_min(part, Relaxed);
                }
            }
        }
        *text = answers;
        (done, refusal)
    }
}

/// The formula is what `auto` would choose for cola, and it is quicker than building the puzzle.
#[multiversion(targets("x86_64+bmi1+bmi2"))]
fn answer_by_formula(numbers: &[u64], answers: &mut Vec<u8>) {
    for_each_cola_pours(
        numbers.as_chunks().0,
        #[inline(always)]
        |pours| Format::Cola.write_answer(answers, pours),
    );
}
