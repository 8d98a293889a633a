//! `cupful batch`: JSON Lines in, JSON Lines out.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cupful::Solver;
use cupful_bulk::{Desk, Error, Input, Source, TOO_LONG, Text, no_answer, split_line};
use serde_json::json;
use serde_json::value::RawValue;

use crate::args::Batch;
use crate::check::{self, Grade};
use crate::failure::{Failure, tell};
use crate::json::{self, Answer, WithId};
use crate::request::{Request, parse};

/// A job has at most this many lines, so that a run of slow ones is shared between the threads.
const MOST_LINES: usize = 128;
/// More messages could fill a pipe that the parent process never reads.
const MOST_MESSAGES: u64 = 10;

pub fn run(args: &Batch, out: &mut (impl Write + Send)) -> Result<(), Failure> {
    let lines = Lines { input: Input::open(args.file.as_deref())?, read: 0 };
    let clerk = Arc::new(Clerk {
        solver: args.choice.solver,
        most_steps: args.steps,
        bad_lines: 0.into(),
        unanswered: 0.into(),
    });
    let shared = Arc::clone(&clerk);
    cupful_bulk::answer_all(lines, move |job, desk| shared.answer_all(job, desk), args.limits.budget(), out)?;
    match (clerk.bad_lines.load(Relaxed), clerk.unanswered.load(Relaxed)) {
        (0, 0) => Ok(()),
        (0, left) => Err(Failure::NoAnswer(format!("puzzles without an answer: {left}"))),
        (bad, _) => Err(Failure::BadInput(format!("lines that could not be read: {bad}"))),
    }
}

struct Lines {
    input: Input,
    read: u64,
}

/// The number of the first line, and the text, or `None` for one line that is too long.
type Job = (u64, Option<Vec<u8>>);

impl Source for Lines {
    type Job = Job;

    fn next(&mut self, size: usize) -> Result<Option<Job>, Error> {
        let first = self.read + 1;
        let text = match self.input.peek()? {
            Text::End => return Ok(None),
            Text::TooLong(_) => {
                self.read += 1;
                return Ok(Some((first, None)));
            }
            Text::Lines(text) => text,
        };
        let mut rest = text;
        while !rest.is_empty() && self.read + 1 - first < size.min(MOST_LINES) as u64 {
            (rest, self.read) = (split_line(rest).1, self.read + 1);
        }
        let lines = text[..text.len() - rest.len()].to_vec();
        self.input.consume(lines.len());
        Ok(Some((first, Some(lines))))
    }

    fn has_backlog(&self) -> bool {
        self.input.has_backlog()
    }
}

struct Clerk {
    solver: &'static dyn Solver,
    most_steps: Option<u64>,
    bad_lines: AtomicU64,
    unanswered: AtomicU64,
}

impl Clerk {
    fn answer_all(self: &Arc<Self>, (mut number, text): Job, desk: &Desk<'_>) -> Result<(), Error> {
        let Some(mut rest) = text.as_deref() else { return self.refuse(number, None, TOO_LONG, desk) };
        while !rest.is_empty() {
            let line;
            (line, rest) = split_line(rest);
            match self.answer(number, line.trim_ascii(), desk) {
                Err(Error::ShareTooSmall) => {
                    let (clerk, line) = (Arc::clone(self), line.trim_ascii().to_vec());
                    desk.in_turn(move |desk| clerk.answer(number, &line, desk))
                }
                result => result,
            }?;
            number += 1;
        }
        Ok(())
    }

    fn answer(&self, number: u64, line: &[u8], desk: &Desk<'_>) -> Result<(), Error> {
        if line.is_empty() {
            return Ok(());
        }
        let (id, Request { puzzle, least, moves }) = match parse(line) {
            (id, Ok(request)) => (id, request),
            (id, Err(cause)) => return self.refuse(number, id, &cause, desk),
        };
        let (outcome, delegate) = desk.search(|run| (self.solver.minimise(least, &puzzle, run), run.delegate()))?;
        let replay = moves.map(|moves| check::replay_json(&puzzle, moves));
        if let Some(grade) = replay.as_ref().and_then(|replay| Grade::of(replay, &outcome)) {
            return Ok(json::line(&mut desk.page()?, &WithId { id, rest: grade })?);
        }
        let answer = Answer::new(delegate.unwrap_or(self.solver.name()), &outcome, least, self.most_steps);
        json::line(&mut desk.page()?, &WithId { id, rest: answer })?;
        if !outcome.is_answer() {
            mention(&self.unanswered, &format!("line {number}: {}", no_answer(self.solver.name(), &outcome)), desk)?;
        }
        Ok(())
    }

    fn refuse(&self, number: u64, id: Option<&RawValue>, cause: &str, desk: &Desk<'_>) -> Result<(), Error> {
        let reason = format!("line {number}: {cause}");
        json::line(&mut desk.page()?, &WithId { id, rest: json!({"outcome": "error", "reason": reason}) })?;
        mention(&self.bad_lines, &reason, desk)
    }
}

/// Counts a problem, and tells of the first few.
fn mention(count: &AtomicU64, message: &str, desk: &Desk<'_>) -> Result<(), Error> {
    if count.fetch_add(1, Relaxed) >= MOST_MESSAGES {
        return Ok(());
    }
    let message: String = message.chars().take(300).filter(|c| !c.is_control()).collect();
    desk.in_turn(move |_| {
        tell(&message);
        Ok(())
    })
}
