//! Runs the user's program within bounds of time and output, and leaves nothing of it running.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::Failure;

/// A hundred times what a batch's answers can take.
const MOST_OUTPUT: usize = 1 << 20;
const KEPT_ERRORS: usize = 1000;
/// How long to wait for the pipes to close once the program is gone.
const GRACE: Duration = Duration::from_secs(1);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Finished {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

/// Makes sure that the program can be ended with this process. Call it once, first.
pub fn supervise() -> Result<(), Failure> {
    // Children that leave the program's process group become ours when their parent dies.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    // In a group of its own, the program does not get the terminal's Ctrl-C.
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
        .map_err(|error| Failure::BadInput(format!("cannot watch for Ctrl-C: {error}")))
}

pub fn run(program: &[OsString], input: String, timeout: Duration) -> Result<Finished, Failure> {
    let cannot_run = |error| Failure::BadInput(format!("cannot run {}: {error}", program[0].display()));
    let mut command = Command::new(&program[0]);
    command.args(&program[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = Running(command.spawn().map_err(cannot_run)?);
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.0.stdin.take(), child.0.stdout.take(), child.0.stderr.take())
    else {
        unreachable!("all three are piped");
    };
    // A program that does not read all its input is judged by its output alone.
    thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output_reader = in_background(move |output| stdout.take(MOST_OUTPUT as u64).read_to_end(output).map(drop));
    let errors_reader = in_background(move |errors| read_tail(stderr, errors));

    let (began, mut output) = (Instant::now(), None);
    let is_flood = |output: &Vec<u8>| output.len() == MOST_OUTPUT;
    let ending = loop {
        output = output.or_else(|| output_reader.try_recv().ok());
        if INTERRUPTED.load(Ordering::Relaxed) {
            return Err(Failure::Interrupted);
        } else if let Some(status) = child.0.try_wait().map_err(cannot_run)? {
            break Ending::Exited(status);
        } else if output.as_ref().is_some_and(is_flood) || began.elapsed() > timeout {
            break Ending::TimedOut;
        }
        thread::sleep((began.elapsed() / 16).clamp(Duration::from_micros(100), Duration::from_millis(10)));
    };
    drop(child);
    let output = output.or_else(|| output_reader.recv_timeout(GRACE).ok()).unwrap_or_default();
    let errors = errors_reader.recv_timeout(GRACE).unwrap_or_default();
    Ok(Finished { ending: if is_flood(&output) { Ending::Flooded } else { ending }, output, errors })
}

/// Sends what was read, even if the reading ends in an error.
fn in_background(read: impl FnOnce(&mut Vec<u8>) -> io::Result<()> + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        _ = read(&mut bytes);
        sender.send(bytes)
    });
    receiver
}

fn read_tail(mut source: impl Read, tail: &mut Vec<u8>) -> io::Result<()> {
    while source.by_ref().take(1 << 16).read_to_end(tail)? > 0 {
        tail.drain(..tail.len().saturating_sub(KEPT_ERRORS));
    }
    Ok(())
}

/// Ends the program and all that it started when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        _ = self.0.kill();
        _ = self.0.wait();
        #[cfg(target_os = "linux")]
        end_adopted_children();
    }
}

#[cfg(target_os = "linux")]
fn end_adopted_children() {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

    let list = format!("/proc/self/task/{}/children", std::process::id());
    let first = || Pid::from_raw(std::fs::read_to_string(&list).ok()?.split_whitespace().next()?.parse().ok()?);
    while let Some(child) = first() {
        if kill_process(child, Signal::KILL).and_then(|()| waitpid(Some(child), WaitOptions::empty())).is_err() {
            return;
        }
    }
}
