//! Answers a stream of puzzles on all cores, in order, promptly and in bounded memory.
//!
//! Workers take turns to read a *job* of some puzzles, and send its answers down a short channel of its own.
//! The calling thread empties those channels in order. A worker that gets too far ahead has to wait, so
//! finished answers never pile up. Threads start only once input is waiting, and none is needed.

mod desk;
mod input;

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cupful::Budget;
use cupful::solving::threads;

use desk::Piece;
pub use desk::{Desk, Page, no_answer};
pub use input::{Input, TOO_LONG, Text, split_line};

/// Why a stream ends early. The answers before that point have been written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input cannot be read.
    #[error("{0}")]
    BadInput(String),
    /// A puzzle got no answer.
    #[error("{0}")]
    NoAnswer(String),
    /// A puzzle needs more than its thread's share of the memory: see [`Desk::in_turn`].
    #[error("a thread's share of the memory is too small")]
    ShareTooSmall,
    /// The output cannot be written.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Where jobs come from.
pub trait Source: Send + 'static {
    /// Some puzzles.
    type Job: Send;

    /// About `size` puzzles, or fewer if no more have arrived. `None` at the end.
    ///
    /// # Errors
    /// If the input is bad.
    fn next(&mut self, size: usize) -> Result<Option<Self::Job>, Error>;

    /// Whether more input has arrived already.
    fn has_backlog(&self) -> bool;
}

/// Jobs that may be done ahead of the one being written.
const LEAD: usize = 16;

/// Writes the answers to all jobs. If it ends early, a worker that waits for input is left waiting.
///
/// # Errors
/// The first error, in the order of the input.
pub fn answer_all<S: Source>(
    mut source: S,
    answer: impl Fn(S::Job, &Desk<'_>) -> Result<(), Error> + Send + Sync + 'static,
    budget: Budget,
    out: &mut (dyn Write + Send),
) -> Result<(), Error> {
    let first = loop {
        let Some(job) = source.next(1)? else { return Ok(()) };
        if source.has_backlog() {
            break job;
        }
        Desk::direct(out, budget).finish(|desk| answer(job, desk))?;
    };
    let (queue, jobs) = sync_channel(LEAD);
    let crew = Arc::new(Crew { answer, intake: Mutex::new(Some(Intake { source, first: Some(first), queue })) });
    let wanted = threads::wanted().min(budget.threads);
    // A puzzle that is solved alone has all of the budget, while the others go on with their shares.
    let share = Budget { memory: budget.memory / 2 / wanted.max(1), threads: 1, ..budget };
    let start = |_: &usize| {
        let crew = Arc::clone(&crew);
        std::thread::Builder::new().stack_size(1 << 20).spawn(move || crew.work(share)).is_ok()
    };
    if wanted > 1 && (0..wanted).take_while(start).count() > 0 {
        drop(crew);
        return write_in_order(&jobs, budget, out);
    }
    let (mut intake, mut pace) = (crew.intake.lock().ok().and_then(|mut intake| intake.take()), Pace::default());
    while let Some(job) = intake.as_mut().map_or(Ok(None), |intake| intake.next(pace.size))? {
        pace.time(|| Desk::direct(out, budget).finish(|desk| (crew.answer)(job, desk)))?;
    }
    Ok(())
}

struct Crew<S: Source, A> {
    answer: A,
    /// `None` once the input has ended.
    intake: Mutex<Option<Intake<S>>>,
}

/// A job or the reason why there is none, and the channel for what comes of it.
type Assignment<Job> = (Result<Job, Error>, SyncSender<Piece>);

struct Intake<S: Source> {
    source: S,
    first: Option<S::Job>,
    /// Each job's channel, in order.
    queue: SyncSender<Receiver<Piece>>,
}

impl<S: Source> Intake<S> {
    fn next(&mut self, size: usize) -> Result<Option<S::Job>, Error> {
        self.first.take().map_or_else(|| self.source.next(size), |first| Ok(Some(first)))
    }
}

impl<S: Source, A: Fn(S::Job, &Desk<'_>) -> Result<(), Error>> Crew<S, A> {
    fn work(&self, share: Budget) {
        let mut pace = Pace::default();
        while let Some((job, channel)) = self.take(pace.size) {
            if pace.time(|| Desk::sending(channel, share).finish(|desk| (self.answer)(job?, desk))).is_err() {
                return;
            }
        }
    }

    fn take(&self, size: usize) -> Option<Assignment<S::Job>> {
        let mut slot = self.intake.lock().ok()?;
        let mut intake = slot.take()?;
        let job = intake.next(size).transpose()?;
        let (sender, receiver) = sync_channel(1);
        intake.queue.send(receiver).ok()?;
        *slot = job.is_ok().then_some(intake);
        Some((job, sender))
    }
}

fn write_in_order(jobs: &Receiver<Receiver<Piece>>, budget: Budget, out: &mut (dyn Write + Send)) -> Result<(), Error> {
    while let Some(pieces) = receive(jobs, out)? {
        loop {
            match receive(&pieces, out)?.expect("a worker has panicked") {
                Piece::Text(text) => desk::write_out(out, text)?,
                Piece::Task(task) => _ = Desk::direct(out, budget).finish(task)?,
                Piece::Last(text) => break desk::write_out(out, text)?,
            }
        }
    }
    Ok(out.flush()?)
}

/// The next item. Nothing stays in the output's buffer while this waits.
fn receive<T>(channel: &Receiver<T>, out: &mut dyn Write) -> io::Result<Option<T>> {
    channel.try_recv().map(Some).or_else(|_| out.flush().map(|()| channel.recv().ok()))
}

/// Sizes jobs so that each is long enough to hide the hand-overs, and short enough to share the work.
struct Pace {
    size: usize,
}

impl Default for Pace {
    fn default() -> Self {
        Self { size: 1 }
    }
}

impl Pace {
    const TIME: Duration = Duration::from_micros(700);

    /// Does a job, which tells how many bytes it wrote, and sizes the next by it.
    fn time(&mut self, job: impl FnOnce() -> Result<usize, Error>) -> Result<(), Error> {
        let began = Instant::now();
        let fullness = job()? as f64 / (desk::PIECE / 2) as f64;
        let load = began.elapsed().div_duration_f64(Self::TIME).max(fullness).max(0.25);
        self.size = ((self.size as f64 / load) as usize).clamp(1, 1 << 16);
        Ok(())
    }
}
