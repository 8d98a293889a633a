//! `cupful batch`: JSON Lines in, JSON Lines out.

use std::io::Write;

use cupful::Puzzle;
use rayon::prelude::*;
use serde_json::value::RawValue;

use crate::args::Batch;
use crate::blocks::{Block, Blocks, Held, TOO_LONG, split_line};
use crate::bulk::Bulk;
use crate::failure::{Failure, no_answer, quote, tell};
use crate::json;
use crate::spec::{OnlyId, Spec};

/// Some thousands of lines: enough to even out slow puzzles between the threads.
const READ_SIZE: usize = 256 << 10;
/// Lines in hand at once, however short they are.
const MOST_LINES: usize = 4096;

struct Job<'a> {
    line: u64,
    id: Option<&'a RawValue>,
    puzzle: Result<Puzzle, String>,
}

impl<'a> Job<'a> {
    fn parse(line: u64, text: &'a [u8]) -> Self {
        // The parser would take an array too, by position.
        if !text.trim_ascii_start().starts_with(b"{") {
            return Self { line, id: None, puzzle: Err(format!("expected a JSON object, not {}", quote(text))) };
        }
        match serde_json::from_slice::<Spec<'_>>(text) {
            Ok(spec) => Self { line, id: spec.id, puzzle: spec.puzzle() },
            Err(error) => Self {
                line,
                id: serde_json::from_slice::<OnlyId<'_>>(text).ok().and_then(|only| only.id),
                puzzle: Err(in_plain_words(&error)),
            },
        }
    }
}

/// The parser's message without Rust's terms, and without its line, which is always 1.
fn in_plain_words(error: &serde_json::Error) -> String {
    let terms = [
        (" at line 1 column ", " at column "),
        ("expected u64", "expected a whole number from 0 to 10^18"),
        ("expected a sequence", "expected a list"),
    ];
    terms.into_iter().fold(error.to_string(), |message, (term, words)| message.replace(term, words))
}

struct Session<'a, W> {
    out: &'a mut W,
    bulk: Bulk,
    most_steps: Option<u64>,
    bad_lines: u64,
    unanswered: u64,
}

pub fn run(args: &Batch, out: &mut (impl Write + Send)) -> Result<(), Failure> {
    let mut blocks = Blocks::open(args.file.as_deref(), READ_SIZE)?;
    let bulk = Bulk::new(args.choice.solver, args.limits.budget());
    let mut session = Session { out, bulk, most_steps: args.steps, bad_lines: 0, unanswered: 0 };
    // Inside the pool, a lone line is answered without waking another thread.
    rayon::scope(|_| session.answer_all(&mut blocks))?;
    match session {
        Session { bad_lines: bad @ 1.., .. } => Err(Failure::BadInput(format!("lines that could not be read: {bad}"))),
        Session { unanswered: left @ 1.., .. } => Err(Failure::NoAnswer(format!("puzzles without an answer: {left}"))),
        _ => Ok(()),
    }
}

impl<W: Write> Session<'_, W> {
    fn answer_all(&mut self, blocks: &mut Blocks) -> Result<(), Failure> {
        let (mut line, mut held) = (0, Held::default());
        while let Some(block) = blocks.next(&mut held)? {
            match block {
                Block::Lines(mut text) => {
                    while !text.is_empty() {
                        let mut lines = Vec::new();
                        while !text.is_empty() && lines.len() < MOST_LINES {
                            let first;
                            ((first, text), line) = (split_line(text), line + 1);
                            lines.extend((!first.trim_ascii().is_empty()).then_some((line, first)));
                        }
                        let jobs: Vec<_> = lines.into_par_iter().map(|(line, text)| Job::parse(line, text)).collect();
                        self.answer(&jobs)?;
                    }
                }
                Block::TooLong(_) => {
                    line += 1;
                    self.answer(&[Job { line, id: None, puzzle: Err(TOO_LONG.to_owned()) }])?;
                }
            }
            self.out.flush()?;
        }
        Ok(())
    }

    fn answer(&mut self, jobs: &[Job<'_>]) -> Result<(), Failure> {
        let (bulk, out) = (&self.bulk, &mut *self.out);
        let attempts: Vec<_> =
            jobs.par_iter().with_max_len(16).map(|job| bulk.beside_others(job.puzzle.as_ref().ok()?)).collect();
        for (Job { line, id, puzzle }, attempt) in jobs.iter().zip(attempts) {
            out.write_all(b"{")?;
            if let Some(id) = id {
                for part in ["\"id\": ", id.get(), ", "] {
                    out.write_all(part.as_bytes())?;
                }
            }
            match puzzle {
                Ok(puzzle) => {
                    let answer = attempt.unwrap_or_else(|| bulk.alone(puzzle));
                    json::answer(out, answer.solver, &answer.outcome, self.most_steps)?;
                    if !answer.outcome.is_answer() {
                        mention(&mut self.unanswered, || {
                            format!("line {line}: {}", no_answer(bulk.solver.name(), &answer.outcome))
                        });
                    }
                }
                Err(cause) => {
                    let reason = format!("line {line}: {cause}");
                    out.write_all(b"\"outcome\": \"error\"")?;
                    json::text_member(out, "reason", &reason)?;
                    mention(&mut self.bad_lines, || reason);
                }
            }
            out.write_all(b"}\n")?;
        }
        Ok(())
    }
}

/// Counts a problem, and tells of the first few. More could fill a pipe that the parent process never reads.
fn mention(count: &mut u64, message: impl FnOnce() -> String) {
    *count += 1;
    if *count <= 10 {
        tell(&message().chars().take(300).filter(|c| !c.is_control()).collect::<String>());
    }
}
