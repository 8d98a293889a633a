//! Answers a stream of puzzles on all cores, in order, promptly and in bounded memory.
//!
//! Each thread takes a *job* of a few lines, answers them at its [`Desk`], and takes another. Two things
//! must happen in the order of the input. What a job needs to know of the earlier ones, such as its line
//! number, comes on a [`Baton`]. And its answers go through the outlet, which holds them until their turn.

mod desk;
mod input;
mod outlet;

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use cupful::Budget;
use cupful::solving::threads;
use parking_lot::Mutex;

pub use desk::{Desk, no_answer};
pub use input::{Input, LONGEST_LINE, TOO_LONG, lines};
use outlet::Outlet;

/// Why a stream ends early. The answers before that point have been written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input cannot be read.
    #[error("{0}")]
    BadInput(String),
    /// A puzzle got no answer.
    #[error("{0}")]
    NoAnswer(String),
    /// The output cannot be written.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Where answers go. It is shared, because a thread that is waiting for input cannot be called back, and
/// so may outlive a stream that ends early. Nothing is written after the end.
pub type Shared = Arc<std::sync::Mutex<dyn Write + Send>>;

/// A value that each job gets from the one before it, and passes on to the next.
pub struct Baton<T> {
    from: Receiver<T>,
    to: Sender<T>,
}

impl<T> Baton<T> {
    /// Waits for the value, uses it, and passes it on.
    ///
    /// # Errors
    /// If an earlier job has dropped it, which ends the stream.
    pub fn hold<R>(self, use_it: impl FnOnce(&mut T) -> R) -> io::Result<R> {
        let mut value = self.from.recv().map_err(io::Error::other)?;
        let result = use_it(&mut value);
        _ = self.to.send(value);
        Ok(result)
    }
}

/// Calls `answer` for each job with the lines that [`Input::take`] gives, so the last job has none.
/// The first job's baton has the value `first`.
///
/// # Errors
/// The first error, in the order of the input.
pub fn answer_all<T: Send + 'static>(
    input: Input,
    first: T,
    answer: impl Fn(&[u8], Baton<T>, &mut Desk<'_>) -> Result<(), Error> + Send + Sync + 'static,
    budget: Budget,
    out: Shared,
) -> Result<(), Error> {
    let (to, from) = channel();
    _ = to.send(first);
    let intake = Mutex::new(Intake { input, jobs: 0, from });
    let crew = Arc::new(Crew { answer, intake, outlet: Outlet::new(out, budget) });

    let wanted = threads::wanted().min(budget.threads).max(1);
    // The job whose turn it is may need all of the budget, while the others go on with their shares.
    let share = Budget { memory: budget.memory / 2 / wanted, threads: 1, ..budget };
    let start_thread = |_: &usize| {
        let crew = Arc::clone(&crew);
        std::thread::Builder::new().stack_size(1 << 20).spawn(move || crew.work(share, || false)).is_ok()
    };
    crew.work(budget, || wanted > 1 && (0..wanted).take_while(start_thread).count() > 0);
    crew.outlet.wait_for_end()
}

struct Crew<T, A> {
    answer: A,
    intake: Mutex<Intake<T>>,
    outlet: Outlet,
}

struct Intake<T> {
    input: Input,
    /// The jobs taken so far, and where the last one leaves its baton.
    jobs: u64,
    from: Receiver<T>,
}

impl<T, A: Fn(&[u8], Baton<T>, &mut Desk<'_>) -> Result<(), Error>> Crew<T, A> {
    /// Does jobs until the stream ends. When input piles up it calls for help, and retires if some comes.
    fn work(&self, share: Budget, call_for_help: impl Fn() -> bool) {
        let (mut desk, mut size) = (Desk::new(&self.outlet, share), 0);
        loop {
            let (to, next_from) = channel();
            let mut intake = self.intake.lock();
            let (text, has_backlog) = (intake.input.take(size), intake.input.has_backlog());
            let baton = Baton { from: std::mem::replace(&mut intake.from, next_from), to };
            desk.begin(intake.jobs, text.as_ref().is_ok_and(Vec::is_empty));
            intake.jobs += 1;
            drop(intake);

            let taken = text.as_ref().map_or(0, Vec::len);
            let (retires, began) = (has_backlog && call_for_help(), Instant::now());
            // A job that never ended would hold up all the others for ever.
            let result = catch_unwind(AssertUnwindSafe(|| (self.answer)(&text?, baton, &mut desk)))
                .unwrap_or_else(|_| Err(Error::NoAnswer("a solver panicked".to_owned())));
            size = next_size(taken, began.elapsed(), desk.fullness());
            if !desk.finish(result) || retires {
                return;
            }
        }
    }
}

/// A job should be long enough to hide the hand-overs, short enough to share the work, and fit its desk.
fn next_size(size: usize, took: Duration, fullness: f64) -> usize {
    let load = took.div_duration_f64(Duration::from_micros(700)).max(fullness).max(0.25);
    (size as f64 / load) as usize
}
