//! Where one job is done: its budget, and the way out for its answers.

use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, TrySendError};
use std::sync::{Mutex, MutexGuard, PoisonError};

use cupful::{Budget, Limit, Outcome, Run};

use crate::Error;

/// Finished answers are sent on once they come to this many bytes.
pub const PIECE: usize = 256 << 10;

/// Buffers that have been written out. A fresh one would cost a page fault for every 4 KiB.
static SPARE: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
const MOST_SPARE: usize = 4;

fn buffer() -> Vec<u8> {
    SPARE.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default()
}

/// Writes some text, and keeps its buffer for more.
pub fn write_out(out: &mut dyn Write, mut text: Vec<u8>) -> io::Result<()> {
    out.write_all(&text)?;
    if let Ok(mut spare) = SPARE.lock()
        && spare.len() < MOST_SPARE
        && text.capacity() > 0
    {
        text.clear();
        spare.push(text);
    }
    Ok(())
}

type Task = Box<dyn FnOnce(&Desk<'_>) -> Result<(), Error> + Send>;

pub enum Piece {
    Text(Vec<u8>),
    /// Something for the writing thread to do at this point.
    Task(Task),
    Last(Vec<u8>),
}

/// What a job has to work with.
pub struct Desk<'o> {
    budget: Budget,
    /// Whether the budget is only a share.
    is_shared: bool,
    outbox: Mutex<Outbox<'o>>,
}

struct Outbox<'o> {
    text: Vec<u8>,
    sent: usize,
    way: Way<'o>,
}

enum Way<'o> {
    Direct(&'o mut (dyn Write + Send)),
    Channel(SyncSender<Piece>),
}

/// The output for one answer, or for several that are known already.
pub struct Page<'d, 'o>(MutexGuard<'d, Outbox<'o>>);

impl<'o> Desk<'o> {
    pub(crate) fn direct(out: &'o mut (dyn Write + Send), budget: Budget) -> Self {
        Self { budget, is_shared: false, outbox: Mutex::new(Outbox { text: buffer(), sent: 0, way: Way::Direct(out) }) }
    }

    pub(crate) fn sending(channel: SyncSender<Piece>, budget: Budget) -> Self {
        Self {
            budget,
            is_shared: true,
            outbox: Mutex::new(Outbox { text: buffer(), sent: 0, way: Way::Channel(channel) }),
        }
    }

    /// Does one job, with all of a budget, that writes straight to `out`.
    ///
    /// # Errors
    /// The job's.
    pub fn alone(
        out: &'o mut (dyn Write + Send),
        budget: Budget,
        job: impl FnOnce(&Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        Self::direct(out, budget).finish(job).map(drop)
    }

    /// Does a job, sends off all that it wrote, and counts the bytes. Its error follows its answers.
    pub(crate) fn finish(self, job: impl FnOnce(&Self) -> Result<(), Error>) -> Result<usize, Error> {
        if let Err(error) = job(&self) {
            self.in_turn(|_| Err(error))?;
        }
        let mut outbox = self.outbox();
        outbox.send(Piece::Last)?;
        Ok(outbox.sent)
    }

    fn outbox(&self) -> MutexGuard<'_, Outbox<'o>> {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a search. If that takes a while, the answers before it go out meanwhile.
    ///
    /// # Errors
    /// [`Error::ShareTooSmall`] if the whole budget might give another result.
    #[inline]
    pub fn search<T>(&self, search: impl FnOnce(&mut Run<'_>) -> T) -> Result<T, Error> {
        // Writing directly can wait for a slow reader, which must not use up the search's time.
        if !self.is_shared && self.budget.time.is_some() {
            self.outbox().send(Piece::Text)?;
        }
        let hurry = |_| self.outbox().try_send();
        let run = &mut Run::new(self.budget).reporting(&hurry);
        let result = search(run);
        if self.is_shared && run.ran_short() { Err(Error::ShareTooSmall) } else { Ok(result) }
    }

    /// Has a task done once everything before it is written, with all of the budget. Only one runs at a time.
    ///
    /// # Errors
    /// The task's, or if the output has failed.
    pub fn in_turn(&self, task: impl FnOnce(&Desk<'_>) -> Result<(), Error> + Send + 'static) -> Result<(), Error> {
        self.outbox().send(Piece::Text)?;
        if self.is_shared { Ok(self.outbox().send(|_| Piece::Task(Box::new(task)))?) } else { task(self) }
    }

    /// The output. It must be dropped before the next [`search`](Self::search).
    ///
    /// # Errors
    /// If the output has failed.
    #[inline]
    pub fn page(&self) -> io::Result<Page<'_, 'o>> {
        let mut outbox = self.outbox();
        if outbox.text.len() >= PIECE {
            outbox.send(Piece::Text)?;
        }
        Ok(Page(outbox))
    }
}

impl Outbox<'_> {
    /// Waits until the text is taken.
    #[inline(never)]
    fn send(&mut self, piece: impl FnOnce(Vec<u8>) -> Piece) -> io::Result<()> {
        let text = std::mem::take(&mut self.text);
        self.sent += text.len();
        match &mut self.way {
            Way::Direct(out) => write_out(out, text).and_then(|()| out.flush()),
            Way::Channel(channel) => channel.send(piece(text)).map_err(|_| io::ErrorKind::BrokenPipe.into()),
        }
    }

    /// Sends the text unless that means waiting for other jobs, which would use up the search's time.
    fn try_send(&mut self) {
        match &mut self.way {
            _ if self.text.is_empty() => {}
            // A failure stays in the text, and comes up again when the job ends.
            Way::Direct(out) => _ = out.write_all(&self.text).and_then(|()| out.flush()).map(|()| self.text.clear()),
            Way::Channel(channel) => {
                if let Err(TrySendError::Full(Piece::Text(text))) =
                    channel.try_send(Piece::Text(std::mem::take(&mut self.text)))
                {
                    self.text = text;
                }
            }
        }
    }
}

impl Page<'_, '_> {
    /// The text so far, to append a bounded amount to.
    #[inline]
    pub fn text(&mut self) -> &mut Vec<u8> {
        &mut self.0.text
    }
}

/// An answer of any length streams through.
impl Write for Page<'_, '_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.0.text.len() >= PIECE + PIECE / 2 {
            self.0.send(Piece::Text)?;
        }
        self.0.text.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.send(Piece::Text)
    }
}

/// Why a solver gave no answer, and what to try.
pub fn no_answer(solver: &str, outcome: &Outcome<'_>) -> String {
    let advice = match outcome {
        Outcome::LimitReached(Limit::Time) => "try a longer --timeout",
        Outcome::LimitReached(Limit::Memory) => "try a larger --memory",
        Outcome::LimitReached(Limit::SystemMemory) => "try a smaller puzzle, or a machine with more memory",
        _ => return format!("{solver}: {outcome}; try --solver auto"),
    };
    let is_a_choice = solver != "auto" && cupful::SOLVERS.iter().any(|known| known.name() == solver);
    format!("{solver}: {outcome}; {advice}{}", if is_a_choice { ", or --solver auto" } else { "" })
}
