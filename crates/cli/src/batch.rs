//! `cupful batch`: JSON Lines in, JSON Lines out.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cupful::Solver;
use cupful_bulk::{Baton, Desk, Error, Input, Shared, lines, no_answer};
use serde_json::json;

use crate::args::Batch;
use crate::check::{self, Grade};
use crate::failure::{Failure, tell};
use crate::json::{self, Answer, WithId};
use crate::request::{Request, parse};

/// More messages could fill a pipe that the parent process never reads.
const MOST_MESSAGES: u64 = 10;

struct Clerk {
    solver: &'static dyn Solver,
    most_steps: Option<u64>,
    bad_lines: AtomicU64,
    unanswered: AtomicU64,
}

pub fn run(args: &Batch, out: Shared) -> Result<(), Failure> {
    let (solver, most_steps) = (args.choice.solver, args.steps);
    let clerk = Arc::new(Clerk { solver, most_steps, bad_lines: 0.into(), unanswered: 0.into() });
    let shared = Arc::clone(&clerk);
    let answer_job = move |text: &[u8], line_number: Baton<usize>, desk: &mut Desk<'_>| {
        let first = line_number.hold(|next| std::mem::replace(next, *next + lines(text).count()))?;
        (first..).zip(lines(text)).try_for_each(|(number, line)| shared.answer(number, line, desk))
    };
    cupful_bulk::answer_all(Input::open(args.file.as_deref())?, 1, answer_job, args.limits.budget(), out)?;
    match (clerk.bad_lines.load(Relaxed), clerk.unanswered.load(Relaxed)) {
        (0, 0) => Ok(()),
        (0, left) => Err(Failure::NoAnswer(format!("puzzles without an answer: {left}"))),
        (bad, _) => Err(Failure::BadInput(format!("lines that could not be read: {bad}"))),
    }
}

impl Clerk {
    fn answer(&self, number: usize, line: &[u8], desk: &mut Desk<'_>) -> Result<(), Error> {
        let (id, Request { puzzle, least, moves }) = match parse(line) {
            None => return Ok(()),
            Some((id, Ok(request))) => (id, request),
            Some((id, Err(cause))) => {
                let reason = format!("line {number}: {cause}");
                json::line(desk, &WithId { id, rest: json!({"outcome": "error", "reason": reason}) })?;
                return mention(&self.bad_lines, &reason, desk);
            }
        };
        let (outcome, delegate) = desk.search(|run| (self.solver.minimise(least, &puzzle, run), run.delegate()))?;
        if let Some(grade) = moves.and_then(|moves| Grade::of(&check::replay_json(&puzzle, moves), &outcome)) {
            return Ok(json::line(desk, &WithId { id, rest: grade })?);
        }
        let answer = Answer::new(delegate.unwrap_or(self.solver.name()), &outcome, least, self.most_steps);
        json::line(desk, &WithId { id, rest: answer })?;
        if !outcome.is_answer() {
            mention(&self.unanswered, &format!("line {number}: {}", no_answer(self.solver.name(), &outcome)), desk)?;
        }
        Ok(())
    }
}

/// Counts a problem, and tells of the first few, each after its answer.
fn mention(count: &AtomicU64, message: &str, desk: &mut Desk<'_>) -> Result<(), Error> {
    if count.load(Relaxed) < MOST_MESSAGES {
        desk.flush()?;
    }
    if count.fetch_add(1, Relaxed) < MOST_MESSAGES {
        tell(&message.chars().take(300).filter(|c| !c.is_control()).collect::<String>());
    }
    Ok(())
}
